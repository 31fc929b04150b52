"""The scene and the rulesets that the browser tests share."""

import tomllib
from importlib.resources import files

MUSEUM_SCENE = {
    "name": "Museum",
    "ruleset": "physical",
    "edge": "Ines",
    "turn": {"pool": "wits + athletics", "story": "Into the hall of whales."},
    "runner": [
        {"name": "Ines", "side": "prey", "players": ["Ines"], "traits": {"wits": 3, "athletics": 2}},
        {
            "name": "Tom",
            "side": "prey",
            "players": ["Tom"],
            "traits": {"athletics": 3},
            "circumstances": {"territory": "known"},
        },
        {"name": "Guard", "side": "pursuer", "pool": 5},
    ],
}


def load_ready_scene(name, players):
    """Return a bundled scene with real dice allowed. Only the runners named in `players` have a player."""
    scene = tomllib.loads((files("headlong.rulesets") / "scenes" / f"{name}.toml").read_text("utf-8"))
    for runner in scene["runner"]:
        runner["players"] = [runner["name"]] if runner["name"] in players else []
    return scene | {"real_dice": True}


def build_house_ruleset(target):
    """Return the text of a ruleset that changes only the base target of `physical`."""
    return f'ruleset "House rules"\nextends physical\ntarget {target}\n'


def write_ruleset(engine, name, text):
    """Write `text` to the rulesets directory of `engine`, as an external editor does, and return the file's path."""
    path = engine.data / "rulesets" / f"{name}.chase"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
    return path
