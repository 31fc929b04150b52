"""The `extra successes` formula of a roll, in a form that can be stored and needs only the roll to evaluate.

When a roll is planned, each part of the formula that does not read the roll is replaced by its value. What remains is
written as JSON: a constant, a path such as "roll.fumbles", or a list of an operator and its operands.
"""

import json
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from headlong.language.compiler.closures import compile_expression
from headlong.language.model.formula import EvaluationContext, Expression, Formula, RollResult
from headlong.play.mechanics.effective_values import clamp_number

_ROLL_PREFIX = "roll."


def bind_extra_successes(formula: Formula[int], context: EvaluationContext) -> str:
    """Return the stored form of `formula` in `context`."""
    return json.dumps(_bind_expression(formula.expression, context))


def evaluate_extra_successes(source: str, result: RollResult) -> int:
    values = {_ROLL_PREFIX + key: value for key, value in (*result._asdict().items(), *result.statistics)}
    return clamp_number(_compile_source(source)(SimpleNamespace(me=values)))


def list_extra_success_dependencies(source: str) -> frozenset[str]:
    """Return the paths that `source` reads, as in `Formula.dependencies`."""
    return frozenset(_iterate_paths(json.loads(source))) if source else frozenset()


def _get_roll_path(expression: Expression) -> str | None:
    """Return the dependency of `expression` if it is a direct read of the roll."""
    operator, operands = expression
    if operator == "statistic":
        return _ROLL_PREFIX + str(operands[0].to_key())
    return operands[0] if operator == "fact" and operands[0].startswith(_ROLL_PREFIX) else None


def _reads_roll(expression: Expression) -> bool:
    if expression.operator in ("related", "aggregate"):  # these read other runners, so they are evaluated whole
        return False
    operands = (operand for operand in expression.operands if isinstance(operand, Expression))
    return _get_roll_path(expression) is not None or any(map(_reads_roll, operands))


def _bind_expression(expression: Expression, context: EvaluationContext) -> object:
    if path := _get_roll_path(expression):
        return path
    if not _reads_roll(expression):
        value = compile_expression(expression)(context)
        return ["constant", value] if isinstance(value, str) else int(value)
    if expression.operator == "named":
        return _bind_expression(expression.operands[1], context)
    return [expression.operator, *(_bind_expression(operand, context) for operand in expression.operands)]


@lru_cache(maxsize=256)
def _compile_source(source: str) -> Callable[[Any], int]:
    return compile_expression(_build_expression(json.loads(source)))


def _build_expression(node: Any) -> Expression:
    match node:
        case int(constant) | ["constant", constant]:
            return Expression("constant", (constant,))
        case str():
            return Expression("read", ("me", node))
    return Expression(node[0], tuple(map(_build_expression, node[1:])))


def _iterate_paths(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    elif isinstance(node, list) and node[0] != "constant":
        for operand in node[1:]:
            yield from _iterate_paths(operand)
