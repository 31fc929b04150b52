"""Reading, exporting and importing a long chase take bounded work and memory."""

import json
import random
import tracemalloc
from collections import deque
from contextlib import closing

import pytest

from headlong.language.loader import RulesetLoader
from headlong.session import markdown_export
from headlong.storage import imports
from headlong.storage.database import open_database
from headlong.storage.exports import generate_chase_json
from headlong.storage.records import encode_step
from headlong.storage.state_changes import apply_changes, compute_changes
from headlong.storage.store import Store
from headlong.views.chase import build_chase_view
from tests.storage.measure import PLAYED, generate_steps

STEP_COUNT = 300


@pytest.fixture(scope="module")
def steps(tmp_path_factory):
    return list(generate_steps(RulesetLoader(tmp_path_factory.mktemp("rulesets")).load("physical"), STEP_COUNT, 12))


@pytest.fixture(scope="module")
def connection(tmp_path_factory):
    with closing(open_database(tmp_path_factory.mktemp("long") / "chases.sqlite", print)) as connection:
        yield connection


def store_steps(store, chase, steps):
    store.add_chase(chase, chase, [], [])
    for step in steps:
        store.add_step(chase, None, str(step.revision), encode_step(step, PLAYED), step.ruleset)


@pytest.fixture(scope="module")
def store(connection, steps):
    store = Store(connection)
    store_steps(store, "long", steps)
    return store


def test_every_step_is_read_back_from_at_most_two_rows(connection, store, steps):
    for step in steps:
        statements = []
        connection.set_trace_callback(statements.append)
        assert store.load_step("long", step.revision) == step
        assert 1 <= len(statements) <= 2
    connection.set_trace_callback(None)


def test_states_take_a_small_fraction_of_their_json(connection, store, steps):
    [(stored_size,)] = connection.execute("SELECT sum(length(state)) FROM steps WHERE chase = 'long'")
    assert stored_size < sum(len(encode_step(step, PLAYED).state) for step in steps) / 20


def test_the_memory_of_an_export_does_not_grow_with_its_length(store):
    def measure_peak_bytes(step_count):
        tracemalloc.start()
        try:
            deque(generate_chase_json(store, "long", 0, step_count - 1), maxlen=0)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert measure_peak_bytes(STEP_COUNT) < 1.5 * measure_peak_bytes(STEP_COUNT // 10)


@pytest.mark.parametrize(("limit", "value"), [("MAX_RENDERED_RUNNERS", 100), ("MAX_RENDERING_SECONDS", 0)])
def test_an_import_that_samples_views_still_renders_the_last(store, monkeypatch, limit, value):
    rendered_revisions = set()
    monkeypatch.setattr(imports, limit, value)
    monkeypatch.setattr(
        "headlong.storage.validation.build_chase_view", lambda step, *_: rendered_revisions.add(step.revision)
    )
    text = "".join(chunk.text for chunk in generate_chase_json(store, "long", 0, STEP_COUNT - 1))
    assert len(imports.read_export(text.encode(), 2**20).rows) == STEP_COUNT
    assert STEP_COUNT - 1 in rendered_revisions
    assert len(rendered_revisions) <= 10


def test_markdown_finds_an_undo_in_a_later_window(store, steps, monkeypatch):
    undoing = steps[9]._replace(entry=steps[9].entry._replace(struck_revisions=(2, 3)))
    last = steps[10]._replace(entry=steps[10].entry._replace(restored_revisions=(3,)))
    store_steps(store, "undone", [*steps[:9], undoing, last])

    def export_markdown():
        chunks = markdown_export.generate_markdown(
            store, "undone", 0, last, build_chase_view(last, "gm", "en"), "gm", "en"
        )
        return "".join(chunk.text for chunk in chunks)

    expected = export_markdown()
    monkeypatch.setattr(markdown_export, "WINDOW_SIZE", 4)
    assert export_markdown() == expected
    assert expected.count("(taken back)") == 1


def generate_json(rng, depth):
    match rng.randrange(4) if depth else None:
        case 0:
            return [generate_json(rng, depth - 1) for _ in range(rng.randrange(3))]
        case 1 | 2:
            keys = rng.choice([["a", "b"], ["a", "b"], ["b", "a"], ["a/b", "0"], []])
            return {key: generate_json(rng, depth - 1) for key in keys}
    return rng.choice([None, 0, 1, True, False, "1"])


def test_changes_turn_any_value_into_any_other():
    rng = random.Random(4)
    for _ in range(3_000):
        old, new = ({"root": [{"value": generate_json(rng, 3)}]} for _ in range(2))
        apply_changes(old, compute_changes(old, new))
        assert json.dumps(old) == json.dumps(new)
