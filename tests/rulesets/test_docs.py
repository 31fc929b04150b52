"""The snippets of docs/homebrewing.md and docs/cookbook.md compile, and play as those pages say."""

import re
from pathlib import Path
from textwrap import dedent

import pytest

from headlong.forecast.odds import compute_odds
from headlong.play.examples import run_checks
from headlong.play.input.parsing import parse_scene
from headlong.play.input.scene import Scene
from headlong.play.model.events import CommandError
from headlong.play.reducer import create_first_step
from tests.rulesets.scene_driver import READY_SCENES, SceneDriver, get_statuses, get_targets, get_totals, start_duel
from tests.support.chase_driver import LOADER

DOCS_DIRECTORY = Path(__file__).parents[2] / "docs"
COOKBOOK, TUTORIAL = ((DOCS_DIRECTORY / page).read_text(encoding="utf-8") for page in ("cookbook.md", "homebrewing.md"))
RECIPES = dict(section.split("\n", 1) for section in COOKBOOK.split("\n## ")[1:])


def extract_snippets(page, kind="chase"):
    return [dedent(text) for text in re.findall(rf"```{kind}\n(.*?) *```", page, re.DOTALL)]


def compile_recipe(title, old="", new=""):
    """Compile a recipe with `old` replaced by `new`. The recipe's prose must quote the text that `new` adds."""
    (text,) = extract_snippets(RECIPES[title])
    if new:
        assert f"`{new.removeprefix(old).strip()}`" in RECIPES[title] and old in text
        text = text.replace(old, new)
    return LOADER.load_text("recipe", text)


def list_tutorial_versions():
    """Return the tutorial's file after each snippet is appended to it."""
    steps = extract_snippets(TUTORIAL)
    return ["\n".join(steps[: count + 1]) for count in range(len(steps))]


@pytest.mark.parametrize(
    "text", extract_snippets(COOKBOOK) + list_tutorial_versions(), ids=lambda text: text.splitlines()[-1][:30]
)
def test_snippet_has_no_diagnostics(text):
    assert run_checks(lambda: LOADER.load_text("snippet", text)).diagnostics == []


def test_the_recipes_combine():
    bodies = [text.split("extends physical\n")[1] for text in extract_snippets(COOKBOOK)]
    assert len(bodies) == len(RECIPES) == 16
    report = run_checks(lambda: LOADER.load_text("all", 'ruleset "All"\nextends physical\n' + "".join(bodies)))
    assert report.diagnostics == []
    SceneDriver(report.ruleset, READY_SCENES["break_in"], seed=1).play_until_over()


@pytest.mark.parametrize(("replacement", "expected"), [((), (6, 6)), (("for each runner", "for each prey"), (6, 8))])
def test_frozen_targets(replacement, expected):
    driver = start_duel(compile_recipe("Targets frozen at the start", *replacement), danger=1)
    driver.send_command("set", circumstances={"danger": 3})
    assert get_targets(driver) == expected


def test_the_edge_contested_every_turn():
    driver = start_duel(compile_recipe("The Edge contested every turn"))
    driver.play_duel_turn()
    with pytest.raises(CommandError, match="contest"):
        driver.play_duel_turn()
    driver.roll_dice("Fox", pool="wits + stamina")
    driver.roll_dice("Hound", 8, pool="wits + stamina")
    assert (driver.edge, get_totals(driver)) == ("Hound", (0, 0))


def test_the_edge_contested_every_second_turn():
    driver = start_duel(
        compile_recipe("The Edge contested every turn", "end of turn", "end of turn if turn / 2 * 2 = turn")
    )
    driver.play_duel_turn()
    driver.play_duel_turn()
    with pytest.raises(CommandError, match="contest"):
        driver.play_duel_turn()


@pytest.mark.parametrize(
    ("replacement", "dice_counts"),
    [((), [4, 5, 6, 7, 8]), (("+(turn - 1) dice", "+min(turn - 1, 3) dice"), [4, 5, 6, 7, 7])],
)
def test_a_chaser_that_gains_a_die_each_turn(replacement, dice_counts):
    driver = start_duel(compile_recipe("A chaser that gains a die each turn", *replacement))
    assert [driver.play_duel_turn() for _ in dice_counts] == [(4, count) for count in dice_counts]


@pytest.mark.parametrize(
    ("replacement", "expected_statuses"), [((), ("won", "stopped")), (("prey wins", "pursuers win"), ("lost", "won"))]
)
def test_a_deadline(replacement, expected_statuses):
    ruleset = compile_recipe("A deadline", *replacement)
    with_deadline, without_deadline = start_duel(ruleset, ferry=2), start_duel(ruleset)
    for driver in with_deadline, without_deadline, with_deadline, without_deadline:
        driver.play_duel_turn()
    assert (get_statuses(with_deadline), get_statuses(without_deadline)) == (expected_statuses, ("running", "running"))


def test_a_heavy_load():
    driver = start_duel(compile_recipe("A heavy load"), {"load": "person"}, {"load": "bag"})
    assert get_targets(driver) == (8, 6)
    driver.send_command("set", runner="Fox", circumstances={"load": "Nothing"})
    assert get_targets(driver) == (5, 6)


@pytest.mark.parametrize(
    ("replacement", "declaration"),
    [((), {"consequence": "winded"}), (("take 1 gasps", "take 1 gasps\ndefault consequence winded"), {})],
)
def test_running_out_of_breath(replacement, declaration):
    driver = start_duel(compile_recipe("Running out of breath", *replacement))
    assert driver.play_duel_turn(fox=[8], **declaration) == (4, 4)
    assert driver.play_duel_turn(fox=[8], **declaration) == (4, 3)
    assert get_statuses(driver) == ("won", "stopped")


