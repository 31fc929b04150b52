"""The product as users get it: built, and installed away from the checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
SHIPPED = {
    "engine/headlong": "headlong",
    "foundry-module": "headlong/foundry_module",
    "grammar": "headlong/grammar",
    "rulesets": "headlong/rulesets",
}


def run_pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a copy, so that no file of an earlier build can be included."""
    source = tmp_path_factory.mktemp("source")
    for directory in SHIPPED:
        shutil.copytree(ROOT / directory, source / directory, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, source)
    run_pip("wheel", "--no-deps", "--wheel-dir", source, source)
    return next(source.glob("*.whl"))


def test_the_wheel_holds_every_source_file(wheel):
    expected = {
        f"{package}/{path.relative_to(wheel.parent / directory).as_posix()}"
        for directory, package in SHIPPED.items()
        for path in (wheel.parent / directory).rglob("*")
        if path.is_file()
    }
    assert expected - set(zipfile.ZipFile(wheel).namelist()) == set()


def test_installed_it_runs_with_its_grammar_rulesets_and_cards(wheel, terminal, tmp_path):
    home = tmp_path / "venv"
    venv.create(home)
    paths = {name: Path(path) for name, path in sysconfig.get_paths("venv", {"base": home, "platbase": home}).items()}
    run_pip("--python", paths["scripts"] / "python", "install", "--no-deps", "--no-index", wheel)
    # This adds the test environment's libraries but not the checkout, as nested .pth files are not read.
    (paths["purelib"] / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    terminal.build_command = lambda *arguments: [paths["scripts"] / "headlong", *arguments]

    where = [paths["scripts"] / "python", "-c", "import headlong; print(headlong.__file__)"]
    assert Path(subprocess.check_output(where, cwd=terminal.directory, text=True)).is_relative_to(home)
    terminal.run_successfully("new", "mine")
    terminal.run_successfully("check", "mine", "physical", "junkyard")
    assert json.loads(terminal.run_successfully("odds", terminal.write_scene(), "--json"))["method"] == "exact"
    terminal.run_successfully("foundry", "zip", "module.zip")
    assert "headlong/ui/chase/chase-card.js" in zipfile.ZipFile(terminal.directory / "module.zip").namelist()
