"""The part of `STORED_KEYS` that covers dice and their results."""

from headlong.language.model.dice_declaration import RollStatistic
from headlong.language.model.formula import Pool, RollResult
from headlong.play.model.rolls import DiceGroup, DiceSpec, Die, RollPlan

STORED_DICE_KEYS: dict[type, dict[str, object]] = {
    RollPlan: {
        "pool": RollPlan.pool,
        "size": RollPlan.size,
        "label": RollPlan.label,
        "cast": RollPlan.spec,
        "reasons": RollPlan.reasons,
    },
    Pool: {
        "traits": Pool.traits,
        "declared": Pool.declared,
        "specialty": Pool.specialty,
        "flat": Pool.flat,
        "specialties": Pool.specialties,
    },
    DiceSpec: {
        "sides": DiceSpec.sides,
        "dice": DiceSpec.dice_count,
        "plus": DiceSpec.plus,
        "succeed": DiceSpec.succeed,
        "fumble": DiceSpec.fumble,
        "again": DiceSpec.again,
        "rote": DiceSpec.rote,
        "keep": DiceSpec.keep,
        "keep_count": DiceSpec.keep_count,
        "groups": DiceSpec.groups,
        "again_on_highest": DiceSpec.is_again_on_highest,
        "adds_up": DiceSpec.adds_up,
        "under": DiceSpec.under,
        "bonus_dice": DiceSpec.bonus_dice,
        "excluded_faces": DiceSpec.excluded_faces,
        "extra_successes": DiceSpec.extra_successes,
        "statistics": DiceSpec.statistics,
    },
    DiceGroup: {
        "sides": DiceGroup.sides,
        "dice": DiceGroup.dice_count,
        "name": DiceGroup.name,
        "label": DiceGroup.label,
        "can_fumble": DiceGroup.can_fumble,
    },
    RollStatistic: {
        "kind": RollStatistic.kind,
        "group": RollStatistic.group,
        "minimum_face": RollStatistic.minimum_face,
        "maximum_face": RollStatistic.maximum_face,
    },
    Die: {
        "face": Die.face,
        "origin": Die.origin,
        "counts": Die.is_counted,
        "success": Die.is_success,
        "fumble": Die.is_fumble,
        "adds": Die.explodes,
        "group": Die.group,
        "source": Die.source,
        "throw": Die.throw,
    },
    RollResult: {
        "successes": RollResult.successes,
        "fumbles": RollResult.fumbles,
        "highest": RollResult.highest,
        "lowest": RollResult.lowest,
        "sum": RollResult.sum,
        "total": RollResult.total,
        "score": RollResult.score,
        "statistics": RollResult.statistics,
    },
}
