"""Teams, actions, checks, routes and their effects compile to the expected model, also through inheritance."""

from pathlib import Path

import pytest

from headlong.language.model.ruleset import Complication
from tests.language.support import compile_rules, expect_diagnostics
from tests.support.chase_driver import LOADER

SAMPLE_TEXT = (Path(__file__).parents[1] / "every_block.chase").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def sample():
    return LOADER.load_text("sample", SAMPLE_TEXT)


def extend_sample(text):
    return LOADER.load_text("mine", f"extends sample\n{text}\nincluded sample\n{SAMPLE_TEXT}")


def compile_effect(line, declarations=""):
    ruleset = compile_rules(f"runners move along a line\n{declarations}\naction a at anyone\n{line}")
    return ruleset.actions["a"].effects[0]


def test_sample_has_no_warning(sample):
    assert sample.warnings == ()


def test_settings_and_field_details(sample):
    assert (sample.movement, sample.start_position.dependencies) == ("route", {"me.side"})
    assert sample.hidden_total.dependencies == {"me.side"}
    score = sample.fields["score"]
    assert (score.default, score.may_be_negative, score.resets_each_turn, score.display) == (-2, True, True, "hidden")
    assert (sample.fields["ammo"].display, sample.fields["nerve"].display) == ("always", "hidden")
    assert (sample.location_fields["barrier"].default, sample.location_fields["barrier"].bounds) == (2, (0, 20))
    assert sample.complications["crowd"] == Complication(
        "crowd", "Market crowd", (), None, {}, "", ("city",), ((("dexterity", "athletics"), 2),), {"barrier": 3}
    )


def test_team_style(sample):
    style = sample.team_styles["pack"]
    assert (style.rollers, style.is_leader_only, style.shared_fields) == ("helpers", True, ("ammo", "stance"))
    assert [(effect.kind, effect.subject, effect.text) for effect in style.helper_effects] == [
        ("get dice", "leader", "Help")
    ]


def test_action_is_split_at_its_roll(sample):
    action, check = sample.actions["shoot"], sample.checks["shoot"]
    assert (action.victims, action.cost, action.has_check) == ("opponent", 2, True)
    assert [effect.name for effect in action.effects] == ["ammo"]
    assert [(effect.subject, effect.name) for effect in check.effects] == [("victim", "bashing")]
    assert (check.pool, check.has_outcome, len(check.adjustments)) == (("dexterity", "firearms"), True, 1)


def test_action_timings(sample):
    timings = [sample.actions[name].timing for name in ("climb", "blur", "feint", "quit")]
    assert timings == ["activation", "any time", "secret", "offered"]


def test_checks(sample):
    hide, street = sample.checks["hide"], sample.checks["street"]
    assert (hide.opposing_pool, hide.difficulty, hide.has_outcome) == (("wits", "composure"), None, False)
    assert (street.has_repeats, [effect.row for effect in street.effects]) == (False, [(1, 2), (3, 3), (3, 3)])
    assert [(item.source, item.subject) for item in street.effects[1].placeholders] == [
        ("self", "self"),
        ("gap + 1", None),
        ("opponent", "opponent"),
    ]


def test_check_can_roll_the_pool_of_the_turn():
    check = compile_rules("action a\npool of the turn against 2\ngain roll.margin").checks["a"]
    assert (check.uses_turn_pool, check.difficulty.evaluate(None)) == (True, 2)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("get away", ("get away", "self", False)),
        ("victim is caught", ("be caught", "victim", False)),
        ("the next runner moves to 3", ("move to", "next runner", False)),
        ("every prey here drops out", ("drop out", "every prey", True)),
        ("set opponent.tireless to yes", ("set", "opponent", False)),
        ("add 1 to bashing of every ally here", ("add", "every ally", True)),
        ("add 1 to scene.danger", ("set", "scene", False)),
        ("add 1d4 to scene.danger", ("add", "scene", False)),
        ("set leader.total to 0", ("set total", "leader", False)),
        ("everyone here gets ice", ("get", "scene", False)),
    ],
)
def test_effect_kind_and_subject(line, expected):
    effect = compile_effect(line)
    assert (effect.kind, effect.subject, effect.is_here_only) == expected


def test_condition_called_away_takes_precedence():
    effect = compile_effect("get away", "condition away\n-1 die")
    assert (effect.kind, effect.name) == ("get", "away")


@pytest.mark.parametrize(
    ("amount", "expected"),
    [("2d6", (2, 6, False, 0)), ("1d6 - 2 + 5", (1, 6, False, 3)), ("-3 d4 + 2 * 2", (3, 4, True, 4))],
)
def test_dice_are_split_from_an_amount(amount, expected):
    effect = compile_effect(f"move {amount}")
    dice = effect.dice
    assert (dice.dice_count.evaluate(None), dice.sides, dice.is_subtracted, effect.amount.evaluate(None)) == expected


def test_ruleset_without_a_turn_roll_needs_no_pools_dice_or_outcomes():
    text = "no target\nno roll each turn\naction run\nroll 1 d6\nget away if roll.score = 6"
    ruleset = LOADER.load_text("mine", text)
    assert (ruleset.has_target, ruleset.has_turn_roll, ruleset.warnings) == (False, False, ())


def test_own_usually_lines_come_first_and_replace_those_of_their_action():
    ruleset = extend_sample("usually blur if turn = 1\nusually climb if turn > 2\nusually blur if turn = 5")
    assert [usual.action for usual in ruleset.usual_actions] == ["blur", "climb", "blur", "shoot"]


