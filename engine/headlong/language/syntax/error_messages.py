"""Turns a `ParseFailure` into an error message for a reader who does not program."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lark import Token

from headlong.i18n.source_messages import Message
from headlong.language.model.diagnostics import Advice, Suggestion, join_alternatives
from headlong.language.model.names import find_closest_name
from headlong.language.syntax.parser import (
    AFTER_ROLL_CHOICE,
    BLOCK_START_SYMBOLS,
    RESERVED_WORDS,
    TOP_LEVEL,
    ParseFailure,
    get_first_terminals,
    get_terminal_spellings,
    parse_line,
)
from headlong.language.syntax.suggestions import SUGGESTION_CUTOFF, create_edit

_QUOTE = re.compile('["“”„«»]')
_COMMENT = re.compile('#[^"“”„«»]*$')
_FIXES_BY_CHARACTER = {
    "'": Message('Put text in double quotes, "like this".'),
    "‘": Message('Put text in double quotes, "like this".'),
    "`": Message("It marks a code block in a chat or a document. Remove this line."),
    "&": Message('Two tests are joined by the word "and".'),
    "!": Message('A test is reversed by the word "not", and != means "is not equal to".'),
    "[": Message("Use round brackets."),
    "{": Message("Use round brackets."),
    ";": Message("Remove it, and give each statement a line of its own."),
}
_TERMINAL_DESCRIPTIONS = {
    "NUMBER": Message("a number"),
    "NAME": Message("a name"),
    "TEXT": Message("a text in double quotes"),
    "MINUS": '"-"',
    "COMPARISON": Message("a comparison such as >"),
    "DIE_SIZE": Message("a die such as d6"),
    "RUNNER_POSSESSIVE": '"runner\'s"',
    "$END": Message("the end of the line"),
}
_OPERATOR_TERMINALS = frozenset(
    {
        "PLUS",
        "MINUS",
        "TIMES",
        "SLASH",
        "EQUAL",
        "COMPARISON",
        "IS",
        "HAS",
        "AND",
        "OR",
        "DOT",
        "LPAR",
        "DIE_SIZE",
        "CHOSE",
    }
)
# A sample line for a first word, or for a start symbol.
_SAMPLE_LINES = {
    "ruleset": 'ruleset "Rooftops"',
    "extends": "extends physical",
    "remove": "remove category fatigue",
    "trait": 'trait luck "Luck": merit = 1',
    "circumstance": Message('circumstance footing "Footing": firm | slick   (or ": yes or no", or ": 0 to 3")'),
    "counter": 'counter strain "Strain"',
    "define": 'define hurt "is hurt" = self.lethal > 0',
    "target": "target 6",
    "category": 'category footing "Footing"',
    "modifier": 'modifier darkness "Darkness" if scene.dark',
    "outcome": 'outcome success "Success" if roll.successes >= 1',
    "choice": 'choice sprint "Sprint" before a roll',
    "consequence": 'consequence long_fall "A long fall"',
    "condition": 'condition winded "Winded"',
    "tilt": 'tilt winded "Winded"',
    "rule": 'rule tiring "Tiring" at end of turn for each runner',
    "at": "at end of turn for each runner if turn > 3",
    "complication": 'complication dogs "A pack of strays"',
    "example": 'example "Slick tiles raise the target"',
    "roll": "roll d10, succeed on 8, again on 10",
    "pool": "pool wits + animal_ken",
    "take": "take 2 bashing",
    "given": "given self.speed = 9, scene.danger = 1",
    "expect": "expect target = 6",
    "then": "then self rolls 8 3 1",
    "team": 'team crew "Crew"',
    "shares": "shares vehicle, structure_damage",
    "action": 'action shoot "Shoot" at an opponent, once a turn',
    "actions": "actions each turn 2",
    "usually": "usually dash if self.dashes < 3",
    "check": 'check hide "Hide" with stealth against perception',
    "make": "make hide",
    "choose": "choose between jump, climb",
    "move": "move 2",
    "reroll": "reroll up to 3",
    "terrain": 'terrain city "City"',
    "in_team": "one member rolls",
    "in_check": "get away if roll.margin > 0",
    AFTER_ROLL_CHOICE: "take 1 willpower_spent",
    "in_category": '+1 "Slick tiles" if self.footing is slick',
    "in_modifier": "-2 dice if pool is physical",
    "in_condition": "-2 dice if pool is physical",
    "in_choice": "+3 dice",
    "in_effects": "lose 2 successes",
    "in_outcome": "gain roll.successes",
    "in_dice": "roll d10, succeed on 8, again on 10",
    "in_words": 'speed "Скорость"',
}


class _Message(NamedTuple):
    column: int
    cause: str
    fix: str


def explain_parse_failure(text: str, start_symbol: str, failure: ParseFailure) -> tuple[int, str, Advice]:
    """Return the column, the cause and the advice. Only the advice depends on a guess at the intended line."""
    column, cause, fix = _select_message(text, start_symbol, failure)
    return column, cause, Advice(fix, tuple(_suggest_keywords(text, start_symbol, failure)))


def _select_message(text: str, start_symbol: str, failure: ParseFailure) -> _Message:
    quote_columns = [match.end() for match in _QUOTE.finditer(_COMMENT.sub("", text))]
    if len(quote_columns) % 2:
        return _explain_missing_quote(quote_columns[0] if len(quote_columns) == 1 else failure.column)
    if not failure.expected_terminals:
        return _explain_invalid_character(text[failure.column - 1], failure.column)
    return _explain_wrong_block(text, start_symbol, failure) or _explain_unexpected_token(start_symbol, failure)


def _explain_missing_quote(column: int) -> _Message:
    return _Message(
        column,
        Message("A quote is missing on this line."),
        Message('A text starts and ends with a quote, "like this".'),
    )


def _explain_invalid_character(character: str, column: int) -> _Message:
    if _QUOTE.match(character):
        return _explain_missing_quote(column)
    code_point = f"{ord(character):04X}"
    subject = Message(
        t"The sign {character}" if character.isprintable() else t"An invisible character (U+{code_point})"
    )
    fix = _FIXES_BY_CHARACTER.get(character, Message("Remove it, or put it inside a text."))
    return _Message(column, Message(t"{subject} means nothing here."), fix)


def _explain_wrong_block(text: str, start_symbol: str, failure: ParseFailure) -> _Message | None:
    """Return a message if `text` would parse in another kind of block."""
    column = len(text) - len(text.lstrip()) + 1
    after_roll_line = parse_line(text, AFTER_ROLL_CHOICE)
    if not isinstance(after_roll_line, ParseFailure) and after_roll_line.data == "reroll":
        fix = Message('It belongs under a choice that is made "after a roll".')
        return _Message(column, Message("This line cannot stand here."), fix)
    other_symbols = set(BLOCK_START_SYMBOLS.values()) - {start_symbol}
    valid_symbols = {symbol for symbol in other_symbols if not isinstance(parse_line(text, symbol), ParseFailure)}
    # Any word before a text parses as a translation, and an adjustment without its "dice" parses as a row.
    if not valid_symbols - {"in_words"} or (valid_symbols == {"in_category"} and len(failure.accepted_tokens) > 1):
        return None
    keywords = join_alternatives(
        f'"{keyword}"' for keyword, symbol in BLOCK_START_SYMBOLS.items() if symbol in valid_symbols - {"in_words"}
    )
    fix = Message(t"It belongs under a line that starts with {keywords}.{_format_sample_line(start_symbol)}")
    return _Message(column, Message("This line cannot stand here."), fix)


def _explain_unexpected_token(start_symbol: str, failure: ParseFailure) -> _Message:
    column, accepted, unexpected, expected_terminals = failure
    if unexpected is not None and not accepted:
        return _explain_first_token(start_symbol, unexpected, column)
    if len(accepted) == 1 and accepted[0].type == "NAME" and start_symbol != "in_words":
        return _explain_first_token(start_symbol, accepted[0], accepted[0].column or 1)
    if unexpected:
        cause = Message(t"I did not expect {_describe_token(unexpected)} after {_describe_token(accepted[-1])}.")
    else:
        cause = Message("This line ends too soon.")
    first_words = [token.lower() for token in (*accepted, unexpected)[:2] if token]
    sample_key = next((word for word in first_words if word in _SAMPLE_LINES), start_symbol)
    sample = _format_sample_line(sample_key, is_same_kind=True)
    fix = _find_common_error_fix(failure) or Message(
        t"Next should come {_describe_terminals(expected_terminals)}.{sample}"
    )
    return _Message(column, cause, fix)


def _explain_first_token(start_symbol: str, token: Token, column: int) -> _Message:
    body_terminals = get_first_terminals(start_symbol) - get_first_terminals(TOP_LEVEL) - {"NAME"}
    if token.type == "NUMBER" and "PLUS" in body_terminals:
        fix = Message(t"Give the number its sign: +{token} or -{token}.")
    elif start_symbol in (TOP_LEVEL, "in_ruleset") or token.type == "SLASH":
        fix = Message(
            'Start it with a word such as "category", "circumstance" or "consequence", or with # if it is a comment.'
        )
    elif start_symbol == "in_dice":
        fix = Message(
            'Start it with "roll". Dice for a special case need a line of their own, such as "dice chance if '
            'pool.size < 1", and under that "roll 1 d10, succeed on 10, fumble on 1, never again".'
        )
    elif "GAIN" in body_terminals:  # Too many words can start an effect to list them all.
        effects = join_alternatives(f'"{word}"' for word in ("gain", "lose", "take", "get", "set", "move", "note"))
        fix = Message(
            t"Start it with a word such as {effects}, or begin a new declaration.{_format_sample_line(start_symbol)}"
        )
    else:
        sample = _format_sample_line(start_symbol)
        fix = Message(t"Start it with {_describe_terminals(body_terminals)}, or begin a new declaration.{sample}")
    return _Message(column, Message(t"A line cannot start with {_describe_token(token)} here."), fix)


def _find_common_error_fix(failure: ParseFailure) -> str | None:
    token, previous, expected = failure.unexpected_token, failure.accepted_tokens[-1], failure.expected_terminals
    accepted_types = [accepted.type for accepted in failure.accepted_tokens]
    if token is None:
        return Message('A bracket is still open: add ")".') if "RPAR" in expected else None
    if token.type == "DOT" and previous.type == "NUMBER":
        return Message("Numbers are whole. For a half, divide: self.speed / 2 rounds down.")
    if previous.type == "EQUAL" and token.type in ("EQUAL", "COMPARISON"):
        return Message("The comparisons are =, !=, <, <=, > and >=.")
    if token.type == "COMPARISON" and "COMPARISON" in accepted_types and "AND" in expected:
        return Message('Join two comparisons with "and": self.size > 3 and self.size < 7.')
    if token.lower() in RESERVED_WORDS and "NAME" in expected and "NUMBER" not in expected and "IF" not in expected:
        return Message(t'"{token}" is a word of the language, so it cannot be a name. Choose another.')
    if token.type == "TEXT" and "NAME" in expected and len(accepted_types) <= 2 and "NUMBER" not in expected:
        return Message("A name goes here: one word, with no quotes.")
    if token.type == "TEXT" and previous.type in ("IS", "EQUAL"):
        return Message("A value is written without quotes.")
    if token.isalpha() and previous.type == "NAME" and "TEXT" in expected and len(accepted_types) == 2:
        return Message(
            t"A name is one word, such as {previous}_{token}. The label that players see follows in double quotes."
        )
    return None


def _suggest_keywords(text: str, start_symbol: str, failure: ParseFailure) -> Iterator[Suggestion]:
    """Yield each keyword that lets parsing proceed further if it replaces a similar token.

    A misspelt keyword may parse as a name, so the token before the unexpected one is tried too.
    """
    accepted, spellings = failure.accepted_tokens, get_terminal_spellings()
    candidates = [(failure.unexpected_token, failure.expected_terminals)] if failure.unexpected_token else []
    if accepted and accepted[-1].type == "NAME":
        candidates.insert(
            0, (accepted[-1], frozenset(spellings) if accepted[1:] else get_first_terminals(start_symbol))
        )
    for token, terminals in candidates:
        keywords = sorted(word for name in terminals if (word := spellings.get(name, "")).isalpha())
        keyword = find_closest_name(token, keywords, SUGGESTION_CUTOFF) if token.isalpha() else None
        if not keyword or keyword == token.lower():
            continue
        edit = create_edit(token, keyword)
        result = parse_line(edit.apply_to_line(text), start_symbol)
        if not isinstance(result, ParseFailure) or len(result.accepted_tokens) > len(accepted) + 1:
            is_at_error_column = token is failure.unexpected_token or len(accepted) == 1
            suffix = "" if is_at_error_column else Message(t' instead of "{token}"')
            yield Suggestion(edit, Message(t'Did you mean "{keyword}"{suffix}?'))


def _format_sample_line(key: str, *, is_same_kind: bool = False) -> str:
    if (sample := _SAMPLE_LINES.get(key)) is None:
        return ""
    return Message(t" Such a line looks like: {sample}" if is_same_kind else t" A line here looks like: {sample}")


def _describe_terminals(terminals: frozenset[str]) -> str:
    if {"NAME", "NUMBER", "LPAR"} <= terminals:
        return Message("a number or a value, such as 2 or self.speed")
    if "TIMES" in terminals:  # An operator can follow any expression, so listing them does not help.
        terminals = terminals - _OPERATOR_TERMINALS or terminals
    spellings = get_terminal_spellings()
    keywords = sorted(f'"{spellings[name]}"' for name in terminals if name in spellings)
    descriptions = [description for name, description in _TERMINAL_DESCRIPTIONS.items() if name in terminals]
    return join_alternatives([*keywords, *descriptions] or [Message("something else")])


def _describe_token(token: Token) -> str:
    return Message(t"the text {token}") if token.type == "TEXT" else f'"{token}"'
