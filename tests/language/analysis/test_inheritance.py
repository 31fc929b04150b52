"""A ruleset adds to, replaces and removes what it inherits."""

from headlong.language.loader import RulesetLoader
from tests.language.support import assert_examples_pass, compile_rules
from tests.support.chase_driver import LOADER

PHYSICAL = LOADER.load("physical")


def test_replacement_keeps_its_position_and_addition_comes_last():
    ruleset = compile_rules('category wind "Wind"\n+1\ncategory speed "Pace"\n+2')
    assert list(ruleset.categories) == [*PHYSICAL.categories, "wind"]
    assert [row.label for row in ruleset.categories["speed"].rows] == ["Pace"]


def test_replacement_inherits_omitted_label_groups_and_tone():
    ruleset = compile_rules("trait wits = 3\noutcome exceptional if roll.successes >= 4\ngain 9")
    assert ruleset.fields["wits"] == PHYSICAL.fields["wits"]._replace(default=3)
    assert (ruleset.outcomes["exceptional"].label, ruleset.outcomes["exceptional"].tone) == (
        "Exceptional success",
        "great",
    )


def test_a_replaced_definition_changes_inherited_rules():
    assert_examples_pass("""
        define on_foot = no
        example "Parkour is off"
          given self.parkour = 3
          expect target = 5
    """)


def test_removal_applies_only_to_inherited_declarations():
    assert list(compile_rules("category wind\n+1\nremove every category").categories) == ["wind"]
    assert "size" not in compile_rules("remove category size, fatigue").categories


def test_scene_circumstance_is_removed_with_or_without_its_owner():
    for kind in ("scene circumstance", "circumstance"):
        assert compile_rules(f"remove {kind} danger\nremove category danger").scene_fields == {}


def test_inherited_complications_and_contest_pools_tolerate_removals():
    ruleset = compile_rules("remove consequence lethal\nremove trait survival")
    assert ruleset.complications["dogs"].consequence is None
    pools = [*ruleset.contest_pools, *(complication.pool for complication in ruleset.complications.values())]
    assert pools
    assert not any("survival" in pool for pool in pools)


def test_examples_title_and_only_for_extending_are_not_inherited():
    ruleset = compile_rules("", extends="core")
    assert (ruleset.examples, ruleset.title, ruleset.about, ruleset.playable) == ((), "mine", "", True)
    assert not LOADER.load("core").playable


def test_settings_can_be_turned_off_and_on_again(tmp_path):
    (tmp_path / "plain.chase").write_text("extends physical\nno edge\nno default consequence")
    plain = RulesetLoader(tmp_path).load("plain")
    assert (plain.uses_edge, plain.contest, plain.default_consequence) == (False, None, None)
    reenabled = RulesetLoader(tmp_path).load_text("again", "extends plain\nuse the edge\ndefault consequence blinded")
    assert (reenabled.uses_edge, reenabled.contest_pools, reenabled.default_consequence) == (
        True,
        PHYSICAL.contest_pools,
        "blinded",
    )


def test_a_new_label_does_not_take_the_old_translation():
    assert "Pace" not in compile_rules('category speed "Pace"').translations["ru"].labels


def test_translation_by_text_overrides_name_and_child_overrides_parent():
    labels = (
        compile_rules("""
        circumstance footing "Footing": firm "Firm" | slick
        category footing "Underfoot"
        words ru
          "Underfoot" "Под ногами"
          footing "Опора"
          slick "Скользко"
          speed "Темп"
    """)
        .translations["ru"]
        .labels
    )
    assert [labels[text] for text in ("Footing", "Underfoot", "Slick", "Speed")] == [
        "Опора",
        "Под ногами",
        "Скользко",
        "Темп",
    ]


def test_a_contest_always_has_a_pool_to_offer():
    ruleset = compile_rules("use the edge\ncontest by roll.total", extends="d20")
    assert ruleset.contest_pools == (("might",),)
