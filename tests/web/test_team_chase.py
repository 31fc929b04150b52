"""Teams on the chase card: a van with passengers against a pack, helpers, hidden members, secret picks and hazards."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.chase_data import MUSEUM_SCENE, load_ready_scene, write_ruleset

INES, TOM, GUARD = MUSEUM_SCENE["runner"]
POOL = MUSEUM_SCENE["turn"]["pool"]
DUEL_RULES = """ruleset "Duel"
extends physical
action feint "Feint", in secret
  note "{self} feints"
action lunge "Lunge" at an opponent, in secret
  note "{self} lunges"
action shout "Shout", free, at any time, once a turn
  note "{self} shouts"
"""


def open_van_chase(start_scene, structure_damage=0):
    """Return the pages of the GM, of Rosa, who drives, and of Maud. The passenger Ilya and the bikers are the GM's."""
    scene = load_ready_scene("bread_van", players=["Rosa", "Maud"])
    scene["runner"][0]["counters"] = {"structure_damage": structure_damage}
    remote_gm = start_scene(scene)
    return remote_gm.open_chase_page(), remote_gm.open_chase_page("Rosa"), remote_gm.open_chase_page("Maud", width=300)


def start_uneventful_turn(gm, rosa, maud):
    """Start a turn in which both passengers hold on, and wait until it is Rosa's roll."""
    gm.start_turn()
    for tab in gm, maud:
        tab.wait_for_revision_of(gm)
        tab.click_command(tab.get_button("Hold on"))
    for tab in gm, rosa:
        tab.wait_for_revision_of(maud)


def expect_ending(tabs, status, text):
    """Expect an ending that contains `text`, and `status` for all three in the van, on each of `tabs`."""
    for tab in tabs:
        expect(tab.card.locator(".hl-stage .hl-ending")).to_contain_text(text)
        expect(tab.get_runner("The van").locator(f".hl-member.hl-{status}")).to_have_count(3)


def test_a_van_with_passengers_escapes_from_a_pack(start_scene):
    gm, rosa, maud = tabs = open_van_chase(start_scene)
    expect(maud.card.locator(".hl-pips")).to_have_count(2)
    expect(maud.get_runner("The van").locator(".hl-portrait")).to_have_count(3)
    expect(gm.page.locator(".hl-chances .hl-name")).to_have_text(["The van"])
    gm.start_turn()

    expect(rosa.card.locator(".hl-roll")).to_have_count(0)
    expect(maud.card.locator(".hl-main")).to_contain_text("Shoot → Biker 1")
    maud.get_field("Shoot: at whom").select_option(label="Biker 2")
    maud.enter_faces(maud.get_roll_form("Shoot"), "8 9 2 3 4")
    gm.submit_faces(gm.get_roll_form("Navigate"), "8 8 2 3 4")
    maud.reload_chase()
    assert maud.find_violations() == []
    assert maud.find_overflowing_elements() == []
    maud.click_command(maud.get_button(re.compile("Shoot → Biker 2")))
    expect(rosa.log.locator(".hl-purpose")).to_have_text(["Shoot → Biker 2", "Navigate"])
    expect(rosa.get_runner("Biker 2").locator(".hl-track [data-grade]")).to_have_count(2)
    expect(rosa.get_runner("Biker 1").locator(".hl-track")).to_have_count(0)

    gm.wait_for_revision_of(maud)
    gm.click_command(gm.get_button("Undo"))
    expect(rosa.get_runner("Biker 2").locator(".hl-track")).to_have_count(0)
    maud.wait_for_revision_of(gm)
    maud.click_command(maud.get_button("Hold on"))
    expect(rosa.card.locator(".hl-roll small")).to_have_text("7 dice")
    rosa.roll_successes(None, 2)
    maud.expect_score("The van", 2)

    runner_switcher = gm.card.get_by_role("group", name="Who rolls for The bikers?")
    expect(runner_switcher.get_by_role("button")).to_have_count(3)
    gm.click_button(re.compile("Biker 3"), runner_switcher)
    assert gm.find_violations() == []
    gm.roll_successes("Biker 3", 1)
    rosa.expect_score("The bikers", 1)

    start_uneventful_turn(*tabs)
    rosa.roll_successes(None, 4)
    expect_ending(tabs, "won", "away")


@pytest.mark.parametrize(("structure_damage", "text"), [(0, "caught"), (20, "dropped out")])
def test_the_passengers_share_the_fate_of_the_van(start_scene, structure_damage, text):
    gm, rosa, _ = tabs = open_van_chase(start_scene, structure_damage)
    start_uneventful_turn(*tabs)
    rosa.roll_successes(None, 0)
    if text == "caught":
        gm.wait_for_revision_of(rosa)
        gm.roll_successes(None, 4)
    expect_ending(tabs, "lost", text)


