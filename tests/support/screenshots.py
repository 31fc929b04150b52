"""What the scripts that take the screenshots in docs/images share."""

from pathlib import Path

IMAGE_DIRECTORY = Path(__file__).parents[2] / "docs/images"
FORECAST_TIMEOUT_MS = 120_000


def save_screenshot(target, name):
    """Save `target`, a page or a locator, as `name`.png in IMAGE_DIRECTORY."""
    target.screenshot(path=IMAGE_DIRECTORY / f"{name}.png")
