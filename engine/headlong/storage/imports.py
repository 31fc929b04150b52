"""Parse and validate an export file of any released format."""

import json
import time
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Base64Bytes, Field, StrictInt, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from headlong.errors import HeadlongError
from headlong.language.loader import compile_sources
from headlong.language.model.ruleset import Ruleset, Source
from headlong.play.input.scene import Name, Scene, StrictModel
from headlong.play.model.steps import Step
from headlong.protocol.errors import RequestError, describe_first_error
from headlong.storage.pictures import Picture, collect_images, parse_picture
from headlong.storage.records import RecordCompressor, StepRecord, StepRow, decode_step, decompress_row
from headlong.storage.schema import FORMAT_VERSION
from headlong.storage.serialization import ENTRY_ADAPTER, POINTERS_ADAPTER, STATE_ADAPTER, STORED_FORM
from headlong.storage.state_changes import apply_changes
from headlong.storage.validation import check_rendering, check_step, check_value_sizes

# Rendering a view costs far more than the other checks, so it is sampled in a large chase or under a slow ruleset.
MAX_RENDERED_RUNNERS = 20_000  # summed over the rendered steps
MAX_RENDERING_SECONDS = 15  # of processor time, after which only the last step is rendered


class _ExportFile(StrictModel):
    format: StrictInt
    pictures: tuple[Base64Bytes, ...] = ()

    def select_pictures(self, images: set[str]) -> list[Picture]:
        """Validate all pictures, and return those in `images`. Each `image` is recomputed from the bytes."""
        return [picture for picture in map(parse_picture, self.pictures) if picture.image in images]


class _ChaseHeader(_ExportFile):
    headlong: Literal["chase"]
    rulesets: dict[Name, Annotated[tuple[Annotated[Source, STORED_FORM], ...], Field(min_length=1)]]


class _ExportedStep(StrictModel):
    revision: StrictInt
    played: datetime
    ruleset: Name
    entry: dict[str, Any]
    trail: dict[str, Any]
    state: dict[str, Any] | None = None
    changes: dict[str, Any] | None = None


class _EmbeddedRuleset(StrictModel):
    name: Name
    text: str


class SceneFile(_ExportFile):
    headlong: Literal["scene"]
    scene: Scene
    ruleset: _EmbeddedRuleset


class ImportedChase(NamedTuple):
    rows: list[StepRow]
    rulesets: list[tuple[Source, ...]]
    images: set[str]  # that any step refers to
    pictures: list[Picture]


def read_export(data: bytes, max_stored_bytes: int) -> ImportedChase | SceneFile:
    """Read the JSON object in `data`. It is untrusted and may take any time, so call this in a worker process.

    Raises RequestError if the file is invalid, or if its compressed steps exceed `max_stored_bytes`.
    """
    try:
        content = json.loads(data, object_hook=_pack_step)
    except (ValueError, RecursionError, PydanticSerializationError) as error:
        raise RequestError("bad_export", {"cause": str(error)}) from error
    header = content if isinstance(content, dict) else {}
    version = header.get("format")
    if header.get("headlong") not in ("chase", "scene") or type(version) is not int or version < 1:
        raise RequestError("not_an_export")
    if version > FORMAT_VERSION:
        raise RequestError("newer_export", {"found": version, "known": FORMAT_VERSION})
    try:
        if header["headlong"] == "scene":
            return SceneFile.model_validate_json(data)
        packed_steps = header.pop("steps", None)
        return _read_chase(
            _ChaseHeader.model_validate_json(to_json(header), strict=True), packed_steps, max_stored_bytes
        )
    except ValidationError as error:
        raise RequestError("bad_export", {"cause": describe_first_error(error)}) from error
    except RequestError:
        raise
    except (HeadlongError, PydanticSerializationError) as error:
        raise RequestError("bad_export", {"cause": str(error)}) from error


def _pack_step(fields: dict[str, Any]) -> dict[str, Any] | bytes:
    """Re-encode each step as soon as it is parsed, since Python objects take several times the memory of JSON."""
    return to_json(fields) if "trail" in fields and "entry" in fields and "revision" in fields else fields


