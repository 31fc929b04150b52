"""Warns of lines that have no effect because the ruleset lacks a feature, such as teams, actions or a target.

A ruleset that is only for extending is not checked, because its children may add the feature.
"""

from collections.abc import Iterator
from typing import NamedTuple

from lark import Token

from headlong.i18n.source_messages import Message
from headlong.language.analysis.requirements import MOVEMENT_FIX
from headlong.language.analysis.symbols import Declaration, SymbolTable
from headlong.language.model.kind_names import describe_kind
from headlong.language.model.names import normalize_name
from headlong.language.model.queries import (
    can_trigger,
    is_pool_rolled,
    is_total_used,
    iterate_effects,
    list_block_effects,
)
from headlong.language.model.ruleset import Effect, Ruleset
from headlong.language.syntax.blocks import Line


class _MissingFeature(NamedTuple):
    reason: str  # completes "This line does nothing:"
    fix: str


_NO_TARGET = _MissingFeature(
    Message('this ruleset says "no target"'), Message('Remove it, or add a line such as "target 5".')
)
_NO_TURN_ROLL = _MissingFeature(
    Message('this ruleset says "no roll each turn"'), Message("Remove it, or move it to an action.")
)
_NO_TEAMS = _MissingFeature(Message("this ruleset has no teams"), Message('Remove it, or declare a style with "team".'))
_NO_ACTIONS = _MissingFeature(
    Message("no action costs anything"), Message('Remove it, or declare an "action" that is not free.')
)
_NO_POSITIONS = _MissingFeature(Message("runners have no position in this ruleset"), MOVEMENT_FIX)
_NO_ROUTE = _MissingFeature(
    Message("runners are not on a route"), Message('Remove it, or add "runners move along the route".')
)
_MISSING_FEATURES_BY_TRIGGER = frozendict(
    {
        "after a roll": _NO_TURN_ROLL,
        "after a contest": _MissingFeature(
            Message("there are no contests"), Message('Remove it, or add "contest by roll.successes".')
        ),
        "after moving": _MissingFeature(
            Message('no line says "move"'), Message('Remove it, or add a line such as "move 1" to an outcome.')
        ),
        "reaching the target": _NO_TARGET,
    }
)
_EXIT_KINDS = ("drop out", "get away", "be caught", "prey wins", "pursuers win")


def check_features_exist(symbols: SymbolTable, ruleset: Ruleset) -> None:
    if not ruleset.playable:
        return
    for declaration in list(symbols):
        if not declaration.is_inherited and symbols.diagnostics.can_add_warning:
            for line, (reason, fix) in _find_missing_features(ruleset, declaration):
                subject = "block" if line is declaration.header and declaration.block.lines else "line"
                symbols.diagnostics.add_warning(
                    line.locate(), Message(t"This {describe_kind(subject)} does nothing: {reason}."), fix
                )
    _check_positions_exist(symbols, ruleset)
    _check_chase_can_end(symbols, ruleset)


def _find_missing_features(ruleset: Ruleset, declaration: Declaration) -> Iterator[tuple[Line, _MissingFeature]]:
    if feature := _find_header_feature(ruleset, declaration):
        yield declaration.header, feature
        return
    effects = list_block_effects(ruleset, declaration.kind, declaration.name)
    for effect, line in zip(effects, declaration.get_effect_lines(), strict=True):
        if feature := _find_block_feature(ruleset, declaration) or _find_effect_feature(ruleset, effect):
            yield line, feature
    if not ruleset.has_target:
        yield from ((line, _NO_TARGET) for line in declaration.get_lines("leader_only"))


