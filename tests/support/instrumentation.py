"""Runs test code inside the engine's process."""

from contextlib import contextmanager

from tests.support.server_process import ServerProcess


@contextmanager
def run_instrumented_engine(tmp_path, monkeypatch, source, **limits):
    """Start an engine whose interpreter first executes `source`, as its `sitecustomize` module."""
    (tmp_path / "sitecustomize.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    engine = ServerProcess(tmp_path / "data", **limits)
    try:
        yield engine.start()
    finally:
        engine.close()
    engine.assert_no_traceback()
