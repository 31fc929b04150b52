"""Converts pydantic's validation errors into CommandErrors that name the runner, the key and the value."""

import json
from collections.abc import Callable, Mapping
from typing import Any, get_args, override

from pydantic import BaseModel, ValidationError

from headlong import limits
from headlong.i18n.messages import DEFAULT_LANGUAGE, format_message, load_catalog
from headlong.language.model.names import find_closest_name
from headlong.play.model.events import CommandError, LogEvent, create_event

# Tables whose keys are a ruleset's names rather than model fields. `lookup` resolves those keys.
NAME_KEYED_TABLES = frozenset({"traits", "circumstances", "counters", "specialties", "again", "checks"})
# Keys that hold the whole scene, command or runner, and are omitted from an error's location.
_ENVELOPE_KEYS = frozenset({"scene", "command", "runner", "runners"})
_TYPE_CODES = frozendict({
    "int_type": "needs_number", "bool_type": "needs_yes_or_no", "string_type": "needs_text",
    "list_type": "needs_list", "dict_type": "needs_table", "model_type": "needs_table",
    "model_attributes_type": "needs_table", "string_too_short": "needs_empty",
})  # fmt: skip
_MAX_QUOTED_LENGTH = 40

type _Path = list[str | int]


class InputValidationError(CommandError):
    """A CommandError whose `where` parameter is built from nested messages, so that it can be translated.

    Each event in `location` becomes the `inner` parameter of the next.
    """

    def __init__(self, code: str, location: list[LogEvent], /, **parameters: int | str) -> None:
        self.location = location
        where = self._render_location(
            lambda part: format_message(load_catalog(DEFAULT_LANGUAGE)[part.key], part.values)
        )
        super().__init__(code, where=where, **parameters)

    def _render_location(self, format_event: Callable[[LogEvent], str]) -> str:
        text = ""
        for part in self.location:
            text = format_event(part._replace(values=part.values | {"inner": text}))
        return text

    @override
    def render(self, format_event: Callable[[LogEvent], str]) -> str:
        return format_event(
            self.event._replace(values=self.event.values | {"where": self._render_location(format_event)})
        )


def explain_validation_error(error: ValidationError, model: Any, data: Any) -> CommandError:
    """Convert the most informative item of `error`. `data` is the input that `model` rejected.

    An unknown key comes first, as a misspelling often explains a missing key.
    """
    errors = error.errors()
    primary_error = min(errors, key=lambda item: (item["type"] != "extra_forbidden", item["type"] in _TYPE_CODES))
    error_type, context, value = primary_error["type"], primary_error.get("ctx", {}), primary_error["input"]
    path, known_keys = _resolve_path(model, primary_error["loc"])

    def build_error(code: str, **parameters: int | str) -> CommandError:
        return InputValidationError(code, _describe_location(path, data), value=_format_value(value), **parameters)

    match error_type:
        case "extra_forbidden":
            if closest_key := find_closest_name(str(path[-1]), known_keys):
                return build_error("unknown_key", nearest=closest_key)
            return build_error("no_such_key", keys=", ".join(known_keys))
        case "union_tag_invalid":
            tag, tags = _truncate_text(str(context["tag"])), context["expected_tags"].replace("'", "").split(", ")
            return CommandError("unknown_command", typed=tag, nearest=find_closest_name(tag, tags, cutoff=0) or "")
        case "union_tag_not_found":
            path.append(context["discriminator"].strip("'"))
            return build_error("key_needed")
        case "missing":
            return build_error("key_needed")
        case "literal_error":
            return build_error("not_one_of", choices=context["expected"].replace("'", "").replace(" or ", ", "))
        case "string_too_long":
            return build_error("too_long", limit=context["max_length"], length=len(value))
        case "too_long":
            return build_error("too_many_items", limit=context["max_length"], length=len(value))
        case "less_than_equal":
            return build_error("too_large", limit=context["le"])
        case "greater_than_equal":
            return build_error("too_small", limit=context["ge"])
    if len({item["type"] for item in errors if _resolve_path(model, item["loc"])[0] == path}) > 1:
        return build_error("wrong_value")
    return build_error(_TYPE_CODES.get(error_type, "invalid_value"))


