"""A player's guess, and the choices of a runner whose traits are hidden, reach only the requesting tab."""

import json

import pytest
from playwright.sync_api import expect

from tests.foundry.world import wait_until

# Foundry may deliver a query to every tab of a user, or to any one.
QUERY_ROUTES = {"all": lambda tabs: tabs, "first": lambda tabs: tabs[:1], "last": lambda tabs: tabs[-1:]}


def get_socket_messages(world, user_id):
    frames = [json.loads(frame) for frame in world.hub.sent_frames[user_id]]
    return [frame["data"] for frame in frames if frame["type"] == "emitted"]


@pytest.mark.parametrize("world", [13], indirect=True)
def test_a_guess_and_hidden_choices_reach_only_their_player(world):
    gm, ben = world.open_paired_tab(), world.open_tab("ben")
    world.open_tab("gm")
    ann_tabs = [world.open_tab("ann"), world.open_tab("ann")]
    chase = gm.start_chase(["Actor.mara", "Actor.ilya", "Actor.guard"], options=["guessing"])
    gm.send_command("set", runner="Mara", hidden="traits")
    gm.send_command("declare", pool="dexterity + athletics")

    for successes, route in enumerate(QUERY_ROUTES.values(), start=2):
        world.hub.select_query_tabs = route
        ann_tabs[successes % 2].tracker.locator(f"[data-key='guess-0-{successes}']").click()
        for tab in ann_tabs:
            expect(tab.tracker.locator("[data-prompt=guess] [aria-pressed=true]")).to_have_text(str(successes))
    ann = ann_tabs[0].reload()
    expect(ann.tracker.locator("[data-prompt=guess] [aria-pressed=true]")).to_have_text("4")
    assert ann.get_command_error("guess", runner="Mara", successes=-7373)
    gm.send_command("guess", runner="Ilya", successes=None)
    gm.send_command("guess", runner="Guard", successes=None)

    ann.tracker.get_by_label("Spend Willpower").check()
    expect(ann.tracker.get_by_role("button", name="Roll for Mara")).to_contain_text("8 dice")
    ann.click_button("Roll for Mara")
    wait_until(lambda: world.hub.documents["mara"]["system"]["willpower"]["value"], 3)

    # Version 13 ignores `recipients` here, so Ben's tab has received every socket message.
    ben_messages = [json.dumps(message) for message in get_socket_messages(world, "benUser")]
    assert any('"receipt"' in message for message in ben_messages)
    ann_exchanges = [
        message for message in ben_messages if '"kind": "request"' in message or '"to": "annUser"' in message
    ]
    for secret in ["willpower", "7373", '"successes"', '"prompts"']:
        assert not [message for message in ann_exchanges if secret in message and '"fields"' not in message]
    assert not [frame for frame in world.hub.sent_frames["benUser"] if '"type": "queried"' in frame]

    ann.emit_socket_message({"kind": "request", "request": {"id": "x", "type": "own_prompts", "chase": chase}})

    def get_refusals():
        return [message["refusal"] for message in get_socket_messages(world, "benUser") if message.get("id") == "x"]

    wait_until(get_refusals, [{"code": "not_private"}])
    assert ben.warnings.count() == 0
