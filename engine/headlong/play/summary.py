"""The summary of a step that `headlong play` prints. Its keys are the released `--json` format."""

from typing import Any

from headlong.deadline import NO_DEADLINE, Deadline
from headlong.play.mechanics.targets import compute_target, has_target
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.steps import Step


def summarize_step(step: Step, deadline: Deadline = NO_DEADLINE) -> dict[str, Any]:
    state = WorkingState(step.ruleset, step.state, deadline=deadline)
    return {
        "over": step.state.is_over,
        "edge": None if step.state.is_over else _get_runner_name(state, state.edge_holder),
        "turn": state.turn_count,
        "leg": state.scene.leg,
        "conditions": [condition.name for condition in state.scene_values.conditions],
        "runners": [_summarize_runner(state, runner_id) for runner_id in state.list_present()],
    }


def _summarize_runner(state: WorkingState, runner_id: int) -> dict[str, Any]:
    runner, values = state.runners[runner_id], state.get_values(runner_id)
    is_racing = runner.status == "running" and has_target(state, runner_id)
    return {
        "name": runner.profile.name,
        "side": runner.side,
        "status": runner.status,
        "total": runner.total,
        "target": compute_target(state, runner_id).target if is_racing else None,
        "team": team.name if (team := state.find_team(runner_id)) else None,
        "position": None if state.ruleset.movement == "none" else runner.position,
        "mark": _get_runner_name(state, runner.mark),
        "counters": {name: values[name] for name, field in state.ruleset.fields.items() if field.kind == "counter"},
        "conditions": [condition.name for condition in values.conditions],
    }


def _get_runner_name(state: WorkingState, runner_id: int | None) -> str | None:
    return None if runner_id is None else state.runners[runner_id].profile.name
