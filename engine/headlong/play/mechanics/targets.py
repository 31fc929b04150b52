"""Computes a runner's target from the base formula, the ruleset's categories and the GM's custom rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any, NamedTuple, cast

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.formula import EvaluationContext, Formula, Value
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.effective_values import EffectiveValues, RunnerValues, clamp_number
from headlong.play.mechanics.opaque import crowd_query, opaque_query
from headlong.play.mechanics.routes import get_here_values
from headlong.play.mechanics.teams import get_leader, get_style, group_by_team, list_members
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import CustomRow, Reason, TargetBreakdown
lazy from headlong.play.mechanics.context import RunnerContext  # it imports this module, for `self.target`

_MAX_CACHED_TARGETS = 8192  # for each ruleset
_NO_TARGET = TargetBreakdown(0, ())
_get_target = attrgetter("target")


class _TargetContext(NamedTuple):
    """The `EvaluationContext` of a target, and its cache key. A field that no formula reads keeps its default."""

    me: RunnerValues
    opponent: RunnerValues
    scene: EffectiveValues
    turn: int = 0
    total: int = 0
    opponent_total: int = 0
    edge: bool | None = None
    here: Mapping[str, Value] | None = None


def has_target(state: WorkingState, runner_id: int) -> bool:
    return state.ruleset.has_target and state.runners[runner_id].side != "neutral"


def compute_target(
    state: WorkingState, runner_id: int, *, include_custom_rows: bool = True, opponent_ids: Sequence[int] = ()
) -> TargetBreakdown:
    """Return the target of the runner's team: a pursuer's against their mark, and prey's against `opponent_ids`.

    `opponent_ids` defaults to the running pursuers. The result is the highest, over the team's members and the
    opposing teams, of the lowest target against a member of that opposing team. Without `has_target`, it is empty.
    """
    if not has_target(state, runner_id):
        return _NO_TARGET
    runner = state.runners[runner_id]
    member_ids = list_members(state, runner_id) if runner.status == "running" else [runner_id]
    custom_rows = state.scene.custom_rows and tuple(
        row for row in state.scene.custom_rows if include_custom_rows and row.runner_id in (None, *member_ids)
    )
    if runner.frozen_target is not None:
        state.deadline.check()
        base = Reason("reason_frozen", runner.frozen_target, is_message_key=True)
        return _get_target_calculator(state.ruleset).sum_reasons(base, {}, custom_rows)
    if runner.mark is not None:
        opponent_ids = list_members(state, runner.mark)
    opponent_ids = opponent_ids or state.list_opponents(runner_id) or (runner_id,)
    if state.teams:
        return _compute_team_target(state, member_ids, opponent_ids, custom_rows)
    return _select_target(state, runner_id, opponent_ids, custom_rows, max)


@crowd_query
def _compute_team_target(
    state: WorkingState, member_ids: list[int], opponent_ids: Sequence[int], custom_rows: tuple[CustomRow, ...]
) -> TargetBreakdown:
    counted_ids = _filter_counted_members(state, member_ids)
    breakdowns = [
        _select_target(state, member_id, other_ids, custom_rows, min)
        for other_ids in map(partial(_filter_counted_members, state), group_by_team(state, opponent_ids))
        for member_id in counted_ids
    ]
    return max(breakdowns, key=_get_target)


@opaque_query
def _select_target(
    state: WorkingState,
    runner_id: int,
    opponent_ids: Sequence[int],
    custom_rows: tuple[CustomRow, ...],
    select: Callable[..., TargetBreakdown],
) -> TargetBreakdown:
    """Return the `min` or `max` of the runner's targets against each of `opponent_ids` alone."""
    breakdowns = _get_target_calculator(state.ruleset).list_targets(state, runner_id, opponent_ids, custom_rows)
    return breakdowns[0] if len(breakdowns) == 1 else select(breakdowns, key=_get_target)


def _filter_counted_members(state: WorkingState, member_ids: list[int]) -> list[int]:
    """Return those of one team's `member_ids` whose values count for targets."""
    style, leader_id = get_style(state, member_ids[0]), get_leader(state, member_ids[0])
    return [leader_id] if style and style.is_leader_only and leader_id in member_ids else member_ids


def find_revealed_parties(formulas: Iterable[Formula[object] | None]) -> tuple[bool, bool]:
    """Return whether `formulas` depend on the runner, and whether they depend on the opponent."""
    roots = {dependency.partition(".")[0] for formula in formulas if formula for dependency in formula.dependencies}
    reveals_runner = roots & {"me", "total", "target", "actions_left", "others"}
    return bool(reveals_runner), bool(roots & {"opponent", "opponent_total", "opponent_target", "others"})


def rank_category(rows: list[Reason]) -> list[Reason]:
    """Return the counted row, which has the largest absolute amount, and then the rows that it outranks."""
    index = max(range(len(rows)), key=lambda index: (abs(rows[index].amount), rows[index].amount))
    return [
        rows[index]._replace(is_counted=True),
        *(row._replace(is_counted=False) for row in rows[:index] + rows[index + 1 :]),
    ]


