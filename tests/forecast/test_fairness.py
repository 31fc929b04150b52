"""The search for fair changes, under every bundled ruleset."""

import pytest

from headlong.catalog.ready_scenes import load_ready_scenes
from headlong.deadline import NO_DEADLINE
from headlong.forecast.escape_chance import EscapeChance, summarize_odds
from headlong.forecast.fairness import search
from headlong.forecast.fairness.parameters import list_parameters
from headlong.forecast.fairness.problems import create_chase_problem, create_scene_problem
from headlong.forecast.fairness.search import ParameterChange, Proposal, SearchResult, list_edits, search_changes
from headlong.forecast.odds import compute_odds
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError
from headlong.session.scene_names import canonicalize_scene
from headlong.views.fair_changes import build_fair_changes_view
from tests.forecast.rule_variants import get_variant
from tests.forecast.scenes import RUN_TURN, start_chase, start_ready_scene
from tests.support.chase_driver import LOADER

# For each ruleset, the ready scene with the fewest runners.
SMALLEST_SCENES = {
    scene.ruleset: name for name, scene in sorted(load_ready_scenes().items(), key=lambda item: -len(item[1].runner))
}


def create_problems(name, target_chance=0.5):
    """Return the ruleset of the ready scene `name`, its problem in set-up, and its problem in play."""
    scene = load_ready_scenes()[name]
    ruleset = LOADER.load(scene.ruleset)
    return (
        ruleset,
        create_scene_problem(ruleset, canonicalize_scene(scene, ruleset), NO_DEADLINE, target_chance, None),
        create_chase_problem(ruleset, start_ready_scene(name).state, target_chance, None),
    )


def finish_search(step, target_chance, prey_name=None):
    *_, result = search_changes(step.ruleset, create_chase_problem(step.ruleset, step.state, target_chance, prey_name))
    return result


@pytest.mark.parametrize("name", load_ready_scenes())
def test_every_parameter_can_be_changed_and_described(name):
    ruleset, *problems = create_problems(name)
    estimate = EscapeChance(0.5, 0, 0, 1)
    for problem in problems:
        state, proposals = WorkingState(ruleset, problem.state), []
        for parameter in list_parameters(state, problem.prey_ids, has_started=problem.scene is None):
            options = (
                map(parameter.assign_value, parameter.choices)
                if parameter.choices
                else map(parameter.shift_values, (-1, 1))
            )
            for edits in filter(None, options):
                try:
                    assert problem.apply_edits(ruleset, edits) != problem.apply_edits(ruleset, ())
                except CommandError as error:
                    assert edits[0].setting.owner == "turn", error  # a turn cannot always start
                proposals.append(Proposal((ParameterChange(parameter, edits, 1),), estimate))
        for language in "en", "ru":
            view = build_fair_changes_view(ruleset, problem, SearchResult(estimate, proposals), None, language)
            labels = [change["label"] for change in view["changes"]]
            assert len(set(labels)) == len({list_edits(change) for change, _ in proposals}) > 3


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALLEST_SCENES.values())
def test_a_change_is_found_under_every_ruleset(name, monkeypatch):
    monkeypatch.setattr(search, "TIMEOUT_SECONDS", 600)
    monkeypatch.setattr(search, "TOLERANCE", 0.06)
    monkeypatch.setattr(search, "_FINAL_MARGIN", 0.04)
    ruleset, _, problem = create_problems(name)
    problem = problem._replace(
        target_chance=0.25 if next(search_changes(ruleset, problem)).current.chance > 0.45 else 0.7
    )
    result = next(result for result in search_changes(ruleset, problem) if result.proposals or result.is_finished)
    assert result.proposals[0].estimate.chance == pytest.approx(problem.target_chance, abs=0.06)


@pytest.mark.slow
@pytest.mark.parametrize("target_chance", [0.1, 0.35, 0.9])
def test_no_smaller_amount_of_a_parameter_is_nearer_the_target(target_chance):
    step = start_chase(get_variant(), [{"pool": 4}], [{"pool": 4}], turn=RUN_TURN)
    problem = create_chase_problem(step.ruleset, step.state, target_chance, None)

    def compute_error(edits):
        state = problem.apply_edits(step.ruleset, edits)
        return abs(summarize_odds(compute_odds(step.ruleset, state)).chance - target_chance)

    proposals = finish_search(step, target_chance).proposals
    assert proposals
    for change, _ in proposals:
        assert (error := compute_error(list_edits(change))) <= search.TOLERANCE
        parameter, edits, _ = change[-1]
        if not parameter.choices:
            amount = edits[0].value - edits[0].setting.value
            for smaller_amount in range(0, amount, 1 if amount > 0 else -1):
                assert compute_error((*list_edits(change[:-1]), *parameter.shift_values(smaller_amount))) > error


@pytest.mark.slow
def test_the_chance_of_one_prey_can_be_the_target():
    step = start_chase(get_variant(), [{"pool": 2}, {"pool": 6}], [{"pool": 4}], turn=RUN_TURN)
    result = finish_search(step, 0.5, "Fox")
    problem = create_chase_problem(step.ruleset, step.state, 0.5, "Fox")
    state = problem.apply_edits(step.ruleset, list_edits(result.proposals[0].change))
    assert compute_odds(step.ruleset, state).prey_wins["Fox"] == pytest.approx(0.5, abs=search.TOLERANCE + 0.02)


def test_the_nearest_changes_are_listed_if_none_reaches_the_target():
    # Only the first roll counts, and it fails a third of the time whatever the pool.
    rules = 'dice\n  roll 1 d6, succeed on 3\ntarget 1\nrule late "Late" at end of turn\n  pursuers win\n'
    result = finish_search(start_chase(get_variant(rules), [{"pool": 4}], [{"pool": 4}], turn=RUN_TURN), 0.01)
    assert result.proposals == []
    assert 0.04 < result.near_misses[0].estimate.chance < result.current.chance
