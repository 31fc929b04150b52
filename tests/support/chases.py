"""A default scene, and helpers that play and read any chase through a protocol client."""

POOL = "wits + athletics"


def create_duel_scene(fox=(), hound=(), **fields):
    """Ann's Fox is the prey and Bob's Hound the pursuer. `fox` and `hound` override their fields."""
    traits = {"wits": 2, "athletics": 1}
    return {
        "name": "Duel",
        "ruleset": "physical",
        "edge": dict(fox).get("name", "Fox"),
        "turn": {"pool": POOL},
        "runner": [
            {"name": "Fox", "side": "prey", "traits": traits, "players": ["Ann"]} | dict(fox),
            {"name": "Hound", "side": "pursuer", "traits": traits, "players": ["Bob"]} | dict(hound),
        ],
    } | fields


def choose_next_command(view):
    """Return a valid command for the main prompt of the GM's `view`. After an ending it starts the next leg."""
    if usual := next(filter(None, (prompt.get("usual") for prompt in view["prompts"] if prompt["main"])), None):
        return usual
    main_prompt = next(prompt for prompt in view["prompts"] if prompt["main"] or view["phase"] == "over")
    match "leg" if view["phase"] == "over" else main_prompt["kind"]:
        case "edge":
            return {
                "do": "edge",
                "runner": next(runner["id"] for runner in view["runners"] if runner["status"] == "running"),
            }
        case "declare":
            if main_prompt["command"]:
                return main_prompt["command"]
            declaration = main_prompt["start"] or {"pool": POOL, "circumstances": {}}
            return {"do": "declare", "pool": declaration["pool"] or None, "circumstances": declaration["circumstances"]}
        case "guess":
            return {"do": "guess", "runner": main_prompt["runner"], "successes": 1}
        case "roll" | "choose" as kind:
            return {"do": kind, "runner": main_prompt["runner"]}
    return {"do": "leg"}


def fetch_view(client, chase):
    view = client.watch(chase)["view"]
    client.request("unwatch", chase=chase)
    return view


def play_commands(gm, chase, command_count):
    """Play `command_count` commands and return the last view."""
    view = gm.watch(chase)["view"]
    for _ in range(command_count):
        revision = gm.request("command", chase=chase, command=choose_next_command(view))["revision"]
        view = gm.receive(
            "update",
            lambda update, revision=revision: update["chase"] == chase and update["view"]["revision"] == revision,
        )["view"]
    return view


def fetch_whole_log(client, chase, **fields):
    entries = []
    while page := client.request("log", chase=chase, before=entries[0]["revision"] if entries else 10**9, **fields):
        entries = page + entries
    return entries
