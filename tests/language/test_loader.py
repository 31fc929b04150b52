"""`RulesetLoader`: name lookup, caching, export, and compiling stored sources."""

import gc
import subprocess
import sys
import weakref

import pytest

from headlong.language.loader import MAX_CACHED_RULESETS, RulesetLoader, compile_sources
from headlong.language.model.diagnostics import RulesetError
from headlong.views.reference.sections import build_rules_reference
from tests.language.support import BUNDLED_NAMES, check_text
from tests.support.chase_driver import LOADER


@pytest.fixture
def loader(tmp_path):
    texts = {
        "house": 'ruleset "House"\nextends physical\ntarget 6\ncategory wind "Wind"\n+1\nat end of turn\nnote "A"',
        "roof-tops": 'extends house\nremove category size\nwords ru\nwind "Ветер"\nexample "Both"\nexpect target = 7',
        "night": 'ruleset "Night"\nextends roof-tops\ncategory wind "Gale"\n+3\nat end of turn\nnote "B"',
    }
    for name, text in texts.items():
        (tmp_path / f"{name}.chase").write_text(text, encoding="utf-8")
    return RulesetLoader(tmp_path)


def test_names_include_bundled_and_user_rulesets(loader):
    (loader.directory / ".#house.chase").write_text("an editor's lock")
    assert sorted(loader.list_names()) == sorted([*BUNDLED_NAMES, "house", "night", "roof-tops"])
    assert [loader.is_user_ruleset(name) for name in ("Roof Tops", "physical", "nothing")] == [True, False, False]
    assert loader.find_path("NIGHT") == loader.directory / "night.chase"


def test_a_name_is_never_a_path(loader):
    inner = RulesetLoader(loader.directory / "inner")
    inner.directory.mkdir()
    for path in ("../house", str(loader.directory / "house")):
        with pytest.raises(RulesetError, match="There is no ruleset called"):
            inner.load(path)
        with pytest.raises(RulesetError, match="There is no ruleset called"):
            inner.load_text("mine", f'extends "{path}"')


def test_ruleset_is_cached_until_a_text_changes(loader):
    first = loader.load("night")
    assert loader.load("night") is first
    (loader.directory / "house.chase").write_text("extends physical\ncategory wind\n+2")
    assert loader.load("night").digest != first.digest


def test_ruleset_is_freed_with_its_loader():
    loader = RulesetLoader()
    ruleset = weakref.ref(loader.load("d20"))
    stored_ruleset = weakref.ref(compile_sources(ruleset().sources))
    gc.collect()
    assert (ruleset() is None, stored_ruleset() is None) == (False, True)
    del loader
    gc.collect()
    assert ruleset() is None


def test_cache_evicts_old_versions_of_a_ruleset():
    loader = RulesetLoader()
    versions = [
        weakref.ref(loader.load_text("mine", f'ruleset "Version {number}"\nonly for extending'))
        for number in range(MAX_CACHED_RULESETS + 1)
    ]
    gc.collect()
    assert [version() is None for version in versions] == [True] + [False] * MAX_CACHED_RULESETS


def test_loading_a_valid_ruleset_imports_no_error_recovery_module():
    code = "import sys, headlong.language.loader as loader; loader.RulesetLoader().load('d20'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "headlong.language.syntax.parser" in modules
    assert not [name for name in modules if name.endswith((".fix_verifier", ".rewrites", ".error_messages"))]


def test_parent_is_found_in_the_files_directory(loader):
    assert [source.name for source in LOADER.load_file(loader.directory / "night.chase").sources][:3] == [
        "night", "roof-tops", "house",
    ]  # fmt: skip


def test_user_ruleset_shadows_a_bundled_one_except_for_bundled_children(loader):
    (loader.directory / "physical.chase").write_text("extends physical\ntarget 9")
    assert [loader.load(name).target.evaluate(None) for name in ("physical", "vehicle")] == [9, 5]


def test_cycle_through_several_files_is_reported(loader):
    (loader.directory / "house.chase").write_text("extends night")
    with pytest.raises(RulesetError, match=r"house.chase:1:9: .*night extends roof-tops extends house extends night"):
        loader.load("night")


def test_error_is_located_in_the_ancestor_that_has_it(loader):
    (loader.directory / "house.chase").write_text("extends physical\ncategory wind\n+1 if self.sise > 1")
    with pytest.raises(RulesetError, match=r"^house.chase:3:12: "):
        loader.load("roof-tops")


def test_stored_sources_compile_without_their_files(loader):
    night = loader.load("night")
    for file in loader.directory.iterdir():
        file.unlink()
    assert build_rules_reference(compile_sources(night.sources), "ru") == build_rules_reference(night, "ru")
    assert compile_sources(night.sources).digest == night.digest
    for truncated_sources in (night.sources[:2], ()):
        with pytest.raises(RulesetError):
            compile_sources(truncated_sources)


@pytest.mark.parametrize("name", ["house", "roof-tops", "night", "vehicle"])
def test_an_export_is_one_file_that_plays_the_same(loader, name):
    report = check_text(loader.export(name), "gift")
    original = loader.load(name)
    assert report.diagnostics == []
    assert len(report.examples) == len(original.examples)
    assert list(report.ruleset.rules) == list(original.rules)
    for language in ("en", "ru"):
        assert (
            build_rules_reference(report.ruleset, language)["sections"]
            == build_rules_reference(original, language)["sections"]
        )


def test_an_export_can_be_extended_and_exported_again(loader, tmp_path_factory):
    recipient = RulesetLoader(tmp_path_factory.mktemp("friend"))
    (recipient.directory / "gift.chase").write_text(loader.export("night"), encoding="utf-8")
    (recipient.directory / "more.chase").write_text("extends gift\ntarget 2")
    reexported = LOADER.load_text("more", recipient.export("more"))
    assert build_rules_reference(reexported, "en") == build_rules_reference(recipient.load("more"), "en")
    assert reexported.categories["wind"].label == "Gale"


def test_checking_imports_neither_pydantic_nor_numpy():
    code = (
        "import sys, headlong.play.examples, headlong.language.loader; print({'pydantic', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_two_files_with_one_normalized_name_are_rejected(tmp_path):
    for name in "night run.chase", "night_run.chase":
        (tmp_path / name).write_text("extends physical")
    with pytest.raises(RulesetError, match=r'night run\.chase:1:1: This file and "night_run\.chase"'):
        RulesetLoader(tmp_path).load("night_run")
