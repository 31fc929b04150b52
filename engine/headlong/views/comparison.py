"""Builds the view of a comparison of two rulesets, which may be incomplete. Importing this module loads no numpy."""

from collections.abc import Callable

from headlong.forecast.compare import CELL_MARGIN, RulesetComparison
from headlong.forecast.compared_scenes import (
    DEFAULT_ROUTE_LENGTH,
    DEFAULT_SCENE,
    create_cell_state,
    get_pool_unit,
    needs_default_route,
)
from headlong.forecast.forecasts import CHANCE_DIGITS
from headlong.forecast.policy import get_assumed_declaration
from headlong.protocol.balance_view_types import Comparison, HeatMap
from headlong.views.localization import Localizer, get_localizer
from headlong.views.odds import format_decimal
from headlong.views.odds_assumptions import format_declaration

type _CellGetter = Callable[[int, int], tuple[float, float] | None]  # returns a value and its margin


def build_comparison_view(comparison: RulesetComparison, language: str) -> Comparison:
    """`assumes` is empty until the comparison is complete."""
    localizer, cells, axis_values = Localizer(None, language), comparison.cells, comparison.axis_values
    titles = [get_localizer(ruleset, language).translate_label(ruleset.title) for ruleset in comparison.rulesets]
    if titles[0] == titles[1]:
        titles = [ruleset.name for ruleset in comparison.rulesets]

    def build_heat_map(label: str, get_cell: _CellGetter) -> HeatMap:
        rows = [[get_cell(row, column) for column in axis_values] for row in axis_values]
        values, margins = ([[cell and cell[index] for cell in row] for row in rows] for index in range(2))
        return {"label": label, "cells": values, "margins": margins}

    def create_chance_getter(index: int) -> _CellGetter:
        return lambda row, column: (cell := cells.get((row, column, index))) and (cell.chance, cell.margin)

    def get_difference(row: int, column: int) -> tuple[float, float] | None:
        if (first := cells.get((row, column, 0))) and (second := cells.get((row, column, 1))):
            difference, margin = second.chance - first.chance, first.margin + second.margin
            return round(difference, CHANCE_DIGITS), round(margin, CHANCE_DIGITS)
        return None

    axis_unit = min(map(get_pool_unit, comparison.rulesets))
    is_complete = comparison.final_count == comparison.cell_count
    difference_label = localizer.translate("odds_difference", first=titles[0], second=titles[1])
    return {
        "pools": [value * axis_unit for value in axis_values],
        "whole_scene": comparison.scene.is_whole,
        "first": build_heat_map(titles[0], create_chance_getter(0)),
        "second": build_heat_map(titles[1], create_chance_getter(1)),
        "difference": build_heat_map(difference_label, get_difference),
        "assumes": " ".join(_list_assumptions(localizer, comparison, titles, axis_unit)) if is_complete else "",
    }


def _list_assumptions(localizer: Localizer, comparison: RulesetComparison, titles: list[str], unit: int) -> list[str]:
    scene, cells = comparison.scene, comparison.cells
    sentences, declarations = [], []
    if all(cell.chance == cells[row, column, 0].chance for (row, column, _), cell in cells.items()):
        sentences.append(localizer.translate("odds_no_difference"))
    duel_key = "odds_compare_assumes" if scene == DEFAULT_SCENE else "odds_compare_scene"
    sentences.append(localizer.translate("compare_whole_scene" if scene.is_whole else duel_key))
    for ruleset, title in zip(comparison.rulesets, titles, strict=True):
        if needs_default_route(ruleset, scene):
            sentences.append(localizer.translate("compare_default_route", ruleset=title, count=DEFAULT_ROUTE_LENGTH))
        if (factor := get_pool_unit(ruleset) / unit) != 1:
            sentences.append(localizer.translate("compare_scaled_pools", ruleset=title, factor=f"{factor:g}"))
        state = create_cell_state(ruleset, scene, 1, 1)[1]
        if ruleset.has_turn_roll and not state.route.locations:
            declaration = get_assumed_declaration(ruleset, state)
            declarations.append(format_declaration(get_localizer(ruleset, localizer.language), ruleset, declaration))
    if declarations:
        sentences.append(localizer.translate("compare_turn", terms=" / ".join(dict.fromkeys(declarations))))
    sentences.append(localizer.translate("compare_policy"))
    if margin := max(cell.margin for cell in cells.values()):
        sentences.append(localizer.translate("compare_sampled", points=format_decimal(localizer, margin * 100)))
    if any(cell.undecided and cell.margin > CELL_MARGIN for cell in cells.values()):
        sentences.append(localizer.translate("compare_unfinished"))
    return sentences
