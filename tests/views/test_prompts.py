"""The prompts and log entries of teams, actions, checks and rerolls, played only through the commands they carry."""

import pytest

from headlong.views.offers import build_requested_plan_view
from headlong.views.prompts import build_own_prompts
from tests.play.support import VIEW_ADAPTER
from tests.support.chase_driver import ChaseDriver, create_prey, create_pursuer
from tests.views.support import (
    SECRET_RULES,
    compile_rules,
    create_line_chase,
    create_route_chase,
    create_team_chase,
    find_prompt,
)


def find_action(driver, runner_id, name, audience="gm"):
    return next(
        action for action in find_prompt(driver, "act", runner_id, audience)["actions"] if action["name"] == name
    )


def test_each_member_is_asked_for_the_teams_single_roll():
    driver = create_team_chase(rules='team pack "Pack"\n one member rolls').declare_turn()
    view = driver.get_view("players")
    assert (view["status"], view["hint"]) == ("Waiting for a roll: Fox, Hare.", "One member rolls for the whole team.")
    assert [(prompt["players"], prompt["team"], prompt["label"]) for prompt in view["prompts"]] == [
        (["ann"], "Gang", "Rolls for Gang"),
        (["bo"], "Gang", "Rolls for Gang"),
    ]
    (team,) = driver.roll_successes("Hare", 2).get_view("players")["teams"]
    assert (team["leader"], team["members"], team["style"]["label"]) == (0, [0, 1], "Pack")
    assert [runner["total"] for runner in driver.get_view("players")["runners"]] == [2, 2, 0]


def test_a_helpers_roll_shows_as_aid_on_the_team():
    driver = create_team_chase("relay").declare_turn()
    assert find_prompt(driver, "roll", 1)["label"] == "Helps Fox"
    entry = driver.roll_faces("Hare", 8, 8, 2).get_log()[-1]
    assert entry["text"] == "Hare rolls to help Fox (Wits + Athletics) — 2 successes."
    assert driver.get_view("players")["teams"][0]["values"] == [{"name": "", "label": "Help", "text": "+2"}]


def test_shared_fields_show_once_and_change_only_the_leaders_sheet():
    rules = 'counter fuel "Fuel"\nteam pack "Pack"\n one member rolls\n shares fuel'
    driver = create_team_chase(rules=rules, fox={"link": "fox"}, hare={"link": "hare"})
    view = driver.send_command("set", "Hare", counters={"fuel": 2}).get_view()
    assert view["teams"][0]["values"] == [{"name": "fuel", "label": "Fuel", "text": "2"}]
    assert [runner["values"] for runner in view["runners"][:2]] == [[], []]
    assert [runner["changes"]["counters"] for runner in view["runners"][:2]] == [{"fuel": 2}, {}]


def test_a_player_leaves_and_rejoins_a_team():
    driver = create_team_chase()
    for label, team_name in ("Leave Gang", None), ("Join Gang", "Gang"):
        (answer,) = find_prompt(driver, "team", 1, "players")["answers"]
        assert answer["label"] == label
        assert driver.send_dict(answer["command"], "bo").get_view()["runners"][1]["team"] == team_name
    assert not driver.declare_turn().list_prompts("team")


def test_an_action_is_previewed_and_its_damage_is_nested_under_it():
    driver = create_team_chase(fox={"traits": {"firearms": 2}}).declare_turn()
    shoot = find_action(driver, 0, "shoot", "players")
    assert (shoot["victims"], shoot["plan"]["count"]) == ([2], 4)
    assert find_action(driver, 0, "cheer")["cost_label"] == "Free"
    assert find_prompt(driver, "act", 0)["usual"] == shoot["command"]
    plan = build_requested_plan_view(driver.step, 0, None, ["willpower"], "ann", "en", action="shoot", victim="Hound")
    assert plan["count"] == 7

    shot = driver.send_dict(shoot["command"] | {"faces": [8, 2, 2, 2]}).get_log()[-1]
    assert shot["text"] == "Fox: Shoot → Hound (Dexterity + Firearms) — 1 success."
    assert (shot["is_action"], shot["roll"]["purpose"], shot["roll"]["victim"]) == (True, "action", "Hound")
    prompt = find_prompt(driver, "check", 0, "players")
    assert (prompt["label"], prompt["plan"]["label"]) == ("Bashing damage", "d3")
    damage = driver.send_dict(prompt["command"] | {"faces": [2]}).get_log()[-1]
    assert (damage["cause"], damage["text"]) == (shot["revision"], "Fox rolls d3 (Bashing damage). Total 2.")


