"""Heat maps in the terminal. Every cell holds its number, so none relies on color."""

from collections.abc import Callable
from functools import partial

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.columns import Columns
from rich.console import Console
from rich.style import Style
from rich.table import Table
from rich.text import Text

from headlong.cli.terminal import escape_control_characters
from headlong.i18n.messages import load_catalog
from headlong.protocol.balance_view_types import Comparison, HeatMap

NEUTRAL_COLOR = ColorTriplet(245, 245, 245)
PREY_COLOR = ColorTriplet(90, 170, 230)
PURSUER_COLOR = ColorTriplet(240, 150, 80)
SATURATING_DIFFERENCE = 0.25  # drawn in the strongest color
ROUGH_MARGIN = 0.05  # a cell with a wider margin is marked

type _ValueFormatter = Callable[[float], tuple[str, float]]  # returns a text, and the prey's advantage from -1 to 1


def render_heat_maps(comparison: Comparison) -> Columns:
    """A cell that is not yet computed is a dot."""
    pools = [f"{pool:+}" if comparison["whole_scene"] and pool else str(pool) for pool in comparison["pools"]]
    tables = [
        _build_table(pools, comparison["first"], _format_chance),
        _build_table(pools, comparison["second"], _format_chance),
        _build_table(pools, comparison["difference"], _format_difference),
    ]
    return Columns(tables, padding=(1, 4))


def print_heat_maps(comparison: Comparison, language: str) -> None:
    messages = load_catalog(language)
    legend = messages["cli.compare.whole_legend" if comparison["whole_scene"] else "cli.compare.legend"]
    heat_maps = comparison["first"], comparison["second"], comparison["difference"]
    if any((margin or 0) > ROUGH_MARGIN for heat_map in heat_maps for row in heat_map["margins"] for margin in row):
        legend += " " + messages["cli.compare.rough_legend"]
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(legend, end="\n\n")
    console.print(render_heat_maps(comparison))
    console.print("\n" + escape_control_characters(comparison["assumes"]))


def _build_table(pools: list[str], heat_map: HeatMap, format_value: _ValueFormatter) -> Table:
    table = Table(
        title=Text(escape_control_characters(heat_map["label"]), "bold"), title_justify="left", box=None, padding=0
    )
    table.add_column(justify="right", style="bold")
    for pool in pools:
        table.add_column(f"{pool:>4} ", no_wrap=True)
    for pool, values, margins in zip(pools, heat_map["cells"], heat_map["margins"], strict=True):
        table.add_row(Text(pool), *map(partial(_render_cell, format_value), values, margins, strict=True))
    return table


def _format_chance(chance: float) -> tuple[str, float]:
    return f"{chance * 100:.0f}", chance * 2 - 1


def _format_difference(change: float) -> tuple[str, float]:
    points = round(change * 100)
    return f"{points:+}" if points else "0", change / SATURATING_DIFFERENCE


def _render_cell(format_value: _ValueFormatter, value: float | None, margin: float | None) -> Text:
    if value is None:
        return Text("   . ")
    number, prey_advantage = format_value(value)
    color = blend_rgb(NEUTRAL_COLOR, PREY_COLOR if prey_advantage > 0 else PURSUER_COLOR, min(abs(prey_advantage), 1))
    suffix = "~" if (margin or 0) > ROUGH_MARGIN else " "
    return Text(f"{number:>4}{suffix}", Style(color="black", bgcolor=Color.from_triplet(color)))
