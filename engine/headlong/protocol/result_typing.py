"""Associates each request model with the type of its result, for mypy and for the generated TypeScript."""

from collections.abc import Awaitable, Callable
from types import get_original_bases
from typing import Self, get_args, get_origin

from headlong.protocol.encoding import EncodedJson


class Returns[Result]:
    """A base class that declares the type of `result` in the answer to a request."""

    @classmethod
    def get_result_type(cls) -> object:
        """Return the `Result` that this class was declared with. None is JSON's null."""
        [result_type] = next(get_args(base) for base in get_original_bases(cls) if get_origin(base) is Returns)
        return result_type

    @classmethod
    def bind_handler[Context](
        cls, handler: Callable[[Context, Self], Result | EncodedJson | Awaitable[Result]]
    ) -> tuple[type[Self], Callable[[Context, object], object]]:
        """Return an item of a dispatch table. mypy checks that `handler` takes this request and returns its result."""

        def call_handler(context: Context, request: object) -> object:
            assert isinstance(request, cls)
            return handler(context, request)

        return cls, call_handler
