"""Validate imported steps against the reducer's invariants, since the reducer trusts its states.

Undo can return to any step, so every step is checked.
"""

from collections.abc import Callable
from typing import Any

from headlong import limits
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Ruleset
from headlong.play.handlers.swap import filter_playable_declaration
from headlong.play.model.state import (
    ActiveConditions,
    ChaseState,
    FieldValues,
    Profile,
    Runner,
    SheetBaseline,
    TurnDeclaration,
)
from headlong.play.model.steps import Step
from headlong.storage.invariants import InvariantError, are_distinct, are_in_range, check_field
from headlong.storage.structure_validation import check_route, check_teams
from headlong.storage.turn_validation import check_revisable_roll, check_turn_state
from headlong.views.chase import build_chase_view
from headlong.views.log import build_entry_view

_SIDES = frozenset({"prey", "pursuer"})
MAX_MAGNITUDE = 10**9  # of any integer: sums of a chase's numbers can exceed limits.MAX_NUMBER
MAX_VALUE_COUNT = 5 * limits.MAX_DECLARATIONS  # of one runner, who keeps the values of earlier rulesets


def check_value_sizes(value: Any, *, is_log_entry: bool) -> None:
    """Check the integers and strings of a JSON value. A log entry's strings may join many names and values."""
    max_length = limits.MAX_SCENE_LENGTH if is_log_entry else limits.MAX_TEXT_LENGTH
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            if len(item) > max_length:
                raise InvariantError(f"a string of {len(item)} characters exceeds the limit of {max_length}")
        elif isinstance(item, int):
            if abs(item) > MAX_MAGNITUDE:
                raise InvariantError(f"an integer exceeds the limit of {MAX_MAGNITUDE}")
        elif isinstance(item, dict):
            pending += item.values()
        elif isinstance(item, list):
            pending += item


def check_step(step: Step, previous: Step | None, load_step: Callable[[int], Step]) -> None:
    """`previous` is the already validated step before `step`, and `load_step` returns any earlier one."""

    def get_step(revision: int) -> Step:
        if revision == step.revision:
            return step
        return previous if previous and revision == previous.revision else load_step(revision)

    _check_state(step.ruleset, step.state, previous.state if previous else None)
    _check_pointers(step, get_step)


def check_rendering(step: Step, *, whole_view: bool) -> None:
    """Render the log entry of `step` and, if `whole_view`, its view, to catch what no explicit invariant does."""
    try:
        for audience in "gm", "players":
            build_entry_view(step.revision, step.entry, step.ruleset, step.state, audience, "en")
            if whole_view:
                build_chase_view(step, audience, "en")
    except Exception as error:
        raise InvariantError(f"building its view raised {type(error).__name__}") from error


def _check_state(ruleset: Ruleset, state: ChaseState, valid_state: ChaseState | None) -> None:
    """A runner that equals its counterpart in `valid_state` has only its references checked."""
    valid_runners = valid_state.runners if valid_state else ()
    scene, runners = state.scene, state.runners
    all_ids = range(len(runners))
    running_ids = [runner_id for runner_id in all_ids if runners[runner_id].status == "running"]
    present = [runner for runner in runners if runner.status != "removed"]
    check_field(ruleset.playable, "ruleset")
    check_field(len(runners) <= limits.MAX_RUNNERS and {runner.side for runner in present} >= _SIDES, "runners")
    check_field(not running_ids or {runners[runner_id].side for runner_id in running_ids} >= _SIDES, "status")
    check_field(are_distinct([normalize_name(runner.profile.name) for runner in present]), "name")
    for runner_id, runner in enumerate(runners):
        if runner_id >= len(valid_runners) or runner != valid_runners[runner_id]:
            _check_runner(runner)
        _check_marks(runner, runners)
    _check_values(scene.values, scene.conditions)
    check_field(
        len(scene.custom_rows) <= limits.MAX_CUSTOM_ROWS and len(scene.options) <= limits.MAX_COLLECTION_SIZE,
        "setting",
    )
    check_field(all(row.runner_id is None or row.runner_id in all_ids for row in scene.custom_rows), "rows")
    check_field(are_in_range(row.amount for row in scene.custom_rows), "rows")
    check_field(state.turn_count >= 0 and scene.leg >= 1, "turns")
    check_field(state.edge is None or state.edge in (running_ids or all_ids), "edge")
    check_field(running_ids or not (state.turn or state.contest or state.proposal), "status")
    for declaration in state.proposal, state.last_declaration, state.turn.declaration if state.turn else None:
        _check_declaration(ruleset, declaration)
    check_teams(state)
    check_route(ruleset, state, valid_state.route.locations if valid_state else ())
    check_turn_state(ruleset, state)


