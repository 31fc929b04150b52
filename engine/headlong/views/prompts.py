"""Prompts: the inputs that a chase currently offers, each with the players who may answer it."""

from typing import Any

from headlong.deadline import NO_DEADLINE, Deadline
from headlong.forecast.policy import get_assumed_declaration
from headlong.play.mechanics.guesses import list_guessers
from headlong.play.mechanics.phases import PendingInput, get_pending_input, list_declarers
from headlong.play.mechanics.policy import get_usual_command
from headlong.play.mechanics.roll_requests import RollRequest, find_roll_request
from headlong.play.mechanics.routes import is_pool_optional, suggest_declaration
from headlong.play.mechanics.teams import get_leader, group_by_team, list_members
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import TurnDeclaration
from headlong.play.model.steps import Step
from headlong.protocol.prompt_view_types import DeclarePrompt, Prompt
from headlong.views.action_prompts import build_act_prompt
from headlong.views.concealment import create_view_state
from headlong.views.declarations import build_declaration_view
from headlong.views.localization import Localizer, get_localizer
from headlong.views.prompt_access import filter_controllable, has_hidden_traits, is_runner_visible, list_players
from headlong.views.revision_prompts import build_revision_prompts
from headlong.views.roll_prompts import build_check_prompt, build_guess_prompt, build_roll_prompt
from headlong.views.shared_queries import share_results
from headlong.views.teams import list_team_options


def build_own_prompts(step: Step, player: str | None, language: str, deadline: Deadline = NO_DEADLINE) -> list[Prompt]:
    """Return the prompts of `player` (None for the GM), with the private parts that the shared view omits."""
    localizer = get_localizer(step.ruleset, language, "gm" if player is None else "players")
    state = create_view_state(step, localizer, deadline)
    prompts = _build_all_prompts(state, localizer, step, get_pending_input(state, step.pointers.revisable_roll))
    if player is None:
        return prompts
    return [prompt for prompt in prompts if player in prompt["players"] and not _is_placeholder(prompt)]


def build_prompts(state: WorkingState, localizer: Localizer, step: Step, pending: PendingInput) -> list[Prompt]:
    """Return the prompts of the chase view. Players get those that some player can use, without their private parts."""
    prompts = _build_all_prompts(state, localizer, step, pending)
    if localizer.is_gm:
        return prompts
    return [_remove_private_parts(state, localizer, prompt) for prompt in prompts if prompt["players"]]


def _is_placeholder(prompt: Prompt) -> bool:
    """Return whether `prompt` offers nothing, and exists only because its absence would disclose hidden traits."""
    if prompt["kind"] == "act":
        return not prompt["actions"] and prompt["pass_option"] is None
    return prompt["kind"] == "choose" and not prompt["answers"]


def _build_all_prompts(state: WorkingState, localizer: Localizer, step: Step, pending: PendingInput) -> list[Prompt]:
    revisable_roll = step.pointers.revisable_roll
    prompts = [] if revisable_roll is None else build_revision_prompts(state, localizer, revisable_roll)
    if pending.phase != "choose":
        prompts += _build_phase_prompts(state, localizer, pending)
    elif localizer.is_gm:  # only the GM may skip a pending choice
        for prompt in _build_phase_prompts(state, localizer, get_pending_input(state, None)):
            prompt["main"] = False
            if prompt["kind"] in ("roll", "act", "check"):
                prompt["usual"] = None
            prompts.append(prompt)
    return prompts


def _remove_private_parts(state: WorkingState, localizer: Localizer, prompt: Prompt) -> Prompt:
    """Remove the guess, the secret pick and, if the runner's traits are hidden, everything that depends on them."""
    if prompt["kind"] == "guess":
        if has_hidden_traits(state, localizer, prompt["runner"]):
            prompt = {**prompt, "plan": {**prompt["plan"], "choices": []}}
        return {**prompt, "guess": None}
    if prompt["kind"] == "act":
        if has_hidden_traits(state, localizer, prompt["runner"]):
            label = localizer.translate("prompt_secret" if prompt["secret"] else "prompt_actions")
            prompt = {**prompt, "label": label, "actions": [], "pass_option": None, "usual": None}
        return {**prompt, "pick": None}
    if prompt["kind"] == "roll" and prompt["private"]:
        return {**prompt, "plan": {**prompt["plan"], "choices": []}, "other_pools": True, "checks": [], "usual": None}
    if prompt["kind"] == "check" and prompt["private"]:
        return {**prompt, "plan": {**prompt["plan"], "choices": []}, "checks": [], "usual": None}
    if prompt["kind"] == "choose" and prompt["private"]:
        return {**prompt, "answers": [], "dice": [], "usual": None}
    return prompt