class _TargetCalculator:
    """The analysis of one ruleset's target formulas, and a cache of their results."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        formulas_by_category = {
            name: [formula for row in category.rows for formula in (row.amount, row.when) if formula]
            for name, category in ruleset.categories.items()
        }
        # For a whole category rather than each row, because the absence of a row is a disclosure too.
        self._revealed_by_category = {
            name: find_revealed_parties(formulas) for name, formulas in formulas_by_category.items()
        }
        self._revealed_by_base = find_revealed_parties([ruleset.target])
        dependencies = ruleset.target.dependencies.union(
            *(formula.dependencies for formulas in formulas_by_category.values() for formula in formulas)
        )
        roots = {dependency.partition(".")[0] for dependency in dependencies}
        self._is_cacheable = roots.issubset(_TargetContext._fields)
        self._state_dependencies = roots.intersection(_TargetContext._field_defaults)
        self._get_cached_breakdown = lru_cache(_MAX_CACHED_TARGETS)(self._compute_breakdown_from_fields)

    def list_targets(
        self, state: WorkingState, runner_id: int, opponent_ids: Sequence[int], custom_rows: tuple[CustomRow, ...]
    ) -> list[TargetBreakdown]:
        """Return the target of `runner_id` against each of `opponent_ids` alone."""
        if not self._is_cacheable:
            return [self._compute_live_breakdown(state, runner_id, other_id, custom_rows) for other_id in opponent_ids]
        get_breakdown, get_values, scene_values = self._get_cached_breakdown, state.get_values, state.scene_values
        values, dependencies = get_values(runner_id), self._state_dependencies
        breakdowns = []
        for other_id in opponent_ids:
            state.deadline.check()
            if not dependencies:
                breakdowns.append(get_breakdown(custom_rows, values, get_values(other_id), scene_values))
                continue
            state_fields = (
                state.turn_count if "turn" in dependencies else 0,
                state.runners[runner_id].total if "total" in dependencies else 0,
                state.runners[other_id].total if "opponent_total" in dependencies else 0,
                state.get_edge_status(runner_id) if "edge" in dependencies else None,
                get_here_values(state, runner_id) if "here" in dependencies else None,
            )
            breakdowns.append(get_breakdown(custom_rows, values, get_values(other_id), scene_values, *state_fields))
        return breakdowns

    def _compute_live_breakdown(
        self, state: WorkingState, runner_id: int, opponent_id: int, custom_rows: tuple[CustomRow, ...]
    ) -> TargetBreakdown:
        state.deadline.check()
        context = RunnerContext(state, runner_id)
        context.opponent_id = opponent_id
        return self._compute_breakdown(context, custom_rows)

    def _compute_breakdown_from_fields(self, custom_rows: tuple[CustomRow, ...], *fields: Any) -> TargetBreakdown:
        """Take the `fields` of a `_TargetContext`, which is slow to construct and is needed only on a cache miss."""
        return self._compute_breakdown(cast(EvaluationContext, _TargetContext(*fields)), custom_rows)

    def _compute_breakdown(self, context: EvaluationContext, custom_rows: tuple[CustomRow, ...]) -> TargetBreakdown:
        reasons_by_category: dict[str | int, list[Reason]] = {}
        for name, category in self._ruleset.categories.items():
            for row in category.rows:
                is_active = row.when is None or row.when.evaluate(context)
                if is_active and (amount := clamp_number(row.amount.evaluate(context))):
                    reason = Reason(row.label, amount, False, *self._revealed_by_category[name], category.label)
                    reasons_by_category.setdefault(name, []).append(reason)
        base_amount = clamp_number(self._ruleset.target.evaluate(context))
        base = Reason("reason_base", base_amount, True, *self._revealed_by_base)
        return self.sum_reasons(base, reasons_by_category, custom_rows)

    def sum_reasons(
        self, base: Reason, reasons_by_category: dict[str | int, list[Reason]], custom_rows: tuple[CustomRow, ...]
    ) -> TargetBreakdown:
        """Add `custom_rows` to their categories, sum `base` and the counted rows, and apply the minimum target."""
        # Shared rows come first, so that their order does not depend on a runner's own rows, which can be secret.
        for index, row in enumerate(sorted(custom_rows, key=lambda row: row.runner_id is not None)):
            name = row.category or ""
            category = self._ruleset.categories.get(name)
            reveals_runner, reveals_opponent = self._revealed_by_category.get(name, (False, False))
            reason = Reason(
                row.label,
                row.amount,
                reveals_runner=reveals_runner or row.runner_id is not None,
                reveals_opponent=reveals_opponent,
                category_label=category.label if category else name,
            )
            reasons_by_category.setdefault(name or index, []).append(reason)  # an uncategorized row competes with none
        reasons = [base]
        for category_reasons in reasons_by_category.values():
            reasons += rank_category(category_reasons)
        target, minimum = sum(reason.amount for reason in reasons if reason.is_counted), self._ruleset.minimum_target
        if target < minimum:
            reveals_runner = any(reason.reveals_runner for reason in reasons)
            reveals_opponent = any(reason.reveals_opponent for reason in reasons)
            reasons.append(Reason("reason_least", minimum - target, True, reveals_runner, reveals_opponent))
        return TargetBreakdown(max(target, minimum), tuple(reasons))


@cache_per_ruleset(maxsize=1)
def _get_target_calculator(ruleset: Ruleset) -> _TargetCalculator:
    return _TargetCalculator(ruleset)
