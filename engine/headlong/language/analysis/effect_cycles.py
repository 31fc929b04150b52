"""Checks that the blocks that start one another form no cycle, and no chain that is too long or too wide.

An effect starts a block by `make`, `choose` or `suffer the consequence`, or by causing the trigger of a rule.
Guards are ignored, so a cycle is an error even if an `if` would end it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from headlong import limits
from headlong.i18n.source_messages import Message, join_messages
from headlong.language.analysis.symbols import Declaration, SymbolTable
from headlong.language.model.queries import list_block_effects
from headlong.language.model.ruleset import Ruleset, Trigger
from headlong.language.syntax.blocks import Line

_TRIGGERS_BY_EFFECT_KIND: frozendict[str, Trigger] = frozendict({
    "move": "after moving", "move to": "after moving", "gain": "reaching the target",
    "set total": "reaching the target", "call a contest": "after a contest",
})  # fmt: skip

type _Node = tuple[str, str]  # a namespace and a name; the namespaces "trigger" and "suffer" stand for several blocks


class _Edge(NamedTuple):
    target: _Node
    line: Line
    is_inherited: bool
    row: tuple[int, int] | None = None


class _Size(NamedTuple):
    """The worst case of what a node starts, including itself."""

    depth: int  # the longest chain of checks and offered actions
    task_count: int


def check_effect_cycles(symbols: SymbolTable, ruleset: Ruleset) -> None:
    """Report at most one error. Call this only for a ruleset that has no other errors."""
    edges = _collect_edges(symbols, ruleset)
    sizes: dict[_Node, _Size] = {}
    for root in edges:
        # An iterative depth-first search. `path[i]` is the edge from `stack[i]` to `stack[i + 1]`.
        stack, path = [(root, iter(edges[root]))], list[_Edge]()
        while stack:
            node, remaining_edges = stack[-1]
            edge = next((edge for edge in remaining_edges if edge.target not in sizes), None)
            nodes = [ancestor for ancestor, _ in stack]
            if edge is None:
                sizes[node] = _compute_size(node, edges[node], sizes)
                if not _check_size(symbols, edges[node], sizes[node]):
                    return
                del stack[-1], path[-1:]
            elif edge.target in nodes:
                _report_cycle(symbols, [*path[nodes.index(edge.target) :], edge])
                return
            else:
                stack.append((edge.target, iter(edges[edge.target])))
                path.append(edge)


def _collect_edges(symbols: SymbolTable, ruleset: Ruleset) -> dict[_Node, list[_Edge]]:
    edges: dict[_Node, list[_Edge]] = {("trigger", trigger): [] for trigger in _TRIGGERS_BY_EFFECT_KIND.values()}
    edges["suffer", ""] = []
    for declaration in symbols.get_declarations("check"):
        edges["check", declaration.name] = list(_iterate_edges(ruleset, declaration))
    for declaration in symbols.get_declarations("consequence"):
        node = "consequence", declaration.name
        edges[node] = list(_iterate_edges(ruleset, declaration))
        edges["suffer", ""].append(_Edge(node, declaration.header, declaration.is_inherited))
    for declaration in symbols.get_declarations("rule"):
        rule = ruleset.rules[declaration.name]
        if (node := ("trigger", rule.trigger)) in edges:
            # A rule after moving or on reaching the target does not trigger such rules again by its own effects.
            edges[node] += (
                edge
                for edge in _iterate_edges(ruleset, declaration)
                if edge.target != node or rule.trigger == "after a contest"
            )
    return edges


def _iterate_edges(ruleset: Ruleset, declaration: Declaration) -> Iterator[_Edge]:
    effects = list_block_effects(ruleset, declaration.kind, declaration.name)
    for effect, line in zip(effects, declaration.get_effect_lines(), strict=True):
        targets = [("check", name) for name in effect.actions]
        if effect.kind == "make" and effect.name:
            targets.append(("check", effect.name))
        elif effect.kind == "suffer":
            targets.append(("suffer", ""))
        elif effect.kind in _TRIGGERS_BY_EFFECT_KIND:
            targets.append(("trigger", _TRIGGERS_BY_EFFECT_KIND[effect.kind]))
        yield from (_Edge(target, line, declaration.is_inherited, effect.row) for target in targets)


def _compute_size(node: _Node, edges: Sequence[_Edge], sizes: dict[_Node, _Size]) -> _Size:
    """Of the consequences, of the actions that one line offers, and of a table's rows, only the largest counts."""
    own_count = int(node[0] == "check")
    depth = own_count + max((sizes[edge.target].depth for edge in edges), default=0)
    counts_by_line: dict[tuple[str, int, tuple[int, int] | None], int] = {}
    for edge in edges:
        key = ("", 0, None) if node[0] == "suffer" else (edge.line.file, edge.line.number, edge.row)
        counts_by_line[key] = max(counts_by_line.get(key, 0), sizes[edge.target].task_count)
    counts_by_row = Counter[tuple[int, int] | None]()
    for (_, _, row), count in counts_by_line.items():
        counts_by_row[row] += count
    return _Size(depth, own_count + counts_by_row.pop(None, 0) + max(counts_by_row.values(), default=0))


def _check_size(symbols: SymbolTable, edges: Sequence[_Edge], size: _Size) -> bool:
    """Return whether `size` is within the limits. If not, report an error at one of `edges`."""
    if size.depth > limits.MAX_CHECK_DEPTH:
        cause = Message(
            t"This block starts a chain of more than the limit of {limits.MAX_CHECK_DEPTH} checks and actions."
        )
        fix = Message("Shorten the chain: merge two of its checks, or remove one.")
    elif size.task_count > limits.MAX_PENDING_TASKS:
        cause = Message(t"This block can lead to more than the limit of {limits.MAX_PENDING_TASKS} checks.")
        fix = Message('Remove some "make" lines, here or in the checks that it makes.')
    else:
        return True
    symbols.diagnostics.add_error(edges[-1].line.locate(), cause, fix)
    return False


def _report_cycle(symbols: SymbolTable, cycle: Sequence[_Edge]) -> None:
    """Report the error at the last line of `cycle` that is not inherited, if there is one."""
    effect_indexes = [index for index, edge in enumerate(cycle) if edge.target[0] != "consequence"]
    start = max(effect_indexes, key=lambda index: (not cycle[index].is_inherited, index))
    nodes = [edge.target for edge in (*cycle[start:], *cycle[:start]) if edge.target[0] != "suffer"]
    chain = join_messages(Message(" leads to "), map(_describe_node, [nodes[-1], *nodes]))
    fix = Message("Remove this line, or let it lead to a new check that does not lead back.")
    symbols.diagnostics.add_error(cycle[start].line.locate(), Message(t"This goes round in a circle: {chain}."), fix)


def _describe_node(node: _Node) -> str:
    namespace, name = node
    if namespace == "trigger":
        return Message(t'a rule "{"on " if name == "reaching the target" else ""}{name}"')
    return name if namespace == "check" else Message(t"the consequence {name}")
