"""Persistence: serialization, the SQLite store, migrations and export files."""
