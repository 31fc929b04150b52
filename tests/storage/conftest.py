import shutil

import pytest

from tests.server.conftest import _session_engine, gm, shared_engine  # noqa: F401 (fixtures)
from tests.storage.support import FORMAT_1_DIRECTORY
from tests.support.server_process import ServerProcess


@pytest.fixture
def format_1_engine(tmp_path):
    """An engine, not yet started, whose data directory holds the format 1 database."""
    engine = ServerProcess(tmp_path / "format-1")
    engine.data.mkdir()
    shutil.copy(FORMAT_1_DIRECTORY / "chases.sqlite", engine.data)
    yield engine
    engine.close()
    engine.assert_no_traceback()
