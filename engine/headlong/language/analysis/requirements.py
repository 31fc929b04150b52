"""Checks that a playable ruleset declares what its lines need at the table, such as movement for a `move`."""

from headlong.i18n.source_messages import Message
from headlong.language.analysis.symbols import Declaration, SymbolTable
from headlong.language.model.queries import list_block_effects
from headlong.language.model.ruleset import Ruleset
from headlong.language.syntax.blocks import Line

MOVEMENT_FIX = Message('Add "runners move along the route" or "runners move along a line", or remove this line.')


def check_requirements(symbols: SymbolTable, ruleset: Ruleset) -> None:
    """Call this only for a ruleset that has no other errors."""
    if not ruleset.playable and not ruleset.examples:
        return
    for declaration in list(symbols):
        effects = list_block_effects(ruleset, declaration.kind, declaration.name)
        for effect, line in zip(effects, declaration.get_effect_lines(), strict=True):
            if effect.kind in ("move", "move to") and ruleset.movement == "none":
                cause = Message("Runners have no position in this ruleset, so nobody can move.")
                symbols.diagnostics.add_error(line.locate(), cause, MOVEMENT_FIX)
        if declaration.kind in ("action", "check", "complication") and (
            error := _find_roll_error(ruleset, declaration)
        ):
            line, cause, fix = error
            symbols.diagnostics.add_error(line.locate(), cause, fix)


def _find_roll_error(ruleset: Ruleset, declaration: Declaration) -> tuple[Line, Message, Message] | None:
    """Return the line, the cause and the fix if `declaration` names a roll that `ruleset` cannot make."""
    pool_lines = declaration.get_lines("location_pool", "location_check", "pool")
    if pool_lines and not ruleset.pools and not (declaration.kind == "complication" and declaration.is_inherited):
        cause = Message('This needs a "pools" line, which says what can be rolled at a location.')
        return pool_lines[0], cause, Message('Put the traits in a group, and add a line such as "pools skill".')
    check = ruleset.checks.get(declaration.name) if declaration.kind != "complication" else None
    if check and check.dice is None and "" not in ruleset.dice:
        cause = Message(t'This {declaration.kind} rolls a pool, and the ruleset has no "dice" block.')
        return (
            declaration.header,
            cause,
            Message('Add a "dice" block, or a line such as "roll 1 d20 plus the pool" under this.'),
        )
    return None
