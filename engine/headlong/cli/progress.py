"""Shows the progress and the partial result of a long computation on stderr."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

lazy from rich.console import Console, Group, RenderableType
lazy from rich.live import Live
lazy from rich.progress import Progress
lazy from rich.text import Text

from headlong.cli.terminal import escape_control_characters, print_error
from headlong.i18n.messages import load_catalog

LOG_INTERVAL_SECONDS = 5


class _LiveDisplay(NamedTuple):
    live: Live
    bar: Progress

    def update(self, completed_count: int, total_count: int, partial_result: RenderableType) -> None:
        if isinstance(partial_result, str):
            partial_result = Text(escape_control_characters(partial_result))
        self.bar.update(self.bar.task_ids[0], completed=completed_count, total=total_count or None)
        self.live.update(Group(self.bar, partial_result), refresh=True)


class _LineLog:
    """Prints a line each `LOG_INTERVAL_SECONDS`, if it has a `label`."""

    def __init__(self, label: str | None) -> None:
        self._label, self._next_time = label, monotonic() + LOG_INTERVAL_SECONDS

    def update(self, completed_count: int, total_count: int, partial_result: RenderableType) -> None:
        if self._label and monotonic() >= self._next_time:
            print_error(f"{self._label}: {completed_count}/{total_count}")
            self._next_time = monotonic() + LOG_INTERVAL_SECONDS


@contextmanager
def show_progress(language: str, *, logs_lines: bool = False) -> Iterator[_LiveDisplay | _LineLog]:
    """On a terminal, draw a bar and the partial result, and erase them at the end. Elsewhere `logs_lines` applies."""
    label = load_catalog(language)["cli.working"]
    if not sys.stderr.isatty():
        yield _LineLog(label if logs_lines else None)
        return
    console = Console(stderr=True, markup=False, emoji=False, highlight=False)
    bar = Progress(console=console)
    bar.add_task(label, total=None)
    with Live(bar, console=console, transient=True, vertical_overflow="crop") as live:
        yield _LiveDisplay(live, bar)
