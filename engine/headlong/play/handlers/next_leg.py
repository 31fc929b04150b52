"""The `leg` command, which restarts a finished chase with the same runners."""

from collections.abc import Callable, Mapping

from headlong.language.model.ruleset import Field
from headlong.play.mechanics.effects import apply_rules, check_end_conditions
from headlong.play.mechanics.routes import assign_start_position
from headlong.play.mechanics.teams import merge_members, replace_lost_leaders
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError
from headlong.play.model.state import ActiveConditions, ChaseState, FieldValues, Runner


def handle_next_leg(state: WorkingState, load_first_state: Callable[[], ChaseState]) -> None:
    """Reset totals, positions, marks, timed conditions and per-leg counters, and apply the start rules.

    `load_first_state` returns the state of revision 0, which has the scene's marks if format 1 stored none.
    """
    if state.list_running():
        raise CommandError("not_over")
    state.turn_count, state.veto_reason, state.drawn = 0, None, ()
    state.route = state.route._replace(next_index=0)
    state.update_scene(
        leg=state.scene.leg + 1,
        values=_remove_per_leg_values(state.scene.values, state.ruleset.scene_fields),
        conditions=_remove_timed_conditions(state.scene.conditions),
    )
    state.emit_event("note_leg", leg=state.scene.leg)
    first_runners: tuple[Runner, ...] = ()
    for runner_id in state.list_present():
        runner = state.runners[runner_id]
        mark_id = runner.profile.initial_mark
        if mark_id is None and runner.side == "pursuer":
            first_runners = first_runners or load_first_state().runners
            mark_id = (first_runners[runner_id] if runner_id < len(first_runners) else runner).mark
        state.replace_runner(runner_id, _reset_runner(runner, mark_id, state.ruleset.fields))
        assign_start_position(state, runner_id, runner.profile.initial_position)
    replace_lost_leaders(state)
    for team in state.teams:
        merge_members(state, team.leader)
    check_end_conditions(state)
    if not state.list_running():
        raise CommandError("nobody_can_go_on")
    apply_rules(state, "start of chase")


def _reset_runner(runner: Runner, mark_id: int | None, fields: Mapping[str, Field]) -> Runner:
    timed_names = {name for name, remaining_turns in runner.conditions if remaining_turns is not None}
    lapsed_names = {*runner.lapsed_conditions, *timed_names.intersection(runner.profile.sheet_conditions)}
    return Runner(
        runner.profile,
        runner.side,
        _remove_per_leg_values(runner.values, fields),
        _remove_timed_conditions(runner.conditions),
        mark=mark_id,
        lapsed_conditions=tuple(sorted(lapsed_names)),
    )


def _remove_per_leg_values(values: FieldValues, fields: Mapping[str, Field]) -> FieldValues:
    return frozenset((name, value) for name, value in values if not (name in fields and fields[name].resets_each_leg))


def _remove_timed_conditions(conditions: ActiveConditions) -> ActiveConditions:
    return tuple((name, None) for name, remaining_turns in conditions if remaining_turns is None)
