"""Builders of `actor.system` data for the four actor types of the `mta` game system."""

ATTRIBUTES = {
    "mental": ["intelligence", "wits", "resolve"],
    "physical": ["strength", "dexterity", "stamina"],
    "social": ["presence", "manipulation", "composure"],
}
SKILLS = {
    "mental": ["crafts", "investigation", "occult"],
    "physical": ["athletics", "drive", "stealth", "survival"],
    "social": ["animalKen", "persuasion", "socialize", "streetwise"],
}


def build_traits(**ratings):
    return {name: {"value": rating} for name, rating in ratings.items()}


def build_common_fields():
    """Return the derived traits, dice modifiers and undamaged tracks that every actor type has."""
    return {
        "derivedTraits": build_traits(speed=9, initiativeMod=4, size=5, health=7, willpower=4),
        "generalModifiers": build_traits(allDicePools=0, mentalDicePools=0, physicalDicePools=0, socialDicePools=0),
        "health": {"max": 7, "aggravated": 7, "lethal": 7, "value": 7},
        "willpower": {"max": 4, "value": 4},
    }


def build_simple_antagonist(**ratings):
    """An Attribute that is missing from `ratings` is 2."""
    return build_common_fields() | {
        f"attributes_{category}": build_traits(**{name: ratings.get(name, 2) for name in names})
        for category, names in ATTRIBUTES.items()
    }


def build_character(specialties=frozendict(), rote=(), **ratings):
    """An Attribute that is missing from `ratings` is 2, and a Skill is 0."""

    def build_skill(name):
        return {"value": ratings.get(name, 0), "specialties": specialties.get(name, []), "isRote": name in rote}

    skills = {f"skills_{category}": {name: build_skill(name) for name in names} for category, names in SKILLS.items()}
    return build_simple_antagonist(**ratings) | skills


def build_ephemeral(power, finesse, resistance):
    return build_common_fields() | {
        "eph_physical": build_traits(power=power),
        "eph_social": build_traits(finesse=finesse),
        "eph_mental": build_traits(resistance=resistance),
    }


def build_brief_nightmare(default_pool):
    pools = build_traits(best_dice_pool=9, worst_dice_pool=1) | {"all_other_dicepools": default_pool}
    return build_common_fields() | pools
