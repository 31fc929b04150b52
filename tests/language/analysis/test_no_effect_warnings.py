"""A line that can have no effect gets a warning, and the ruleset still loads."""

import pytest

from headlong.session.jobs import JobContext, check_ruleset
from tests.language.support import BUNDLED_NAMES, compile_rules
from tests.support.chase_driver import LOADER


@pytest.mark.parametrize(
    ("parent", "text", "expected"),
    [
        *(
            ("physical", f">{header}", "no line under it")
            for header in (
                "consequence c", "category c", "modifier c", "condition c", "tilt c; lasts 2 turns", "ending c",
                "choice c after a roll; play waits", "at end of turn", 'modifier c; about "Never shown"',
            )
        ),
        ("physical", ">define d = 1", "no line uses it"),
        ("physical", ">kind of pool k if pool has wits", "no line uses it"),
        ("physical", ">option o", "no line reads it"),
        ("physical", ">group g", "no trait is in it"),
        ("physical", ">words ru", "no lines under it"),
        ("physical", '>words russian; speed "Бег"', "not a language"),
        ("physical", 'words ru;> speed "Бег"; speed "Ход"', "line 4 replaces it"),
        ("d20", "complication c; pool might;> sets difficulty = 5; sets difficulty = 9", "replaces it"),
        ("core", ">remove every complication", "no complication is inherited"),
        ("physical", ">modifier m if scene.danger > 3; +1 die", "can never hold"),
        ("physical", "modifier m if scene.danger = 1;> +1 die if scene.danger = 2", "can never hold"),
        ("physical", "consequence c;> lose 1 if self.total < 0", "can never hold"),
        ("physical", "condition c; -1 die;> ends if roll.successes < 0", "can never hold"),
        ("physical", ">choice c before a roll if no; +1 die", "can never hold"),
        ("physical", '>at start of chase if turn = 1; note "Go"', "can never hold"),
        ("physical", "at end of turn for each prey;> gain 1 if self is pursuer", "can never hold"),
        ("physical", ">a runner rolls if self.bashing < 0", "Nobody ever rolls"),
        ("physical", "modifier m;> +0 dice", "comes to 0"),
        ("physical", "modifier m;> speed changes by 0", "comes to 0"),
        ("physical", "consequence c;> take 0 bashing", "comes to 0"),
        ("physical", "consequence c;> add 0 to scene.danger", "keeps the value"),
        ("physical", 'consequence c;> note ""', "text is empty"),
        ("physical", "at end of turn; prey wins;> pursuers win", "already ended"),
        ("physical", ">outcome a if roll.successes > 8; outcome b if roll.successes > 6", "later one always"),
        ("physical", ">outcome a; outcome b", 'also has no "if"'),
        ("physical", ">dice a if turn > 5; roll d6; dice b if turn > 2; roll d8", "later one always"),
        ("physical", "modifier m;> speed becomes 1 if scene.danger = 1; speed becomes 2", "replaces it"),
        ("physical", "modifier m;> again on 9; no again", "beats it"),
        ("physical", "modifier m;> again on 10", "already add a die on 10"),
        ("physical", "choice c before a roll;> +2 dice; counts as failure", "no dice are thrown"),
        ("d20", "modifier m;> rote", "no face that succeeds"),
        ("d20", "dice; roll 2 d20 plus the pool, keep highest; modifier m;> again on 19", "keep only one die"),
        ("d20", "dice; roll 1 d20; modifier m;> +1 die", "a fixed number"),
        ("physical", "no edge;> contest by roll.highest", "contests are for the Edge"),
        ("physical", "no contests;> contest with wits + athletics", "no contests"),
        ("physical", '>consequence c "Lose {n}"; lose 1', "{n} is shown exactly as typed"),
        ("physical", 'at end of turn;> prey wins "{runner} escapes"', "{runner} is shown"),
        ("physical", 'words en;> say word_prey "{self.name}"', "{self.name} is shown"),
        ("physical", 'after a roll;> note "{self.nothing}"', "{self.nothing} is shown"),
        ("physical", 'at end of turn;> note "{self}"', "{self} is shown"),
        ("physical", 'after a roll; note "{self}!"; words ru;> "{self}!" "{я}!"', "original text does not have it"),
        ("physical", ">action a", "no line under it"),
        ("physical", ">action a if self.total < 0; gain 1", "can never hold"),
        ("physical", "action a;> gain 0 actions", "comes to 0"),
        ("physical", "action a; roll 1 d6;> rote", "no face that succeeds"),
        ("physical", "action a; roll 2 d6; 2 to 12: gain 1;> 13: gain 2", "always 2 to 12"),
        ("physical", "action a; roll 1 d6; 1 to 2: gain 1;> 5: gain 2", "no row for 3 to 4"),
        ("physical", "action a; pool wits;> gain roll.margin", "difficulty"),
        ("physical", ">check c with wits; gain 1", "no line makes it"),
        ("physical", "action a; gain 1; usually a;>usually a if turn > 1", "already picks"),
        ("physical", "team t; the leader rolls;> gain 1", "no helpers"),
        ("physical", "team t;> helpers roll first", "what a helper's roll does"),
        ("physical", ">terrain t", "no complication is in it"),
        ("physical", "after a roll;> gain 1 if gap > 2", "gap is always 0"),
        ("physical", ">runners start at 1", "no position"),
        ("physical", ">usually roll the highest pool.size", "not on a route"),
        ("physical", ">after moving; gain 1", '"move"'),
        ("physical", "no contests;>after a contest; gain 1", "no contests"),
        ("physical", "at end of turn for each pursuer;> get away", "only prey"),
        ("physical", "no target;>category c; +1", "no target"),
        ("physical", "no roll each turn; remove every action;>after a roll; gain 1", "no roll each turn"),
        ("physical", "no roll each turn; remove every action; action a;> get 2 dice", "no roll each turn"),
    ],
)  # fmt: skip
def test_line_without_effect_gets_one_warning(parent, text, expected):
    """In `text`, ";" ends a line, and the line to warn of starts with ">"."""
    lines = text.split(";")
    line_number = next(number for number, line in enumerate(lines, 2) if line.startswith(">"))
    (warning,) = compile_rules("\n".join(line.removeprefix(">") for line in lines), parent).warnings
    assert (warning.is_warning, warning.line) == (True, line_number)
    assert expected in warning.cause


