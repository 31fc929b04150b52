"""A world in the Foundry stand-in: its documents, and the browser tabs that are open on it."""

import json
import time
from itertools import pairwise
from urllib.parse import urlencode

import pytest

from tests.foundry.fake_foundry.file_server import ROUTE_PREFIX, FileServer
from tests.foundry.fake_foundry.hub import Hub
from tests.foundry.tab import Tab
from tests.support.browser import POLL_INTERVAL_MS, TIMEOUT_MS

WORLD_ID = "harbour"
HEALTH_KEYS = ("value", "lethal", "aggravated", "max")
USERS = {
    "gmUser": {"name": "Gamemaster", "isGM": True},
    "assistantUser": {"name": "Assistant", "isGM": True},
    "annUser": {"name": "Ann", "isGM": False},
    "benUser": {"name": "Ben", "isGM": False},
    "catUser": {"name": "Cat", "isGM": False},
}

both_generations = pytest.mark.parametrize("world", [13, 14], indirect=True)


def wait_until(get_value, expected=True):
    """Poll `get_value` until it returns `expected`. Fail after TIMEOUT_MS."""
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while (actual := get_value()) != expected:
        assert time.monotonic() < deadline, f"Expected {expected} within {TIMEOUT_MS} ms, but the value is {actual}"
        time.sleep(POLL_INTERVAL_MS / 1000)


class World:
    def __init__(self, browser, engine, *, generation=14, system="mta", has_scene=True, ssl_context=None):
        self.browser, self.engine = browser, engine
        self.hub = Hub(USERS, generation=generation, system=system, has_scene=has_scene, ssl_context=ssl_context)
        self.file_server = FileServer(ssl_context)
        self.origin = f"http://127.0.0.1:{self.file_server.server_port}"
        self.page_errors = []  # uncaught exceptions and missing messages
        self._contexts = {}  # by user

    def close(self):
        for context in self._contexts.values():
            context.close()
        self.hub.close()
        self.file_server.close()

    def create_document(self, kind, document_id=None, **fields):
        """Return the document's id, which is random unless `document_id` is given."""
        operation = {"action": "create", "data": {"kind": kind, **fields}}
        return self.hub.write(operation | ({"id": document_id} if document_id else {}))

    def update_document(self, document_id, **fields):
        self.hub.write({"action": "update", "id": document_id, "data": fields})

    def delete_document(self, document_id):
        self.hub.write({"action": "delete", "id": document_id})

    def add_actor(self, actor_id, name, system, *, owners=(), linked=True, disposition=-1, **fields):
        """`linked` and `disposition` are those of the actor's prototype token."""
        prototype = {"actorLink": linked, "disposition": disposition}
        self.create_document(
            "Actor", actor_id, name=name, system=system, owners=list(owners), prototypeToken=prototype, **fields
        )

    def add_item(self, actor_id, item_type, name, **system):
        return self.create_document("Item", parent=actor_id, type=item_type, name=name, system=system)

    def add_token(self, token_id, actor_id, **fields):
        """An unlinked token gets a synthetic actor, whose id is `token_id` followed by "-actor".

        By default the tokens stand in a row along the top of the scene.
        """
        fields = {"x": 100 * len(self.hub.get_documents("Token")), "y": 0, "hidden": False, **fields}
        actor = self.hub.documents[actor_id]
        fields = {"name": actor["name"], "actorId": actor_id, "texture": {}, **actor["prototypeToken"], **fields}
        if not fields["actorLink"]:
            fields["syntheticActorId"] = self.hub.write(
                {"action": "create", "id": f"{token_id}-actor", "data": actor | {"isToken": True}}
            )
        self.create_document("Token", token_id, **fields)

    def add_drawing(self, drawing_id, points, **fields):
        """Add an open polygon through `points`, which are (x, y) pairs in the scene's pixels."""
        xs, ys = zip(*points, strict=True)
        offsets = [offset for x, y in points for offset in (x - min(xs), y - min(ys))]
        shape = {"type": "p", "width": max(xs) - min(xs), "height": max(ys) - min(ys), "points": offsets}
        self.create_document("Drawing", drawing_id, x=min(xs), y=min(ys), shape=shape, **fields)

    def get_position(self, token_id):
        """Return the token's top-left corner."""
        token = self.hub.documents[token_id]
        return token["x"], token["y"]

    def wait_for_positions(self, **expected):
        """Wait until each token has the top-left corner that `expected` gives for its id."""
        wait_until(lambda: {token_id: self.get_position(token_id) for token_id in expected}, expected)

    def open_tab(
        self, user, *, language="en", theme="dark", world_id=WORLD_ID, init_script=None, expanded=True, dice3d=False
    ):
        """The tabs of one `user` share a browser context, and so its client settings.

        If `expanded`, a new context has the setting that opens the tracker and not the bar. `dice3d` adds Dice So Nice.
        """
        if user not in self._contexts:
            self._contexts[user] = self.browser.new_context(
                viewport={"width": 1280, "height": 860}, ignore_https_errors=True, reduced_motion="reduce"
            )
            self._contexts[user].set_default_timeout(TIMEOUT_MS)
            if expanded:
                self._contexts[user].add_init_script("""localStorage["headlong.layout"] ??= '{"isExpanded": true}'""")
        page = self._contexts[user].new_page()
        page.on("pageerror", lambda error: self.page_errors.append(error.stack))
        page.on("console", lambda line: "Missing message" in line.text and self.page_errors.append(line.text))
        if init_script:
            page.add_init_script(init_script)
        query = {"user": f"{user}User", "lang": language, "theme": theme, "world": world_id, "hub": self.hub.port}
        query |= {"dice3d": ""} if dice3d else {}
        page.goto(f"{self.origin}{ROUTE_PREFIX}?{urlencode(query)}")
        return Tab(page).wait_until_ready()

    def open_paired_tab(self, user="gm", **options):
        """Open a tab whose `pairings` setting already has the engine's code, and wait until it is connected."""
        pairings = json.dumps({WORLD_ID: self.engine.pairing})
        script = f"localStorage.setItem('headlong.pairings', {json.dumps(pairings)})"
        tab = self.open_tab(user, init_script=script, **options)
        tab.page.wait_for_function("({ engine }) => engine.lobby !== null", arg=tab.import_engine_connection())
        return tab

    def get_damage(self, actor_id):
        """Return the (bashing, lethal, aggravated) damage on the actor's sheet."""
        health = self.hub.documents[actor_id]["system"]["health"]
        return tuple(upper - lower for lower, upper in pairwise(map(health.get, HEALTH_KEYS)))

    def get_item_names(self, actor_id):
        return sorted(item["name"] for item in self.hub.get_documents("Item") if item["parent"] == actor_id)

    def get_entry_cards(self, entry_kind):
        """Return the `card` flags of the entries of `entry_kind`, oldest first, each with its `message` added."""
        messages = [message for message in self.hub.get_documents("ChatMessage") if "flags" in message]
        cards = [json.loads(message["flags"]["headlong"]["card"]) | {"message": message} for message in messages]
        return [card for card in cards if card["kind"] == "entry" and card["entry"]["en"]["kind"] == entry_kind]
