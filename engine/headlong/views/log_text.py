"""The lines of a log entry that the Markdown export and the command line both print."""

from collections.abc import Callable, Iterator

from headlong.protocol.log_view_types import EntryView, RollView
from headlong.views.dice import format_marked_dice


def _format_marked_dice(roll: RollView) -> str:
    return f"{roll['plan']['label']}: {format_marked_dice(roll['dice'])}"


def iterate_detail_lines(
    entry: EntryView, format_dice: Callable[[RollView], str] = _format_marked_dice
) -> Iterator[str]:
    """Yield the lines below the headline of `entry`: its story, its dice and its other events."""
    if entry["terms"] and entry["terms"]["story"]:
        yield entry["terms"]["story"]
    if (roll := entry["roll"]) and roll["dice"]:
        yield format_dice(roll)
    yield from entry["lines"]
