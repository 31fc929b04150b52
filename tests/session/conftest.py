import logging

import pytest

from tests.support.in_process_engine import InProcessEngine


@pytest.fixture
def engine(tmp_path, caplog):
    """An engine in this process. The test fails if it logs an error."""
    engine = InProcessEngine(tmp_path / "data").start()
    yield engine
    engine.stop()
    errors = [record for record in caplog.get_records("call") + caplog.records if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(caplog.handler.format, errors))


@pytest.fixture
def gm(engine):
    return engine.connect_gm()