def _check_runner(runner: Runner) -> None:
    profile = runner.profile
    check_field(0 < len(profile.name) <= limits.MAX_NAME_LENGTH, "profile")
    sheets: list[Profile | SheetBaseline] = [profile, profile.sheet] if profile.sheet else [profile]
    for sheet in sheets:
        lists = sheet.players, sheet.specialties, sheet.rote, sheet.again, profile.sheet_conditions
        check_field(
            all(len(items) <= limits.MAX_COLLECTION_SIZE for items in lists) and are_in_range([sheet.pool]), "profile"
        )
    check_field(are_in_range([runner.total, runner.frozen_target]) and runner.total >= 0, "total")
    check_field(len(runner.aid) <= limits.MAX_EFFECTS and are_in_range(amount for _, amount in runner.aid), "aid")
    check_field(are_in_range([runner.actions_left, profile.initial_position]), "actions_left")
    check_field(runner.bonus is None or are_in_range(runner.bonus), "boon")
    check_field((runner.status == "running") == (runner.fate == "running"), "fate")
    _check_values(runner.values, runner.conditions)
    _check_values(profile.sheet_values, ())
    _check_values(profile.sheet_counters, ())
    check_field(all(type(count) is int for _, count in profile.sheet_counters), "sheet_counters")


def _check_marks(runner: Runner, runners: tuple[Runner, ...]) -> None:
    def find_prey(runner_id: int | None) -> Runner | None:
        is_prey = runner_id is not None and 0 <= runner_id < len(runners) and runners[runner_id].side == "prey"
        return runners[runner_id or 0] if is_prey else None

    initial_mark = runner.profile.initial_mark
    check_field(initial_mark is None or find_prey(initial_mark), "initial_mark")
    if runner.side != "pursuer":
        check_field(runner.mark is None, "mark")
    else:
        prey = find_prey(runner.mark)
        check_field(prey and (prey.status == "running" or runner.status != "running"), "mark")


def _check_values(values: FieldValues, conditions: ActiveConditions) -> None:
    check_field(len(values) + len(conditions) <= MAX_VALUE_COUNT, "values")
    check_field(are_distinct([name for name, _ in values]) and are_in_range(value for _, value in values), "values")
    check_field(are_distinct([name for name, _ in conditions]), "conditions")


def _check_declaration(ruleset: Ruleset, declaration: TurnDeclaration | None) -> None:
    if declaration is not None:
        check_field(filter_playable_declaration(ruleset, declaration) and are_in_range([declaration.modifier]), "terms")
        _check_values(declaration.values, ())


def _check_pointers(step: Step, get_step: Callable[[int], Step]) -> None:
    pointers, entry, revisions = step.pointers, step.entry, range(step.revision + 1)
    referenced_revisions = (
        pointers.origin_revision,
        pointers.undo_revision,
        pointers.redo_revision,
        pointers.last_command_revision,
        pointers.prompt_revision,
        entry.cause_revision,
        *(task.cause_revision for task in step.state.pending),
        *entry.struck_revisions,
        *entry.restored_revisions,
    )
    check_field(all(pointer is None or pointer in revisions for pointer in referenced_revisions), "trail")
    all_ids = range(len(step.state.runners))
    check_field(all(runner_id in all_ids for catch in entry.catches for runner_id in catch), "catches")
    check_field(entry.roll is None or entry.roll.runner.id in all_ids, "rolled")
    check_field(entry.roll is None or entry.roll.victim is None or entry.roll.victim.id in all_ids, "rolled")
    named = (
        runner for event in (*entry.events, *entry.ending) for runners in event.runners.values() for runner in runners
    )
    check_field(all(0 <= runner.id < limits.MAX_RUNNERS for runner in named), "notes")
    if pointers.revisable_roll is not None:
        check_revisable_roll(step, pointers.revisable_roll, get_step)
