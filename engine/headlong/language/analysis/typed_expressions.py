"""The language's types, and expressions annotated with the results of type checking."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from headlong.i18n.source_messages import Message
from headlong.language.model.diagnostics import join_alternatives
from headlong.language.model.formula import Expression, Value
from headlong.language.model.ruleset import Field

# A tuple is an enumeration: the choices of a circumstance. None is the type of an expression with an error. It is
# compatible with every type, so that the error is reported only once.
type ValueType = Literal["number", "boolean"] | tuple[str, ...] | None


class TypedExpression(NamedTuple):
    """`node_count` and `depth` include the definitions that the expression uses."""

    expression: Expression
    type: ValueType
    dependencies: frozenset[str] = frozenset()  # see `Formula.dependencies`
    node_count: int = 1
    depth: int = 1


INVALID = TypedExpression(Expression("constant", (0,)), None)


def create_constant(value: Value) -> TypedExpression:
    value_type: ValueType = "boolean" if isinstance(value, bool) else "number" if isinstance(value, int) else (value,)
    return TypedExpression(Expression("constant", (value,)), value_type)


def create_operation(operator: str, result_type: ValueType, operands: Sequence[TypedExpression]) -> TypedExpression:
    """Return `operator` applied to `operands`, or `INVALID` if an operand has an error."""
    if any(operand.type is None for operand in operands):
        return INVALID
    return TypedExpression(
        Expression(operator, tuple(operand.expression for operand in operands)),
        result_type,
        frozenset().union(*(operand.dependencies for operand in operands)),
        1 + sum(operand.node_count for operand in operands),
        1 + max(operand.depth for operand in operands),
    )


def get_field_type(field: Field) -> ValueType:
    if field.choices:
        return tuple(field.choices)
    return "boolean" if isinstance(field.default, bool) else "number"


def is_choice_subset(value_type: ValueType, choices: tuple[str, ...]) -> bool:
    """Return whether `value_type` is an enumeration whose values are all in `choices`."""
    return isinstance(value_type, tuple) and set(value_type) <= set(choices)


def describe_type(value_type: ValueType) -> str:
    if isinstance(value_type, tuple):
        return Message(t"a choice ({join_alternatives(value_type)})")
    return Message("a number") if value_type == "number" else Message("a yes or no")
