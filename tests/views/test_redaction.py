"""Differential tests: two chases that differ only in a secret must send players the same bytes."""

import json
from random import Random

import pytest

from headlong.play.input.scene import Declaration
from headlong.views.offers import build_offers, build_requested_plan_view
from headlong.views.prompts import build_own_prompts
from tests.support.chase_driver import LOADER, POOL, ChaseDriver, compile_house_rules, create_prey, create_pursuer
from tests.support.random_play import RULESETS, generate_command, generate_runner
from tests.views.differential import (
    MIN_ACCEPTED_COMMANDS,
    assert_indistinguishable,
    play_and_compare,
    send_and_get_refusal,
    serialize_for_players,
)


@pytest.mark.parametrize("seed", range(8))
def test_name_and_portrait_of_a_hidden_runner_are_not_disclosed(seed):
    def create_driver(name):
        hidden = create_pursuer(name, hidden="all", portrait=f"{name}.png", players=[name], link=name)
        return ChaseDriver(
            create_prey(players=["ann"]), create_prey("Hare"), hidden, create_pursuer(), options=["guessing"], seed=seed
        )

    play_and_compare(seed, create_driver("Vampire"), create_driver("Werewolf"))


@pytest.mark.parametrize("seed", range(8))
def test_hidden_traits_with_equal_results_are_indistinguishable(seed):
    def create_driver(traits, circumstances):
        hidden = create_pursuer(hidden="traits", traits=traits, circumstances=circumstances, pool=4)
        return ChaseDriver(create_prey(players=["ann"], traits={"speed": 9}), hidden, seed=seed)

    first = create_driver({"relentless": 1, "willpower": 50, "health": 90, "parkour": 1}, {})
    second = create_driver({"willpower": 60, "health": 99}, {"tireless": True, "territory": "known"})
    play_and_compare(seed, first, second, excluded_commands=("swap", "add"))


def test_which_pursuer_sets_the_target_is_not_disclosed():
    def create_driver(tireless):
        hidden = create_pursuer(hidden="traits", circumstances={"tireless": tireless})
        return ChaseDriver(create_prey(), hidden, create_pursuer("Rider", traits={"relentless": 1}))

    assert serialize_for_players(create_driver(True)) == serialize_for_players(create_driver(False))


def test_composition_of_a_hidden_pool_is_not_disclosed():
    def create_driver(wits, athletics):
        return ChaseDriver(
            create_prey(), create_pursuer(hidden="traits", traits={"wits": wits, "athletics": athletics})
        ).play_turn({"Fox": 1})

    assert serialize_for_players(create_driver(1, 3).send_command("roll", "Hound")) == serialize_for_players(
        create_driver(5, 0).send_command("roll", "Hound")
    )


@pytest.mark.parametrize("other_guess", [0, 7, None])
def test_guess_is_not_disclosed_before_the_turn_ends(other_guess):
    def create_driver(guess):
        driver = ChaseDriver(
            create_prey(players=["ann"]), create_pursuer(players=["bo"]), options=["guessing"]
        ).declare_turn()
        driver.send_command("guess", "Fox", successes=1).send_command("guess", "Fox", successes=guess).send_command(
            "undo"
        ).send_command("redo")
        return driver.send_command("guess", "Hound", successes=guess).roll_successes("Fox", 1)

    assert serialize_for_players(create_driver(1)) == serialize_for_players(create_driver(other_guess))
    assert create_driver(1).get_view()["runners"][0]["guess"] == "Guessed 1"


def test_each_hidden_level_omits_its_fields():
    driver = ChaseDriver(
        create_prey(), create_pursuer(hidden="traits", traits={"speed": 18}), create_pursuer("Ghoul", hidden="all")
    )
    fox, hound, ghoul = driver.play_turn({"Fox": 1, "Hound": 2, "Ghoul": 3}).get_view("players")["runners"]
    assert [(reason["label"], reason["amount"]) for reason in fox["reasons"]] == [("Base", 5), ("Hidden reasons", 3)]
    assert (hound["name"], hound["total"], hound["tracks"]) == ("Hound", 2, [])
    assert (ghoul["name"], ghoul["total"], ghoul["target"]) == ("Someone", None, None)
    hound_roll, ghoul_roll = driver.get_log("players")[-2:]
    assert len(hound_roll["roll"]["dice"]) == 3
    assert (ghoul_roll["text"], ghoul_roll["roll"], ghoul_roll["lines"]) == ("Someone rolls", None, [])


