"""The chase, played with dice that are really rolled. It shares nothing with the exact code."""

import numpy as np
from numpy.typing import NDArray

from ..probability.trials import batches, seeded_arrays
from .rolls import checked_size


def simulate_chase(
    games: int, dice: int = 5, faces: int = 6, *, seed: int | None = None
) -> NDArray[np.int64]:
    """Play the chase up to a million times, and return the number of rolls that each took.

    >>> y.estimate(y.simulate_chase(10_000, seed=1))
    11.09 ± 0.13
    """
    dice, faces = checked_size(dice, faces)
    rng = seeded_arrays(seed)
    return np.concatenate([_chase(n, dice, faces, rng) for n in batches(games)])


def _chase(games: int, dice: int, faces: int, rng: np.random.Generator) -> NDArray[np.int64]:
    rolls = np.zeros(games, dtype=np.int64)
    playing = np.arange(games)
    table = rng.integers(faces, size=(games, dice))
    while playing.size:
        rolls[playing] += 1
        counts = np.zeros((playing.size, faces), dtype=np.int8)
        for die in table.T:
            counts[np.arange(playing.size), die] += 1
        held = table == counts.argmax(axis=1)[:, None]
        unfinished = ~held.all(axis=1)
        table = np.where(held, table, rng.integers(faces, size=table.shape))[unfinished]
        playing = playing[unfinished]
    return rolls
