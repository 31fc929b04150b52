"""Warns of declarations and lines that can have no effect. Inherited ones are not checked.

They are warnings rather than errors, so that a stored ruleset still loads. They must run after every check that can
report an error, because they consume the step budget of `IntervalAnalyzer`.
"""

from collections.abc import Iterator, Sequence

from lark import Token

from headlong.i18n.source_messages import Message, join_messages
from headlong.language.analysis.dice_warnings import explain_ignored_adjustment
from headlong.language.analysis.intervals import UNCONSTRAINED, Cases, IntervalAnalyzer
from headlong.language.analysis.symbols import Declaration, SymbolTable
from headlong.language.model.dice_declaration import Dice
from headlong.language.model.formula import Expression
from headlong.language.model.kind_names import describe_kind
from headlong.language.model.names import normalize_name
from headlong.language.model.queries import list_block_effects
from headlong.language.model.ruleset import Adjustment, Effect, Outcome, Predicate, Rule, Ruleset
from headlong.language.syntax.blocks import Line

# The kinds of block that need a body, each with a description of one.
_BODY_DESCRIPTIONS = frozendict(
    category=Message('a row, such as "+1"'),
    modifier=Message('a line such as "-1 die"'),
    condition=Message('a line such as "-1 die"'),
    consequence=Message('an effect, such as "lose 1 success"'),
    choice=Message("an effect, or a change to the roll"),
    rule=Message("an effect"),
    action=Message('an effect, or a roll such as "roll 1 d6"'),
    ending=Message('a line that starts with "drop out", "prey wins" or "pursuers win"'),
)
# An amount of 0 changes nothing for these.
_RELATIVE_EFFECT_KINDS = ("gain", "lose", "take", "add", "move", "get dice", "gain actions", "lose actions")
_UNSATISFIABLE_FIX = Message("Check the comparison against the values that are possible.")
# Dependencies that no effect changes while a rule runs. A rule's `if` over these holds for all of its lines.
_STABLE_DEPENDENCY_PREFIXES = ("roll.", "outcome", "pool", "size", "turn", "terms.", "me.side")


def check_declarations_have_effect(symbols: SymbolTable, intervals: IntervalAnalyzer, ruleset: Ruleset) -> None:
    checker = _NoEffectChecker(symbols, intervals, ruleset)
    for declaration in list(symbols):
        if not declaration.is_inherited and symbols.diagnostics.can_add_warning:
            checker.check_declaration(declaration)


