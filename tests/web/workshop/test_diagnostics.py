"""The Workshop shows diagnostics, suggested fixes and the results of examples."""

import re

from playwright.sync_api import expect


def test_warning_and_suggested_fix_are_shown(workshop):
    workshop.append_text('consequence scare "A scare"\n')
    expect(workshop.check_summary).to_have_text("No errors, but see the warnings")
    expect(workshop.diagnostics).to_contain_text(["This consequence does nothing"])
    workshop.append_text("  lose two successes\n")
    expect(workshop.diagnostics).to_contain_text(["Write: lose 2 successes"])


def test_a_failing_example_is_reported_and_an_error_keeps_the_previous_reference(workshop):
    workshop.append_text('example "Too long"\n  expect target = 41\n')
    expect(workshop.get_button("✗ Fails Too long")).to_be_visible()
    expect(workshop.diagnostics).to_contain_text("41")
    workshop.append_text("targte")
    expect(workshop.reference).to_contain_text(re.compile("House rules.*As it was before", re.S))
    expect(workshop.page.locator(".hl-ws-lines .hl-ws-wrong")).to_have_text("targte")


def test_a_diagnostic_in_the_parent_ruleset_names_its_file(workshop, house_path):
    parent_path = house_path.with_name("base.chase")
    parent_path.write_text('ruleset "Base"\nextends physical\ntargte 6\n')
    workshop.editor.fill('ruleset "House rules"\nextends base\n')
    expect(workshop.diagnostics).to_contain_text("Line 3 of base.chase")
    parent_path.write_text('ruleset "Base"\nextends physical\ntarget 6\n')
    expect(workshop.check_summary).to_have_text("No problems")