def test_helpers_roll_on_a_prepared_route_and_the_gm_plays_all_of_theirs(start_scene):
    remote_gm = start_scene(load_ready_scene("night_market", players=["Bram"]))
    gm, bram = remote_gm.open_chase_page(), remote_gm.open_chase_page("Bram", width=300)
    gm.click_button("Edit: The friends")
    expect(gm.dialog).to_contain_text("Little Jo")
    gm.close_dialog()
    expect(gm.card.locator("textarea")).to_be_hidden()
    gm.start_turn()
    expect(bram.location).to_contain_text("The noodle stalls")
    expect(bram.get_prompt("roll")).to_contain_text("Helps Sunita")
    bram.roll_successes(None, 2)
    expect(gm.get_runner("The friends")).to_contain_text("+2")

    gm.click_button("Play all of mine")
    expect(bram.card).to_have_attribute("data-phase", re.compile("declare|edge|over"))
    expect(gm.log.locator(".hl-entry-roll .hl-name")).to_have_count(5)
    expect(bram.get_stop(0)).to_contain_class("hl-passed")


def test_members_split_and_join_and_a_hidden_one_stays_secret(start_chase):
    cousin = {"name": "Cousin", "side": "prey", "pool": 3}
    runners = [*(runner | {"team": "Visitors"} for runner in (INES, TOM, cousin)), GUARD]
    remote_gm = start_chase(runner=runners, team=[{"name": "Visitors"}])
    tom = remote_gm.open_chase_page("Tom", width=300)
    remote_gm.send_command(tom, "set", runner="Ines", total=2)
    tom.expand_disclosure("Split up or join")
    tom.click_command(tom.get_prompt("team").get_by_role("button"))
    tom.expect_score("Tom", 2)
    expect(tom.get_runner("Guard")).to_contain_text("Visitors")

    remote_gm.send_command(tom, "set", runner="Cousin", hidden="all")
    expect(tom.page.locator("body")).not_to_contain_text("Cousin")
    tom.click_command(tom.get_prompt("team").get_by_role("button"))
    expect(tom.get_runner("Visitors").locator(".hl-member .hl-name")).to_have_text(["Ines", "Tom"])
    assert "Cousin" not in tom.page.content()

    remote_gm.send_command(tom, "declare", pool=POOL)
    expect(tom.get_prompt("team")).to_have_count(0)
    tom.get_field("Spend Willpower").check()
    remote_gm.send_command(tom, "roll", runner="Ines", faces=[2, 3, 4, 5, 8])
    expect(tom.get_prompt("roll")).to_have_count(0)
    remote_gm.send_command(tom, "undo")
    expect(tom.get_field("Spend Willpower")).to_be_checked()


def test_a_secret_pick_is_private_and_a_hazard_has_its_own_tile(engine, start_chase):
    write_ruleset(engine, "duel", DUEL_RULES)
    fire = {"name": "Fire", "side": "neutral", "pool": 4}
    remote_gm = start_chase(ruleset="duel", runner=[INES, TOM, GUARD, fire])
    gm, ines, tom = (remote_gm.open_chase_page(player) for player in (None, "Ines", "Tom"))
    hazards = tom.card.locator(".hl-side.hl-neutral")
    expect(hazards).to_contain_text("Fire")
    expect(hazards.locator(".hl-pips")).to_have_count(0)
    remote_gm.send_command(ines, "declare", pool=POOL)

    ines.click_command(ines.get_button("Feint"))
    ines.reload_chase()
    expect(ines.card.locator("[aria-pressed=true]")).to_have_text("Feint")
    ines.click_command(ines.get_button(re.compile("Lunge")))
    expect(gm.get_runner("Ines")).to_contain_text("Lunge")
    tom.wait_for_revision_of(ines)
    expect(tom.get_runner("Ines").locator(".hl-guessed")).not_to_contain_text("Lunge")
    expect(tom.log).not_to_contain_text(re.compile("lunge|feint", re.IGNORECASE))
    expect(tom.card.locator("[aria-pressed=true]")).to_have_count(0)

    gm.click_button("Play all of mine")
    expect(gm.card.locator(".hl-waiting .hl-name")).to_have_text(["Tom"])
    tom.wait_for_revision_of(gm)
    tom.click_command(tom.get_button("Pass"))
    expect(tom.log).to_contain_text("Ines lunges")
    tom.click_command(tom.get_button(re.compile("Shout")))
    expect(ines.log).to_contain_text("Tom shouts")
    expect(ines.card.locator(".hl-main")).to_contain_text("Roll for Ines")
