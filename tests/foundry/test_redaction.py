"""Hiding a runner redacts what is already in chat, in the stored views and in open logs."""

import json
from functools import partial

from playwright.sync_api import expect

from tests.foundry import actors
from tests.foundry.world import wait_until

RUNNER_UUIDS = ["Actor.mara", "Actor.ilya", "Scene.alley.Token.s"]
# The canvas is left out, because these tests hide the runner and not its token.
FIND_STALKER_SCRIPT = """() => {
  const html = [...document.querySelectorAll("body > :not(#board)")].map(({ outerHTML }) => outerHTML).join("");
  const index = html.search(/stalker/i);
  return index < 0 ? null : html.slice(Math.max(0, index - 300), index + 50);
}"""
MODULE_DOCUMENT_KINDS = ["ChatMessage", "Setting", "JournalEntry"]


def start_visible_chase(world, gm):
    """Start a chase in which the Stalker, with visible traits, has rolled. Return the chase's id."""
    runners = [runner | {"hidden": "no"} for runner in gm.call_api("runners", "physical", RUNNER_UUIDS)]
    chase = gm.call_api("start", {"name": "Rooftops", "ruleset": "physical", "edge": "Stalker", "runner": runners})
    gm.send_command("row", label="A long way", amount=90)
    gm.send_command("declare", pool="dexterity + athletics")
    gm.send_command("roll", runner="Stalker")
    wait_until(lambda: len(world.get_entry_cards("roll")), 1)
    return chase


def add_stalker(world):
    world.add_actor("stalker", "Stalker", actors.build_character(athletics=3), img="art/stalker.png")
    world.add_token("s", "stalker", texture={"src": "art/stalker.png"})


def count_documents_naming_stalker(world):
    documents = [document for kind in MODULE_DOCUMENT_KINDS for document in world.hub.get_documents(kind)]
    return sum("stalker" in json.dumps(document).lower() for document in documents)


def wait_until_redacted(world, *player_tabs):
    wait_until(lambda: count_documents_naming_stalker(world), 0)
    for tab in player_tabs:
        wait_until(partial(tab.page.evaluate, FIND_STALKER_SCRIPT), None)


def get_message(world, card):
    return world.hub.documents[card["message"]["_id"]]


def test_hiding_rewrites_cards_and_open_logs_and_showing_restores_them(world):
    add_stalker(world)
    gm, ann = world.open_paired_tab(), world.open_tab("ann", language="ru")
    start_visible_chase(world, gm)
    [card] = world.get_entry_cards("roll")
    # The roll is then more than a page of the log away.
    gm.page.evaluate(
        """async () => {
          const { api } = game.modules.get("headlong");
          for (let total = 1; total <= 52; total++) await api.send({ do: "set", runner: "Ilya", total });
        }"""
    )
    wait_until(lambda: ann.call_api("view")["revision"], gm.call_api("view")["revision"])
    ann.tracker.locator(".hl-page > details > summary").click()
    expect(ann.tracker.locator(".hl-log .hl-entry").first).to_contain_text("52")
    ann.tracker.locator(".hl-log > button").click()
    expect(ann.tracker.locator(".hl-log .hl-entry-roll")).to_contain_text("Stalker")

    def get_reason_labels():
        return [
            reason["label"] for reason in world.get_entry_cards("roll")[0]["entry"]["en"]["roll"]["plan"]["reasons"]
        ]

    assert "Athletics" in get_reason_labels()
    gm.send_command("set", runner="Stalker", hidden="traits")
    wait_until(lambda: "Athletics" in get_reason_labels(), False)
    assert len(get_message(world, card)["rolls"]) == 1

    gm.send_command("set", runner="Stalker", hidden="all")
    wait_until_redacted(world, ann)
    assert get_message(world, card)["rolls"] == []
    assert '"face"' not in get_message(world, card)["flags"]["headlong"]["card"]
    world.hub.sent_frames.clear()
    gm.send_command("roll", runner="Mara", faces=[8, 2, 2, 2, 2])
    expect(ann.tracker.locator(".hl-log .hl-entry-roll")).to_have_count(1)
    assert "stalker" not in "".join(world.hub.sent_frames["annUser"]).lower()

    message_count = len(world.hub.get_documents("ChatMessage"))
    gm.send_command("set", runner="Stalker", hidden="no")
    expect(ann.chat.locator(".hl-entry-roll").first).to_contain_text("Stalker")
    restored = world.get_entry_cards("roll")[0]
    assert (restored["entry"], restored["message"]["speaker"]) == (card["entry"], {"alias": "Stalker"})
    assert len(world.hub.get_documents("ChatMessage")) == message_count
    updates = [operation["data"] for _, operation in world.hub.writes if operation["action"] == "update"]
    assert not [update for update in updates if update.get("rolls")], "Dice So Nice animates an added roll"

    # Undo can hide a runner too.
    gm.send_command("undo")
    gm.send_command("redo")
    gm.send_command("undo")
    wait_until_redacted(world, ann)


