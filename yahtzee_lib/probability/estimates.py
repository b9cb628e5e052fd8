"""A mean estimated from samples, with its error bar."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np


class Estimate(NamedTuple):
    """A simulated mean and its standard error."""

    #: The mean of the samples.
    mean: float
    #: Their standard deviation, divided by the square root of their number.
    error: float

    @property
    def interval(self) -> tuple[float, float]:
        """Two standard errors either side: it catches the true mean about 95% of the time."""
        return self.mean - 2 * self.error, self.mean + 2 * self.error

    def __repr__(self) -> str:
        if not self.error:
            return f"{self.mean:g} ± 0"
        places = max(0, 1 - int(np.floor(np.log10(2 * self.error))))
        return f"{self.mean:.{places}f} ± {2 * self.error:.{places}f}"


def estimate(samples: Iterable[Any]) -> Estimate:
    """The mean of independent samples. It displays as mean ± two standard errors.

    >>> y.estimate([1, 2, 3, 4, 5, 6] * 100)
    3.50 ± 0.14
    """
    if isinstance(samples, str | bytes | Mapping):
        raise ValueError(f"Give the samples as a list of numbers, not a {type(samples).__name__}.")
    try:
        values = np.asarray(samples if hasattr(samples, "__array__") else list(samples), float)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"Give the samples as a list of numbers: {error}.") from None
    if (missing := np.flatnonzero(~np.isfinite(values))).size:
        raise ValueError(f"The sample at index {missing[0]} is None, infinite or not a number.")
    if values.size < 2:
        raise ValueError("An error bar needs at least two samples.")
    return Estimate(float(values.mean()), float(values.std(ddof=1) / np.sqrt(values.size)))
