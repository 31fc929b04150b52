"""The wording of expressions about other runners, teams, routes and dice in the rules reference."""

import pytest

from headlong.views.reference.formula_text import FormulaFormatter
from tests.language.support import compile_rules

PREAMBLE = """
runners move along the route
location circumstance barrier "Barrier": 0 to 9
location circumstance dark "Dark": yes or no
team crew "Crew"
  the leader rolls
action hide "Hide"
  roll 2 d6 as wild "Wild"
  gain roll.sum
"""


@pytest.mark.parametrize(
    ("predicate", "english", "russian"),
    [
        (
            "victim.speed > self.speed",
            "the victim's Speed is more than your Speed",
            "Скорость у объекта действия больше, чем Скорость у вас",
        ),
        (
            "leader.total > opponent.position",
            "the leader's total is more than the opponent's position",
            "счёт у лидера больше, чем позиция у соперника",
        ),
        (
            "victim.territory is intimate",
            "the victim's “Knows the territory” is “Intimately”",
            "«Знает местность» у объекта действия — «Досконально»",
        ),
        (
            "not victim has blinded and leader.tireless",
            "the victim does not have “Blinded” and the leader is marked “Tireless”",
            "объект действия не имеет «Ослепление» и лидер имеет отметку «Не устаёт»",
        ),
        (
            "victim is not prey or self is hazard",
            "the victim is not the prey or you are a hazard",
            "объект действия не жертва или вы — угроза",
        ),
        (
            "not victim has the edge",
            "the victim's side does not have the Edge",
            "у стороны объекта действия нет Преимущества",
        ),
        (
            "lowest speed of the team here > number of the pursuers",
            "the lowest Speed among your team's members at your position is more than the number of the pursuers",
            "наименьшее значение Скорость среди участников вашей команды на вашей позиции "
            "больше, чем число преследователей",
        ),
        (
            "sum (self.size + 1) of everyone > highest position of the prey",
            "the sum of (Size + 1) among runners is more than the highest position among the prey",
            "сумма значений (Размер + 1) среди участников больше, чем наибольшее значение позиция среди жертв",
        ),
        (
            "self is not the leader and opponent is in a team crew",
            "you are not the leader and the opponent is in a team of the style “Crew”",
            "вы не лидер и соперник в команде со стилем «Crew»",
        ),
        ("self is not in a team", "you are not in a team", "вы не в команде"),
        (
            "not self chose hide or opponent chose hide",
            "you did not choose “Hide” this turn or the opponent chose “Hide” this turn",
            "в этом ходу вы не выбрали «Hide» или в этом ходу соперник выбрал «Hide»",
        ),
        (
            "rolling for hide or not rolling for a contest",
            "the roll is for “Hide” or the roll is not for a contest",
            "это бросок «Hide» или это не бросок в состязании",
        ),
        (
            "here.barrier > gap and here.dark and not here has checks",
            "“Barrier” here is more than the gap and this location is marked “Dark” and this location has no checks",
            "«Barrier» здесь больше, чем разрыв и здесь отмечено «Dark» и здесь нет проверок",
        ),
        (
            "self.position + self.actions < route.length",
            "your position + the number of your actions is less than the length of the route",
            "ваша позиция + число ваших действий меньше, чем длина маршрута",
        ),
        (
            "2 * roll.margin > pool.difficulty",
            "2 × the roll's margin is more than the difficulty",
            "2 × перевес броска больше, чем сложность",
        ),
        (
            "count of 5 or more in wild > count of 1",
            "the number of dice that show 5 or more in “Wild” is more than the number of dice that show 1",
            "число дайсов со значением от 5 в группе «Wild» больше, чем число дайсов со значением 1",
        ),
        (
            "wild.highest > count of 2 or less",
            "the highest die in “Wild” is more than the number of dice that show 2 or less",
            "старший дайс в группе «Wild» больше, чем число дайсов со значением до 2",
        ),
    ],
)
def test_a_predicate_is_put_into_words(predicate, english, russian):
    ruleset = compile_rules(f"{PREAMBLE}outcome tested if {predicate}")
    texts = [
        FormulaFormatter(ruleset, language).format_formula(ruleset.outcomes["tested"].when) for language in ("en", "ru")
    ]
    assert texts == [english, russian]