def test_an_opposed_check_asks_the_victim_first_and_then_offers_a_choice():
    driver = create_team_chase().declare_turn()
    driver.send_dict(find_action(driver, 0, "taunt")["command"], "ann")
    opposing = find_prompt(driver, "check", 2)
    assert opposing["label"] == "Opposes Fox: Stare"
    driver.send_dict(opposing["command"] | {"faces": [8, 2]})
    check = find_prompt(driver, "check", 0, "players")
    assert check["label"] == "Stare, against 1"
    assert driver.send_dict(check["command"], "ann").get_log()[-1]["roll"]["difficulty"] == 1
    offered = find_prompt(driver, "act", 0, "players")
    assert (offered["label"], offered["pass_option"]) == ("Choose one", None)
    assert driver.send_dict(find_action(driver, 0, "hold")["command"], "ann").get_log()[-1]["lines"] == ["Fox holds"]


def test_only_the_owner_and_the_gm_see_a_secret_pick():
    driver = ChaseDriver(create_prey(players=["ann"]), create_pursuer(), rules=compile_rules(SECRET_RULES))
    driver.declare_turn().send_dict(find_action(driver, 0, "lunge", "players")["command"], "ann")
    shared, (own,) = find_prompt(driver, "act", 0, "players"), build_own_prompts(driver.step, "ann", "en")
    assert (shared["secret"], shared["private"], shared["main"], shared["pick"]) == (True, True, False, None)
    assert own["pick"] == find_prompt(driver, "act", 0)["pick"] == {"action": "lunge", "victim": 1}
    assert [driver.get_view(audience)["runners"][0]["pick"] for audience in ("gm", "players")] == [
        "Lunge",
        "Action is chosen",
    ]


def test_a_reroll_shows_its_dice_also_after_a_sync():
    rules = compile_rules('choice push "Push" after a roll\n reroll up to 2')
    driver = ChaseDriver(create_prey(players=["ann"], link="fox"), create_pursuer(), rules=rules).declare_turn()
    driver.roll_faces("Fox", 8, 2, 3).send_command("sync", "Fox", portrait="fox.png")
    prompt = find_prompt(driver, "choose", 0, "players")
    (answer,) = (answer for answer in prompt["answers"] if answer["reroll"])
    assert [die["face"] for die in prompt["dice"]] == [8, 2, 3]
    assert answer["reroll"] == {"dice": [0, 1, 2], "max_picks": 2}
    driver.send_dict(answer["command"] | {"dice": [1], "faces": [9]})
    assert driver["Fox"]["total"] == 2


@pytest.mark.parametrize(
    "create_driver",
    [create_team_chase, lambda: create_team_chase("relay"), create_route_chase, create_line_chase],
    ids=["one roll", "helpers", "route", "line"],
)
def test_the_usual_commands_play_whole_turns(create_driver):
    driver = create_driver()
    while driver.state.turn_count < 3 and not driver.state.is_over:
        for audience, language in ("gm", "en"), ("players", "ru"):
            VIEW_ADAPTER.validate_python(driver.get_view(audience, language), strict=True)
        prompts = driver.get_view()["prompts"]
        commands = [prompt["usual"] for prompt in prompts if prompt.get("usual")]
        commands += [
            prompt["command"] or {"do": "declare", "pool": prompt["start"]["pool"]}
            for prompt in prompts
            if prompt["kind"] == "declare"
        ]
        driver.send_dict(commands[0])
    assert len(driver.get_log("players", "ru")) > 3
