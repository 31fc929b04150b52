"""Comparisons of two rulesets, as their views show them."""

from math import inf
from statistics import fmean

import pytest

from headlong import limits, load_scene
from headlong.catalog.ready_scenes import load_ready_scenes
from headlong.deadline import NO_DEADLINE
from headlong.forecast import compare
from headlong.forecast.compare import compare_rulesets
from headlong.forecast.compared_scenes import DEFAULT_SCENE, create_cell_state, create_compared_scene
from headlong.forecast.odds import OddsSampler
from headlong.play.input.scene import Scene
from headlong.play.reducer import create_first_step
from headlong.views.comparison import build_comparison_view
from tests.forecast.rule_variants import get_variant
from tests.forecast.scenes import (
    WITS_TURN,
    compute_fox_chance,
    compute_step_odds,
    start_chase,
    start_duel,
)
from tests.support.chase_driver import LOADER, compile_house_rules


def iterate_views(first, second, scene=DEFAULT_SCENE):
    return (build_comparison_view(comparison, "en") for comparison in compare_rulesets(first, second, scene))


def build_view(first, second, scene=DEFAULT_SCENE):
    *_, comparison = compare_rulesets(first, second, scene)
    return build_comparison_view(comparison, "en")


def count_cells(view):
    return sum(cell is not None for key in ("first", "second") for row in view[key]["cells"] for cell in row)


@pytest.mark.slow
def test_a_comparison_fills_in_the_odds_of_one_duel_at_a_time():
    *_, view = views = list(iterate_views(LOADER.load("physical"), LOADER.load("d20")))
    assert list(map(count_cells, views)) == list(range(201))
    assert [view["difference"]["cells"][0][0] is None for view in views[:3]] == [True, True, False]
    first_cells, second_cells = view["first"]["cells"], view["second"]["cells"]
    assert first_cells[view["pools"].index(6)][view["pools"].index(5)] == 0.723138
    step = start_chase("d20", [{"pool": 1}], [{"pool": 3}], turn={"pool": "might", "circumstances": {"difficulty": 13}})
    assert second_cells[0][2] == pytest.approx(compute_fox_chance(step), abs=1e-6)
    assert view["difference"]["cells"][0][2] == pytest.approx(second_cells[0][2] - first_cells[0][2])
    assert "Difficulty: 13" in view["assumes"]


def test_a_comparison_without_a_difference_explains_it():
    with_rain = get_variant('category rain "Rain"\n  +1 "Wet" if self.wit > 4')
    assert build_view(get_variant(), with_rain)["assumes"].startswith("No difference here")


def test_each_ruleset_uses_the_parts_of_the_template_that_it_declares():
    ruleset = compile_house_rules(
        'circumstance wet: yes or no\ncategory wet\n+2 if self.wet\nconsequence fall "A fall"\nlose 3 successes\n'
        "at start of chase for each pursuer\ngain 1"
    )
    fox, hound = {"name": "Fox", "side": "prey", "pool": 6}, {"name": "Hound", "side": "pursuer", "pool": 5}
    runners = [hound, fox | {"circumstances": {"wet": True}}]
    scene = Scene(ruleset="house", edge="Hound", turn=WITS_TURN | {"consequence": "fall"}, runner=runners)
    view = build_view(
        LOADER.load("physical"), ruleset, create_compared_scene(ruleset, scene, NO_DEADLINE, is_whole=False)
    )
    for key, step in ("first", start_duel(edge="Hound")), ("second", create_first_step(ruleset, scene)):
        assert view[key]["cells"][5][4] == pytest.approx(compute_fox_chance(step), abs=1e-6)
    assert "Lose a success / Wits + Athletics, A fall" in view["assumes"]


@pytest.mark.slow
def test_a_whole_scene_is_played_with_each_side_s_pools_shifted():
    ruleset = compile_house_rules("target 2")

    def create_scene(prey_pools, pursuer_pool):
        runners = [{"name": f"Fox {pool}", "side": "prey", "pool": pool} for pool in prey_pools]
        runners.append({"name": "Hound", "side": "pursuer", "pool": pursuer_pool})
        return Scene(ruleset="house", edge="Hound", turn=WITS_TURN, runner=runners)

    scene = create_compared_scene(ruleset, create_scene([3, 5], 4), NO_DEADLINE, is_whole=True)
    view = build_view(ruleset, compile_house_rules("target 1"), scene)
    assert (view["pools"], view["whole_scene"]) == ([-2, -1, 0, 1, 2], True)
    for row, column, prey_pools, pursuer_pool in (2, 2, [3, 5], 4), (4, 1, [5, 7], 3):
        odds = compute_step_odds(create_first_step(ruleset, create_scene(prey_pools, pursuer_pool)))
        tolerance = 2 * view["first"]["margins"][row][column] + 1e-6
        assert view["first"]["cells"][row][column] == pytest.approx(fmean(odds.prey_wins.values()), abs=tolerance)


@pytest.mark.slow
@pytest.mark.parametrize("name", {scene.ruleset: name for name, scene in load_ready_scenes().items()}.values())
def test_every_bundled_ruleset_plays_a_duel_and_a_whole_scene_in_which_pools_matter(name):
    ruleset = LOADER.load(load_scene(name).ruleset)

    def sample_chance(cell_ruleset, scene, prey_value, pursuer_value):
        sampler = OddsSampler(*create_cell_state(cell_ruleset, scene, prey_value, pursuer_value), seed=0)
        return fmean(sampler.refine_odds(inf, is_first_estimate=True).prey_wins.values())

    scene = create_compared_scene(ruleset, load_scene(name), NO_DEADLINE, is_whole=True)
    assert sample_chance(ruleset, DEFAULT_SCENE, 8, 2) > sample_chance(ruleset, DEFAULT_SCENE, 2, 8)
    assert sample_chance(ruleset, scene, 2, -2) > sample_chance(ruleset, scene, -2, 2)
    for other_name in "physical", "obstacles":
        assert 0 <= sample_chance(LOADER.load(other_name), scene, 0, 0) <= 1


def test_an_unfinished_sample_is_not_a_loss(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SAMPLED_TURNS", 2)
    monkeypatch.setattr(compare, "POOL_SIZES", range(4, 5))
    ruleset = compile_house_rules("target 9000")
    view = build_view(ruleset, ruleset)
    assert view["first"]["cells"] == [[0.5]]
    assert view["first"]["margins"][0][0] >= 0.5
    assert "half a win" in view["assumes"]


@pytest.mark.parametrize("name", ["obstacles", "locations"])
def test_a_template_without_a_route_gets_the_default_one(name):
    ruleset, runners = LOADER.load(name), [{"name": side, "side": side} for side in ("prey", "pursuer")]
    scene = create_compared_scene(ruleset, Scene(ruleset=name, runner=runners), NO_DEADLINE, is_whole=False)
    _, state = create_cell_state(ruleset, scene, 5, 5)
    assert state.route == create_cell_state(ruleset, DEFAULT_SCENE, 5, 5)[1].route
    assert len(state.route.locations) > state.runners[0].position > state.runners[1].position
