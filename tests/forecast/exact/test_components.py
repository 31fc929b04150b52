from itertools import product
from random import Random

import pytest

from headlong.forecast.exact.components import iter_strongly_connected_components


@pytest.mark.parametrize("seed", range(30))
def test_components_are_the_mutually_reachable_sets_in_reverse_topological_order(seed):
    random, nodes = Random(seed), range(9)
    successors = {node: random.sample(range(10), random.randint(0, 3)) for node in nodes}  # 9 is outside the graph
    reachable = {node: {node, *successors[node]} for node in nodes}
    for middle, node in product(nodes, nodes):
        if middle in reachable[node]:
            reachable[node] |= reachable[middle]
    components = list(iter_strongly_connected_components(successors))
    assert sorted(node for component in components for node in component) == list(nodes)
    indices = {node: index for index, component in enumerate(components) for node in component}
    for source, destination in product(nodes, nodes):
        is_reachable = destination in reachable[source]
        assert (indices[source] == indices[destination]) == (is_reachable and source in reachable[destination])
        assert not is_reachable or indices[destination] <= indices[source]
