"""Seeded random commands under the bundled rulesets, and under those that use every form of a turn."""

import copy
from random import Random

import pytest
from pydantic import TypeAdapter

from headlong.play.mechanics import policy
from headlong.play.mechanics.guesses import list_pending_guessers
from headlong.play.mechanics.phases import get_pending_input
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError
from headlong.protocol.log_view_types import EntryView
from headlong.storage.serialization import POINTERS_ADAPTER, STATE_ADAPTER, encode_json
from headlong.storage.validation import check_step
from headlong.views.localization import get_localizer
from tests.play.support import assert_invariants
from tests.support.chase_driver import LOADER, ChaseDriver, load_ruleset
from tests.support.random_play import FORM_RULESETS, generate_command, generate_scene

PLAYABLE_RULESETS = [name for name in LOADER.list_names() if LOADER.load(name).playable]
LOG_ADAPTER = TypeAdapter(list[EntryView])


def start_random_chase(random, ruleset_name):
    rules = load_ruleset(ruleset_name)
    scene = generate_scene(random, rules)
    return ChaseDriver(*scene.pop("runner"), rules=rules, seed=random.random(), **scene)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("ruleset_name", [*PLAYABLE_RULESETS, *FORM_RULESETS])
def test_random_commands_preserve_the_invariants_and_can_be_undone(ruleset_name, seed):
    random = Random(f"{ruleset_name} {seed}")
    driver = start_random_chase(random, ruleset_name)
    accepted_count = 0
    for _ in range(120):
        previous_step, snapshot = driver.step, copy.deepcopy(driver.state)
        command = generate_command(random, previous_step, driver.get_view())
        try:
            driver.send_dict(command, player=random.choice([None] * 8 + ["ann", "bo"]))
        except CommandError as error:
            assert driver.step is previous_step
            assert previous_step.state == snapshot
            assert get_localizer(previous_step.ruleset, "ru", "players").format_error(error) != str(error)
            continue
        accepted_count += 1
        assert_invariants(driver)
        check_step(driver.step, previous_step, driver.steps.__getitem__)
        if command["do"] not in ("undo", "redo") and random.random() < 0.3:
            next_step = driver.step
            assert (driver.send_command("undo").state, driver.step.ruleset) == (snapshot, previous_step.ruleset)
            assert (driver.send_command("redo").state, driver.step.ruleset) == (next_step.state, next_step.ruleset)
    assert accepted_count > 15  # a chase can end with nobody fit for another leg
    LOG_ADAPTER.validate_python(driver.get_log() + driver.get_log("players", "ru"), strict=True)
    assert STATE_ADAPTER.validate_json(encode_json(driver.state)) == driver.state
    assert POINTERS_ADAPTER.validate_json(encode_json(driver.step.pointers)) == driver.step.pointers


def remove_log_fields(state):
    """Remove what only live play records."""
    return state._replace(
        runners=tuple(runner._replace(final_target=None) for runner in state.runners),
        pending=tuple(task._replace(cause_revision=None) for task in state.pending),
    )


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("ruleset_name", FORM_RULESETS)
def test_usual_commands_reach_the_same_states_as_the_inputs_that_a_forecast_applies(ruleset_name, seed):
    driver = start_random_chase(Random(f"{ruleset_name} {seed}"), ruleset_name)
    ruleset = driver.step.ruleset
    for _ in range(80):
        state = WorkingState(ruleset, driver.state)
        phase, runner_ids = get_pending_input(state, None)
        if phase == "over":
            break
        if phase == "declare":
            driver.send_command("declare", pool="run" if ruleset.has_turn_roll else None)
        elif guesser_ids := list_pending_guessers(state):
            driver.send_command("guess", guesser_ids[0], successes=1)
        else:
            driver.send_dict(next(filter(None, (policy.get_usual_command(state, i) for i in runner_ids))))
            record = driver.step.entry.roll
            if not policy.apply_usual_input(state) or record:
                roll = policy.plan_usual_roll(state)
                assert (roll.runner_id, roll.plan, roll.difficulty) == (
                    record.runner.id,
                    record.plan,
                    record.difficulty,
                )
                policy.apply_usual_roll(state, roll, record.result)
            assert remove_log_fields(state.to_state()) == remove_log_fields(driver.state)
    assert driver.step.revision > 0
