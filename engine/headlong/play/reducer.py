"""The reducer: `apply_command` turns a step and a command into the next step.

Every accepted command produces a new step, undo and redo included, so the log is append-only.
"""

from collections.abc import Callable, Mapping
from typing import Any

from headlong.deadline import NO_DEADLINE, Deadline
from headlong.language.model.ruleset import Ruleset
from headlong.play.handlers import gm_commands, route_commands, team_commands, turn_commands
from headlong.play.handlers.action_commands import handle_act
from headlong.play.handlers.next_leg import handle_next_leg
from headlong.play.handlers.permissions import check_permissions, list_controlled_runners
from headlong.play.handlers.roll_commands import ResolvedRoll, handle_roll
from headlong.play.handlers.roll_revisions import (
    RollRevision,
    create_revisable_roll,
    require_revisable_roll,
    revise_roll,
)
from headlong.play.handlers.set_values import handle_set
from headlong.play.handlers.setup import start_chase
from headlong.play.handlers.sheets import handle_sync, merge_later_syncs
from headlong.play.handlers.swap import swap_ruleset
from headlong.play.input import commands
from headlong.play.input.scene import Scene
from headlong.play.mechanics.dice import DieRoller
from headlong.play.mechanics.progress import list_ending_events
from headlong.play.mechanics.turns import advance_to_next_input, complete_live_command
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError
from headlong.play.model.state import ChaseState, TurnDeclaration, has_play_advanced
from headlong.play.model.steps import HistoryPointers, LogEntry, RevisableRoll, Step, StepLoader
from headlong.play.undo import redo_command, undo_command
from headlong.play.upgrade import upgrade_step


def _handle_batch(state: WorkingState, batch: commands.Batch) -> None:
    for command in batch.commands:
        state.deadline.check()
        _HANDLERS[command.do](state, command)


# The commands that need only the current state, by `do`. A handler returns the declaration to log, if there is one.
_HANDLERS: Mapping[str, Callable[[WorkingState, Any], TurnDeclaration | None]] = frozendict(
    {
        "edge": turn_commands.handle_edge,
        "contest": turn_commands.handle_contest,
        "declare": turn_commands.handle_declare,
        "veto": turn_commands.handle_veto,
        "amend": turn_commands.handle_amend,
        "guess": turn_commands.handle_guess,
        "mark": turn_commands.handle_mark,
        "give_up": turn_commands.handle_give_up,
        "set": handle_set,
        "batch": _handle_batch,
        "sync": handle_sync,
        "suffer": gm_commands.handle_suffer,
        "clear": gm_commands.handle_clear,
        "row": gm_commands.handle_add_row,
        "drop_row": gm_commands.handle_drop_row,
        "boon": gm_commands.handle_bonus,
        "add": gm_commands.handle_add_runner,
        "remove": gm_commands.handle_remove_runner,
        **team_commands.HANDLERS,
        **route_commands.HANDLERS,
    }
)
# These refer to the exact state that the sender saw, so any later command except a sync makes them outdated.
_REVISION_BOUND_COMMANDS = frozenset({"undo", "redo", "choose", "drop_row"})
# These are outdated only if the turn, its declaration or the input that it awaits has changed.
_PROMPT_BOUND_COMMANDS = frozenset({"edge", "contest", "declare", "veto", "amend", "guess", "roll", "act", "leg"})
_PROMPT_INVALIDATING_COMMANDS = frozenset({"edge", "contest", "declare", "veto", "amend", "leg", "swap"})


def create_first_step(ruleset: Ruleset, scene: Scene, deadline: Deadline = NO_DEADLINE) -> Step:
    """Return revision 0. Raise CommandError if `scene` is invalid under `ruleset`."""
    state = start_chase(ruleset, scene, deadline)
    advance_to_next_input(state)
    entry = LogEntry("note", tuple(state.events or ()), ending=list_ending_events(state))
    return Step(0, ruleset, _assign_task_causes(state.to_state(), 0), entry, HistoryPointers())


