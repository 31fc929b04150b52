"""Each of the GM's tools changes the chase, and the players' pages show the change."""

import re

from playwright.sync_api import expect


def test_the_gm_changes_runners(museum_gm, open_page):
    gm = museum_gm
    ines = open_page(gm.get_invitation_link("Ines"))

    gm.open_tool("Add someone")
    gm.get_field("Name").fill("Curator")
    gm.dialog.locator("input[type=number]").first.fill("3")
    gm.submit_dialog("Add to the chase")
    expect(ines.get_runner("Curator")).to_be_visible()

    gm.click_button("More for Curator")
    gm.dialog.locator(".hl-opens").first.click()
    gm.submit_dialog("Tom")
    expect(ines.get_runner("Curator").locator(".hl-facts")).to_contain_text("Tom")

    gm.open_tool("Traits and circumstances", "Curator")
    gm.get_field("Speed").fill("99")
    gm.get_field("Lethal damage").fill("1")
    gm.submit_dialog()
    gm.expect_score("Tom", 0, 9)
    expect(gm.get_runner("Curator").get_by_role("img", name="Lethal damage 1")).to_be_visible()
    gm.open_tool("Traits and circumstances", "Curator")
    gm.get_field("Speed").fill("")
    gm.submit_dialog()
    gm.expect_score("Tom", 0, 4)

    gm.open_tool("Inflict or clear", "Ines")
    gm.get_field("What happens").select_option(label="Blinded")
    gm.submit_dialog("Inflict")
    expect(ines.get_runner("Ines").locator(".hl-condition")).to_have_text("Blinded")
    gm.open_tool("Inflict or clear", "Ines")
    gm.submit_dialog("Clear: Blinded")
    expect(ines.get_runner("Ines").locator(".hl-condition")).to_have_count(0)

    gm.open_tool("Name, player, progress and secrecy", "Curator")
    gm.get_field("Hidden from players").select_option(label="Everything")
    gm.submit_dialog()
    expect(ines.get_runner("Someone")).to_be_visible()
    expect(ines.get_runner("Someone").locator(".hl-pips")).to_have_count(0)
    expect(ines.card.get_by_role("button", name=re.compile("More for|Undo|GM tools"))).to_have_count(1)

    gm.open_tool("Remove from the chase", "Curator")
    expect(ines.get_runner("Someone")).to_have_count(0)


def test_the_gm_changes_the_scene_and_the_turn_and_uses_undo(museum_gm):
    gm = museum_gm
    gm.expect_score("Guard", 0, 5)
    gm.open_tool("Scene and table settings")
    gm.get_field("Name of the chase").fill("Night at the museum")
    gm.get_field("Danger").select_option("2")
    gm.submit_dialog()
    expect(gm.card.get_by_role("heading", name="Night at the museum")).to_be_visible()
    gm.expect_score("Guard", 0, 7)

    gm.open_tool("One-off modifiers")
    gm.get_field("Reason").fill("Waxed floors")
    gm.submit_dialog("Add the modifier")
    gm.expect_score("Guard", 0, 8)
    gm.open_tool("One-off modifiers")
    gm.submit_dialog(re.compile("Take out: .*Waxed floors"))
    gm.expect_score("Guard", 0, 7)

    gm.open_tool("What befalls everyone")
    gm.get_field("What happens").select_option(label="Ice")
    gm.submit_dialog("Inflict")
    expect(gm.card.locator(".hl-head .hl-condition")).to_have_text("Ice")
    gm.open_tool("What befalls everyone")
    gm.submit_dialog("Clear: Ice")

    gm.start_turn()
    gm.open_tool("Change this turn")
    gm.dialog.locator("input[type=number]").fill("2")
    gm.submit_dialog()
    expect(gm.get_prompt("roll").locator(".hl-roll small")).to_have_text("7 dice")

    gm.roll_successes("Ines", 0)
    gm.click_command(gm.get_button(re.compile("dramatic"), gm.get_prompt("choose")))
    expect(gm.log.locator(".hl-entry:not(.hl-struck) .hl-outcome")).to_have_text("Dramatic failure")
    gm.expand_disclosure("Make it worse for Ines")
    gm.get_field("What happens").select_option(label="Shaken")
    gm.click_command(gm.get_button("Inflict"))
    expect(gm.get_runner("Ines").locator(".hl-condition")).to_have_text("Shaken")

    gm.roll_successes("Tom", 2)
    struck_count = gm.log.locator(".hl-struck").count()
    gm.click_command(gm.get_button("Undo"))
    expect(gm.card.locator(".hl-filled")).to_have_count(0)
    expect(gm.log.locator(".hl-struck").first).to_contain_text(re.compile("Taken back.*2 successes"))
    gm.click_command(gm.get_button("Redo"))
    expect(gm.card.locator(".hl-filled")).to_have_count(2)
    expect(gm.log.locator(".hl-struck")).to_have_count(struck_count)


def test_players_see_the_odds_only_after_the_gm_shares_them(gm, open_page):
    gm.click_button("Adjust: Over the rooftops")
    chance = gm.page.locator(".hl-chances b")
    initial_chance = chance.inner_text()
    gm.page.locator(".hl-prey .hl-entrant input[type=number]").first.fill("7")
    expect(chance).not_to_have_text(initial_chance)
    gm.click_button("Start the chase")
    okafor = open_page(gm.get_invitation_link("Okafor"))
    expect(gm.card.locator(".hl-throwing b")).to_have_count(2)
    expect(okafor.card.locator(".hl-throwing")).to_contain_text("7 dice")

    gm.expand_disclosure("What if…")
    gm.click_command(gm.get_button(re.compile("Do it: .*Courier")))
    expect(okafor.get_runner("Courier").locator(".hl-edge-token")).to_be_visible()
    gm.start_turn()
    gm.roll_successes("Courier", 2)
    expect(gm.page.locator(".hl-history")).to_be_visible()
    expect(okafor.page.locator(".hl-odds")).to_have_count(0)
    gm.click_command(gm.get_button("Show to players"))
    expect(okafor.page.locator(".hl-chances")).to_contain_text(re.compile(r"Courier.*\d%"))
    expect(okafor.page.get_by_text("What if…")).to_have_count(0)
