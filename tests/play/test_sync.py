"""Linked sheets: the three-way merge, undo across a sync, and what the chase writes back."""

from random import Random

import pytest

from headlong.play.model.events import CommandError
from headlong.views.sheet import build_sheet_view
from tests.play.support import assert_invariants, downgrade_to_format_1, get_sheet_changes
from tests.support.chase_driver import LOADER, ChaseDriver, create_prey, create_pursuer
from tests.support.random_play import RULESETS, generate_command, generate_sheet


def create_linked_chase(sheet, *others, **overrides):
    sheet = {"traits": {"athletics": 1}} | sheet
    return ChaseDriver(
        {"name": "Fox", "side": "prey", "link": "actor", "sheet": sheet, **overrides}, create_pursuer(), *others
    )


def get_condition_changes(driver):
    changes = get_sheet_changes(driver)
    return {key: [condition["name"] for condition in changes[key]] for key in ("gained", "cleared")}


def get_profile(driver):
    return driver.state.runners[0].profile


@pytest.mark.parametrize(
    ("field", "on_sheet", "override", "edited"),
    [
        ("traits", {"speed": 9}, {"speed": 30}, {"speed": 11}),
        ("circumstances", {"lead": 0}, {"lead": 2}, {"lead": 1}),
        ("counters", {"bashing": 1}, {"bashing": 3}, {"bashing": 2}),
        ("pool", 4, None, 6),
        ("players", ["ann"], [], ["bo"]),
        ("hidden", "traits", "no", "all"),
        ("portrait", "a.png", "b.png", "c.png"),
        ("specialties", {"athletics": ["Climbing"]}, {}, {"athletics": ["Jumping"]}),
        ("rote", ["athletics"], [], ["stealth"]),
        ("again", {"athletics": 9}, {}, {"athletics": 8}),
    ],
)
def test_an_override_applies_until_that_value_changes_on_the_sheet(field, on_sheet, override, edited):
    def get_observable_state(driver):
        return build_sheet_view(driver.step, "Fox"), driver.get_view()["runners"]

    driver = create_linked_chase({field: on_sheet}, **{field: override})
    assert get_observable_state(driver) == get_observable_state(create_linked_chase({field: override}))
    assert driver.send_command("sync", "Fox", **{field: on_sheet}).step.revision == 0
    assert get_observable_state(driver.send_command("sync", "Fox", **{field: edited})) == get_observable_state(
        create_linked_chase({field: edited})
    )


def test_a_trait_that_the_gm_unset_stays_unset():
    driver = create_linked_chase({"traits": {"wits": 4}}).send_command("set", "Fox", unset=["wits"])
    assert build_sheet_view(driver.send_command("sync", "Fox", traits={"wits": 4}).step, "Fox")["values"]["wits"] == 2


def test_a_sheet_read_under_other_rules_does_not_block_the_start():
    driver = create_linked_chase({"traits": {"handling": -2, "wits": 4}, "conditions": ["spun_out"]})
    assert build_sheet_view(driver.step, "Fox")["given"] == {"wits": 4}


@pytest.mark.parametrize(("initial", "synced", "expected"), [("all", "no", "all"), ("no", "all", "all")])
def test_without_a_baseline_a_sync_can_only_hide(initial, synced, expected):
    driver = ChaseDriver(create_prey(link="actor", hidden=initial), create_pursuer())
    assert get_profile(driver.send_command("sync", "Fox", hidden=synced)).hidden == expected


def test_the_first_sync_of_a_format_1_chase_keeps_the_gms_pool_and_players():
    driver = downgrade_to_format_1(ChaseDriver(create_prey(link="actor", pool=7, players=["bo"]), create_pursuer()))
    profile = get_profile(driver.send_command("sync", "Fox", pool=3, players=["ann"]))
    assert (profile.pool, profile.players) == (7, ("bo",))


def test_undo_skips_a_sync_that_ended_the_chase():
    driver = create_linked_chase({"counters": {"lethal": 0}}).send_command("set", circumstances={"danger": 2})
    assert driver.send_command("sync", "Fox", counters={"lethal": 7}).state.is_over
    driver.send_command("undo")
    assert (driver.get_view()["gm"]["circumstances"]["danger"], driver["Fox"]["status"]) == (0, "lost")
    driver.expect_error("nothing_to_undo", "undo")
    assert driver.send_command("redo").get_view()["gm"]["circumstances"]["danger"] == 2


def test_undo_reverts_the_roll_but_not_a_synced_deletion_of_a_condition():
    driver = create_linked_chase({}).send_command("suffer", "Fox", consequence="lost").play_turn({"Fox": 0})
    driver.send_command("sync", "Fox", cleared=["lost"]).send_command("undo")
    assert (driver.order, driver["Fox"]["conditions"]) == (["Fox", "Hound"], [])
    assert driver.send_command("redo")["Fox"]["conditions"] == []
    assert driver.send_command("suffer", "Fox", consequence="lost")["Fox"]["conditions"] == ["lost"]


