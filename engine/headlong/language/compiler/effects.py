"""Compiles effect lines, and checks that each is allowed in its block."""

from collections.abc import Iterable
from typing import Any

from lark import Token

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.analysis.scopes import Scope, format_scope_fix
from headlong.language.analysis.symbols import Declaration, add_article
from headlong.language.analysis.type_checker import TypeChecker
from headlong.language.analysis.typed_expressions import create_operation, get_field_type
from headlong.language.compiler.amounts import compile_amount_dice
from headlong.language.compiler.context import Compiler
from headlong.language.compiler.placeholders import compile_placeholders
from headlong.language.compiler.settings import is_edge_enabled
from headlong.language.model.diagnostics import join_alternatives
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Effect, Field, Predicate, Subject
from headlong.language.syntax.blocks import Line, join_keywords, unquote_text
from headlong.language.syntax.parser import Node
from headlong.language.syntax.suggestions import suggest_name

# The first child of these is the optional subject.
_KINDS_WITH_SUBJECT = frozenset({
    "gain", "lose", "gain actions", "lose actions", "take", "get", "get dice", "clear", "suffer", "be caught", "move",
    "move to", "leave the team", "make", "choose", "drop out",
})  # fmt: skip
_KINDS_WITHOUT_RUNNER = ("call a contest", "prey wins", "pursuers win", "note")
_ENDING_KINDS = ("drop out", "get away", "be caught", "prey wins", "pursuers win")
# In any other kind of block, these effects would trigger themselves, or lack the roll that they respond to.
_ALLOWED_BLOCKS = frozendict(
    {"suffer": ("outcome", "rule", "action", "check", "team"), "impose": ("outcome",), "gm may add": ("outcome",)}
)
# By the word before the dot of an assigned field.
_SUBJECTS_BY_OWNER: frozendict[str, Subject] = frozendict(
    self="self", opponent="opponent", victim="victim", leader="leader", scene="scene", here="location"
)
# These do not depend on the runner of the rule, so the rule needs none.
_ABSOLUTE_SUBJECTS = ("scene", "everyone", "every prey", "every pursuer")


def compile_effects(
    compiler: Compiler,
    declaration: Declaration,
    scope: Scope,
    block_guard: Predicate = None,
    lines: Iterable[Line] | None = None,
) -> tuple[Effect, ...]:
    """Compile `lines`, which default to all the effect lines of `declaration`.

    Raises `RulesetError` once the ruleset exceeds `MAX_EFFECTS`.
    """
    effects = []
    for line in declaration.get_effect_lines() if lines is None else lines:
        compiler.effect_count += 1
        if compiler.effect_count > limits.MAX_EFFECTS:
            cause = Message(t"The ruleset is over the limit of {limits.MAX_EFFECTS} effects.")
            compiler.diagnostics.abort(line.locate(), cause, Message("Make it smaller."))
        effect = _EffectCompiler(compiler, declaration, line, scope, block_guard).compile()
        _check_effect_allowed(compiler, declaration, line, effect, scope)
        effects.append(effect)
    return tuple(effects)


