"""Teams, actions and routes over the protocol: who may send and see what, and the names in a stored scene."""

import pytest

from tests.support.chases import POOL, create_duel_scene, fetch_view
from tests.views.support import ROUTE_RULES, SECRET_RULES, TEAM_RULES

LOCATIONS = [
    {"name": "Gate", "gm_notes": "A trap."},
    {"name": "Market", "checks": {POOL: 1}},
    {"name": "Crypt", "hidden": True},
]


def save_rules(gm, text):
    gm.request("save_ruleset", name="house", text=f'ruleset "House"\nextends physical\n{text}', version=None)


def create_scene(**fields):
    return create_duel_scene({"team": "Gang"}, ruleset="house", team=[{"name": "Gang"}], location=LOCATIONS) | fields


@pytest.fixture
def chase(gm):
    save_rules(gm, TEAM_RULES + ROUTE_RULES)
    return gm.start(create_scene())


def test_a_player_cannot_edit_teams_or_the_route_or_act_for_others(engine, gm, chase):
    ann = engine.connect_player("Ann")
    for command, code in [
        ({"do": "team", "team": "Gang", "name": "Mine"}, "gm_only"),
        ({"do": "add_location", "name": "Shortcut"}, "gm_only"),
        ({"do": "edit_location", "location": 2, "hidden": False}, "gm_only"),
        ({"do": "move_location", "location": 2, "before": 0}, "gm_only"),
        ({"do": "remove_location", "location": 2}, "gm_only"),
        ({"do": "set", "runner": "Fox", "position": 3}, "gm_only"),
        ({"do": "split", "runner": "Hound"}, "not_yours"),
        ({"do": "join", "runner": "Hound", "team": "Gang"}, "not_yours"),
        ({"do": "act", "runner": "Hound", "action": "shoot"}, "not_yours"),
        ({"do": "act", "runner": "Fox", "action": "shoot", "faces": [8, 8]}, "no_real_dice"),
    ]:
        assert ann.expect_refusal("command", chase=chase, command=command).code == code
    gm.send_command(chase, "declare")
    assert (
        ann.request("plan", chase=chase, runner="Fox", action="shoot", victim="Hound")["pool"] == "dexterity + firearms"
    )
    assert ann.expect_refusal("plan", chase=chase, runner="Hound", action="shoot").code == "not_yours"
    assert ann.request("command", chase=chase, command={"do": "act", "runner": "Fox", "action": "shoot"})


def test_a_location_reaches_players_when_it_is_revealed_and_notes_never_do(engine, gm, chase):
    ann = engine.connect_player("Ann")
    ann.watch(chase)
    gm.send_command(chase, "edit_location", location="Crypt", about="Cold.", gm_notes="Another trap.")
    assert ann.receive("update")["entries"] == []
    markdown = gm.request("export", chase=chase, format="markdown")["text"]
    assert "3. Unknown" in markdown
    assert not any(
        secret in text for text in (*ann.received_messages, markdown) for secret in ("Crypt", "Cold", "trap")
    )
    assert "Another trap." in gm.request("export", chase=chase, format="markdown", audience="gm")["text"]

    gm.send_command(chase, "set", runner="Fox", position=2)
    update = ann.receive("update")
    assert (update["view"]["route"]["locations"][2]["about"], update["entries"][-1]["text"]) == (
        "Cold.",
        "Team “Gang” reaches Crypt.",
    )
    assert "trap" not in "".join(ann.received_messages)


def test_a_secret_pick_survives_a_restart_and_reaches_only_its_owner(engine, gm):
    save_rules(gm, SECRET_RULES)
    chase = gm.start(create_duel_scene(ruleset="house"))
    gm.send_command(chase, "declare", pool=POOL)
    engine.connect_player("Ann").request(
        "command", chase=chase, command={"do": "act", "runner": "Fox", "action": "feint"}
    )
    engine.restart()
    ann, bob = engine.connect_player("Ann"), engine.connect_player("Bob")
    picks = [
        [prompt["pick"] for prompt in client.request("own_prompts", chase=chase)["prompts"]] for client in (ann, bob)
    ]
    assert picks == [[{"action": "feint", "victim": None}], [None]]
    assert [prompt["pick"] for prompt in fetch_view(bob, chase)["prompts"]] == [None, None]


def test_a_scenes_teams_and_locations_are_previewed_and_read_with_declared_names(gm):
    save_rules(gm, TEAM_RULES + ROUTE_RULES)
    location = {
        "name": "Gate",
        "circumstances": {"POINTS": "3"},
        "checks": {"Wits+Athletics": 2},
        "consequence": "Bashing",
    }
    scene = create_scene(
        team=[{"name": "GANG", "style": "Стая", "leader": "fox"}], location=[location, {"name": "Docks"}]
    )
    view = gm.request("try_scene", scene=scene, odds=False)["view"]
    assert (view["teams"][0]["members"], len(view["route"]["locations"])) == ([0], 2)
    gm.request("save_scene", scene=scene)
    result = gm.request("scene", name="Duel")
    assert (result["team"], result["runner"][0]["team"]) == (
        [{"name": "GANG", "style": "pack", "leader": "Fox"}],
        "GANG",
    )
    assert [result["location"][0][key] for key in ("circumstances", "checks", "consequence", "pool")] == [
        {"points": 3},
        {POOL: 2},
        "bashing",
        None,
    ]
