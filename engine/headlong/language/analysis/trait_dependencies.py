"""Checks that the dependency graph of derived and adjusted traits is acyclic and within the depth limit."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from headlong import limits
from headlong.i18n.source_messages import Message, join_messages
from headlong.language.analysis.symbols import Declaration, SymbolTable
from headlong.language.model.formula import Formula
from headlong.language.model.ruleset import Condition, Field, Modifier

_UNCHANGED = "unchanged "

# A field has two nodes: "NAME" after adjustments, and "unchanged NAME" before them. The graph maps each node to the
# nodes that it reads, each with the declaration that causes that edge.
type _Graph = dict[str, dict[str, Declaration]]


def check_trait_dependencies(
    symbols: SymbolTable, fields: Mapping[str, Field], adjusters: Iterable[Modifier | Condition]
) -> None:
    graph = _build_graph(symbols, fields, adjusters)
    try:
        order = list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        _report_cycle(symbols, graph, error.args[1][::-1])
        return
    depths: dict[str, int] = {}
    for node in order:
        # The edge from a trait to its own unchanged value adds no depth.
        depths[node] = max((depths[source] + (source != _UNCHANGED + node) for source in graph[node]), default=0)
        if depths[node] > (limit := limits.MAX_TRAIT_DEPENDENCY_DEPTH):
            trait = symbols.namespaces["field"][node.removeprefix(_UNCHANGED)]
            cause = Message(t"{trait.name} is worked out through more traits in a row than the limit of {limit}.")
            symbols.diagnostics.add_error(trait.header.locate(), cause, Message("Work it out in fewer steps."))
            return


def _build_graph(
    symbols: SymbolTable, fields: Mapping[str, Field], adjusters: Iterable[Modifier | Condition]
) -> _Graph:
    graph: _Graph = {}
    for name, field in fields.items():
        declaration = symbols.namespaces["field"][name]
        graph[name] = {_UNCHANGED + name: declaration}
        graph[_UNCHANGED + name] = dict.fromkeys(_list_read_nodes(fields, field.formula), declaration)
    for adjuster in adjusters:
        declaration = symbols.namespaces["modifier" if isinstance(adjuster, Modifier) else "condition"][adjuster.name]
        for adjustment in adjuster.adjustments:
            if adjustment.trait and adjustment.trait in fields:
                sources = _list_read_nodes(fields, adjustment.amount, adjustment.when)
                graph[adjustment.trait] |= dict.fromkeys(sources, declaration)
    return graph


def _list_read_nodes(fields: Mapping[str, Field], *formulas: Formula[int] | Formula[bool] | None) -> list[str]:
    paths = (path for formula in formulas if formula for path in formula.dependencies)
    keys = (path.removeprefix("me.") for path in paths if path.startswith("me."))
    return sorted(key for key in keys if key.removeprefix(_UNCHANGED) in fields)


def _report_cycle(symbols: SymbolTable, graph: _Graph, cycle: list[str]) -> None:
    """Report `cycle` at the first of its declarations in the nearest layer."""
    edges = [(node, graph[node][source]) for node, source in pairwise(cycle) if source != _UNCHANGED + node]
    start = min(range(len(edges)), key=lambda index: (edges[index][1].depth, edges[index][1].header.number))
    declaration = edges[start][1]
    names = [node.removeprefix(_UNCHANGED) for node, _ in edges[start:] + edges[: start + 1]]
    if declaration.kind != "trait":
        fix = Message(t'To read the value before any change, put "unchanged" before self.{names[1]}.')
    elif declaration.replaced and len(edges) == 1:
        fix = Message(
            t'A replacement cannot read the old value. Write it out, or use a modifier with "{names[0]} changes by 1".'
        )
    else:
        fix = Message("Give one of them a plain number.")
    cause = Message(t"This goes round in a circle: {join_messages(Message(' needs '), names)}.")
    symbols.diagnostics.add_error(declaration.header.locate(), cause, fix)
