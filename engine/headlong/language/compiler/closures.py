"""Compiles a checked expression into nested closures over an `EvaluationContext`."""

import operator
from collections.abc import Callable
from typing import Any

from headlong.language.model.formula import EvaluationContext, Expression, RunnerGroup

type Evaluator = Callable[[EvaluationContext], Any]


def _divide_or_zero(dividend: int, divisor: int) -> int:
    # Interval analysis has ruled out a zero divisor wherever the result is used.
    return dividend // divisor if divisor else 0


_BINARY_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide_or_zero,
    "min": min,
    "max": max,
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_AGGREGATE_FUNCTIONS: dict[str, Callable[[list[Any]], Any]] = {"lowest": min, "highest": max, "sum": sum}


def compile_expression(expression: Expression) -> Evaluator:
    operands = expression.operands
    match expression.operator:
        case "constant":
            constant = operands[0]
            return lambda _: constant
        case "read":
            return _compile_read(*operands)
        case "fact":
            return operator.attrgetter(operands[0])
        case "named":
            return compile_expression(operands[1])
        case "pool has":
            return _compile_pool_has(*operands[1:])
        case "chose":
            action = operands[0]
            return lambda context: action in context.chosen
        case "statistic":
            key = operands[0].to_key()
            return lambda context: dict(context.roll.statistics).get(key, 0)
        case "related":
            relation, inner = operands[0], compile_expression(operands[1])
            return lambda context: inner(context.get_related(relation))
        case "aggregate":
            return _compile_aggregate(*operands)
        case "clamp":
            inner, low, high = compile_expression(operands[0]), operands[1], operands[2]
            return lambda context: value if low <= (value := inner(context)) <= high else low if value < low else high
    first, *rest = map(compile_expression, operands)
    match expression.operator:
        case "negative":
            return lambda context: -first(context)
        case "not":
            return lambda context: not first(context)
        case "if":
            true_branch, false_branch = rest
            return lambda context: true_branch(context) if first(context) else false_branch(context)
        case "and" | "or":
            return _combine_predicates(expression.operator, [first, *rest])
    operation, second = _BINARY_OPERATIONS[expression.operator], rest[0]
    if operands[1].operator == "constant":
        constant = operands[1].operands[0]
        return lambda context: operation(first(context), constant)
    return lambda context: operation(first(context), second(context))


def _compile_read(attribute: str, key: str) -> Evaluator:
    match attribute:
        case "me":
            return lambda context: context.me[key]
        case "opponent":
            return lambda context: context.opponent[key]
        case "scene":
            return lambda context: context.scene[key]
        case "here":
            return lambda context: context.here[key]
    return lambda context: context.terms[key]


def _compile_aggregate(function: str, group: RunnerGroup, is_here_only: bool, expression: Expression) -> Evaluator:
    if function == "number":
        return lambda context: len(context.list_group(group, is_here_only))
    combine, inner = _AGGREGATE_FUNCTIONS[function], compile_expression(expression)
    return lambda context: combine([inner(member) for member in context.list_group(group, is_here_only)] or [0])


def _compile_pool_has(traits: frozenset[str], value: int | None) -> Evaluator:
    if value is None:
        return lambda context: not traits.isdisjoint(context.pool.traits)
    return lambda context: (
        not context.pool.flat and any(context.me[name] == value for name in context.pool.traits if name in traits)
    )


def _combine_predicates(connective: str, predicates: list[Evaluator]) -> Evaluator:
    """Join `predicates` with "and" or "or" as a balanced tree, so that the call depth is logarithmic."""
    if len(predicates) == 1:
        return predicates[0]
    middle = len(predicates) // 2
    left = _combine_predicates(connective, predicates[:middle])
    right = _combine_predicates(connective, predicates[middle:])
    if connective == "and":
        return lambda context: left(context) and right(context)
    return lambda context: left(context) or right(context)
