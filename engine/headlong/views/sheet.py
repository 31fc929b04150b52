"""The GM's views of a runner's character sheet: its values, and what the chase has changed on a linked one."""

from headlong.deadline import NO_DEADLINE, Deadline
from headlong.language.model.ruleset import Ruleset
from headlong.play.input.lookup import resolve_runner
from headlong.play.mechanics.effective_values import is_valid_value
from headlong.play.mechanics.teams import get_leader, is_shared_field
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import ActiveConditions
from headlong.play.model.steps import Step
from headlong.protocol.common_view_types import ConditionView
from headlong.protocol.view_types import SheetChanges, SheetView
from headlong.views.localization import Localizer
from headlong.views.values import build_condition_views


def build_sheet_view(step: Step, runner: int | str, deadline: Deadline = NO_DEADLINE) -> SheetView:
    """`runner` is an id or a name. Raise `CommandError` if it matches no runner."""
    state, fields = WorkingState(step.ruleset, step.state, deadline=deadline), step.ruleset.fields
    runner_id = resolve_runner(state, runner)
    stored_values, effective_values = dict(state.runners[runner_id].values), state.get_values(runner_id)
    profile, bonus = state.runners[runner_id].profile, state.runners[runner_id].bonus
    return {
        "given": {
            name: stored_values[name]
            for name, field in fields.items()
            if name in stored_values and is_valid_value(field, stored_values[name])
        },
        # Without the adjustments of conditions, so that saving the form does not make a Tilt's effect permanent.
        "values": {name: effective_values[f"unchanged {name}"] for name in fields},
        "pool": profile.pool,
        "specialties": {trait: list(names) for trait, names in profile.specialties if trait in fields},
        "rote": [trait for trait in profile.rote if trait in fields],
        "again": {trait: face for trait, face in profile.again if trait in fields},
        "boon": {"modifier": bonus.modifier, "again": bonus.again, "rote": bonus.rote} if bonus else None,
    }


def build_sheet_changes(state: WorkingState, localizer: Localizer, runner_id: int) -> SheetChanges:
    """Return the difference between the runner and the values last read from their linked sheet.

    A counter that a team shares changes only its leader's sheet.
    """
    runner, is_leader = state.runners[runner_id], get_leader(state, runner_id) == runner_id
    ruleset, profile, values = state.ruleset, runner.profile, dict(runner.values)
    counter_deltas = {
        name: delta
        for name, initial in sorted(profile.sheet_counters)
        if (delta := int(values.get(name, initial)) - int(initial))
        and (is_leader or not is_shared_field(state, runner_id, name))
    }
    gained = tuple((name, turns) for name, turns in runner.conditions if name not in profile.sheet_conditions)
    if gained and not state.list_running():
        # Tilts and timed conditions end with the chase.
        tilts = {name for name, condition in ruleset.conditions.items() if condition.kind == "tilt"}
        gained = tuple((name, turns) for name, turns in gained if turns is None and name not in tilts)
    retained = {*dict(runner.conditions), *runner.lapsed_conditions}
    cleared = tuple((name, None) for name in profile.sheet_conditions if name not in retained)
    return {
        "link": profile.link or "",
        "counters": counter_deltas,
        "gained": _build_sheet_condition_views(ruleset, localizer, gained),
        "cleared": _build_sheet_condition_views(ruleset, localizer, cleared),
    }


def _build_sheet_condition_views(
    ruleset: Ruleset, localizer: Localizer, conditions: ActiveConditions
) -> list[ConditionView]:
    """Include conditions that `ruleset` does not declare, or a swap would remove them from the sheet."""
    undeclared: list[ConditionView] = [
        {"name": name, "label": name, "about": "", "kind": "condition", "lasts": ""}
        for name, _ in conditions
        if name not in ruleset.conditions
    ]
    return build_condition_views(ruleset, localizer, conditions) + undeclared
