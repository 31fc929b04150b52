"""Compiles `words` blocks: translations of a ruleset's texts, and overrides of the engine's messages."""

from collections import defaultdict
from typing import cast

from headlong.i18n.messages import PLACEHOLDER, load_catalog
from headlong.i18n.source_messages import Message
from headlong.language.analysis.symbols import SymbolTable, get_label
from headlong.language.model.diagnostics import format_name_hint
from headlong.language.model.names import find_closest_name, normalize_name
from headlong.language.model.ruleset import Translation
from headlong.language.syntax.blocks import Layer, Line, unquote_text
from headlong.language.syntax.parser import Node
from headlong.language.syntax.suggestions import suggest_name


class TranslationBuilder:
    def __init__(self, symbols: SymbolTable) -> None:
        self._symbols = symbols
        self._diagnostics = symbols.diagnostics
        # By language, then by original text or message key.
        self._labels: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._messages: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def build(self) -> dict[str, Translation]:
        return {language: Translation(labels, self._messages[language]) for language, labels in self._labels.items()}

    def add_layer(self, layer: Layer, *, is_inherited: bool) -> None:
        """Call this right after `layer` is merged.

        Names then resolve to the labels of that layer, so a label that is changed later gets no stale translation.
        """
        blocks = [block for block in layer.blocks if block.header.kind == "words"]
        entries = [(normalize_name(block.header.children[0]), line) for block in blocks for line in block.lines]
        if not entries:
            return
        labels_by_name = self._collect_labels()
        known_texts = set() if is_inherited else self._collect_texts(labels_by_name)
        # A translation by text overrides one by name, so it is applied later.
        for language, line in sorted(entries, key=lambda entry: entry[1].kind == "translation_by_text"):
            labels = self._labels[language]
            key, translation = line.children[0], unquote_text(line.children[1])
            if line.kind == "message_override":
                self._add_message_override(language, line, is_inherited=is_inherited)
            elif line.kind == "translation_by_text":
                labels[unquote_text(key)] = translation
                if not is_inherited:
                    self._check_text_exists(line, known_texts)
            elif normalize_name(key) in labels_by_name:
                labels |= dict.fromkeys(labels_by_name[normalize_name(key)], translation)
            elif normalize_name(key) in self._diagnostics.unparsed_words:
                self._diagnostics.count_suppressed_error()
            else:
                fix = suggest_name(key, labels_by_name)
                self._diagnostics.add_error(line.locate(), Message(t'Nothing is called "{key}".'), fix)

    def _collect_labels(self) -> dict[str, list[str]]:
        """Return the labels of the declarations, circumstance choices and dice groups, by name. Names may repeat."""
        labels_by_name = defaultdict(list)
        for declaration in self._symbols:
            if declaration.label:
                labels_by_name[declaration.name].append(declaration.label)
            if declaration.kind == "circumstance" and (domain := declaration.arguments[0]).data == "choices":
                for name, label_token in (choice.children for choice in domain.children):
                    labels_by_name[normalize_name(name)].append(get_label(name, label_token))
            for line in (declaration.header, *declaration.get_lines("dice_roll", "check_dice")):
                for node in line.tree.find_data("group_name"):
                    name, label_token = cast("Node", node).children
                    labels_by_name[normalize_name(name)].append(get_label(name, label_token))
        return labels_by_name

    def _collect_texts(self, labels_by_name: dict[str, list[str]]) -> set[str]:
        texts = {label for labels in labels_by_name.values() for label in labels}
        for declaration in self._symbols:
            for line in (declaration.header, *declaration.block.lines):
                texts.update(map(unquote_text, line.iter_text_tokens()))
        return texts

    def _check_text_exists(self, line: Line, known_texts: set[str]) -> None:
        token, diagnostics = line.children[0], self._diagnostics
        if unquote_text(token) not in known_texts and not diagnostics.unparsed_words and diagnostics.can_add_warning:
            closest = find_closest_name(unquote_text(token), known_texts)
            fix = (
                Message(t'Did you mean "{closest}"?')
                if closest
                else Message("Copy the text exactly, or remove this line.")
            )
            diagnostics.add_warning(
                line.locate(), Message(t"The ruleset has no text {token}, so this line does nothing."), fix
            )

    def _add_message_override(self, language: str, line: Line, *, is_inherited: bool) -> None:
        """An unknown key or placeholder is only a warning, so that a stored chase opens after the catalog changes."""
        key_node, text = line.children
        key, catalog = line.get_text(key_node).lower(), load_catalog("en")
        if key not in catalog:
            if not is_inherited and self._diagnostics.can_add_warning:
                cause = Message(t'There is no phrase "{key}", so this line does nothing.')
                fix = format_name_hint(key, catalog, Message("docs/language.md says where the phrases are listed."))
                self._diagnostics.add_warning(line.locate(key_node), cause, fix)
            return
        parameters = list(dict.fromkeys(match[1] for match in PLACEHOLDER.finditer(catalog[key])))
        unknown = next((match for match in PLACEHOLDER.finditer(text) if match[1] not in parameters), None)
        if unknown is None:
            self._messages[language][key] = unquote_text(text)
        elif not is_inherited:
            cause = Message(t'The phrase "{key}" has no blank called "{unknown[1]}", so this line does nothing.')
            fix = format_name_hint(unknown[1], parameters, Message(t'It usually reads "{catalog[key]}"'))
            self._diagnostics.add_warning(line.locate(text, unknown.start()), cause, fix)