@pytest.mark.parametrize("removal", ["remove action shoot", "remove usually shoot"])
def test_removal_drops_the_usually_line(removal):
    ruleset = extend_sample(removal)
    assert ([usual.action for usual in ruleset.usual_actions], ruleset.warnings) == (["climb"], ())


def test_removal_drops_a_shared_field_and_a_complication_of_the_terrain():
    ruleset = extend_sample("remove action blur\nremove circumstance stance\nremove terrain city")
    assert (ruleset.team_styles["pack"].shared_fields, ruleset.warnings) == (("ammo",), ())
    assert "crowd" not in ruleset.complications


def test_inherited_blocks_that_no_longer_compile_are_dropped_with_their_dependents():
    parent = "extends physical\ncounter c\naction a\nmake b\ncheck b with wits\ntake 1 c\nusually a"
    ruleset = LOADER.load_text("mine", f"extends parent\nremove counter c\nincluded parent\n{parent}")
    assert {"a", "b"}.isdisjoint([*ruleset.actions, *ruleset.checks, *(item.action for item in ruleset.usual_actions)])
    assert [(warning.line, warning.cause.split('"')[1]) for warning in ruleset.warnings] == [
        (1, "action a"),
        (1, "check b"),
    ]


def test_new_declarations_are_translated_by_name():
    text = 'check c roll 1 d6 as wild\ngain 1\nafter a roll\nmake c\nwords ru\nc "Проверка"\nwild "Дикий"'
    labels = compile_rules(text).translations["ru"].labels
    assert (labels["C"], labels["Wild"]) == ("Проверка", "Дикий")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (">action a, free, costs 2 actions; gain 1", "already settles this"),
        (">action a, at any time, in secret; gain 1", "already settles this"),
        (">action a, at any time, costs 2 actions; gain 1", "cannot also say"),
        ("after a roll; choose between a;>action a, in secret; gain 1", '"choose" offers cannot also say'),
        (">action a, costs 51 actions; gain 1", "limit of 50"),
        (">action a; -1 die", "what is rolled"),
        ("action a;> gain roll.successes; pool wits", "cannot depend on the roll"),
        ("action a;> 1: gain 1; gain 2; roll 1 d6", "comes before the roll"),
        ("action a; pool wits;> pool resolve", "already settles this"),
        ("action a; pool wits;> speed is halved", "cannot change a trait"),
        ("action a;> pool wits + wits", "twice"),
        ("action a; pool of the location;> roll d6 against 2", "already gives the difficulty"),
        ("action a;> roll 1 d6 against wits", "cannot be opposed"),
        ("action a; roll 1 d6;> 4 to 2: gain 1", "runs backwards"),
        ("action a;> gain 1d1", "is not a die"),
        ("action a;> gain 101d6", "cannot be thrown"),
        ("action a;> may impose the consequence on an opponent", "An action cannot say"),
        ("action a; gain 1; after a roll;> make a", "is an action"),
        ("check c with wits; after a roll;> choose between c", "is a check"),
        ("action a; gain 1; after a roll;> choose between a, a", "listed twice"),
        ("action a; gain 1;>check a with wits", "already has an action"),
        ("action a; gain 1;>usually a, at the lowest speed", "no victim"),
        (">usually nothing", "no action called"),
        ("team t;> shares nothing", "called"),
        ("team t; the leader rolls;> every member rolls", "already settles this"),
        ("on reaching the target;> gain 1", "cannot add to a total"),
        ("ending e;> opponent is caught if self.size > 9", "cannot name another"),
        ("at end of turn;> every prey here takes 1 bashing", "needs a runner"),
        ("choice c after a roll; counts as failure;> reroll failures", "cannot both"),
        (">circumstance c: 0 to 3, may be negative", "Only a counter"),
        (">counter c, hidden, always shown", "once"),
        (">trait t, starts at 2", "A trait cannot have"),
        (">location counter c", "cannot belong to a location"),
        ("counter c, may be negative; track t; boxes 3;> holds c", "cannot fill boxes"),
        ("complication c; check wits + athletics 1;> check athletics + wits 2", "already gives this pool"),
        ("no roll each turn; remove every action; action a;> pool of the turn; gain 1", "has no pool"),
        ("check c with wits;> make c", "c leads to c"),
        ("action a;> choose between a", "a leads to a"),
        ("after a contest;> call a contest", "circle"),
        ("runners move along a line; after moving; gain 1; on reaching the target;> move 1", "circle"),
    ],
)
def test_mistake_is_one_error(text, expected):
    """In `text`, ";" ends a line, and the line with the error starts with ">"."""
    lines = text.split(";")
    line_number = next(number for number, line in enumerate(lines, 2) if line.startswith(">"))
    (error,) = expect_diagnostics("\n".join(line.removeprefix(">") for line in lines))
    assert error.line == line_number
    assert expected in error.cause


def format_check_chain(length, repeat_count=1):
    blocks = [f"check c{index} with wits" + f"\nmake c{index + 1}" * repeat_count for index in range(1, length)]
    return "\n".join(["after a roll\nmake c1", *blocks, f"check c{length} with wits\ngain 1"])


def test_chain_of_checks_is_limited_in_length_and_width():
    assert compile_rules(format_check_chain(10)).warnings == ()
    assert "limit of 10 checks" in expect_diagnostics(format_check_chain(11))[0].cause
    assert "limit of 500 checks" in expect_diagnostics(format_check_chain(7, repeat_count=3))[0].cause


def test_rule_after_moving_may_move():
    assert compile_rules("runners move along a line\nafter a roll\nmove 2\nafter moving\nmove -1").warnings == ()
