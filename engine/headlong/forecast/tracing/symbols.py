"""Symbols: proxies that behave as the value that they hold, and record what is done with it.

Each has the source of an expression that computes its value from immutable variables of the trace. An operation that
a symbol supports gives another symbol, or adds a guard if its result is a truth value. Any other operation *pins* the
symbol: it guards the whole value, which is a constant from then on. Pinning is always correct, but it makes the trace
apply to fewer states.

Only tests of identity and of type can tell a symbol from its value. None, booleans and strings are therefore never
symbols.
"""

import operator
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from typing import Any, get_type_hints, override

from headlong.forecast.tracing.trace import Trace
from headlong.language.model.formula import RollResult
from headlong.language.model.ruleset import Check, Field
from headlong.play.mechanics.effective_values import EffectiveValues
from headlong.play.mechanics.policy import UsualRoll
from headlong.play.model.rolls import DiceSpec, RollPlan
from headlong.play.model.state import (
    Contest,
    Profile,
    Route,
    Runner,
    SceneState,
    TargetBreakdown,
    Turn,
    TurnDeclaration,
)

# The records whose fields vary independently of one another. Any other is pinned, which takes one guard.
_SYMBOLIC_RECORD_TYPES = frozenset(
    {Runner, SceneState, Turn, TurnDeclaration, Contest, TargetBreakdown, UsualRoll, RollPlan, DiceSpec, RollResult}
)
_CONSTANT_RECORD_TYPES = frozenset({Check, Field, Profile, Route})  # large, and never hold a symbol
_MAX_SOURCE_LENGTH = 120  # a longer expression is assigned to a variable


def create_symbol(trace: Trace, source: str, value: Any, *, is_optional: bool = False) -> Any:
    """Return a symbol for `value`, or `value` itself after guarding it. `is_optional` says that it could be None."""
    if source in trace.known_values:
        return trace.known_values[source]
    if is_optional and trace.guard_truth(f"{source} is None", value is None):
        return None
    value_type = type(value)
    if len(source) > _MAX_SOURCE_LENGTH or (value_type in _SYMBOLIC_RECORD_TYPES and not source.isidentifier()):
        source = trace.add_variable(source)
    if value_type is int:
        return _SymbolicInt(trace, source, value)
    if value_type in _SYMBOLIC_RECORD_TYPES:
        return SymbolicRecord(trace, source, value)
    if value_type in (tuple, frozenset):
        return _SymbolicCollection(trace, source, value)
    if value_type is list:
        return SymbolicContainer(trace, source, value)
    if isinstance(value, EffectiveValues):
        return _SymbolicValues(trace, source, value)
    return trace.guard_value(source, value)


def create_field_symbol(trace: Trace, source: str, record_type: type, name: str, value: Any) -> Any:
    """Return the symbol of the field `name` of a `record_type`."""
    return create_symbol(trace, source, value, is_optional=name in _list_optional_fields(record_type))


def get_source(trace: Trace, value: Any) -> str:
    """Return an expression for `value`, which may be or may contain symbols."""
    if isinstance(value, Symbol):
        return value.get_source(trace)
    if type(value) in (list, set):  # mutable, so each run needs its own
        items = "".join(f"{get_source(trace, item)}, " for item in value)
        return f"[{items}]" if type(value) is list else f"{{{items}}}" if items else "set()"
    if not isinstance(value, tuple) or not _has_unpinned_symbol(value):
        return trace.add_constant(get_value(value))
    items = "".join(f"{get_source(trace, item)}, " for item in value)
    return f"({items})" if type(value) is tuple else f"new({trace.add_constant(type(value))}, ({items}))"


def get_value(value: Any, *, should_pin: bool = False) -> Any:
    """Return `value` with each symbol in it replaced by the value that it holds."""
    if isinstance(value, Symbol):
        return value.pin() if should_pin else value.value
    if not isinstance(value, tuple | frozenset | list | set) or type(value) in _CONSTANT_RECORD_TYPES:
        return value
    items = [get_value(item, should_pin=should_pin) for item in value]
    if isinstance(value, tuple | frozenset) and all(map(operator.is_, items, value, strict=True)):
        return value
    return tuple.__new__(type(value), items) if isinstance(value, tuple) else type(value)(items)


