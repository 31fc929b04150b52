"""Whole chases played through the interface, in the GM's tab and the players' tabs."""

import json

import pytest
from playwright.sync_api import expect

from tests.foundry.tab import Tab
from tests.foundry.world import both_generations, wait_until


def roll_real_dice(tab, name, faces):
    expect(tab.tracker.get_by_role("button", name=f"Roll for {name}")).to_be_visible()
    if not tab.tracker.get_by_label("The faces you threw").is_visible():
        tab.tracker.locator("[data-prompt=roll] summary", has_text="Real dice").click()
    tab.tracker.get_by_label("The faces you threw").fill(faces)
    tab.page.keyboard.press("Enter")


@both_generations
def test_a_chase_runs_from_selected_tokens_to_a_combat_and_a_journal_entry(world):
    gm, ann, ben = world.open_tab("gm"), world.open_tab("ann"), world.open_tab("ben", language="ru")
    gm.select_tokens("m", "i", "g1", "g2")
    gm.click_launcher()
    gm.connection.get_by_label("Pairing code").fill(world.engine.pairing)
    gm.click_button("Pair", gm.connection)
    expect(gm.setup.locator(".hl-entrant")).to_have_count(4)
    gm.click_button("Start the chase", gm.setup)
    gm.wait_for_gm_controls()
    sides = {runner["name"]: (runner["side"], runner["players"]) for runner in gm.call_api("view")["runners"]}
    assert sides == {
        "Mara": ("prey", ["annUser"]),
        "Ilya": ("prey", ["benUser"]),
        "Guard": ("pursuer", []),
        "Guard 2": ("pursuer", []),
    }

    gm.click_button("Mara", gm.tracker.locator("[data-prompt=edge]"))
    ann.tracker.locator(".hl-declaration select").nth(0).select_option("dexterity")
    ann.tracker.locator(".hl-declaration select").nth(1).select_option("athletics")
    ann.tracker.get_by_label("What changes in the scene?").fill("Over the fence")
    ann.click_button("Propose to the GM")
    gm.click_button("Accept")
    expect(ann.chat.locator(".hl-entry-declare")).to_have_count(1)
    # Raise the targets, so that the players' random rolls cannot end the chase.
    for name in ("Mara", "Ilya"):
        gm.send_command("row", runner=name, label="A long way", amount=15)
    gm.send_command("suffer", runner="Ilya", consequence="blinded")
    for tab, label in [(ann, "Roll for Mara"), (ben, "Ilya")]:
        expect(gm.tracker.locator("[data-prompt=choose] .hl-main, [data-prompt=roll]").first).to_be_visible()
        tab.click_button(label, tab.chat.locator("[data-prompt=roll]"))
        wait_until(lambda: len(world.get_entry_cards("roll")), 1 if tab is ann else 2)
        if gm.call_api("view")["phase"] == "choose":
            tab.tracker.locator("[data-prompt=choose] .hl-main").click()
    roll_real_dice(gm, "Guard", "10 9 9 10 10 10 10 10 8")

    expect(ann.chat.locator(".hl-entry-roll")).to_have_count(3)
    expect(ben.chat.locator(".hl-entry-roll").last).to_contain_text("Исключительный успех")
    expect(ann.chat.get_by_role("button", name="Start combat")).to_have_count(0)
    assert [len(card["message"]["rolls"]) for card in world.get_entry_cards("roll")] == [1, 1, 0]
    expect(gm.chat.locator(".hl-entry-roll").last).to_contain_text("instant action")

    gm.click_button("Start combat", gm.chat)
    wait_until(lambda: [combat.get("active") for combat in world.hub.get_documents("Combat")], [True])
    gm.click_button("Start combat")
    gm.send_command("give_up", runner="Guard 2")
    gm.click_button("Write a journal entry")
    wait_until(lambda: len(world.hub.get_documents("JournalEntry")), 1)
    assert sorted(combatant["tokenId"] for combatant in world.hub.get_documents("Combatant")) == ["g1", "m"]
    assert "Ilya" in world.hub.get_documents("JournalEntry")[0]["pages"][0]["text"]["content"]
    assert gm.warnings.all_inner_texts() == []


def test_undo_marks_the_cards_that_it_reverts(world):
    gm, ann = world.open_paired_tab(), world.open_tab("ann")
    gm.start_chase(["Actor.mara", "Actor.guard"])
    gm.send_command("declare", pool="dexterity + athletics")
    gm.send_command("roll", runner="Mara", faces=[1, 2, 3, 4, 5])
    ann.click_button("Make it dramatic")
    expect(ann.chat.locator(".hl-entry-roll")).to_have_count(2)

    def get_struck_flags():
        return [card["struck"] for card in world.get_entry_cards("roll")]

    assert get_struck_flags() == [True, False]
    gm.click_button("Undo")
    wait_until(get_struck_flags, [False, True])
    gm.click_button("Undo")
    expect(ann.chat.get_by_text("Taken back")).to_have_count(2)
    gm.click_button("Redo")
    wait_until(get_struck_flags, [False, True])


