"""A GM and two players, from an empty form to each ending."""

import re

from playwright.sync_api import expect


def fill_setup_form(gm, *runners):
    """Open a new set-up form and add `runners`, each a tuple of side, name and pool."""
    gm.click_button("New chase")
    filled_sides = set()
    for side, name, pool in runners:
        column = gm.page.locator(f".hl-side.hl-{side}")
        if side in filled_sides:
            gm.click_button(re.compile("^Add: "), column)
        filled_sides.add(side)
        gm.get_field("Name", column).last.fill(name)
        column.locator(".hl-entrant > .hl-field input[type=number]").last.fill(str(pool))


def propose_turn(player, story):
    player.get_prompt("declare").locator("textarea").fill(story)
    player.click_command(player.get_button("Propose to the GM"))


def test_a_chase_with_guessing_reaches_each_ending(gm, open_page):
    fill_setup_form(gm, ("prey", "Mara", 6), ("pursuer", "Rook", 6))
    gm.page.get_by_label("Guessing for the Edge").check()
    gm.page.get_by_label("Players may throw real dice").check()
    gm.click_button("Start the chase")
    mara, rook = open_page(gm.get_invitation_link("Mara")), open_page(gm.get_invitation_link("Rook"), width=390)
    all_tabs = gm, mara, rook

    def play_turn(proposer, guesses, rolls):
        proposer.wait_for_revision_of(gm)
        propose_turn(proposer, "Over the fence")
        gm.wait_for_revision_of(proposer)
        gm.click_command(gm.get_button("Accept"))
        last_actor = gm
        for player, guess in guesses:
            player.wait_for_revision_of(last_actor)
            player.click_command(player.get_button(guess, player.get_prompt("guess")))
            last_actor = player
        for player, name, successes in rolls:
            player.wait_for_revision_of(last_actor)
            player.roll_successes(name, successes)
            last_actor = player
        for tab in all_tabs:
            tab.wait_for_revision_of(last_actor)

    def expect_ending(**statuses):
        for tab in all_tabs:
            expect(tab.card.locator(".hl-stage .hl-ending")).to_be_visible()
            expect(tab.log.locator(".hl-entry").first.locator(".hl-ending")).to_be_visible()
            for name, status in statuses.items():
                expect(tab.get_runner(name)).to_contain_class(f"hl-{status}")

    def start_next_leg(edge_holder):
        gm.click_command(gm.get_prompt("leg").get_by_role("button"))
        gm.expect_score("Mara", 0)
        if not gm.get_runner(edge_holder).locator(".hl-edge-token").count():
            gm.open_tool(re.compile("Edge"), edge_holder)
        expect(gm.get_runner(edge_holder).locator(".hl-edge-token")).to_be_visible()

    gm.click_command(gm.get_button("Mara", gm.get_prompt("edge")))
    rook.wait_for_revision_of(gm)
    expect(rook.get_prompt("declare")).to_have_count(0)

    # Rook's correct guess takes the Edge, so he rolls first in the next turn, and wins.
    play_turn(mara, [(mara, "0"), (rook, "2")], [(mara, "Mara", 1), (rook, "Rook", 2)])
    for tab in all_tabs:
        expect(tab.get_runner("Rook").locator(".hl-edge-token")).to_be_visible()
        tab.expect_score("Rook", 2, 5)
        expect(tab.get_runner("Rook").locator(".hl-filled")).to_have_count(2)
    play_turn(rook, [(mara, "Pass"), (rook, "Pass")], [(rook, "Rook", 3)])
    expect_ending(Mara="lost", Rook="won")

    start_next_leg("Mara")
    play_turn(mara, [(mara, "5"), (rook, "1")], [(mara, "Mara", 5)])
    expect_ending(Mara="won", Rook="stopped")

    for player, name, statuses in [
        (rook, "Rook", {"Mara": "won", "Rook": "stopped"}),
        (mara, "Mara", {"Mara": "lost", "Rook": "stopped"}),
    ]:
        start_next_leg("Mara")
        player.wait_for_revision_of(gm)
        player.open_tool(re.compile("Give up"), name)
        player.submit_dialog("Give up")
        expect_ending(**statuses)


def test_a_proposal_needs_a_story_and_can_be_vetoed_or_amended(gm, open_page):
    gm.start_scene("Junkyard dogs")
    mara = open_page(gm.get_invitation_link("Mara"))
    story = mara.get_prompt("declare").locator("textarea")
    story.fill("")
    initial_revision = mara.revision
    mara.click_button("Propose to the GM")
    expect(story).to_be_focused()

    # The GM's command does not clear the story that Mara is typing.
    story.fill("I sprout wi")
    gm.open_tool("Name, player, progress and secrecy", "Night watchman")
    assert gm.revision == initial_revision
    gm.dialog.locator("input[type=number]").fill("1")
    gm.submit_dialog()
    mara.expect_score("Night watchman", 1)
    mara.page.keyboard.type("ngs")
    mara.click_command(mara.get_button("Propose to the GM"))

    expect(gm.card.locator(".hl-terms")).to_contain_text("I sprout wings")
    gm.expand_disclosure("Veto")
    gm.get_field("Why, if you like").fill("No wings")
    gm.click_command(gm.get_button("Send it back"))
    expect(mara.log).to_contain_text("No wings")

    propose_turn(mara, "I climb the crane")
    gm.click_button("Amend…")
    gm.dialog.locator("input[type=number]").fill("-2")
    gm.submit_dialog("Start the turn")
    expect(mara.card.locator(".hl-terms")).to_contain_text(re.compile("I climb the crane.*[−-]2"))

    # Only Mara's own prompt and the GM's card show her guess.
    mara.click_command(mara.get_button("4", mara.get_prompt("guess")))
    expect(mara.get_button("4", mara.get_prompt("guess"))).to_have_attribute("aria-pressed", "true")
    expect(gm.get_runner("Mara").locator(".hl-guessed")).to_contain_text("4")
    expect(mara.get_runner("Mara").locator(".hl-guessed")).not_to_contain_text("4")
    expect(mara.get_prompt("guess", "Night watchman")).to_have_count(0)


