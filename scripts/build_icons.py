"""Renders the browser table's icon as the launcher's icons. Run it after changing foundry-module/web/icon.svg."""

import shutil
import struct
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
OUTPUT_DIRECTORY = ROOT / "engine" / "headlong" / "cli" / "icons"
SIZE = 256  # pixels; the largest that an .ico file holds, and that of the .icns type "ic08"


def render_png() -> bytes:
    svg = (ROOT / "foundry-module" / "web" / "icon.svg").read_text()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": SIZE, "height": SIZE})
        page.set_content(f'<body style="margin: 0; display: grid">{svg}')
        return page.screenshot(omit_background=True)


def write_icons(png: bytes) -> None:
    """Both container formats accept a PNG image after a header."""
    ico_header = struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(png), 22)
    icns_header = struct.pack(">4sI4sI", b"icns", len(png) + 16, b"ic08", len(png) + 8)
    OUTPUT_DIRECTORY.mkdir(exist_ok=True)
    for suffix, header in ("png", b""), ("ico", ico_header), ("icns", icns_header):
        (OUTPUT_DIRECTORY / f"headlong.{suffix}").write_bytes(header + png)


if __name__ == "__main__":
    write_icons(render_png())
