import pytest

from tests.web.chase_data import build_house_ruleset
from tests.web.pages import build_gm_url
from tests.web.workshop.workshop_page import WorkshopPage


@pytest.fixture
def open_workshop(engine, open_page):
    """A function that opens the Workshop. It takes the options of `open_page`."""
    return lambda **options: WorkshopPage(open_page(build_gm_url(engine, page="workshop"), **options).page)


@pytest.fixture
def house_path(engine):
    """The path of the saved ruleset `house`."""
    engine.connect_gm().request("save_ruleset", name="house", text=build_house_ruleset(target=6), version=None)
    return engine.data / "rulesets" / "house.chase"


@pytest.fixture
def workshop(open_workshop, house_path):
    """The Workshop with the ruleset `house` open."""
    workshop = open_workshop()
    workshop.open_ruleset("house")
    return workshop