def _build_phase_prompts(state: WorkingState, localizer: Localizer, pending: PendingInput) -> list[Prompt]:
    if pending.phase == "over":
        return [{"kind": "leg", "players": [], "main": False}]
    awaited_ids = pending.runner_ids if pending.phase in ("roll", "contest", "act", "check", "pick") else []
    can_others_act = pending.phase == "pick" or any(
        action.timing == "any time" for action in state.ruleset.actions.values()
    )
    runner_ids = dict.fromkeys([*awaited_ids, *state.list_running()]) if can_others_act else awaited_ids
    prompts: list[Prompt] = []
    for runner_id in filter_controllable(state, localizer, runner_ids):
        prompts += _build_runner_prompts(state, localizer, runner_id, is_awaited=runner_id in awaited_ids)
    guesser_ids = (member_id for leader_id in list_guessers(state) for member_id in list_members(state, leader_id))
    for runner_id in filter_controllable(state, localizer, guesser_ids):
        prompts.append(build_guess_prompt(state, localizer, runner_id))
    if state.turn is None and not state.pending:
        prompts += _build_interval_prompts(state, localizer, pending)
    return prompts


@share_results
def _find_expected_input(state: WorkingState, runner_id: int) -> tuple[RollRequest | None, dict[str, object] | None]:
    """Return the roll that the runner can make, and their usual command."""
    return find_roll_request(state, runner_id), get_usual_command(state, runner_id)


def _build_runner_prompts(
    state: WorkingState, localizer: Localizer, runner_id: int, *, is_awaited: bool
) -> list[Prompt]:
    """Return the prompt for the runner's roll and the one for their actions, either of which can be missing."""
    request, usual = _find_expected_input(state, runner_id) if is_awaited else (None, None)
    if (
        usual
        and isinstance(victim_id := usual.get("victim"), int)
        and not is_runner_visible(state, localizer, victim_id)
    ):
        usual = None
    usual_roll, usual_act = (usual, None) if usual and usual["do"] == "roll" else (None, usual)
    prompts: list[Prompt] = []
    if request is not None:
        build_prompt = build_roll_prompt if request.task is None else build_check_prompt
        prompts.append(build_prompt(state, localizer, request, usual_roll))
    if state.ruleset.actions:
        is_main = is_awaited and (request is None or request.task is None)
        if act_prompt := build_act_prompt(state, localizer, runner_id, is_main=is_main, usual=usual_act):
            prompts.append(act_prompt)
    return prompts


def _build_interval_prompts(state: WorkingState, localizer: Localizer, pending: PendingInput) -> list[Prompt]:
    """Return the prompts that are offered between turns."""
    prompts: list[Prompt] = []
    if pending.phase in ("declare", "approve"):
        prompts.append(_build_declare_prompt(state, localizer))
    if state.ruleset.uses_edge:
        can_contest = state.ruleset.contest is not None and state.contest is None
        prompts.append({"kind": "edge", "players": [], "main": pending.phase == "edge", "contest": can_contest})
    if len(prey_ids := _list_mark_candidates(state, localizer)) > 1:
        for runner_id in filter_controllable(state, localizer, state.list_running("pursuer")):
            players = list_players(state, runner_id)
            prompts.append({"kind": "mark", "players": players, "main": False, "runner": runner_id, "prey": prey_ids})
    if state.teams and state.contest is None:
        for runner_id in filter_controllable(state, localizer, state.list_running()):
            if answers := list_team_options(state, localizer, runner_id):
                players = list_players(state, runner_id)
                prompts.append(
                    {"kind": "team", "players": players, "main": False, "runner": runner_id, "answers": answers}
                )
    return prompts


def _list_mark_candidates(state: WorkingState, localizer: Localizer) -> list[int]:
    """Return one running prey for each team: its leader or, if the leader is hidden, a member who is not."""
    return [
        max(
            member_ids,
            key=lambda member_id: (
                is_runner_visible(state, localizer, member_id),
                member_id == get_leader(state, member_id),
            ),
        )
        for member_ids in group_by_team(state, state.list_running("prey"))
    ]


def _build_declare_prompt(state: WorkingState, localizer: Localizer) -> DeclarePrompt:
    suggestion = suggest_declaration(state, is_for_players=not localizer.is_gm)
    initial = state.proposal or suggestion
    if initial is None:
        initial = get_assumed_declaration(state.ruleset, state.to_state())
        if state.turn_count:  # a new turn does not inherit the last turn's story
            initial = initial._replace(story="")
    is_proposed = state.proposal is not None
    if not is_proposed and not localizer.is_gm:  # only the GM may set a modifier
        initial = initial._replace(modifier=0)
    command = None if is_proposed else _create_ready_declaration(state, suggestion)
    is_players_decision = not is_proposed and (state.ruleset.uses_edge or command is None)
    return {
        "kind": "declare",
        "players": list_players(state, *list_declarers(state)),
        "main": localizer.is_gm or is_players_decision,
        "start": build_declaration_view(state.ruleset, localizer, initial),
        "proposed": is_proposed,
        "veto": state.veto_reason,
        "command": command,
    }


def _create_ready_declaration(state: WorkingState, suggestion: TurnDeclaration | None) -> dict[str, Any] | None:
    """Return a bare `declare` command if that is complete: it gets its fields from `suggestion`, or needs none."""
    if suggestion is None and not is_pool_optional(state.ruleset):
        return None
    values = dict(suggestion.values) if suggestion else {}
    is_complete = all(name in values for name, field in state.ruleset.turn_fields.items() if field.required)
    return {"do": "declare"} if is_complete else None
