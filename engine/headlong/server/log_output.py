"""Routes the records of the `headlong` logger to the terminal or a file, and to other handlers."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import override


class _LineHandler(logging.Handler):
    def __init__(self, write_line: Callable[[str], None]) -> None:
        super().__init__()
        self._write_line = write_line

    @override
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # The output may go to the same full disk as the database.
            self._write_line(self.format(record) + ("\n" if record.exc_info else ""))


@contextmanager
def redirect_log(write_line: Callable[[str], None], *other_handlers: logging.Handler) -> Iterator[None]:
    """Pass the text of each record from the INFO level up to `write_line`, with any traceback but with no prefix."""
    logger, handlers = logging.getLogger("headlong"), (_LineHandler(write_line), *other_handlers)
    previous_level = logger.level
    logger.setLevel(logging.INFO)
    for handler in handlers:
        logger.addHandler(handler)
    try:
        yield
    finally:
        for handler in handlers:
            logger.removeHandler(handler)
        logger.setLevel(previous_level)
