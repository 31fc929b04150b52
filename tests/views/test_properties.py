"""Seeded random play under rulesets that use every form: what prompts offer is accepted, and secrets stay secret."""

from copy import copy
from random import Random

import pytest

from headlong.views.chase import build_chase_view
from headlong.views.prompts import build_own_prompts
from tests.support.chase_driver import ChaseDriver, load_ruleset
from tests.support.iterations import ITERATION_FACTOR
from tests.support.random_play import FORM_RULESETS, generate_command, generate_scene
from tests.views.differential import assert_indistinguishable, play_and_compare, send_and_get_refusal

RULESET_NAMES = [*FORM_RULESETS, "vehicle", "hunger", "obstacles", "distance", "locations", "pursuit"]


def start_chase(ruleset, scene, seed):
    return ChaseDriver(
        *scene["runner"], rules=ruleset, seed=seed, **{key: scene[key] for key in scene.keys() - {"runner"}}
    )


def iterate_commands(value):
    """Yield each command in `value`, a part of a prompt, with the least that a client must add to it."""
    if isinstance(value, list):
        for item in value:
            yield from iterate_commands(item)
    elif isinstance(value, dict) and "do" in value:
        yield value
    elif isinstance(value, dict) and value.get("reroll") and value["reroll"]["max_picks"]:
        yield value["command"] | {"dice": value["reroll"]["dice"][:1]}
    elif isinstance(value, dict):
        yield from (value["command"] | {"victim": victim_id} for victim_id in value.get("victims", ()))
        yield from iterate_commands(list(value.values()))


@pytest.mark.parametrize("seed", range(ITERATION_FACTOR))
@pytest.mark.parametrize("ruleset_name", RULESET_NAMES)
def test_every_command_in_a_prompt_is_accepted_from_its_recipient(ruleset_name, seed):
    random, ruleset, command_count = Random(f"{ruleset_name} {seed}"), load_ruleset(ruleset_name), 0
    scene = generate_scene(random, ruleset)
    scene["runner"] = [runner | {"hidden": random.choice(["no", "no", "traits", "all"])} for runner in scene["runner"]]
    driver = start_chase(ruleset, scene, seed)
    for _ in range(40):
        player = random.choice([None, "ann", "bo"])
        for command in iterate_commands(build_own_prompts(driver.step, player, "en")):
            branch = copy(driver)
            branch.steps = list(driver.steps)
            branch.send_dict(command, player)
            command_count += 1
        send_and_get_refusal(driver, generate_command(random, driver.step, driver.get_view()), None)
    assert len(driver.steps) > 5
    assert command_count > 0


@pytest.mark.parametrize("seed", range(ITERATION_FACTOR))
@pytest.mark.parametrize("ruleset_name", RULESET_NAMES)
def test_a_hidden_runners_identity_and_gm_notes_are_not_disclosed(ruleset_name, seed):
    random, ruleset = Random(f"{ruleset_name} {seed}"), load_ruleset(ruleset_name)
    scene = generate_scene(random, ruleset)
    model = random.choice(scene["runner"])

    def create_driver(name):
        hidden = model | {"name": name, "hidden": "all", "portrait": f"{name}.png"}
        locations = [location | {"gm_notes": name} for location in scene.get("location", ())]
        return start_chase(ruleset, scene | {"runner": [*scene["runner"], hidden], "location": locations}, seed)

    first, second = create_driver("Vampire"), create_driver("Werewolf")
    assert_indistinguishable(first, second, "ann")
    play_and_compare(seed, first, second)


@pytest.mark.parametrize("seed", range(2 * ITERATION_FACTOR))
@pytest.mark.parametrize("ruleset_name", RULESET_NAMES)
def test_the_players_view_is_the_same_whether_or_not_it_shares_queries_with_the_gms(ruleset_name, seed):
    random, ruleset = Random(f"{ruleset_name} {seed}"), load_ruleset(ruleset_name)
    scene = generate_scene(random, ruleset)
    levels = ["no", "no", "traits", "all" if seed % 2 else "no"]
    scene["runner"] = [runner | {"hidden": random.choice(levels)} for runner in scene["runner"]]
    scene["location"] = [location | {"hidden": True} for location in scene.get("location", ())]
    driver = start_chase(ruleset, scene, seed)
    for _ in range(30):
        query_results = {}
        gm_view = build_chase_view(driver.step, "gm", "en", query_results=query_results)
        assert build_chase_view(driver.step, "players", "en", query_results=query_results) == driver.get_view("players")
        send_and_get_refusal(driver, generate_command(random, driver.step, gm_view), None)
    assert len(driver.steps) > 5
