import pytest

from headlong.play.model.events import CommandError
from headlong.views.localization import Localizer
from tests.support.chase_driver import ChaseDriver, compile_house_rules, create_prey, create_pursuer


def test_entry_is_formatted_in_the_language_of_each_reader():
    driver = ChaseDriver().play_turn({"Fox": 2})
    assert driver.get_log()[-1]["text"] == "Fox rolls Wits + Athletics: 2 successes. Success."
    assert driver.get_log("players", "ru")[-1]["text"] == "Fox бросает «Смекалка + Атлетика»: 2 успеха. Успех."


def test_placeholders_in_a_runners_name_are_not_expanded():
    driver = ChaseDriver(create_prey("{pool} {total}"), create_pursuer()).play_turn({"{pool} {total}": 1})
    assert driver.get_log()[-1]["text"].startswith("{pool} {total} rolls Wits")


def test_ruleset_can_override_messages_and_add_a_language():
    driver = ChaseDriver(
        rules=compile_house_rules('words en\n say word_edge "Upper hand"\nwords de\n say word_prey "Beute"')
    )
    vocabulary = driver.get_view("gm", "de")["vocabulary"]
    assert (vocabulary["prey"], vocabulary["edge"], vocabulary["pursuer"]) == ("Beute", "Upper hand", "Pursuer")
    assert driver.get_view("gm", "ru")["vocabulary"]["edge"] == "Преимущество"


@pytest.mark.parametrize(("language", "expected"), [("en", "500,000"), ("ru", "500\N{NO-BREAK SPACE}000")])
def test_refusal_groups_digits_for_its_language(language, expected):
    assert expected in Localizer(None, language).format_error(CommandError("scene_too_long", limit=500_000))
