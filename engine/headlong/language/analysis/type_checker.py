"""Type-checks expressions, and checks that they read only what their scope provides."""

from functools import reduce

from lark import Token

from headlong import limits
from headlong.i18n.source_messages import Message, join_messages
from headlong.language.analysis import scopes
from headlong.language.analysis.literals import BOOLEANS, parse_integer
from headlong.language.analysis.other_runners import (
    MAX_AGGREGATE_DEPTH,
    RUNNER_GROUPS,
    compute_aggregate_depth,
    create_aggregate,
    is_runner_independent,
)
from headlong.language.analysis.references import NON_NEGATIVE, RUNNER_FACTS, RUNNER_OWNERS, SIDES, ReferenceResolver
from headlong.language.analysis.runner_predicates import resolve_chose, resolve_purpose, resolve_team_predicate
from headlong.language.analysis.scopes import Scope
from headlong.language.analysis.symbols import Declaration
from headlong.language.analysis.typed_expressions import (
    INVALID,
    TypedExpression,
    ValueType,
    create_constant,
    create_operation,
    describe_type,
    is_choice_subset,
)
from headlong.language.model.diagnostics import Advice, Suggestion, join_alternatives
from headlong.language.model.formula import Expression
from headlong.language.model.names import normalize_name
from headlong.language.syntax.blocks import Line, join_keywords
from headlong.language.syntax.parser import Node
from headlong.language.syntax.suggestions import create_edit, suggest_name, suggest_text

_OPERATORS_BY_TERMINAL = frozendict(PLUS="+", MINUS="-", TIMES="*", SLASH="/")
_ASCII_COMPARISONS = frozendict({"≤": "<=", "≥": ">=", "≠": "!="})


class DefinitionChecker:
    """Checks each `define` and `kind of pool` on first use, caches the result, and detects cycles."""

    def __init__(self, resolver: ReferenceResolver) -> None:
        self.resolver = resolver
        self.recursion_depth = 0  # shared by the `TypeChecker` of a line and those of the definitions that it uses
        self._results: dict[tuple[str, str], TypedExpression] = {}  # by kind and name
        self._stack: list[tuple[str, str]] = []  # the definitions being checked

    def check(self, definition: Declaration) -> TypedExpression:
        key = definition.kind, definition.name
        if key in self._stack:
            cycle = join_messages(
                Message(" needs "), (name for _, name in [*self._stack[self._stack.index(key) :], key])
            )
            cause = Message(t"This goes round in a circle: {cycle}.")
            fix = Message("A definition cannot use itself, nor the one it replaces. Write it out in full.")
            self.resolver.symbols.diagnostics.add_error(definition.header.locate(), cause, fix)
            return INVALID
        if key not in self._results:
            is_pool_kind, node = definition.kind == "kind of pool", definition.arguments[0]
            checker = TypeChecker(self, definition.header, scopes.DEFINITION)
            self._stack.append(key)
            body = checker.check(node, "boolean") if is_pool_kind else checker.infer(node)
            self._stack.pop()
            self._results[key] = TypedExpression(
                Expression("named", (definition.label, body.expression, definition.kind)),
                body.type,
                body.dependencies | {"pool"} if is_pool_kind else body.dependencies,
                body.node_count + 1,
                body.depth + 1,
            )
        return self._results[key]


