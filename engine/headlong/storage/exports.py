"""Write the files that carry a chase or a scene to another engine. They hold their rulesets' text, never a path.

A file is a sequence of items at which an export can resume: the scene or each step, then each uploaded picture.
"""

import re
from base64 import b64encode
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import to_json

from headlong.play.input.scene import Scene
from headlong.protocol.errors import RequestError
from headlong.storage.pictures import collect_images
from headlong.storage.records import decode_stored_json
from headlong.storage.schema import FORMAT_VERSION
from headlong.storage.state_changes import compute_changes
from headlong.storage.store import Store

_JSON_ADAPTER: TypeAdapter[Any] = TypeAdapter(Any)


class ExportChunk(NamedTuple):
    """One short unit of an export's work."""

    text: str
    next_index: int | None = None  # if set, an export that starts at that item continues right after `text`


def build_file_name(title: str, suffix: str) -> str:
    return (re.sub(r"\W+", "-", title.lower()).strip("-") or "chase") + suffix


def generate_chase_json(store: Store, chase: str, first_index: int, last_revision: int) -> Iterator[ExportChunk]:
    """Yield the export of `chase` as of `last_revision`, from the item `first_index` on, with one step on each line.

    The first step has the whole `state`, and later ones have `changes` to the state before them.
    """
    images, step_count = store.pictures.list_images("chase", chase), last_revision + 1
    if first_index < step_count:
        yield from _generate_steps(store, chase, first_index, last_revision)
    yield from _generate_pictures(store, images, step_count, first_index)


def _generate_steps(store: Store, chase: str, first_revision: int, last_revision: int) -> Iterator[ExportChunk]:
    previous_state = None
    if first_revision == 0:
        yield from _generate_header(store, chase)
    else:
        previous_state = decode_stored_json(_JSON_ADAPTER, store.read_record(chase, first_revision - 1).state)
    for revision in range(first_revision, last_revision + 1):
        record = store.read_record(chase, revision)
        state = decode_stored_json(_JSON_ADAPTER, record.state)
        changes = compute_changes(previous_state, state)
        step = {
            "revision": revision,
            "played": record.played,
            "ruleset": record.digest,
            "entry": decode_stored_json(_JSON_ADAPTER, record.entry),
            "trail": decode_stored_json(_JSON_ADAPTER, record.trail),
        } | ({"state": state} if "" in changes else {"changes": changes})
        line, previous_state = to_json(step).decode(), state
        yield ExportChunk(f"{line},\n", revision + 1) if revision < last_revision else ExportChunk(f"{line}\n]")


def _generate_header(store: Store, chase: str) -> Iterator[ExportChunk]:
    digests = store.rulesets.list_digests(chase)
    yield ExportChunk(f'{{"headlong":"chase","format":{FORMAT_VERSION},\n"rulesets":{{')
    for index, digest in enumerate(digests):
        if (sources := store.rulesets.read_sources(digest)) is None:
            raise RequestError("damaged_chase", {"cause": "its ruleset is missing"})
        member = to_json({digest: decode_stored_json(_JSON_ADAPTER, sources)}).decode()[1:-1]
        yield ExportChunk(f",{member}" if index else member)
    yield ExportChunk('},\n"steps":[\n')


def generate_scene_json(store: Store, scene: Scene, ruleset_text: str, first_index: int) -> Iterator[ExportChunk]:
    content = {
        "headlong": "scene",
        "format": FORMAT_VERSION,
        "scene": scene.model_dump(exclude_unset=True),
        "ruleset": {"name": scene.ruleset, "text": ruleset_text},
    }
    used_images = collect_images(scene.location)  # A ready scene may have the name of a prepared one.
    images = [image for image in store.pictures.list_images("scene", scene.name) if image in used_images]
    if first_index == 0:
        yield ExportChunk(to_json(content, indent=2).decode().removesuffix("}").rstrip())
    yield from _generate_pictures(store, images, 1, first_index)


def _generate_pictures(store: Store, images: list[str], start_index: int, first_index: int) -> Iterator[ExportChunk]:
    """Yield the end of a file: its `pictures`, if any, whose items are numbered from `start_index`."""
    if first_index >= start_index + len(images):
        raise RequestError("bad_cursor")
    for index, image in enumerate(images, start_index):
        if index >= first_index:
            separator = ',\n"pictures":[' if index == start_index else ","
            text = f'{separator}\n"{b64encode(store.pictures.read_slice(image).data).decode()}"'
            yield ExportChunk(text, index + 1 if index + 1 < start_index + len(images) else None)
    yield ExportChunk("\n]}\n" if images else "}\n")
