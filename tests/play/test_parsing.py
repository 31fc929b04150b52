"""Parsing of scene files and commands, and its error messages."""

import pytest
from pydantic import TypeAdapter, ValidationError

from headlong import limits
from headlong.catalog import paths
from headlong.errors import HeadlongError
from headlong.play.input.parsing import explain_validation_error, parse_command, parse_scene
from headlong.play.model.events import CommandError
from headlong.protocol.requests import ClientMessage
from headlong.views.localization import Localizer

SCENE = """\
ruleset = "physical"
[[runner]]
name = "Fox"
side = "prey"
traits = { wits = 3 }
"""


def test_parsing_ignores_case_and_extra_whitespace():
    text = SCENE.replace("side", "Side").replace('"prey"', '" Prey "').replace("runner", "RUNNER")
    assert parse_scene(text.replace("\n", "  \r\n\r\n")) == parse_scene(SCENE)
    assert parse_scene(SCENE.replace("= 3", "=\u00a0−1")).runner[0].traits == {"wits": -1}
    assert parse_command(' {"Do": " Roll", "RUNNER": "Fox "} ') == parse_command('{"do": "roll", "runner": "Fox"}')


@pytest.mark.parametrize(
    ("old", "new", "expected_text"),
    [
        ("side", "sdie", 'The key "sdie" for Fox is not known. The nearest is "side"'),
        ('side = "prey"', "", 'The value "side" for Fox is missing'),
        ('"prey"', '"hunter"', '"side" for Fox is "hunter". It must be one of: prey, pursuer'),
        ("3", "3.5", '"wits" in "traits" for Fox is 3.5. Give a whole'),
        ("3", "100000", '"wits" in "traits" for Fox is 100000, over the limit of 9999'),
        ("3", "9" * 5000, "too long"),
        ('"Fox"', '""', '"name" for runner 1 cannot be empty'),
        ("3", "0x" + "f" * 5000, "is >9999, over the limit"),
        ("{ wits = 3 }", "{ runner = 3.5 }", '"runner" in "traits" for Fox is 3.5'),
        ("side", 'specialties = { drive = ["Vans", 2] }\nside', 'number 2 in "drive" in "specialties" for Fox is 2'),
        ("[[runner]]", "[turn]\npool = 5\n[[runner]]", '"pool" in "turn" is 5. It must be text'),
        (SCENE, 'ruleset = "physical"\nrunner = ["Fox"]', 'The value for runner 1 is "Fox"'),
        (SCENE, f"```toml\n{SCENE}```", "marks a code block"),
        (SCENE, "", "This file is empty."),
        (SCENE, "\ufeff \r\n\t\u00a0\n", "This file is empty."),
        (SCENE, "# ruleset\n", "empty except for comments"),
        (SCENE, SCENE + "#" * limits.MAX_SCENE_LENGTH, f"limit of {limits.MAX_SCENE_LENGTH:,} characters"),
        (SCENE, SCENE.encode("utf-16-le").decode(), "UTF-16"),
        ("physical", r"C:\Users\Ann\roof.chase", "backslash"),
        ("physical", r"C:\games\roof.chase", "backslash"),
        ("physical", r"C:\temp\roof.chase", 'The path in "ruleset" has a control character'),
        ("side", r'portrait = "art\fox.png"' + "\nside", 'The path in "portrait"'),
        ('"Fox"', '"' + "x" * 81 + '"', "limit of 80"),
        ('"Fox"', "“Fox”", "curly quotes"),
        ('"Fox"', "Fox", "line 3"),
        ("[[runner]]", "[runner]", "must be a list"),
        ("side", 'Name = "Hare"\nside', '"name" is given twice'),
        ("3", "[" * 5000, "nested past the limit"),
        ("side", "a . 'b'.\"c\"." * 20 + "side", "nested past the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_an_invalid_scene_is_explained(old, new, expected_text):
    with pytest.raises(CommandError) as error_info:
        parse_scene(SCENE.replace(old, new))
    assert expected_text in str(error_info.value)


@pytest.mark.parametrize(
    ("line", "expected_text"),
    [
        ('{"do": "rol"}', 'The nearest is "roll"'),
        ('{"runner": "Fox"}', '"do" is missing'),
        ('{"do": "roll"}', '"runner" is missing'),
        ('{"do": "guess", "runner": "Fox"}', '"successes" for Fox is missing'),
        ('{"do": "roll", "runner": "Fox", "face": [1]}', 'The nearest is "faces"'),
        (
            '{"do": "roll", "runner": "Fox", "faces": [1, true]}',
            'number 2 in "faces" for Fox is true. It must be a whole number',
        ),
        ('{"do": "declare", "pool": "a", "modifier": "1"}', '"modifier" is "1". It must be a whole number'),
        ('{"do": "set", "runner": "Fox", "name": ""}', '"name" for Fox cannot be empty'),
        ('{"do": "set", "name": "Roofs", "real_dice": 1}', '"real_dice" is 1.'),
        ('{"do": "add", "name": "Hare", "side": "prey", "pool": 500}', '"pool" for Hare is 500, over the limit of 100'),
        ('{"do": "swap", "ruleset": "a", "runners": [{"runner": "Fox", "traits": 1}]}', '"traits" for Fox is 1.'),
        (r'{"do": "swap", "ruleset": "C:\Users\roof.chase"}', "backslash"),
        ('{"do": "edge", "runner": "Fox", "runner": "Hound"}', "given twice"),
        ("{'do': 'undo'}", "straight double quotes"),
        ("{“do”: “undo”}", "curly quotes"),
        ('{"do": "undo", "remarks": 1}', "The keys here are: do."),
        ("[1]", "keys with values"),
        ("[" * 100_000, "nested past the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_an_invalid_command_is_explained(line, expected_text):
    with pytest.raises(CommandError) as error_info:
        parse_command(line)
    assert expected_text in str(error_info.value)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", 'The value "pool" for Guard is 500, over the limit of 100.'),
        ("ru", "Значение «пул» (pool) у участника «Guard» — 500, а можно не больше 100."),
    ],
)
def test_a_request_error_names_the_runner_and_the_value(language, expected):
    runners = [{"name": "Fox", "side": "prey"}, {"name": "Guard", "side": "pursuer", "pool": 500}]
    request = {"type": "try_scene", "id": "1", "scene": {"ruleset": "physical", "runner": runners}}
    with pytest.raises(ValidationError) as error_info:
        TypeAdapter(ClientMessage).validate_python(request)
    assert (
        Localizer(None, language).format_error(explain_validation_error(error_info.value, ClientMessage, request))
        == expected
    )


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_file_without_byte_order_mark_is_identified(tmp_path, encoding):
    path = tmp_path / "commands.jsonl"
    path.write_text('{"do": "undo"}\n', encoding=encoding)
    with pytest.raises(HeadlongError, match="UTF-16"):
        paths.read_text_file(path)
