import numpy as np
import pytest
from scipy import stats

import yahtzee_lib as y

SAMPLES = [3, 1, 4, 1, 5, 9]


@pytest.mark.parametrize("kind", [list, iter, np.array, lambda x: dict(enumerate(x)).values()])
def test_any_collection_of_samples(kind):
    assert y.estimate(kind(SAMPLES)) == pytest.approx((np.mean(SAMPLES), stats.sem(SAMPLES)))


@pytest.mark.parametrize(
    ("samples", "message"),
    [
        ([1, None], "index 1"),
        ([float("inf"), 1], "index 0"),
        ([1, "six"], "list of numbers"),
        ([[1, 2], [3]], "list of numbers"),
        ({1: 6, 6: 1}, "not a dict"),
        ("123", "not a str"),
        (5, "list of numbers"),
        ([5], "at least two"),
    ],
)
def test_impossible_samples(samples, message):
    with pytest.raises(ValueError, match=message):
        y.estimate(samples)
