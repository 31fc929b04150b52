"""Handlers for the GM's requests that export and import chases and scenes."""

import asyncio
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import partial

from pydantic_core import to_json

from headlong import limits
from headlong.language.loader import compile_sources
from headlong.play.input.parsing import parse_scene
from headlong.play.input.scene import Scene
from headlong.play.model.events import CommandError
from headlong.play.upgrade import upgrade_step
from headlong.protocol.errors import RequestError
from headlong.protocol.requests import ExportRequest, ExportSceneRequest, ImportRequest
from headlong.protocol.results import File, Imported
from headlong.session import jobs
from headlong.session.engine import Engine
from headlong.session.handlers.scenes import prepare_scene, validate_scene
from headlong.session.markdown_export import generate_markdown
from headlong.session.request_context import RequestContext
from headlong.session.scene_registry import compute_version
from headlong.session.time_slices import RequestDeadline
from headlong.storage.exports import ExportChunk, build_file_name, generate_chase_json, generate_scene_json
from headlong.storage.imports import SceneFile
from headlong.storage.pictures import collect_images
from headlong.views.chase import build_chase_view

_CHASE_CURSOR = re.compile(r"(json|markdown):([0-9]+):([0-9]+)")  # the format, the next item and the last revision
_SCENE_CURSOR = re.compile(r"scene:([1-9][0-9]*):(\w+)")  # the next item and the scene's version


async def export_scene(context: RequestContext, request: ExportSceneRequest) -> File:
    engine = context.engine
    scene = engine.scenes.find_scene(request.name, context.language, prepared=request.prepared)
    ruleset_text, version = await engine.rulesets.export_ruleset(scene.ruleset), compute_version(scene)
    match = _SCENE_CURSOR.fullmatch(request.cursor or "")
    if request.cursor and not (match and match[2] == version):
        raise RequestError("bad_cursor")
    chunks = generate_scene_json(engine.store, scene, ruleset_text, int(match[1]) if match else 0)
    cursor_format = None if request.cursor is None else f"scene:{{}}:{version}"
    return await _collect_chunks(build_file_name(scene.name, ".scene.json"), chunks, cursor_format)


async def export_chase(context: RequestContext, request: ExportRequest) -> File:
    """Steps are append-only, so a cursor that fixes the last revision identifies a snapshot without server state."""
    first_index, last_revision = _parse_cursor(request, context.open_chase(request).step.revision)
    file_name, chunks = _start_export(context, request, first_index, last_revision)

    def generate_chunks() -> Iterator[ExportChunk]:
        for chunk in chunks:
            yield chunk
            context.open_chase(request)  # Raises `no_chase` if the chase was deleted meanwhile.

    cursor_format = None if request.cursor is None else f"{request.format}:{{}}:{last_revision}"
    return await _collect_chunks(file_name, generate_chunks(), cursor_format)


