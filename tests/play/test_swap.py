"""Moving a chase to another ruleset."""

from headlong.play.input.commands import Swap
from headlong.views.swap import build_swap_preview
from tests.play.support import get_sheet_changes
from tests.support.chase_driver import LOADER, ChaseDriver, compile_house_rules, create_prey, create_pursuer


def test_a_swap_preserves_totals_the_edge_and_undeclared_values():
    driver = ChaseDriver(
        create_prey(link="sheet", circumstances={"territory": "known"}), create_pursuer(), edge="Hound"
    )
    driver.play_turn({"Hound": 2, "Fox": 0}, consequence="bashing").send_command("suffer", "Fox", consequence="lost")
    runners_before, changes_before = driver.get_view()["runners"], get_sheet_changes(driver)
    driver.send_command("swap", ruleset="d20")
    assert (driver["Hound"]["total"], driver["Fox"]["conditions"], driver.edge) == (2, [], None)
    assert get_sheet_changes(driver)["counters"] == changes_before["counters"] == {"bashing": 2}
    assert [condition["name"] for condition in get_sheet_changes(driver)["gained"]] == ["lost"]
    assert driver.send_command("swap", ruleset="physical").get_view()["runners"] == runners_before
    assert driver.edge == "Hound"
    assert driver.send_command("undo").step.ruleset.name == "d20"


def test_a_swap_continues_the_turn_if_its_declaration_is_still_valid():
    driver = ChaseDriver().declare_turn().roll_successes("Fox", 1).send_command("swap", ruleset="vehicle")
    assert driver.order == ["Hound"]
    assert driver.roll_successes("Hound", 1).list_prompts("declare")[0]["start"]["pool"].endswith("drive")
    assert driver.send_command("undo").send_command("swap", ruleset="clocks").state.turn is None
    driver.expect_error("only_for_extending", "swap", ruleset="core")


def test_the_last_declaration_survives_only_a_swap_to_the_same_ruleset():
    driver = ChaseDriver(ruleset="social").play_turn({"Fox": 1, "Hound": 1}, pool="manipulation + socialize")
    assert (
        driver.send_command("swap", ruleset="social").list_prompts("declare")[0]["start"]["pool"]
        == "manipulation + socialize"
    )
    assert driver.send_command("swap", ruleset="vehicle").list_prompts("declare")[0]["start"]["pool"].endswith("drive")


def test_a_swap_is_refused_if_the_ruleset_changed_after_its_preview():
    driver, command = ChaseDriver(), Swap(do="swap", ruleset="vehicle")
    outdated_digest = build_swap_preview(driver.step, command, lambda _: compile_house_rules("", "vehicle"), "en")[
        "digest"
    ]
    driver.expect_error("preview_outdated", "swap", ruleset="vehicle", digest=outdated_digest)
    current_digest = build_swap_preview(driver.step, command, LOADER.load, "en")["digest"]
    assert driver.send_command("swap", ruleset="vehicle", digest=current_digest).step.ruleset.name == "vehicle"
