"""Runs ordinary integer code on a batch of inputs at once.

A *batch* is a list of *elements*, each one a full set of inputs. The code receives a `BatchedInt`, which holds one
value per element, wherever it expects an `int`. Addition and subtraction act on all elements. A comparison returns
the result for the first element, and *masks out* the elements for which the result differs. When the code returns,
the elements that are still active have all taken the same *path*, and its result is valid for them. The code then
runs again on the others.

Play therefore resolves a roll once for each path through the rules, not once for each combination of totals and dice.
"""

import operator
from collections.abc import Callable, Iterator
from typing import Any, override

import numpy as np
from numpy.typing import NDArray

type IntArray = NDArray[np.int64]
type BoolArray = NDArray[np.bool_]
type FloatArray = NDArray[np.float64]

_MAX_ARRAY_OPERAND = 2**40  # sums of smaller numbers cannot overflow 64 bits


class _Execution:
    """One run of the code. `mask` is true for the elements that have taken the same path as the first."""

    __slots__ = ("mask",)

    def __init__(self, element_count: int) -> None:
        self.mask = np.empty(element_count, np.bool_)
        self.mask.fill(True)

    def take_branch(self, condition: BoolArray) -> bool:
        """Return `condition[0]`, and mask out the elements where `condition` differs from it."""
        if condition[0]:
            self.mask &= condition
            return True
        np.greater(self.mask, condition, self.mask)  # mask &= ~condition, without a temporary array
        return False


type _Operator = Callable[[Any, Any], Any]


def _create_batched_method(operation: _Operator, *, is_comparison: bool = False) -> Callable[[BatchedInt, Any], Any]:
    """Return an operator method that applies `operation` to all elements."""

    def apply_operation(self: BatchedInt, other: Any) -> Any:
        if type(self.values) is int:
            return operation(self.values, other)
        if type(other) is BatchedInt:
            other = other.values
        elif not isinstance(other, int):
            return NotImplemented
        elif not -_MAX_ARRAY_OPERAND < other < _MAX_ARRAY_OPERAND:
            return operation(int(self), other)
        result = operation(self.values, other)
        return self.execution.take_branch(result) if is_comparison else BatchedInt(self.execution, result)

    return apply_operation


def _create_scalar_method(operation: _Operator) -> Callable[[BatchedInt, Any], Any]:
    """Return an operator method that concretizes both operands."""
    return lambda self, other: operation(int(self), int(other))


class BatchedInt:
    """An integer with one value per element of a batch.

    Any use but addition, subtraction, `abs` and comparison *concretizes* it: it takes the first element's value
    permanently, and the elements with another value are masked out. Hashing does so too, so it is a safe cache key.
    """

    __slots__ = ("execution", "values")

    def __init__(self, execution: _Execution, values: IntArray) -> None:
        self.execution = execution
        self.values: Any = values  # an int, once concretized

    def __index__(self) -> int:
        if type(self.values) is not int:
            first_value = int(self.values[0])
            self.execution.take_branch(self.values == first_value)
            self.values = first_value
            del self.execution  # a cache may hold this object, and must not keep the mask alive
        return int(self.values)

    @override
    def __hash__(self) -> int:
        return hash(int(self))

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __neg__(self) -> Any:
        return 0 - self

    def __abs__(self) -> Any:
        return abs(self.values) if type(self.values) is int else BatchedInt(self.execution, abs(self.values))

    __add__ = __radd__ = _create_batched_method(operator.add)
    __sub__ = _create_batched_method(operator.sub)
    __rsub__ = _create_batched_method(lambda right, left: left - right)
    __eq__ = _create_batched_method(operator.eq, is_comparison=True)
    __ne__ = _create_batched_method(operator.ne, is_comparison=True)
    __lt__ = _create_batched_method(operator.lt, is_comparison=True)
    __le__ = _create_batched_method(operator.le, is_comparison=True)
    __gt__ = _create_batched_method(operator.gt, is_comparison=True)
    __ge__ = _create_batched_method(operator.ge, is_comparison=True)
    __mul__ = __rmul__ = _create_scalar_method(operator.mul)
    __floordiv__ = _create_scalar_method(operator.floordiv)
    __rfloordiv__ = _create_scalar_method(lambda right, left: left // right)


def iter_paths[T](inputs: IntArray, function: Callable[[list[Any]], T]) -> Iterator[tuple[IntArray, BoolArray, T]]:
    """Call `function` once per path. `inputs` has a row for each integer that it takes and a column for each element.

    Yield the column indices of the path's elements, the mask that selects those elements from any `BatchedInt` in the
    result (see `select_values`), and the result.
    """
    remaining_indices = np.arange(inputs.shape[1])
    while remaining_indices.size:
        execution = _Execution(remaining_indices.size)
        if remaining_indices.size == 1:
            result = function(inputs[:, 0].tolist())
        else:
            # Indexing is faster than iterating over an array, which ends by raising IndexError.
            result = function([BatchedInt(execution, inputs[row]) for row in range(len(inputs))])
        path_indices = remaining_indices[execution.mask]
        yield path_indices, execution.mask, result
        if path_indices.size == remaining_indices.size:
            return
        is_remaining = ~execution.mask
        remaining_indices, inputs = remaining_indices[is_remaining], inputs.compress(is_remaining, axis=1)


def gather_values(table: IntArray, index: Any) -> Any:
    """Return `table[index]`, where `index` is an `int` or a `BatchedInt`, without concretizing it."""
    return BatchedInt(index.execution, table[index.values]) if type(index) is BatchedInt else table.item(index)


def select_values(number: Any, mask: BoolArray) -> IntArray | int:
    """Return the values of `number` for the elements in `mask`, or one `int` if it is not batched."""
    values: IntArray | int = number.values if type(number) is BatchedInt else number
    return values if isinstance(values, int) else values[mask]