async def _collect_chunks(file_name: str, chunks: Iterator[ExportChunk], cursor_format: str | None) -> File:
    """Return the whole file or, with `cursor_format`, one part. Its cursor is that format with the next index."""
    max_whole_file_bytes = limits.MAX_GM_MESSAGE_BYTES - limits.MAX_PLAYER_MESSAGE_BYTES  # to fit into one `import`
    texts, byte_count = [], 0
    for chunk in chunks:
        texts.append(chunk.text)
        byte_count += len(to_json(chunk.text)) - len('""')  # as escaped in a message
        if cursor_format is None:
            if byte_count > max_whole_file_bytes:
                raise RequestError("export_too_large", {"limit": limits.MAX_GM_MESSAGE_BYTES // 2**20})
        elif byte_count >= limits.EXPORT_PART_BYTES and chunk.next_index is not None:
            return {"name": file_name, "text": "".join(texts), "next": cursor_format.format(chunk.next_index)}
        await asyncio.sleep(0)
    file: File = {"name": file_name, "text": "".join(texts)}
    if cursor_format is not None:
        file["next"] = None
    return file


def _parse_cursor(request: ExportRequest, latest_revision: int) -> tuple[int, int]:
    """Return the index of the first item that remains to be exported, and the last revision."""
    if not request.cursor:
        return 0, latest_revision
    match = _CHASE_CURSOR.fullmatch(request.cursor)
    if not (match and match[1] == request.format and int(match[2]) > 0 and int(match[3]) <= latest_revision):
        raise RequestError("bad_cursor")
    first_index, last_revision = int(match[2]), int(match[3])
    if request.format == "markdown" and first_index > last_revision:  # Only JSON has pictures after its steps.
        raise RequestError("bad_cursor")
    return first_index, last_revision


def _start_export(
    context: RequestContext, request: ExportRequest, first_index: int, last_revision: int
) -> tuple[str, Iterator[ExportChunk]]:
    """Return the file's name and its chunks."""
    store, chase = context.engine.store, request.chase
    step = store.load_step(chase, last_revision)
    if request.format == "json":
        if request.audience == "players":
            raise RequestError("export_not_redacted")
        file_name = build_file_name(step.state.scene.name, ".headlong.json")
        return file_name, generate_chase_json(store, chase, first_index, last_revision)
    audience, deadline = request.audience or "players", RequestDeadline()
    upgraded_step = upgrade_step(step, partial(store.load_step, chase), deadline)
    view = build_chase_view(upgraded_step, audience, context.language, deadline)
    chunks = generate_markdown(store, chase, first_index, step, view, audience, context.language)
    return build_file_name(view["name"], ".md"), chunks


async def import_file(context: RequestContext, request: ImportRequest) -> Imported:
    engine, upload_id = context.engine, request.upload
    if upload_id is None:
        if request.part:
            raise RequestError("upload_incomplete", {"part": request.part})
        return await _import_bytes(engine, request.id, request.text.encode())
    # The upload identifies the import, so that a final part resent under any request id adds no second chase.
    request_id = f"upload:{upload_id}"
    if request.last and (chase := engine.store.find_chase_by_request(request_id)):
        return {"chase": chase, "scene": None}
    upload = engine.uploads.add_part(upload_id, request.part, request.text.encode(), is_last=request.last)
    if not request.last:
        return {"chase": None, "scene": None}
    if upload.result is None:
        try:
            upload.result = await _import_bytes(engine, request_id, upload.spool.read_bytes())
        except Exception:  # After a cancellation the spool stays, as the client resends the final part.
            engine.uploads.discard_upload(upload_id)
            raise
        upload.spool.close()
    return upload.result


async def _import_bytes(engine: Engine, request_id: str, data: bytes) -> Imported:
    """Import `data`, which is an export if it starts with `{` and otherwise a TOML scene."""
    data = data.removeprefix(BOM_UTF8)
    first_character = re.search(rb"\S", data)
    if not first_character:
        raise RequestError("empty_import")
    if first_character[0] != b"{":
        scene = await engine.run_in_compile_thread(parse_scene, data.decode())
        return _add_scene(engine, await prepare_scene(engine, scene))
    content = await engine.job_runners.checks.run_job(
        partial(jobs.read_export, data, limits.MAX_IMPORT_BYTES),
        timeout_seconds=limits.JOB_TIMEOUT_SECONDS * (1 + len(data) // limits.IMPORT_BYTES_PER_TIMEOUT),
    )
    if isinstance(content, SceneFile):
        return await _import_scene_file(engine, content)
    rulesets = [await engine.run_in_compile_thread(compile_sources, sources) for sources in content.rulesets]
    engine.store.pictures.add_pending(content.pictures)
    return {"chase": engine.add_chase(request_id, content.rows, rulesets, content.images), "scene": None}


async def _import_scene_file(engine: Engine, file: SceneFile) -> Imported:
    embedded = file.ruleset
    pictures = await engine.run_in_compile_thread(file.select_pictures, collect_images(file.scene.location))
    try:  # The scene is validated first, so that a refused one leaves no ruleset file behind.
        validate_scene(file.scene, await engine.rulesets.compile_text(embedded.name, embedded.text))
    except CommandError as error:
        if error.code != "negative_pool":  # Format 1 scenes may have one. The GM corrects it before starting.
            raise
    name = await engine.rulesets.import_ruleset(embedded.name, embedded.text)
    await engine.reload_rulesets()
    ruleset = await engine.rulesets.load_ruleset(name)
    engine.store.pictures.add_pending(pictures)
    return _add_scene(engine, file.scene.model_copy(update={"ruleset": ruleset.name}))


def _add_scene(engine: Engine, scene: Scene) -> Imported:
    name = engine.scenes.import_scene(scene)
    engine.lobby.invalidate_scenes()
    return {"chase": None, "scene": name}
