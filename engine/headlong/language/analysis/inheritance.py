"""Merges a ruleset's layers into a symbol table. A layer adds, replaces and removes declarations."""

from itertools import count

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.analysis.symbols import Declaration, SymbolTable, add_article, get_label, get_namespace
from headlong.language.model.diagnostics import Suggestion
from headlong.language.model.names import normalize_name
from headlong.language.syntax.blocks import Block, Layer, Line, join_keywords
from headlong.language.syntax.suggestions import create_edit, suggest_name

_KINDS_WITH_OWNER = ("circumstance", "counter", "condition", "tilt")
_REMOVAL_KINDS = ("remove", "remove_every")
# The name of each setting, by `Line.kind`. Lines that set the same one replace each other.
_SETTING_NAMES = frozendict(
    ruleset="ruleset",
    target="target",
    minimum_target="target at least",
    pools="pools",
    default_consequence="default consequence",
    no_default_consequence="default consequence",
    tilts_last="tilts last",
    use_the_edge="edge",
    no_edge="edge",
    order_by="order by",
    a_runner_rolls="a runner rolls",
    contest_by="contest by",
    no_contests="contest by",
    contest_with="contest with",
    no_target="target",
    hide_the_total="hide the total",
    no_turn_roll="no roll each turn",
    actions_each_turn="actions each turn",
    usually_roll="usually roll",
    move_along_route="runners move",
    move_along_line="runners move",
    start_position="runners start at",
)


class LayerMerger:
    def __init__(self, symbols: SymbolTable) -> None:
        self._symbols = symbols
        self._diagnostics = symbols.diagnostics
        self._unnamed_rule_numbers = count(1)

    def merge(self, layer: Layer, depth: int) -> None:
        """Apply `layer` to the table. Call it for the last ancestor first, and for `depth` 0 last."""
        self._symbols.namespaces["setting"].pop("ruleset", None)  # The title block is not inherited.
        # Removals apply only to inherited declarations, so they run first regardless of their position.
        for block in layer.blocks:
            if block.header.kind in _REMOVAL_KINDS:
                self._apply_removal(block.header, depth)
        for block in layer.blocks:
            if block.header.kind not in (*_REMOVAL_KINDS, "words", "example"):
                self._add_declaration(self._create_declaration(block, depth))

    def _create_declaration(self, block: Block, depth: int) -> Declaration:
        header = block.header
        children = header.children
        if header.kind in _SETTING_NAMES:
            return Declaration("setting", "", _SETTING_NAMES[header.kind], "", block, children, depth)
        if header.kind == "ordinary_dice":
            return Declaration("dice", "", "", "", block, [None], depth)
        if header.kind == "usually":
            return Declaration("usually", "", normalize_name(children[0]), "", block, children, depth)
        if header.kind == "unnamed_rule":
            label = join_keywords(children[0].children[0]).capitalize()
            return Declaration("rule", "", str(next(self._unnamed_rule_numbers)), label, block, children, depth)
        kind, owner = header.kind.replace("_", " "), ""
        if kind in _KINDS_WITH_OWNER:
            owner, children = join_keywords(children[0]) if children[0] else "", children[1:]
        name, label_token, *arguments = children
        if len(name) > limits.MAX_NAME_LENGTH:
            cause = Message(t"This name is over the limit of {limits.MAX_NAME_LENGTH} letters.")
            self._diagnostics.add_error(header.locate(name), cause, Message("Shorten it."))
        if owner in ("turn", "location") and kind != "circumstance":
            fix = Message(t'Remove "{owner}", or write "scene".')
            self._diagnostics.add_error(header.locate(), Message(t"A {kind} cannot belong to a {owner}."), fix)
            owner = ""
        previous = self._symbols.namespaces[get_namespace(kind, owner)].get(normalize_name(name))
        label = previous.label if previous and label_token is None else get_label(name, label_token)
        return Declaration(kind, owner, normalize_name(name), label, block, arguments, depth)

    def _add_declaration(self, declaration: Declaration) -> None:
        name, location = declaration.name, declaration.header.locate()
        declarations = self._symbols.namespaces[get_namespace(declaration.kind, declaration.owner)]
        previous = declaration.replaced = declarations.get(name)
        if previous is None and len(declarations) >= limits.MAX_DECLARATIONS:
            cause = Message(t"This is over the limit of {limits.MAX_DECLARATIONS:,} declarations of one kind.")
            self._diagnostics.abort(location, cause, Message("Make the ruleset smaller."))
        if previous is None or previous.depth != declaration.depth:
            declarations[name] = declaration
        elif declaration.kind == "usually":  # One layer's lines for an action are replaced and removed together.
            previous.block = Block(previous.header, [*previous.block.lines, declaration.header])
        elif declaration.kind == "setting" or not name:
            cause = Message(t'"{name or declaration.kind}" is already settled on line {previous.header.number}.')
            self._diagnostics.add_error(location, cause, Message("Keep only one of the two."))
        else:
            other = add_article(previous.kind)
            cause = Message(
                t'"{name}" is declared twice: line {previous.header.number} already has {other} of that name.'
            )
            self._diagnostics.add_error(location, cause, Message("Rename one of them, or remove one."))

    def _apply_removal(self, line: Line, depth: int) -> None:
        owner_node, kind_node, *names = line.children  # `remove every` has no names
        kind, owner = join_keywords(kind_node), join_keywords(owner_node) if owner_node else ""
        namespaces = dict.fromkeys(get_namespace(kind, prefix) for prefix in ("", "scene", "turn", "location"))
        candidates = [
            declaration
            for declaration in self._symbols.get_declarations(*namespaces)
            if declaration.kind == kind and declaration.name and owner in ("", declaration.owner)
        ]
        if depth == 0 and not names and not candidates:
            cause = Message(t"This line does nothing: no {kind} is inherited.")
            self._diagnostics.add_warning(line.locate(), cause, Message("Remove it."))
        removed = [] if names else candidates
        for name in names:
            key = normalize_name(name)
            if match := next((candidate for candidate in candidates if candidate.name == key), None):
                removed.append(match)
                continue
            other_kinds = [
                other.kind
                for other in self._symbols
                if other.name == key and other.kind not in ("setting", "usually", kind)
            ]
            fix = suggest_name(
                name, [candidate.name for candidate in candidates], Message("Only what is inherited can be removed.")
            )
            fix = fix.with_preferred(
                Suggestion(
                    create_edit(kind_node, other_kind),
                    Message(t'It is {add_article(other_kind)}: write "remove {other_kind} {name}".'),
                )
                for other_kind in other_kinds
            )
            cause = Message(t'There is no inherited {kind} called "{name}" to remove.')
            self._diagnostics.add_error(line.locate(name), cause, fix)
        for declaration in removed:
            namespace = get_namespace(declaration.kind, declaration.owner)
            self._symbols.namespaces[namespace].pop(declaration.name, None)
            self._symbols.removals[namespace, declaration.name] = line.locate()
