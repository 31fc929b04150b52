"""The views of routes and lines: on the card, in forms, previews and exports, and with hidden locations."""

import pytest

from headlong.play.input.commands import Swap
from headlong.views.form import build_form
from headlong.views.markdown import render_footer
from headlong.views.swap import build_swap_preview
from tests.rulesets.scene_driver import start_ready_scene
from tests.support.chase_driver import LOADER, POOL, ChaseDriver, create_prey, create_pursuer
from tests.views.differential import assert_indistinguishable, play_and_compare, serialize_for_players
from tests.views.support import (
    LINE_RULES,
    ROUTE_RULES,
    TEAM_RULES,
    compile_rules,
    create_line_chase,
    create_route_chase,
    create_team_chase,
    find_prompt,
)

SECRET_LOCATIONS = [
    {
        "name": "Crypt",
        "about": "Cold.",
        "image": "crypt.png",
        "gm_notes": "A trap.",
        "hidden": True,
        "checks": {"wits + stealth": 3},
        "pool": "wits + stealth",
        "consequence": "lethal",
        "modifier": -2,
        "story": "The lid slides.",
    },
    {"name": "Sewer", "hidden": True},
]


def test_the_card_has_the_locations_positions_and_gap():
    driver = create_route_chase()
    view = driver.get_view("players")
    assert [location["name"] for location in view["route"]["locations"]] == ["Gate", "Market", "Bridge", "Docks"]
    assert (view["route"]["current"], view["route"]["gap_label"]) == (1, "Gap: 1 location")
    assert [(runner["position"], runner["position_label"]) for runner in view["runners"]] == [
        (1, "Market"),
        (0, "Gate"),
    ]
    assert driver.get_view("players", "ru")["route"]["gap_label"] == "Отрыв: 1 место"
    assert "track" not in view["hint"]


def test_a_locations_checks_are_buttons_with_chances():
    driver = create_route_chase()
    driver.send_dict(driver.list_prompts("declare")[0]["command"])
    prompt = find_prompt(driver, "roll", 0, "players")
    assert not prompt["other_pools"]
    assert [(check["label"], check["difficulty"], check["dice_label"]) for check in prompt["checks"]] == [
        ("Wits + Athletics", 1, "3 dice"),
        ("Dexterity + Athletics", 2, "3 dice"),
    ]
    assert [check["chance"] for check in prompt["checks"]] == [pytest.approx(1 - 0.7**3)] * 2
    roll = driver.send_dict(prompt["checks"][1]["command"], "ann").get_log("players")[-1]["roll"]
    assert (roll["plan"]["pool"], roll["difficulty"]) == ("dexterity + athletics", 2)
    assert driver.get_view()["route"]["current"] == 0


def test_an_action_that_moves_first_offers_the_checks_of_the_next_location():
    rules = ROUTE_RULES + 'action leap "Leap"\n move 1\n pool of the location\n gain 1'
    driver = create_route_chase(rules=rules, third={"checks": {"wits + stealth": 4}}).send_command("declare")
    (leap,) = find_prompt(driver, "act", 0, "players")["actions"]
    assert [check["pool"] for check in leap["checks"]] == ["wits + stealth"]
    assert driver.send_dict(leap["checks"][0]["command"], "ann").get_log()[-1]["roll"]["difficulty"] == 4


def test_a_line_shows_distances_and_actions_but_no_totals():
    driver = create_line_chase().send_command("declare").send_command("act", "Fox", action="dash")
    fox = driver.get_view("players")["runners"][0]
    assert (fox["total"], fox["target"], fox["position_label"], fox["actions_left"]) == (None, None, "90 feet", 1)
    assert find_prompt(driver, "act", 0)["label"] == "1 action left"
    assert driver.get_log("players")[-1]["lines"][-1] == "Fox is 90 feet from Hound"
    assert driver.get_view("players", "ru")["route"]["gap_label"] == "Отрыв: 90 фт."
    assert [create_line_chase().list_prompts("declare", audience)[0]["main"] for audience in ("gm", "players")] == [
        True,
        False,
    ]
    assert "- Fox: Running, 90 feet\n" in render_footer(driver.get_view())


def test_a_form_lists_only_what_its_ruleset_uses():
    def list_features(ruleset):
        form = build_form(ruleset, "en")
        return {key for key, value in form.items() if key.startswith("uses_") and value}

    assert list_features(compile_rules(LINE_RULES)) == set()
    assert list_features(compile_rules(ROUTE_RULES)) - list_features(LOADER.load("physical")) == {"uses_checks"}
    assert "uses_hazards" in list_features(compile_rules("rule burn after a roll if self is hazard\n gain 1"))
    assert "Стая" in [style["label"] for style in build_form(compile_rules(TEAM_RULES), "ru")["team_styles"]]


def test_templates_and_the_gms_fields_are_valid_locations():
    driver = create_route_chase(third=SECRET_LOCATIONS[0])
    templates = build_form(driver.step.ruleset, "en")["location_templates"]
    crowd = next(template for template in templates if template["label"] == "Market crowd")
    assert (crowd["terrains"], crowd["location"]["circumstances"]) == (["city"], {"points": 3})
    for fields in crowd["location"], templates[0]["location"], driver.get_view()["route"]["locations"][2]["gm"]:
        assert driver.send_command("add_location", **fields).get_view()["route"]["locations"][-1]["gm"] == fields


