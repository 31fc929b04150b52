"""Parses a file into blocks. A block is a declaration line with the lines under it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from lark import Token

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.model.diagnostics import Diagnostic, RulesetError, SourceLocation
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Source, Trigger
from headlong.language.syntax.collector import DiagnosticCollector
from headlong.language.syntax.parser import (
    AFTER_ROLL_CHOICE,
    BLOCK_START_SYMBOLS,
    TOP_LEVEL,
    Node,
    ParseFailure,
    parse_line,
)
from headlong.language.syntax.source_files import SourceFile, create_length_diagnostic
lazy from headlong.language.syntax.error_messages import explain_parse_failure

_BLANK_OR_COMMENT = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]*(#|$)")
_LINE_END = re.compile(r"\r\n|[\r\n]")
_START_SYMBOLS_BY_LINE_KIND = BLOCK_START_SYMBOLS | {"ordinary_dice": "in_dice", "unnamed_rule": "in_effects"}
BODY_LINE_KINDS = frozenset({
    "about", "only_for_extending", "boxes", "holds", "overflow", "dice_roll", "row", "adjustment", "lasts", "skips",
    "no_gains", "ends", "effect", "tone", "counts_as", "counts_as_successes", "waits", "guess", "pool", "risks", "sets",
    "translation_by_name", "translation_by_text", "message_override", "given", "expect", "extra_successes", "reroll",
    "one_rolls", "leader_rolls", "helpers_roll", "every_rolls", "leader_only", "shares", "check_pool", "location_pool",
    "check_dice", "table_row", "terrains", "location_check", "step", "turn_pool",
})  # fmt: skip


class Line(NamedTuple):
    """A line that parsed."""

    file: str
    number: int
    text: str
    tree: Node

    @property
    def kind(self) -> str:
        """The name or alias of the line's grammar rule."""
        return self.tree.data

    @property
    def children(self) -> tuple[Any, ...]:
        return self.tree.children

    def locate(self, node: Node | Token | None = None, offset: int = 0) -> SourceLocation:
        """Return the location `offset` characters after the start of `node`, or of the whole statement."""
        node = self.tree if node is None else node
        column = node.meta.column if isinstance(node, Node) else node.column or 1
        return SourceLocation(self.file, self.number, column + offset, self.text)

    def get_text(self, node: Node | Token) -> str:
        """Return the source text of `node`."""
        return self.text[node.meta.start_pos : node.meta.end_pos] if isinstance(node, Node) else str(node)

    def find_nodes(self, *kinds: str) -> list[Node]:
        """Return the nodes of the line whose rule name or alias is in `kinds`."""
        return [cast("Node", node) for node in self.tree.iter_subtrees() if node.data in kinds]

    def iter_text_tokens(self) -> Iterator[Token]:
        """Yield the line's quoted texts."""
        return self.tree.scan_values(lambda child: isinstance(child, Token) and child.type == "TEXT")


@dataclass
class Block:
    header: Line
    lines: list[Line] = field(default_factory=list)
    is_complete: bool = True  # every line under the header parsed


@dataclass
class Layer:
    """The blocks of one ruleset, without inherited ones. A file has one layer, plus one per `included` line."""

    file: str
    extends_line: Line | None = None
    blocks: list[Block] = field(default_factory=list)


class ParsedFile(NamedTuple):
    source: Source
    layers: tuple[Layer, ...]  # each extends the next
    diagnostics: tuple[Diagnostic, ...]
    unparsed_words: frozenset[str]  # see `DiagnosticCollector.unparsed_words`


def unquote_text(token: Token) -> str:
    """Return the content of a TEXT token, with whitespace collapsed."""
    return " ".join(token[1:-1].split())


def join_keywords(node: Node) -> str:
    """Return the normalized tokens of `node`, separated by spaces."""
    return " ".join(normalize_name(token) for token in node.children)


def get_trigger(timing: Node) -> Trigger:
    """Return the trigger that a `timing` node names."""
    words = re.sub(r"a runner.s turn", "activation", join_keywords(timing))
    return cast("Trigger", words.removeprefix("at ").removeprefix("on "))


def get_referenced_ruleset(line: Line) -> str:
    """Return the ruleset name of an `extends` or `included` line, without quotes or extension."""
    node = line.children[0]
    file_name = unquote_text(node.children[0]) if node.children[0].type == "TEXT" else line.get_text(node)
    return re.sub(r"(?i)\.chase$", "", file_name)


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text.removeprefix("\ufeff"))


