"""Draws from tiles that are really shuffled. This shares nothing with the exact code."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .._checks import listed, whole
from ..probability.trials import batches, seeded_arrays
from .tiles import MAX_TOP, WrittenTile, fits, read_tiles


def simulate_draws(
    games: int,
    unseen: Iterable[WrittenTile],
    ends: Iterable[int],
    size: int | None = None,
    *,
    seed: int | None = None,
) -> NDArray[np.int64]:
    """Shuffle the unseen tiles and draw until one fits an end or ``size`` tiles are gone.

    Returns the number of tiles drawn in each of up to a million games.

    >>> y.simulate_draws(5, ["6-6", "4-1", "3-0"], ends=[4, 4], seed=1).tolist()
    [2, 3, 1, 3, 2]
    """
    numbers = [whole("An end", end, 0, MAX_TOP) for end in listed("the ends", ends, "[4, 2]")]
    fitting = np.array([fits(tile, numbers) for tile in read_tiles(unseen)], dtype=bool)
    size = whole(
        "The size of the boneyard", len(fitting) if size is None else size, 0, len(fitting)
    )
    rng = seeded_arrays(seed)
    draws = []
    for n in batches(games):
        boneyards = rng.permuted(np.tile(fitting, (n, 1)), axis=1)[:, :size]
        misses = (boneyards.cumsum(axis=1) == 0).sum(axis=1)
        draws.append(np.minimum(misses + 1, size))
    return np.concatenate(draws)