def test_the_main_button_alone_plays_a_chase_to_its_end(gm):
    fill_setup_form(gm, ("prey", "Ines", 12), ("pursuer", "Guard", 12))
    pursuers = gm.page.locator(".hl-side.hl-pursuer")
    for _ in range(2):
        gm.get_button("Add another like this", pursuers).first.click()
    gm.get_field("Name", pursuers).last.fill("guard 1")
    expect(gm.page.locator(".hl-setup-fault")).to_contain_text(re.compile("guard 1", re.IGNORECASE))
    gm.get_field("Name", pursuers).last.fill("Guard 3")
    expect(gm.page.locator("summary", has_text="Target: 5")).to_have_count(4)
    gm.click_button("Start the chase")
    expect(gm.card.locator(".hl-pursuer .hl-who .hl-name")).to_have_text(["Guard 1", "Guard 2", "Guard 3"])

    gm.click_command(gm.get_prompt("edge").get_by_role("button").last)
    gm.click_button("Roll for all of mine")
    expect(gm.log.locator(".hl-entry-roll")).to_have_count(4)
    while gm.card.get_attribute("data-phase") != "over":
        expect(gm.card.locator(".hl-main")).to_have_count(1)
        gm.click_command(gm.card.locator(".hl-main"))
    expect(gm.card.locator(".hl-runner.hl-running")).to_have_count(0)


def test_dice_and_targets_show_their_reasons(museum_gm):
    gm = museum_gm
    gm.open_tool("Bend the next roll", "Ines")
    gm.page.get_by_label("Failed dice are rerolled once").check()
    gm.submit_dialog()
    gm.start_turn()

    prompt = gm.get_prompt("roll", "Ines")
    prompt.get_by_label("Spend Willpower").check()
    expect(prompt.locator(".hl-roll small")).to_have_text("8 dice")
    prompt.get_by_label("Spend Willpower").uncheck()
    gm.expand_disclosure("Real dice")
    gm.get_field("The faces you threw").fill("10 8")
    prompt.locator(".hl-roll").click()
    expect(prompt.get_by_role("alert")).to_contain_text("5")

    gm.roll_faces("Ines", "10 8 9 8 2 3 4")
    dice = gm.log.locator(".hl-die")
    assert sorted(die.get_attribute("aria-label") for die in dice.all()) == [
        "10, success, adds a die",
        "2, does not count",
        "3, reroll",
        "4, added die",
        "8, success",
        "8, success",
        "9, success",
    ]

    gm.open_tool("One-off modifiers", "Tom")
    gm.get_field("Reason").fill("Has the blueprints")
    gm.dialog.locator("input[type=number]").fill("-2")
    gm.get_field("Category").fill("Territory")
    gm.submit_dialog("Add the modifier")
    gm.get_runner("Tom").locator(".hl-score").click()
    expect(gm.get_runner("Tom").locator(".hl-outranked")).to_contain_text("Knows the ground")
    expect(gm.get_runner("Tom").locator(".hl-reasons li:not(.hl-outranked)", has_text="blueprints")).to_be_visible()


def test_a_player_makes_choices_before_and_after_a_roll(gm, open_page):
    gm.click_button("New chase")
    prey, pursuers = gm.page.locator(".hl-side.hl-prey"), gm.page.locator(".hl-side.hl-pursuer")
    gm.get_field("Name", pursuers).fill("Guard")
    gm.get_field("Name", prey).fill("Ines")
    gm.page.keyboard.press("Enter")
    gm.get_field("Edge").select_option(label="Guard")
    for summary in "Details", "Traits", "Specialties", "Already suffered":
        gm.expand_disclosure(summary, prey)
    gm.get_field("Stealth").fill("4")
    gm.get_field("Trait").select_option(label="Stealth")
    gm.get_field("Specialties").fill("Crowds")
    gm.get_field("Inspired").check()
    gm.page.get_by_label("Players may throw real dice").check()
    gm.click_button("Start the chase")
    ines = open_page(gm.get_invitation_link("Ines"), width=390)

    # A double click starts the turn, and does not also roll for the first runner.
    gm.get_button("Start the turn").click()
    box = gm.get_prompt("roll", "Guard").locator(".hl-roll").bounding_box()
    gm.page.mouse.move(box["x"] + 9, box["y"] + 9)
    gm.page.mouse.down(click_count=2)
    gm.page.mouse.up(click_count=2)
    gm.roll_successes("Guard", 1)

    dice = ines.get_prompt("roll").locator(".hl-roll small")
    ines.expand_disclosure("Another pool")
    ines.get_field("Pool 2").select_option(label="Stealth")
    expect(dice).to_have_text("5 dice")
    ines.get_field("Specialty").check()
    expect(dice).to_have_text("6 dice")
    ines.roll_successes("Ines", 3)
    expect(gm.card.locator("[data-prompt]")).to_have_count(1)
    ines.click_command(ines.get_button(re.compile("Spend Inspired")))
    expect(gm.log.locator(".hl-entry:not(.hl-struck) .hl-outcome").first).to_have_text("Exceptional success")
    gm.expect_score("Guard", 0)
    ines.click_command(ines.get_prompt("choose").get_by_role("button").last)
    gm.expect_score("Guard", 1)