def apply_command(
    step: Step,
    command: commands.Command,
    *,
    player: str | None,
    seen: int | None,
    roll_die: DieRoller,
    load_step: StepLoader,
    load_ruleset: Callable[[str], Ruleset],
    deadline: Deadline = NO_DEADLINE,
) -> Step:
    """Return the step that follows `step`, or `step` itself for a `sync` that changes nothing.

    `player` is the sender's id, or None for the GM. `seen` is the revision of the view that the sender acted on, or
    None to skip that check. Raise CommandError if the command is invalid, forbidden or outdated, and
    DeadlineExceededError if `deadline` expires.
    """
    stored_step, step = step, upgrade_step(step, load_step, deadline)
    state = WorkingState(step.ruleset, step.state, record_events=True, deadline=deadline)
    if player is not None:
        check_permissions(state, command, player, step.pointers.revisable_roll)
    if seen is not None and seen < _get_minimum_seen_revision(command, step.pointers):
        raise CommandError("outdated")
    declaration = None
    match command:
        case commands.Undo():
            return undo_command(step, load_step, deadline)
        case commands.Redo():
            return redo_command(step, load_step, deadline)
        case commands.Roll():
            return _create_roll_step(step, state, handle_roll(state, command, roll_die))
        case commands.Act():
            return _create_act_step(step, state, command, roll_die, as_player=player is not None)
        case commands.Choose():
            return _create_choose_step(step, state, command, load_step, roll_die)
        case commands.Declare() if player is not None:
            proposal = turn_commands.handle_proposal(state, command, list_controlled_runners(state, player))
            return _create_next_step(step, state, LogEntry("note", (), declaration=proposal), invalidates_prompts=True)
        case commands.Swap():
            state = swap_ruleset(step.ruleset, step.state, load_ruleset(command.ruleset), command, deadline)
        case commands.NextLeg():
            handle_next_leg(state, lambda: load_step(0).state)
        case _:
            declaration = _HANDLERS[command.do](state, command)
    entry = LogEntry("declare" if declaration else "note", (), declaration=declaration)
    next_step = _create_next_step(step, state, entry, invalidates_prompts=command.do in _PROMPT_INVALIDATING_COMMANDS)
    if isinstance(command, commands.Sync):
        return stored_step if next_step.state == step.state else _exclude_from_undo(step, next_step)
    return next_step


def apply_to_state(
    ruleset: Ruleset, chase_state: ChaseState, command: commands.Command, deadline: Deadline = NO_DEADLINE
) -> ChaseState:
    """Return `chase_state` after the GM's `command`, without a log. `command.do` must be a key of `_HANDLERS`."""
    state = WorkingState(ruleset, chase_state, deadline=deadline)
    _HANDLERS[command.do](state, command)
    complete_live_command(state)
    return state.to_state()


def _get_minimum_seen_revision(command: commands.Command, pointers: HistoryPointers) -> int:
    if command.do in _REVISION_BOUND_COMMANDS:
        return pointers.last_command_revision
    return pointers.prompt_revision if command.do in _PROMPT_BOUND_COMMANDS else 0


def _create_next_step(step: Step, state: WorkingState, entry: LogEntry, *, invalidates_prompts: bool = False) -> Step:
    """Complete the command on `state`, and return the successor of `step`, with the events of `state` in `entry`."""
    complete_live_command(state)
    revision = step.revision + 1
    before, after = step.state, _assign_task_causes(state.to_state(), revision)
    if not state.events:
        state.emit_event("note_no_change", None, "gm")
    entry = entry._replace(events=tuple(state.events or ()), catches=tuple(state.catches))
    if entry.struck_revisions or not before.is_over:
        entry = entry._replace(ending=list_ending_events(state))
    has_new_prompts = invalidates_prompts or _has_awaited_input_changed(before, after)
    pointers = HistoryPointers(
        origin_revision=revision,
        undo_revision=step.revision,
        last_command_revision=revision,
        prompt_revision=revision if has_new_prompts else step.pointers.prompt_revision,
    )
    return Step(revision, state.ruleset, after, entry, pointers)


