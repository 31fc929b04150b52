import pytest

from tests.support.server_process import ServerProcess


@pytest.fixture(scope="session")
def _session_engine(tmp_path_factory):
    engine = ServerProcess(tmp_path_factory.mktemp("shared") / "data").start()
    yield engine
    engine.close()


@pytest.fixture
def shared_engine(_session_engine):
    """One server process for all the tests that neither stop it nor depend on which other chases it has."""
    output_offset = len(_session_engine.output)
    yield _session_engine
    _session_engine.close_clients()
    _session_engine.assert_no_traceback(output_offset)


@pytest.fixture
def gm(shared_engine):
    return shared_engine.connect_gm()