class _EffectCompiler:
    """Compiles the effect on `line`."""

    def __init__(
        self, compiler: Compiler, declaration: Declaration, line: Line, scope: Scope, block_guard: Predicate
    ) -> None:
        self._compiler, self._declaration, self._line, self._scope = compiler, declaration, line, scope
        guard_node = line.children[1]
        self._line_guard = guard_node and compiler.compile_formula(line, guard_node, scope, "boolean", block_guard)
        self._guard = self._line_guard or block_guard

    def compile(self) -> Effect:
        compiler, line, body = self._compiler, self._line, self._line.children[0]
        kind: Any = body.data.replace("_", " ")
        effect = Effect(kind, "scene" if kind in _KINDS_WITHOUT_RUNNER else "self", None, None, None, self._line_guard)
        arguments = body.children
        if kind in _KINDS_WITH_SUBJECT:
            effect, arguments = _apply_subject(effect, arguments[0]), arguments[1:]
        match kind:
            case "gain" | "lose" | "gain actions" | "lose actions" | "move" | "move to":
                return self._compile_amount(effect, arguments[0])
            case "get dice":
                label = (arguments[1] and unquote_text(arguments[1])) or self._declaration.label
                return self._compile_amount(effect._replace(text=label), arguments[0])
            case "take":
                effect = self._compile_amount(effect, arguments[0])
                compiler.symbols.resolve_field("counter", line, arguments[1])
                return effect._replace(name=normalize_name(arguments[1]))
            case "get" | "clear":
                return self._compile_condition(effect, arguments[0])
            case "make" | "choose":
                return self._compile_task(effect, arguments)
            case "set" if total_effect := _match_total(effect, arguments[0]):
                return self._compile_amount(total_effect, arguments[1])
            case "set":
                return self._compile_assignment(effect, arguments[0], arguments[1])
            case "add":
                return self._compile_assignment(effect, arguments[1], arguments[0])
            case "note":
                placeholders = compile_placeholders(
                    compiler, line, arguments[0], self._scope, self._guard, is_inherited=self._declaration.is_inherited
                )
                return effect._replace(text=unquote_text(arguments[0]), placeholders=placeholders)
            case "prey wins" | "pursuers win" if arguments[0]:
                return effect._replace(text=unquote_text(arguments[0]))
        return effect

    def _compile_amount(self, effect: Effect, node: Node) -> Effect:
        dice, node = compile_amount_dice(self._compiler, self._line, node, self._scope, self._guard)
        amount = self._compiler.compile_number(self._line, node, self._scope, self._guard)
        return effect._replace(amount=amount, dice=dice)

    def _compile_condition(self, effect: Effect, name: Token) -> Effect:
        """`get away` parses as getting a condition, and a declared condition of that name takes precedence."""
        symbols, key = self._compiler.symbols, normalize_name(name)
        if effect.kind == "get" and key == "away" and key not in symbols.namespaces["condition"]:
            return effect._replace(kind="get away")
        condition = symbols.resolve("condition", self._line, name, Message("condition or tilt"))
        if condition is None or condition.owner:
            effect = effect._replace(subject="scene", is_here_only=False)
        return effect._replace(name=key)

    def _compile_task(self, effect: Effect, names: tuple[Token, ...]) -> Effect:
        if effect.subject == "self" and "me" not in self._scope.attributes:
            effect = effect._replace(subject="scene")
        for name in names:
            self._compiler.symbols.resolve_check("check" if effect.kind == "make" else "action", self._line, name)
        keys = tuple(map(normalize_name, names))
        if effect.kind == "make":
            return effect._replace(name=keys[0])
        if repeated := next((name for index, name in enumerate(names) if keys[index] in keys[:index]), None):
            self._compiler.report_error(
                self._line, repeated, Message(t'"{repeated}" is listed twice.'), Message("Remove one of them.")
            )
        return effect._replace(actions=keys)

    def _compile_assignment(self, effect: Effect, field_node: Node, value_node: Node) -> Effect:
        """Complete an "add" or "set" `effect`.

        Adding to a circumstance of self or the scene, without dice, becomes a "set" that is clamped to its bounds.
        """
        compiler, line = self._compiler, self._line
        effect, field = self._resolve_assigned_field(effect, field_node)
        if field is None:
            return effect._replace(subject="scene")  # needs no runner, so it causes no second error
        effect, field_type = effect._replace(name=field.name), get_field_type(field)
        if field_type == "number":
            dice, value_node = compile_amount_dice(compiler, line, value_node, self._scope, self._guard)
            is_set_from_sum = field.kind != "counter" and effect.subject in ("self", "scene")
            if dice or (effect.kind == "add" and not is_set_from_sum):
                amount = compiler.compile_number(line, value_node, self._scope, self._guard)
                return effect._replace(amount=amount, dice=dice)
        value = TypeChecker(compiler.definitions, line, self._scope).check(value_node, field_type)
        if effect.kind == "add":
            current_value = compiler.resolver.create_read(effect.subject, field.name, "number", field.bounds)
            value = create_operation("+", "number", [current_value, value])
        bounds = field.bounds or (-limits.MAX_NUMBER if field.may_be_negative else 0, limits.MAX_NUMBER)
        return effect._replace(kind="set", amount=compiler.compile_typed(line, value_node, value, self._guard, bounds))

    def _resolve_assigned_field(self, effect: Effect, node: Node) -> tuple[Effect, Field | None]:
        """Return `effect` with the subject that `node` names, and the field, which is None after an error."""
        compiler, line = self._compiler, self._line
        if node.data == "field_of_subject":
            owner_token, name, effect = None, node.children[0], _apply_subject(effect, node.children[1])
        else:
            owner_token, name = node.children
            subject = _SUBJECTS_BY_OWNER.get(normalize_name(owner_token) if owner_token else "self")
            if subject is None:
                cause = Message(t'"{effect.kind}" changes only a value of a runner, the scene or the location.')
                compiler.report_error(line, owner_token, cause, suggest_name(owner_token, _SUBJECTS_BY_OWNER))
                return effect, None
            effect = effect._replace(subject=subject)
        field = compiler.resolver.resolve_field(line, owner_token, name)
        if field and field.kind == "trait":
            cause = Message(t'"{name}" is a trait, and effects change only counters and circumstances.')
            fix = Message(t'Make a condition that says "{name} changes by 1", and "get" that.')
            compiler.report_error(line, name, cause, fix)
        elif field and effect.kind == "add" and get_field_type(field) != "number":
            cause = Message(t'"{name}" is not a number, so nothing can be added to it.')
            compiler.report_error(line, name, cause, Message('Give it one of its values with "set".'))
            return effect, None
        return effect, field


