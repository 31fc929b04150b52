import pytest

from tests.foundry import actors
from tests.foundry.world import World


@pytest.fixture
def make_world(browser, engine):
    """A factory of worlds. The test fails if a page throws an exception or uses a missing message."""
    worlds = []

    def create_world(**options):
        worlds.append(World(browser, engine, **options))
        return worlds[-1]

    yield create_world
    for world in worlds:
        world.close()
    assert [error for world in worlds for error in world.page_errors] == []


@pytest.fixture
def world(make_world, request):
    """Mara, owned by Ann; Ilya, owned by Ben; and two unlinked tokens of Guard. The parameter is the generation."""
    world = make_world(generation=getattr(request, "param", 14))
    mara = actors.build_character(dexterity=3, athletics=2, specialties={"athletics": ["Sprinting"]})
    world.add_actor("mara", "Mara", mara, owners=["annUser"], disposition=1)
    world.add_actor("ilya", "Ilya", actors.build_character(athletics=1), owners=["benUser"], disposition=1)
    world.add_actor("guard", "Guard", actors.build_character(athletics=1), linked=False)
    for token_id, actor_id in [("m", "mara"), ("i", "ilya"), ("g1", "guard"), ("g2", "guard")]:
        world.add_token(token_id, actor_id)
    return world
