"""The exception through which a database failure leaves the storage package."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


class StorageError(Exception):
    """The database could not be read or written. Its text is SQLite's."""


@contextmanager
def translate_database_errors() -> Iterator[None]:
    """Re-raise an `sqlite3.DatabaseError` as a StorageError. As a decorator it also covers a generator's iteration."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise StorageError(error) from error
