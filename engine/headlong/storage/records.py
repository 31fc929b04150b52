"""A step as JSON (`StepRecord`) and as a compressed database row (`StepRow`).

Most of a state is the same from one step to the next. Every `KEYFRAME_INTERVAL`-th state is compressed on its own, and
the states after it use it as their zstd prefix. Reading any step therefore takes at most two rows.
"""

from collections.abc import Callable
from compression import zstd
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from headlong.language.model.ruleset import Ruleset
from headlong.play.model.steps import Step
from headlong.protocol.errors import RequestError, describe_first_error
from headlong.storage.serialization import ENTRY_ADAPTER, POINTERS_ADAPTER, STATE_ADAPTER, encode_json

KEYFRAME_INTERVAL = 32
MIN_PREFIX_BYTES = 8  # zstd rejects a shorter dictionary

_COMPRESSION_OPTIONS: dict[int, int] = {zstd.CompressionParameter.checksum_flag: 1}

type RowReader = Callable[[int], StepRow]  # takes a revision of the same chase


class StepRecord(NamedTuple):
    revision: int
    played: str  # ISO 8601
    digest: str  # of the ruleset
    trail: bytes
    entry: bytes
    state: bytes


class StepRow(NamedTuple):
    revision: int
    played: str
    digest: str
    trail: bytes
    keyframe: int | None  # the revision whose state is the prefix of `state`
    entry: bytes
    state: bytes


def encode_step(step: Step, played: str) -> StepRecord:
    return StepRecord(
        revision=step.revision,
        played=played,
        digest=step.ruleset.digest,
        trail=encode_json(step.pointers),
        entry=encode_json(step.entry),
        state=encode_json(step.state),
    )


def decode_step(record: StepRecord, ruleset: Ruleset) -> Step:
    """Raises `damaged_chase` if `record` is invalid."""
    return Step(
        revision=record.revision,
        ruleset=ruleset,
        state=decode_stored_json(STATE_ADAPTER, record.state),
        entry=decode_stored_json(ENTRY_ADAPTER, record.entry),
        pointers=decode_stored_json(POINTERS_ADAPTER, record.trail),
    )


def decode_stored_json[T](adapter: TypeAdapter[T], data: bytes) -> T:
    try:
        return adapter.validate_json(data)
    except ValidationError as error:
        raise RequestError("damaged_chase", {"cause": describe_first_error(error)}) from error


class RecordCompressor:
    """Compresses consecutive steps of one chase. It reuses its zstd contexts, and reads each keyframe only once."""

    def __init__(self, read_row: RowReader) -> None:
        self._read_row = read_row
        self._plain_compressor = zstd.ZstdCompressor(options=_COMPRESSION_OPTIONS)
        self._keyframe: int | None = None
        self._keyframe_compressor = self._plain_compressor

    def compress_record(self, record: StepRecord) -> StepRow:
        """Compress `record` against its keyframe, or on its own if it is a keyframe or its keyframe is unreadable."""
        keyframe = record.revision - record.revision % KEYFRAME_INTERVAL
        has_keyframe = keyframe < record.revision and self._load_keyframe(keyframe)
        state_compressor = self._keyframe_compressor if has_keyframe else self._plain_compressor
        return StepRow(
            revision=record.revision,
            played=record.played,
            digest=record.digest,
            trail=record.trail,
            keyframe=keyframe if has_keyframe else None,
            entry=self._plain_compressor.compress(record.entry, zstd.ZstdCompressor.FLUSH_FRAME),
            state=state_compressor.compress(record.state, zstd.ZstdCompressor.FLUSH_FRAME),
        )

    def _load_keyframe(self, revision: int) -> bool:
        """Make the state at `revision` the dictionary. Return False if it is damaged."""
        if revision != self._keyframe:
            try:
                state = decompress_bytes(self._read_row(revision).state)
            except RequestError:
                return False
            if len(state) < MIN_PREFIX_BYTES:
                return False
            # A frame compressed with a raw dictionary is read with the same bytes as its prefix.
            dictionary = zstd.ZstdDict(state, is_raw=True).as_digested_dict
            self._keyframe_compressor = zstd.ZstdCompressor(options=_COMPRESSION_OPTIONS, zstd_dict=dictionary)
            self._keyframe = revision
        return True


def compress_first_record(record: StepRecord) -> StepRow:
    """Compress revision 0, which has no earlier row."""
    earlier_rows: list[StepRow] = []
    return RecordCompressor(earlier_rows.__getitem__).compress_record(record)


def decompress_row(row: StepRow, read_row: RowReader) -> StepRecord:
    prefix = None if row.keyframe is None else decompress_bytes(read_row(row.keyframe).state)
    return StepRecord(
        revision=row.revision,
        played=row.played,
        digest=row.digest,
        trail=row.trail,
        entry=decompress_bytes(row.entry),
        state=decompress_bytes(row.state, prefix),
    )


def compress_bytes(data: bytes, prefix: bytes | None = None) -> bytes:
    return zstd.compress(data, options=_COMPRESSION_OPTIONS, zstd_dict=_load_prefix(prefix))


def decompress_bytes(frame: bytes, prefix: bytes | None = None) -> bytes:
    """Raises `damaged_chase` if `frame` is truncated or fails its checksum."""
    try:
        return zstd.decompress(frame, zstd_dict=_load_prefix(prefix))
    except zstd.ZstdError as error:
        raise RequestError("damaged_chase", {"cause": str(error)}) from error


def _load_prefix(prefix: bytes | None) -> tuple[zstd.ZstdDict, int] | None:
    return zstd.ZstdDict(prefix, is_raw=True).as_prefix if prefix and len(prefix) >= MIN_PREFIX_BYTES else None
