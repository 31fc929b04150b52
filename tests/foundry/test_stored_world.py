"""The views and cards that version 0.2 stored in a world still render."""

import json
from pathlib import Path

from playwright.sync_api import expect

# An archived chase and a running one, as that version wrote them to the stand-in.
STORED_DOCUMENTS = json.loads(Path(__file__).with_name("world-0.2.json").read_text(encoding="utf-8"))


def test_an_earlier_world_shows_its_chases_with_no_gm_online(world):
    for document in STORED_DOCUMENTS:
        world.hub.write({"action": "create", "id": document["_id"], "data": document})
    ann = world.open_tab("ann", expanded=False)
    expect(ann.chat.locator(".hl-chase .hl-title")).to_have_text(["Finished", "Running"])
    expect(ann.chat.locator(".hl-entry-roll .hl-die")).to_contain_text(["10", "2", "3"])
    expect(ann.bar.locator(".hl-bar-lane")).to_contain_text(["Fox1/5", "Hound0/5"])
    expect(ann.next_action).to_contain_text("The GM is away")
