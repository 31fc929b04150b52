"""Finds the strongly connected components of a directed graph, by Tarjan's algorithm without recursion."""

from collections.abc import Iterable, Iterator, Mapping


def iter_strongly_connected_components(successors: Mapping[int, Iterable[int]]) -> Iterator[list[int]]:
    """Yield each component after all those that it leads to, with its nodes in the order of discovery.

    A successor that is not a key of `successors` is ignored.
    """
    finished = len(successors)  # the low link of a node whose component has been yielded: above every stack index
    low_links: dict[int, int] = {}
    node_stack: list[int] = []
    for root in successors:
        call_stack = [] if root in low_links else [(root, iter(successors[root]), len(node_stack))]
        while call_stack:
            node, remaining_successors, stack_index = call_stack[-1]
            if node not in low_links:
                low_links[node] = stack_index
                node_stack.append(node)
            unvisited = (other for other in remaining_successors if other in successors and other not in low_links)
            if (child := next(unvisited, None)) is not None:
                call_stack.append((child, iter(successors[child]), len(node_stack)))
                continue
            call_stack.pop()
            low_links[node] = min([stack_index, *(low_links.get(other, finished) for other in successors[node])])
            if low_links[node] == stack_index:
                component = node_stack[stack_index:]
                del node_stack[stack_index:]
                low_links.update(dict.fromkeys(component, finished))
                yield component
