import pytest

from tests.forecast.fake_clock import install_fake_clock


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    return install_fake_clock(monkeypatch)
