"""States what odds assume about the decisions in a chase."""

from headlong.forecast.policy import get_assumed_declaration
from headlong.language.model.ruleset import Ruleset
from headlong.play.input.lookup import create_pool_label
from headlong.play.mechanics.guesses import select_guess_option
from headlong.play.mechanics.teams import get_style
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import ChaseState, TurnDeclaration
from headlong.views.localization import Localizer


def format_assumptions(localizer: Localizer, ruleset: Ruleset, chase_state: ChaseState) -> str:
    state = WorkingState(ruleset, chase_state)
    sentences = [_format_turn_assumption(localizer, ruleset, chase_state)]
    if ruleset.movement == "route" and any(location.checks for location in state.route.locations):
        key = "odds_assumes_first_check" if ruleset.usual_pool_score is None else "odds_assumes_best_check"
        sentences.append(localizer.translate(key))
    if names := dict.fromkeys(line.action for line in ruleset.usual_actions):
        labels = ", ".join(localizer.translate_label(ruleset.actions[name].label) for name in names)
        sentences.append(localizer.translate("odds_assumes_actions", actions=labels))
    if any((style := get_style(state, team.leader)) and style.rollers == "one" for team in state.teams):
        sentences.append(localizer.translate("odds_assumes_leader"))
    if select_guess_option(state) is not None:
        sentences.append(localizer.translate("odds_assumes_guesses"))
    if ruleset.uses_edge and state.edge is None:
        sentences.append(localizer.translate("odds_assumes_lot" if ruleset.contest is None else "odds_assumes_contest"))
    return " ".join(sentences)


def _format_turn_assumption(localizer: Localizer, ruleset: Ruleset, state: ChaseState) -> str:
    declaration = get_assumed_declaration(ruleset, state)
    terms = format_declaration(localizer, ruleset, declaration)
    if state.route.locations and (ruleset.movement == "route" or state.route.next_index < len(state.route.locations)):
        return localizer.translate("odds_assumes_locations" if ruleset.movement == "route" else "odds_assumes_route")
    if declaration.pool:
        return localizer.translate("odds_assumes", terms=terms)
    return (
        localizer.translate("odds_assumes_terms", terms=terms) if terms else localizer.translate("odds_assumes_plain")
    )


def format_declaration(localizer: Localizer, ruleset: Ruleset, declaration: TurnDeclaration) -> str:
    """List the declaration's pool, modifier, circumstances and consequence."""
    parts = [" + ".join(map(localizer.translate_label, create_pool_label(ruleset, declaration.pool)))]
    if declaration.modifier:
        parts.append(f"{declaration.modifier:+}")
    declared_values = dict(declaration.values)
    for name, field in ruleset.turn_fields.items():
        value = declared_values.get(name, field.default)
        if value is True:
            parts.append(localizer.translate_label(field.label))
        elif value is not False:
            text = localizer.translate_label(field.choices.get(str(value), str(value))) if field.choices else value
            parts.append(f"{localizer.translate_label(field.label)}: {text}")
    consequence_name = declaration.consequence or ""
    if consequence := ruleset.consequences.get(consequence_name) or ruleset.conditions.get(consequence_name):
        parts.append(localizer.translate_label(consequence.label))
    return ", ".join(filter(None, parts))
