"""The input in a prompt persists until the prompt no longer applies."""

import re

from playwright.sync_api import expect

from tests.web.chase_data import MUSEUM_SCENE, build_house_ruleset, write_ruleset
from tests.web.table_page import STORY_LABEL

INES, TOM, GUARD = MUSEUM_SCENE["runner"]
POOL = "wits + athletics"


def expect_declaration(tab, story, first_trait):
    expect(tab.get_field(STORY_LABEL)).to_be_visible()
    expect(tab.get_field(STORY_LABEL)).to_have_value(story)
    expect(tab.get_pool_select(0)).to_have_value(first_trait)


def play_turn(remote_gm, tab):
    for name in ("Ines", "Tom", "Guard"):
        dice_count = remote_gm.client.request("plan", chase=remote_gm.chase_id, runner=name)["count"]
        remote_gm.send_command(tab, "roll", runner=name, faces=[8] + [2] * (dice_count - 1))


def test_a_players_declaration_draft_persists_until_its_turn_is_played(start_chase):
    remote_gm = start_chase()
    ines = remote_gm.open_chase_page("Ines")
    ines.get_pool_select(0).select_option("strength")
    ines.get_field(STORY_LABEL).fill("I vault the")

    remote_gm.send_proposal("Tom", pool="dexterity + stealth", story="We hide")
    expect(ines.card.locator(".hl-terms")).to_contain_text("We hide")
    ines.page.keyboard.type(" rail")
    expect_declaration(ines, "I vault the rail", "strength")
    ines.reload_chase()
    expect_declaration(ines, "I vault the rail", "strength")

    ines.click_command(ines.get_button("Propose to the GM"))
    remote_gm.send_command(ines, "veto", reason="No <b>rail</b> here")
    expect(ines.get_prompt("declare").get_by_role("status")).to_have_text(
        "The GM vetoed the proposal: No <b>rail</b> here"
    )
    expect_declaration(ines, "I vault the rail", "strength")
    assert ines.find_violations() == []

    remote_gm.send_command(ines, "declare", pool=POOL)
    remote_gm.send_command(ines, "undo")
    expect_declaration(ines, "I vault the rail", "strength")

    remote_gm.send_command(ines, "swap", ruleset="vehicle")
    expect(ines.get_field(STORY_LABEL)).not_to_have_value("I vault the rail")
    remote_gm.send_command(ines, "undo")
    expect_declaration(ines, "I vault the rail", "strength")

    for _ in range(2):
        remote_gm.send_command(ines, "declare", pool=POOL)
        play_turn(remote_gm, ines)
        remote_gm.send_command(ines, "edge", runner="Ines")
        expect_declaration(ines, "", "wits")
    assert "I vault" not in ines.page.evaluate("JSON.stringify({ ...sessionStorage })")


def test_the_gms_declaration_veto_and_amendment_drafts_persist(start_chase):
    remote_gm = start_chase()
    gm = remote_gm.open_chase_page()
    gm.get_pool_select(0).select_option("stamina")
    gm.get_field(STORY_LABEL).fill("Up the stairs")
    gm.start_turn()
    gm.click_command(gm.get_button("Undo"))
    expect_declaration(gm, "Up the stairs", "stamina")

    remote_gm.send_proposal("Tom", pool="dexterity + stealth", story="We hide")
    gm.expand_disclosure("Veto")
    gm.get_field("Why, if you like").fill("Too bright")
    gm.reload_chase()
    gm.click_button("Amend…")
    gm.dialog.locator("input[type=number]").fill("-2")
    remote_gm.send_proposal("Ines", pool="strength + athletics", story="We climb")
    expect(gm.get_field(STORY_LABEL, gm.dialog)).to_have_value("We climb")
    expect(gm.dialog.locator("input[type=number]")).to_have_value("-2")
    remote_gm.send_command(gm, "veto")
    expect(gm.dialog).to_contain_text("That proposal no longer stands")
    expect(gm.get_button("Start the turn", gm.dialog)).to_have_count(0)
    remote_gm.send_command(gm, "undo")
    expect(gm.dialog.locator("input[type=number]")).to_have_value("-2")

    gm.click_button("Close")
    expect(gm.get_field("Why, if you like")).to_have_value("Too bright")
    gm.click_command(gm.get_button("Send it back"))
    expect_declaration(gm, "Up the stairs", "stamina")


