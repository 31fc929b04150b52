"""Explains why an adjustment has no effect on some dice."""

from headlong.i18n.source_messages import Message
from headlong.language.model.dice_declaration import Dice
from headlong.language.model.ruleset import Adjustment


def explain_ignored_adjustment(adjustment: Adjustment, dice: Dice, ruleset_dependencies: frozenset[str]) -> str | None:
    """Return a phrase whose subject is `dice`, or None if `adjustment` has an effect on them."""
    kept_dice = (
        Message("keep only one die") if dice.keep != "all" and dice.keep_count == 1 else Message("keep only some dice")
    )
    match adjustment.kind:
        case "again" | "no again" if dice.drops_dice and not dice.adds_up:
            return kept_dice
        case "again" | "no again" if not dice.can_add_dice:
            return Message('are "never again"') if dice.never_again else Message("are a roll-under")
        case "again" if adjustment.amount:
            face = adjustment.amount.expression.operands[0]
            if face > dice.sides:
                return Message(t"never show {face}")
            return (
                Message(t"already add a die on {dice.again}")
                if isinstance(dice.again, int) and dice.again <= face
                else None
            )
        case "rote" if dice.drops_dice:
            return kept_dice
        case "rote" | "succeed" if dice.succeed is None:
            return Message("have no face that succeeds")
        case "rote" if dice.adds_up or dice.rerolls_failures:
            return Message("add up") if dice.adds_up else Message("already reroll failures")
        case "dice" if not dice.reads_pool and "size" not in ruleset_dependencies:
            return Message("are a fixed number, whatever the pool")
    return None
