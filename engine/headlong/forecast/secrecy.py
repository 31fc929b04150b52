"""Decides whether players may see the odds of a state. Odds depend on all of it, so any secret withholds them."""

from typing import Literal

from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import ChaseState

type SecrecyCause = Literal["hidden", "locations", "totals", "values", "guesses", "picks"]


def find_secrecy_cause(ruleset: Ruleset, state: ChaseState) -> SecrecyCause | None:
    """Return what the odds of `state` would reveal to players, if anything."""
    if any(runner.profile.hidden != "no" for runner in state.runners if runner.status != "removed"):
        return "hidden"
    if any(location.is_hidden for location in state.route.locations):
        return "locations"
    if (predicate := ruleset.hidden_total) is not None:
        working_state = WorkingState(ruleset, state)
        if any(predicate.evaluate(working_state.get_values(i).context) for i in working_state.list_present()):
            return "totals"
    if _has_hidden_value(ruleset, state):
        return "values"
    if state.turn and state.turn.guesses:
        return "guesses"
    return "picks" if state.turn and state.turn.picks else None


def can_players_see_odds(ruleset: Ruleset, state: ChaseState) -> bool:
    return state.scene.share_odds and find_secrecy_cause(ruleset, state) is None


def _has_hidden_value(ruleset: Ruleset, state: ChaseState) -> bool:
    """Return whether a `hidden` trait or circumstance has been set. A hidden counter is the rules' own bookkeeping."""
    owners = [(ruleset.scene_fields, state.scene.values)]
    owners += [(ruleset.fields, runner.values) for runner in state.runners if runner.status != "removed"]
    owners += [(ruleset.location_fields, location.values) for location in state.route.locations]
    return any(
        (field := fields.get(name)) is not None and field.display == "hidden" and field.kind != "counter"
        for fields, values in owners
        for name, _ in values
    )