@pytest.mark.parametrize(
    "text",
    [
        "category speed",
        'consequence c; about "The GM describes a scare."',
        "condition marked; modifier m if self has marked; -1 die",
        'ruleset "Base"; only for extending; define d = 1',
        "after a roll if self has shaken; clear shaken; gain 1 if not self has shaken",
        "outcome a if no; choice c after a roll; counts as a",
        "modifier m; again on 9",
        "action a; roll 1 d20; 3 to 9: gain 1; 1 to 4: gain 2",
        "action a; roll 1 d6; 1: prey wins; 2: pursuers win",
        "action rest, in place of the roll",
        "after a roll; lose 1d6",
        "modifier m; speed becomes 2; speed becomes 1 if scene.danger = 1",
        'words en; say result_successes "{successes} {successes:stride|strides}"',
    ],
)
def test_line_with_an_effect_gets_no_warning(text):
    assert compile_rules(text.replace(";", "\n")).warnings == ()


@pytest.mark.parametrize("name", BUNDLED_NAMES)
def test_bundled_ruleset_has_no_warning(name):
    assert LOADER.load(name).warnings == ()


def test_workshop_check_returns_the_warning_and_the_rules_reference(tmp_path):
    result = check_ruleset(tmp_path, "mine", "extends physical\nconsequence scare", "en", JobContext(print))
    assert [(diagnostic["line"], diagnostic["warning"]) for diagnostic in result["problems"]] == [(2, True)]
    assert result["sheet"]
