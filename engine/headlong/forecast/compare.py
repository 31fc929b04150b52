"""Compares the balance of two rulesets: the prey's chance to escape, for each pair of the two sides' pools."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from headlong import limits
from headlong.forecast.clock import read_clock
from headlong.forecast.compared_scenes import POOL_SHIFTS, POOL_SIZES, ComparedScene, create_cell_state
from headlong.forecast.escape_chance import MAX_EXACT_BRANCH_COUNT, EscapeChance, sample_escape_chance, summarize_odds
from headlong.language.model.ruleset import Ruleset
lazy from headlong.forecast.odds import OddsSampler, solve_odds

CELL_MARGIN = 0.02  # at which a sampled cell is final
_EXACT_TIMEOUT_SECONDS = 3.0  # of one cell
_MAX_EXACT_FAILURES = 2  # in a row, after which the other cells of that ruleset are sampled
_FIRST_ESTIMATE_TIMEOUT_SECONDS = 0.5

type CellKey = tuple[int, int, int]  # the prey's value, the pursuer's value, and the index of the ruleset


@dataclass
class RulesetComparison:
    rulesets: tuple[Ruleset, Ruleset]
    scene: ComparedScene
    cells: dict[CellKey, EscapeChance] = field(default_factory=dict)  # those that have an estimate
    final_count: int = 0  # of the cells that will not change again

    @property
    def axis_values(self) -> range:
        return POOL_SHIFTS if self.scene.is_whole else POOL_SIZES

    @property
    def cell_count(self) -> int:
        return len(self.axis_values) ** 2 * len(self.rulesets)

    def get_progress(self) -> tuple[int, int]:
        """Return the completed and the total number of steps. Each cell has two: its first value, and its final one."""
        return len(self.cells) + self.final_count, 2 * self.cell_count


def compare_rulesets(first: Ruleset, second: Ruleset, scene: ComparedScene) -> Iterator[RulesetComparison]:
    """Yield one comparison of two playable rulesets: empty, and again after each change. It ends complete.

    Every cell gets its exact chance or a first estimate before any estimate is refined. Values of `scene` that a
    ruleset does not declare have no effect.
    """
    yield (comparison := RulesetComparison((first, second), scene))
    end_time = read_clock() + limits.COMPARE_TIMEOUT_SECONDS / 2
    samplers: dict[CellKey, OddsSampler] = {}
    failure_counts: Counter[int] = Counter()
    for key in product(comparison.axis_values, comparison.axis_values, range(2)):
        prey_value, pursuer_value, index = key
        ruleset, state = create_cell_state(comparison.rulesets[index], scene, prey_value, pursuer_value)
        is_solvable = state.is_over or failure_counts[index] < _MAX_EXACT_FAILURES
        solve_end_time = read_clock() + _EXACT_TIMEOUT_SECONDS
        if is_solvable and (odds := solve_odds(ruleset, state, solve_end_time, MAX_EXACT_BRANCH_COUNT)):
            failure_counts[index] = 0
            comparison.cells[key] = summarize_odds(odds)
            comparison.final_count += 1
        else:
            failure_counts[index] += 1
            samplers[key] = OddsSampler(ruleset, state, seed=0)
            comparison.cells[key] = sample_escape_chance(samplers[key], _FIRST_ESTIMATE_TIMEOUT_SECONDS, lambda _: True)
        yield comparison
    for key in list(samplers):
        timeout_seconds, sampler = (end_time - read_clock()) / len(samplers), samplers.pop(key)
        if not _is_precise(comparison.cells[key]):
            comparison.cells[key] = sample_escape_chance(sampler, timeout_seconds, _is_precise)
        comparison.final_count += 1
        yield comparison


def _is_precise(estimate: EscapeChance) -> bool:
    """More samples would not remove the part of the margin that is due to unfinished ones."""
    return estimate.margin <= CELL_MARGIN + estimate.undecided * 0.6