def test_hiding_is_retroactive_and_revealing_is_not():
    driver = ChaseDriver().play_turn({"Fox": 1, "Hound": 1}).send_command("set", "Hound", hidden="all")
    assert "Hound" not in serialize_for_players(driver)
    driver.send_command("declare", pool=POOL).roll_successes("Fox", 1).roll_successes("Hound", 1).send_command(
        "set", "Hound", hidden="no"
    )
    assert [entry["text"] for entry in driver.get_log("players")[-2:]] == [
        "Someone rolls",
        "Now everyone can see who it is: Hound.",
    ]  # fmt: excluded_commands


def test_gain_chance_is_omitted_if_it_depends_on_a_hidden_trait():
    def list_chances(rules):
        driver = ChaseDriver(create_prey(), create_pursuer(hidden="traits"), rules=rules)
        (offer,) = build_offers(driver.step, Declaration(pool=POOL), "players", "en")
        return [preview["chance"] for preview in offer["runners"]]

    assert list_chances(compile_house_rules("")) == [pytest.approx(1 - 0.7**3)]
    assert list_chances(compile_house_rules("outcome outwitted if roll.successes < opponent.wits\nlose 1")) == [None]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("command_name", ["set", "sync"])
def test_runner_hidden_mid_chase_stays_hidden_after_rename_or_removal(seed, command_name):
    def create_driver(name):
        pursuer = create_pursuer(name, portrait=f"{name}.png", link=name)
        driver = ChaseDriver(create_prey(players=["ann"]), create_prey("Hare"), pursuer, create_pursuer(), seed=seed)
        driver.send_command("row", 2, label=name, amount=1).send_command("mark", 2, prey="Hare").send_command(
            "boon", 2, modifier=1
        )
        driver.play_turn({"Fox": 1, "Hare": 0, name: 2}).send_command("undo").send_command("redo").send_command(
            command_name, 2, hidden="all"
        )
        return driver.send_command("remove", 2) if seed % 2 else driver.send_command("set", 2, name=f"Old {name}")

    first, second = create_driver("Vampire"), create_driver("Werewolf")
    assert_indistinguishable(first, second)
    play_and_compare(seed, first, second)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("hidden_first", [True, False])
def test_custom_rows_of_a_hidden_runner_are_not_disclosed(seed, hidden_first):
    def create_driver(**row):
        driver = ChaseDriver(
            create_prey(players=["ann"]), create_pursuer(hidden="traits" if hidden_first else "no"), seed=seed
        )
        driver.send_command("row", "Hound", amount=2, **row)
        return driver if hidden_first else driver.send_command("set", "Hound", hidden="traits")

    first = create_driver(label="Secretly a werewolf", category="Lycanthropy")
    second = create_driver(label="Old wound")
    assert_indistinguishable(first, second)
    play_and_compare(seed, first, second)


def test_hidden_row_is_not_disclosed_by_outranking_a_public_row():
    def create_driver(**row):
        driver = ChaseDriver(create_prey(), create_pursuer(hidden="traits"), circumstances={"danger": 1})
        return driver.send_command("row", "Hound", label="Cursed", **row)

    assert_indistinguishable(create_driver(category="danger", amount=3), create_driver(amount=2))


def play_hound_roll(*, use=(), boon=None, hidden_first=True, faces=(2,) * 6, rules=None, **sheet):
    """Return a driver in which Hound, whose traits end up hidden, has rolled `faces`."""
    driver = ChaseDriver(
        create_prey(), create_pursuer(hidden="traits" if hidden_first else "no", players=["bo"], **sheet), rules=rules
    )
    driver.play_turn({"Fox": 1}).send_command("boon", "Hound", **boon or {}).roll_faces("Hound", *faces, use=list(use))
    return driver if hidden_first else driver.send_command("set", "Hound", hidden="traits")


