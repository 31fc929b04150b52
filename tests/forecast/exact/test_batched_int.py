from itertools import product

import numpy as np
import pytest

from headlong.forecast.exact.batched_int import iter_paths, select_values

INPUTS = np.array(list(product(range(-4, 5), repeat=2))).T
FUNCTIONS = {
    "addition": lambda left, right: 3 - left + right,
    "comparison": lambda left, right: max(left, right) if left != 2 else -right,
    "truth": lambda left, right: abs(right) if left else 1,
    "multiplication": lambda left, right: left * right + 7 // (abs(left) + 1) - right // 2,
    "hashing": lambda left, right: {0: 5, 1: 6}.get(left, right),
    "large_operand": lambda left, right: right if left + 2**70 > 2**70 else 0,
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_batched_call_equals_one_call_for_each_element(name):
    function, results = FUNCTIONS[name], np.full(INPUTS.shape[1], 1000)
    for indices, mask, result in iter_paths(INPUTS, lambda values: function(*values)):
        results[indices] = select_values(result, mask)
    assert results.tolist() == [function(left, right) for left, right in INPUTS.T.tolist()]


def test_the_function_runs_once_for_each_path():
    assert len(list(iter_paths(INPUTS, lambda values: max(values[0] + 1, values[1])))) == 2
