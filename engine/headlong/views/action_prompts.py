"""The prompt for a runner's actions: those of their activation, secret and offered ones, and those at any time."""

from typing import Any

from headlong.language.model.ruleset import Action
from headlong.play.handlers.action_commands import start_action
from headlong.play.handlers.roll_commands import PreparedRoll, prepare_request
from headlong.play.mechanics.actions import can_pass, list_available_actions, rolls_at_once
from headlong.play.mechanics.secret_actions import list_pickers
from headlong.play.mechanics.working_state import WorkingState
from headlong.protocol.prompt_view_types import ActionOption, ActPrompt, CommandOption
from headlong.views.labels import describe_block
from headlong.views.localization import Localizer
from headlong.views.plans import build_prepared_roll_view
from headlong.views.prompt_access import can_type_faces, has_hidden_traits, is_runner_visible, list_players
from headlong.views.roll_prompts import list_check_options
from headlong.views.runners import find_pick, get_shown_actions
from headlong.views.shared_queries import share_results

_list_available_actions, _can_pass = share_results(list_available_actions), share_results(can_pass)


def build_act_prompt(
    state: WorkingState, localizer: Localizer, runner_id: int, *, is_main: bool, usual: dict[str, Any] | None
) -> ActPrompt | None:
    """Return None if the runner can neither act nor pass, unless that would disclose their hidden traits."""
    state.deadline.check()
    options, timings, has_own_pass = [], set(), False
    for action, victim_ids in _list_available_actions(state, runner_id):
        # Listing a wholly hidden runner would disclose their team, their position or whatever else the action tests.
        visible_ids = [victim_id for victim_id in victim_ids if is_runner_visible(state, localizer, victim_id)]
        if usual and usual["action"] == action.name:
            visible_ids.sort(key=lambda victim_id: victim_id != usual.get("victim"))
        if visible_ids or not victim_ids:
            options.append(_build_action_option(state, localizer, runner_id, action, visible_ids))
            timings.add(action.timing)
            has_own_pass |= _is_pass(state, action)
    is_secret, pick = runner_id in list_pickers(state), find_pick(state, runner_id)
    is_hidden = has_hidden_traits(state, localizer, runner_id)
    pass_option: CommandOption | None = None
    if not has_own_pass and _can_pass(state, runner_id):
        command = {"do": "act", "runner": runner_id, "action": None}
        pass_option = {"label": localizer.translate("answer_pass"), "command": command}
    if not (options or pass_option or is_hidden):
        return None
    if is_secret or "offered" in timings:
        label = localizer.translate("prompt_secret" if is_secret else "prompt_offered")
    elif action_count := max(get_shown_actions(state, runner_id) or 0, 0):
        label = localizer.translate("prompt_actions_left", count=action_count)
    else:
        label = localizer.translate("prompt_actions")
    return {
        "kind": "act",
        "players": list_players(state, runner_id),
        "main": is_main,
        "runner": runner_id,
        "label": label,
        "actions": options,
        "pass_option": pass_option,
        "secret": is_secret,
        "pick": {"action": pick.action, "victim": pick.victim_id} if pick else None,
        "faces": can_type_faces(state, localizer),
        "private": is_hidden or (pick is not None and not localizer.is_gm),
        "usual": usual,
    }


def _is_pass(state: WorkingState, action: Action) -> bool:
    """Return whether `action` does nothing but spend a runner's only action, so that it is a ruleset's word for it."""
    is_only_action = action.timing == "activation" and action.cost == 1 and state.ruleset.actions_each_turn is None
    return is_only_action and not (action.effects or action.has_check or action.victims)


def _build_action_option(
    state: WorkingState, localizer: Localizer, runner_id: int, action: Action, victim_ids: list[int]
) -> ActionOption:
    victim_id = victim_ids[0] if victim_ids else None
    command = {"do": "act", "runner": runner_id, "action": action.name} | ({"victim": victim_id} if victim_ids else {})
    option: ActionOption = {
        **describe_block(state.ruleset, localizer, action),
        "cost_label": _format_cost(localizer, action),
        "victims": victim_ids,
        "plan": None,
        "checks": [],
        "command": command,
    }
    if rolls_at_once(state.ruleset, action) and (trial := _try_action(state, runner_id, action.name, victim_id)):
        trial_state, roll = trial
        option["plan"] = build_prepared_roll_view(state, localizer, runner_id, roll)
        option["checks"] = list_check_options(trial_state, localizer, roll.request, command)
    return option


@share_results
def _try_action(
    state: WorkingState, runner_id: int, action_name: str, victim_id: int | None
) -> tuple[WorkingState, PreparedRoll] | None:
    """Return a copy of `state` after the action's costs, which can change its pool or location, and the roll there."""
    trial_state = WorkingState(state.ruleset, state.to_state(), deadline=state.deadline)
    request = start_action(trial_state, runner_id, state.ruleset.actions[action_name], victim_id)
    return request and (trial_state, prepare_request(trial_state, request, None, []))


def _format_cost(localizer: Localizer, action: Action) -> str:
    if action.replaces_roll:
        return localizer.translate("cost_roll")
    if action.timing == "any time" or (action.timing == "activation" and action.cost == 0):
        return localizer.translate("cost_free")
    return (
        localizer.translate("cost_actions", count=action.cost)
        if action.timing == "activation" and action.cost > 1
        else ""
    )
