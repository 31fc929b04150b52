"""Log entries state what was rolled and what changed, with old and new values."""

import pytest

from tests.rulesets.scene_driver import start_ready_scene
from tests.support.chase_driver import POOL, ChaseDriver, compile_house_rules, create_prey, create_pursuer
from tests.views.support import create_team_chase

FLAT_POOL_RUNNERS = {"name": "Fox", "side": "prey", "pool": 3}, {"name": "Hound", "side": "pursuer", "pool": 3}


def get_headline(driver, audience="gm", language="en"):
    return driver.get_log(audience, language)[-1]["text"]


def test_declarations_and_proposals_give_the_consequence():
    driver = ChaseDriver(create_prey(players=["ann"]), create_pursuer()).send_command(
        "declare", pool=POOL, consequence="bashing", player="ann"
    )
    assert get_headline(driver, "players") == "Fox proposes Wits + Athletics. On a failure: Bashing damage."
    driver.declare_turn(modifier=2)
    assert get_headline(driver) == "Turn 1: Wits + Athletics. On a failure: Lose a success. Surroundings: +2."


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ({"do": "amend", "pool": POOL, "modifier": -2}, "Turn 1 is amended. Surroundings: 0 → -2."),
        ({"do": "amend", "pool": "wits + stealth"}, "Turn 1 is amended. Pool: Wits + Athletics → Wits + Stealth."),
        ({"do": "amend", "consequence": "stunned"}, "Turn 1 is amended. On a failure: Lose a success → Stunned."),
        ({"do": "amend", "story": "Rain"}, "Turn 1 is amended. Story: none → Rain."),
        ({"do": "amend", "pool": POOL}, "Nothing changed."),
        ({"do": "set", "runner": 0, "name": "Vix", "pool": 7}, "Vix is edited. Name: Fox → Vix. Flat pool: none → 7."),
        ({"do": "set", "runner": 0, "hidden": "traits"}, "Fox is edited. Hidden from players: nothing → traits."),
        ({"do": "set", "runner": 0, "players": ["ann"]}, "Fox is handed to a player. Players: none → ann."),
        (
            {"do": "set", "runner": 0, "specialties": {"athletics": ["Climbing"]}},
            "Fox is edited. Specialties (Athletics): none → Climbing.",
        ),
        ({"do": "set", "runner": 0, "traits": {"wits": 5}}, "Fox: Wits, now 5. Before: 2."),
        ({"do": "set", "runner": 0, "unset": ["athletics"]}, "Fox: Athletics, now 0. Before: 1."),
        ({"do": "set", "runner": 0, "circumstances": {"tireless": True}}, "Fox: Tireless, yes. Before: no."),
        ({"do": "set", "runner": 0, "total": 3}, "Fox's total is set to 3. Before: 0."),
        ({"do": "set", "circumstances": {"danger": 2}}, "Danger: now 2. Before: 0."),
        (
            {"do": "boon", "runner": 0, "modifier": 2, "rote": True},
            "The GM changes Fox's next roll. Modifier: 0 → +2. Reroll of failed dice: no → yes.",
        ),
    ],
)
def test_an_edit_gives_its_old_and_new_values(command, expected):
    driver = ChaseDriver().declare_turn().send_dict(command)
    assert get_headline(driver) == expected
    assert get_headline(driver, language="ru").count("→") == expected.count("→")
    assert get_headline(driver.send_command("undo")) == f"Taken back: {expected}"


def test_a_rulesets_own_wording_is_kept_with_the_changes():
    driver = ChaseDriver(
        rules=compile_house_rules('words en\n say note_amended "Round {turn} now rolls {pool}"')
    ).declare_turn()
    assert (
        get_headline(driver.send_command("amend", modifier=1))
        == "Round 1 now rolls Wits + Athletics. Surroundings: 0 → +1."
    )


def test_the_values_of_a_hidden_runners_edits_stay_hidden():
    driver = ChaseDriver(create_prey(), create_pursuer(hidden="traits"))
    expected = driver.get_log("players")
    driver.send_command("set", "Hound", traits={"wits": 5}, pool=9).send_command("boon", "Hound", again=8).send_command(
        "undo"
    )
    assert driver.get_log("players") == expected


