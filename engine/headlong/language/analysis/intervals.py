"""Interval analysis: bounds the values that expressions can take, and decides whether a predicate can hold.

A number is normalized to a linear form, a sum of atoms with integer coefficients plus a constant. An atom is a leaf
or a non-linear expression. `Constraints` bound such sums, so `a - b > 0` contradicts `b > a`. Assuming a predicate
splits the constraints into `Cases`, one for each way that the predicate can hold.

The analysis over-approximates: it may consider an impossible value possible, but never the reverse.
"""

from collections.abc import Iterator, Mapping
from functools import reduce

from headlong import limits
from headlong.language.model.formula import Expression
from headlong.language.model.ruleset import Predicate

type Interval = tuple[int, int]  # both ends are included
type LinearSum = frozenset[tuple[Expression, int]]  # each atom with its coefficient
type Constraints = Mapping[LinearSum, Interval]  # a conjunction
type Cases = tuple[Constraints, ...]  # a disjunction; empty if it is unsatisfiable

UNCONSTRAINED: Cases = ({},)
_INFINITY = 10**30
_MAX_CASES = 32
_MAX_STEPS = 300_000  # for a whole ruleset; after that, results are imprecise but still over-approximate
_NEGATED_COMPARISONS = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORED_COMPARISONS = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_ZERO = Expression("constant", (0,))


