"""Format the lines of the rules reference that describe a turn: its course, teams, actions, checks and movement."""

from collections.abc import Iterator

from headlong.language.model.formula import Expression
from headlong.language.model.ruleset import UsualAction
from headlong.protocol.view_types import ReferenceSection
from headlong.views.reference.clause_text import format_entry, format_line, format_offer, iterate_clauses_lazily
from headlong.views.reference.effect_text import append_predicate, iterate_table_rows
from headlong.views.reference.formula_text import FormulaFormatter
from headlong.views.reference.simplification import split_prey_tiebreak


def describe_play(formatter: FormulaFormatter) -> Iterator[str]:
    ruleset, translate = formatter.ruleset, formatter.translate
    suffix = "" if ruleset.has_turn_roll else ".no_roll"
    if ruleset.has_target:
        is_win_replaced = any(rule.trigger == "reaching the target" for rule in ruleset.rules.values())
        yield translate("play.totals" if is_win_replaced else "play.race")
    yield from _describe_movement(formatter)
    if ruleset.has_turn_roll and ruleset.movement == "route":
        yield translate("play.route_roll")
    if ruleset.uses_edge or not ruleset.has_turn_roll or ruleset.movement != "route":
        yield translate(("play.edge" if ruleset.uses_edge else "play.no_edge") + suffix)
    if ruleset.uses_edge:
        yield translate("play.given_edge")
    if ruleset.contest:
        yield translate("play.contest", value=formatter.format_formula(ruleset.contest))
    if ruleset.order:
        value, is_prey_first = split_prey_tiebreak(ruleset.order.expression)
        if value:
            key = "play.order" if ruleset.uses_edge else "play.order_all"
            yield translate(key + suffix, value=formatter.format_expression(value))
        if is_prey_first and not ruleset.uses_edge:
            yield translate("play.prey_wins_ties" if value else "play.prey_first")
    if ruleset.has_unordered_ties:
        yield translate("play.unordered_ties")
    if ruleset.roller_predicate and ruleset.has_turn_roll:
        yield translate("play.rolls", test=formatter.format_formula(ruleset.roller_predicate))
    if ruleset.hidden_total and ruleset.has_target:
        if ruleset.hidden_total.expression == Expression("constant", (True,)):
            yield translate("play.hidden_totals")
        else:
            yield translate("play.hidden_total", test=formatter.format_formula(ruleset.hidden_total))


def _describe_movement(formatter: FormulaFormatter) -> Iterator[str]:
    ruleset = formatter.ruleset
    if ruleset.movement != "none":
        key = "line_in_unit" if ruleset.unit else ruleset.movement
        yield formatter.translate(f"play.movement.{key}", unit=formatter.translate_label(ruleset.unit))
        if ruleset.start_position:
            yield formatter.translate("play.start_position", value=formatter.format_formula(ruleset.start_position))


def describe_teams(formatter: FormulaFormatter) -> Iterator[str]:
    styles = formatter.ruleset.team_styles.values()
    for index, style in enumerate(styles):
        heading = formatter.translate_label(style.label)
        if index == 0 and len(styles) > 1:
            heading = formatter.translate("team.default", label=heading)
        yield format_line(formatter, heading, iterate_clauses_lazily(formatter, style), style.about, block=style)


def describe_actions(formatter: FormulaFormatter) -> Iterator[str]:
    ruleset = formatter.ruleset
    if any(action.timing == "activation" and action.cost for action in ruleset.actions.values()):
        count = ruleset.actions_each_turn
        if count and count.expression.operator != "constant":
            yield formatter.translate("action.count", value=formatter.format_formula(count))
        else:
            yield formatter.translate("action.fixed_count", n=count.expression.operands[0] if count else 1)
    for action in ruleset.actions.values():
        yield format_offer(formatter, formatter.translate_label(action.label), action)


def describe_policy(formatter: FormulaFormatter) -> Iterator[str]:
    """Yield what the odds assume about actions, in order of priority, and about a location's checks."""
    ruleset = formatter.ruleset
    clauses = [_format_usual_action(formatter, usual_action) for usual_action in ruleset.usual_actions]
    if clauses:
        yield formatter.translate("usually.actions", text=clauses[0])
        yield from (formatter.translate("usually.otherwise", text=clause) for clause in clauses[1:])
    if ruleset.usual_pool_score:
        yield formatter.translate("usually.pool", value=formatter.format_formula(ruleset.usual_pool_score))


def _format_usual_action(formatter: FormulaFormatter, usual_action: UsualAction) -> str:
    clause = formatter.quote_label(formatter.ruleset.actions[usual_action.action].label)
    if usual_action.victim_score:
        key, score = "usually.highest", usual_action.victim_score.expression
        if score.operator == "negative":
            key, score = "usually.lowest", score.operands[0]
        clause = formatter.translate(key, label=clause, value=formatter.format_expression(score))
    return append_predicate(formatter, clause, usual_action.when)


def describe_checks(formatter: FormulaFormatter) -> Iterator[str]:
    """The roll of an action is described with that action."""
    for check in formatter.ruleset.checks.values():
        if check.name not in formatter.ruleset.actions:
            clauses = iterate_clauses_lazily(formatter, check)
            yield format_line(formatter, formatter.format_check_label(check), clauses, check.about, block=check)


def describe_tables(formatter: FormulaFormatter) -> Iterator[ReferenceSection]:
    """Yield a section for each check's table, with a line for each row."""
    for check in formatter.ruleset.checks.values():
        rows = iterate_table_rows(formatter, check.effects)
        if lines := [format_entry(formatter, scores, "; ".join(clauses)) for scores, clauses in rows]:
            title = formatter.translate("title.table", label=formatter.format_check_label(check))
            yield ReferenceSection(title=title, lines=lines)
