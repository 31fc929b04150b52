"""Requirements that every bundled ruleset and ready scene must meet."""

import re
from pathlib import Path

import pytest

from headlong.catalog.ready_scenes import find_ready_scene
from headlong.play.examples import run_checks
from headlong.play.input.parsing import parse_scene
from tests.rulesets.scene_driver import READY_SCENES, SceneDriver, start_ready_scene
from tests.support.chase_driver import LOADER

PLAYABLE_NAMES = [name for name in LOADER.list_names() if LOADER.load(name).playable]


def iter_texts(node):
    """Yield every label, description and note in `node`, a part of a compiled ruleset."""
    if isinstance(node, dict):
        node = tuple(node.values())
    if isinstance(node, tuple):
        yield from filter(None, (getattr(node, attribute, None) for attribute in ("label", "about", "text")))
        yield from (getattr(node, "choices", None) or {}).values()
        for child in node:
            yield from iter_texts(child)


@pytest.mark.parametrize("name", LOADER.list_names())
def test_ruleset_has_examples_and_no_diagnostics(name):
    report = run_checks(lambda: LOADER.load(name))
    assert report.diagnostics == []
    assert len(report.examples) >= 3


@pytest.mark.parametrize("name", LOADER.list_names())
def test_every_text_has_a_russian_translation(name):
    ruleset = LOADER.load(name)
    declarations = [value for value in vars(ruleset).values() if isinstance(value, dict)]
    texts = {ruleset.title, ruleset.about, *iter_texts(tuple(declarations))}
    russian = ruleset.translations["ru"].labels
    assert len(texts) > 30
    assert sorted(text for text in texts if not re.search("[а-я]", russian.get(text, ""))) == []


@pytest.mark.parametrize("name", PLAYABLE_NAMES)
def test_ruleset_has_described_complications_and_a_ready_scene(name):
    complications = LOADER.load(name).complications.values()
    assert len(complications) >= (20 if name in ("physical", "obstacles", "distance", "locations", "pursuit") else 10)
    assert all(complication.about for complication in complications)
    assert name in {scene.ruleset for scene in READY_SCENES.values()}


@pytest.mark.parametrize("name", READY_SCENES)
def test_a_ready_scene_needs_no_preparation(name):
    scene = READY_SCENES[name]
    assert scene.about and (all(location.about for location in scene.location) if scene.location else scene.turn.story)
    assert bool(scene.edge) == LOADER.load(scene.ruleset).uses_edge
    assert {tuple(runner.players) == (runner.name,) for runner in scene.runner if runner.players} == {True}


@pytest.mark.parametrize("name", READY_SCENES)
def test_a_ready_scene_plays_to_its_end_and_either_side_can_win(name):
    prey_statuses = set()
    for seed in range(20):
        driver = start_ready_scene(name, seed)
        driver.play_until_over()
        prey_statuses |= {runner["status"] for runner in driver.runners if runner["side"] == "prey"}
    assert prey_statuses == {"won", "lost"}


@pytest.mark.parametrize("name", READY_SCENES)
def test_a_ready_scene_is_the_same_chase_in_russian(name):
    scene = find_ready_scene(name, "ru")
    texts = [scene.name, scene.about, scene.turn.story if scene.turn else "", *(team.name for team in scene.team)]
    texts += [text for location in scene.location for text in (location.name, location.about, location.gm_notes)]
    for runner in scene.runner:
        texts += [
            runner.name,
            *runner.players,
            *(specialty for specialties in runner.specialties.values() for specialty in specialties),
        ]
    assert [text for text in texts if re.search("[a-z]", text)] == []
    assert find_ready_scene(scene.name) == scene
    assert_same_chase(scene, name)


def test_a_scene_written_wholly_in_russian_is_the_same_chase():
    assert_same_chase(parse_scene(Path(__file__).with_name("junkyard_ru.toml").read_text(encoding="utf-8")), "junkyard")


def assert_same_chase(scene, name):
    russian, english = SceneDriver(LOADER.load(scene.ruleset), scene).state, start_ready_scene(name).state
    assert [runner[1:] for runner in russian.runners] == [runner[1:] for runner in english.runners]
    assert [team[1:] for team in russian.teams] == [team[1:] for team in english.teams]
    assert [location[5:] for location in russian.route.locations] == [
        location[5:] for location in english.route.locations
    ]
    if english.last_declaration:
        assert russian.last_declaration._replace(story="") == english.last_declaration._replace(story="")
    assert (russian.edge, russian.scene[2:]) == (english.edge, english.scene[2:])