def test_the_roll_button_counts_what_will_be_rolled(start_chase):
    ines = INES | {"hidden": "traits", "specialties": {"athletics": ["Sprinting"]}}
    ines["traits"] = INES["traits"] | {"stealth": 1}
    remote_gm = start_chase(runner=[ines, TOM, GUARD], real_dice=True)
    tab = remote_gm.open_chase_page("Ines")
    remote_gm.send_command(tab, "declare", pool=POOL)
    dice_label, willpower = tab.card.locator(".hl-roll small"), tab.get_field("Spend Willpower")
    willpower.check()
    tab.get_field("Specialty").check()
    expect(dice_label).to_have_text("9 dice")
    tab.expand_disclosure("Real dice")
    tab.get_field("The faces you threw").fill("8 2")

    remote_gm.send_command(tab, "amend", modifier=2)
    expect(dice_label).to_have_text("11 dice")
    expect(tab.get_field("The faces you threw")).to_be_focused()
    tab.expand_disclosure("Another pool")
    tab.get_pool_select(1).select_option("stealth")
    expect(tab.get_prompt("roll").get_by_role("status")).to_have_text(re.compile("not used: Specialty$"))
    other_plan = remote_gm.client.request(
        "plan", chase=remote_gm.chase_id, runner="Ines", pool="wits + stealth", use=["willpower"]
    )
    expect(dice_label).to_have_text(other_plan["label"])

    tab.reload_chase()
    expect(willpower).to_be_checked()
    expect(tab.get_pool_select(1)).to_have_value("stealth")
    expect(tab.get_field("The faces you threw")).to_have_value("8 2")
    expect(dice_label).to_have_text(other_plan["label"])
    assert tab.find_violations() == []
    tab.roll_successes("Ines", 1)
    expect(tab.log.locator(".hl-die")).to_have_count(other_plan["count"])
    assert remote_gm.fetch_sheet("Ines")["values"]["willpower_spent"] == 1

    remote_gm.send_command(tab, "undo")
    expect(willpower).not_to_be_checked()


def test_repeated_choices_count_in_a_roll_for_all(start_chase, engine):
    choice = 'choice gadget "Use a gadget" before a roll, up to 3 times\n  +1 die\n'
    write_ruleset(engine, "gadgets", f'ruleset "Gadgets"\nextends physical\n{choice}')
    runners = [{"name": "Fox", "side": "prey", "pool": 4}, GUARD]
    remote_gm = start_chase(ruleset="gadgets", runner=runners, edge="Fox")
    gm = remote_gm.open_chase_page()
    remote_gm.send_command(gm, "contest")
    gm.expand_disclosure("Roll for Fox")
    gm.get_field("Use a gadget", gm.get_prompt("roll", "Fox")).select_option("2")
    expect(gm.get_prompt("roll", "Fox").locator(".hl-roll small")).to_have_text("6 dice")
    gm.click_button("Roll for all of mine")
    # The other entry may name Fox too, as the winner of the contest.
    fox_entry = gm.log.locator(".hl-entry-roll", has=gm.page.locator(".hl-roll-head", has_text="Fox"))
    expect(fox_entry.locator("summary")).to_contain_text("6 dice")


def test_a_player_sees_their_current_guess(start_chase):
    remote_gm = start_chase(options=["guessing"])
    ines = remote_gm.open_chase_page("Ines")
    remote_gm.send_command(ines, "declare", pool=POOL)
    prompt = ines.get_prompt("guess")
    pressed = prompt.locator("[aria-pressed=true]")
    ines.click_command(ines.get_button("4", prompt))
    ines.expand_disclosure("Another number")
    prompt.locator("input").fill("7")
    ines.reload_chase()
    expect(pressed).to_have_text("4")

    ines.click_command(ines.get_button("Guess", prompt))
    expect(prompt).to_contain_text("Present guess: 7")
    expect(pressed).to_have_count(0)
    remote_gm.send_command(ines, "guess", runner="Ines", successes=None)
    expect(pressed).to_have_text("Pass")
    remote_gm.send_command(ines, "undo")
    expect(prompt).to_contain_text("Present guess: 7")
    remote_gm.send_command(ines, "undo")
    remote_gm.send_command(ines, "undo")
    expect(prompt).not_to_contain_text("Present guess")
    expect(pressed).to_have_count(0)


def test_an_unsent_story_survives_a_newer_save_of_the_rules(engine, start_chase):
    write_ruleset(engine, "house", build_house_ruleset(target=6))
    remote_gm = start_chase(ruleset="house")
    ines = remote_gm.open_chase_page("Ines")
    ines.get_field(STORY_LABEL).fill("Over the wall.")

    write_ruleset(engine, "house", build_house_ruleset(target=9))
    remote_gm.send_command(ines, "swap", ruleset="house")
    ines.expect_score("Ines", 0, 9)
    expect_declaration(ines, "Over the wall.", "wits")


def test_the_amendment_of_a_proposal_is_restored_after_undoing_its_declaration(start_chase):
    remote_gm = start_chase()
    remote_gm.send_proposal("Ines", pool=POOL, story="I vault the rail")
    gm = remote_gm.open_chase_page()
    gm.click_button("Amend…")
    gm.get_field(STORY_LABEL, gm.dialog).fill("The rail gives way")
    gm.submit_dialog("Start the turn")

    remote_gm.send_command(gm, "undo")
    gm.click_button("Amend…")
    expect(gm.get_field(STORY_LABEL, gm.dialog)).to_have_value("The rail gives way")
    gm.click_button("Discard", gm.dialog)
    expect(gm.get_field(STORY_LABEL, gm.dialog)).to_have_value("I vault the rail")
