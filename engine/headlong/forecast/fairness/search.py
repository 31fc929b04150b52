"""Finds the smallest changes that bring a chance to its target.

Each parameter is searched alone, by galloping and interpolation. If too few reach the target, the nearest changes are
extended by a second parameter, and then a third. Sampled estimates are refined only while they are near the target.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from headlong.forecast.clock import read_clock
from headlong.forecast.escape_chance import MAX_EXACT_BRANCH_COUNT, EscapeChance, sample_escape_chance, summarize_odds
from headlong.forecast.fairness.edits import can_be_batched
from headlong.forecast.fairness.parameters import Edit, Parameter, list_parameters
from headlong.forecast.fairness.problems import FairnessProblem
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError
from headlong.play.model.state import ChaseState
lazy from headlong.forecast.odds import OddsSampler, solve_odds

TOLERANCE = 0.03  # a chance this near its target has reached it
TIMEOUT_SECONDS = 30
MAX_PROPOSALS = 5
_SUFFICIENT_PROPOSALS = 3
_MAX_PARAMETERS = 3  # in one change
_EXTENDED_CHANGE_COUNT = 3  # of the nearest changes, in each round
_PROBE_SIZES = (2, 6)  # in units of a parameter
_CHOICE_SIZE = 1.5  # in units, of a change to a value that is not a number
_ESTIMATE_TIMEOUT_SECONDS = 3
_PROBE_MARGIN = 0.04
_FINAL_MARGIN = 0.02
_NEGLIGIBLE_DIFFERENCE = 0.004
_INVALID_PROGRESS = 1.0  # a change that is refused or stalls the chase counts as having gone too far
_MAX_UNDECIDED_CHANCE = 0.05  # a change may not stall the chase beyond this, or beyond the next
_MAX_MEAN_TURNS = 30


class ParameterChange(NamedTuple):
    parameter: Parameter
    edits: tuple[Edit, ...]
    size: float  # in units of `parameter`


type Change = tuple[ParameterChange, ...]


class Proposal(NamedTuple):
    change: Change
    estimate: EscapeChance


class _Probe(NamedTuple):
    amount: int  # added to a numeric parameter
    progress: float  # how far that moves the chance toward the target
    margin: float


@dataclass
class SearchResult:
    current: EscapeChance
    proposals: list[Proposal] = field(default_factory=list)  # that reach the target, the smallest first
    near_misses: list[Proposal] = field(default_factory=list)  # the nearest first; only at the end, with no proposal
    searched_count: int = 0  # of `parameter_count`
    parameter_count: int = 0  # grows with each round
    is_finished: bool = False
    has_timed_out: bool = False


def list_edits(change: Change) -> tuple[Edit, ...]:
    return tuple(edit for part in change for edit in part.edits)


def _get_size(proposal: Proposal) -> float:
    """Each further parameter and each further setting makes a change larger."""
    return sum(part.size * len(part.edits) ** 0.25 + 1 for part in proposal.change)


def _is_stalled(estimate: EscapeChance) -> bool:
    return estimate.undecided >= _MAX_UNDECIDED_CHANCE or (estimate.mean_turns or 0) >= _MAX_MEAN_TURNS


def _narrow_bracket(probe_amount: Callable[[int], _Probe], low: _Probe, high: _Probe, progress: float) -> None:
    """Probe between `low` and `high` for the least amount that makes `progress`, as far as the margins can tell."""
    while abs(width := high.amount - low.amount) > 1:
        if any(abs(end.progress - progress) < min(end.margin, TOLERANCE) / 2 for end in (low, high)):
            return
        fraction = min(max((progress - low.progress) / (high.progress - low.progress), 0.3), 0.7)
        middle = probe_amount(low.amount + round(width * fraction))
        low, high = (low, middle) if middle.progress >= progress else (middle, high)


def search_changes(ruleset: Ruleset, problem: FairnessProblem, seed: int = 0) -> Iterator[SearchResult]:
    """Yield one result repeatedly, as it grows. It ends finished."""
    return _Search(ruleset, problem, seed).iterate_results()


class _Search:
    def __init__(self, ruleset: Ruleset, problem: FairnessProblem, seed: int) -> None:
        self._ruleset, self._problem, self._seed = ruleset, problem, seed
        self._prey_names = [problem.state.runners[prey_id].profile.name for prey_id in problem.prey_ids]
        self._end_time = read_clock() + TIMEOUT_SECONDS
        self._estimates: dict[tuple[Edit, ...], EscapeChance | None] = {}
        self._effective_parameters: dict[Parameter, None] = {}  # an ordered set
        self._refined_estimates: dict[EscapeChance, EscapeChance] = {}  # by the first estimate of the same sample
        self._running_ids = WorkingState(ruleset, problem.apply_edits(ruleset, ())).list_running()
        self._misses: list[Proposal] = []
        self._is_solvable = True
        current = self._compute_estimate((), is_final=True)
        assert current is not None
        self._is_solvable = not current.margin
        self._result = SearchResult(current)

    def iterate_results(self) -> Iterator[SearchResult]:
        result = self._result
        if self._get_error(result.current) > TOLERANCE:
            for base, parameter in self._iterate_steps():
                yield result
                if read_clock() > self._end_time:
                    result.has_timed_out = True
                    break
                if proposal := self._search_parameter(base, parameter):
                    self._record_proposal(proposal)
                result.searched_count += 1
            if not result.proposals:
                near_misses = filter(None, map(self._confirm_proposal, self._list_nearest(self._misses)))
                result.near_misses = self._list_nearest(list(near_misses))
        result.is_finished, result.parameter_count = True, result.searched_count
        yield result

    def _iterate_steps(self) -> Iterator[tuple[Proposal, Parameter]]:
        """Yield each change to extend with each parameter to extend it by, until there are enough proposals."""
        result, problem = self._result, self._problem
        state = WorkingState(self._ruleset, problem.state)
        parameters = list_parameters(state, problem.prey_ids, has_started=problem.scene is None)
        result.parameter_count = len(parameters)
        for parameter in parameters:
            if parameter.is_primary or len(result.proposals) < _SUFFICIENT_PROPOSALS:
                yield Proposal((), result.current), parameter
        for length in range(1, _MAX_PARAMETERS):
            bases = self._list_nearest([miss for miss in self._misses if len(miss.change) == length])
            steps = [
                (base, parameter)
                for parameter in self._effective_parameters
                for base in bases
                if self._can_extend(base.change, parameter)
            ]
            result.parameter_count = result.searched_count + len(steps)
            for step in steps:
                if len(result.proposals) >= _SUFFICIENT_PROPOSALS - length:
                    return
                yield step

    def _can_extend(self, change: Change, parameter: Parameter) -> bool:
        edits, settings = list_edits(change), set(parameter.settings)
        parameters = {parameter, *(part.parameter for part in change)}
        return (
            settings.isdisjoint(edit.setting for edit in edits)
            and (self._problem.scene is not None or can_be_batched((*edits, Edit(parameter.settings[0], 0))))
            and not any(parameters >= {part.parameter for part in other.change} for other in self._result.proposals)
        )

    def _list_nearest(self, proposals: list[Proposal]) -> list[Proposal]:
        """A small change is preferred to a large one that is only slightly nearer."""
        ranked = sorted(proposals, key=lambda item: self._get_error(item.estimate) + _get_size(item) / 200)
        return list({frozenset(list_edits(item.change)): item for item in ranked}.values())[:_EXTENDED_CHANGE_COUNT]

    def _record_proposal(self, proposal: Proposal) -> None:
        if self._get_error(proposal.estimate) <= TOLERANCE + proposal.estimate.margin / 2:
            if (confirmed := self._confirm_proposal(proposal)) is None:
                return
            proposal = confirmed
        if self._get_error(proposal.estimate) > TOLERANCE:
            self._misses.append(proposal)
        elif proposal.change[0].parameter.is_primary or all(
            proposal.estimate != other.estimate
            for other in self._result.proposals  # else it is an equivalent one
        ):
            self._result.proposals = sorted([*self._result.proposals, proposal], key=_get_size)[:MAX_PROPOSALS]

    def _confirm_proposal(self, proposal: Proposal) -> Proposal | None:
        """Refine the estimate of `proposal`. Return None if that shows it to be no improvement."""
        estimate: EscapeChance | None = proposal.estimate
        if proposal.estimate.margin > _FINAL_MARGIN:
            estimate = self._compute_estimate(list_edits(proposal.change), is_final=True)
        is_nearer = estimate is not None and self._is_nearer(estimate, self._result.current)
        return Proposal(proposal.change, estimate) if estimate and is_nearer else None

    def _search_parameter(self, base: Proposal, parameter: Parameter) -> Proposal | None:
        """Return `base` with the value of `parameter` that is nearest the target, if it is nearer than `base`."""
        if parameter.choices:
            parts = (ParameterChange(parameter, parameter.assign_value(v), _CHOICE_SIZE) for v in parameter.choices)
            candidates = [candidate for part in parts if (candidate := self._extend_change(base, part))]
        else:
            candidates = self._search_amounts(base, parameter)
        if any(abs(item.estimate.chance - base.estimate.chance) > item.estimate.margin + 1e-6 for item in candidates):
            self._effective_parameters[parameter] = None
        if not candidates:
            return None
        max_error = min(self._get_error(item.estimate) for item in candidates) + _NEGLIGIBLE_DIFFERENCE
        best = min((item for item in candidates if self._get_error(item.estimate) <= max_error), key=_get_size)
        return best if self._is_nearer(best.estimate, base.estimate) else None

    def _search_amounts(self, base: Proposal, parameter: Parameter) -> list[Proposal]:
        """Return the probed shifts of a numeric `parameter`, which include the nearest if the chance is monotonic."""
        proposals: list[Proposal] = []
        sign = 1 if base.estimate.chance < self._problem.target_chance else -1

        def probe_amount(amount: int) -> _Probe:
            edits = parameter.shift_values(amount)
            size = max((abs(int(edit.value) - int(edit.setting.value)) for edit in edits), default=0) / parameter.unit
            if proposal := self._extend_change(base, ParameterChange(parameter, edits, size)):
                proposals.append(proposal)
                return _Probe(
                    amount, (proposal.estimate.chance - base.estimate.chance) * sign, proposal.estimate.margin
                )
            return _Probe(amount, _INVALID_PROGRESS if edits else 0, 0)

        distance = self._get_error(base.estimate)
        for direction in 1, -1:
            low = high = origin = _Probe(0, 0, 0)
            for size in _PROBE_SIZES:
                low, high = high, probe_amount(direction * round(size * parameter.unit))
                if high.progress >= distance or high.progress < -high.margin - _NEGLIGIBLE_DIFFERENCE:
                    break
            if high.progress >= distance:
                _narrow_bracket(probe_amount, low, high, distance)
            elif high.progress <= high.margin + _NEGLIGIBLE_DIFFERENCE:
                continue
            elif not high.margin:  # a smaller amount may get as far
                _narrow_bracket(probe_amount, origin, high, high.progress - _NEGLIGIBLE_DIFFERENCE)
            if high.progress != _INVALID_PROGRESS:
                break
        return proposals

    def _extend_change(self, base: Proposal, part: ParameterChange) -> Proposal | None:
        """Return None if `part` changes nothing, or the result is invalid."""
        change = (*base.change, part)
        if part.edits and (edits := list_edits(change)) not in self._estimates:
            self._estimates[edits] = self._compute_estimate(edits, is_final=False)
        estimate = self._estimates[list_edits(change)] if part.edits else None
        return estimate and Proposal(change, estimate)

    def _compute_estimate(self, edits: tuple[Edit, ...], *, is_final: bool) -> EscapeChance | None:
        """Return None if `edits` are refused, end a runner's chase at once, or stall the chase."""
        try:
            state = self._problem.apply_edits(self._ruleset, edits)
        except CommandError:
            return None
        if edits and any(state.runners[i].status != "running" for i in self._running_ids):
            return None
        end_time = read_clock() + _ESTIMATE_TIMEOUT_SECONDS
        if self._is_solvable and (odds := solve_odds(self._ruleset, state, end_time, MAX_EXACT_BRANCH_COUNT)):
            estimate = summarize_odds(odds, self._prey_names)
        else:
            estimate = self._sample_estimate(state, is_final)
        return None if edits and _is_stalled(estimate) and not _is_stalled(self._result.current) else estimate

    def _sample_estimate(self, state: ChaseState, is_final: bool) -> EscapeChance:
        """All states get the same dice, so two whose first samples agree exactly are taken to have the same odds."""

        def is_sufficient(estimate: EscapeChance) -> bool:
            if is_final:
                return estimate.margin <= _FINAL_MARGIN
            return estimate.margin <= max(_PROBE_MARGIN, self._get_error(estimate)) or _is_stalled(estimate)

        sampler = OddsSampler(self._ruleset, state, self._seed)
        first_estimate = sample_escape_chance(sampler, _ESTIMATE_TIMEOUT_SECONDS, lambda _: True, self._prey_names)
        estimate = self._refined_estimates.get(first_estimate, first_estimate)
        if not is_sufficient(estimate):
            estimate = sample_escape_chance(sampler, _ESTIMATE_TIMEOUT_SECONDS, is_sufficient, self._prey_names)
            self._refined_estimates[first_estimate] = estimate
        return estimate

    def _get_error(self, estimate: EscapeChance) -> float:
        return abs(estimate.chance - self._problem.target_chance)

    def _is_nearer(self, estimate: EscapeChance, other: EscapeChance) -> bool:
        noise = max((estimate.margin + other.margin) / 2, _NEGLIGIBLE_DIFFERENCE)
        return self._get_error(estimate) < self._get_error(other) - noise
