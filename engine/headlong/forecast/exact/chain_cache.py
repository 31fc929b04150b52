"""Stores solved chains on their ruleset, so that the odds after a roll are a lookup.

The limits on cached chains and states apply to the whole process, however many rulesets it holds. The oldest chain of
any ruleset is evicted first.
"""

from collections import deque
from itertools import count
from typing import NamedTuple
from weakref import WeakSet

from headlong import limits
from headlong.forecast.exact.markov_chain import MarkovChain
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset
from headlong.play.model.state import ChaseState


class CachedChain(NamedTuple):
    chain: MarkovChain
    start_key: ChaseState  # the state key that it was last solved from
    sequence_number: int  # orders the entries of all caches by age


class ChainCache:
    def __init__(self) -> None:
        self.entries: deque[CachedChain] = deque()  # newest first
        self.unsolvable_chases: deque[object] = deque(maxlen=limits.MAX_CACHED_CHAINS)  # see `solver.solve_state`
        _live_caches.add(self)

    def add_chain(self, chain: MarkovChain, start_key: ChaseState) -> None:
        self.entries.appendleft(CachedChain(chain, start_key, next(_sequence_numbers)))
        _evict_oldest_chains()


_live_caches: WeakSet[ChainCache] = WeakSet()  # weak, so that a cache is freed with its ruleset
_sequence_numbers = count()


@cache_per_ruleset(maxsize=1)
def get_chain_cache(ruleset: Ruleset) -> ChainCache:
    return ChainCache()


def _evict_oldest_chains() -> None:
    queues = [cache.entries for cache in _live_caches]
    chain_count = sum(map(len, queues))
    state_count = sum(entry.chain.state_count for queue in queues for entry in queue)
    while chain_count > limits.MAX_CACHED_CHAINS or state_count > limits.MAX_CACHED_STATES:
        evicted = min(filter(None, queues), key=lambda queue: queue[-1].sequence_number).pop()
        chain_count -= 1
        state_count -= evicted.chain.state_count
