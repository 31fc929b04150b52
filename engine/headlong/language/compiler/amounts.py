"""Separates the dice term from an effect's amount, as in `take 1d6 + 2 hurt`."""

from lark import Token

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.analysis.scopes import Scope
from headlong.language.compiler.context import Compiler
from headlong.language.model.ruleset import AmountDice, Predicate
from headlong.language.syntax.blocks import Line
from headlong.language.syntax.parser import Node


def compile_amount_dice(
    compiler: Compiler, line: Line, node: Node, scope: Scope, guard: Predicate
) -> tuple[AmountDice | None, Node]:
    """Return the dice that the amount `node` starts with, if any, and the rest of the amount.

    The type checker reports a dice term at any other position.
    """
    term, is_subtracted, remainder = _split_dice_term(node)
    if term is None:
        return None, node
    count_node, die = term.children
    sides = int(die[1:] or 0)
    if not 2 <= sides <= limits.MAX_DIE_SIDES:
        fix = Message(t"Name one from d2 up to the limit of d{limits.MAX_DIE_SIDES}.")
        compiler.report_error(line, die, Message(t'"{die}" is not a die.'), fix)
    dice_count = compiler.compile_number(line, count_node, scope, guard, (0, limits.MAX_POOL_SIZE))
    low, high = compiler.intervals.compute_interval(dice_count.expression)
    if high < 1 or low > limits.MAX_POOL_SIZE:
        fix = Message(t"Throw from 1 up to the limit of {limits.MAX_POOL_SIZE}.")
        compiler.report_error(line, count_node, Message(t"{line.get_text(count_node)} dice cannot be thrown."), fix)
    zero = Node("number", [Token("NUMBER", "0")], node.meta)
    return AmountDice(dice_count, sides, is_subtracted), remainder or zero


def _split_dice_term(node: Node) -> tuple[Node | None, bool, Node | None]:
    """Return the leading dice term of `node`, whether it has a minus sign, and the terms after it."""
    if node.data == "dice_term":
        return node, False, None
    if node.data == "sign" and node.children[1].data == "dice_term":
        return node.children[1], node.children[0].type == "MINUS", None
    if node.data == "arithmetic" and node.children[1].type in ("PLUS", "MINUS"):
        left, operator, right = node.children
        term, is_subtracted, remainder = _split_dice_term(left)
        if remainder is None:
            return term, is_subtracted, Node("sign", [operator, right], node.meta)
        return term, is_subtracted, Node("arithmetic", [remainder, operator, right], node.meta)
    return None, False, node
