"""Plays an example's `then` lines as the GM's commands, through the reducer."""

from collections.abc import Callable
from typing import Any, NoReturn

from headlong.language.model.example import ExampleStep
from headlong.play import reducer
from headlong.play.input import commands
from headlong.play.mechanics.turns import complete_command, end_turn
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError, LogEvent
from headlong.play.model.steps import HistoryPointers, LogEntry, RollRecord, Step


class StepPlayer:
    """`start_turn` declares the example's turn on a state."""

    def __init__(self, state: WorkingState, start_turn: Callable[[WorkingState], None]) -> None:
        self._start_turn = start_turn
        self._ruleset, self._deadline = state.ruleset, state.deadline
        self._history: list[Step] = []
        self._append_state(state)

    def play(self, step: ExampleStep) -> None:
        """Raises CommandError if play refuses `step`. A command that needs a turn starts one."""
        state = self._load_state()
        is_between_turns = not (state.turn or state.contest or state.pending)
        if step.kind == "start turn" or (is_between_turns and step.kind != "choose"):
            if self._history[-1].state.is_over:
                raise CommandError("example_chase_over")
            if not is_between_turns:
                raise CommandError("example_turn_open")
            self._start_turn(state)
            self._append_state(state)
        if step.kind == "end turn":
            if (state := self._load_state()).pending:
                raise CommandError("example_task_pending")
            if state.turn:
                end_turn(state)
                self._append_state(state)
        elif step.kind != "start turn":
            self._apply_command(_create_command(step))

    def get_state(self) -> WorkingState:
        """Return the final state, with the events of every entry that was not struck."""
        state = self._load_state()
        state.events = self._list_events()
        return state

    def find_last_roll(self) -> RollRecord | None:
        """Return the latest roll that is not the dice of an amount."""
        rolls = (step.entry.roll for step in reversed(self._history))
        return next((roll for roll in rolls if roll and roll.kind != "amount"), None)

    def _list_events(self) -> list[LogEvent]:
        struck_revisions = {revision for step in self._history for revision in step.entry.struck_revisions}
        return [event for step in self._history if step.revision not in struck_revisions for event in step.entry.events]

    def _load_state(self) -> WorkingState:
        return WorkingState(self._ruleset, self._history[-1].state, record_events=True, deadline=self._deadline)

    def _append_state(self, state: WorkingState) -> None:
        complete_command(state)
        entry = LogEntry("note", tuple(state.events or ()))
        self._history.append(Step(len(self._history), self._ruleset, state.to_state(), entry, HistoryPointers()))

    def _apply_command(self, command: commands.Command) -> None:
        next_step = reducer.apply_command(
            self._history[-1],
            command,
            player=None,
            seen=None,
            roll_die=_refuse_random_die,
            load_step=self._history.__getitem__,
            load_ruleset=lambda _: self._ruleset,
            deadline=self._deadline,
        )
        self._history.append(next_step)


def _create_command(step: ExampleStep) -> commands.Command:
    """The compiler has checked the names and numbers. Building the models' validators would only slow down a check."""
    faces = None if step.faces is None else list(step.faces)
    fields: dict[str, Any] = {"runner": step.runner, "use": list(step.choices), "faces": faces}
    if step.kind == "choose":
        dice = None if step.dice_indexes is None else list(step.dice_indexes)
        return commands.Choose.model_construct(do="choose", dice=dice, **fields)
    fields["pool"] = step.pool and " + ".join(step.pool)
    if step.kind == "roll":
        return commands.Roll.model_construct(do="roll", **fields)
    return commands.Act.model_construct(do="act", action=step.action, victim=step.victim, **fields)


def _refuse_random_die(_sides: int) -> NoReturn:
    raise CommandError("example_faces_needed")