def _assign_task_causes(state: ChaseState, revision: int) -> ChaseState:
    """Return `state` with `revision` as the cause of each task that has none yet."""
    tasks = (task._replace(cause_revision=revision) if task.cause_revision is None else task for task in state.pending)
    return state._replace(pending=tuple(tasks))


def _has_awaited_input_changed(before: ChaseState, after: ChaseState) -> bool:
    """Return whether a command that answers a prompt of `before` could have another meaning in `after`."""
    is_contest_boundary = after.contest != before.contest and not (after.contest and after.contest.scores)
    is_stage_boundary = (before.turn and before.turn.stage) != (after.turn and after.turn.stage)
    return is_contest_boundary or is_stage_boundary or before.pending != after.pending


def _exclude_from_undo(step: Step, sync_step: Step) -> Step:
    """Give `sync_step` the history pointers of `step`. It keeps its log entry only if it advanced play."""
    if has_play_advanced(step.state, sync_step.state):
        pointers = step.pointers._replace(prompt_revision=sync_step.pointers.prompt_revision, revisable_roll=None)
        return sync_step._replace(pointers=pointers)
    return sync_step._replace(entry=LogEntry("note", ()), pointers=step.pointers)


def _create_act_step(
    step: Step, state: WorkingState, command: commands.Act, roll_die: DieRoller, *, as_player: bool
) -> Step:
    """An action invalidates the prompts, so that a repeated click cannot take it twice. A secret pick does not."""
    roll, cause_revision = handle_act(state, command, roll_die, as_player=as_player)
    if roll is not None:
        return _create_roll_step(step, state, roll._replace(cause_revision=cause_revision))
    is_pick = state.turn is not None and bool(state.turn.picks) and state.runners == list(step.state.runners)
    return _create_next_step(
        step, state, LogEntry("note", (), cause_revision=cause_revision), invalidates_prompts=not is_pick
    )


def _create_roll_step(
    step: Step, state: WorkingState, roll: ResolvedRoll, revision: RollRevision | None = None
) -> Step:
    """Return the step for a new roll, or for the `revision` of the revisable roll of `step`."""
    replaced_roll = step.pointers.revisable_roll if revision else None
    struck_revisions = (replaced_roll.entry_revision,) if replaced_roll else ()
    entry = LogEntry("roll", (), roll.record, struck_revisions=struck_revisions, cause_revision=roll.cause_revision)
    invalidates_prompts = revision is not None or roll.record.kind == "action"
    next_step = _create_next_step(step, state, entry, invalidates_prompts=invalidates_prompts)
    base_revision, has_new_dice = step.revision, True
    if revision and replaced_roll:
        base_revision, has_new_dice = replaced_roll.base_revision, revision.rerolls != replaced_roll.rerolls
    return _with_revisable_roll(
        next_step, create_revisable_roll(roll, base_revision, next_step.revision, revision, has_new_dice=has_new_dice)
    )


def _create_choose_step(
    step: Step, state: WorkingState, command: commands.Choose, load_step: StepLoader, roll_die: DieRoller
) -> Step:
    revisable_roll = require_revisable_roll(state, command, step.pointers.revisable_roll)
    entry = load_step(revisable_roll.entry_revision).entry
    assert entry.roll is not None
    base_step = upgrade_step(load_step(revisable_roll.base_revision), load_step, state.deadline)
    revision = revise_roll(state, command, revisable_roll, base_step.state, entry.roll, roll_die)
    if (revision.choices, revision.roll.resolution.victim) != (revisable_roll.choices, revisable_roll.victim):
        merge_later_syncs(revision.state, step.state.runners)
        roll = revision.roll._replace(cause_revision=entry.cause_revision)
        return _create_roll_step(step, revision.state, roll, revision)
    # The result is unchanged, so the command only confirms the roll.
    state.emit_event("note_stands", revisable_roll.runner_id, "gm")
    next_step = _create_next_step(step, state, LogEntry("note", ()))
    return _with_revisable_roll(next_step, revisable_roll._replace(blocks_play=False))


def _with_revisable_roll(step: Step, revisable_roll: RevisableRoll | None) -> Step:
    return step._replace(pointers=step.pointers._replace(revisable_roll=revisable_roll))
