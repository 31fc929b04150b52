"""The imports that are arriving in parts. An upload outlives its connection, so that a client can resume it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from headlong import limits
from headlong.protocol.errors import RequestError
from headlong.protocol.results import Imported
from headlong.storage.spool import Spool


@dataclass
class Upload:
    spool: Spool
    expiry: asyncio.TimerHandle
    result: Imported | None = None  # kept, after the spool is closed, to answer a resent part


class Uploads:
    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._uploads: dict[str, Upload] = {}  # least recently used first

    def add_part(self, upload_id: str, index: int, data: bytes, *, is_last: bool) -> Upload:
        """Spool one part and restart the upload's timeout. A new upload past the limit evicts the oldest."""
        if index and upload_id not in self._uploads:
            raise RequestError("upload_incomplete", {"part": index})
        expiry = asyncio.get_running_loop().call_later(limits.UPLOAD_IDLE_SECONDS, self.discard_upload, upload_id)
        try:
            upload = self._uploads.pop(upload_id, None) or Upload(
                Spool(self._directory, limits.MAX_IMPORT_BYTES), expiry
            )
            if upload.expiry is not expiry:
                upload.expiry.cancel()
            upload.expiry, self._uploads[upload_id] = expiry, upload
            if len(self._uploads) > limits.MAX_UPLOADS:
                self.discard_upload(next(iter(self._uploads)))
            upload.spool.add_part(index, data, is_last=is_last)
        except OSError as error:
            self.discard_upload(upload_id)
            raise RequestError("storage", {"cause": error.strerror}) from error
        except RequestError:
            self.discard_upload(upload_id)
            raise
        return upload

    def discard_upload(self, upload_id: str) -> None:
        if upload := self._uploads.pop(upload_id, None):
            upload.expiry.cancel()
            with suppress(OSError):  # Closing flushes, which fails on a full disk but still removes the file.
                upload.spool.close()
