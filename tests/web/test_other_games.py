"""The ready scene of each other game, played to its end by clicks on the GM's page and on a player's phone."""

import re

from playwright.sync_api import expect

from tests.web.chase_data import load_ready_scene

MAX_CLICKS = 1000
# The terms of Chronicles of Darkness, and each term that belongs to only one or two of these games.
GAME_TERMS = {"Edge", "Tilt", "Specialty", "Willpower", "successes", "Hunger", "feet", "lengths", "Fortune", "Location"}


class Table:
    """The pages of the GM and of one player, who has the runner of the same name."""

    def __init__(self, start_scene, scene_name, player_name):
        self.remote_gm = start_scene(load_ready_scene(scene_name, players=[player_name]))
        self.gm = self.remote_gm.open_chase_page(color_scheme="dark")
        self.player = self.remote_gm.open_chase_page(player_name, width=300)

    def synchronize_pages(self):
        """Wait until both pages show the engine's revision."""
        revision = self.remote_gm.client.request("own_prompts", chase=self.remote_gm.chase_id)["revision"]
        for tab in self.gm, self.player:
            expect(tab.card).to_have_attribute("data-revision", str(revision))

    def reload_and_check_layout(self):
        self.player.reload_chase()
        self.synchronize_pages()
        assert self.player.find_violations() == []
        assert self.player.find_overflowing_elements() == []

    def play_to_end(self, own_terms):
        """Click gold buttons until the chase ends. Expect neither page to show any of GAME_TERMS but `own_terms`."""
        words = set()
        for _ in range(MAX_CLICKS):
            self.synchronize_pages()
            words.update(*(re.findall(r"\w+", tab.page.text_content("main")) for tab in (self.gm, self.player)))
            phase = self.gm.card.get_attribute("data-phase")
            if phase == "over":
                break
            is_players_turn = phase != "declare" and self.player.card.locator(".hl-main:visible").count() > 0
            tab = self.player if is_players_turn else self.gm
            tab.click_command(tab.card.locator(".hl-main:visible"))
        expect(self.player.card.locator(".hl-stage .hl-ending")).to_be_visible()
        assert words & GAME_TERMS <= own_terms


def test_hunger_rerolls_the_dice_that_the_player_picks(start_scene):
    table = Table(start_scene, "before_dawn", "Lenore")
    gm, lenore = table.gm, table.player
    gm.start_turn()
    lenore.roll_faces("Lenore", "3 2 10 4 1")
    reroll = lenore.get_roll_form("Reroll with Willpower")
    expect(reroll.get_by_role("checkbox", checked=True)).to_have_count(2)
    expect(reroll.get_by_role("checkbox")).to_have_count(2)
    reroll.get_by_role("checkbox", name="3").uncheck()
    table.reload_and_check_layout()
    expect(reroll.get_by_role("checkbox", checked=True)).to_have_accessible_name("2")

    lenore.submit_faces(reroll, "10")
    gm.expect_score("Lenore", 5)
    gm.click_command(gm.get_button("Undo"))
    lenore.expect_score("Lenore", 2)
    expect(reroll.get_by_role("checkbox", checked=True)).to_have_count(2)
    table.play_to_end({"Willpower", "successes", "Hunger"})


def test_obstacles_offers_each_check_with_its_chance(start_scene):
    table = Table(start_scene, "clay_sentinel", "Ana")
    gm, ana = table.gm, table.player
    expect(ana.card.locator(".hl-main:visible")).to_have_count(0)
    gm.start_turn()
    expect(ana.location).to_contain_text("A guild funeral")
    expect(ana.card.locator(".hl-check-option")).to_have_text([re.compile("Religion.*35%"), re.compile("Stealth.*65%")])
    table.reload_and_check_layout()

    ana.submit_faces(ana.get_prompt("roll"), "8", "Stealth")
    expect(gm.location.locator(".hl-location-progress")).to_contain_text("1 / 2")
    gm.click_button("Dov", gm.card.get_by_role("group", name="Who acts?"))
    gm.submit_faces(gm.get_prompt("roll", "Dov"), "10", "Religion")
    expect(ana.location).to_contain_text("The toll gate")
    expect(ana.get_stop(3).locator(".hl-token")).to_have_count(4)
    expect(ana.card.locator(".hl-gap-label")).to_contain_text("3 locations")
    table.play_to_end({"Location"})


def test_distance_nests_a_complication_under_the_dash(start_scene):
    table = Table(start_scene, "signet_thief", "Tamsin")
    gm, tamsin = table.gm, table.player
    expect(tamsin.card.locator(".hl-gap-label")).to_contain_text("60 feet")
    gm.start_turn()
    gm.click_command(gm.get_button("Dash"))
    expect(tamsin.card.locator(".hl-lane.hl-prey")).to_contain_text("120 feet")
    gm.submit_faces(gm.get_prompt("check"), "1")

    check = tamsin.get_prompt("check", "A ladder across the way")
    check.get_by_label("Spend Inspiration").check()
    table.reload_and_check_layout()
    tamsin.submit_faces(check, "2")
    entries = gm.log.locator(".hl-entry")
    expect(entries).to_contain_text(["Dash", "Complication", re.compile("A ladder across the way.*Success")])
    indents = [entries.nth(index).bounding_box()["x"] for index in range(3)]
    assert indents[0] < indents[1] < indents[2]
    expect(gm.card.locator(".hl-pips, .hl-score")).to_have_count(0)
    table.play_to_end({"feet", "Location"})


def test_locations_spends_actions_on_a_hazard(start_scene):
    table = Table(start_scene, "sanatorium", "Miss Voss")
    gm, voss = table.gm, table.player
    voss.submit_faces(voss.get_prompt("check"), "30")
    gm.wait_for_revision_of(voss)
    gm.submit_faces(gm.get_prompt("check", "The orderly"), "30")
    gm.start_turn()
    expect(voss.card.locator(".hl-main")).to_have_text(re.compile("Dexterity.*70%"))
    table.reload_and_check_layout()

    voss.submit_faces(voss.get_roll_form("Cross the hazard"), "80")
    expect(gm.log).to_contain_text("80 against 70")
    expect(gm.get_stop(3).locator(".hl-token")).to_have_attribute("title", "Miss Voss")
    voss.submit_faces(voss.get_prompt("check"), "2")
    expect(gm.get_runner("Miss Voss")).to_contain_text("Damage: 2")
    expect(gm.card.locator(".hl-pips, .hl-score")).to_have_count(0)
    table.play_to_end({"Location"})


def test_pursuit_offers_to_leave_someone_behind(start_scene):
    table = Table(start_scene, "unpaid_bill", "Greta")
    gm, greta = table.gm, table.player
    gm.start_turn()
    greta.roll_faces("Greta", "91")
    greta.submit_faces(greta.get_roll_form("Spend Fortune to reroll"), "12")
    table.synchronize_pages()
    for name, face in ("Wendel", "21"), ("Old Durn", "92"), ("Elder son", "6"), ("Younger son", "41"):
        gm.roll_faces(name, face)
        if gm.card.get_attribute("data-phase") == "choose":
            gm.click_command(gm.get_button("Keep the roll"))

    expect(greta.card.locator(".hl-main")).to_have_text("Leave someone behind → Old Durn")
    table.reload_and_check_layout()
    greta.click_command(greta.card.locator(".hl-main"))
    expect(gm.get_runner("Old Durn")).to_contain_class("hl-lost")
    expect(gm.card.locator(".hl-pips, .hl-score")).to_have_count(0)
    table.play_to_end({"lengths", "Fortune"})