def _has_unpinned_symbol(value: Any) -> bool:
    if isinstance(value, Symbol):
        return value.trace is not None
    is_searched = isinstance(value, tuple) and type(value) not in _CONSTANT_RECORD_TYPES
    return is_searched and any(map(_has_unpinned_symbol, value))


@cache
def _list_optional_fields(record_type: type) -> frozenset[str]:
    return frozenset(name for name, hint in get_type_hints(record_type).items() if str(hint).endswith("| None"))


def _create_operator(operation: Callable[[Any, Any], Any], sign: str, *, is_reflected: bool = False) -> Any:
    """Return a method that records `self SIGN other`, or the reverse if `is_reflected`."""

    def apply_operator(self: Symbol, other: Any) -> Any:
        left, right = (other, self) if is_reflected else (self, other)
        result = operation(get_value(left), get_value(right))
        trace = self.trace or (other.trace if isinstance(other, Symbol) else None)
        if trace is None:  # `other` may still contain symbols
            return operation(other, self.value) if is_reflected else operation(self.value, other)
        source = f"({get_source(trace, left)} {sign} {get_source(trace, right)})"
        return create_symbol(trace, source if isinstance(result, int) else trace.add_variable(source), result)

    return apply_operator


def _create_operator_pair(operation: Callable[[Any, Any], Any], sign: str) -> tuple[Any, Any]:
    return _create_operator(operation, sign), _create_operator(operation, sign, is_reflected=True)


class Symbol:
    __slots__ = ("source", "trace", "value")

    def __init__(self, trace: Trace, source: str, value: Any) -> None:
        self.trace: Trace | None = trace  # None once pinned. Only a pinned symbol can be a key of a cache
        self.source, self.value = source, value

    def pin(self) -> Any:
        """Guard the value, and return it."""
        if self.trace is not None:
            self.trace.guard_value(self.get_source(self.trace), self.value)
            self.trace = None
        return self.value

    def get_source(self, trace: Trace) -> str:
        return trace.add_constant(self.value) if self.trace is None else self.source

    def _derive_symbol(self, template: str, result: Any, *operands: Any, is_optional: bool = False) -> Any:
        """Return the symbol of `result`, whose source is `template` filled with this symbol and `operands`."""
        if self.trace is None:
            return result
        source = template.format(*(get_source(self.trace, operand) for operand in (self, *operands)))
        return create_symbol(self.trace, source, result, is_optional=is_optional)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.pin(), name)

    def __bool__(self) -> bool:
        truth = bool(self.value)
        return truth if self.trace is None else self.trace.guard_truth(self.source, truth)

    @override
    def __hash__(self) -> int:
        return hash(self.pin())

    @override
    def __format__(self, format_spec: str) -> str:
        return format(self.pin(), format_spec)

    @override
    def __str__(self) -> str:
        return str(self.pin())

    __eq__ = _create_operator(operator.eq, "==")
    __ne__ = _create_operator(operator.ne, "!=")
    __lt__ = _create_operator(operator.lt, "<")
    __le__ = _create_operator(operator.le, "<=")
    __gt__ = _create_operator(operator.gt, ">")
    __ge__ = _create_operator(operator.ge, ">=")


class _SymbolicInt(Symbol):
    __slots__ = ()

    def __index__(self) -> int:
        return int(self.pin())

    def __neg__(self) -> Any:
        return self._derive_symbol("(-{})", -self.value)

    def __abs__(self) -> Any:
        return self._derive_symbol("abs({})", abs(self.value))

    __add__, __radd__ = _create_operator_pair(operator.add, "+")
    __sub__, __rsub__ = _create_operator_pair(operator.sub, "-")
    __mul__, __rmul__ = _create_operator_pair(operator.mul, "*")
    __floordiv__, __rfloordiv__ = _create_operator_pair(operator.floordiv, "//")
    __mod__, __rmod__ = _create_operator_pair(operator.mod, "%")


