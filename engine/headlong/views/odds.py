"""Builds the views of a forecast. Importing this module loads no numpy."""

from headlong import limits
from headlong.forecast.forecasts import FULL_SAMPLE_MARGIN, Forecast
from headlong.forecast.secrecy import can_players_see_odds, find_secrecy_cause
from headlong.forecast.what_ifs import WhatIfCommand
from headlong.play.input import commands
from headlong.play.input.structure_commands import EditLocation
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.steps import Step
from headlong.protocol.odds_view_types import CatchChance, Chance, OddsView, WhatIf
from headlong.views.localization import Audience, Localizer, get_localizer
from headlong.views.odds_assumptions import format_assumptions

# A chase is shown as stalled from this chance of never ending, or from a mean of `limits.STALLED_TURNS`.
_STALLED_UNDECIDED_CHANCE = 0.05
_TURN_DISPLAY_LIMIT = 10**6  # from here on, the mean number of turns is not shown as a number
_TEAM_TOLERANCE = 0.005  # members whose chances are this close share a line


def build_odds_view(
    step: Step, forecast: Forecast, history: list[Forecast], audience: Audience, language: str
) -> OddsView | None:
    """Return the view of `forecast`, or None if `audience` may not see it.

    `history` holds the earlier forecasts, oldest first.
    """
    state, localizer = step.state, get_localizer(step.ruleset, language, audience)
    if not localizer.is_gm and (forecast.is_secret or not can_players_see_odds(step.ruleset, state)):
        return None
    visible_history = [entry for entry in history if entry is not forecast and (localizer.is_gm or not entry.is_secret)]
    visible_history.append(forecast)
    prey = [_build_chance(step, forecast, visible_history, member_ids) for member_ids in _group_prey(step, forecast)]
    caught: list[CatchChance] = [
        {"location": location.id, "name": location.name, "chance": chance}
        for location, chance in zip(state.route.locations, forecast.catch_chances, strict=False)
    ]
    is_stalled = forecast.undecided >= _STALLED_UNDECIDED_CHANCE or (forecast.mean_turns or 0) >= limits.STALLED_TURNS
    what_ifs = None
    if not forecast.pending_what_ifs and forecast.refinement is None:
        indices = [list(forecast.chances).index(line["runner"]) for line in prey]
        what_ifs = [
            _build_what_if(localizer, step, command, [chances[index] for index in indices])
            for command, chances in forecast.what_ifs
        ]
    secrecy_cause = find_secrecy_cause(step.ruleset, state) if state.scene.share_odds else None
    return {
        "revision": step.revision,
        "label": localizer.translate("odds_label"),
        "prey": prey,
        "caught": caught,
        "caught_label": localizer.translate("odds_caught"),
        "is_final": forecast.refinement is None,
        "text": "" if state.is_over else _format_summary(localizer, forecast, is_stalled),
        "stalled": is_stalled,
        "assumes": "" if state.is_over else format_assumptions(localizer, step.ruleset, state),
        "what_if": what_ifs if localizer.is_gm else [],
        "unshared": localizer.translate(f"odds_unshared_{secrecy_cause}") if secrecy_cause else "",
    }


def _group_prey(step: Step, forecast: Forecast) -> list[list[int]]:
    """Return the ids of the prey for each line: a team's members with its highest chance, or any other prey alone."""
    state, chances = WorkingState(step.ruleset, step.state), forecast.chances
    groups: dict[object, list[int]] = {}
    for runner_id, chance in chances.items():
        team = state.find_team(runner_id)
        is_typical = team and chance >= max(chances.get(member_id, 0) for member_id in team.members) - _TEAM_TOLERANCE
        groups.setdefault(team if is_typical else runner_id, []).append(runner_id)
    return list(groups.values())


