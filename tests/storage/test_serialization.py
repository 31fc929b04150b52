"""Stored keys are independent of Python names, and format 1 data round-trips."""

import json
import sqlite3
from contextlib import closing
from typing import NamedTuple, get_args, get_type_hints

import pytest
from pydantic import TypeAdapter, ValidationError

from headlong.language.model.ruleset import Source
from headlong.play.model.state import ChaseState
from headlong.play.model.steps import HistoryPointers, LogEntry
from headlong.storage import serialization
from headlong.storage.serialization import (
    ENTRY_ADAPTER,
    POINTERS_ADAPTER,
    SOURCES_ADAPTER,
    STATE_ADAPTER,
    apply_stored_keys,
    encode_json,
)
from headlong.storage.stored_keys import STORED_KEYS
from tests.storage.support import FORMAT_1_DIRECTORY


def find_models(annotation):
    annotation = getattr(annotation, "__value__", annotation)
    is_model = hasattr(annotation, "_fields")
    children = get_type_hints(annotation).values() if is_model else get_args(annotation)
    return set().union([annotation] if is_model else [], *map(find_models, children))


def drop_added_keys(actual, expected):
    """Return `actual` without the keys that were added to the format after `expected` was written."""
    if isinstance(expected, dict):
        return {key: drop_added_keys(value, expected[key]) for key, value in actual.items() if key in expected}
    if isinstance(expected, list):
        return [drop_added_keys(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


def read_format_1_column(table, column):
    uri = f"{(FORMAT_1_DIRECTORY / 'chases.sqlite').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as connection:
        return [text for (text,) in connection.execute(f"SELECT {column} FROM {table}")]


def test_every_field_of_every_stored_model_has_exactly_one_key():
    models = find_models(tuple[ChaseState, LogEntry, HistoryPointers, Source])
    assert models == STORED_KEYS.keys()
    for model in models:
        assert sorted(serialization.get_field_names(model).values()) == sorted(model._fields), model


@pytest.mark.parametrize(
    ("table", "column", "adapter"),
    [
        ("steps", "state", STATE_ADAPTER),
        ("steps", "entry", ENTRY_ADAPTER),
        ("steps", "trail", POINTERS_ADAPTER),
        ("rulesets", "sources", SOURCES_ADAPTER),
    ],
)
def test_format_1_rows_round_trip(table, column, adapter):
    texts = read_format_1_column(table, column)
    assert texts
    for text in texts:
        encoded = json.loads(encode_json(adapter.validate_json(text, strict=True)))
        assert json.dumps(drop_added_keys(encoded, json.loads(text)), ensure_ascii=False, separators=",:") == text


def test_renamed_and_reordered_fields_keep_their_stored_form(monkeypatch):
    class SourceFile(NamedTuple):
        content: str
        ruleset_name: str

    monkeypatch.setitem(STORED_KEYS, SourceFile, {"name": SourceFile.ruleset_name, "text": SourceFile.content})
    stored = encode_json(Source(name="house", text="target 5"))
    renamed = SourceFile(ruleset_name="house", content="target 5")
    assert encode_json(renamed) == stored
    assert TypeAdapter(apply_stored_keys(SourceFile)).validate_json(stored, strict=True) == renamed


@pytest.mark.parametrize("text", ['{"origin": "1"}', '{"origin": true}', '{"unknown": 1}', '{"latest": {}}', "[1]"])
def test_strict_validation_rejects_wrong_types_and_keys(text):
    with pytest.raises(ValidationError):
        POINTERS_ADAPTER.validate_json(text, strict=True)