def test_an_exceptional_success_takes_the_edge():
    driver = start_duel(compile_recipe("An exceptional success takes the Edge"), danger=3)
    driver.play_duel_turn(hound=[8, 8])
    assert driver.edge == "Fox"
    driver.play_duel_turn(hound=[8] * 5, modifier=1)
    assert driver.edge == "Hound"


def test_no_penalty_for_another_pool():
    driver = start_duel(compile_recipe("No penalty for another pool"))
    for _ in range(2):
        driver.declare_turn("wits + stamina")
        driver.roll_dice("Fox")
        assert driver.roll_dice("Hound", 10, pool="strength + resolve") == 5


def test_a_burst_of_unnatural_speed():
    driver = start_duel(compile_recipe("A burst of unnatural speed"), {"quickening": 2})
    driver.declare_turn("wits + stamina")
    assert driver.roll_dice("Fox", 9, use=["burst"]) == 4 + 2 + 1
    with pytest.raises(CommandError, match="Burst of speed"):
        driver.roll_dice("Hound", use=["burst"])
    driver.roll_dice("Hound")
    driver.declare_turn("wits + stamina")
    with pytest.raises(CommandError, match="Burst of speed"):
        driver.roll_dice("Fox", use=["burst"])


def test_thick_fog():
    driver = start_duel(compile_recipe("Thick fog"))
    driver.play_duel_turn(fox=[8], consequence=driver.step.ruleset.complications["towpath"].consequence)
    assert driver.get_trait("Fox", "speed") == 4
    assert [driver.play_duel_turn() for _ in range(3)] == [(4, 2), (4, 2), (4, 4)]


def test_speed_out_of_turn():
    driver = start_duel(compile_recipe("Speed out of turn"), hound={"celerity": 1}).declare_turn("wits + stamina")
    driver.send_command("act", "Hound", action="blur")
    assert (get_targets(driver), driver["Hound"]["counters"]["vitae_spent"], driver.order[0]) == ((8, 5), 1, "Fox")


def test_a_change_of_form():
    driver = start_duel(compile_recipe("A change of form"), {"shifter": True}).declare_turn("wits + stamina")
    driver.send_command("act", "Fox", action="to_wolf")
    assert (get_targets(driver), driver.order[0]) == ((4, 6), "Fox")
    ruleset = compile_recipe("A change of form", '"Become a wolf"', '"Become a wolf", in place of the roll')
    driver = start_duel(ruleset, {"shifter": True}).declare_turn("wits + stamina")
    assert driver.send_command("act", "Fox", action="to_wolf").order == ["Hound"]


def test_tens_count_twice():
    driver = start_duel(compile_recipe("Tens count twice"))
    assert (driver.play_duel_turn(fox=[10, 8], hound=[9]), get_totals(driver)) == ((4, 4), (3, 1))


def test_a_fire_that_chases_everyone():
    driver = start_duel(compile_recipe("A fire that chases everyone"))
    driver.send_command("add", name="Fire", side="neutral", pool=4)
    driver.play_duel_turn(fox=[8, 8], hound=[8])
    driver.roll_dice("Fire", 8, 8)
    assert [runner["counters"]["lethal"] for runner in driver.runners] == [0, 2, 0]


def test_a_table_of_mishaps():
    driver = start_duel(compile_recipe("A table of mishaps")).declare_turn("wits + stamina")
    driver.roll_dice("Fox")
    driver.roll_faces("Fox", 1).roll_faces("Fox", 3).roll_dice("Hound")
    with pytest.raises(CommandError):
        driver.roll_faces("Hound", 1)
    driver.roll_faces("Hound", 2).roll_dice("Hound")
    assert (driver["Fox"]["counters"]["bashing"], driver["Hound"]["conditions"]) == (3, ["knocked_down"])


def test_a_hidden_lead():
    driver = start_duel(compile_recipe("A hidden lead"))
    driver.play_duel_turn(fox=[8], hound=[8, 8])
    assert [(runner["name"], runner["total"]) for runner in driver.get_view("players")["runners"]] == [
        ("Fox", 1),
        ("Hound", None),
    ]


def test_the_tutorials_scene_shows_its_rule():
    (scene,) = extract_snippets(TUTORIAL, "toml")
    driver = SceneDriver(LOADER.load_text("rooftops", list_tutorial_versions()[-1]), parse_scene(scene))
    assert [runner["target"] for runner in driver.runners] == [7, 5]
    driver.send_command("set", runner="Mara", total=3)
    driver.declare_turn("dexterity + athletics", consequence="A long fall")
    driver.roll_dice("Mara")
    assert driver["Mara"]["total"] == 1


def test_tutorial_error_message_matches_the_checker():
    text = list_tutorial_versions()[0].replace("is crumbling", "is crumbeling")
    (diagnostic,) = run_checks(lambda: LOADER.load_text("rooftops", text)).diagnostics
    assert f"{diagnostic}\n" in extract_snippets(TUTORIAL, "text")


def test_tutorial_first_chase_is_short_and_balanced():
    prey_pool, pursuer_pool = map(int, re.search(r"Type (\d+) as the prey's \*\*Pool\*\* and (\d+)", TUTORIAL).groups())
    runners = [
        {"name": "Fox", "side": "prey", "pool": prey_pool, "circumstances": {"footing": "crumbling"}},
        {"name": "Hound", "side": "pursuer", "pool": pursuer_pool},
    ]
    scene = Scene(ruleset="rooftops", edge="Fox", runner=runners)
    step = create_first_step(LOADER.load_text("rooftops", list_tutorial_versions()[0]), scene)
    forecast = compute_odds(step.ruleset, step.state)
    assert 2 < forecast.mean_turns < 6
    assert 0.25 < forecast.prey_wins["Fox"] < 0.75
