"""`WorkingState`: the mutable copy of a `ChaseState` that one command changes.

A command that raises discards its copy, so commands are atomic. A forecast runs mechanics on proxies of
numbers, tuples and records, so they must not test the type of those, or their identity with anything but None.
"""

from collections.abc import Hashable
from typing import Any, TypedDict, Unpack

from headlong.deadline import NO_DEADLINE, Deadline
from headlong.language.model.ruleset import Ruleset, Side
from headlong.play.mechanics.effective_values import EffectiveValues, RunnerValues, get_runner_values, get_scene_values
from headlong.play.model.events import (
    TEAM_SUBJECT,
    LogEvent,
    MessageParameter,
    RunnerReference,
    Visibility,
    create_event,
)
from headlong.play.model.state import (
    ActiveConditions,
    ChaseState,
    CustomRow,
    Fate,
    FieldValues,
    Profile,
    RollBonus,
    Runner,
    SceneState,
    Status,
    TargetBreakdown,
    Team,
)


class OwnerFields(TypedDict, total=False):
    """The fields that `Runner` and `SceneState` have in common."""

    values: FieldValues
    conditions: ActiveConditions


class RunnerFields(OwnerFields, total=False):
    profile: Profile
    total: int
    status: Status
    fate: Fate
    mark: int | None
    frozen_target: int | None
    bonus: RollBonus | None
    final_target: TargetBreakdown | None
    lapsed_conditions: tuple[str, ...]
    position: int | None
    aid: tuple[tuple[str, int], ...]
    actions_left: int
    chosen: tuple[str, ...]


class SceneFields(OwnerFields, total=False):
    name: str
    options: tuple[str, ...]
    custom_rows: tuple[CustomRow, ...]
    real_dice: bool
    share_odds: bool
    leg: int