@pytest.mark.parametrize(("ruleset", "formula"), [("physical", "3d10"), ("clocks", "3d6"), ("d20", "1d20")])
def test_a_foundry_roll_has_the_engines_faces_and_total(world, ruleset, formula):
    gm = world.open_paired_tab()
    runners = [{"name": "Fox", "side": "prey", "pool": 3}, {"name": "Hound", "side": "pursuer", "pool": 3}]
    gm.call_api("start", {"ruleset": ruleset, "runner": runners} | ({"edge": "Fox"} if ruleset == "physical" else {}))
    gm.tracker.locator(".hl-idea").first.click()
    gm.click_button("Start the turn")
    gm.click_button("Roll for Fox")
    wait_until(lambda: len(world.get_entry_cards("roll")), 1)
    [card] = world.get_entry_cards("roll")
    [roll], engine_roll = card["message"]["rolls"], card["entry"]["en"]["roll"]
    assert [die["result"] for die in roll["terms"][0]["results"]] == [die["face"] for die in engine_roll["dice"]]
    assert (roll["formula"], roll["total"]) == (formula, engine_roll["value"])


def test_names_and_narration_are_not_interpreted_as_markup(world):
    name = "<img src=x> [[1d6]] @UUID[Actor.mara]"
    story = "<b>Run</b> to https://example.test [[/r 1d20]]"
    world.update_document("guard", name=name)
    world.update_document("g1", name=name)
    gm, ann = world.open_paired_tab(), world.open_tab("ann")
    gm.start_chase(["Actor.mara", "Scene.alley.Token.g1"], name=name)
    gm.send_command("declare", pool="wits + athletics", story=story)
    gm.send_command("give_up", runner=name)
    gm.select_tokens("g1")
    gm.click_button("Add selected tokens")
    expect(gm.warnings).to_have_text([f"{name} is already in this chase."])
    expect(ann.chat).to_contain_text(story)
    expect(ann.chat.locator(".hl-ending").last).to_contain_text(name)
    gm.click_button("Write a journal entry")
    wait_until(lambda: len(world.hub.get_documents("JournalEntry")), 1)

    journal = world.hub.get_documents("JournalEntry")[0]["pages"][0]["text"]["content"]
    stored_html = [journal, *(message["content"] for message in world.hub.get_documents("ChatMessage"))]
    markup_count, visible_text = ann.page.evaluate(
        """(html) => {
          const element = foundry.applications.ux.TextEditor.renderEnrichedHtml(html);
          return [element.querySelectorAll("a, b, img").length, element.textContent.replaceAll("\\u2060", "")];
        }""",
        "".join(stored_html),
    )
    assert markup_count == 0
    assert name in visible_text
    assert story in visible_text
    assert gm.page.locator("img").count() == ann.page.locator("img").count() == 0


def test_a_player_with_no_runner_follows_the_chase(world):
    gm, cat = world.open_paired_tab(), world.open_tab("cat")
    gm.start_chase(["Actor.mara", "Actor.guard"])
    expect(cat.chat.locator(".hl-chase")).to_contain_text("Mara has the Edge")
    expect(cat.bar).to_contain_text("Mara has the Edge")
    expect(cat.tracker).to_have_count(0)
    cat.click_launcher()
    cat.tracker.get_by_text("The whole log").click()
    gm.send_command("edge", runner="Guard")
    expect(cat.tracker.locator(".hl-log .hl-entry").first).to_contain_text("Guard")
    expect(cat.tracker.locator("[data-prompt]")).to_have_count(0)

    cat.click_button("Close window")
    cat.click_button("Hide the bar", cat.bar)
    gm.send_command("set", runner="Mara", players=["catUser"])
    cat.click_button("Hide the bar", cat.bar)
    gm.send_command("edge", runner="Mara")
    expect(cat.notices).to_contain_text("Mara has the Edge")
    expect(cat.page.locator("[aria-live]")).to_contain_text("Mara has the Edge")


def test_the_gm_sees_odds_and_can_share_them(world):
    gm, ann = world.open_paired_tab(), world.open_tab("ann")
    runners = [
        runner | {"hidden": "no"} for runner in gm.call_api("runners", "physical", ["Actor.mara", "Actor.guard"])
    ]
    gm.call_api("start", {"ruleset": "physical", "edge": "Mara", "runner": runners})
    expect(gm.tracker.locator(".hl-odds")).to_contain_text("%")
    ann.wait_for_player_controls()
    assert not [frame for frame in world.hub.sent_frames["annUser"] if "assumes" in frame]

    gm.send_command("set", share_odds=True)
    expect(ann.tracker.locator(".hl-odds")).to_contain_text("%")
    expect(ann.reload().tracker.locator(".hl-odds")).to_contain_text("%")
    gm.send_command("set", share_odds=False)
    expect(ann.tracker.locator(".hl-odds")).to_have_count(0)
    assert "assumes" not in json.dumps(world.hub.writes)


def test_a_detached_tracker_sends_commands_and_opens_dialogs(world):
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", "Actor.guard"])
    gm.wait_for_gm_controls()
    with gm.page.expect_popup() as popup:
        gm.page.evaluate("foundry.applications.instances.get('hl-tracker').detachWindow()")
    detached_tab = Tab(popup.value)
    gm.send_command("declare", pool="dexterity + athletics")
    detached_tab.click_button("Roll for Mara")
    wait_until(lambda: len(world.get_entry_cards("roll")), 1)
    detached_tab.click_button("GM tools")
    expect(detached_tab.dialog).to_be_visible()
