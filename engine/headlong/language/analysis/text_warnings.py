"""Warnings that need only a block's syntax: braces in texts, overridden lines, and useless `words` blocks."""

import re

from headlong.i18n.messages import LANGUAGES, PLACEHOLDER
from headlong.i18n.source_messages import Message
from headlong.language.model.diagnostics import join_alternatives
from headlong.language.model.names import normalize_name
from headlong.language.syntax.blocks import Block, Line, unquote_text
from headlong.language.syntax.collector import DiagnosticCollector

BRACES = re.compile(r"\{[^{}]*\}")


def check_block_text(block: Block, diagnostics: DiagnosticCollector) -> None:
    if block.header.kind != "example":
        for line in (block.header, *block.lines):
            _check_braces(line, diagnostics)
    _check_overridden_lines(block, diagnostics)
    if block.header.kind == "words":
        _check_words_block(block, diagnostics)


def _check_braces(line: Line, diagnostics: DiagnosticCollector) -> None:
    """Only `note` and `say` lines have placeholders. `compiler.placeholders` checks those of a note."""
    if any(line.tree.find_data("note")):
        return
    texts, allowed_braces = list(line.iter_text_tokens()), []
    if line.kind == "translation_by_text":
        allowed_braces = BRACES.findall(unquote_text(texts.pop(0)))
    for text in texts:
        for match in BRACES.finditer(text):
            is_message_parameter = line.kind == "message_override" and PLACEHOLDER.fullmatch(match[0])
            if is_message_parameter or " ".join(match[0].split()) in allowed_braces:
                continue
            if allowed_braces:
                reason, fix = (
                    Message("the original text does not have it"),
                    Message(t"Copy {join_alternatives(allowed_braces)} exactly."),
                )
            else:
                reason, fix = (
                    Message("only a note can include a value"),
                    Message('Remove the braces, or add a "note" line for the value.'),
                )
            cause = Message(t"{match[0]} is shown exactly as typed: {reason}.")
            diagnostics.add_warning(line.locate(text, match.start()), cause, fix)
            break


def _check_overridden_lines(block: Block, diagnostics: DiagnosticCollector) -> None:
    """Of two lines that assign the same key, only the later one has an effect."""
    latest_lines: dict[tuple[str, str], Line] = {}
    for line in block.lines:
        match line.kind:
            case "sets":
                owner, name = line.children[0].children
                key = normalize_name(f"{owner or 'turn'}.{name}")
            case "translation_by_name" | "message_override":
                key = normalize_name(line.get_text(line.children[0]))
            case "translation_by_text":
                key = line.get_text(line.children[0])
            case _:
                continue
        if overridden := latest_lines.get((line.kind, key)):
            cause = Message(t"This line does nothing: line {line.number} replaces it.")
            diagnostics.add_warning(overridden.locate(), cause, Message("Keep only one of the two."))
        latest_lines[line.kind, key] = line


def _check_words_block(block: Block, diagnostics: DiagnosticCollector) -> None:
    if normalize_name(language := block.header.children[0]) not in LANGUAGES:
        reason, fix = (
            Message(t'"{language}" is not a language of the engine'),
            Message(t"It can be {join_alternatives(LANGUAGES)}."),
        )
    elif not block.lines:
        reason, fix = Message("there are no lines under it"), Message("Add translations, or remove it.")
    else:
        return
    diagnostics.add_warning(block.header.locate(), Message(t"This block does nothing: {reason}."), fix)
