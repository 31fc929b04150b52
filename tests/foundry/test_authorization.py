"""The relay limits each player to their own rights, and sends them no secret."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.foundry import actors
from tests.foundry.world import both_generations, wait_until

RUNNER_UUIDS = ["Actor.mara", "Actor.ilya", "Actor.guard"]


def send_raw_request(world, tab, user_id, request_id, **fields):
    """Emit a request from `tab` with a forged `sender` field, and return the relay's response to `user_id`."""

    def get_responses():
        frames = world.hub.sent_frames[user_id]
        responses = [json.loads(frame)["data"] for frame in frames if '"kind": "response"' in frame]
        return [response for response in responses if (response["to"], response["id"]) == (user_id, request_id)]

    tab.emit_socket_message({"kind": "request", "sender": "gmUser", "request": {"id": request_id, **fields}})
    wait_until(lambda: len(get_responses()), 1)
    return get_responses()[0]


@both_generations
def test_a_player_has_only_their_own_rights_whatever_they_claim(world):
    gm, ann, ben = world.open_paired_tab(), world.open_tab("ann"), world.open_tab("ben")
    chase = gm.start_chase(RUNNER_UUIDS)
    gm.send_command("declare", pool="dexterity + athletics")
    ben.wait_for_player_controls()

    def send_as_ben(request_id, **request):
        return send_raw_request(world, ben, "benUser", request_id, chase=chase, **request)

    roll = {"do": "roll", "runner": "Mara"}
    assert "Mara" in ben.get_command_error("roll", runner="Mara")
    assert "refusal" in send_as_ben("a", type="command", command=roll, player="annUser")
    assert "refusal" in send_as_ben("b", type="command", command={"do": "undo"}, player=None)
    assert (
        send_as_ben("c", type="command", command={"do": "declare", "pool": "\ud800"})["refusal"]["code"] == "unreadable"
    )
    assert (
        send_as_ben("d", type="command", command={"do": "declare", "story": "x" * 30_000})["refusal"]["code"]
        == "too_big"
    )
    for request_type in ["export", "sheet", "watch", "invite", "delete", "replace_token", "constructor"]:
        assert send_as_ben(request_type, type=request_type, runner="Guard")["refusal"] == {"code": "gm_only"}
    world.hub.honours_recipients = False
    ben.page.evaluate(
        """async (request) => {
          const envelope = { player: "annUser", ticket: "t", request };
          game.users.activeGM.query("headlong.privateRequest", envelope, { timeout: 60000 }).catch(() => {});
          const { receipt } = await new Promise((resolve) =>
            game.socket.on("module.headlong", (message) => message.kind === "receipt" && resolve(message)),
          );
          game.socket.emit("module.headlong", { kind: "claim", receipt, player: "annUser" });
        }""",
        {"id": "e", "type": "command", "chase": chase, "command": roll},
    )
    ben.emit_socket_message({"kind": "archive", "chase": chase})
    for malformed_message in [
        None,
        7,
        {"kind": "request"},
        {"kind": "request", "request": {"chase": chase}},
        {"kind": "claim"},
    ]:
        ben.emit_socket_message(malformed_message)

    # Ben's use of a request id does not make Ann's request with that id a duplicate.
    assert "result" in send_as_ben("same", type="log", before=1)
    assert gm.get_runner("Mara")["waiting"]
    assert "result" in send_raw_request(world, ann, "annUser", "same", chase=chase, type="command", command=roll)
    assert len(world.get_entry_cards("roll")) == 1