def _find_header_feature(ruleset: Ruleset, declaration: Declaration) -> _MissingFeature | None:
    """Return the missing feature that the whole declaration depends on."""
    name = declaration.name
    match declaration.header.kind:
        case "category" | "minimum_target" | "hide_the_total" if not ruleset.has_target:
            return _NO_TARGET
        case "a_runner_rolls" if not ruleset.has_turn_roll:
            return _NO_TURN_ROLL
        case "dice" | "ordinary_dice" if not is_pool_rolled(ruleset):
            return _MissingFeature(
                Message("nothing rolls these dice"), Message('Remove it, or give an action a "pool" line.')
            )
        case "outcome" if not ruleset.has_turn_roll and not any(check.has_outcome for check in ruleset.checks.values()):
            return _NO_TURN_ROLL._replace(fix=Message('Remove it, or test it in a check with "if outcome is".'))
        case "actions_each_turn" if not _uses_action_count(ruleset):
            return _NO_ACTIONS
        case "start_position" if ruleset.movement == "none":
            return _NO_POSITIONS
        case "usually_roll" if ruleset.movement != "route" and not _uses_location_pool(ruleset):
            return _NO_ROUTE
        case "action" if ruleset.actions[name].victims == "teammate" and not ruleset.team_styles:
            return _NO_TEAMS
        case "rule" | "unnamed_rule" if not can_trigger(ruleset, ruleset.rules[name]):
            return _MISSING_FEATURES_BY_TRIGGER[ruleset.rules[name].trigger]
    return None


def _find_block_feature(ruleset: Ruleset, declaration: Declaration) -> _MissingFeature | None:
    """Return the missing feature that every effect of `declaration` depends on."""
    if declaration.kind in ("outcome", "team") and not ruleset.has_turn_roll:
        return _NO_TURN_ROLL
    if declaration.kind == "team" and ruleset.team_styles[declaration.name].rollers != "helpers":
        fix = Message('Remove it, or make the style say "helpers roll first".')
        return _MissingFeature(Message("it follows a helper's roll, and this style has no helpers"), fix)
    return None


def _find_effect_feature(ruleset: Ruleset, effect: Effect) -> _MissingFeature | None:
    match effect.kind:
        case "gain" | "lose" | "set total" if not is_total_used(ruleset):
            return _MissingFeature(
                Message("there is no target, and no line reads a total"), Message('Remove it, or use a "counter".')
            )
        case "freeze" if not ruleset.has_target:
            return _NO_TARGET
        case "get dice" if not ruleset.has_turn_roll:
            return _NO_TURN_ROLL._replace(fix=Message('Remove it, or "get" a condition that adds the dice.'))
        case "gain actions" | "lose actions" if not _uses_action_count(ruleset):
            return _NO_ACTIONS
    if not ruleset.team_styles and (effect.kind == "leave the team" or effect.subject == "every teammate"):
        return _NO_TEAMS
    return None


def _uses_action_count(ruleset: Ruleset) -> bool:
    has_cost = any(action.timing == "activation" and action.cost for action in ruleset.actions.values())
    return has_cost or "actions_left" in ruleset.dependencies


def _uses_location_pool(ruleset: Ruleset) -> bool:
    return any(check.uses_location_pool for check in ruleset.checks.values())


def _check_positions_exist(symbols: SymbolTable, ruleset: Ruleset) -> None:
    """Warn of each line that reads a position or the gap in a ruleset without movement."""
    if ruleset.movement != "none" or ruleset.dependencies.isdisjoint({"gap", "position"}):
        return
    built_in_names = {"gap", "position"} - {declaration.name for declaration in symbols}
    own_declarations = (declaration for declaration in symbols if not declaration.is_inherited)
    for line in (line for declaration in own_declarations for line in (declaration.header, *declaration.block.lines)):
        tokens = line.tree.scan_values(lambda child: isinstance(child, Token))
        if token := next((token for token in tokens if normalize_name(token) in built_in_names), None):
            cause = Message(t"The {normalize_name(token)} is always 0: {_NO_POSITIONS.reason}.")
            symbols.diagnostics.add_warning(line.locate(token), cause, _NO_POSITIONS.fix)


def _check_chase_can_end(symbols: SymbolTable, ruleset: Ruleset) -> None:
    """Warn at the line that takes the target's win away, unless some effect can end a chase."""
    causes = [setting for setting in symbols.get_declarations("setting") if setting.header.kind == "no_target"]
    causes += [
        rule for rule in symbols.get_declarations("rule") if ruleset.rules[rule.name].trigger == "reaching the target"
    ]
    own_cause = next((declaration for declaration in causes if not declaration.is_inherited), None)
    if own_cause and not any(effect.kind in _EXIT_KINDS for effect in iterate_effects(ruleset)):
        cause = Message("Only the GM can end a chase: no target wins it, and no line ends it.")
        fix = Message('Add an "ending" with a line that starts with "get away if" or "be caught if".')
        symbols.diagnostics.add_warning(own_cause.header.locate(), cause, fix)
