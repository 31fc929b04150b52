"""Undo and redo. Each appends a step that copies the state of an earlier step, so no stored step changes.

A sync is never undone: the syncs that happened since the earlier step are merged into the restored state.
"""

from headlong.deadline import Deadline
from headlong.play.handlers.sheets import merge_later_syncs
from headlong.play.mechanics.turns import complete_live_command
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError
from headlong.play.model.state import has_play_advanced
from headlong.play.model.steps import LogEntry, Step, StepLoader
from headlong.play.upgrade import upgrade_step


def undo_command(step: Step, load_step: StepLoader, deadline: Deadline) -> Step:
    """Return the step that reverts the latest command of `step`. Raise CommandError if there is none."""
    if step.pointers.undo_revision is None:
        raise CommandError("nothing_to_undo")
    source_step = upgrade_step(load_step(step.pointers.undo_revision), load_step, deadline)
    revision = step.pointers.origin_revision
    original = load_step(revision).entry
    entry = LogEntry(
        "undo", original.events, struck_revisions=(revision,), restored_revisions=original.struck_revisions
    )
    return _restore_step(step, source_step, entry, redo_revision=step.revision, deadline=deadline)


def redo_command(step: Step, load_step: StepLoader, deadline: Deadline) -> Step:
    """Return the step that reverts the latest undo of `step`. Raise CommandError if there is none."""
    if step.pointers.redo_revision is None:
        raise CommandError("nothing_to_redo")
    source_step = upgrade_step(load_step(step.pointers.redo_revision), load_step, deadline)
    revision = source_step.pointers.origin_revision
    original = load_step(revision).entry
    entry = LogEntry(
        "redo", original.events, struck_revisions=original.struck_revisions, restored_revisions=(revision,)
    )
    return _restore_step(step, source_step, entry, redo_revision=source_step.pointers.redo_revision, deadline=deadline)


def _restore_step(
    step: Step, source_step: Step, entry: LogEntry, *, redo_revision: int | None, deadline: Deadline
) -> Step:
    """Return the successor of `step` that has the ruleset, state and pointers of `source_step`."""
    state = WorkingState(source_step.ruleset, source_step.state, record_events=True, deadline=deadline)
    merge_later_syncs(state, step.state.runners)
    if state.changed_ids:
        complete_live_command(state)
    restored_state, revision = state.to_state(), step.revision + 1
    pointers = source_step.pointers._replace(
        redo_revision=redo_revision, last_command_revision=revision, prompt_revision=revision
    )
    if has_play_advanced(source_step.state, restored_state):
        pointers = pointers._replace(revisable_roll=None)
    # The entry quotes the original events, whose runners may have been hidden since.
    entry = entry._replace(events=tuple(event.with_hidden_levels(step.state) for event in entry.events))
    return Step(revision, source_step.ruleset, restored_state, entry, pointers)
