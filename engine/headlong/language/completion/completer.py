"""Lists the forms and names that can be written at a position, each with a line of help."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from headlong import limits
from headlong.i18n.messages import load_catalog
from headlong.language.analysis.symbols import SymbolTable
from headlong.language.compiler.ruleset import merge_layers
from headlong.language.completion.forms import EXPRESSION_KEYS, LINE_FORMS, PHRASE_KEYS
from headlong.language.completion.names import Name, NameFinder
from headlong.language.loader import RulesetLoader
from headlong.language.model.diagnostics import RulesetError
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Translation
from headlong.language.syntax.blocks import BODY_LINE_KINDS, Layer, get_body_start_symbol, split_lines
from headlong.language.syntax.collector import DiagnosticCollector
from headlong.language.syntax.parser import TOP_LEVEL, ParseFailure, parse_line, parse_prefix

MAX_COMPLETIONS = 150
_MAX_PHRASE_WORDS = 6
_WORD = re.compile(r"[\w'’]+")
_REMOVED_KIND = re.compile(r"remove(?: every)?(?: scene| turn| location)?")


class Completion(NamedTuple):
    text: str
    start: int  # `text` replaces the line from this index to the caret
    help: str
    sample: str = ""  # a whole line in this form


def list_completions(
    loader: RulesetLoader, name: str, text: str, line_number: int, column: int, language: str
) -> list[Completion]:
    """Complete at `line_number` and `column`, which start at 1, of `text` as the user's ruleset `name`.

    `text` may have errors. The result is empty inside a quoted text or a comment, and after a syntax error.
    """
    lines = split_lines(text)
    if line_number > len(lines) or len(prefix := lines[line_number - 1][: column - 1]) > limits.MAX_LINE_LENGTH:
        return []
    lines[line_number - 1] = ""
    layers = loader.parse_layers(name, "\n".join(lines))
    parent_names = [other for other in loader.list_names() if normalize_name(other) != normalize_name(name)]
    symbols, translations = SymbolTable(DiagnosticCollector()), dict[str, Translation]()
    with suppress(RulesetError):  # The text has more errors than `MAX_DIAGNOSTICS`.
        symbols, translations = merge_layers(layers, DiagnosticCollector())
    labels = translations[language].labels if language in translations else {}
    completer = _Completer(prefix, _find_start_symbol(layers, line_number), language, labels)
    # A phrase may also be found as the end of a line form, and a name as a phrase.
    completions: dict[str, Completion] = {}
    for item in completer.iterate_completions(NameFinder(symbols, parent_names)):
        if item.text.strip() != prefix[item.start :].strip().lower():
            completions.setdefault((prefix[: item.start] + (item.sample or item.text)).rstrip(), item)
    return list(completions.values())[:MAX_COMPLETIONS]


def _find_start_symbol(layers: Sequence[Layer], line_number: int) -> str:
    """Return the start symbol of the block that the line is in. The first of `layers` is in the edited file."""
    headers = [
        block.header
        for layer in layers
        if layer.file == layers[0].file
        for block in layer.blocks
        if block.header.number < line_number
    ]
    return get_body_start_symbol(headers[-1]) if headers else TOP_LEVEL


class _Completer:
    def __init__(self, prefix: str, start_symbol: str, language: str, labels: Mapping[str, str]) -> None:
        self._prefix, self._start_symbol, self._catalog = prefix, start_symbol, load_catalog(language)
        self._labels = labels  # the ruleset's translations
        self._indent = len(prefix) - len(prefix.lstrip())
        words = list(_WORD.finditer(prefix))
        # Where the word that is being typed starts, or else the caret.
        self._word_start = words[-1].start() if words and words[-1].end() == len(prefix) else len(prefix)
        self._phrase_starts = sorted({self._word_start, *(word.start() for word in words[-_MAX_PHRASE_WORDS:])})

    def iterate_completions(self, finder: NameFinder) -> Iterator[Completion]:
        """Yield what is specific to the position first, and what can start any expression last."""
        names, starts_expression = list[Name](), False
        parsed = parse_prefix(self._prefix[: self._word_start], self._start_symbol)
        if parsed and "NAME" in parsed.next_terminals:
            words = " ".join('""' if token.type == "TEXT" else normalize_name(token) for token in parsed.tokens)
            starts_expression = {"NUMBER", "LPAR", "UNCHANGED"} <= parsed.next_terminals
            names = finder.list_names(words, self._start_symbol, starts_expression=starts_expression)
        line_forms, matching_names = self._list_line_forms(), list(self._iterate_matching_names(names))
        yield from (
            (*line_forms, *matching_names) if self._word_start <= self._indent else (*matching_names, *line_forms)
        )
        phrases = [
            item for start in self._phrase_starts if start > self._indent for item in self._iterate_phrases(start)
        ]
        yield from (completion for key, completion in phrases if key not in EXPRESSION_KEYS)
        if not matching_names or self._word_start < len(self._prefix):
            yield from self._iterate_matching_names(finder.list_expression_names() if starts_expression else ())
            yield from (completion for key, completion in phrases if key in EXPRESSION_KEYS)

    def _iterate_matching_names(self, names: Iterable[Name]) -> Iterator[Completion]:
        """Yield the names that start with the typed word, then those with a later word or a label that does."""
        typed = normalize_name(self._prefix[self._word_start :])
        for name in sorted(names, key=lambda name: not name.text.startswith(typed)):
            label = self._labels.get(name.label, name.label)
            if f"_{typed}" in f"_{name.text}_{normalize_name(label)}":
                help_text = self._catalog[f"completion.{name.help_key}"]
                yield Completion(name.text, self._word_start, f"{help_text}: {label}" if label else help_text)

    def _list_line_forms(self) -> list[Completion]:
        """Return the lines of the present block first, then the declarations."""
        typed, forms = self._prefix.lstrip().lower(), []
        for key, marked_sample in LINE_FORMS.items():
            text, _, rest = marked_sample.partition("|")
            if not text.startswith(typed):
                continue
            node = parse_line(text + rest, self._start_symbol)
            if isinstance(node, ParseFailure) or node.data == "translation_by_name":
                continue  # In a `words` block, any word before a text parses as a translation.
            if rest or not any(node.find_data("identifier")):  # Among effects, "gains nothing" parses as an amount.
                completion = Completion(text, self._indent, self._get_help(key), text + rest if rest else "")
                forms.append((node.data not in BODY_LINE_KINDS, completion))
        return [completion for _, completion in sorted(forms, key=lambda form: form[0])]

    def _iterate_phrases(self, start: int) -> Iterator[tuple[str, Completion]]:
        head, typed = self._prefix[:start], self._prefix[start:].lower()
        if (parsed := parse_prefix(head, self._start_symbol)) is None:
            return
        phrase_keys = PHRASE_KEYS
        if _REMOVED_KIND.fullmatch(" ".join(head.lower().split())):
            phrase_keys = frozendict({form.partition("|")[0].strip() + " ": key for key, form in LINE_FORMS.items()})
        for phrase, key in phrase_keys.items():
            if phrase.startswith(typed) and parsed.accepts_keywords(phrase):
                yield key, Completion(phrase, start, self._get_help(key))

    def _get_help(self, key: str) -> str:
        return self._catalog[f"completion.form.{key}"]
