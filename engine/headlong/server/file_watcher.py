"""Watches the directory of the user's rulesets."""

import logging
from collections.abc import Awaitable, Callable
from pathlib import Path

from watchfiles import awatch

from headlong.protocol.errors import RequestError

DEBOUNCE_MS = 300
STOP_POLL_INTERVAL_MS = 100  # the longest that the watcher's thread delays a shutdown

_logger = logging.getLogger(__name__)


async def watch_directory(directory: Path, on_change: Callable[[], Awaitable[None]]) -> None:
    """Await `on_change` after each batch of changes. Log a warning and return if `directory` can no longer be watched.

    The directory is watched and not its files, as many editors save by renaming a new file over the old.
    """
    try:
        async for _ in awatch(
            directory, watch_filter=None, debounce=DEBOUNCE_MS, rust_timeout=STOP_POLL_INTERVAL_MS, recursive=False
        ):
            await on_change()
            directory.stat()  # Raises if it was deleted. A new directory at the same path would not be watched.
    except* (OSError, RuntimeError) as errors:
        cause = errors.exceptions[0]
        _logger.warning(RequestError("not_watching", {"path": directory, "cause": cause}))
