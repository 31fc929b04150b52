"""Resolves the statistics of a roll: `count of 10 in hunger` and `wild.highest`."""

from typing import Any

from lark import Token

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.analysis.intervals import Interval, IntervalAnalyzer
from headlong.language.analysis.literals import parse_integer
from headlong.language.analysis.symbols import SymbolTable, get_label
from headlong.language.analysis.typed_expressions import INVALID, TypedExpression
from headlong.language.model.dice_declaration import RollStatistic
from headlong.language.model.formula import Expression
from headlong.language.model.names import normalize_name
from headlong.language.syntax.blocks import Line, join_keywords
from headlong.language.syntax.parser import Node
from headlong.language.syntax.suggestions import suggest_name

GROUP_STATISTICS = ("successes", "fumbles", "highest", "lowest", "sum")
_NON_NEGATIVE = (0, 10**9)


class StatisticResolver:
    """A `face_interval` parameter bounds the value of one die."""

    def __init__(self, symbols: SymbolTable, intervals: IntervalAnalyzer) -> None:
        self.dice_groups = collect_dice_groups(symbols)
        self._symbols = symbols
        self._intervals = intervals

    def resolve_group_member(self, line: Line, group: str, name: Token, face_interval: Interval) -> TypedExpression:
        """Resolve `GROUP.NAME`, where `group` is a key of `dice_groups`."""
        kind: Any = normalize_name(name)
        if kind not in GROUP_STATISTICS:
            cause = Message(t'A group of dice has nothing called "{name}".')
            self._symbols.diagnostics.add_error(line.locate(name), cause, suggest_name(name, GROUP_STATISTICS))
            return INVALID
        interval = (0, face_interval[1]) if kind in ("highest", "lowest") else _NON_NEGATIVE
        return self._create_leaf(RollStatistic(kind, group), interval)

    def resolve_count(self, line: Line, node: Node, face_interval: Interval) -> TypedExpression:
        """Resolve `count of FACE [or more | or less] [in GROUP]`."""
        face_token, range_node, group_token = node.children
        face = parse_integer(line, face_token, self._symbols.diagnostics)
        group = normalize_name(group_token) if group_token else ""
        if group and group not in self.dice_groups:
            fix = suggest_name(
                group_token, self.dice_groups, Message(t'Name the dice in their "roll" line: 1 d6 as {group}')
            )
            self._symbols.report_missing([], line, group_token, Message("group of dice"), fix)
            return INVALID
        if face < 1:
            self._symbols.diagnostics.add_error(
                line.locate(face_token), Message("No die shows 0."), Message("Give a face from 1 up.")
            )
            return INVALID
        direction = range_node and join_keywords(range_node)
        minimum, maximum = 1 if direction == "or less" else face, limits.MAX_NUMBER if direction == "or more" else face
        interval = (0, 0) if minimum > face_interval[1] else _NON_NEGATIVE
        return self._create_leaf(RollStatistic("count", group, minimum, maximum), interval)

    def _create_leaf(self, statistic: RollStatistic, interval: Interval) -> TypedExpression:
        leaf = Expression("statistic", (statistic, self.dice_groups.get(statistic.group, "")))
        self._intervals.leaf_intervals[leaf] = interval
        return TypedExpression(leaf, "number", frozenset({f"roll.{statistic.to_key()}"}))


def collect_dice_groups(symbols: SymbolTable) -> dict[str, str]:
    """Return the label of each named group in the ruleset's `roll` lines, by name."""
    return {
        normalize_name(node.children[0]): get_label(*node.children)
        for declaration in symbols.get_declarations("dice", "check")
        for line in (declaration.header, *declaration.get_lines("dice_roll", "check_dice"))
        for node in line.find_nodes("group_name")
    }
