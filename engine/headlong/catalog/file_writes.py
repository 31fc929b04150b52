"""Creates the data directory, and replaces files atomically.

On Windows, `mkdir(0o700)` and `TemporaryDirectory` set an access list for the owner alone, which after a run as
administrator excludes the user. So there, everything inherits the access list of its parent directory.
"""

import os
import secrets
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from headlong.protocol.errors import RequestError

OWNER_ONLY = 0o600


def create_private_directory(path: Path) -> None:
    """Create `path` if it is missing; on POSIX, for its owner alone."""
    path.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)


def replace_text(path: Path, text: str, *, mode: int = OWNER_ONLY) -> None:
    """Write `text` to `path` with the POSIX permissions `mode`. A crash leaves either the old text or the new."""
    temporary_path = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(temporary_path, "xb", opener=partial(os.open, mode=mode)) as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        temporary_path.replace(path)
    except OSError as error:
        with suppress(OSError):
            temporary_path.unlink()
        raise RequestError("cannot_write", {"file": path.name, "cause": error.strerror}) from error
