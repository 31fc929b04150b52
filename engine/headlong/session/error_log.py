"""Logs the engine's own errors, so that one of them ends neither the process nor a background task."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from headlong.protocol.errors import RequestError

_logger = logging.getLogger(__name__)


def log_internal_error() -> None:
    """Log the exception that is being handled, with its traceback."""
    _logger.exception(RequestError("internal"))


@contextmanager
def log_and_suppress_errors() -> Iterator[None]:
    try:
        yield
    except Exception:
        log_internal_error()
