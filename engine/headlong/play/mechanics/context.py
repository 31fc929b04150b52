"""`RunnerContext`: the `EvaluationContext` of one runner, which reads a `WorkingState` live."""

from collections.abc import Mapping
from typing import Any

from headlong.language.model.formula import Pool, Relation, RollResult, RunnerGroup
from headlong.play.mechanics.effective_values import get_turn_values
from headlong.play.mechanics.routes import compute_gap, get_here_values, get_position
from headlong.play.mechanics.targets import compute_target
from headlong.play.mechanics.teams import get_leader, get_style, list_members
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import TurnDeclaration

NO_RUNNER = -1  # the `runner_id` for a rule that runs once, whose formulas read no runner
TURN_PURPOSE = "the turn"
CONTEST_PURPOSE = "a contest"
_NO_POOL = Pool((), True, False, False)
_NO_ROLL = RollResult()


class RunnerContext:
    """Compiled formulas read the properties and the attributes of `EvaluationContext` by name."""

    __slots__ = (
        "declaration", "difficulty", "is_after_moving", "is_in_choice", "opponent_id", "outcome", "pool", "purpose",
        "roll", "runner_id", "size", "state", "victim_id",
    )  # fmt: skip

    def __init__(
        self, state: WorkingState, runner_id: int, pool: Pool = _NO_POOL, size: int = 0, roll: RollResult = _NO_ROLL
    ) -> None:
        self.state = state
        self.runner_id = runner_id
        self.pool = pool
        self.size = size
        self.roll = roll
        self.outcome = ""
        self.purpose = TURN_PURPOSE
        self.difficulty = 0
        self.victim_id: int | None = None  # None: the opponent
        self.opponent_id: int | None = None  # None: `WorkingState.get_opponent`
        self.is_after_moving = False  # True while the effects of an `after moving` rule are applied
        self.is_in_choice = False  # True while the effects of a choice are applied
        self.declaration: TurnDeclaration | None = state.turn.declaration if state.turn else state.last_declaration

    def fork(self) -> RunnerContext:
        """Return this context on a copy of its state that records no events, to apply effects tentatively."""
        state = WorkingState(self.state.ruleset, self.state.to_state(), deadline=self.state.deadline)
        context = self._copy_roll(state, self.runner_id)
        context.victim_id = self.victim_id
        return context

    def _copy_roll(self, state: WorkingState, runner_id: int) -> RunnerContext:
        context = RunnerContext(state, runner_id, self.pool, self.size, self.roll)
        context.declaration, context.outcome = self.declaration, self.outcome
        context.purpose, context.difficulty = self.purpose, self.difficulty
        return context

    def get_related_id(self, relation: Relation) -> int:
        if relation == "leader":
            return get_leader(self.state, self.runner_id)
        related_id = self.victim_id if relation == "victim" else None
        related_id = self.opponent_id if related_id is None else related_id
        return self.state.get_opponent(self.runner_id) if related_id is None else related_id

    def get_related(self, relation: Relation) -> RunnerContext:
        return self._copy_roll(self.state, self.get_related_id(relation))

    def list_group_ids(self, group: RunnerGroup, is_here_only: bool) -> list[int]:
        state, runner_id = self.state, self.runner_id
        state.deadline.check()
        match group:
            case "everyone":
                runner_ids = [
                    other_id for other_id in state.list_running() if state.runners[other_id].side != "neutral"
                ]
            case "team":
                runner_ids = list_members(state, runner_id)
            case "opposing team":
                runner_ids = list_members(state, self.get_related_id("opponent"))
            case "opponents":
                runner_ids = state.list_opponents(runner_id)
            case "side":
                runner_ids = state.list_running(state.runners[runner_id].side)
            case _:
                runner_ids = state.list_running(group)
        if is_here_only:
            return [other_id for other_id in runner_ids if get_position(state, other_id) == self.position]
        return runner_ids

    def list_group(self, group: RunnerGroup, is_here_only: bool) -> list[RunnerContext]:
        return [self._copy_roll(self.state, runner_id) for runner_id in self.list_group_ids(group, is_here_only)]

    @property
    def me(self) -> Mapping[str, Any]:
        return self.state.get_values(self.runner_id)

    @property
    def opponent(self) -> Mapping[str, Any]:
        return self.state.get_values(self.get_related_id("opponent"))

    @property
    def scene(self) -> Mapping[str, Any]:
        return self.state.scene_values

    @property
    def terms(self) -> Mapping[str, Any]:
        return get_turn_values(self.state.ruleset, self.declaration.values if self.declaration else frozenset())

    @property
    def turn(self) -> int:
        return self.state.turn_count

    @property
    def total(self) -> int:
        return self.state.runners[self.runner_id].total

    @property
    def opponent_total(self) -> int:
        return self.state.runners[self.get_related_id("opponent")].total

    @property
    def target(self) -> int:
        return compute_target(self.state, self.runner_id).target

    @property
    def opponent_target(self) -> int:
        return compute_target(self.state, self.get_related_id("opponent")).target

    @property
    def edge(self) -> bool | None:
        return self.state.get_edge_status(self.runner_id)

    @property
    def here(self) -> Mapping[str, Any]:
        return get_here_values(self.state, self.runner_id)

    @property
    def position(self) -> int:
        return get_position(self.state, self.runner_id)

    @property
    def gap(self) -> int:
        return compute_gap(self.state, self.runner_id)

    @property
    def route_length(self) -> int:
        return len(self.state.route.locations)

    @property
    def actions_left(self) -> int:
        return self.state.runners[self.runner_id].actions_left

    @property
    def chosen(self) -> tuple[str, ...]:
        return self.state.runners[self.runner_id].chosen

    @property
    def is_leader(self) -> bool:
        return get_leader(self.state, self.runner_id) == self.runner_id

    @property
    def style(self) -> str:
        style = get_style(self.state, self.runner_id)
        return style.name if style else ""
