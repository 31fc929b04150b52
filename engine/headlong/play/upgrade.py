"""Derives the fields that steps stored in format 1 lack."""

from headlong.deadline import NO_DEADLINE, Deadline
from headlong.play.mechanics.progress import get_shown_target
from headlong.play.mechanics.targets import compute_target
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import TargetBreakdown
from headlong.play.model.steps import Step, StepLoader

MAX_SEARCHED_STEPS = 200  # beyond these, a final target is estimated from the current state


def upgrade_step(step: Step, load_step: StepLoader, deadline: Deadline = NO_DEADLINE) -> Step:
    """Return `step` with the fields that format 1 lacks, or `step` itself if none is missing."""
    return _derive_final_targets(_remove_sheet_condition_durations(step), load_step, deadline)


def _remove_sheet_condition_durations(step: Step) -> Step:
    """Format 1 gave a duration to a linked sheet's own conditions, which must not expire."""
    runners = list(step.state.runners)
    for runner_id, runner in enumerate(runners):
        profile = runner.profile
        if profile.sheet is None and profile.link is not None:
            conditions = tuple(
                (name, None if name in profile.sheet_conditions else remaining_turns)
                for name, remaining_turns in runner.conditions
            )
            runners[runner_id] = runner._replace(conditions=conditions)
    state = step.state._replace(runners=tuple(runners))
    return step if state == step.state else step._replace(state=state)


def _derive_final_targets(step: Step, load_step: StepLoader, deadline: Deadline) -> Step:
    """Take each missing `final_target` from the last earlier state in which that runner was running."""
    runners = list(step.state.runners)
    missing_ids = {
        runner_id
        for runner_id, runner in enumerate(runners)
        if runner.status not in ("running", "removed") and runner.final_target is None
    }
    if not missing_ids:
        return step
    targets: dict[int, TargetBreakdown] = {}
    earlier_step = step
    for _ in range(MAX_SEARCHED_STEPS):
        if earlier_step.pointers.undo_revision is None or len(targets) == len(missing_ids):
            break
        earlier_step = load_step(earlier_step.pointers.undo_revision)
        if earlier_step.state.scene.leg != step.state.scene.leg:
            break
        earlier_state = WorkingState(earlier_step.ruleset, earlier_step.state, deadline=deadline)
        for runner_id in missing_ids.intersection(earlier_state.list_running()).difference(targets):
            targets[runner_id] = compute_target(earlier_state, runner_id)
    current_state = WorkingState(step.ruleset, step.state, deadline=deadline)
    for runner_id in missing_ids:
        target = targets.get(runner_id) or get_shown_target(current_state, runner_id)
        runners[runner_id] = runners[runner_id]._replace(final_target=target)
    return step._replace(state=step.state._replace(runners=tuple(runners)))