def test_a_returning_relay_redacts_what_was_hidden_or_partly_redacted(world):
    add_stalker(world)
    gm, ann = world.open_paired_tab(), world.open_tab("ann")
    chase = start_visible_chase(world, gm)
    gm_client = world.engine.connect_gm()

    # The relay stores the redacted views, and stops before it rewrites a card.
    world.hub.should_drop = lambda message: "flags" in message.get("operation", {}).get("data", {})
    gm.send_command("set", runner="Stalker", hidden="all")
    wait_until(lambda: bool(world.hub.dropped_messages))
    gm.page.close()
    expect(ann.tracker).to_contain_text("The GM is away")
    expect(ann.chat).to_contain_text("Stalker")
    world.hub.should_drop = lambda message: False
    gm = world.open_tab("gm")
    wait_until_redacted(world, ann)
    gm.wait_for_gm_controls().send_command("set", runner="Stalker", hidden="no")
    expect(ann.chat.locator(".hl-entry-roll")).to_contain_text("Stalker")

    # With no relay, the Stalker rolls while visible, and then the token is hidden.
    gm.page.close()
    expect(ann.tracker).to_contain_text("The GM is away")
    for command in [
        {"do": "roll", "runner": "Mara", "faces": [8, 2, 2, 2, 2]},
        {"do": "roll", "runner": "Ilya", "faces": [8, 2, 2]},
        {"do": "edge", "runner": "Stalker"},
        {"do": "declare", "pool": "dexterity + athletics"},
        {"do": "roll", "runner": "Stalker", "faces": [8, 2, 2, 2, 2]},
    ]:
        gm_client.request("command", chase=chase, command=command)
    world.update_document("s", hidden=True)
    world.hub.sent_frames.clear()
    gm = world.open_tab("gm")
    wait_until_redacted(world, ann)
    wait_until(lambda: len(world.get_entry_cards("declare")), 2)
    ann.wait_for_player_controls()
    assert [card["entry"]["en"]["roll"]["name"] for card in world.get_entry_cards("roll")] == ["Mara", "Ilya"]
    assert "stalker" not in "".join(world.hub.sent_frames["annUser"]).lower()


def test_the_cards_of_an_archived_chase_are_redacted(world):
    add_stalker(world)
    gm, ann = world.open_paired_tab(), world.open_tab("ann")
    chase = start_visible_chase(world, gm)
    gm.click_button("Chases…")
    gm.click_button("Put this chase away", gm.dialog)
    expect(ann.chat.locator(".hl-chase")).to_contain_text("This chase has been put away")
    gm_client = world.engine.connect_gm()

    gm_client.request("command", chase=chase, command={"do": "set", "runner": "Stalker", "hidden": "all"})
    wait_until_redacted(world, ann)
    expect(ann.chat.locator(".hl-chase")).to_contain_text("Someone")

    gm.page.close()
    gm_client.request("command", chase=chase, command={"do": "undo"})
    gm = world.open_tab("gm")
    expect(ann.chat.locator(".hl-entry-roll")).to_contain_text("Stalker")
    assert gm.call_api("chases") == []
    assert gm.warnings.all_inner_texts() == []


def test_cards_stored_before_a_language_was_added_are_read_and_then_translated(world):
    def remove_russian(route):
        response = route.fetch()
        # Not `response=`, whose Cache-Control header would keep this version in use after `unroute`.
        route.fulfill(content_type="text/javascript", body=response.text().replace(', ru: "Русский"', ""))

    add_stalker(world)
    gm = world.open_paired_tab()
    gm.page.route("**/ui/core/messages.js", remove_russian)
    gm.reload()
    gm.click_launcher()
    expect(gm.setup).to_be_visible()
    start_visible_chase(world, gm)
    assert list(world.get_entry_cards("roll")[0]["entry"]) == ["en"]
    ann = world.open_tab("ann", language="ru")
    expect(ann.chat.locator(".hl-entry-roll")).to_contain_text("Dexterity + Athletics")

    gm.page.unroute("**/ui/core/messages.js")
    gm.reload()
    expect(ann.chat.locator(".hl-entry-roll")).to_contain_text("Ловкость + Атлетика")
    expect(ann.tracker).to_contain_text("Ход 1", ignore_case=True)
