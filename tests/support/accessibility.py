"""Accessibility checks with axe-core, which npm installs."""

from pathlib import Path

AXE_SCRIPT = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def find_violations(page, selector=None):
    """Run axe on `page`, or on the elements that match `selector`. Return (rule, HTML, summary) tuples."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT.read_text(encoding='utf-8')} }}")
    violations = page.evaluate(
        """async (selector) =>
          (await axe.run(selector ?? document, { resultTypes: ["violations"], preload: false })).violations""",
        selector,
    )
    return [
        (violation["id"], node["html"][:200], node["failureSummary"])
        for violation in violations
        for node in violation["nodes"]
    ]