def parse_file(file: SourceFile) -> ParsedFile:
    """Parse `file`, skipping the lines that have syntax errors. Raises `RulesetError` only if it exceeds a limit."""
    file_name, source_lines = file.display_name, split_lines(file.source.text)
    if len(file.source.text) > limits.MAX_RULESET_LENGTH:
        raise RulesetError([create_length_diagnostic(file_name, limits.MAX_RULESET_LENGTH, Message("characters"))])
    if len(source_lines) > limits.MAX_RULESET_LINES:
        raise RulesetError([create_length_diagnostic(file_name, limits.MAX_RULESET_LINES, Message("lines"))])
    parser = _BlockParser(file_name)
    for number, source_line in enumerate(source_lines, 1):
        if not _BLANK_OR_COMMENT.match(source_line):
            parser.add_line(SourceLocation(file_name, number, 1, source_line))
    diagnostics = parser.diagnostics
    return ParsedFile(
        file.source, tuple(parser.layers), diagnostics.get_sorted(), frozenset(diagnostics.unparsed_words)
    )


def get_body_start_symbol(header: Line) -> str:
    if header.kind == "choice" and join_keywords(header.children[2]) == "after":
        return AFTER_ROLL_CHOICE
    return _START_SYMBOLS_BY_LINE_KIND.get(header.kind, TOP_LEVEL)


class _BlockParser:
    def __init__(self, file_name: str) -> None:
        self.diagnostics = DiagnosticCollector()
        self.layers = [Layer(file_name)]
        self._open_block: Block | None = None
        # The candidates for the next line. There are several after a syntax error in what may be a block's header.
        self._start_symbols = [TOP_LEVEL]

    def add_line(self, location: SourceLocation) -> None:
        line = self._parse_or_skip(location)
        if line is None:
            return
        if line.kind in BODY_LINE_KINDS:
            if self._open_block:
                self._open_block.lines.append(line)
        elif line.kind == "extends":
            self._set_extends_line(line)
        elif line.kind == "included":
            self._start_layer(line)
        else:
            self._start_symbols = [get_body_start_symbol(line)]
            self._open_block = Block(line)
            self.layers[-1].blocks.append(self._open_block)

    def _parse_or_skip(self, location: SourceLocation) -> Line | None:
        text = location.source_line
        if len(text) > limits.MAX_LINE_LENGTH:
            cause = Message(t"This line is over the limit of {limits.MAX_LINE_LENGTH:,} characters.")
            fix = Message('Shorten it, or name a part with "define".')
            self.diagnostics.add_error(location._replace(source_line=text[:80]), cause, fix)
            self._skip_line(text)
            return None
        failures = []
        for start_symbol in self._start_symbols:
            result = parse_line(text, start_symbol)
            if not isinstance(result, ParseFailure):
                return Line(location.file, location.line, text, result)
            failures.append(result)
        column, explanation, advice = explain_parse_failure(text, self._start_symbols[0], failures[0])
        self.diagnostics.add_error(location._replace(column=column), explanation, advice)
        self._skip_line(advice.suggestions[0].edit.apply_to_line(text) if advice.suggestions else text)
        return None

    def _skip_line(self, probable_text: str) -> None:
        """Recover from a syntax error without reporting errors that follow from it. `probable_text` is not compiled."""
        words = [normalize_name(word) for word in re.findall(r"\w+", probable_text[: limits.MAX_LINE_LENGTH])]
        self.diagnostics.unparsed_words.update(words or [""])
        if self._open_block:
            self._open_block.is_complete = False
        keyword = next((word for word in words[:2] if word != "scene"), "")
        if start_symbol := BLOCK_START_SYMBOLS.get("rule" if keyword in ("at", "after", "on") else keyword):
            alternatives = [AFTER_ROLL_CHOICE] if keyword == "choice" else []
            self._start_symbols = list(dict.fromkeys([start_symbol, *alternatives, *self._start_symbols]))
            self._open_block = None

    def _set_extends_line(self, line: Line) -> None:
        layer = self.layers[-1]
        if layer.extends_line:
            cause = Message(
                t"A ruleset extends only one other, and line {layer.extends_line.number} already says which."
            )
            self.diagnostics.add_error(line.locate(), cause, Message("Remove one of the two lines."))
        else:
            layer.extends_line = line

    def _start_layer(self, included_line: Line) -> None:
        name, extends_line = get_referenced_ruleset(included_line), self.layers[-1].extends_line
        if extends_line is None or normalize_name(get_referenced_ruleset(extends_line)) != normalize_name(name):
            fix = Message('Name the same ruleset here and in its "extends" line.')
            self.diagnostics.add_error(
                included_line.locate(), Message(t'The ruleset above does not extend "{name}".'), fix
            )
        if len(self.layers) >= limits.MAX_INHERITANCE_DEPTH:
            cause = Message(t"This chain of rulesets is longer than the limit of {limits.MAX_INHERITANCE_DEPTH}.")
            self.diagnostics.abort(included_line.locate(), cause, Message("Merge some of them into one."))
        self.layers.append(Layer(included_line.file))
        self._start_symbols, self._open_block = [TOP_LEVEL], None
