"""Teams, actions, checks, rerolls and routes, from players' tabs."""

import json

import pytest
from playwright.sync_api import expect

from tests.foundry.sheet_helpers import GUARD, SECOND_GUARD, get_published_text
from tests.foundry.world import both_generations, wait_until

TEAM_RULES = """
ruleset "House"
extends physical
target 60
action feint "Feint", in secret
  note "A feint"
action taunt "Taunt" at an opponent if self is prey
  make stare
check stare "Stare" roll 1 d8 as glare, 2 d6 as sneer
  gain 30
"""
# It is 1650 pixels long, and a token's `y` on its centre line is 700.
ROAD = [(150, 750), (1800, 750)]


def create_runners(gm, ruleset, fields_by_uuid):
    runners = gm.call_api("runners", ruleset, list(fields_by_uuid))
    return [runner | fields for runner, fields in zip(runners, fields_by_uuid.values(), strict=True)]


@both_generations
def test_a_team_picks_in_secret_acts_throws_a_check_and_moves_side_by_side(world):
    world.engine.connect_gm().request("save_ruleset", name="house", text=TEAM_RULES, version=None)
    world.add_drawing("road", ROAD)
    gm = world.open_paired_tab(expanded=False)
    ann, ben = world.open_tab("ann", expanded=False, dice3d=True), world.open_tab("ben", expanded=False)
    members = {"team": "The gang"}
    runners = create_runners(gm, "house", {"Actor.mara": members, GUARD: {}, "Actor.ilya": members})
    team = {"name": "The gang", "style": "teamwork"}
    gm.call_api("start", {"ruleset": "house", "edge": "Mara", "team": [team], "runner": runners})
    gm.call_api("moveTokens", "road")
    expect(ann.bar.locator(".hl-prey .hl-bar-lane .hl-name")).to_have_text(["The gang"])
    expect(ann.bar.locator(".hl-bar-lane-team .hl-portrait")).to_have_count(2)
    world.wait_for_positions(m=(513, 650), i=(513, 750))

    gm.send_command("declare", pool="dexterity + athletics")
    expect(ben.bar.get_by_role("button", name="Feint")).to_be_enabled()
    ann.click_button("Feint", ann.bar)
    wait_until(lambda: gm.get_runner("Mara")["pick"] is not None)
    wait_until(lambda: ben.get_runner("Mara")["pick"] is not None)
    assert "feint" not in ben.get_runner("Mara")["pick"].lower()
    assert not [frame for frame in world.hub.sent_frames["benUser"] if '"emitted"' in frame and "feint" in frame]
    assert world.get_entry_cards("note") == []
    gm.click_button("Pass", gm.bar)
    ben.click_button("Pass", ben.bar)
    expect(ben.chat.locator(".hl-entry-note").first).to_contain_text("Feint")

    ben.click_button("Roll for Ilya", ben.next_action)
    ann.click_button("Taunt", ann.bar)
    expect(ann.bar.locator("[data-prompt=check]")).to_contain_text("Stare")
    expect(ben.chat.locator(".hl-entry-note").last).to_contain_text("Taunt")
    ann.click_button("Roll for Mara", ann.open_token_hud("m"))
    world.wait_for_positions(m=(1131, 650), i=(1131, 750))
    wait_until(lambda: len(ann.get_shown_rolls()), 2)
    helper_roll, check_roll = ann.get_shown_rolls()
    assert (helper_roll["user"], check_roll["user"]) == ("Ben", "Ann")
    assert [(term["sides"], len(term["throws"][0])) for term in check_roll["terms"]] == [(8, 1), (6, 2)]
    wait_until(ann.get_scrolled_texts, ["+30", "+30"])
    assert gm.warnings.count() == ann.warnings.count() == 0