def test_a_condition_restored_on_the_sheet_survives_undo():
    driver = (
        create_linked_chase({"conditions": ["shaken"]}).send_command("clear", "Fox", condition="shaken").declare_turn()
    )
    assert get_condition_changes(driver)["cleared"] == ["shaken"]
    driver.send_command("sync", "Fox", inflicted=["shaken"]).send_command("undo")
    assert (driver["Fox"]["conditions"], get_condition_changes(driver)["cleared"]) == (["shaken"], [])


def test_a_value_that_changed_and_changed_back_still_replaces_the_override_after_undo():
    driver = create_linked_chase({"hidden": "all"}, hidden="no").declare_turn()
    driver.send_command("sync", "Fox", hidden="traits").send_command("sync", "Fox", hidden="all")
    assert get_profile(driver.send_command("undo")).hidden == "all"


def test_choosing_after_a_sync_keeps_the_sync():
    driver = (
        create_linked_chase({"hidden": "no"})
        .play_turn({"Fox": 0})
        .send_command("sync", "Fox", hidden="all", counters={"bashing": 2})
    )
    driver.send_command("choose", "Fox", use=["dramatic"])
    assert (get_profile(driver).hidden, driver["Fox"]["counters"]["bashing"]) == ("all", 2)


@pytest.mark.parametrize("command", ["give_up", "remove"])
def test_visibility_is_followed_after_a_runner_has_left(command):
    driver = (
        create_linked_chase({"hidden": "no"}, create_prey("Hare"))
        .send_command(command, "Fox")
        .send_command("sync", 0, hidden="all")
    )
    assert "Fox" not in str(driver.get_log("players"))
    assert driver.get_view()["removed"] == (
        [{"id": 0, "link": "actor", "hidden": "all"}] if command == "remove" else []
    )


@pytest.mark.parametrize("is_format_1", [False, True])
def test_a_sheets_own_tilt_does_not_expire(is_format_1):
    if is_format_1:
        driver = downgrade_to_format_1(ChaseDriver(create_prey(conditions=["blinded"]), create_pursuer()))
        fox, hound = driver.state.runners
        runners = fox._replace(profile=fox.profile._replace(link="actor")), hound
        driver.steps = [driver.step._replace(state=driver.state._replace(runners=runners))]
    else:
        driver = create_linked_chase({"conditions": ["blinded"]}).send_command("suffer", "Fox", consequence="blinded")
    for _ in range(2):
        driver.declare_turn().roll_faces("Fox", 5).roll_successes("Hound", 1)
    assert (driver["Fox"]["conditions"], get_condition_changes(driver)) == (["blinded"], {"gained": [], "cleared": []})


def test_a_sheets_own_tilt_that_ends_in_play_stays_on_the_sheet():
    driver = (
        create_linked_chase({"conditions": ["stunned"]})
        .declare_turn()
        .send_command("sync", "Fox", conditions=["stunned"])
    )
    assert (driver.order, driver["Fox"]["conditions"], get_condition_changes(driver)["cleared"]) == (["Hound"], [], [])


def test_a_spent_condition_leaves_the_sheet():
    driver = create_linked_chase({"conditions": ["shaken"]}).declare_turn().send_command("roll", "Fox", use=["shaken"])
    assert get_condition_changes(driver)["cleared"] == ["shaken"]


def test_tilts_that_the_chase_gave_end_with_it():
    driver = (
        create_linked_chase({})
        .send_command("suffer", "Fox", consequence="stunned")
        .send_command("suffer", "Fox", consequence="shaken")
    )
    assert get_condition_changes(driver.send_command("give_up", "Hound"))["gained"] == ["shaken"]
    assert get_condition_changes(driver.send_command("undo"))["gained"] == ["shaken", "stunned"]


def test_a_sync_preserves_changes_from_the_chase_and_undo_skips_it():
    driver = ChaseDriver(create_prey(link="sheet", counters={"bashing": 1}), create_pursuer()).play_turn(
        {"Fox": 0}, consequence="bashing"
    )
    revision = driver.step.revision
    assert driver.send_command("sync", "Fox", counters={"bashing": 1}).step.revision == revision
    driver.send_command("sync", "Fox", counters={"bashing": -1}, traits={"wits": 4}, conditions=["Shaken"])
    assert (driver["Fox"]["counters"]["bashing"], driver["Fox"]["conditions"]) == (1, ["shaken"])
    assert (get_sheet_changes(driver)["counters"], get_sheet_changes(driver)["gained"]) == ({"bashing": 2}, [])
    assert driver.get_log()[-1]["revision"] == revision
    assert driver.send_command("undo", seen=revision)["Fox"]["counters"]["bashing"] == 0
    assert get_sheet_changes(driver.send_command("sync", "Fox", traits={"wits": 4}).send_command("redo"))[
        "counters"
    ] == {"bashing": 2}