def _build_chance(step: Step, forecast: Forecast, history: list[Forecast], member_ids: list[int]) -> Chance:
    team = WorkingState(step.ruleset, step.state).find_team(member_ids[0])
    runner_id = team.leader if team and team.leader in member_ids else member_ids[0]
    return {
        "runner": runner_id,
        "name": team.name if team and member_ids[1:] else step.state.runners[runner_id].profile.name,
        "members": member_ids,
        "chance": forecast.ranges[runner_id][0] if forecast.ranges else forecast.chances[runner_id],
        "upper": forecast.ranges[runner_id][1] if forecast.ranges else None,
        "history": [entry.chances[runner_id] for entry in history if runner_id in entry.chances],
    }


def _build_what_if(localizer: Localizer, step: Step, command: WhatIfCommand, chances: list[float]) -> WhatIf:
    label = _format_what_if(localizer, WorkingState(step.ruleset, step.state), command)
    return {"label": label, "command": command.model_dump(exclude_unset=True), "chances": chances}


def _format_what_if(localizer: Localizer, state: WorkingState, command: WhatIfCommand) -> str:
    if isinstance(command, EditLocation):
        [(name, value)] = command.circumstances.items()
        location = next(location for location in state.route.locations if location.id == command.location)
        label = localizer.translate_label(state.ruleset.location_fields[name].label)
        return localizer.translate("odds_if_location_value", location=location.name, name=label, value=value)
    if isinstance(command, commands.SetValues) and command.runner is None:
        [(name, value)] = command.circumstances.items()
        label = localizer.translate_label(state.ruleset.scene_fields[name].label)
        return localizer.translate("odds_if_value", name=label, value=value)
    runner_id = int(command.runner or 0)
    runner, team = state.runners[runner_id], state.find_team(runner_id)
    name = team.name if team else runner.profile.name
    if isinstance(command, commands.GiveEdge):
        return localizer.translate("odds_if_edge", runner=name)
    if command.position is None:
        return localizer.translate("odds_if_total", runner=name, total=command.total)
    if state.ruleset.movement == "route":
        location = state.route.locations[command.position]
        return localizer.translate("odds_if_location", runner=name, location=location.name)
    change, unit = command.position - (runner.position or 0), localizer.translate_label(state.ruleset.unit)
    key = "odds_if_ahead" if change > 0 else "odds_if_behind"
    return localizer.translate(key, runner=name, amount=abs(change), unit=unit)


def _format_summary(localizer: Localizer, forecast: Forecast, is_stalled: bool) -> str:
    """Describe the expected length of the chase and, for sampled odds, their precision."""
    sentences = [_format_duration(localizer, forecast)]
    if is_stalled:
        sentences.append(localizer.translate("odds_stalled"))
    if forecast.ranges:
        sentences.append(localizer.translate("odds_range"))
    elif forecast.margin is not None and forecast.refinement is not None:
        sentences.append(
            localizer.translate("odds_estimating", points=format_decimal(localizer, forecast.margin * 100))
        )
    elif forecast.margin is not None:
        sentences.append(format_margin(localizer, forecast.margin, forecast.undecided))
    return " ".join(sentences)


def _format_duration(localizer: Localizer, forecast: Forecast) -> str:
    if forecast.mean_turns is None:
        key = "odds_never" if forecast.margin is None else "odds_outlasts"
        return localizer.translate(key, percent=format_decimal(localizer, max(forecast.undecided * 100, 0.1)))
    turn_count = max(round(forecast.mean_turns), 1)
    if turn_count >= _TURN_DISPLAY_LIMIT:
        return localizer.translate("odds_ages")
    return localizer.translate("odds_turns", turns=turn_count)


def format_margin(localizer: Localizer, margin: float, undecided: float) -> str:
    is_full_sample = margin - undecided / 2 < FULL_SAMPLE_MARGIN
    key = "odds_sampled" if is_full_sample else "odds_hurried"
    return localizer.translate(key, points=format_decimal(localizer, margin * 100))


def format_decimal(localizer: Localizer, number: float) -> str:
    return f"{number:.1f}".removesuffix(".0").replace(".", localizer.translate("odds_decimal_mark"))