def test_a_swap_preview_describes_teams_positions_and_pools():
    def list_notes(driver, ruleset):
        return build_swap_preview(driver.step, Swap(do="swap", ruleset="x"), lambda _: ruleset, "en")["notes"]

    line_rules = compile_rules(LINE_RULES)
    assert list_notes(create_team_chase(), line_rules)[:2] == [
        "These rules have no teams: the members of Gang go alone until you swap back.",
        "Fox is placed at: 60 feet.",
    ]
    assert "cannot roll some pools of: Market." in list_notes(create_route_chase(), line_rules)[-1]
    assert "no position" in list_notes(create_route_chase(), LOADER.load("physical"))[0]


def test_values_are_shown_as_their_declarations_say():
    rules = """
    counter ammo "Ammo", always shown
    counter scratch "Scratch", may be negative, hidden
    trait nerve "Nerve" = 2, always shown
    """
    driver = ChaseDriver(rules=compile_rules(rules)).send_command("set", "Fox", counters={"scratch": -3})
    values = driver.get_view()["runners"][0]["values"]
    assert {value["label"]: value["text"] for value in values} == {"Ammo": "0", "Nerve": "2"}


def test_a_hazard_has_a_total_and_no_target():
    driver = ChaseDriver(create_prey(), create_pursuer(), create_prey("Fire") | {"side": "neutral"})
    view = driver.play_turn({"Fox": 1, "Hound": 0, "Fire": 2}).get_view("players")
    assert (view["runners"][2]["total"], view["runners"][2]["target"]) == (2, None)
    assert render_footer(view).endswith("- Fire: Running, 2\n")


def test_a_catch_counts_in_the_ending_although_the_pursuer_went_on():
    rules = compile_rules("rule grab after a roll if self is pursuer\n opponent is caught")
    driver = ChaseDriver(create_prey(), create_prey("Hare"), create_pursuer(), rules=rules)
    driver.play_turn({"Fox": 1, "Hare": 1, "Hound": 1}).send_command("give_up", "Hound")
    assert driver.get_view()["ending"]["label"] == "Some got away"


def is_crypt_hidden(driver):
    return all(location.is_hidden for location in driver.state.route.locations if location.name == "Crypt")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", [ROUTE_RULES, ""], ids=["positions", "turns"])
def test_hidden_locations_and_gm_notes_are_not_disclosed(rules, seed):
    def create_driver(secret, notes):
        locations = [{"name": f"Street {index}", "pool": POOL, "gm_notes": notes} for index in range(4)]
        runners = create_prey(players=["ann"]), create_pursuer()
        return ChaseDriver(*runners, rules=compile_rules(rules), location=[*locations, secret], seed=seed)

    first, second = create_driver(SECRET_LOCATIONS[0], "Ambush."), create_driver(SECRET_LOCATIONS[1], "")
    assert_indistinguishable(first, second, "ann")
    play_and_compare(seed, first, second, has_secret=is_crypt_hidden)


def test_a_hidden_next_location_suggests_a_turn_only_to_the_gm():
    def create_driver(location):
        return ChaseDriver(create_prey(players=["ann"]), create_pursuer(), location=[location])

    first, second = map(create_driver, SECRET_LOCATIONS)
    assert_indistinguishable(first, second, "ann")
    for driver in first, second:
        driver.send_command("declare", pool=POOL, player="ann").send_command("veto")
    assert_indistinguishable(first, second, "ann")
    (prompt,) = first.list_prompts("declare")
    assert prompt["start"]["story"] == "The lid slides."
    assert first.send_dict(prompt["command"]).get_view("players")["route"]["locations"][0]["name"] == "Crypt"


def test_a_hidden_runner_at_a_hidden_location_discloses_neither():
    def create_driver(location):
        driver = create_route_chase(third=location, hound={"hidden": "all", "position": 2}, edge="Hound")
        return driver.send_command("declare").roll_successes("Hound", 1)

    first = create_driver(SECRET_LOCATIONS[0] | {"circumstances": {"points": 9, "gloom": 1}})
    assert_indistinguishable(first, create_driver(SECRET_LOCATIONS[1]), "ann")


def test_hiding_a_location_also_removes_it_from_the_log():
    driver = create_route_chase().send_command("declare").roll_successes("Fox", 1)
    driver.send_command("set", "Fox", position=2).send_command("edit_location", location="Market", about="Empty.")
    key = driver.get_view("players")["redaction"]
    driver.send_command("edit_location", location="Market", hidden=True)
    assert driver.get_view("players")["redaction"] != key
    assert "Market" not in serialize_for_players(driver, "ann").replace("Market crowd", "")
    assert all(entry["roll"]["difficulty"] is None for entry in driver.get_log("players") if entry["roll"])


def test_a_runner_who_never_rolls_on_the_route_has_no_track():
    driver = start_ready_scene("clay_sentinel")

    def list_tracks():
        runners = driver.get_view()["runners"]
        return [(runner["total"], runner["target"]) for runner in (runners[0], runners[-1])]

    assert list_tracks() == [(0, 2), (None, None)]
    driver.send_command("set", len(driver.state.runners) - 1, circumstances={"automatic": False})
    assert list_tracks() == [(0, 2), (0, 2)]
