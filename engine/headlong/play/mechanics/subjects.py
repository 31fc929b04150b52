"""Resolves the subject of an effect to runner ids."""

from collections.abc import Mapping

from headlong.language.model.formula import RunnerGroup
from headlong.language.model.ruleset import Effect, Subject
from headlong.play.mechanics.context import NO_RUNNER, RunnerContext
from headlong.play.mechanics.teams import get_leader, has_one_roll, is_shared_field
from headlong.play.mechanics.working_state import WorkingState

_GROUPS: Mapping[Subject, RunnerGroup] = frozendict({
    "every opponent": "opponents", "every ally": "side", "every teammate": "team", "every prey": "prey",
    "every pursuer": "pursuer", "everyone": "everyone",
})  # fmt: skip
_TEAM_EFFECT_KINDS = frozenset(
    {"gain", "lose", "set total", "move", "move to", "freeze", "get away", "be caught", "suffer"}
)


def list_subjects(context: RunnerContext, effect: Effect) -> list[int]:
    """Return the ids of the running runners on whom `effect` falls. What a team shares is affected once a team."""
    state, runner_id, subject = context.state, context.runner_id, effect.subject
    if subject not in _GROUPS:
        subject_id = get_subject(context, subject)
        is_missing = subject in ("opponent", "victim") and subject_id == runner_id
        return [] if is_missing or state.runners[subject_id].status != "running" else [subject_id]
    subject_ids = context.list_group_ids(_GROUPS[subject], effect.is_here_only)
    if subject in ("every ally", "every teammate"):
        subject_ids = [subject_id for subject_id in subject_ids if subject_id != runner_id]
    if not state.teams:
        return subject_ids
    leader_ids = (get_leader(state, i) if affects_team(state, i, effect) else i for i in subject_ids)
    return list(dict.fromkeys(leader_ids))


def affects_team(state: WorkingState, runner_id: int, effect: Effect) -> bool:
    """Return whether `effect` changes something that the runner's team shares."""
    if effect.kind == "get dice":
        return has_one_roll(state, runner_id)
    if effect.kind in ("take", "add", "set"):
        return is_shared_field(state, runner_id, effect.name or "")
    return effect.kind in _TEAM_EFFECT_KINDS


def get_subject(context: RunnerContext, subject: Subject) -> int:
    """Return the id of the one runner that `subject` names. In a rule without a runner, `self` is the first to roll."""
    if subject == "opponent" or subject == "victim" or subject == "leader":
        return context.get_related_id(subject)
    if subject != "next runner" and context.runner_id != NO_RUNNER:
        return context.runner_id
    state = context.state
    runner_ids = state.sort_by_edge(state.sort_by_initiative(context.list_group_ids("everyone", False)))
    if context.runner_id not in runner_ids:
        return runner_ids[0] if runner_ids else max(context.runner_id, 0)
    return runner_ids[(runner_ids.index(context.runner_id) + 1) % len(runner_ids)]