def test_players_accept_responses_and_cards_only_from_a_gm(world):
    gm, ann, ben = world.open_paired_tab(), world.open_tab("ann"), world.open_tab("ben")
    chase = gm.start_chase(RUNNER_UUIDS)
    gm.send_command("declare", pool="dexterity + athletics")
    wait_until(lambda: len(world.get_entry_cards("declare")), 1)
    flags = world.get_entry_cards("declare")[0]["message"]["flags"]
    ann.wait_for_player_controls()

    world.hub.should_drop = lambda message: message.get("data", {}).get("kind") == "request"
    ann.page.evaluate(
        "void game.modules.get('headlong').api.send({ do: 'give_up', runner: 'Mara' }).then(() => (wasResolved = true))"
    )
    wait_until(lambda: bool(world.hub.dropped_messages))
    ben.emit_socket_message(
        {
            "kind": "response",
            "to": "annUser",
            "id": world.hub.dropped_messages[0]["data"]["request"]["id"],
            "result": {},
        }
    )
    gm.page.close()
    expect(ann.tracker).to_contain_text("The GM is away")
    ben.emit_socket_message({"kind": "relay_status", "tabId": "t", "userId": "gmUser", "servedChases": {chase: {}}})
    ben.page.evaluate("flags => ChatMessage.create({ content: '<p>Forged</p>', flags }).then(() => {})", flags)

    expect(ann.chat).to_contain_text("Forged")
    expect(ann.chat.locator(".hl-entry")).to_have_count(1)
    expect(ann.tracker).to_contain_text("The GM is away")
    assert ann.page.evaluate("globalThis.wasResolved") is None


@pytest.mark.parametrize("recipients", ["honoured", "ignored"])
def test_no_secret_is_in_a_document_or_reaches_another_page(world, recipients):
    world.hub.honours_recipients = recipients == "honoured"
    world.add_actor("stalker", "Stalker", actors.build_character(athletics=3), img="art/stalker.png")
    world.add_token("s", "stalker", hidden=True, texture={"src": "art/stalker.png"})
    world.update_document("g1-actor", system={"derivedTraits": {"speed": {"value": 4747}}})
    gm, ann, ben = world.open_paired_tab(), world.open_tab("ann"), world.open_tab("ben", language="ru")
    # The world's own documents hold the actors; every later write and frame comes from the module.
    world.hub.writes.clear()
    world.hub.sent_frames.clear()

    gm.start_chase(["Actor.mara", "Actor.ilya", "Scene.alley.Token.g1", "Scene.alley.Token.s"], options=["guessing"])
    gm.send_command("declare", pool="dexterity + athletics", consequence="bashing")
    ann.wait_for_player_controls().send_command("guess", runner="Mara", successes=73)
    ben.wait_for_player_controls().send_command("guess", runner="Ilya", successes=None)
    gm.send_command("guess", runner="Guard", successes=61)
    gm.send_command("guess", runner="Stalker", successes=59)
    assert "73" in gm.get_runner("Mara")["guess"]
    gm.send_command("roll", runner="Mara", faces=[8, 2, 2, 2, 2])
    gm.send_command("roll", runner="Ilya", faces=[2, 2, 2])
    gm.send_command("roll", runner="Guard", faces=[8, 2, 2])
    assert ben.get_command_error("roll", runner="Ilya")
    ann.tracker.get_by_text("The whole log").click()
    expect(ann.tracker.locator(".hl-log .hl-entry-roll")).to_have_count(3)
    wait_until(lambda: world.get_damage("ilya"), (2, 0, 0))
    # Ann's own guess comes back to her as the result of a query.
    ann_frames = [
        frame.replace('"guess": {"successes": 73}', "") if json.loads(frame)["type"] == "reply" else frame
        for frame in world.hub.sent_frames["annUser"]
    ]
    mid_turn_text = "".join([*ann_frames, *world.hub.sent_frames["benUser"], json.dumps(world.hub.writes)])
    assert "Someone" in mid_turn_text
    assert not re.findall(r"(?<![\w.-])(73|61|59)(?![\w.])", re.sub(r'"requestId": \d+', "", mid_turn_text))

    gm.send_command("row", runner="Stalker", label="A long way", amount=30)
    gm.send_command("roll", runner="Stalker")
    gm.send_command("give_up", runner="Guard")
    gm.send_command("give_up", runner="Stalker")
    gm.click_button("Write a journal entry")
    wait_until(lambda: len(world.hub.get_documents("JournalEntry")), 1)
    all_text = "".join(
        [*world.hub.sent_frames["annUser"], *world.hub.sent_frames["benUser"], json.dumps(world.hub.writes)]
    )
    for secret in [world.engine.token, "Stalker", "stalker", "Token.s", "Token.g1#"]:
        assert secret not in all_text
    assert not re.findall(r"\b4747\b", all_text)
    assert [card["message"]["rolls"] for card in world.get_entry_cards("roll")][3:] in ([], [[]])