@both_generations
def test_a_party_runs_a_route_whose_secrets_stay_out_of_the_world(world):
    world.add_drawing("road", ROAD)
    gm, ann = world.open_paired_tab(expanded=False), world.open_tab("ann", expanded=False)
    member = {"team": "The party", "position": 1, "sheet": None, "traits": {"athletics": 60}}
    sentinel = {"position": 0, "sheet": None, "circumstances": {"automatic": True}}
    runners = create_runners(gm, "obstacles", {"Actor.mara": member, "Actor.ilya": member, GUARD: sentinel})
    obstacle = {"circumstances": {"points": 1}, "checks": {"athletics": 10, "society": 30}}
    locations = [
        {"name": "Gate", **obstacle},
        {"name": "Market", "gm_notes": "The porter takes bribes", **obstacle},
        {"name": "Kennels", "hidden": True, **obstacle},
        {"name": "Sewer", "about": "Knee-deep", "hidden": True, **obstacle},
        {"name": "River", **obstacle},
    ]
    team = {"name": "The party", "style": "pooled"}
    gm.call_api("start", {"ruleset": "obstacles", "team": [team], "location": locations, "runner": runners})
    gm.call_api("moveTokens", "road")
    world.wait_for_positions(g1=(250, 700), m=(550, 650), i=(550, 750))
    gm.click_button("Start the turn", gm.bar)
    expect(ann.bar.locator(".hl-route-caption")).to_contain_text("2/5Market")
    assert "Kennels" not in get_published_text(world)

    ann.click_button("Act for Mara", ann.open_token_hud("m"))
    ann.click_button("Athletics", ann.dialog)
    expect(ann.dialog).to_have_count(0)
    expect(ann.bar.get_by_role("img", name="Kennels")).to_be_visible()
    world.wait_for_positions(g1=(250, 700), m=(850, 650), i=(850, 750))
    wait_until(ann.get_scrolled_texts, ["Kennels", "Kennels"])

    gm.send_command("undo")
    world.wait_for_positions(m=(550, 650))
    expect(ann.chat).not_to_contain_text("Kennels")
    for secret in ["bribes", "Sewer", "Knee-deep"]:
        assert secret not in get_published_text(world) + "".join(world.hub.sent_frames["annUser"])
    assert "bribes" in json.dumps(gm.call_api("view"))


def test_tokens_follow_distances_on_a_line(world):
    world.add_drawing("road", ROAD)
    gm, ann = world.open_paired_tab(expanded=False), world.open_tab("ann", expanded=False)
    runners = create_runners(gm, "distance", {"Actor.mara": {"position": 60}, SECOND_GUARD: {"position": 0}})
    gm.call_api("start", {"ruleset": "distance", "runner": runners})
    gm.call_api("moveTokens", "road")
    # The 1500 pixels after the margin stand for 480 feet.
    world.wait_for_positions(g2=(250, 700), m=(438, 700))
    gm.send_command("set", runner="Mara", position=240)
    world.wait_for_positions(g2=(250, 700), m=(1000, 700))
    wait_until(ann.get_scrolled_texts, ["+180 feet"])
    expect(ann.bar.locator(".hl-route-caption")).to_contain_text("240 feet")


@pytest.mark.parametrize("world", [13], indirect=True)
def test_a_reroll_throws_only_the_dice_that_the_player_picked(world):
    gm, ann = world.open_paired_tab(expanded=False), world.open_tab("ann", expanded=False, dice3d=True)
    traits = {"dexterity": 3, "athletics": 2, "hunger": 2}
    runners = [
        {"name": "Lenore", "side": "prey", "players": ["annUser"], "traits": traits},
        {"name": "Deputy", "side": "pursuer", "traits": traits},
    ]
    gm.call_api("start", {"ruleset": "hunger", "runner": runners})
    gm.send_command("declare", pool="dexterity + athletics")
    # With this many dice, three failures are all but certain.
    gm.send_command("row", label="A long way", amount=90)
    gm.send_command("boon", runner="Lenore", modifier=25)
    gm.send_command("roll", runner="Lenore")
    ann.click_button("Reroll with Willpower", ann.bar)
    wait_until(lambda: len(ann.get_shown_rolls()), 2)
    dice = world.get_entry_cards("roll")[-1]["entry"]["en"]["roll"]["dice"]
    new_faces = [die["face"] for die in dice[30:]]
    first_roll, reroll = ann.get_shown_rolls()
    assert sorted(len(term["throws"][0]) for term in first_roll["terms"]) == [2, 28]
    assert reroll == {"user": "Ann", "terms": [{"sides": 10, "throws": [new_faces]}]}
    assert len(new_faces) == 3


def test_a_combat_after_a_catch_has_both_teams(world):
    gm = world.open_paired_tab(expanded=False)
    gang, pack = {"team": "The gang"}, {"team": "The pack"}
    runners = create_runners(gm, "physical", {"Actor.mara": gang, "Actor.ilya": gang, GUARD: pack, SECOND_GUARD: pack})
    teams = [{"name": name, "style": "together"} for name in ("The gang", "The pack")]
    gm.call_api("start", {"ruleset": "physical", "edge": "Guard", "team": teams, "runner": runners})
    gm.send_command("declare", pool="dexterity + athletics")
    gm.send_command("roll", runner="Guard", faces=[10, 10, 10, 10, 10, 10, 8, 8, 8])
    gm.click_button("Start combat", gm.bar)
    wait_until(
        lambda: sorted(combatant["tokenId"] for combatant in world.hub.get_documents("Combatant")),
        ["g1", "g2", "i", "m"],
    )
