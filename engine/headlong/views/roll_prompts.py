"""The prompts for a guess, for the roll of a turn or contest, and for a pending check."""

from collections.abc import Mapping
from typing import Any

from headlong.forecast.pass_chance import can_reveal_opponent, compute_pass_chance
from headlong.play.handlers.roll_commands import PreparedRoll, get_roll_label, prepare_request, prepare_roll
from headlong.play.mechanics.roll_requests import (
    RollRequest,
    allows_any_pool,
    create_roll_context,
    list_offered_checks,
    plan_request,
)
from headlong.play.mechanics.teams import get_leader, get_style
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.rolls import RollPlan
from headlong.play.model.state import LocationCheck
from headlong.protocol.dice_view_types import PlanView
from headlong.protocol.prompt_view_types import CheckOption, CheckPrompt, GuessPrompt, RollPrompt
from headlong.views.localization import Localizer
from headlong.views.locations import build_check_view
from headlong.views.log_redaction import is_difficulty_hidden
from headlong.views.plans import build_prepared_roll_view, format_dice
from headlong.views.prompt_access import can_type_faces, has_hidden_traits, is_runner_visible, list_players
from headlong.views.redaction import find_hidden_traits, has_other_secrets, redact_plan
from headlong.views.shared_queries import share_results

_compute_pass_chance = share_results(compute_pass_chance)


def build_guess_prompt(state: WorkingState, localizer: Localizer, runner_id: int) -> GuessPrompt:
    """Any member can make the guess of a team, which is stored under its leader."""
    state.deadline.check()
    guesses, leader_id = dict(state.turn.guesses) if state.turn else {}, get_leader(state, runner_id)
    has_guessed = leader_id in guesses
    return {
        "kind": "guess",
        "players": list_players(state, runner_id),
        "main": not has_guessed,
        "runner": runner_id,
        "plan": _build_guessed_plan(state, localizer, runner_id),
        "guess": {"successes": guesses[leader_id]} if has_guessed else None,
        "private": not localizer.is_gm and (has_guessed or has_hidden_traits(state, localizer, runner_id)),
        "team": _get_team_name(state, runner_id),
    }


def _build_guessed_plan(state: WorkingState, localizer: Localizer, runner_id: int) -> PlanView:
    """Return the plan of the roll that the guess is scored on, which in some teams is the leader's."""
    leader_id, style = get_leader(state, runner_id), get_style(state, runner_id)
    is_leaders_roll = (
        style and style.rollers in ("leader", "helpers") and is_runner_visible(state, localizer, leader_id)
    )
    roller_id = leader_id if is_leaders_roll else runner_id
    plan = build_prepared_roll_view(state, localizer, roller_id, prepare_roll(state, roller_id, None, []))
    return plan if roller_id == runner_id else {**plan, "choices": []}


def build_roll_prompt(
    state: WorkingState, localizer: Localizer, request: RollRequest, usual: dict[str, Any] | None
) -> RollPrompt:
    state.deadline.check()
    runner_id, style = request.runner_id, get_style(state, request.runner_id)
    has_single_roller = style is not None and (style.rollers == "one" or request.kind == "contest")
    team_name, label = _get_team_name(state, runner_id) if has_single_roller else None, ""
    if request.kind == "helper":
        leader_name = localizer.redact_name(state.create_reference(get_leader(state, runner_id)))
        label = localizer.translate("prompt_helps", leader=leader_name)
    elif team_name is not None:
        label = localizer.translate("prompt_rolls_for_team", team=team_name)
    return {
        "kind": "roll",
        "players": list_players(state, runner_id),
        "main": True,
        "runner": runner_id,
        "plan": build_prepared_roll_view(state, localizer, runner_id, prepare_usual_roll(state, request)),
        "other_pools": state.runners[runner_id].profile.pool is None and allows_any_pool(state, request),
        "faces": can_type_faces(state, localizer),
        "private": has_hidden_traits(state, localizer, runner_id),
        "label": label,
        "team": team_name,
        "checks": list_check_options(state, localizer, request, {"do": "roll", "runner": runner_id}),
        "usual": usual,
    }


def build_check_prompt(
    state: WorkingState, localizer: Localizer, request: RollRequest, usual: dict[str, Any] | None
) -> CheckPrompt:
    state.deadline.check()
    runner_id, check = request.runner_id, request.check
    roll = prepare_usual_roll(state, request)
    command = {"do": "roll", "runner": runner_id} | ({"check": check.name} if check else {})
    return {
        "kind": "check",
        "players": list_players(state, runner_id),
        "main": True,
        "runner": runner_id,
        "label": _format_check_label(state, localizer, roll),
        "about": localizer.translate_label(check.about) if check else "",
        "plan": build_prepared_roll_view(state, localizer, runner_id, roll),
        "checks": list_check_options(state, localizer, request, command),
        "command": command,
        "faces": can_type_faces(state, localizer),
        "private": has_hidden_traits(state, localizer, runner_id),
        "usual": usual,
    }


@share_results
def prepare_usual_roll(state: WorkingState, request: RollRequest) -> PreparedRoll:
    return prepare_request(state, request, None, [])


@share_results
def _plan_offered_checks(state: WorkingState, request: RollRequest) -> list[tuple[LocationCheck, RollPlan]]:
    return [
        (check, plan_request(create_roll_context(state, request, check.pool), request))
        for check in list_offered_checks(state, request)
    ]


def list_check_options(
    state: WorkingState, localizer: Localizer, request: RollRequest, command: Mapping[str, Any]
) -> list[CheckOption]:
    """Return `command` with each pool that the runner's location offers for `request`."""
    options: list[CheckOption] = []
    for check, plan in _plan_offered_checks(state, request):
        view = build_check_view(state.ruleset, localizer, check)
        label, chance = preview_plan(state, localizer, request, plan, check.difficulty)
        options.append({**view, "dice_label": label, "chance": chance, "command": {**command, "pool": view["pool"]}})
    return options


def preview_plan(
    state: WorkingState, localizer: Localizer, request: RollRequest, plan: RollPlan, difficulty: int
) -> tuple[str, float | None]:
    """Return the label of the dice, and their chance unless it is a helper's roll or can disclose another runner."""
    runner_id, chance = request.runner_id, None
    is_chance_secret = can_reveal_opponent(state.ruleset) and has_other_secrets(state, localizer, runner_id)
    if request.kind != "helper" and not is_chance_secret:
        chance = _compute_pass_chance(state, request, plan, difficulty)
    redacted_plan = redact_plan(state.ruleset, plan, find_hidden_traits(state, localizer, runner_id)).plan
    return format_dice(localizer, redacted_plan), chance


def _get_team_name(state: WorkingState, runner_id: int) -> str | None:
    team = state.find_team(runner_id)
    return team.name if team else None


def _format_check_label(state: WorkingState, localizer: Localizer, roll: PreparedRoll) -> str:
    request = roll.request
    runner = state.create_reference(request.runner_id)
    victim = None if request.victim_id is None else state.create_reference(request.victim_id)
    label = localizer.translate_label(get_roll_label(state, request))
    if request.kind == "opposing" and victim:
        return localizer.translate("prompt_opposes", check=label, victim=localizer.redact_name(victim))
    if roll.difficulty is None or request.check is None or request.check.uses_location_pool:
        return label or localizer.translate("prompt_amount")
    if not localizer.is_gm and is_difficulty_hidden(
        state.ruleset, state.to_state(), request.check.name, runner, victim
    ):
        return label
    return localizer.translate("prompt_difficulty", check=label, difficulty=roll.difficulty)
