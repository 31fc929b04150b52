"""The diagnostics exist in every language."""

import ast
import pickle
import re
from pathlib import Path

import pytest

from headlong.i18n.messages import LANGUAGES, PLACEHOLDER
from headlong.i18n.source_messages import Message, join_messages, load_source_catalog, localize_text
from tests.i18n.source_keys import SOURCE_DIRECTORY, build_literal_key, is_message_call, list_source_keys
from tests.language.support import check_text

SAMPLE_PATHS = sorted((Path(__file__).parents[1] / "language" / "diagnostics").glob("*.chase"))
SENTENCE = re.compile(r"(?!.*\(\?:).*[a-z].* .*[.?]")  # the lookahead excludes regular expressions
# These are not keywords of the rules language, so a Russian diagnostic has them only if a fragment is untranslated.
ENGLISH_WORD = re.compile(r"\b(?:this|that|it|its|cannot|called|needs|write|which|does|line|never|always)\b", re.I)


def list_unmarked_sentences(node):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or is_message_call(node):
        return []
    if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        return [key] if SENTENCE.fullmatch(key := build_literal_key(node)) else []
    return [sentence for child in ast.iter_child_nodes(node) for sentence in list_unmarked_sentences(child)]


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])
def test_catalog_translates_exactly_the_messages_of_the_source(language):
    catalog, keys = load_source_catalog(language), set(list_source_keys())
    assert (keys - catalog.keys(), catalog.keys() - keys) == (set(), set())
    for key, template in catalog.items():
        placeholders = PLACEHOLDER.findall(template)
        assert {name for name, _ in placeholders} == {name for name, _ in PLACEHOLDER.findall(key)}, key
        assert all(forms.count("|") == 2 for _, forms in placeholders if forms), key


def test_every_sentence_of_the_language_package_is_a_message():
    paths = [*(SOURCE_DIRECTORY / "language").rglob("*.py"), *(SOURCE_DIRECTORY / "play").glob("example*.py")]
    sentences = {path.name: list_unmarked_sentences(ast.parse(path.read_text(encoding="utf-8"))) for path in paths}
    assert {name: found for name, found in sentences.items() if found} == {}


@pytest.mark.parametrize("path", SAMPLE_PATHS, ids=lambda path: path.stem)
def test_sample_diagnostics_have_no_english_fragment_in_russian(path):
    diagnostics = check_text(path.read_text(encoding="utf-8"), path.stem).diagnostics
    assert diagnostics
    for diagnostic in diagnostics:
        for text in (localize_text(diagnostic.cause, "ru"), localize_text(diagnostic.fix, "ru")):
            assert re.search("[а-я]", text), text
            assert not ENGLISH_WORD.search(re.sub(r'«[^»]*»|"[^"]*"|Напишите: .*', "", text)), text


def test_nested_messages_are_translated_after_pickling_and_parameters_are_not():
    name, noun = "line", Message("counter")
    message = join_messages(" ", (Message(t'There is no {noun} called "{name}".'), "", Message("Check its spelling.")))
    assert message == 'There is no counter called "line". Check its spelling.'
    translation = localize_text(pickle.loads(pickle.dumps(message)), "ru")
    assert translation == "Счётчик «line» не существует. Проверьте, нет ли опечатки."