def test_the_log_does_not_claim_that_withheld_odds_are_shown():
    driver = ChaseDriver(create_prey(), create_pursuer(hidden="traits")).send_command("set", share_odds=True)
    assert "withheld while they depend on a secret" in get_headline(driver, "players")


@pytest.mark.parametrize(
    ("ruleset", "faces", "result", "value"),
    [
        ("physical", [10, 8, 3, 9], "3 successes", 3),
        ("physical", [7, 2, 3], "0 successes", 0),
        ("clocks", [2, 5, 3], "The 5 counts", 5),
        ("d20", [14], "Total 17", 17),
    ],
)
def test_roll_shows_the_result_field_that_its_ruleset_reads(ruleset, faces, result, value):
    driver = ChaseDriver(*FLAT_POOL_RUNNERS, ruleset=ruleset, edge="Fox" if ruleset == "physical" else None)
    complication = next(iter(driver.step.ruleset.complications.values()))
    driver.declare_turn(" + ".join(complication.pool), circumstances=dict(complication.circumstances))
    roll = driver.roll_faces("Fox", *faces).get_log()[-1]["roll"]
    assert (roll["result"], roll["value"]) == (result, value)


def test_undo_and_redo_of_a_roll_are_whole_sentences():
    driver = ChaseDriver().play_turn({"Fox": 2}).send_command("undo")
    assert get_headline(driver) == "Taken back: Fox's roll."
    assert get_headline(driver.send_command("redo"), language="ru") == "Возвращено: бросок (Fox)."


@pytest.mark.parametrize(
    ("runner", "expected"),
    [("Fox", "No longer counts for Fox: Luck. Before: +3."), (None, "No longer counts: Luck. Before: +3.")],
)
def test_dropped_row_names_its_runner(runner, expected):
    driver = ChaseDriver().send_command("row", runner, label="Luck", amount=3).send_command("drop_row", row=0)
    assert get_headline(driver) == expected


def test_a_change_of_a_shared_total_or_position_names_the_team():
    driver = start_ready_scene("clay_sentinel").send_command("declare").roll_faces("Ana", 20)
    assert "Team “The party” gains 2 points, now 2." in str(driver.get_log("players")[-1])
    assert "Team “The party” reaches The toll gate." in str(driver.get_log("players")[-1])
    assert "Команда «The party» получает 2 очка" in str(driver.get_log("players", "ru")[-1])


def test_a_team_has_one_line_for_its_fate():
    driver = create_team_chase().send_command("set", "Fox", total=20).declare_turn()
    entry = driver.roll_successes("Fox", 1).get_log()[-1]
    assert entry["lines"][-2:] == ["Team “Gang” gets away.", "Hound has nobody left to chase."]
    assert [line.partition(".")[0] for line in entry["ending"]["lines"]] == [
        "Team “Gang” got away",
        "Hound is left empty-handed",
    ]


@pytest.mark.parametrize(("hare_level", "subject"), [("no", "Team “Gang”"), ("all", "Someone")])
def test_an_ending_names_a_team_only_if_a_member_is_visible(hare_level, subject):
    driver = create_team_chase().send_command("set", "Fox", total=20).declare_turn().roll_successes("Fox", 1)
    driver.send_command("set", "Fox", hidden="all").send_command("set", "Hare", hidden=hare_level)
    assert driver.get_view("players")["ending"]["lines"][0].startswith(f"{subject} got away")
    assert ("Gang" in str(driver.get_log("players"))) == (hare_level == "no")


def test_the_hint_of_a_contest_says_that_a_team_rolls_once():
    driver = create_team_chase().send_command("contest")
    assert driver.get_view()["hint"].endswith("One member rolls for the whole team.")


def test_an_undone_swap_has_no_untranslated_title():
    driver = ChaseDriver().send_command("swap", ruleset="vehicle").send_command("undo")
    assert get_headline(driver, language="ru") == "Отменено: смена правил."
