import re
from importlib.resources import files

HOMEBREW = 'ruleset "Mine"\nextends physical\n'


def test_everything_bundled_passes_by_name(terminal):
    directory = files("headlong.rulesets")
    names = [file.stem for file in (*directory.glob("*.chase"), *directory.glob("scenes/*.toml"))]
    assert [line.split(": OK")[0] for line in terminal.run_successfully("check", *names).splitlines()] == names


def test_every_problem_of_every_file_is_reported_with_its_location(terminal):
    bad = terminal.write(
        "bad.chase", HOMEBREW + 'category x "X"\n  +1 "A" if self.sped > 3\n  +2 "B" if self.sise > 3\n'
    )
    good = terminal.write("good.chase", HOMEBREW)
    result = terminal.run("check", bad, "absent.toml", good)
    assert result.returncode == 1
    assert re.findall(r"^bad\.chase:(\d+):\d+: ", result.stderr, re.M) == ["4", "5"]
    assert "self.sped > 3" in result.stderr
    assert "absent.toml: No such file" in result.stderr
    assert result.stdout.startswith("good.chase: OK")


def test_a_failing_example_fails_the_check(terminal):
    file = terminal.write("mine.chase", HOMEBREW + 'example "Wrong"\n  expect target = 41\n')
    assert re.match(r"mine\.chase:\d+:\d+: .*41", terminal.run_failing("check", file), re.S)


def test_a_warning_does_not_fail_the_check(terminal):
    file = terminal.write("mine.chase", HOMEBREW + 'category x "X"\n  +3 "Always"\n  +1 "Outranked" if self.size > 3\n')
    result = terminal.run("check", file)
    assert result.returncode == 0
    assert re.match(r"mine\.chase:5:\d+: warning", result.stderr)
    assert "see the warning above" in result.stdout


def test_a_ruleset_saved_with_a_txt_suffix_is_named(terminal):
    terminal.write("data/rulesets/roof.chase.txt", "extends physical")
    assert "roof.chase.txt" in terminal.run_failing("check", "roof", "--data", "data")


def test_a_scene_is_checked_against_its_rules(terminal):
    scene = terminal.directory / terminal.write_scene()
    scene.write_text(scene.read_text().replace("wits = 2", "witz = 2", 1))
    problem = terminal.run_failing("check", scene.name)
    assert problem.startswith("scene.toml: ")
    assert "witz" in problem
    assert "wits" in problem.lower()


def test_a_scene_with_an_unknown_ruleset_names_both(terminal):
    problem = terminal.run_failing("check", terminal.write_scene(ruleset="fisical"))
    assert problem.startswith("scene.toml: ")
    assert '"physical"' in problem


def test_an_unknown_name_gets_the_nearest(terminal):
    assert 'Did you mean "physical"?' in terminal.run_failing("check", "phisical")


def test_problems_and_summaries_are_in_the_requested_language(terminal):
    bad = terminal.write("bad.chase", HOMEBREW + "target self.sped\n")
    failing = terminal.write("failing.chase", HOMEBREW + 'example "Цель"\n  expect target = 9\n')
    scene = terminal.write("scene.toml", 'name = "X"\nrulset = "physical"\n')
    result = terminal.run("check", "--language", "ru", bad, failing, scene, terminal.write("good.chase", HOMEBREW))
    assert "Может быть, «speed»?" in result.stderr
    assert re.search("^scene.toml: .*[а-я]", result.stderr, re.M)
    assert "bad.chase: нужно исправить 1 ошибку." in result.stderr
    assert "Пример «Цель» не сходится: target равно 5, а не 9." in result.stderr
    assert result.stdout == "good.chase: всё в порядке, примеров для проверки нет.\n"
