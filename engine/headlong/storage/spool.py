"""Assemble a file that is imported in parts."""

import hashlib
import tempfile
from pathlib import Path

from headlong.protocol.errors import RequestError

MAX_PART_COUNT = 100_000


class Spool:
    """The parts are spooled to a file that the system removes when it is closed or the process ends."""

    def __init__(self, directory: Path, max_bytes: int) -> None:
        self._file = tempfile.TemporaryFile(dir=directory)  # noqa: SIM115 (`close` ends its lifetime)
        self._max_bytes = max_bytes
        self._size = 0
        self._part_hashes: list[bytes] = []
        self._is_complete = False

    def add_part(self, index: int, data: bytes, *, is_last: bool) -> None:
        """Append `data`, unless it repeats an earlier part.

        Raises `upload_incomplete` for a gap or a changed part, and `import_too_large` past the size limit.
        """
        part_hash = hashlib.sha256(bytes([is_last]) + data).digest()
        if index < len(self._part_hashes) and self._part_hashes[index] == part_hash:
            return
        if index != len(self._part_hashes) or self._is_complete or index >= MAX_PART_COUNT:
            raise RequestError("upload_incomplete", {"part": index})
        if self._size + len(data) > self._max_bytes:
            raise RequestError("import_too_large", {"limit": self._max_bytes // 2**20})
        self._file.seek(self._size)
        self._file.write(data)
        self._file.flush()
        self._size += len(data)
        self._part_hashes.append(part_hash)
        self._is_complete = is_last

    def read_bytes(self) -> bytes:
        self._file.seek(0)
        return self._file.read(self._size)

    def close(self) -> None:
        self._file.close()