def _match_total(effect: Effect, field_node: Node) -> Effect | None:
    """Return `effect` as a "set total" if `field_node` names a runner's total."""
    if field_node.data == "field_of_subject":
        name, effect = field_node.children[0], _apply_subject(effect, field_node.children[1])
    else:
        owner_token, name = field_node.children
        effect = effect._replace(subject=_SUBJECTS_BY_OWNER.get(normalize_name(owner_token or "self"), "scene"))
    is_total = normalize_name(name) == "total" and effect.subject not in ("scene", "location")
    return effect._replace(kind="set total") if is_total else None


def _apply_subject(effect: Effect, node: Node | None) -> Effect:
    if node is None:
        return effect
    words = join_keywords(node)
    subject: Any = words.removeprefix("the ").removesuffix(" here")
    return effect._replace(subject=subject, is_here_only=words.endswith(" here"))


def _check_effect_allowed(
    compiler: Compiler, declaration: Declaration, line: Line, effect: Effect, scope: Scope
) -> None:
    kind, text = effect.kind, line.get_text(line.children[0])
    contest_line = compiler.symbols.get_setting_line("contest by")
    needs_runner = effect.subject not in _ABSOLUTE_SUBJECTS or effect.is_here_only
    fix: str
    if declaration.kind == "ending" and kind not in _ENDING_KINDS:
        cause = Message(t'An ending cannot "{text}".')
        allowed_effects = join_alternatives(f'"{kind}"' for kind in _ENDING_KINDS)
        fix = Message(t"An ending can say {allowed_effects}. For anything else, use a rule.")
    elif declaration.kind == "ending" and effect.subject not in ("self", "scene"):
        cause = Message("An ending is tested for each runner, so it cannot name another one.")
        fix = Message(t'Write "{kind}", with an "if" that is about the runner whom it happens to.')
    elif kind in _ALLOWED_BLOCKS and declaration.kind not in _ALLOWED_BLOCKS[kind]:
        cause = Message(t'{add_article(declaration.kind, is_capitalized=True)} cannot say "{text}".')
        fix = Message(t"It belongs under {join_alternatives(map(add_article, _ALLOWED_BLOCKS[kind]))}.")
    elif needs_runner and "me" not in scope.attributes:
        cause, fix = Message(t'"{text}" needs a runner, and this rule has none.'), format_scope_fix(scope, "me")
    elif kind == "suffer" and "terms" not in scope.attributes:
        cause, fix = (
            Message("No consequence is declared yet at the start of a chase."),
            Message("Write its effect instead."),
        )
    elif kind in ("take the edge", "call a contest") and not is_edge_enabled(compiler.symbols):
        cause, fix = (
            Message(t'"{text}" needs the Edge, and this ruleset has none.'),
            Message('Remove this line, or add "use the edge".'),
        )
    elif kind == "call a contest" and not (contest_line and contest_line.kind == "contest_by"):
        cause, fix = (
            Message("This ruleset has no contests."),
            Message('Remove this line, or add "contest by roll.successes".'),
        )
    else:
        return
    compiler.report_error(line, None, cause, fix)
