"""Other rulesets, swapping between them, and saving one during play."""

import re

from playwright.sync_api import expect

from tests.web.chase_data import build_house_ruleset, write_ruleset
from tests.web.pages import build_gm_url


def preview_swap(gm, ruleset_name):
    gm.open_tool("Swap the rules")
    gm.get_field("New rules").select_option(ruleset_name)


def test_a_swap_keeps_totals_and_applies_the_previewed_targets(gm, open_page):
    gm.start_scene("The rich patron")
    celia = open_page(gm.get_invitation_link("Celia"))
    gm.start_turn()
    gm.roll_successes("Celia", 2)
    gm.roll_successes("Augustin Vane", 1)
    expect(celia.page.locator("main")).not_to_contain_text(re.compile("Speed|Health|[Pp]rey|[Rr]unn"))

    preview_swap(gm, "physical")
    expect(gm.dialog.locator(".hl-change")).to_have_count(2)
    gm.submit_dialog("Play on under these rules")
    celia.expect_score("Celia", 2, 5)

    preview_swap(gm, "vehicle")
    celia_group = gm.dialog.get_by_role("group", name="Celia")
    expect(celia_group.locator(".hl-change b")).to_have_text("5")
    gm.get_field("Vehicle", gm.dialog.get_by_role("group", name="Augustin Vane")).select_option(label="Sports car")
    expect(celia_group.locator(".hl-change b")).not_to_have_text("5")
    previewed_target = celia_group.locator(".hl-change b").inner_text()
    gm.submit_dialog("Play on under these rules")
    celia.expect_score("Celia", 2, previewed_target)
    expect(celia.get_runner("Augustin Vane")).to_contain_text("Sports car")

    gm.click_command(gm.get_button("Undo"))
    celia.expect_score("Celia", 2, 5)


def test_a_ruleset_saved_during_play_shows_its_errors_or_offers_a_swap(engine, open_page):
    write_ruleset(engine, "house", build_house_ruleset(target=6))
    runners = [{"name": "Mara", "side": "prey", "players": ["Mara"]}, {"name": "Rook", "side": "pursuer"}]
    chase_id = engine.connect_gm().start({"ruleset": "house", "edge": "Mara", "runner": runners})
    gm = open_page(build_gm_url(engine, chase=chase_id))
    mara = open_page(gm.get_invitation_link("Mara"))
    mara.expect_score("Mara", 0, 6)

    write_ruleset(engine, "house", build_house_ruleset(target=9).replace("target", "targte"))
    expect(gm.card.locator(".hl-mistake")).to_contain_text(re.compile("house.chase:3:1.*targte 9"))
    assert gm.find_violations() == []
    gm.start_turn()
    gm.expect_score("Mara", 0, 6)

    write_ruleset(engine, "house", build_house_ruleset(target=9))
    gm.click_button("Preview")
    expect(gm.card.locator(".hl-mistake")).to_have_count(0)
    expect(gm.dialog.locator(".hl-change").first).to_contain_text("6 → 9")
    expect(mara.card.locator(".hl-notice")).to_have_count(0)
    gm.submit_dialog("Play on under these rules")
    mara.expect_score("Mara", 0, 9)
    expect(gm.card.locator(".hl-notice")).to_have_count(0)


def test_the_card_omits_what_the_ruleset_does_not_use(gm):
    inapplicable_terms = re.compile("Edge|Willpower|Speed|[Gg]uess")
    gm.start_scene("The harbour watch")
    expect(gm.get_field("Stakes")).to_be_visible()
    expect(gm.card).not_to_contain_text("Consequence")
    gm.start_turn()
    gm.roll_faces("Wren", "5 2")
    gm.expect_score("The Watch", 1)
    expect(gm.page.locator("main")).not_to_contain_text(inapplicable_terms)
    gm.click_button("GM tools")
    expect(gm.dialog).to_contain_text("Swap the rules")
    expect(gm.dialog).not_to_contain_text(re.compile("Edge|befalls"))

    gm.page.go_back()
    gm.start_scene("Stop that cutpurse")
    gm.get_field("Difficulty").fill("12")
    gm.start_turn()
    gm.roll_faces(None, "20")
    expect(gm.log.locator(".hl-outcome")).to_have_text("Critical success")
    expect(gm.page.locator("main")).not_to_contain_text(inapplicable_terms)