class WorkingState:
    __slots__ = (
        "_runner_values",
        "_scene_values",
        "called_count",
        "catches",
        "changed_ids",
        "contest",
        "deadline",
        "drawn",
        "edge",
        "events",
        "exiting_ids",
        "gained_ids",
        "has_exits",
        "last_declaration",
        "pending",
        "proposal",
        "query_results",
        "route",
        "ruleset",
        "runners",
        "scene",
        "teams",
        "turn",
        "turn_count",
        "veto_reason",
    )  # fmt: skip

    def __init__(
        self, ruleset: Ruleset, state: ChaseState, *, record_events: bool = False, deadline: Deadline = NO_DEADLINE
    ) -> None:
        """Any mechanic that loops over runners or formulas raises DeadlineExceededError once `deadline` expires."""
        self.ruleset = ruleset
        self.deadline = deadline

        self.scene = state.scene
        self.runners = list(state.runners)
        self.edge = state.edge
        self.turn_count = state.turn_count
        self.turn = state.turn
        self.contest = state.contest
        self.proposal = state.proposal
        self.last_declaration = state.last_declaration
        self.veto_reason = state.veto_reason
        self.teams = state.teams
        self.route = state.route
        self.pending = state.pending
        self.drawn = state.drawn
        self.called_count = 0  # the tasks at the front of `pending` that the present roll or command has called for

        self.events: list[LogEvent] | None = [] if record_events else None
        self.catches: list[tuple[int, int]] = []  # (pursuer id, prey id)
        self.changed_ids: set[int] = set()  # runners for whom `check_end_conditions` must evaluate the endings
        self.gained_ids: list[int] = []  # runners for whom `check_end_conditions` must run the win test
        self.exiting_ids: list[int] = []  # runners who have left since the last `reassign_after_exit`
        self.has_exits = True  # False if `reassign_after_exit` is known to have nothing to do
        self.query_results: dict[Hashable, Any] | None = None  # set only on a state that no longer changes
        self._scene_values: EffectiveValues | None = None
        self._runner_values: dict[int, RunnerValues] = {}

    def to_state(self) -> ChaseState:
        return ChaseState(
            scene=self.scene,
            runners=tuple(self.runners),
            edge=self.edge,
            turn_count=self.turn_count,
            turn=self.turn,
            contest=self.contest,
            proposal=self.proposal,
            last_declaration=self.last_declaration,
            veto_reason=self.veto_reason,
            teams=self.teams,
            route=self.route,
            pending=self.pending,
            drawn=self.drawn,
        )

    @property
    def scene_values(self) -> EffectiveValues:
        if self._scene_values is None:
            scene = self.scene
            self._scene_values = get_scene_values(self.ruleset, scene.values, scene.conditions, scene.options)
        return self._scene_values

    def get_values(self, runner_id: int) -> RunnerValues:
        values = self._runner_values.get(runner_id)
        if values is None:
            runner = self.runners[runner_id]
            values = get_runner_values(self.ruleset, runner.values, runner.side, runner.conditions, self.scene_values)
            self._runner_values[runner_id] = values
        return values

    def get_owner(self, owner_id: int | None) -> Runner | SceneState:
        """Return the runner, or the scene for None."""
        return self.scene if owner_id is None else self.runners[owner_id]

    def update_runner(self, runner_id: int, **fields: Unpack[RunnerFields]) -> None:
        self.runners[runner_id] = self.runners[runner_id]._replace(**fields)
        self.changed_ids.add(runner_id)
        if "values" in fields or "conditions" in fields:
            self._runner_values.pop(runner_id, None)

    def replace_runner(self, runner_id: int, runner: Runner) -> None:
        self.runners[runner_id] = runner
        self.changed_ids.add(runner_id)
        self._runner_values.pop(runner_id, None)

    def update_scene(self, **fields: Unpack[SceneFields]) -> None:
        self.scene = self.scene._replace(**fields)
        self._scene_values = None
        self._runner_values.clear()
        self.changed_ids.update(range(len(self.runners)))

    def update_owner(self, owner_id: int | None, **fields: Unpack[OwnerFields]) -> None:
        """Update the runner, or the scene for None."""
        if owner_id is None:
            self.update_scene(**fields)
        else:
            self.update_runner(owner_id, **fields)

    def list_running(self, side: Side | None = None) -> list[int]:
        runners = enumerate(self.runners)
        if side is None:
            return [runner_id for runner_id, runner in runners if runner.status == "running"]
        return [runner_id for runner_id, runner in runners if runner.side == side and runner.status == "running"]

    def list_present(self) -> list[int]:
        """Return the ids of the runners who have not been removed, running or not."""
        return [runner_id for runner_id, runner in enumerate(self.runners) if runner.status != "removed"]

    def list_opponents(self, runner_id: int) -> list[int]:
        """Return the ids of the running runners of the other side or, for a neutral runner, of both sides."""
        side = self.runners[runner_id].side
        if side == "neutral":
            return [other_id for other_id in self.list_running() if self.runners[other_id].side != side]
        return self.list_running("pursuer" if side == "prey" else "prey")

    def get_opponent(self, runner_id: int) -> int:
        """Return the leader of the opposing team, or `runner_id` if there is none.

        That team is a pursuer's mark, the foremost pursuers for prey, and the rearmost runners for a neutral runner.
        """
        runner = self.runners[runner_id]
        opponent_id = runner.mark
        if opponent_id is None:
            self.deadline.check()  # every `opponent.` read of a formula repeats this scan
            select = min if runner.side == "neutral" else max
            opponent_id = select(self.list_opponents(runner_id), key=self._get_progress, default=runner_id)
        team = self.find_team(opponent_id)
        return opponent_id if team is None else team.leader

    def _get_progress(self, runner_id: int) -> int | tuple[int, int]:
        runner = self.runners[runner_id]
        return runner.total if self.ruleset.movement == "none" else (runner.position or 0, runner.total)

    def find_team(self, runner_id: int) -> Team | None:
        """Return the runner's team. A ruleset without team styles has none; `teams` is preserved for a later swap."""
        for team in self.teams:
            if runner_id in team.members:
                return team if self.ruleset.team_styles else None
        return None

    @property
    def edge_holder(self) -> int | None:
        """`edge`, or None under a ruleset without an Edge. `edge` itself is preserved for a later swap."""
        return self.edge if self.ruleset.uses_edge else None

    def has_edge(self, runner_id: int) -> bool:
        """Return whether the runner is on the Edge holder's side."""
        holder_id = self.edge_holder
        return holder_id is not None and self.runners[holder_id].side == self.runners[runner_id].side

    def get_edge_status(self, runner_id: int) -> bool | None:
        """Return `has_edge` as formulas read it: None while neither side has the Edge."""
        return None if self.edge_holder is None else self.has_edge(runner_id)

    def sort_by_initiative(self, runner_ids: list[int]) -> list[int]:
        """Sort by the ruleset's `order` formula, highest first. Ties keep the order of `runner_ids`."""
        order = self.ruleset.order
        if order is None or len(runner_ids) < 2:
            return runner_ids

        def get_sort_key(runner_id: int) -> int:
            self.deadline.check()
            return -order.evaluate(self.get_values(runner_id).context)

        return sorted(runner_ids, key=get_sort_key)

    def sort_by_edge(self, runner_ids: list[int]) -> list[int]:
        """Sort the Edge holder first, then their side, the other side and neutral runners. Ties keep their order."""
        if (holder_id := self.edge_holder) is None:
            return runner_ids
        runners, side = self.runners, self.runners[holder_id].side
        return sorted(runner_ids, key=lambda i: (i != holder_id, runners[i].side != side, runners[i].side == "neutral"))

    def create_reference(self, runner_id: int) -> RunnerReference:
        profile = self.runners[runner_id].profile
        return RunnerReference(runner_id, profile.name, profile.hidden)

    def emit_event(
        self, key: str, runner_id: int | None = None, visibility: Visibility = "all", /, **parameters: MessageParameter
    ) -> None:
        """Append a log event, if events are recorded. `runner_id` becomes the message parameter `runner`."""
        if self.events is not None:
            if runner_id is not None:
                parameters = {"runner": self.create_reference(runner_id), **parameters}
            self.events.append(create_event(key, visibility, parameters))

    def emit_team_event(
        self, key: str, runner_id: int, visibility: Visibility = "track", /, **parameters: MessageParameter
    ) -> None:
        """Append a log event about a value that the runner's team shares. It names the team, if there is one."""
        if self.events is not None:
            if team := self.find_team(runner_id):
                parameters[TEAM_SUBJECT] = team.name
            self.emit_event(key, runner_id, visibility, **parameters)
