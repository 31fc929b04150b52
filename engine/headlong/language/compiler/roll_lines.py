"""Compiles and validates a `roll` line: its groups of dice, and the details that apply to all of them."""

from collections.abc import Collection, Sequence

from lark import Token

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.analysis.literals import parse_integer
from headlong.language.analysis.scopes import Scope
from headlong.language.analysis.symbols import get_label
from headlong.language.compiler.context import Compiler
from headlong.language.model.dice import get_minimum_again_face
from headlong.language.model.dice_declaration import Dice, DiceTerm, Keep, Quantity
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Predicate
from headlong.language.syntax.blocks import Line
from headlong.language.syntax.parser import Node
from headlong.language.syntax.suggestions import suggest_name

_TERM_KINDS = ("dice_group", "dice_subgroup")
# Details that exclude each other share a key. Every other detail's key is its grammar alias.
_DETAIL_KEYS = frozendict(never_again="again", keep_highest="keep", keep_lowest="keep", under_pool="under")
# Pairs of detail keys that cannot be combined, with the cause and the fix. The error is reported at the first.
_CONFLICTS = (
    (
        "bonus_dice",
        "keep",
        Message("Bonus dice already settle which dice are kept."),
        Message('Remove "keep" or the bonus dice.'),
    ),
    (
        "succeed",
        "under",
        Message("A roll-under succeeds by its total, not by a face."),
        Message('Remove "succeed on".'),
    ),
    (
        "fumble",
        "under",
        Message("Low faces are good in a roll-under."),
        Message('Use an outcome such as "if roll.total >= 96".'),
    ),
    (
        "reroll_failures",
        "keep",
        Message("Dice that are not all kept cannot reroll failures."),
        Message('Remove "reroll failures".'),
    ),
    (
        "reroll_failures",
        "bonus_dice",
        Message("A roll with bonus dice cannot reroll failures."),
        Message('Remove "reroll failures".'),
    ),
)


def check_again_face(compiler: Compiler, line: Line, node: Node | Token, face: int, sides: int) -> None:
    if face < (minimum_face := get_minimum_again_face(sides)):
        cause = Message(t"With again on {face}, most faces of a d{sides} add a die, so a roll might never end.")
        compiler.report_error(line, node, cause, Message(t"The limit is half the faces: use {minimum_face} or higher."))


def resolve_group_names(
    compiler: Compiler, line: Line, node: Node | None, known_names: Collection[str]
) -> tuple[str, ...]:
    """Return the names in the `names` tree of an `except`, and report those that are not in `known_names`."""
    tokens = node.children if node else ()
    for token in tokens:
        if normalize_name(token) not in known_names:
            fix = (
                suggest_name(token, known_names)
                if known_names
                else Message(t'Name one in a "roll" line: "2 d6 as {token}".')
            )
            compiler.report_error(line, token, Message(t'No group of dice is called "{token}".'), fix)
    return tuple(map(normalize_name, tokens))


