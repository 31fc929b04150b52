"""Convert models to and from JSON, using the keys in `STORED_KEYS` and the types in the models' annotations."""

from collections.abc import Callable, Mapping
from functools import cache
from operator import itemgetter
from types import NoneType
from typing import Annotated, Any, Literal, TypeAliasType, Union, get_args, get_origin, get_type_hints

from pydantic import GetCoreSchemaHandler, GetPydanticSchema, TypeAdapter
from pydantic_core import CoreSchema, core_schema, to_json

from headlong.language.model.ruleset import Source
from headlong.play.model.state import ChaseState
from headlong.play.model.steps import HistoryPointers, LogEntry
from headlong.storage.stored_keys import STORED_KEYS

type _Converter = Callable[[Any], object]


def encode_json(value: Any) -> bytes:
    """Return the stored form of `value`, a model or a tuple of models. Equal sets give equal bytes."""
    if type(value) is tuple:
        return to_json([_build_model_converter(item.__class__)(item) for item in value])
    return to_json(_build_model_converter(value.__class__)(value))


@cache
def _build_model_converter(model: Any) -> _Converter:
    """Return a function that turns an instance of `model` into a dict of its stored keys."""
    annotations, names = get_type_hints(model), get_field_names(model)
    keys, get_values = tuple(names), itemgetter(*map(model._fields.index, names.values()))
    nested = [(key, convert) for key, name in names.items() if (convert := _build_converter(annotations[name]))]

    def convert_model(value: Any) -> object:
        fields = dict(zip(keys, get_values(value)))  # noqa: B905 (`strict` makes the call several times slower)
        for key, convert in nested:
            if item := fields[key]:  # None and empty collections need no conversion.
                fields[key] = convert(item)
        return fields

    return convert_model


def _build_converter(annotation: Any) -> _Converter | None:
    """Return the converter for values of type `annotation`, or None if `to_json` already writes their stored form."""
    if isinstance(annotation, TypeAliasType):
        return _build_converter(annotation.__value__)
    if hasattr(annotation, "_fields"):
        return _build_model_converter(annotation)
    origin, arguments = get_origin(annotation), get_args(annotation)
    converters = [convert for argument in arguments if (convert := _build_converter(argument))]
    if not converters:
        return sorted if origin is frozenset else None
    convert = converters[0]
    if origin is Union and arguments[1:] == (NoneType,):
        return convert
    if origin is tuple and arguments[1:] == (...,):
        return lambda items: list(map(convert, items))
    if origin in (dict, Mapping):
        return lambda mapping: {key: convert(item) for key, item in mapping.items()}
    raise TypeError(f"{annotation} has no stored form")


@cache
def get_field_names(model: Any) -> Mapping[str, str]:
    """Map each stored key of the NamedTuple class `model` to its Python field name."""
    names = {getattr(model, name): name for name in model._fields}
    return {key: names[descriptor] for key, descriptor in STORED_KEYS[model].items()}


def apply_stored_keys(annotation: Any) -> Any:
    """Return `annotation` with every model in it replaced by one that pydantic reads from its stored keys."""
    if isinstance(annotation, TypeAliasType):
        return apply_stored_keys(annotation.__value__)
    if hasattr(annotation, "_fields"):
        return Annotated[annotation, STORED_FORM]
    origin = get_origin(annotation)
    if origin in (None, Literal):
        return annotation
    return origin[tuple(map(apply_stored_keys, get_args(annotation)))]


def _build_model_schema(model: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    """Validate a JSON object as the keyword arguments of `model`. Unknown keys are errors."""
    annotations = get_type_hints(model)
    parameters = []
    for key, name in get_field_names(model).items():
        schema = handler.generate_schema(apply_stored_keys(annotations[name]))
        if name in model._field_defaults:
            schema = core_schema.with_default_schema(schema, default=model._field_defaults[name])
        parameters.append(core_schema.arguments_parameter(name, schema, mode="keyword_only", alias=key))
    return core_schema.call_schema(core_schema.arguments_schema(parameters), model)


STORED_FORM = GetPydanticSchema(_build_model_schema)  # for `Annotated[Model, STORED_FORM]`
STATE_ADAPTER: TypeAdapter[ChaseState] = TypeAdapter(apply_stored_keys(ChaseState))
ENTRY_ADAPTER: TypeAdapter[LogEntry] = TypeAdapter(apply_stored_keys(LogEntry))
POINTERS_ADAPTER: TypeAdapter[HistoryPointers] = TypeAdapter(apply_stored_keys(HistoryPointers))
SOURCES_ADAPTER: TypeAdapter[tuple[Source, ...]] = TypeAdapter(apply_stored_keys(tuple[Source, ...]))