def _read_chase(header: _ChaseHeader, packed_steps: object, max_stored_bytes: int) -> ImportedChase:
    if not isinstance(packed_steps, list) or not packed_steps:
        raise HeadlongError("steps: expected a list of at least one step")
    # Digests are recomputed, so that a file cannot substitute its text for another chase's ruleset.
    reader = _StepReader({key: compile_sources(sources) for key, sources in header.rulesets.items()})
    stored_bytes, rendering_seconds = 0, 0.0
    images: set[str] = set()
    for revision, packed in enumerate(packed_steps):
        try:
            step = reader.read_step(packed if isinstance(packed, bytes) else to_json(packed))
            interval = 1 + len(packed_steps) * len(step.state.runners) // MAX_RENDERED_RUNNERS
            is_sampled = revision % interval == 0 and rendering_seconds < MAX_RENDERING_SECONDS
            start_seconds = time.process_time()
            check_rendering(step, whole_view=is_sampled or revision == len(packed_steps) - 1)
            rendering_seconds += time.process_time() - start_seconds
        except ValidationError as error:
            raise HeadlongError(f"steps.{revision}: {describe_first_error(error)}") from error
        except HeadlongError as error:
            raise HeadlongError(f"steps.{revision}: {error}") from error
        images |= collect_images(step.state.route.locations)
        stored_bytes += len(reader.rows[-1].state) + len(reader.rows[-1].entry)
        if stored_bytes > max_stored_bytes:
            raise RequestError("import_too_large", {"limit": max_stored_bytes // 2**20})
    rulesets = [ruleset.sources for ruleset in reader.used_rulesets.values()]
    return ImportedChase(reader.rows, rulesets, images, header.select_pictures(images))


class _StepReader:
    """Validates steps in order. It keeps the previous step decoded, and all others only compressed."""

    def __init__(self, rulesets: dict[str, Ruleset]) -> None:
        self.rows: list[StepRow] = []
        self.used_rulesets: dict[str, Ruleset] = {}  # by recomputed digest
        self._compressor = RecordCompressor(self.rows.__getitem__)
        self._rulesets = rulesets  # by the file's key
        self._state: dict[str, Any] | None = None
        self._previous_step: Step | None = None

    def read_step(self, packed: bytes) -> Step:
        exported = _ExportedStep.model_validate_json(packed, strict=True)
        if exported.revision != len(self.rows):
            raise HeadlongError(f"revision: expected {len(self.rows)}")
        if (ruleset := self._rulesets.get(exported.ruleset)) is None:
            raise HeadlongError(f"the ruleset {exported.ruleset} is missing")
        self.used_rulesets[ruleset.digest] = ruleset
        check_value_sizes([exported.state, exported.changes, exported.trail], is_log_entry=False)
        check_value_sizes(exported.entry, is_log_entry=True)
        if exported.state is not None and exported.changes is None:
            self._state = exported.state
        elif exported.state is None and exported.changes is not None and self._state is not None:
            apply_changes(self._state, exported.changes)
        else:
            raise HeadlongError('expected either "state" or, after the first step, "changes"')
        record = StepRecord(
            revision=exported.revision,
            played=exported.played.isoformat(timespec="milliseconds"),
            digest=ruleset.digest,
            trail=to_json(exported.trail),
            entry=to_json(exported.entry),
            state=to_json(self._state),
        )
        step = Step(
            revision=record.revision,
            ruleset=ruleset,
            state=STATE_ADAPTER.validate_json(record.state, strict=True),
            entry=ENTRY_ADAPTER.validate_json(record.entry, strict=True),
            pointers=POINTERS_ADAPTER.validate_json(record.trail, strict=True),
        )
        check_step(step, self._previous_step, self._load_step)
        self.rows.append(self._compressor.compress_record(record))
        self._previous_step = step
        return step

    def _load_step(self, revision: int) -> Step:
        record = decompress_row(self.rows[revision], self.rows.__getitem__)
        return decode_step(record, self.used_rulesets[record.digest])