class TypeChecker:
    """Checks the expressions of `line`. An error is reported, and the result is then `INVALID`."""

    def __init__(self, definitions: DefinitionChecker, line: Line, scope: Scope) -> None:
        self._definitions = definitions
        self._resolver = definitions.resolver
        self._symbols = self._resolver.symbols
        self._line = line
        self._scope = scope

    def check(self, node: Node, expected_type: ValueType) -> TypedExpression:
        """Infer the type of `node`, and require it to be compatible with `expected_type`."""
        choices = expected_type if isinstance(expected_type, tuple) else ()
        typed = self.infer(node, choices)
        if (
            expected_type is None
            or typed.type in (expected_type, None)
            or (choices and is_choice_subset(typed.type, choices))
        ):
            return typed
        text = self._line.get_text(node)
        fix: str | Advice
        if isinstance(expected_type, tuple):
            fix = Message(t"It can be {join_alternatives(expected_type)}.")
        elif isinstance(typed.type, tuple):
            replacement = f"{text} is {typed.type[-1]}"
            fix = suggest_text(
                node, replacement, Message('Test which it is with "is".'), Message(t'Ask which it is: "{replacement}".')
            )
        elif expected_type == "boolean":
            fix = suggest_text(
                node, f"{text} > 0", Message("Compare it with a number."), Message(t'Compare it: "{text} > 0".')
            )
        else:
            fix = suggest_text(node, f"(if {text} then 1 else 0)", Message("Give a number."))
        cause = Message(t"{text} is {describe_type(typed.type)}, and here {describe_type(expected_type)} is needed.")
        return self._report_error(node, cause, fix)

    def infer(self, node: Node, choices: tuple[str, ...] = ()) -> TypedExpression:
        """Infer the type of `node`, and check its size and scope. An identifier in `choices` is a constant."""
        max_depth, max_nodes = limits.MAX_EXPRESSION_DEPTH, limits.MAX_EXPRESSION_NODES
        self._definitions.recursion_depth += 1
        typed = self._dispatch_node(node, choices) if self._definitions.recursion_depth <= max_depth else None
        self._definitions.recursion_depth -= 1
        if typed is None or typed.depth > max_depth:
            cause = Message(t"This line is nested deeper than the limit of {max_depth} levels, with its definitions.")
            return self._report_error(None, cause, Message("Make it simpler."))
        if typed.node_count > max_nodes:
            cause = Message(t"This line is over the limit of {max_nodes} parts, with its definitions written out.")
            return self._report_error(None, cause, Message("Make it simpler."))
        out_of_scope = {path.partition(".")[0] for path in typed.dependencies} - self._scope.attributes
        if out_of_scope and self._scope.for_each_scope and is_runner_independent(typed.expression):
            out_of_scope -= self._scope.for_each_scope.attributes
        if out_of_scope:
            attribute = min(out_of_scope)
            suffix = (
                Message(t', which "{self._line.get_text(node)}" does') if typed.expression.operator == "named" else ""
            )
            cause = Message(
                t"{self._scope.description} cannot depend on {scopes.ATTRIBUTE_DESCRIPTIONS[attribute]}{suffix}."
            )
            return self._report_error(node, cause, scopes.format_scope_fix(self._scope, attribute))
        return typed

    def _dispatch_node(self, node: Node, choices: tuple[str, ...]) -> TypedExpression:
        children, line = node.children, self._line
        match node.data:
            case "number":
                return create_constant(parse_integer(line, children[0], self._symbols.diagnostics))
            case "identifier":
                return self._infer_identifier(children[0], choices)
            case "member":
                return self._resolver.resolve_member(line, *children)
            case "unchanged":
                return self._resolver.resolve_unchanged(line, *children)
            case "sign":
                return _apply_sign(children[0], self.check(children[1], "number"))
            case "arithmetic":
                operands = [self.check(child, "number") for child in children[::2]]
                return create_operation(_OPERATORS_BY_TERMINAL[children[1].type], "number", operands)
            case "call":
                return self._infer_call(children[0], [self.check(child, "number") for child in children[1:]])
            case "disjunction" | "conjunction":
                operator = "or" if node.data == "disjunction" else "and"
                return create_operation(operator, "boolean", [self.check(child, "boolean") for child in children])
            case "not_":
                return create_operation("not", "boolean", [self.check(children[0], "boolean")])
            case "if_then_else":
                predicate, first_branch = self.check(children[0], "boolean"), self.infer(children[1], choices)
                result_type = choices if choices and is_choice_subset(first_branch.type, choices) else first_branch.type
                second_branch = self.check(children[2], result_type)
                return create_operation("if", result_type, [predicate, first_branch, second_branch])
            case "comparison":
                operator = _ASCII_COMPARISONS.get(children[1], str(children[1]))
                return self._infer_comparison(children[0], operator, children[2])
            case "is_":
                return self._infer_comparison(children[0], "=" if children[1] is None else "!=", children[2])
            case "is_leader" | "is_in_team":
                return resolve_team_predicate(self._resolver, line, node)
            case "chose":
                return resolve_chose(self._resolver, line, *children)
            case "rolling_for":
                return resolve_purpose(self._resolver, line, children[0])
            case "count_of":
                return self._resolver.statistics.resolve_count(line, node, self._resolver.face_interval)
            case "number_of":
                return self._create_aggregate(node, "number", create_constant(1))
            case "aggregate":
                return self._create_aggregate(node, join_keywords(children[0]), self._infer_aggregated(children[1]))
            case "dice_term":
                fix = Message(
                    'Put dice first in an amount, as in "take 1d6 + 2 hurt". To test a roll, declare a "check".'
                )
                return self._report_error(node, Message(t"{line.get_text(node)} cannot be rolled here."), fix)
        return self._infer_has(node)

    def _infer_aggregated(self, node: Node) -> TypedExpression:
        """Infer the value that an aggregate reads for each runner. A bare name may be that of a runner's value."""
        checker = TypeChecker(self._definitions, self._line, self._scope.for_each_scope or self._scope)
        if node.data == "identifier":
            token = node.children[0]
            name, fields = normalize_name(token), self._resolver.fields["field"]
            if name in fields or name not in self._symbols.namespaces["define"]:
                if name not in fields and name not in RUNNER_FACTS:
                    fix = suggest_name(token, [*fields, *RUNNER_FACTS, *self._symbols.namespaces["define"]])
                    self._symbols.report_missing(["field"], self._line, token, Message("value of a runner"), fix)
                    return INVALID
                node = Node("member", (token.update(value="self"), token), node.meta)  # type: ignore[arg-type]
        return checker.check(node, "number")

    def _create_aggregate(self, node: Node, function: str, inner: TypedExpression) -> TypedExpression:
        group_node, here_node = node.children[-2:]
        if compute_aggregate_depth(inner.expression) >= MAX_AGGREGATE_DEPTH:
            cause = Message(
                t"Values over a group of runners are nested deeper than the limit of {MAX_AGGREGATE_DEPTH} levels."
            )
            return self._report_error(node, cause, Message("Keep the inner value in a counter."))
        group = RUNNER_GROUPS[join_keywords(group_node)]
        return create_aggregate(function, group, inner, is_here_only=here_node is not None)

    def _infer_identifier(self, token: Token, choices: tuple[str, ...]) -> TypedExpression:
        name, definitions = normalize_name(token), self._symbols.namespaces["define"]
        if name in choices:
            return create_constant(name)
        if name in BOOLEANS:
            return create_constant(BOOLEANS[name])
        if name in definitions:
            return self._definitions.check(definitions[name])
        if name == "turn":
            return self._resolver.create_fact("turn", "number", NON_NEGATIVE)
        if name == "outcome":
            return self._resolver.create_fact("outcome", tuple(self._symbols.namespaces["outcome"]))
        if name == "gap" and name not in self._resolver.fields["field"]:
            return self._resolver.create_runner_fact("self", name)
        suggestions = self._resolver.suggest_references(token)
        fallback = Message("A value is written with its owner, as in self.total.")
        if choices:
            fix = suggest_name(token, choices).with_preferred(suggestions)
            self._symbols.report_missing(["outcome"], self._line, token, Message("possible value"), fix)
        elif suggestions:
            self._report_error(
                token, Message(t'"{token}" cannot stand by itself.'), Advice(fallback, tuple(suggestions))
            )
        else:
            fix = suggest_name(token, [*definitions, *BOOLEANS, "turn", *self._resolver.fields["field"]])
            fix = fix._replace(fallback=Message(t'{fallback} A name of your own is declared with "define".'))
            self._symbols.report_missing(["define"], self._line, token, "definition", fix)
        return INVALID

    def _infer_call(self, name: Token, arguments: list[TypedExpression]) -> TypedExpression:
        function = normalize_name(name)
        if function not in ("min", "max"):
            fix = Message("Only min and max can. To multiply, write *.")
            return self._report_error(name, Message(t'"{name}" cannot stand before a bracket.'), fix)
        if len(arguments) < 2:
            fix = Message("Separate the numbers with commas.")
            return self._report_error(name, Message(t"{name} picks among two numbers or more."), fix)
        return reduce(lambda left, right: create_operation(function, "number", [left, right]), arguments)

    def _infer_comparison(self, left_node: Node, operator: str, right_node: Node) -> TypedExpression:
        """Also handles `pool is KIND` and `self is prey`, whose left side is not an expression."""
        subject = normalize_name(left_node.children[0]) if left_node.data == "identifier" else ""
        is_equality, is_right_identifier = operator in ("=", "!="), right_node.data == "identifier"
        if subject == "pool" and is_right_identifier and is_equality:
            predicate = self._infer_pool_kind(left_node, right_node.children[0])
            return predicate if operator == "=" else create_operation("not", "boolean", [predicate])
        is_definition = subject in self._symbols.namespaces["define"] and subject not in ("self", "opponent")
        is_side = subject in RUNNER_OWNERS and not is_definition
        left = self._resolver.create_read(subject, "side", self._resolver.sides) if is_side else self.infer(left_node)
        if is_side and is_equality and self._is_hazard(right_node):
            return create_operation(operator, "boolean", [left, create_constant("neutral")])
        if is_side:
            left = left._replace(type=SIDES)
        if left.type is None:
            if not is_right_identifier:  # An identifier may be a choice of the invalid left side.
                self.infer(right_node)
            return INVALID
        choices = left.type if isinstance(left.type, tuple) else ()
        if not choices and is_right_identifier and self._is_choice_name(name := normalize_name(right_node.children[0])):
            left_text = self._line.get_text(left_node)
            cause = Message(
                t"{left_text} is {describe_type(left.type)}, so it cannot be compared with the choice {name}."
            )
            fix = Message("Compare it with a number.") if left.type == "number" else Message("It can be yes or no.")
            return self._report_error(right_node, cause, fix)
        right = self.infer(right_node, choices)
        is_same_type = left.type == right.type or is_choice_subset(right.type, choices)
        if right.type is None or (is_same_type and (is_equality or left.type == "number")):
            return create_operation(operator, "boolean", [left, right])
        return self._report_invalid_comparison(left_node, left.type, right_node, right.type, is_same_type=is_same_type)

    def _is_hazard(self, node: Node) -> bool:
        return "neutral" in self._resolver.sides and normalize_name(self._line.get_text(node)) == "hazard"

    def _is_choice_name(self, name: str) -> bool:
        """Return whether `name` can only mean a choice of some circumstance."""
        if name in BOOLEANS or name in self._symbols.namespaces["define"]:
            return False
        return any(
            name in (field.choices or ()) for fields in self._resolver.fields.values() for field in fields.values()
        )

    def _report_invalid_comparison(
        self, left_node: Node, left_type: ValueType, right_node: Node, right_type: ValueType, *, is_same_type: bool
    ) -> TypedExpression:
        left_text, right_text = self._line.get_text(left_node), self._line.get_text(right_node)
        # The suggestions replace the comparison with a test of the operand that is not a number.
        operand_type, operand_text = (left_type, left_text) if left_type != "number" else (right_type, right_text)
        if isinstance(operand_type, tuple):
            replacement = f"{operand_text} is {operand_type[-1]}"
            messages: dict[str, str] = {replacement: Message(t'Ask which it is: "{replacement}".')}
        else:
            messages = {operand_text: "", f"not {operand_text}": ""}
        suggestions = (
            Suggestion(create_edit(left_node, text, right_node), message) for text, message in messages.items()
        )
        fix = Advice(Message("Compare values of the same kind."), tuple(suggestions))
        subject = Message(t"{left_text} is {describe_type(left_type)}")
        if is_same_type:
            return self._report_error(left_node, Message(t"{subject}, so it cannot be higher or lower."), fix)
        cause = Message(t"{subject}, so it cannot be compared with {right_text}, {describe_type(right_type)}.")
        return self._report_error(right_node, cause, fix)

    def _infer_pool_kind(self, pool_node: Node, name: Token) -> TypedExpression:
        key, pool_kinds = normalize_name(name), self._symbols.namespaces["kind of pool"]
        if key == "declared":
            return self._resolver.create_fact("pool.declared", "boolean")
        if key in pool_kinds:
            return self._definitions.check(pool_kinds[key])
        fix = suggest_name(name, [*pool_kinds, "declared"])
        if key in self._resolver.fields["field"]:
            fix = fix.with_preferred([Suggestion(create_edit(pool_node, f"pool has {name}", name))])
        self._symbols.report_missing(["kind of pool"], self._line, name, "kind of pool", fix)
        return INVALID

    def _infer_has(self, node: Node) -> TypedExpression:
        owner_token = node.children[0]
        owner = normalize_name(owner_token)
        if node.data == "has_the_edge":
            if owner not in RUNNER_OWNERS:
                fix = suggest_name(owner_token, RUNNER_OWNERS)
                return self._report_error(owner_token, Message("Only a runner can have the Edge."), fix)
            # For interval analysis, `edge` has three values: -1 stands for None, 0 for False and 1 for True.
            edge = self._resolver.create_fact("edge", "number", (-1, 1))
            has_edge = create_operation("=", "boolean", [edge, create_constant(owner != "opponent")])
            return has_edge if owner == "opponent" else self._resolver.apply_relation(owner, has_edge)
        if node.data == "has_a_specialty":
            if owner != "pool":
                fix = suggest_text(
                    node, "pool has a specialty", Message("It can be tested only where a pool is rolled.")
                )
                return self._report_error(owner_token, Message("Only a pool can have a specialty."), fix)
            return self._resolver.create_fact("pool.specialty", "boolean")
        names, value_node = node.children[1].children, node.children[2]
        if owner == "pool":
            value = value_node and parse_integer(self._line, value_node, self._symbols.diagnostics)
            return self._resolver.resolve_pool_has(self._line, names, value)
        if len(names) > 1 or value_node:
            cause = Message(t'"{owner_token} has" takes the name of one condition.')
            return self._report_error(names[0], cause, Message("A name is one word, with _ for a space."))
        return self._resolver.resolve_has_condition(self._line, owner_token, names[0])

    def _report_error(self, node: Node | Token | None, cause: str, fix: str | Advice) -> TypedExpression:
        self._symbols.diagnostics.add_error(self._line.locate(node), cause, fix)
        return INVALID


def _apply_sign(sign: Token, operand: TypedExpression) -> TypedExpression:
    if sign.type == "PLUS" or operand.type is None:
        return operand
    if operand.expression.operator == "constant":
        return create_constant(-operand.expression.operands[0])
    return create_operation("negative", "number", [operand])
