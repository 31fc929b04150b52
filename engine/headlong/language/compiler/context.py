"""The state of one compilation, and the operations that every kind of declaration needs: formulas and body lines."""

from collections.abc import Mapping
from typing import Any

from lark import Token

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.analysis.intervals import Interval
from headlong.language.analysis.references import ReferenceResolver
from headlong.language.analysis.scopes import Scope
from headlong.language.analysis.symbols import Declaration, SymbolTable
from headlong.language.analysis.type_checker import DefinitionChecker, TypeChecker
from headlong.language.analysis.typed_expressions import TypedExpression, ValueType
from headlong.language.compiler.closures import compile_expression
from headlong.language.model.diagnostics import Advice, Edit, Suggestion
from headlong.language.model.formula import Expression, Formula
from headlong.language.model.ruleset import Field, Predicate
from headlong.language.syntax.blocks import Line, unquote_text
from headlong.language.syntax.parser import Node

_NUMBER_BOUNDS = (-limits.MAX_NUMBER, limits.MAX_NUMBER)
# Replaces an expression that has an error. Its value is unbounded, so it causes no warning.
_UNKNOWN = Expression("fact", ("unknown",))


class Compiler:
    """Errors are added to `diagnostics`, and compilation continues with a placeholder result.

    A `guard` parameter is a predicate that holds whenever the formula is evaluated, such as its block's `if`.
    """

    def __init__(self, symbols: SymbolTable, fields: Mapping[str, Mapping[str, Field]]) -> None:
        self.symbols = symbols
        self.diagnostics = symbols.diagnostics
        self.fields = fields  # by namespace, then name; traits have no formulas here
        self.resolver = ReferenceResolver(symbols, fields)
        self.definitions = DefinitionChecker(self.resolver)
        self.intervals = self.resolver.intervals
        self.dependencies: set[str] = set()  # of all the formulas compiled so far
        self.effect_count = 0
        self._node_count = 0

    def report_error(self, line: Line, node: Node | Token | None, cause: str, fix: str | Advice) -> None:
        """Add an error at `node`, or at the start of `line` if `node` is None."""
        self.diagnostics.add_error(line.locate(node), cause, fix)

    def compile_guard(self, line: Line, node: Node | None, scope: Scope, guard: Predicate = None) -> Predicate:
        """Return the conjunction of `guard` and the line's `if`, which is `node`."""
        if node is None:
            return guard
        predicate = self.compile_formula(line, node, scope, "boolean", guard)
        if guard is None:
            return predicate
        conjunction = Expression("and", (guard.expression, predicate.expression))
        return Formula(compile_expression(conjunction), guard.dependencies | predicate.dependencies, conjunction)

    def compile_number(
        self, line: Line, node: Node, scope: Scope, guard: Predicate = None, bounds: Interval = _NUMBER_BOUNDS
    ) -> Formula[int]:
        return self.compile_formula(line, node, scope, "number", guard, bounds)

    def compile_formula(
        self,
        line: Line,
        node: Node,
        scope: Scope,
        expected_type: ValueType,
        guard: Predicate = None,
        bounds: Interval = _NUMBER_BOUNDS,
    ) -> Formula[Any]:
        typed = TypeChecker(self.definitions, line, scope).check(node, expected_type)
        return self.compile_typed(line, node, typed, guard, bounds)

    def compile_typed(
        self, line: Line, node: Node, typed: TypedExpression, guard: Predicate, bounds: Interval
    ) -> Formula[Any]:
        """Compile `typed`, and report a possible division by zero at `node`. A number is clamped to `bounds`."""
        self.count_nodes(line, typed)
        expression = evaluated = typed.expression if typed.type else _UNKNOWN
        if _has_division(expression) and self.intervals.can_divide_by_zero(
            expression, self.intervals.narrow_by_guard(guard)
        ):
            fix = Message("Keep the divisor above zero, as in 10 / max(1, self.speed).")
            self.report_error(line, node, Message(t"{line.get_text(node)} may divide by zero."), fix)
        if typed.type == "number":
            low, high = self.intervals.compute_interval(expression)
            if low < bounds[0] or high > bounds[1]:
                evaluated = Expression("clamp", (expression, *bounds))
        self.dependencies |= typed.dependencies
        return Formula(compile_expression(evaluated), typed.dependencies, expression)

    def count_nodes(self, line: Line, typed: TypedExpression) -> None:
        """Raises `RulesetError` once the ruleset's expressions exceed `MAX_RULESET_NODES`."""
        self._node_count += typed.node_count
        if self._node_count > (limit := limits.MAX_RULESET_NODES):
            cause = Message(t"The ruleset is over the limit of {limit:,} parts, with its definitions written out.")
            self.diagnostics.abort(line.locate(), cause, Message("Make it smaller."))

    def get_single_line(self, declaration: Declaration, *kinds: str) -> Line | None:
        """Return the block's first line of one of `kinds`, and report any further ones."""
        lines = declaration.get_lines(*kinds)
        for duplicate in lines[1:]:
            cause = Message(t"Line {lines[0].number} already settles this.")
            self.report_error(duplicate, None, cause, Message("Keep only one of the two."))
        return lines[0] if lines else None

    def compile_about(self, declaration: Declaration) -> str:
        """Return the joined texts of the block's `about` lines."""
        lines = declaration.get_lines("about")
        about = " ".join(unquote_text(line.children[0]) for line in lines)
        if len(about) > limits.MAX_TEXT_LENGTH:
            cause = Message(t"This description is over the limit of {limits.MAX_TEXT_LENGTH:,} characters.")
            self.report_error(lines[-1], None, cause, Message("Shorten it."))
        return about

    def report_missing_line(self, declaration: Declaration, description: str, sample_line: str) -> None:
        """Report that a required line is absent, unless it may be one that did not parse."""
        if declaration.block.is_complete:
            end = len(declaration.header.text)
            suggestion = Suggestion(
                Edit(end, end, f"\n{sample_line}"), Message(t"Add a line under it, such as: {sample_line}")
            )
            fix = Advice(Message(t'Add a line under it that starts with "{sample_line.split()[0]}".'), (suggestion,))
            self.report_error(declaration.header, None, Message(t"Nothing under this line says {description}."), fix)


def _has_division(expression: Expression) -> bool:
    return expression.operator == "/" or any(
        isinstance(operand, Expression) and _has_division(operand) for operand in expression.operands
    )
