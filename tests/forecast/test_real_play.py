"""Odds of teams, actions, checks and routes, against chases that are played through the reducer.

The tolerances are four standard errors, so a correct figure fails for fewer than 1 in 10,000 seeds.
"""

from random import Random

import pytest

from headlong import limits
from headlong.catalog.ready_scenes import load_ready_scenes
from headlong.forecast.odds import OddsSampler
from headlong.forecast.policy import get_assumed_declaration
from headlong.forecast.what_ifs import list_what_ifs
from headlong.play.reducer import apply_to_state
from tests.forecast.oracles import assert_brute_force_agrees, play_to_end
from tests.forecast.scenes import compute_step_odds, create_form_driver, start_ready_scene
from tests.support.chase_driver import LOADER
from tests.support.iterations import ITERATION_FACTOR

PLAYED_CHASE_COUNT = 150 * ITERATION_FACTOR
SCENE_NAMES = list({scene.ruleset: name for name, scene in load_ready_scenes().items()}.values())  # one of each ruleset
SCENE_NAMES = sorted({*SCENE_NAMES, "night_market", "bread_van"})

# The rules and the team style of each.
FORMS = {
    "one_member_rolls": ('team one "One"\n one member rolls', "one"),
    "every_member_rolls": ('team all "All"\n every member rolls', "all"),
    "helpers": ('team aid "Aid"\n helpers roll first\n the leader gets roll.successes dice', "aid"),
    "crew": (
        'team crew "Crew"\n the leader rolls\naction trip "Trip" at an opponent if self is not the leader\n'
        " pool run\n victim loses roll.successes / 2\nusually trip",
        "crew",
    ),
    "member_leaves": (
        'team all "All"\n every member rolls\nrule lag "Lag" after a roll if roll.successes = 2\n leave the team',
        "all",
    ),
    "opposed_check": (
        'check hide "Hide" with run against run\n get away if roll.margin > 1\n'
        'rule slip "Slip" at end of turn for each prey\n make hide',
        None,
    ),
    "deck_and_amount": (
        'check luck "Luck" roll 1 d3, without repeats\n 1: lose 1d2\n 3: gain 1\n'
        'rule draw "Draw" at start of turn for each prey\n make luck',
        None,
    ),
    "secret_action": (
        'action feint "Feint", in secret\n gain 1 if not opponent chose feint\nusually feint if self.total = 1',
        None,
    ),
}


def start_form(name):
    rules, style = FORMS[name]
    return create_form_driver(rules, 3, style=style, turn={"pool": "run"}).step


def describe_declaration(step):
    declaration = get_assumed_declaration(step.ruleset, step.state)
    fields = {"modifier": declaration.modifier, "circumstances": dict(declaration.values)}
    return (
        fields
        | {"consequence": declaration.consequence}
        | ({"pool": " + ".join(declaration.pool)} if declaration.pool else {})
    )


def assert_played_chases_agree(step, odds):
    random, turn = Random(0), describe_declaration(step)
    final_states = [play_to_end(step, turn, random) for _ in range(PLAYED_CHASE_COUNT)]
    tolerance = 2 / PLAYED_CHASE_COUNT**0.5 + 2 * (odds.margin or 0)
    for runner_id, runner in enumerate(step.state.runners):
        if runner.side != "prey":
            continue
        finals = [state.runners[runner_id] for state in final_states]
        escape_share = sum(final.status == "won" for final in finals) / PLAYED_CHASE_COUNT
        assert odds.prey_wins[runner.profile.name] == pytest.approx(escape_share, abs=tolerance)
        if step.ruleset.movement == "route":
            positions = [final.position for final in finals if final.status == "lost"]
            shares = [positions.count(index) / PLAYED_CHASE_COUNT for index in range(len(step.state.route.locations))]
            assert odds.caught_at[runner.profile.name] == pytest.approx(shares, abs=tolerance)
    mean_turns = sum(state.turn_count for state in final_states) / PLAYED_CHASE_COUNT
    assert odds.mean_turns == pytest.approx(mean_turns, rel=2 * tolerance)


def test_every_playable_bundled_ruleset_has_a_scene():
    rulesets = {load_ready_scenes()[name].ruleset for name in SCENE_NAMES}
    assert rulesets == {name for name in LOADER.list_names() if LOADER.load(name).playable}


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENE_NAMES)
def test_ready_scenes(monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_SAMPLE_COUNT", 1_500)
    step = start_ready_scene(name)
    assert_played_chases_agree(step, compute_step_odds(step))


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMS)
def test_exact_odds_of_a_form_agree_with_brute_force_and_with_play(name):
    step = start_form(name)
    assert_brute_force_agrees(step)
    assert_played_chases_agree(step, compute_step_odds(step))


@pytest.mark.slow
def test_sampled_and_exact_catches_agree_and_add_up_to_the_chance_of_losing():
    step = start_ready_scene("clay_sentinel")
    exact, sampled = compute_step_odds(step), OddsSampler(step.ruleset, step.state, 0).refine_odds(float("inf"))
    assert exact.method == "exact"
    for name, chances in exact.caught_at.items():
        assert sum(chances) == pytest.approx(1 - exact.prey_wins[name])
        assert sampled.caught_at[name] == pytest.approx(chances, abs=2 * sampled.margin)


def test_in_a_race_a_catch_counts_for_the_location_of_its_turn():
    locations = [{"name": "Gate", "pool": "run"}, {"name": "Yard", "pool": "run", "modifier": 1}]
    odds = compute_step_odds(create_form_driver("", 1, location=locations).step)
    first_miss, second_miss = (2 / 3) ** 2, (2 / 3) ** 3
    expected = [first_miss * (1 - first_miss), first_miss**2 * second_miss * (1 - second_miss)]
    assert odds.caught_at == {"Ana": pytest.approx(expected)}


def test_a_record_keeping_ruleset_is_solved_exactly():
    """`hunger` notes each round's dice in counters that never affect who wins."""
    assert compute_step_odds(start_ready_scene("before_dawn")).method == "exact"


@pytest.mark.parametrize("name", load_ready_scenes())
def test_every_ready_scene_has_what_ifs_that_change_it_without_ending_it(name):
    step = start_ready_scene(name)
    states = [apply_to_state(step.ruleset, step.state, command) for command in list_what_ifs(step.ruleset, step.state)]
    assert states
    assert all(state != step.state and not state.is_over for state in states)