@pytest.mark.parametrize("hidden_first", [True, False])
@pytest.mark.parametrize(
    "roll_arguments",
    [
        {"use": ["willpower"]},
        {"use": ["specialty"], "traits": {"wits": 4}, "specialties": {"athletics": ["Running"]}},
        {"boon": {"modifier": 3, "again": 8}},
        {"again": {"athletics": 9}, "traits": {"athletics": 4}},
    ],
    ids=["willpower", "specialty", "boon", "again"],
)
def test_source_of_a_hidden_runners_dice_is_not_disclosed(roll_arguments, hidden_first):
    baseline = play_hound_roll(traits={"wits": 5}, hidden_first=hidden_first)
    assert_indistinguishable(baseline, play_hound_roll(hidden_first=hidden_first, **roll_arguments))


def test_rote_is_not_named():
    assert_indistinguishable(play_hound_roll(faces=[8] * 3), play_hound_roll(faces=[8] * 3, rote=["athletics"]))


@pytest.mark.parametrize(
    "text",
    [
        'choice howl "Howl" after a roll if self.occult > 0\n gain 1',
        'rule howl after a roll if self.occult > 0\n note "A howl"',
        "rule thirst after a roll if self.occult > 0\n take 1 willpower_spent",
        'dice fae "Fae dice" if self.occult > 0\n roll d10, succeed on 7',
    ],
    ids=["choice", "note", "cost", "dice"],
)
def test_house_rule_does_not_disclose_the_hidden_trait_that_it_reads(text):
    rules = compile_house_rules(text)
    first, second = (play_hound_roll(faces=[8, 2, 2], rules=rules, traits={"occult": rating}) for rating in (0, 1))
    assert_indistinguishable(first, second)


def test_a_format_1_entry_is_redacted_like_a_new_one():
    rules = compile_house_rules('choice howl "Howl" before a roll\n +3 dice\n note "A howl"\n take 1 willpower_spent')
    driver = play_hound_roll(use=["howl"], rules=rules)
    events = [
        event._replace(visibility="all", runners={}) if event.key == "note_text" else event._replace(visibility="track")
        for event in driver.step.entry.events
    ]
    driver.steps[-1] = driver.step._replace(entry=driver.step.entry._replace(events=tuple(events)))
    assert_indistinguishable(driver, play_hound_roll(traits={"wits": 5}, rules=rules))


def test_a_final_target_does_not_name_a_hidden_pursuers_traits():
    driver = ChaseDriver(create_prey(), create_pursuer(hidden="traits", traits={"relentless": 1})).send_command(
        "give_up", "Hound"
    )
    assert [reason["label"] for reason in driver.get_view("players")["runners"][0]["reasons"]] == [
        "Base",
        "Hidden reasons",
    ]


def test_the_owner_of_a_runner_with_hidden_traits_gets_their_choices():
    driver = ChaseDriver(create_prey(hidden="traits", players=["ann"]), create_pursuer(players=["bo"])).declare_turn()
    (shared,), (own,) = driver.list_prompts("roll", "players"), build_own_prompts(driver.step, "ann", "en")
    assert (shared["private"], shared["plan"]["choices"]) == (True, [])
    assert [choice["name"] for choice in own["plan"]["choices"]] == ["willpower"]
    assert build_own_prompts(driver.step, "bo", "en") == []
    assert build_requested_plan_view(driver.step, "Fox", None, ["willpower"], "ann", "en")["count"] == 6

    driver.roll_faces("Fox", *[2] * 6, use=["willpower"]).expect_error("not_yours", "choose", "Fox", player="bo")
    (shared,), (own,) = driver.list_prompts("choose", "players"), build_own_prompts(driver.step, "ann", "en")
    assert (shared["private"], shared["answers"]) == (True, [])
    assert driver.send_dict(own["answers"][0]["command"], "ann").outcome == "dramatic_failure"


