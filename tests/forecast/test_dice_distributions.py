"""The distributions of every form of dice, against all the ways in which live play can throw them."""

from collections import Counter
from random import Random

import pytest

from headlong.forecast.distributions import RollFields, get_exact_distribution, select_roll_fields
from headlong.language.model.dice_declaration import RollStatistic
from headlong.play.handlers.roll_commands import prepare_roll
from headlong.play.mechanics.dice import roll_dice, summarize_dice
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.rolls import DiceGroup, DiceSpec
from tests.support.chase_driver import LOADER
from tests.support.dice_recipes import format_dice_ruleset, load_recipe, start_turn

RULESET = LOADER.load("physical")  # it only holds the cache
MAX_FACE_COUNT = 7
STATISTICS = (
    RollStatistic("count", "", 1, 1),
    RollStatistic("count", "b", 3, 99),
    *(RollStatistic(kind, group) for kind in ("fumbles", "highest", "lowest", "successes", "sum") for group in "ab"),
)


def enumerate_rolls(spec):
    """Return the probability of each result that takes at most MAX_FACE_COUNT faces, and that of all the others."""
    probabilities, prefixes = Counter(), [((), 1.0)]
    while prefixes:
        faces, probability = prefixes.pop()
        remaining_faces = list(reversed(faces))

        def roll_die(sides, remaining_faces=remaining_faces):
            if not remaining_faces:
                raise LookupError(sides)
            return remaining_faces.pop()

        try:
            probabilities[summarize_dice(spec, roll_dice(spec, roll_die))] += probability
        except LookupError as error:
            if len(faces) < MAX_FACE_COUNT:
                prefixes += [((*faces, face + 1), probability / error.args[0]) for face in range(error.args[0])]
    return probabilities, 1 - sum(probabilities.values())


def assert_distribution_is_exact(spec, fields, project=lambda result: result):
    rolls, omitted_probability = enumerate_rolls(spec)
    expected, actual = Counter(), Counter()
    for result, probability in rolls.items():
        expected[project(result)] += probability
    for result, probability in get_exact_distribution(RULESET, spec, fields):
        actual[project(result)] += probability
    assert sum(actual.values()) == pytest.approx(1)
    assert omitted_probability < 0.05
    assert {key for key, probability in expected.items() if actual[key] < probability - 1e-9} == set()


def plan_spec(ruleset, skill, **fox_fields):
    chase = start_turn(ruleset, skill, **fox_fields)
    return prepare_roll(WorkingState(ruleset, chase.state), 0, None, []).plan.spec


@pytest.mark.parametrize("seed", range(60))
def test_random_groups_agree_with_enumerated_rolls(seed):
    choose = Random(seed).choice
    groups = DiceGroup(4, choose([0, 1, 2]), "a", can_fumble=choose([True, False])), DiceGroup(3, 1, "b")
    keep, again = choose(["all", "highest", "lowest"]), choose([None, 4])
    adds_up = again is not None and (keep != "all" or choose([True, False]))
    statistics = tuple(sorted(Random(seed).sample(STATISTICS, choose([0, 1, 2]))))
    spec = DiceSpec(
        sides=4,
        dice_count=groups[0].dice_count + 1,
        plus=choose([None, -1]),
        succeed=3,
        fumble=1,
        again=again,
        rote=keep == "all" and not adds_up and choose([True, False]),
        keep=keep,
        keep_count=choose([0, 1, 1, 2, 2, 5]),
        groups=groups,
        is_again_on_highest=choose([True, False]),
        adds_up=adds_up,
        statistics=statistics,
    )
    assert_distribution_is_exact(spec, RollFields(True, True, True, True, True, True, statistics))


@pytest.mark.parametrize(
    "dice_lines",
    [
        "roll 1 d100 under 45, with 1 bonus die",
        "roll 1 d100 under 45, with -1 bonus dice",
        "roll 2 d6 under 7, plus 1, with 1 bonus die",
        "roll d10, succeed on 6, 1 of them as red\nextra successes 2 * (count of 10 / 2) - count of 1 in red",
        "roll d6, keep highest 2\nextra successes if roll.total > 4 * self.luck then roll.lowest else 0",
    ],
)
@pytest.mark.parametrize("field", ["score", "successes", "highest"])
def test_one_tracked_field_agrees_with_enumerated_rolls(dice_lines, field):
    spec = plan_spec(LOADER.load_text("dice", format_dice_ruleset(dice_lines)), 3)
    fields = select_roll_fields(frozenset({f"roll.{field}"}))
    assert_distribution_is_exact(spec, fields, lambda result: getattr(result, field))
    values = [getattr(result, field) for result, _ in get_exact_distribution(RULESET, spec, fields)]
    assert len(values) == len(set(values))


def test_a_deck_is_uniform_over_its_remaining_faces():
    fields = select_roll_fields(frozenset({"roll.score"}))
    distribution = get_exact_distribution(RULESET, DiceSpec(6, 1, excluded_faces=(1, 4)), fields)
    assert {result.score: probability for result, probability in distribution} == dict.fromkeys((2, 3, 5, 6), 0.25)


@pytest.mark.parametrize(
    ("game", "skill", "is_counted", "expected"),
    [
        ("Savage Worlds", 8, lambda result: result.total >= 4, 1 - 3 / 8 * 3 / 6),
        ("Savage Worlds", 4, lambda result: result.total >= 8, 1 - 15 / 16 * 31 / 36),
        ("Blades in the Dark", 4, lambda result: result.statistics[0][1] >= 2, 1 - (625 + 500) / 1296),
    ],
)
def test_chances_that_have_a_closed_form(game, skill, is_counted, expected):
    ruleset = load_recipe(game)
    distribution = get_exact_distribution(ruleset, plan_spec(ruleset, skill), select_roll_fields(ruleset.dependencies))
    assert sum(probability for result, probability in distribution if is_counted(result)) == pytest.approx(expected)
