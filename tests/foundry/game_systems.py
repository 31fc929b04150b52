"""For each game system that has a declared adapter: a stand-in actor, and the ruleset that its tests play."""

from dataclasses import dataclass
from functools import reduce

from tests.foundry.actors import build_traits


@dataclass(frozen=True)
class GameSystem:
    ruleset: str  # the bundled ruleset that set-up proposes
    actor: dict  # the fields of the Actor document
    items: list
    traits: dict  # as they are expected to be read
    health_path: str  # under `system`; the actor has 2 damage of 10
    counter: str = "damage"
    counts_down: bool = True
    condition: str = "prone"

    def to_stored_value(self, damage):
        return 10 - damage if self.counts_down else damage

    def build_damage_update(self, damage):
        keys = reversed(self.health_path.split("."))
        return reduce(lambda value, key: {key: value}, keys, self.to_stored_value(damage))


def build_skill_item(name, value, coc_id=None):
    flags = {"CoC7": {"cocidFlag": {"id": f"i.skill.{coc_id}"}}} if coc_id else {}
    return {"type": "skill", "name": name, "system": {"value": value, "total": {"value": value}}, "flags": flags}


DND5E_SYSTEM = {
    "abilities": {"str": {"mod": -1, "save": {"value": 1}}, "dex": {"mod": 3, "save": {"value": 5}}},
    "skills": {"ath": {"total": 4}, "ani": {"total": 2}, "prc": {"total": 6, "passive": 16}},
    "attributes": {
        "hp": {"value": 8, "max": 7, "tempmax": 3},
        "init": {"total": 3},
        "movement": {"walk": 30, "units": "ft"},
        "exhaustion": 0,
    },
    "traits": {"ci": {"value": ["poisoned"]}},
}
COC7_SYSTEM = {
    "characteristics": build_traits(str=45, con=50, dex=65, pow=70),
    "attribs": build_traits(lck=55, mov=8, build=-1) | {"hp": {"value": 8, "max": 10}},
    "conditions": build_traits(prone=False, unconscious=False),
}
WFRP4E_SYSTEM = {
    "characteristics": build_traits(ag=33, s=28, i=41),
    "details": build_traits(move=4),
    "status": {"wounds": {"value": 8, "max": 10}, "fortune": {"value": 3}},
}
WOD5E_SYSTEM = {
    "attributes": build_traits(dexterity=3, wits=4),
    "skills": build_traits(athletics=2, animalken=1),
    "hunger": {"value": 2},
    "health": {"max": 10, "aggravated": 0, "superficial": 2},
    "willpower": {"max": 4, "aggravated": 1, "superficial": 0},
}

GAME_SYSTEMS = {
    "dnd5e": GameSystem(
        "distance",
        {"system": DND5E_SYSTEM},
        [],
        {
            "strength": -1,
            "athletics": 4,
            "animal_handling": 2,
            "passive_perception": 16,
            "initiative": 3,
            "speed": 30,
            "hit_points": 10,
        },
        "attributes.hp.value",
    ),
    "pf2e": GameSystem(
        "obstacles",
        {
            "system": {"attributes": {"hp": {"value": 8, "max": 10}}},
            "baseModifiers": {"skills": {"athletics": 7, "acrobatics": 5}, "saves": {"reflex": 9}, "perception": 6},
        },
        [],
        {"athletics": 7, "acrobatics": 5, "reflex": 9, "perception": 6, "hit_points": 10},
        "attributes.hp.value",
    ),
    "CoC7": GameSystem(
        "locations",
        {"system": COC7_SYSTEM},
        [
            build_skill_item("Klettern", 40, "climb"),
            build_skill_item("Conduite", 35, "drive-auto"),
            build_skill_item("Spot Hidden", 60),
            build_skill_item("Fighting (Brawl)", 25),
        ],
        {
            "power": 70,
            "luck": 55,
            "climb": 40,
            "drive_auto": 35,
            "spot_hidden": 60,
            "brawl": 25,
            "move": 8,
            "build": -1,
            "hit_points": 10,
        },
        "attribs.hp.value",
    ),
    "wfrp4e": GameSystem(
        "pursuit",
        {"system": WFRP4E_SYSTEM},
        [build_skill_item("Athletics", 43), build_skill_item("Ride (Horse)", 53), build_skill_item("Ride (Wolf)", 38)],
        {"athletics": 43, "ride": 53, "climb": 28, "move": 4, "fortune": 3, "hit_points": 10},
        "status.wounds.value",
    ),
    "wod5e": GameSystem(
        "hunger",
        {"type": "vampire", "system": WOD5E_SYSTEM},
        [],
        {"dexterity": 3, "athletics": 2, "animal_ken": 1, "hunger": 2, "health": 10, "willpower": 4},
        "health.superficial",
        counter="superficial",
        counts_down=False,
        condition="limping",  # the game system predefines none
    ),
}
