"""Every loop whose length a ruleset and the number of runners multiply checks the deadline."""

import pytest

from headlong.deadline import DeadlineExceededError
from headlong.play.examples import run_checks
from headlong.play.handlers.roll_commands import prepare_roll
from headlong.play.input.scene import Scene
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.effects import apply_effects, apply_rules, check_end_conditions
from headlong.play.mechanics.roll_plans import select_contest_pool
from headlong.play.mechanics.rolling_order import compute_rolling_order
from headlong.play.mechanics.targets import compute_target
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.reducer import apply_command, create_first_step
from headlong.play.script import play_script
from headlong.play.summary import summarize_step
from headlong.play.upgrade import upgrade_step
from tests.play.support import downgrade_to_format_1
from tests.support.chase_driver import (
    COMMAND_ADAPTER,
    LOADER,
    POOL,
    ChaseDriver,
    compile_house_rules,
    create_prey,
    create_pursuer,
)

SIDE_SIZE = 30
RUNNERS = [
    *(create_prey(f"Prey {index}") for index in range(SIDE_SIZE)),
    *(create_pursuer(f"Pursuer {index}") for index in range(SIDE_SIZE)),
]
SLOW_RULES = "\n".join(
    [
        "define d0 = self.wits + opponent.wits",
        *(f"define d{depth + 1} = max(d{depth}, d{depth})" for depth in range(6)),
        "category slow",
        *[" +min(1, d6)"] * 34,
        "consequence each_opponent\n every opponent loses 1",
        "consequence many_effects",
        *[" add 1 to beats"] * SIDE_SIZE,
        "at start of turn for each runner if turn > 100\n gain 1",
        "choice repeated before a roll, up to 20 times\n +1 dice",
    ]
)


class CountingDeadline:
    """Expires after `allowed_count` checks, regardless of the time."""

    def __init__(self, allowed_count):
        self.remaining_count = allowed_count

    def check(self):
        self.remaining_count -= 1
        if self.remaining_count < 0:
            raise DeadlineExceededError(0)


@pytest.fixture(scope="module")
def ruleset():
    return compile_house_rules(SLOW_RULES)


@pytest.fixture
def driver(ruleset):
    return ChaseDriver(*RUNNERS, rules=ruleset).declare_turn()


def apply_consequence_effects(state, name):
    apply_effects(RunnerContext(state, 0), state.ruleset.consequences[name].effects)


def check_endings_of_all_runners(state):
    state.changed_ids.update(state.list_running())
    check_end_conditions(state)


LOOPS = {
    "opponents of a target": (lambda state: compute_target(state, 0), SIDE_SIZE),
    "effects": (lambda state: apply_consequence_effects(state, "many_effects"), SIDE_SIZE),
    "subjects of an effect": (lambda state: apply_consequence_effects(state, "each_opponent"), SIDE_SIZE),
    "runners of a rule": (lambda state: apply_rules(state, "start of turn"), len(RUNNERS)),
    "runners of an ending": (check_endings_of_all_runners, len(RUNNERS)),
    "initiative": (compute_rolling_order, len(RUNNERS)),
    "uses of a choice": (lambda state: prepare_roll(state, SIDE_SIZE, None, ["repeated"] * 20), 20),
    "roll plans": (lambda state: select_contest_pool(state, SIDE_SIZE), 1),
    "opponent reads": (lambda state: [RunnerContext(state, 0).opponent for _ in range(5)], 5),
}


@pytest.mark.parametrize(("run_loop", "iteration_count"), LOOPS.values(), ids=LOOPS)
def test_a_loop_checks_the_deadline_in_every_iteration(driver, run_loop, iteration_count):
    state = WorkingState(driver.step.ruleset, driver.state, deadline=CountingDeadline(iteration_count - 1))
    with pytest.raises(DeadlineExceededError):
        run_loop(state)


@pytest.mark.parametrize(
    "command",
    [
        {"do": "roll", "runner": 0},
        {"do": "choose", "runner": 0, "use": ["dramatic"]},
        {"do": "set", "circumstances": {"danger": 1}},
        {"do": "swap", "ruleset": "vehicle"},
    ],
    ids=lambda command: command["do"],
)
def test_an_expired_deadline_stops_a_command(driver, command):
    if command["do"] == "choose":
        driver.roll_successes(0, 0)
    with pytest.raises(DeadlineExceededError):
        apply_command(
            driver.step,
            COMMAND_ADAPTER.validate_python(command),
            player=None,
            seen=None,
            roll_die=lambda sides: 1,
            load_step=driver.steps.__getitem__,
            load_ruleset=LOADER.load,
            deadline=CountingDeadline(0),
        )


def test_an_expired_deadline_stops_the_start_of_a_chase(ruleset):
    with pytest.raises(DeadlineExceededError):
        create_first_step(ruleset, Scene(ruleset="house", runner=RUNNERS), CountingDeadline(0))


def test_an_expired_deadline_stops_a_summary(driver):
    with pytest.raises(DeadlineExceededError):
        summarize_step(driver.step, CountingDeadline(0))


def test_an_expired_deadline_stops_an_upgrade(driver):
    downgrade_to_format_1(driver.send_command("give_up", 0))
    with pytest.raises(DeadlineExceededError):
        upgrade_step(driver.step, driver.steps.__getitem__, CountingDeadline(0))


def test_the_deadline_is_checked_inside_an_example():
    text = f'example "A roll"\n given pool = {POOL}, faces = 8\n expect self.total = 1'
    with pytest.raises(DeadlineExceededError):
        run_checks(lambda: compile_house_rules(text), CountingDeadline(2))  # one check before it, one for `expect`


def test_a_script_applies_its_timeout(driver):
    commands = [COMMAND_ADAPTER.validate_python({"do": "roll", "runner": 0})]
    with pytest.raises(DeadlineExceededError):
        list(play_script(driver.step, commands, lambda sides: 1, LOADER.load, timeout_seconds=0))
