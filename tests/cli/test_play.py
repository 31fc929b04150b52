import json

from headlong import limits

DECLARE = '{"do": "declare", "pool": "wits + athletics", "story": "Over the fence"}\n'
TURN = (
    DECLARE
    + '{"do": "roll", "runner": "Fox", "faces": [10, 8, 3, 9]}\n{"do": "roll", "runner": "Hound", "faces": [1, 2, 3]}\n'
)
THROWN = DECLARE + '{"do": "roll", "runner": "Fox"}\n{"do": "roll", "runner": "Hound"}\n'


def build_play_arguments(terminal, script, scene=None):
    return "play", scene or terminal.write_scene(), "--commands", terminal.write("moves.jsonl", script)


def test_the_log_shows_the_story_the_dice_and_the_final_totals(terminal):
    log = terminal.run_successfully(*build_play_arguments(terminal, TURN))
    assert log.startswith("Junkyard dogs")
    assert "Over the fence" in log
    assert "10* 8* 3 +9*" in log
    assert [line.split()[:4] for line in log.splitlines()[-2:]] == [["Fox", "3", "/", "5"], ["Hound", "0", "/", "5"]]


def test_the_log_shows_every_field_of_a_declaration(terminal):
    declare = '{"do": "declare", "pool": "wits + athletics", "consequence": "lethal", "modifier": -1}'
    assert "On a failure: Lethal damage. Surroundings: −1." in terminal.run_successfully(
        *build_play_arguments(terminal, declare)
    )
    declare = '{"do": "declare", "pool": "might", "circumstances": {"difficulty": 12}}'
    assert "Difficulty: 12." in terminal.run_successfully(*build_play_arguments(terminal, declare, "cutpurse"))


def test_the_log_nests_checks_and_shows_positions_in_place_of_totals(terminal):
    script = (
        '{"do": "declare"}\n{"do": "act", "runner": 0, "action": "dash"}\n{"do": "roll", "runner": 0, "faces": [20]}'
    )
    arguments = build_play_arguments(terminal, script, "signet_thief")
    log = terminal.run_successfully(*arguments)
    assert "\n    The thief rolls: Complication (d20) — Total 20.\n" in log
    assert "  The thief  Quarry, 120 feet\n" in log
    assert log.endswith("  Gap: 120 feet\n")
    assert "Отрыв: 120" in terminal.run_successfully(*arguments, "--language", "ru")


def test_the_log_can_be_russian(terminal):
    assert "Смекалка + Атлетика" in terminal.run_successfully(*build_play_arguments(terminal, TURN), "--language", "RU")


def test_a_seed_fixes_the_dice(terminal):
    first, again, other = (
        terminal.run_successfully(*build_play_arguments(terminal, THROWN), "--seed", seed) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_refusal_names_its_line_and_prints_no_state(terminal):
    script = DECLARE + '\n  \n{"do": "roll", "runner": "Hound"}\n{"do": "undo"}\n'
    result = terminal.run(*build_play_arguments(terminal, script), "--json")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("moves.jsonl:4: Line 4 was refused.")
    assert "Fox" in result.stderr


def test_a_line_that_is_not_a_command_is_named_too(terminal):
    assert terminal.run_failing(*build_play_arguments(terminal, DECLARE + "roll Fox\n")).startswith("moves.jsonl:2: ")


def test_a_scene_past_the_limit_is_refused(terminal):
    scene = terminal.write("long.toml", "#" * (limits.MAX_SCENE_LENGTH + 1))
    assert f"limit of {limits.MAX_SCENE_LENGTH:,}" in terminal.run_failing(*build_play_arguments(terminal, "", scene))


def test_a_scene_finds_its_ruleset_from_its_own_directory(terminal):
    terminal.write("game/rules/long.chase", 'ruleset "Long"\nextends physical\ntarget 9\n')
    scene = terminal.write_scene("game/scene.toml", ruleset="rules/long.chase")
    state = json.loads(terminal.run_successfully(*build_play_arguments(terminal, "", scene), "--json"))
    assert [runner["target"] for runner in state["runners"]] == [9, 9]


def test_a_swap_takes_a_path_too(terminal):
    terminal.write("long.chase", 'ruleset "Long"\nextends physical\ntarget 9\n')
    state = json.loads(
        terminal.run_successfully(
            *build_play_arguments(terminal, TURN + '{"do": "swap", "ruleset": "long.chase"}'), "--json"
        )
    )
    assert (state["runners"][0]["total"], state["runners"][0]["target"]) == (3, 9)


def test_a_ready_scene_is_found_by_name(terminal):
    assert (
        json.loads(terminal.run_successfully(*build_play_arguments(terminal, "", "Junkyard"), "--json"))["over"]
        is False
    )
    assert 'Did you mean "junkyard"?' in terminal.run_failing(*build_play_arguments(terminal, "", "junkyrad"))
