"""Scenes drawn from the run's seed, so that none is a scene that the code was tuned on."""

from random import Random
from typing import Any

from headlong.language.loader import RulesetLoader

POOL = "wits + athletics"
_DECLARATION_TEMPLATES = {
    "fields": 'trait knack{n} "Knack {n}": merit = 1',
    "categories": """category rival{n} "Rival {n}"
  +1 "Outdone" if opponent.knack{n} > self.knack{n}
  -1 "Outdoes" if self.knack{n} >= 2 * opponent.knack{n}""",
    "modifiers": """modifier flair{n} "Flair {n}" if pool is physical
  +1 die if self.knack{n} > 2
  -1 die if self.knack{n} = 0""",
    "conditions": """condition ache{n} "Ache {n}"
  lasts 2 turns
  -1 die if pool is mental""",
    "rules": """rule strain{n} "Strain {n}" after a roll if self.knack{n} > 3
  get ache{n}""",
    "complications": """complication snag{n} "Snag {n}"
  about "Something is in the way."
  pool wits + crafts
  risks bashing""",
}


def create_duel(pools: list[int], target: int) -> dict[str, Any]:
    """Return a duel in which both runners have `target`, which is 5, 8 or 11."""
    circumstances = {"tireless": True, "lead": 1} if target == 11 else {}
    runners = [
        {"name": side, "side": side, "traits": {"wits": pool - 1, "athletics": 1}, "circumstances": circumstances}
        for side, pool in zip(("prey", "pursuer"), pools, strict=True)
    ]
    return _create_scene(runners, "lose_success") | {"circumstances": {"danger": min(target - 5, 3)}}


def create_group_scene(random: Random, prey: int, pursuers: int, consequence: str = "lose_success") -> dict[str, Any]:
    runners = [
        {
            "name": f"Runner {index + 1}",
            "side": "prey" if index < prey else "pursuer",
            "traits": {trait: random.randint(2, 3) for trait in ("wits", "athletics", "dexterity", "stamina")},
        }
        for index in range(prey + pursuers)
    ]
    return _create_scene(runners, consequence) | {"circumstances": {"danger": 1}}


def _create_scene(runners: list[dict[str, Any]], consequence: str) -> dict[str, Any]:
    turn = {"pool": POOL, "consequence": consequence}
    return {"ruleset": "physical", "edge": runners[0]["name"], "turn": turn, "runner": runners}


def create_endless_scene(runner_count: int, ruleset: str = "physical") -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """Return a scene and the commands of one turn that can repeat indefinitely, because every roll fails."""
    names = [f"Runner {index + 1}" for index in range(runner_count)]
    sheets = [
        {
            "name": name,
            "side": "prey" if index < runner_count // 2 else "pursuer",
            "traits": {"wits": 3, "athletics": 2},
        }
        for index, name in enumerate(names)
    ]
    rolls = [{"do": "roll", "runner": name, "faces": [2, 3, 4, 5, 6]} for name in names]
    return _create_scene(sheets, "lose_success") | {"ruleset": ruleset}, [{"do": "declare", "pool": POOL}, *rolls]


def generate_tenfold_ruleset() -> str:
    """Return `physical` with ten times its traits, categories, modifiers, conditions, rules and complications."""
    physical = RulesetLoader().load("physical")
    added = (
        template.format(n=n)
        for kind, template in _DECLARATION_TEMPLATES.items()
        for n in range(9 * len(getattr(physical, kind)))
    )
    return "\n".join(['ruleset "Tenfold"', "extends physical", *added, ""])


def create_teamwork_duel(pools: list[int], target: int) -> dict[str, Any]:
    """Return `create_duel` of the first two `pools`, in which the prey leads a helper for each of the others."""
    scene = create_duel(pools[:2], target)
    prey, pursuer = scene["runner"]
    helpers = [
        prey | {"name": f"helper {index}", "traits": {"wits": pool - 1, "athletics": 1}}
        for index, pool in enumerate(pools[2:])
    ]
    runners = [prey | {"team": "team"}, pursuer, *(helper | {"team": "team"} for helper in helpers)]
    return scene | {"team": [{"name": "team", "style": "teamwork"}], "runner": runners}


def create_obstacle_course(random: Random) -> dict[str, Any]:
    """Return a party of four that flees an automatic pursuer over 8 obstacles."""
    skills = ["acrobatics", "athletics", "stealth", "society", "survival", "perception"]
    locations = [
        {
            "name": f"Obstacle {index + 1}",
            "circumstances": {"points": random.randint(2, 3)},
            "checks": {skill: random.randint(13, 20) for skill in random.sample(skills, 2)},
        }
        for index in range(8)
    ]
    party = [
        {
            "name": f"Member {index + 1}",
            "side": "prey",
            "team": "party",
            "traits": {skill: random.randint(2, 11) for skill in skills},
        }
        for index in range(4)
    ]
    pursuer = {"name": "pursuer", "side": "pursuer", "circumstances": {"automatic": True}}
    return {"ruleset": "obstacles", "team": [{"name": "party"}], "location": locations, "runner": [*party, pursuer]}


def create_teamwork_route(random: Random) -> dict[str, Any]:
    """Return a team of three that races one pursuer through 6 locations."""
    locations = [
        {"name": f"Location {index + 1}", "about": "Something is in the way.", "pool": POOL} for index in range(6)
    ]
    return create_teamwork_duel([random.randint(3, 6) for _ in range(4)], 8) | {"location": locations}
