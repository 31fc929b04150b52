"""Parses one line with the Lark grammar in `grammar/chase.lark`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from platformdirs import user_cache_path

TOP_LEVEL = "top_level"  # the start symbol outside any block
PLACEHOLDER = "placeholder"  # the start symbol of an expression between the braces of a text
AFTER_ROLL_CHOICE = "in_after_roll_choice"  # replaces "in_choice" under the header of an after-roll choice
# For each keyword that opens a block, the start symbol of the lines under it.
BLOCK_START_SYMBOLS = frozendict(
    ruleset="in_ruleset",
    track="in_track",
    dice="in_dice",
    category="in_category",
    modifier="in_modifier",
    condition="in_condition",
    tilt="in_condition",
    consequence="in_effects",
    rule="in_effects",
    ending="in_effects",
    outcome="in_outcome",
    choice="in_choice",
    team="in_team",
    action="in_check",
    check="in_check",
    option="in_option",
    complication="in_complication",
    words="in_words",
    example="in_example",
)
# Every other keyword is a soft keyword: it can also be a name.
RESERVED_WORDS = frozenset({"if", "then", "else", "and", "or", "not", "is", "has"})
DIE_NAME = re.compile(r"[dдк]([0-9]*)", re.IGNORECASE)
_MAX_RETRIES = 4
_MAX_RETRY_ROUNDS = 4
# Keywords that start a phrase where a name is valid too. Each is a name unless the pattern follows it on the line.
_PHRASE_PATTERNS = frozendict(
    dict.fromkeys(("LOWEST", "HIGHEST", "SUM"), re.compile(r"\s*[\w(].*\bof\b", re.IGNORECASE))
    | dict.fromkeys(("COUNT", "NUMBER_KEYWORD"), re.compile(r"\s+of\b", re.IGNORECASE))
    | {"ROLLING": re.compile(r"\s+for\b", re.IGNORECASE)}
)
_RANGE_DIRECTION = re.compile(r"\s+(more|less)\b", re.IGNORECASE)


class Node(Tree[Any]):
    """A parse tree node. `data` is the name or alias of its grammar rule."""

    # Nodes and tokens in the rule's order, with None for an omitted optional part.
    children: tuple[Any, ...]  # type: ignore[assignment]


class ParseFailure(NamedTuple):
    column: int
    accepted_tokens: tuple[Token, ...]
    unexpected_token: Token | None  # None at the end of the line, or at a character that starts no token
    expected_terminals: frozenset[str]  # empty at a character that starts no token


class ParsedPrefix(NamedTuple):
    """The valid start of a line."""

    tokens: tuple[Token, ...]
    next_terminals: frozenset[str]
    start_symbol: str

    def accepts_keywords(self, phrase: str) -> bool:
        """Return whether the words of `phrase` can follow. A word that is never a keyword is read as a name."""
        keywords = _get_keyword_terminals() | {"runner's": "RUNNER_POSSESSIVE"}
        tokens = [Token(keywords.get(word, "NAME"), word) for word in phrase.split()]
        if tokens[0].type == "OR" and len(tokens) > 1:
            tokens[0].type = "RANGE_OR"
        if tokens[0].type not in self.next_terminals or tokens[0].type == "NAME":
            return False
        try:
            _feed_tokens([*self.tokens, *tokens], self.start_symbol)
        except UnexpectedToken:
            return False
        return True


def parse_prefix(text: str, start_symbol: str) -> ParsedPrefix | None:
    """Return None if `text` has a syntax error, or ends inside a quoted text or a comment."""
    # Parsing stops at this digit, which starts no token. With "of", it satisfies the aggregates' `_PHRASE_PATTERNS`.
    result = parse_line(f"{text} \N{ARABIC-INDIC DIGIT ZERO} of", start_symbol)
    if not isinstance(result, ParseFailure) or result.column != len(text) + 2:
        return None
    tokens = result.accepted_tokens
    return ParsedPrefix(tokens, _find_next_terminals(tokens, start_symbol), start_symbol)


@lru_cache(maxsize=4096)
def parse_line(text: str, start_symbol: str) -> Node | ParseFailure:
    """Parse `text`, reading a soft keyword as a keyword wherever one is valid.

    If that fails, retry with each of the last `_MAX_RETRIES` ambiguous words as a name. The retry that gets furthest
    is the base of the next round. If every round fails, return the first failure. Results are cached by text and
    shared, so a node's children are tuples.
    """
    name_indexes: frozenset[int] = frozenset()
    first_result, ambiguous_indexes = _try_parse(text, start_symbol, name_indexes)
    if not isinstance(first_result, ParseFailure):
        return first_result
    furthest_column = first_result.column
    for _ in range(_MAX_RETRY_ROUNDS):
        candidates = [name_indexes | {index} for index in ambiguous_indexes[-_MAX_RETRIES:]]
        ambiguous_indexes = []
        for candidate in candidates:
            result, remaining_indexes = _try_parse(text, start_symbol, candidate)
            if not isinstance(result, ParseFailure):
                return result
            if result.column > furthest_column:
                furthest_column, name_indexes, ambiguous_indexes = result.column, candidate, remaining_indexes
    return first_result


@cache
def get_terminal_spellings() -> frozendict[str, str]:
    """Return the text of each keyword and punctuation terminal, by terminal name."""
    terminals = _load_grammar().terminals
    return frozendict(
        (terminal.name, terminal.pattern.value) for terminal in terminals if terminal.pattern.type == "str"
    )


def get_first_terminals(start_symbol: str) -> frozenset[str]:
    """Return the terminals that can start a line."""
    return frozenset(name for name in _start_parser(start_symbol).choices() if name.isupper())


@cache
def _load_grammar() -> Lark:
    cache_directory = user_cache_path("headlong", appauthor=False)
    with suppress(OSError):  # Without the cache, Lark rebuilds its parse tables.
        cache_directory.mkdir(parents=True, exist_ok=True)
    grammar = Lark(
        (files("headlong.grammar") / "chase.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start=[TOP_LEVEL, PLACEHOLDER, AFTER_ROLL_CHOICE, *dict.fromkeys(BLOCK_START_SYMBOLS.values())],
        g_regex_flags=re.IGNORECASE,
        propagate_positions=True,
        tree_class=Node,
        cache=str(cache_directory / "grammar"),
    )
    # The lexer yields every word as a NAME, and `_try_parse` looks keywords up in a dict. Lark would match them with
    # one large regular expression, which is slow to compile.
    lexer: Any = grammar.parser.lexer
    lexer.terminals = [terminal for terminal in lexer.terminals if not terminal.pattern.value.isalpha()]
    return grammar


@cache
def _get_keyword_terminals() -> frozendict[str, str]:
    """Return the terminal name of each keyword, by its spelling."""
    return frozendict({word: name for name, word in get_terminal_spellings().items() if word.isalpha()})


@cache
def _get_soft_keyword_terminals() -> frozenset[str]:
    keywords = (name for word, name in _get_keyword_terminals().items() if word not in RESERVED_WORDS)
    return frozenset({*keywords, "DIE_SIZE"})


def _start_parser(start_symbol: str, text: str = "") -> Any:  # Lark's interactive parser has no type annotations
    return _load_grammar().parse_interactive(text, start=start_symbol)


def _try_parse(text: str, start_symbol: str, name_indexes: frozenset[int]) -> tuple[Node | ParseFailure, list[int]]:
    """Parse `text`, reading the tokens at `name_indexes` as names.

    Also return the indexes of the tokens that were read as keywords where a name was valid too.
    """
    parser = _start_parser(start_symbol, text)
    keywords, soft_keywords = _get_keyword_terminals(), _get_soft_keyword_terminals()
    tokens: list[Token] = []
    ambiguous_indexes: list[int] = []
    try:
        for token in parser.iter_parse():
            valid_terminals = parser.choices()
            if token.type == "NAME":
                token.type = keywords.get(token.lower(), "NAME")
            if token.type == "NAME" and "DIE_SIZE" in valid_terminals and DIE_NAME.fullmatch(token):
                token.type = "DIE_SIZE"
            elif token.type == "OR" and "RANGE_OR" in valid_terminals and _RANGE_DIRECTION.match(text, token.end_pos):
                token.type = "RANGE_OR"
            if token.type in soft_keywords and "NAME" in valid_terminals:
                pattern = _PHRASE_PATTERNS.get(token.type)
                is_keyword = token.type in valid_terminals and (not pattern or pattern.match(text, token.end_pos))
                if not is_keyword or len(tokens) in name_indexes:
                    token.type = "NAME"
                else:
                    ambiguous_indexes.append(len(tokens))
            tokens.append(token)
        tree: Node = parser.feed_eof(tokens[-1] if tokens else None)
    except UnexpectedCharacters as error:
        return ParseFailure(error.column, tuple(tokens), None, frozenset()), ambiguous_indexes
    except UnexpectedToken as error:
        unexpected = None if error.token.type == "$END" else tokens.pop()
        column = (unexpected.column if unexpected else tokens[-1].end_column if tokens else 1) or 1
        expected_terminals = _find_next_terminals(tokens, start_symbol)
        return ParseFailure(column, tuple(tokens), unexpected, expected_terminals), ambiguous_indexes
    _freeze_children(tree)
    return tree, ambiguous_indexes


def _freeze_children(tree: Node) -> None:
    nodes = [tree]
    for node in nodes:
        node.children = tuple(node.children)
        nodes += [child for child in node.children if isinstance(child, Node)]


def _find_next_terminals(tokens: Iterable[Token], start_symbol: str) -> frozenset[str]:
    return frozenset(_feed_tokens(tokens, start_symbol).accepts())


def _feed_tokens(tokens: Iterable[Token], start_symbol: str) -> Any:
    parser = _start_parser(start_symbol)
    for token in tokens:
        parser.feed_token(token)
    return parser
