"""docs/teams-and-actions.md and docs/routes.md match the implementation."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from headlong import limits
from headlong.language.compiler.placeholders import MAX_PLACEHOLDERS
from headlong.play.input.scene import Scene
from headlong.play.reducer import create_first_step
from headlong.views.reference.sections import build_rules_reference
from tests.language.support import check_text
from tests.support.chase_driver import COMMAND_ADAPTER, LOADER, ChaseDriver

DOCS_DIRECTORY = Path(__file__).parents[2] / "docs"
TEAMS_PAGE, ROUTES_PAGE = (
    (DOCS_DIRECTORY / name).read_text(encoding="utf-8") for name in ("teams-and-actions.md", "routes.md")
)


def list_snippets(language, page=TEAMS_PAGE + ROUTES_PAGE):
    return re.findall(f"```{language}\n(.*?)```", page, re.DOTALL)


@pytest.mark.parametrize("snippet", list_snippets("chase"), ids=lambda snippet: snippet[:30])
def test_ruleset_snippet_loads_without_diagnostics(snippet):
    report = check_text(snippet if snippet.startswith("ruleset") else f"extends physical\n{snippet}")
    assert [str(diagnostic) for diagnostic in report.diagnostics] == []
    assert all(build_rules_reference(report.ruleset, language)["sections"] for language in ("en", "ru"))


@pytest.mark.parametrize("snippet", list_snippets("toml"), ids=["teams", "routes"])
def test_scene_snippet_starts(snippet):
    scene = Scene.model_validate(tomllib.loads(snippet))
    state = create_first_step(LOADER.load(scene.ruleset), scene).state
    assert (len(state.teams), len(state.route.locations)) == (len(scene.team), len(scene.location))


def test_commands_are_valid():
    commands = [json.loads(text) for text in re.findall(r'`(\{"do".*?\})`', TEAMS_PAGE + ROUTES_PAGE)]
    assert len([COMMAND_ADAPTER.validate_python(command) for command in commands]) >= 10


def test_obstacle_course_ends_with_a_catch():
    driver = ChaseDriver(
        {"name": "Ana", "side": "prey"},
        {"name": "Guard", "side": "pursuer"},
        rules=LOADER.load_text("course", list_snippets("chase", ROUTES_PAGE)[0]),
        location=[{"name": name, "checks": {"acrobatics": 15}} for name in ("Wall", "Ditch")],
    )
    driver.send_command("declare").roll_faces("Ana", 14).roll_faces("Guard", 15)
    assert [(runner.position, runner.status) for runner in driver.state.runners] == [(1, "lost"), (1, "won")]


def test_documented_limits_match_the_constants():
    documented = re.findall(
        r"\| ([\d,]+) \|\n", "".join(page.partition("\n## Limits")[2] for page in (TEAMS_PAGE, ROUTES_PAGE))
    )
    expected = [
        limits.MAX_ACTIONS_PER_TURN, limits.MAX_CHECK_DEPTH, limits.MAX_PENDING_TASKS, limits.MAX_POOL_SIZE,
        MAX_PLACEHOLDERS, limits.MAX_LOCATIONS, limits.MAX_LOCATION_CHECKS, limits.MAX_NUMBER,
    ]  # fmt: skip
    assert documented == [f"{limit:,}" for limit in expected]
