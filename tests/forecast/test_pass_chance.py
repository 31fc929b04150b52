"""The chance of a turn's roll and of a location's checks, under each definition of passing."""

import pytest

from headlong.deadline import Deadline, DeadlineExceededError
from headlong.forecast.pass_chance import compute_pass_chance
from headlong.play.mechanics.roll_plans import create_pool_context, plan_roll
from headlong.play.mechanics.roll_requests import RollRequest
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import TurnDeclaration
from tests.forecast.rule_variants import compile_variant
from tests.forecast.scenes import start_chase
from tests.support.chase_driver import LOADER, ChaseDriver

TURN_ROLL = RollRequest(0, "turn")
RULES = """
ruleset "Checks"
no edge
runners move along the route
group skill "Skills"
trait climb "Climb": skill
trait swim "Swim": skill
pools skill
dice
  roll 1 d20 plus the pool
outcome failure "Failure"
  looks bad
outcome success "Success" if roll.margin >= {margin} or roll.highest = 20
  looks good
"""


def list_chances(text, *, margin="0"):
    """Return the chances of a runner with Climb 4 and Swim 0 against 15 and 30, for the roll or for the action."""
    runners = {"name": "Fox", "side": "prey", "traits": {"climb": 4, "swim": 0}}, {"name": "Hound", "side": "pursuer"}
    driver = ChaseDriver(
        *runners,
        rules=LOADER.load_text("checks", RULES.format(margin=margin) + text),
        edge=None,
        location=[{"name": "Cliff", "checks": {"climb": 15, "swim": 30}}],
    )
    prompt = driver.send_command("declare").get_view()["prompts"][0]
    return [check["chance"] for check in (prompt["actions"][0] if prompt["kind"] == "act" else prompt)["checks"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  gain 1 if roll.margin >= 5\ntarget 3", [0.25, 0]),
        ("  gain 1d3\ntarget 3", [0.5, 0.05]),
        ("  move 1\nno target", [0.5, 0.05]),
        ("no target\nno roll each turn\naction go\n pool of the location\n move 1 if outcome is success", [0.5, 0.05]),
        ("no target\nno roll each turn\naction go\n pool of the location\n move 1 if roll.margin >= 0", [0.5, 0]),
    ],
    ids=["gain", "gain of dice", "outcome", "outcome of an action", "margin"],
)
def test_a_checks_chance_follows_what_passing_means(text, expected):
    assert list_chances(text) == pytest.approx(expected)


def test_an_outcome_can_read_other_runners():
    assert list_chances("no target", margin="highest climb of everyone") == pytest.approx([0.3, 0.05])


def plan_prey_roll(ruleset, pool_size, declaration):
    step = start_chase(ruleset, prey=[{"pool": pool_size}])
    state = WorkingState(step.ruleset, step.state._replace(last_declaration=declaration))
    return state, plan_roll(create_pool_context(state, 0, declaration.pool, declaration))


@pytest.mark.parametrize(
    ("ruleset", "pool_size", "declaration", "expected"),
    [
        ("physical", 5, TurnDeclaration(("wits", "athletics"), None), 1 - 0.7**5),
        ("physical", 0, TurnDeclaration(("wits", "athletics"), None), 0.1),
        ("clocks", 2, TurnDeclaration(("dash",), None), 0.75),
        ("clocks", 0, TurnDeclaration(("dash",), None), 0.25),
        ("d20", 3, TurnDeclaration(("might",), None, values=frozenset({("difficulty", 14)})), 0.5),
        ("d20", 3, TurnDeclaration(("might",), None, values=frozenset({("difficulty", 19)})), 0.25),
        ("d20", 3, TurnDeclaration(("might",), None, values=frozenset({("difficulty", 30)})), 0.05),
    ],
)
def test_a_turn_roll_passes_if_it_gains(ruleset, pool_size, declaration, expected):
    state, plan = plan_prey_roll(ruleset, pool_size, declaration)
    assert compute_pass_chance(state, TURN_ROLL, plan, 0) == pytest.approx(expected)


def test_an_expired_deadline_raises_and_caches_no_partial_chance():
    state, plan = plan_prey_roll(compile_variant(), 2, TurnDeclaration(("run",), None))
    with pytest.raises(DeadlineExceededError):
        compute_pass_chance(WorkingState(state.ruleset, state.to_state(), deadline=Deadline(0)), TURN_ROLL, plan, 0)
    assert compute_pass_chance(state, TURN_ROLL, plan, 0) == pytest.approx(5 / 9)
