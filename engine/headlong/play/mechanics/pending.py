"""The queue of tasks that effects call for: checks, the dice of an amount, and choices between actions."""

from headlong import limits
from headlong.language.model.ruleset import Field, Ruleset
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import PendingAmount, PendingTask


def add_task(state: WorkingState, task: PendingTask) -> None:
    """Queue `task` after the others that the present roll or command has called for, and before any older task.

    A task beyond MAX_PENDING_TASKS is logged and discarded, since an error would leave no way to continue the turn.
    """
    if len(state.pending) >= limits.MAX_PENDING_TASKS:
        state.emit_event("note_task_limit", None, "gm", limit=limits.MAX_PENDING_TASKS)
        return
    index = state.called_count
    state.pending = (*state.pending[:index], task, *state.pending[index:])
    state.called_count += 1


def remove_task(state: WorkingState, task: PendingTask) -> None:
    """Dequeue `task`. The tasks that its effects call for then go to the front of the queue."""
    index = state.pending.index(task)
    state.pending, state.called_count = state.pending[:index] + state.pending[index + 1 :], 0


def awaits_opposing_roll(ruleset: Ruleset, task: PendingTask) -> bool:
    return task.check is not None and task.difficulty is None and bool(ruleset.checks[task.check].opposing_pool)


def get_task_owner(state: WorkingState, task: PendingTask) -> int:
    """Return the id of the runner whose input `task` needs next. In an opposed check, the victim rolls first."""
    if not awaits_opposing_roll(state.ruleset, task):
        return task.runner_id
    return state.get_opponent(task.runner_id) if task.victim_id is None else task.victim_id


def find_task(state: WorkingState, runner_id: int) -> PendingTask | None:
    """Return the first task that needs the runner's input. Each runner resolves their own tasks in order.

    Return None while an earlier check of the runner waits for its opposing roll.
    """
    for task in state.pending:
        if get_task_owner(state, task) == runner_id:
            return task
        if task.runner_id == runner_id:
            break
    return None


def list_task_owners(state: WorkingState) -> list[int]:
    owner_ids = dict.fromkeys(get_task_owner(state, task) for task in state.pending)
    return [owner_id for owner_id in owner_ids if find_task(state, owner_id)]


def is_task_declared(ruleset: Ruleset, task: PendingTask) -> bool:
    """Return whether `ruleset` declares everything that `task` names."""
    if task.check is not None:
        return task.check in ruleset.checks
    if task.amount is not None:
        return _is_amount_declared(ruleset, task.amount)
    return all(name in ruleset.actions and ruleset.actions[name].timing == "offered" for name in task.actions)


def _is_amount_declared(ruleset: Ruleset, amount: PendingAmount) -> bool:
    if amount.kind in ("move", "move to"):
        return ruleset.movement != "none"
    if amount.kind not in ("take", "add", "set"):
        return amount.kind in ("gain", "lose", "set total", "get dice", "gain actions", "lose actions")
    field = find_amount_field(ruleset, amount)
    return field is not None and type(field.default) is int and field.kind != "trait"


def find_amount_field(ruleset: Ruleset, amount: PendingAmount) -> Field | None:
    """Return the counter or circumstance that `amount` changes, if it changes one."""
    fields = ruleset.fields if amount.subject_ids else ruleset.scene_fields
    is_field_effect = amount.kind in ("take", "add", "set")
    return (
        (fields if amount.location_id is None else ruleset.location_fields).get(amount.name or "")
        if is_field_effect
        else None
    )