class _SymbolicCollection(Symbol):
    """A tuple or a frozenset."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        yield from self.pin() if self else ()  # a test for emptiness is the cheaper guard

    def __len__(self) -> int:
        return int(self._derive_symbol("len({})", len(self.value))) if self else 0

    def __contains__(self, item: Any) -> bool:
        if self.trace is None:
            return item in self.value
        return bool(self._derive_symbol("({1} in {0})", get_value(item) in self.value, item))

    def __getitem__(self, index: Any) -> Any:
        if type(index) is not slice:
            return self._derive_symbol("{}[{}]", self.value[index], int(index), is_optional=True)
        bounds = get_value((index.start, index.stop, index.step), should_pin=True)
        if bounds in ((None, 0, None), (None, 1, None)):  # iterating over the result then pins nothing
            return type(self.value)([self[0]] if bounds[1] and self else [])
        return self._derive_symbol("{}[{}:{}:{}]", self.value[slice(*bounds)], *bounds)

    def index(self, item: Any) -> int:
        item = get_value(item, should_pin=True)
        return int(self._derive_symbol("{}.index({})", self.value.index(item), item))

    __add__, __radd__ = _create_operator_pair(operator.add, "+")
    __sub__, __rsub__ = _create_operator_pair(operator.sub, "-")
    __or__, __ror__ = _create_operator_pair(operator.or_, "|")
    __and__, __rand__ = _create_operator_pair(operator.and_, "&")


class SymbolicContainer(_SymbolicCollection):
    """A list or a set, whose items are at `source`. A method that may change it pins it, and then acts on a copy."""

    __slots__ = ()

    @override
    def pin(self) -> Any:
        if self.trace is not None:
            self.value = type(self.value)(self.trace.guard_value(f"tuple({self.source})", tuple(self.value)))
            self.trace = None
        return self.value

    @override
    def get_source(self, trace: Trace) -> str:
        return get_source(trace, self.value) if self.trace is None else f"{type(self.value).__name__}({self.source})"


class SymbolicRecord(Symbol):
    """A named tuple: the one at `source`, with the fields in `replacements` replaced."""

    __slots__ = ("_field_symbols", "replacements")

    def __init__(self, trace: Trace, source: str, value: Any, replacements: dict[str, Any] | None = None) -> None:
        super().__init__(trace, source, value)
        self.replacements = replacements or {}
        self._field_symbols = dict(self.replacements)

    @override
    def get_source(self, trace: Trace) -> str:
        if self.trace is None or not self.replacements:
            return super().get_source(trace)
        parts = []  # a slice of the unchanged fields is faster than reading each
        for is_replaced, group in groupby(enumerate(self.value._fields), lambda field: field[1] in self.replacements):
            fields = list(group)
            if is_replaced:
                parts.append(f"({''.join(f'{get_source(trace, self.replacements[name])}, ' for _, name in fields)})")
            else:
                parts.append(f"{self.source}[{fields[0][0]}:{fields[-1][0] + 1}]")
        return f"new({trace.add_constant(type(self.value))}, {' + '.join(parts)})"

    def _replace(self, **fields: Any) -> Any:
        if self.trace is None:
            return self.value._replace(**fields)
        value = self.value._replace(**{name: get_value(field) for name, field in fields.items()})
        return SymbolicRecord(self.trace, self.source, value, self.replacements | fields)

    @override
    def __getattr__(self, name: str) -> Any:
        if self.trace is None or name not in self.value._fields:
            return super().__getattr__(name)
        if name not in self._field_symbols:
            source, field = f"{self.source}.{name}", getattr(self.value, name)
            self._field_symbols[name] = create_field_symbol(self.trace, source, type(self.value), name, field)
        return self._field_symbols[name]

    @override
    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Any]:
        return (getattr(self, name) for name in self.value._fields)

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]


class _SymbolicValues(Symbol):
    """The `EffectiveValues` of a runner or of the scene."""

    __slots__ = ()

    def __getitem__(self, key: str) -> Any:
        return self._derive_symbol("{}[{}]", self.value[key], key)

    @override
    def __getattr__(self, name: str) -> Any:
        attribute = getattr(self.value, name)
        if attribute is self.value:
            return self
        return super().__getattr__(name) if callable(attribute) else self._derive_symbol(f"{{}}.{name}", attribute)

    @override
    def __bool__(self) -> bool:
        return bool(self.pin())
