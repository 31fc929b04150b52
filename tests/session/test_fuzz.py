"""Valid requests with random mutations, from the GM and from a player."""

import copy
import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.chases import POOL, create_duel_scene, fetch_view
from tests.support.iterations import ITERATION_FACTOR

COMMANDS = [
    {"do": "edge", "runner": "Hound"},
    {"do": "contest"},
    {"do": "declare", "pool": POOL, "consequence": "bashing", "modifier": 0, "story": "Go", "circumstances": {}},
    {"do": "veto", "reason": "No"},
    {"do": "amend", "pool": POOL, "modifier": 1},
    {"do": "guess", "runner": 0, "successes": 1},
    {"do": "roll", "runner": 0, "pool": POOL, "use": ["willpower"]},
    {"do": "roll", "runner": 1, "faces": [8, 1, 2]},
    {"do": "choose", "runner": 0, "use": ["dramatic"], "impose": True},
    {"do": "mark", "runner": 1, "prey": 0},
    {"do": "give_up", "runner": 1},
    {"do": "set", "runner": 0, "traits": {"wits": 3}, "counters": {"lethal": 1}, "total": 1, "status": "running"},
    {"do": "set", "circumstances": {"danger": 1}, "options": ["guessing"], "real_dice": True, "share_odds": True},
    {"do": "sync", "runner": 0, "counters": {"bashing": 1}, "conditions": ["shaken"], "again": {"wits": 9}},
    {"do": "suffer", "runner": 0, "consequence": "stunned"},
    {"do": "clear", "runner": 0, "condition": "stunned"},
    {"do": "row", "runner": 0, "category": "speed", "label": "Mud", "amount": 1},
    {"do": "drop_row", "row": 0},
    {"do": "boon", "runner": 0, "modifier": 1, "again": 9, "rote": True},
    {"do": "add", "name": "Hare", "side": "prey", "pool": 3, "hidden": "all"},
    {"do": "remove", "runner": 2},
    {"do": "leg"},
    {"do": "swap", "ruleset": "vehicle", "runners": [{"runner": 0, "circumstances": {"vehicle": "van"}}]},
    {"do": "swap", "ruleset": "social", "digest": "0"},
    {"do": "sync", "runner": 1, "hidden": "all", "cleared": ["stunned"], "inflicted": ["shaken"]},
    {"do": "set", "runner": 0, "specialties": {"athletics": ["Running"]}, "rote": ["wits"], "again": {"wits": 9}},
    {"do": "set", "runner": 0, "hidden": "traits", "players": []},
    {"do": "undo"},
    {"do": "redo"},
]


CHASE_REQUESTS = [
    *({"type": "command", "command": command, "seen": None} for command in COMMANDS),
    {"type": "watch", "feeds": [{"audience": "players", "language": "ru"}], "after": 0},
    {"type": "unwatch", "player": "Ann"},
    {"type": "log", "before": 3, "language": "ru"},
    {"type": "log", "before": 3, "audience": "gm"},
    {"type": "chase_form"},
    {"type": "chase_rules"},
    {"type": "own_prompts"},
    {"type": "offers", "terms": {"pool": POOL}},
    {"type": "plan", "runner": 0, "pool": POOL, "use": []},
    {"type": "sheet", "runner": 0},
    {"type": "preview_swap", "command": {"do": "swap", "ruleset": "d20"}},
    {"type": "export", "format": "markdown", "audience": "gm"},
    {"type": "export", "format": "json", "cursor": ""},
]


OTHER_REQUESTS = [
    {"type": "ping"},
    {"type": "lobby", "incremental": True},
    {"type": "lobby"},
    {"type": "start", "scene": "Duel", "prepared": True},
    {"type": "start", "scene": create_duel_scene()},
    {"type": "save_scene", "scene": create_duel_scene(), "version": None},
    {"type": "scene", "name": "Duel", "prepared": True},
    {"type": "export_scene", "name": "courier", "prepared": False},
    {"type": "delete_scene", "name": "Duel"},
    {"type": "delete_scene", "name": "Duel", "version": "0"},
    {"type": "import", "text": "{", "upload": "fuzzed", "part": 0, "last": False},
    {"type": "import", "text": "}", "upload": "fuzzed", "part": 1, "last": True},
    {"type": "import", "text": 'ruleset = "physical"\nrunner = []'},
    {"type": "form", "ruleset": "clocks"},
    {"type": "invite", "name": "Guest", "replace": False},
    {"type": "ruleset", "name": "core"},
    {"type": "new_ruleset", "name": "fuzzed", "extends": "physical"},
    {"type": "check_ruleset", "name": "fuzzed", "text": "extends physical"},
    {"type": "save_ruleset", "name": "saved", "text": 'ruleset "S"\nextends physical', "version": None},
    {"type": "export_ruleset", "name": "physical"},
]


WORDS = st.sampled_from(["Fox", "Hound", "Ann", "wits", "core", "d20", "social", "ice", "gm", "../x", "{x}", "\0"])


LEAVES = st.none() | st.booleans() | st.integers(-2, 12) | st.integers() | st.floats() | st.text(max_size=90) | WORDS


VALUES = st.recursive(LEAVES, lambda parts: st.lists(parts, max_size=3) | st.dictionaries(WORDS, parts), max_leaves=4)


@st.composite
def mutate_request(draw, valid_requests):
    request = copy.deepcopy(draw(st.sampled_from(valid_requests)))
    for _ in range(draw(st.integers(0, 2))):
        container = request
        while container:
            key = draw(st.sampled_from(list(container) if isinstance(container, dict) else range(len(container))))
            if isinstance(container[key], dict | list) and draw(st.integers(0, 3)):
                container = container[key]
            elif draw(st.integers(0, 5)):
                container[key] = draw(VALUES)
                break
            else:
                del container[key]
                break
    return request


REQUESTS = mutate_request([request | {"chase": "CHASE"} for request in CHASE_REQUESTS] + OTHER_REQUESTS)


def test_any_request_gets_one_reply_and_a_refusal_changes_nothing(engine, caplog):
    gm, clients, codes = engine.connect_gm(), [engine.connect_gm(), engine.connect_player("Ann")], []

    @settings(
        max_examples=20 * ITERATION_FACTOR, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @given(st.lists(st.tuples(st.sampled_from([0, 0, 1]), REQUESTS), min_size=10, max_size=20))
    def send_requests(requests):
        chase = gm.start(create_duel_scene())
        for client_index, request in requests:
            client, before, request_id = clients[client_index], fetch_view(gm, chase), str(len(codes))
            client.socket.send(json.dumps(request | {"id": request_id}).replace("CHASE", chase))
            reply = client.receive_reply(request_id)
            codes.append(reply.get("code"))
            if reply["type"] == "refusal":
                assert reply["code"] != "internal", caplog.text
                assert reply["text"]
                assert fetch_view(gm, chase) == before
        for summary in gm.request("lobby")["chases"]:
            gm.request("delete", chase=summary["chase"])
        for client in gm, *clients:
            assert not [message for message in client.unread_messages if message["type"] in ("answer", "refusal")]
            client.unread_messages.clear()
            client.received_messages.clear()

    send_requests()
    assert codes.count(None) > len(codes) / 10
    assert len(set(codes)) > 15
    print(f"{len(codes)} requests, {codes.count(None)} accepted, {len(set(codes)) - 1} kinds of refusal")