class RollLineCompiler:
    def __init__(self, compiler: Compiler, line: Line, scope: Scope, guard: Predicate) -> None:
        self._compiler, self._line, self._scope, self._guard = compiler, line, scope, guard
        self._details: dict[str, Node] = {}

    def compile_roll(self, node: Node, *, has_pool: bool = True) -> Dice | None:
        """Return unnamed dice for the `dice_roll` tree `node`, or None if one of its dice is invalid."""
        term_nodes = [child for child in node.children if child.data in _TERM_KINDS]
        self._index_details([child for child in node.children if child.data not in _TERM_KINDS])
        if not (terms := self._compile_terms(term_nodes, has_pool)):
            return None
        dice = self._compile_details(terms)
        self._check_faces(dice)
        self._check_combination(dice)
        self._check_pool_use(dice, term_nodes, has_pool)
        return dice

    def _report_error(self, node: Node, cause: str, fix: str) -> None:
        self._compiler.report_error(self._line, node, cause, fix)

    def _index_details(self, nodes: Sequence[Node]) -> None:
        for node in nodes:
            key = _DETAIL_KEYS.get(node.data, node.data)
            if previous := self._details.get(key):
                cause = Message(t'"{self._line.get_text(previous)}" already settles this.')
                self._report_error(node, cause, Message("Keep only one of the two."))
            self._details[key] = node

    def _compile_quantity(self, node: Node) -> Quantity:
        if node.data == "number":
            return parse_integer(self._line, node.children[0], self._compiler.diagnostics)
        return self._compiler.compile_number(self._line, node, self._scope, self._guard)

    def _compile_detail(self, key: str) -> Quantity | None:
        """Return the number in the detail `key`, or None if the line has no such detail or it has no number."""
        node = self._details.get(key)
        argument = node.children[0] if node and node.children else None
        return None if argument is None or argument.data == "highest_face" else self._compile_quantity(argument)

    def _compile_terms(self, nodes: Sequence[Node], has_pool: bool) -> list[DiceTerm] | None:
        terms: list[DiceTerm] = []
        for node in nodes:
            count_node, *die_nodes, name_node = node.children
            sides = self._compile_sides(die_nodes[0]) if die_nodes else terms[-1].sides
            if sides is None:
                return None
            dice_count = self._compile_count(count_node) if count_node else None if has_pool else 1
            name, label = "", ""
            if name_node:
                name, label = normalize_name(name_node.children[0]), get_label(*name_node.children)
                if any(term.name == name for term in terms):
                    self._report_error(
                        name_node, Message(t'This line already has a group called "{name}".'), Message("Rename one.")
                    )
            terms.append(DiceTerm(sides, dice_count, name, label, is_subset=not die_nodes))
        if fumble_node := self._details.get("fumble"):
            names = [term.name for term in terms if term.name]
            exempt_names = resolve_group_names(self._compiler, self._line, fumble_node.children[1], names)
            terms = [term._replace(can_fumble=term.name not in exempt_names) for term in terms]
        return terms

    def _compile_sides(self, node: Node) -> Quantity | None:
        token, expression = node.children if node.data == "die" else (node.children[0], None)
        digits = token[1:] if node.data == "die" else ""
        sides: Quantity = 0
        if expression is None or not digits:
            sides = self._compile_quantity(expression) if expression else int(digits or 0)
        if isinstance(sides, int) and not 2 <= sides <= limits.MAX_DIE_SIDES:
            fix = Message(t"Name one from d2 up to the limit of d{limits.MAX_DIE_SIDES}.")
            self._report_error(node, Message(t'"{self._line.get_text(node)}" is not a die.'), fix)
            return None
        return sides

    def _compile_count(self, node: Node) -> Quantity:
        if node.data == "number" and not 1 <= int(node.children[0]) <= limits.MAX_POOL_SIZE:
            fix = Message(t"Throw from 1 up to the limit of {limits.MAX_POOL_SIZE}.")
            self._report_error(node, Message(t"{node.children[0]} dice cannot be thrown."), fix)
            return 1
        return self._compile_quantity(node)

    def _get_max_sides(self, term: DiceTerm) -> int:
        if isinstance(term.sides, int):
            return term.sides
        return int(
            min(max(self._compiler.intervals.compute_interval(term.sides.expression)[1], 2), limits.MAX_DIE_SIDES)
        )

    def _compile_details(self, terms: Sequence[DiceTerm]) -> Dice:
        details, sides = self._details, max(map(self._get_max_sides, terms))
        aliases = {node.data for node in details.values()}
        again, keep_count = self._compile_detail("again"), self._compile_detail("keep")
        is_again_on_highest = "again" in aliases and again is None
        keep: Keep = "highest" if "keep_highest" in aliases else "lowest" if "keep_lowest" in aliases else "all"
        return Dice(
            "",
            "",
            None,
            tuple(terms),
            sides,
            plus_pool="plus_pool" in aliases,
            plus=self._compile_detail("plus"),
            succeed=self._compile_detail("succeed"),
            fumble=self._compile_detail("fumble"),
            again=sides if is_again_on_highest else again,
            is_again_on_highest=is_again_on_highest,
            adds_up="again" in aliases and details["again"].children[1] is not None,
            never_again="never_again" in aliases,
            rerolls_failures="reroll_failures" in aliases,
            keep=keep,
            keep_count=1 if keep_count is None else keep_count,
            under="pool" if "under_pool" in aliases else self._compile_detail("under"),
            bonus_dice=self._compile_detail("bonus_dice"),
            has_repeats="without_repeats" not in aliases,
        )

    def _check_faces(self, dice: Dice) -> None:
        for key, face in ("succeed", dice.succeed), ("fumble", dice.fumble), ("again", dice.again):
            is_unbounded = dice.adds_up and key != "again"
            if isinstance(face, int) and (face < 1 or (face > dice.sides and not is_unbounded)):
                fix = Message(t"Give a face from 1 to {dice.sides}.")
                self._report_error(self._details[key], Message(t"A d{dice.sides} never shows {face}."), fix)
        if isinstance(dice.again, int) and not dice.is_again_on_highest:
            sides = max((term.sides for term in dice.terms if isinstance(term.sides, int)), default=2)
            check_again_face(self._compiler, self._line, self._details["again"].children[0], dice.again, sides)
        if isinstance(dice.fumble, int) and isinstance(dice.succeed, int) and dice.fumble >= dice.succeed:
            cause = Message("One face cannot both succeed and fumble.")
            self._report_error(self._details["fumble"], cause, Message("Make the fumble lower."))

    def _check_combination(self, dice: Dice) -> None:
        details = self._details
        for key, other_key, cause, fix in _CONFLICTS:
            if key in details and other_key in details:
                self._report_error(details[key], cause, fix)
        if dice.again is not None and dice.under is not None:
            self._report_error(
                details["again"], Message("A roll-under cannot add dice."), Message('Remove "again" or "under".')
            )
        elif dice.again is not None and dice.drops_dice and not dice.adds_up:
            quantity = Message("one is" if dice.keep_count == 1 else "some are")
            cause = Message(t"Dice of which {quantity} kept cannot add dice.")
            self._report_error(
                details["again"], cause, Message('Remove "again" or "keep", or write "adding up" after the face.')
            )
        if dice.rerolls_failures and (dice.succeed is None or dice.adds_up):
            cause = Message("Failures can be rerolled only if single faces succeed.")
            fix = Message('Remove "adding up".') if dice.adds_up else Message(t'Add ", succeed on {dice.sides}".')
            self._report_error(details["reroll_failures"], cause, fix)
        if dice.bonus_dice is not None and len(dice.terms) > 1:
            cause = Message("Bonus dice need one group of dice to join.")
            self._report_error(details["bonus_dice"], cause, Message('Throw one group, or use "keep highest".'))
        if dice.keep_count == 0:
            self._report_error(details["keep"], Message("This keeps no die."), Message("Keep 1 or more."))

    def _check_pool_use(self, dice: Dice, term_nodes: Sequence[Node], has_pool: bool) -> None:
        """Report a line that uses the pool for two things, or uses one that the check lacks."""
        die_nodes = [
            node.children[1] for node, term in zip(term_nodes, dice.terms, strict=True) if term.dice_count is None
        ]
        for node in die_nodes[1:]:
            fix = Message(t'Say how many dice this group has: "1 {self._line.get_text(node)}".')
            self._report_error(node, Message("The pool already gives the number of dice of another group."), fix)
        if not has_pool and (dice.plus_pool or dice.under == "pool"):
            node = self._details["plus_pool" if dice.plus_pool else "under"]
            self._report_error(
                node,
                Message("This roll has no pool."),
                Message('Add a line such as "pool athletics", or give a number.'),
            )
        if not die_nodes:
            return
        node, die = die_nodes[0], self._line.get_text(die_nodes[0])
        sides = next(term.sides for term in dice.terms if term.dice_count is None)
        if dice.plus_pool:
            fix = Message(t'Say how many dice are thrown: "roll 1 {die} plus the pool".')
            self._report_error(node, Message("The pool is either the number of dice or added to them, not both."), fix)
        elif dice.under == "pool":
            fix = Message(t'Say how many dice are thrown: "roll 1 {die} under the pool".')
            self._report_error(node, Message("The pool is either the number of dice or their limit, not both."), fix)
        elif not isinstance(sides, int) and "size" in sides.dependencies:
            fix = Message(t'Say how many dice are thrown: "roll 1 {die}".')
            self._report_error(node, Message("The pool is either the number of dice or their size, not both."), fix)
