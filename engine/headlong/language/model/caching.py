"""Caches that are stored on a ruleset, and are therefore freed with it."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate, Protocol, cast

from headlong.language.model.ruleset import Ruleset


class _Decorator(Protocol):
    def __call__[**P, R](
        self, function: Callable[Concatenate[Ruleset, P], R]
    ) -> Callable[Concatenate[Ruleset, P], R]: ...


def cache_per_ruleset(maxsize: int) -> _Decorator:
    """Memoize a function whose first parameter is a ruleset, in an LRU cache of `maxsize` results on that ruleset.

    The other arguments must be hashable and passed by position. Results are shared, so callers must not mutate them.
    """

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def call_cached(ruleset: Ruleset, *arguments: Any) -> Any:
            cached = ruleset.caches.get(function)
            if cached is None:
                cached = ruleset.caches[function] = lru_cache(maxsize)(partial(function, ruleset))
            return cached(*arguments)

        return call_cached

    return cast(_Decorator, decorate)