def test_a_set_command_overrides_a_trait_until_the_sheet_changes():
    driver = (
        ChaseDriver(create_prey(link="sheet", traits={"wits": 3}), create_pursuer())
        .declare_turn()
        .send_command("sync", "Fox", traits={"wits": 3})
    )
    assert (
        driver.send_command("set", "Fox", traits={"wits": 5})
        .send_command("sync", "Fox", traits={"wits": 3})
        .count_dice("Fox")
        == 6
    )
    assert driver.send_command("sync", "Fox", traits={"wits": 1}).count_dice("Fox") == 2


def add_and_hide_runner(driver, name="Shade"):
    driver.send_command("add", name=name, side="pursuer", link="token", sheet={"hidden": "no"})
    assert name in str(driver.get_log("players"))
    return driver.send_command("sync", name, hidden="all")


def test_a_runner_hidden_by_a_sync_stays_hidden_after_their_add_is_undone():
    driver = add_and_hide_runner(ChaseDriver().declare_turn()).send_command("undo")
    assert "Shade" not in str(driver.get_log("players"))
    assert [runner["name"] for runner in driver.get_view()["runners"]] == ["Fox", "Hound"]
    driver.send_command("undo").send_command("add", name="Pug", side="pursuer")
    assert "Shade" not in str(driver.get_log("players"))
    assert [runner["id"] for runner in driver.get_view()["runners"]] == [0, 1, 3]


def test_redo_restores_a_hidden_runner_and_those_added_before_them():
    driver = add_and_hide_runner(ChaseDriver().send_command("add", name="Pug", side="pursuer"))
    expected = driver.state
    assert "Shade" not in str(driver.send_command("undo").send_command("undo").get_log("players"))
    assert_invariants(driver)
    assert driver.send_command("redo").send_command("redo").state == expected


def test_choosing_after_an_undone_add_keeps_the_runner_hidden():
    driver = add_and_hide_runner(ChaseDriver().play_turn({"Fox": 0})).send_command("undo")
    assert driver.send_command("choose", "Fox", use=["dramatic"]).outcome == "dramatic_failure"
    assert "Shade" not in str(driver.get_log("players"))


def assert_runner_matches_sheet(runner, sheet):
    """Check the parts of `sheet` that no random command overrides."""
    profile = runner.profile
    assert (profile.hidden, profile.pool, list(profile.players)) == (sheet["hidden"], sheet["pool"], sheet["players"])
    assert sheet["traits"].items() <= dict(runner.values).items()
    assert sheet["counters"].items() <= dict(profile.sheet_counters).items()
    assert set(sheet["conditions"]) <= set(profile.sheet_conditions)


@pytest.mark.parametrize("seed", range(18))
def test_syncs_interleave_with_commands_undo_and_redo(seed):
    random, ruleset = Random(seed), LOADER.load(RULESETS[seed % len(RULESETS)])
    sides = ["prey", "pursuer", "prey", "pursuer"]
    sheets = [generate_sheet(random, ruleset) for _ in sides]
    runner_specs = [
        {"name": f"R{index}", "side": side, "link": "actor", "sheet": sheets[index]} for index, side in enumerate(sides)
    ]
    driver = ChaseDriver(*runner_specs, rules=ruleset, seed=seed)
    undo_stack, redo_stack, undone_count = [], [], 0
    for _ in range(150):
        action_sample, index = random.random(), random.randrange(len(sides))
        if action_sample < 0.25:
            sheets[index] = generate_sheet(random, driver.step.ruleset)
            driver.send_command("sync", index, **sheets[index])
            synced = driver.step
            assert driver.send_command("sync", index, **sheets[index]).step is synced
        else:
            command = generate_command(random, driver.step, driver.get_view())
            command = {"do": random.choice(["undo", "undo", "redo"])} if action_sample < 0.45 else command
            try:
                entry = driver.send_dict(command).step.entry
            except CommandError:
                assert not {"undo": undo_stack, "redo": redo_stack}.get(command["do"])
                continue
            if command["do"] == "undo":
                redo_stack.append(undo_stack.pop())
                assert entry.struck_revisions == (redo_stack[-1],)
                undone_count += 1
            elif command["do"] == "redo":
                undo_stack.append(redo_stack.pop())
                assert entry.restored_revisions == (undo_stack[-1],)
            else:
                undo_stack.append(driver.step.revision)
                redo_stack.clear()
        assert_invariants(driver)
        for runner, sheet in zip(driver.state.runners, sheets, strict=False):
            assert_runner_matches_sheet(runner, sheet)
    assert undone_count > 5