def _describe_location(path: _Path, data: Any) -> list[LogEvent]:
    """Return the parts of `path`, innermost first: the key or item, each enclosing table, then the runner."""
    runner, start_index = _find_runner(path, data)
    path = [part for index, part in enumerate(path) if index >= start_index and not _is_envelope(path, index)]
    if not path:
        return [runner._replace(key=f"{runner.key}.itself") if runner else _create_location_part("whole")]
    *containers, last = path
    if isinstance(last, int):
        location = [_create_location_part("item", number=last + 1)]
    elif not containers and f"input.key.{last}" in load_catalog(DEFAULT_LANGUAGE):
        location = [_create_location_part(f"key.{last}")]
    else:
        location = [_create_location_part("key", key=_truncate_text(last))]
    for index, key in reversed(list(enumerate(containers))):
        if isinstance(key, str) and isinstance(item_index := path[index + 1], int) and index + 1 < len(containers):
            location.append(_create_location_part("inside_item", key=_truncate_text(key), number=item_index + 1))
        elif isinstance(key, str):
            location.append(_create_location_part("inside", key=_truncate_text(key)))
    return [*location, runner] if runner else location


def _is_envelope(path: _Path, index: int) -> bool:
    return path[index] in _ENVELOPE_KEYS and index < len(path) - 1 and not NAME_KEYED_TABLES.intersection(path[:index])


def _find_runner(path: _Path, data: Any) -> tuple[LogEvent | None, int]:
    """Return the message for the runner that contains `path`, and the index at which the runner's subpath starts."""
    for index in range(len(path) + 1):
        fields = data if isinstance(data, Mapping) else {}
        runner_index = path[index - 1] if index > 1 and path[index - 2] in ("runner", "runners") else None
        if isinstance(runner_index, int) or "do" in fields:
            name_key = "runner" if "runner" in fields or fields.get("do", "add") != "add" else "name"
            name = fields.get(name_key)
            if isinstance(name, str) and name.strip() and path[index:] != [name_key]:
                return _create_location_part("runner", name=_truncate_text(name.strip())), index
            if isinstance(runner_index, int):
                return _create_location_part("runner_number", number=runner_index + 1), index
        if index < len(path):
            part = path[index]
            data = data[part] if isinstance(part, int) and isinstance(data, list) else fields.get(part)
    return None, 0


def _create_location_part(key_suffix: str, /, **parameters: int | str) -> LogEvent:
    return create_event(f"input.{key_suffix}", "all", parameters)


def _format_value(value: Any) -> str:
    match value:
        case list():
            return "[…]"
        case dict():
            return "{…}"
        case int() if abs(value) >= 10**_MAX_QUOTED_LENGTH:  # str() raises ValueError on thousands of digits
            return f">{limits.MAX_NUMBER}" if value > 0 else f"<-{limits.MAX_NUMBER}"
        case str():
            return f'"{_truncate_text(value)}"'
        case int() | float() | None:
            return json.dumps(value)
    return _truncate_text(str(value))


def _truncate_text(text: str) -> str:
    """Shorten `text`, and replace control characters and lone surrogates so that it can be printed and encoded."""
    printable_text = "".join(character if character.isprintable() else " " for character in text[:_MAX_QUOTED_LENGTH])
    return printable_text + "…" * (len(text) > _MAX_QUOTED_LENGTH)


def _resolve_path(model: Any, location: tuple[int | str, ...]) -> tuple[_Path, list[str]]:
    """Return `location` without pydantic's names for union members, and the keys of the last model on it."""
    path: _Path = []
    models, keys, is_in_table = _collect_models(model), [], False
    for part in location:
        tagged_models = [candidate for candidate in models if _is_tagged(candidate, part)] if len(models) > 1 else []
        if isinstance(part, int):
            path.append(part)
        elif tagged_models:
            models = tagged_models
        elif is_in_table:
            path.append(part)
            is_in_table = False
        elif models and not part.startswith(("constrained-", "function-")) and part != models[0].__name__:
            path.append(part)
            keys = list(models[0].model_fields)
            field = models[0].model_fields.get(part)
            models, is_in_table = _collect_models(field.annotation) if field else [], part in NAME_KEYED_TABLES
    return path, keys


def _is_tagged(model: type[BaseModel], tag: int | str) -> bool:
    return any(get_args(field.annotation) == (tag,) for field in model.model_fields.values())


def _collect_models(annotation: Any) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and not get_args(annotation) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for part in get_args(annotation) for model in _collect_models(part)]