def test_only_the_owner_and_the_gm_see_a_guess():
    driver = (
        ChaseDriver(create_prey(players=["ann"]), create_pursuer(), options=["guessing"])
        .declare_turn()
        .send_command("guess", "Fox", successes=2)
    )
    (shared,), (own,) = driver.list_prompts("guess", "players"), build_own_prompts(driver.step, "ann", "en")
    assert (shared["private"], shared["guess"]) == (True, None)
    assert own["guess"] == driver.list_prompts("guess")[0]["guess"] == {"successes": 2}


def test_the_redaction_key_changes_only_with_the_hidden_runners():
    driver = ChaseDriver(create_prey(), create_pursuer(), create_pursuer("Ghoul"))
    keys = [driver.get_view("players")["redaction"]]
    for fields in {"hidden": "traits"}, {"hidden": "all"}, {"name": "Wight"}:
        keys.append(driver.send_command("set", 2, **fields).get_view("players")["redaction"])
    keys.append(driver.send_command("remove", 2).get_view("players")["redaction"])
    assert len(set(keys[:3])) == 3
    assert keys[2] == keys[3] == keys[4]


def generate_disguise_command(random):
    """Return a command that changes runner 1, who is named "Vampire" only while wholly hidden."""
    fields = random.choice(
        [
            {"hidden": "all", "name": "Vampire", "portrait": "Vampire.png"},
            {"hidden": random.choice(["no", "traits"]), "name": "Stranger", "portrait": "stranger.png"},
        ]
    )
    return {"do": "set", "runner": 1, **fields, **random.choice([{}, {"total": 1}, {"status": "lost"}])}


@pytest.mark.parametrize("ruleset_name", RULESETS)
def test_name_held_only_while_hidden_never_reaches_players(ruleset_name):
    random, ruleset = Random(ruleset_name), LOADER.load(ruleset_name)
    sides = {"Fox": "prey", "Vampire": "pursuer", "Hare": "prey", "Hound": "pursuer"}
    runners = [generate_runner(random, ruleset, name, side) | {"players": ["ann"]} for name, side in sides.items()]
    runners[1] |= {"hidden": "all", "portrait": "Vampire.png", "link": "Vampire"}
    driver = ChaseDriver(*runners, ruleset=ruleset_name, edge="Vampire" if ruleset.uses_edge else None)
    for _ in range(150):
        history_command = {"do": random.choice(["undo", "redo", "leg"])}
        play_command = generate_command(random, driver.step, driver.get_view())
        (command,) = random.choices([generate_disguise_command(random), history_command, play_command], [1, 2, 7])
        player = random.choice([None, None, None, "ann"])
        if refusal := send_and_get_refusal(driver, command, player):
            assert "Vampire" not in refusal
        else:
            assert "Vampire" not in serialize_for_players(driver) + json.dumps(
                build_own_prompts(driver.step, "ann", "en")
            )
    assert len(driver.steps) > MIN_ACCEPTED_COMMANDS


@pytest.mark.parametrize("command_name", ["undo", "choose"])
def test_replaying_an_earlier_state_keeps_a_runner_hidden_by_sync(command_name):
    driver = ChaseDriver(create_prey(), create_pursuer("Vampire", link="token")).play_turn({"Fox": 1, "Vampire": 0})
    commands = {"undo": {"do": "undo"}, "choose": driver.list_prompts("choose")[0]["answers"][0]["command"]}
    driver.send_command("sync", 1, hidden="all").send_dict(commands[command_name])
    assert "Vampire" not in serialize_for_players(driver)


def test_undo_entry_does_not_name_a_hidden_runner_whose_addition_it_reverts():
    driver = ChaseDriver().send_dict({"do": "add", **create_pursuer("Vampire", link="token")})
    driver.send_command("sync", 2, hidden="all").send_command("undo")
    assert driver.get_log("players")[-1]["text"] == "Taken back: Someone joins the chase."