class _NoEffectChecker:
    def __init__(self, symbols: SymbolTable, intervals: IntervalAnalyzer, ruleset: Ruleset) -> None:
        self._diagnostics, self._intervals, self._ruleset = symbols.diagnostics, intervals, ruleset
        self._used_names = _collect_used_names(symbols)

    def check_declaration(self, declaration: Declaration) -> None:
        ruleset, name = self._ruleset, declaration.name
        self._check_empty(declaration)
        self._check_unused(declaration)
        match declaration.kind:
            case "setting":
                self._check_setting(declaration.header)
            case "dice" if name:
                self._check_reachable(declaration, ruleset.dice[name], list(ruleset.dice.values()))
            case "outcome":
                if all(choice.counts_as != name for choice in ruleset.choices.values()):
                    self._check_reachable(declaration, ruleset.outcomes[name], list(ruleset.outcomes.values()))
                self._check_effects(declaration, ruleset.outcomes[name].effects)
            case "modifier":
                if self._check_guard(declaration.header, ruleset.modifiers[name].when, subject="modifier"):
                    self._check_adjustments(declaration, ruleset.modifiers[name].adjustments)
            case "condition" | "tilt":
                self._check_adjustments(declaration, ruleset.conditions[name].adjustments)
                for line in declaration.get_lines("ends"):
                    self._check_guard(line, ruleset.conditions[name].end_predicate)
            case "choice":
                self._check_choice(declaration)
            case "rule":
                self._check_rule(declaration, ruleset.rules[name])
            case "consequence" | "ending":
                self._check_effects(declaration, list_block_effects(ruleset, declaration.kind, name))
            case "action" | "check":
                self._check_action_or_check(declaration)
            case "team":
                self._check_team_style(declaration)
            case "usually":
                self._check_usually(declaration)

    def _warn(self, line: Line, reason: str, fix: str, subject: str = "line") -> None:
        self._diagnostics.add_warning(
            line.locate(), Message(t"This {describe_kind(subject)} does nothing: {reason}."), fix
        )

    def _check_empty(self, declaration: Declaration) -> None:
        """An empty block is valid if it disables an inherited one, or has an `about` for the GM to narrate."""
        kind = "condition" if declaration.kind == "tilt" else declaration.kind
        inert_line_kinds = {"lasts", "ends", "waits", *(["about"] if kind == "modifier" else [])}
        if kind not in _BODY_DESCRIPTIONS or declaration.replaced:
            return
        if any(line.kind not in inert_line_kinds for line in declaration.block.lines):
            return
        if kind == "condition" and any(
            path.endswith(f".has {declaration.name}") for path in self._ruleset.dependencies
        ):
            return
        if kind == "action" and self._is_empty_action_useful(declaration.name):
            return
        suffix = "" if kind == "modifier" else Message(' If it is only narrated, describe it with an "about" line.')
        fix = Message(t"Under it, add {_BODY_DESCRIPTIONS[kind]}.{suffix}")
        self._warn(declaration.header, Message("no line under it says what it does"), fix, declaration.kind)

    def _is_empty_action_useful(self, name: str) -> bool:
        """An action needs no lines to pass up the roll, to decline an offer, or to be tested with `chose`."""
        action = self._ruleset.actions[name]
        return action.replaces_roll or action.timing == "offered" or "chosen" in self._ruleset.dependencies

    def _check_unused(self, declaration: Declaration) -> None:
        """Replacements are exempt, and so is a ruleset that is only for extending: its children may use any name."""
        header, name = declaration.header, declaration.name
        if declaration.replaced or not self._ruleset.playable or name in self._used_names:
            return
        match declaration.kind:
            case "define":
                self._warn(
                    header, Message("no line uses it"), Message('Use its name in an "if" or an amount.'), "definition"
                )
            case "kind of pool":
                self._warn(
                    header, Message("no line uses it"), Message(t'Test it with "pool is {name}".'), "kind of pool"
                )
            case "group":
                self._warn(
                    header, Message("no trait is in it"), Message("Name it after the colon of a trait."), "group"
                )
            case "terrain":
                self._warn(
                    header,
                    Message("no complication is in it"),
                    Message(t'Add "terrain {name}" under a complication.'),
                    "terrain",
                )
            case "option" if not declaration.block.lines:
                self._warn(header, Message("no line reads it"), Message(t'Test it with "if option.{name}".'), "option")

    def _check_setting(self, line: Line) -> None:
        ruleset = self._ruleset
        match line.kind:
            case "contest_by" | "contest_with" if not ruleset.uses_edge:
                self._warn(line, Message("contests are for the Edge"), Message('Remove it, or add "use the edge".'))
            case "contest_with" if not ruleset.contest:
                self._warn(
                    line, Message("there are no contests"), Message('Remove it, or add "contest by roll.successes".')
                )
            case "tilts_last" if ruleset.playable:
                if all(condition.kind != "tilt" for condition in ruleset.conditions.values()):
                    self._warn(
                        line,
                        Message("there are no tilts"),
                        Message('Remove it, or give each condition a "lasts" line.'),
                    )
            case "a_runner_rolls" if not self._intervals.narrow_by_guard(ruleset.roller_predicate):
                cause = Message('Nobody ever rolls: this "if" can never hold.')
                self._diagnostics.add_warning(line.locate(), cause, _UNSATISFIABLE_FIX)

    def _check_guard(self, line: Line, guard: Predicate, cases: Cases = UNCONSTRAINED, subject: str = "line") -> Cases:
        """Return the part of `cases` in which `guard` holds, and warn if it is empty."""
        if not (guarded_cases := self._intervals.narrow_by_guard(guard, cases)):
            self._warn(line, Message('its "if" can never hold'), _UNSATISFIABLE_FIX, subject)
        return guarded_cases

    def _check_reachable(self, declaration: Declaration, item: Dice | Outcome, items: Sequence[Dice | Outcome]) -> None:
        """Warn if `item` is never selected. Play selects the last item whose `if` holds, else the last with none."""
        header, subject = declaration.header, "outcome" if declaration.kind == "outcome" else "block"
        if not (cases := self._check_guard(header, item.when, subject=subject)):
            return
        later_items = items[items.index(item) + 1 :]
        for other in later_items if item.when else items:
            if other.when:
                cases = self._intervals.narrow(other.when.expression, False, cases)
        if item.when and not cases:
            fix = Message('Of those whose "if" holds, the last counts. Declare the more specific one last.')
            self._warn(header, Message("a later one always applies too"), fix, subject)
        elif not item.when and any(not other.when for other in later_items):
            self._warn(
                header, Message('a later one also has no "if"'), Message('Give one of the two an "if".'), subject
            )
        elif not item.when and not cases and not declaration.replaced and len(items) > 1:
            self._warn(header, Message("the others already cover every roll"), Message('Give it an "if".'), subject)

    def _check_choice(self, declaration: Declaration) -> None:
        choice = self._ruleset.choices[declaration.name]
        if not (cases := self._check_guard(declaration.header, choice.when, subject="choice")):
            return
        self._check_effects(declaration, choice.effects)
        if choice.counts_as:
            for line in declaration.get_lines("adjustment"):
                self._warn(line, Message('with "counts as", no dice are thrown'), Message("Keep only one of the two."))
        else:  # An effect may change the values that the choice's `if` reads.
            self._check_adjustments(declaration, choice.adjustments, UNCONSTRAINED if choice.effects else cases)

    def _check_action_or_check(self, declaration: Declaration) -> None:
        action, check = self._ruleset.actions.get(declaration.name), self._ruleset.checks.get(declaration.name)
        if action is None or self._check_guard(declaration.header, action.when, subject="action"):
            self._check_effects(declaration, list_block_effects(self._ruleset, declaration.kind, declaration.name))
            if check:
                self._check_adjustments(declaration, check.adjustments, own_dice=check.dice)

    def _check_team_style(self, declaration: Declaration) -> None:
        style = self._ruleset.team_styles[declaration.name]
        self._check_effects(declaration, style.helper_effects)
        if style.rollers == "helpers" and not style.helper_effects:
            fix = Message('Add a line such as "the leader gets roll.successes dice".')
            self._warn(declaration.get_lines("helpers_roll")[0], Message("no line says what a helper's roll does"), fix)

    def _check_usually(self, declaration: Declaration) -> None:
        usual_actions = [usual for usual in self._ruleset.usual_actions if usual.action == declaration.name]
        unguarded_line = None
        for usual_action, line in zip(usual_actions, (declaration.header, *declaration.block.lines), strict=True):
            if unguarded_line:
                self._warn(
                    line,
                    Message(t"line {unguarded_line.number} already picks this action"),
                    Message("Keep only one of the two."),
                )
            elif self._check_guard(line, usual_action.when) and not usual_action.when:
                unguarded_line = line

    def _check_rule(self, declaration: Declaration, rule: Rule) -> None:
        turn, side = Expression("fact", ("turn",)), Expression("read", ("me", "side"))
        cases = self._intervals.narrow(
            _create_comparison(turn, "=" if rule.trigger == "start of chase" else ">", 0), True
        )
        if rule.for_each in ("prey", "pursuer") and side in self._intervals.leaf_choices:
            cases = self._intervals.narrow(_create_comparison(side, "=", rule.for_each), True, cases)
        if guarded_cases := self._check_guard(declaration.header, rule.when, cases, "rule"):
            dependencies = rule.when.dependencies if rule.when else ()
            is_stable = all(path.startswith(_STABLE_DEPENDENCY_PREFIXES) for path in dependencies)
            self._check_effects(declaration, rule.effects, guarded_cases if is_stable else cases)

    def _check_effects(self, declaration: Declaration, effects: Sequence[Effect], cases: Cases = UNCONSTRAINED) -> None:
        ending_line = None  # the first line that always ends the chase
        for effect, line in zip(effects, declaration.get_effect_lines(), strict=True):
            if ending_line and effect.kind in ("prey wins", "pursuers win", "drop out"):
                self._warn(
                    line,
                    Message(t"line {ending_line.number} has already ended the chase"),
                    Message('Give that line an "if".'),
                )
            elif not (guarded_cases := self._check_guard(line, effect.when, cases)) or effect.dice:
                continue
            elif effect.kind in ("get away", "be caught") and self._is_never_prey(declaration, effect):
                self._warn(
                    line,
                    Message(t"only prey can {effect.kind}"),
                    Message('Name the prey, as in "opponent is caught", or use "drop out".'),
                )
            elif effect.kind in _RELATIVE_EFFECT_KINDS and self._has_zero_amount(effect, guarded_cases):
                self._warn(line, Message("it always comes to 0"), Message("Give it another number, or remove it."))
            elif effect.kind == "set" and effect.subject in ("self", "scene") and _is_self_assignment(effect):
                self._warn(
                    line,
                    Message(t"{effect.name} keeps the value that it has"),
                    Message("Give it another value, or remove it."),
                )
            elif effect.kind == "note" and not effect.text:
                self._warn(line, Message("its text is empty"), Message("Give it a text, or remove it."))
            elif effect.kind in ("prey wins", "pursuers win") and not effect.when and not effect.row:
                ending_line = ending_line or line

    def _is_never_prey(self, declaration: Declaration, effect: Effect) -> bool:
        for_each = self._ruleset.rules[declaration.name].for_each if declaration.kind == "rule" else None
        return effect.subject == "every pursuer" or (effect.subject == "self" and for_each in ("pursuer", "neutral"))

    def _has_zero_amount(self, item: Effect | Adjustment, cases: Cases) -> bool:
        return item.amount is not None and self._intervals.is_always_zero(item.amount.expression, cases)

    def _check_adjustments(
        self,
        declaration: Declaration,
        adjustments: Sequence[Adjustment],
        cases: Cases = UNCONSTRAINED,
        own_dice: Dice | None = None,
    ) -> None:
        """`own_dice` are the only dice that the adjustments apply to, if the block has any."""
        pairs = list(zip(adjustments, declaration.get_lines("adjustment"), strict=True))
        # A line with no `if` of its own applies whenever any line of the block does.
        unguarded = [(adjustment, line) for adjustment, line in pairs if line.children[2] is None]
        no_again_line = next((line for adjustment, line in unguarded if adjustment.kind == "no again"), None)
        last_becomes_lines = {adjustment.trait: line for adjustment, line in unguarded if adjustment.kind == "becomes"}
        for adjustment, line in pairs:
            last_becomes_line = last_becomes_lines.get(adjustment.trait, line)
            if not (guarded_cases := self._check_guard(line, adjustment.when, cases)):
                continue
            if adjustment.kind in ("dice", "changes") and self._has_zero_amount(adjustment, guarded_cases):
                self._warn(line, Message("it always comes to 0"), Message("Give it another number, or remove it."))
            elif adjustment.kind == "again" and no_again_line:
                self._warn(
                    line,
                    Message(t'"no again" on line {no_again_line.number} beats it'),
                    Message("Keep only one of the two."),
                )
            elif adjustment.kind == "becomes" and last_becomes_line.number > line.number:
                fix = Message('The last "becomes" counts, so swap the two.')
                self._warn(line, Message(t"line {last_becomes_line.number} replaces it"), fix)
            elif self._ruleset.playable:
                reasons = [
                    explain_ignored_adjustment(adjustment, dice, self._ruleset.dependencies)
                    for dice in ([own_dice] if own_dice else self._iter_selected_dice(guarded_cases))
                ]
                if reasons and all(reasons):
                    alternatives = join_messages(Message(" or "), dict.fromkeys(filter(None, reasons)))
                    reason = Message(t"the dice thrown where it applies {alternatives}")
                    self._warn(
                        line, reason, Message('Remove it, change its "if", or change the "roll" line of those dice.')
                    )

    def _iter_selected_dice(self, cases: Cases) -> Iterator[Dice]:
        """Yield the dice that a roll can use in `cases`."""
        for dice in reversed(list(self._ruleset.dice.values())):
            if dice.when:
                if self._intervals.narrow_by_guard(dice.when, cases):
                    yield dice
                cases = self._intervals.narrow(dice.when.expression, False, cases)
        if cases and "" in self._ruleset.dice:
            yield self._ruleset.dice[""]
        for check in self._ruleset.checks.values():
            if check.dice and check.has_pool:
                yield check.dice


def _collect_used_names(symbols: SymbolTable) -> set[str]:
    """Return every normalized token except the names in the headers that declare them."""
    tokens: set[Token] = set()
    for declaration in symbols:
        for node in (*declaration.arguments, *(line.tree for line in declaration.block.lines)):
            if isinstance(node, Token):
                tokens.add(node)
            elif node is not None:
                tokens.update(node.scan_values(lambda child: isinstance(child, Token)))
    return set(map(normalize_name, tokens))


def _is_self_assignment(effect: Effect) -> bool:
    """`add 0 to NAME` counts too, because `add` on a circumstance is compiled to `set`."""
    current_value = Expression("read", ("scene" if effect.subject == "scene" else "me", effect.name))
    plus_zero = Expression("+", (current_value, Expression("constant", (0,))))
    return effect.amount is not None and effect.amount.expression in (current_value, plus_zero)


def _create_comparison(left: Expression, operator: str, value: int | str) -> Expression:
    return Expression(operator, (left, Expression("constant", (value,))))
