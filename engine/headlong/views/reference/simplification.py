"""Simplifies expressions for a reader, and detects those that no wording would make readable."""

from collections.abc import Iterator
from itertools import pairwise

from headlong.language.model.formula import Expression, Formula
from headlong.language.model.ruleset import Adjustment, Effect, Ruleset

ZERO = Expression("constant", (0,))
_IS_PREY = Expression("=", (Expression("read", ("me", "side")), Expression("constant", ("prey",))))
_ARITHMETIC_OPERATORS = frozenset({"+", "-", "*", "/"})
INEQUALITIES = frozenset({"<", "<=", ">", ">="})
_INTRICATE_OPERATORS = frozenset({"min", "max", "if", "aggregate", "statistic"})
_MAX_EXPANDED_TESTS = 2
_MAX_READABLE_OPERATIONS = 2
_MAX_READABLE_PREDICATES = 2

type SignedTest = tuple[Expression, bool]  # a test, and whether it is negated


def unwrap_negations(expression: Expression, negate: bool) -> SignedTest:
    """Remove each outer `not`. A definition's label has no negated form, so a short one is replaced by its body."""
    match expression:
        case "not", (operand,):
            return unwrap_negations(operand, not negate)
        case "named", (_, body, "define") if negate and _count_tests(body) <= _MAX_EXPANDED_TESTS:
            return unwrap_negations(body, negate)
    return expression, negate


def _count_tests(expression: Expression) -> int:
    nodes = _iterate_nodes(expression)
    return 1 + sum(len(node.operands) - 1 for node in nodes if node.operator in ("and", "or"))


def get_conjunction(expression: Expression, negate: bool) -> str:
    """Return "and" or "or" for `expression` after De Morgan's laws, or "" if it is a single test."""
    (operator, _), negate = unwrap_negations(expression, negate)
    if operator not in ("and", "or"):
        return ""
    return ("or" if operator == "and" else "and") if negate else operator


def list_joined_tests(expression: Expression, negate: bool) -> list[SignedTest]:
    """Return the tests that `expression` joins, through every nested use of the same conjunction.

    Of "A > B and A >= C", the first is omitted if it only excludes the case that C is 0 or less.
    """
    tests = list(_iterate_joined_tests(expression, negate, get_conjunction(expression, negate)))
    if get_conjunction(expression, negate) == "or":
        return tests
    return [*(test for test, following in pairwise(tests) if not _is_zero_guard(test, following)), tests[-1]]


def _iterate_joined_tests(expression: Expression, negate: bool, conjunction: str) -> Iterator[SignedTest]:
    expression, negate = unwrap_negations(expression, negate)
    if get_conjunction(expression, negate) == conjunction:
        for operand in expression.operands:
            yield from _iterate_joined_tests(operand, negate, conjunction)
    else:
        yield expression, negate


def _is_zero_guard(test: SignedTest, following: SignedTest) -> bool:
    match test, following:
        case ((">", (value, bound)), False), ((">=", (other_value, limit)), False) if value == other_value:
            if bound == ZERO:
                return bool(limit.operator != "constant")
            match limit:
                case "*", (("constant", (factor,)), multiplicand):
                    return bool(factor > 1 and multiplicand == bound)
    return False


def split_by_side(expression: Expression) -> tuple[Expression, Expression] | None:
    """For "if self is prey then A else B", return A and B."""
    operator, operands = expression
    return (operands[1], operands[2]) if operator == "if" and operands[0] == _IS_PREY else None


def split_prey_tiebreak(order: Expression) -> tuple[Expression | None, bool]:
    """Return the value that `order` sorts by, if any, and whether the prey comes first where that value ties."""
    prey_first = Expression("if", (_IS_PREY, Expression("constant", (1,)), ZERO))
    match order:
        case "+", (("*", (("constant", (factor,)), value)), tiebreak) if factor > 1 and tiebreak == prey_first:
            return value, True
    return (None, True) if order == prey_first else (order, False)


def get_subtracted_amount(amount: Expression) -> Expression | None:
    """Return the opposite of `amount` if it is written with a minus."""
    match amount:
        case "negative", (Expression() as magnitude,):
            return magnitude
        case "constant", (int(number),) if number < 0:
            return Expression("constant", (-number,))
    return None


def has_redundant_predicate(effect: Effect) -> bool:
    """Return whether `effect` is "set x to 0 if self.x > 0"."""
    is_reset = effect.kind == "set" and effect.amount is not None and effect.amount.expression == ZERO
    is_positive = Expression(">", (Expression("read", ("me", effect.name)), ZERO))
    return is_reset and effect.when is not None and effect.when.expression == is_positive


def is_intricate(ruleset: Ruleset, block: object) -> bool:
    """Return whether `block`, or any tuple of formulas, is better told by an `about` line than generated."""
    parts = list(_iterate_parts(block))
    predicates = {part.when.expression for part in parts if isinstance(part, Effect | Adjustment) and part.when}
    if len(predicates) > _MAX_READABLE_PREDICATES:
        return True
    hidden_reads = {
        Expression("read", (owner, field.name))
        for owner, fields in (("me", ruleset.fields), ("opponent", ruleset.fields), ("scene", ruleset.scene_fields))
        for field in fields.values()
        if field.display == "hidden"
    }
    for formula in (part for part in parts if isinstance(part, Formula)):
        nodes = list(_iterate_nodes(formula.expression))
        if (
            sum(node.operator in _ARITHMETIC_OPERATORS for node in nodes) > _MAX_READABLE_OPERATIONS
            or sum(node.operator in INEQUALITIES for node in nodes) > _MAX_READABLE_OPERATIONS
            or any(node.operator in _INTRICATE_OPERATORS or node in hidden_reads for node in nodes)
        ):
            return True
    return False


def _iterate_parts(value: object) -> Iterator[object]:
    yield value
    if isinstance(value, tuple):
        for item in value:
            yield from _iterate_parts(item)


def _iterate_nodes(expression: Expression) -> Iterator[Expression]:
    yield expression
    for operand in expression.operands:
        if isinstance(operand, Expression):
            yield from _iterate_nodes(operand)