class IntervalAnalyzer:
    def __init__(self) -> None:
        self.leaf_intervals: dict[Expression, Interval] = {}  # for the leaves that have known bounds
        self.leaf_choices: dict[Expression, tuple[str, ...]] = {}  # a choice is analyzed as its index
        self._remaining_steps = _MAX_STEPS

    def compute_interval(self, number: Expression, constraints: Constraints = UNCONSTRAINED[0]) -> Interval:
        coefficients, offset = _convert_to_linear(number)
        sign, linear_sum = _normalize_sign(coefficients)
        low, high = self._compute_sum_interval(linear_sum, constraints)
        return (
            _clamp_interval(offset + low, offset + high) if sign > 0 else _clamp_interval(offset - high, offset - low)
        )

    def is_always_zero(self, number: Expression, cases: Cases) -> bool:
        return all(self.compute_interval(number, constraints) == (0, 0) for constraints in cases)

    def narrow_by_guard(self, guard: Predicate, cases: Cases = UNCONSTRAINED) -> Cases:
        """Return the part of `cases` in which `guard` holds. A `guard` of None always holds."""
        return self.narrow(guard.expression, True, cases) if guard else cases

    def narrow(self, predicate: Expression, value: bool, cases: Cases = UNCONSTRAINED) -> Cases:
        """Return the part of `cases` in which `predicate` evaluates to `value`."""
        self._remaining_steps -= 1
        if self._remaining_steps < 0 or not cases:
            return cases
        operator, operands = predicate
        match operator, value:
            case "constant", _:
                return cases if operands[0] == value else ()
            case "named", _:
                return self.narrow(operands[1], value, cases)
            case "not", _:
                return self.narrow(operands[0], not value, cases)
            case ("and", True) | ("or", False):
                return reduce(lambda remaining, operand: self.narrow(operand, value, remaining), operands, cases)
            case "and" | "or", _:
                narrowed = [case for operand in operands for case in self.narrow(operand, value, cases)]
            case "if", _:
                branches = self._split_branches(predicate, cases)
                narrowed = [case for branch, guarded in branches for case in self.narrow(branch, value, guarded)]
            case _:
                narrowed = [case for original in cases for case in self._narrow_by_atom(predicate, value, original)]
        return tuple(narrowed) if len(narrowed) <= _MAX_CASES else cases

    def can_divide_by_zero(self, expression: Expression, cases: Cases) -> bool:
        operator, operands = expression
        if operator == "if":
            branches = [(operands[0], cases), *self._split_branches(expression, cases)]
            return any(self.can_divide_by_zero(branch, guarded) for branch, guarded in branches)
        if operator in ("related", "aggregate"):  # What is known of `self` does not hold for another runner.
            return bool(cases) and self.can_divide_by_zero(operands[-1], UNCONSTRAINED)
        if operator == "/" and self.narrow(Expression("=", (operands[1], _ZERO)), True, cases):
            return True
        for operand in operands:
            if isinstance(operand, Expression) and self.can_divide_by_zero(operand, cases):
                return True
            if operator in ("and", "or"):  # Evaluation short-circuits.
                cases = self.narrow(operand, operator == "and", cases)
        return False

    def iter_sample_values(self, constraints: Constraints) -> Iterator[tuple[Expression, int | str]]:
        """Yield each atom that has a constraint of its own, with its allowed value nearest to zero."""
        for linear_sum, (low, high) in constraints.items():
            match tuple(linear_sum):
                case [(atom, 1)]:
                    value = min(max(low, 0), high)
                    yield atom, self.leaf_choices[atom][value] if atom in self.leaf_choices else value

    def _split_branches(self, conditional: Expression, cases: Cases) -> list[tuple[Expression, Cases]]:
        """Return both branches of an "if", each with the part of `cases` in which it is evaluated."""
        predicate, true_branch, false_branch = conditional.operands
        return [
            (true_branch, self.narrow(predicate, True, cases)),
            (false_branch, self.narrow(predicate, False, cases)),
        ]

    def _narrow_by_atom(self, predicate: Expression, value: bool, constraints: Constraints) -> Iterator[Constraints]:
        """Narrow by a comparison or a boolean leaf, after rewriting it as `LINEAR_SUM OPERATOR BOUND`."""
        operator, operands = predicate
        is_comparison = operator in _NEGATED_COMPARISONS
        if is_comparison and operands[0] in self.leaf_choices and operands[1].operator == "constant":
            coefficients, bound = {operands[0]: 1}, self.leaf_choices[operands[0]].index(operands[1].operands[0])
        elif is_comparison and not any(map(self._is_choice, operands)):
            coefficients, offset = _convert_to_linear(Expression("-", operands))
            bound = -offset
        else:  # The whole predicate becomes an atom that is 0 or 1.
            if operator == "!=":
                predicate, value = Expression("=", operands), not value
            self.leaf_intervals.setdefault(predicate, (0, 1))
            operator, coefficients, bound = "=", {predicate: 1}, 1
        sign, linear_sum = _normalize_sign(coefficients)
        if not value:
            operator = _NEGATED_COMPARISONS[operator]
        if sign < 0:
            operator, bound = _MIRRORED_COMPARISONS[operator], -bound
        low, high = self._compute_sum_interval(linear_sum, constraints)
        below, above = (low, bound - 1), (bound + 1, high)
        solutions = {
            "=": [(bound, bound)],
            "!=": [below, above],
            "<": [below],
            ">": [above],
            "<=": [(low, bound)],
            ">=": [(bound, high)],
        }
        for start, end in solutions[operator]:
            if max(start, low) <= min(end, high):
                yield {**constraints, linear_sum: (max(start, low), min(end, high))}

    def _compute_sum_interval(self, linear_sum: LinearSum, constraints: Constraints) -> Interval:
        low = high = 0
        for atom, coefficient in linear_sum:
            start, end = self._compute_atom_interval(atom, constraints)
            known = constraints.get(frozenset({(atom, 1)}), (start, end))
            ends = coefficient * max(start, known[0]), coefficient * min(end, known[1])
            low, high = low + min(ends), high + max(ends)
        known = constraints.get(linear_sum, (low, high))
        return max(low, known[0]), min(high, known[1])

    def _compute_atom_interval(self, atom: Expression, constraints: Constraints) -> Interval:
        operator, operands = atom
        self._remaining_steps -= 1
        if atom in self.leaf_choices:
            return 0, len(self.leaf_choices[atom]) - 1
        if atom in self.leaf_intervals:
            return self.leaf_intervals[atom]
        if operator == "read":
            return -limits.MAX_NUMBER, limits.MAX_NUMBER
        if operator == "related":
            return self.compute_interval(operands[1])
        if operator == "aggregate":  # An empty group gives 0.
            low, high = self.compute_interval(operands[3])
            factor = 1 if operands[0] in ("lowest", "highest") else limits.MAX_RUNNERS
            return _clamp_interval(min(0, factor * low), max(0, factor * high))
        if self._remaining_steps < 0 or operator not in ("if", "min", "max", "*", "/") or self._is_choice(atom):
            return -_INFINITY, _INFINITY
        if operator == "if":
            branches = self._split_branches(atom, (constraints,))
            ends = [end for branch, cases in branches for case in cases for end in self.compute_interval(branch, case)]
            return min(ends, default=0), max(ends, default=0)
        left, right = self.compute_interval(operands[0], constraints), self.compute_interval(operands[1], constraints)
        if operator in ("min", "max"):
            select = min if operator == "min" else max
            return select(left[0], right[0]), select(left[1], right[1])
        if operator == "*":
            ends = [left_end * right_end for left_end in left for right_end in right]
        else:
            divisors = [divisor for divisor in (*right, -1, 1) if divisor and right[0] <= divisor <= right[1]]
            ends = [dividend // divisor for dividend in left for divisor in divisors]
        return _clamp_interval(min(ends, default=0), max(ends, default=0))

    def _is_choice(self, expression: Expression) -> bool:
        """Two choices cannot be compared by index, because each circumstance orders its choices differently."""
        operator, operands = expression
        if operator in ("named", "if"):
            return any(self._is_choice(operand) for operand in operands[1:] if isinstance(operand, Expression))
        return expression in self.leaf_choices or (operator == "constant" and isinstance(operands[0], str))


def _convert_to_linear(number: Expression) -> tuple[dict[Expression, int], int]:
    """Return the coefficient of each atom of `number`, and the constant term."""
    operator, operands = number
    if operator == "constant":
        return {}, int(operands[0])
    if operator == "named":
        return _convert_to_linear(operands[1])
    if operator == "negative":
        return _convert_to_linear(Expression("-", (_ZERO, operands[0])))
    if operator not in ("+", "-", "*"):
        return {number: 1}, 0
    (left, left_offset), (right, right_offset) = _convert_to_linear(operands[0]), _convert_to_linear(operands[1])
    if operator != "*":
        sign = 1 if operator == "+" else -1
        coefficients = {atom: left.get(atom, 0) + sign * right.get(atom, 0) for atom in left | right}
        return coefficients, left_offset + sign * right_offset
    if left and right:
        return {number: 1}, 0
    factor = right_offset if left else left_offset
    return {atom: coefficient * factor for atom, coefficient in (left or right).items()}, left_offset * right_offset


def _normalize_sign(coefficients: Mapping[Expression, int]) -> tuple[int, LinearSum]:
    """Factor out 1 or -1, so that `a - b` and `b - a` have the same key in `Constraints`."""
    nonzero = {atom: coefficient for atom, coefficient in coefficients.items() if coefficient}
    sign = -1 if nonzero and nonzero[min(nonzero, key=hash)] < 0 else 1
    return sign, frozenset((atom, sign * coefficient) for atom, coefficient in nonzero.items())


def _clamp_interval(low: int, high: int) -> Interval:
    return min(max(low, -_INFINITY), _INFINITY), min(max(high, -_INFINITY), _INFINITY)
