"""Simulations that roll dice and shuffle tiles. They share nothing with the exact code."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._checks import whole
from .rolls import checked_size
from .tiles import MAX_TOP, WrittenTile, fits, read_tiles

MAX_GAMES = 1_000_000
BATCH = 20_000  # games in memory at once


class Estimate(NamedTuple):
    """A simulated mean and its standard error."""

    mean: float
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


def estimate(samples: ArrayLike) -> Estimate:
    """The mean of independent samples. It displays as mean ± two standard errors.

    >>> estimate([1, 2, 3, 4, 5, 6] * 100)
    3.50 ± 0.14
    """
    values = np.asarray(samples, dtype=float)
    if values.size < 2:
        raise ValueError("An error bar needs at least two samples.")
    return Estimate(float(values.mean()), float(values.std(ddof=1) / np.sqrt(values.size)))


def simulate_chase(
    games: int, dice: int = 5, faces: int = 6, *, seed: int | None = None
) -> NDArray[np.int64]:
    """Play the chase up to a million times, and return the number of rolls that each took.

    >>> estimate(simulate_chase(10_000, seed=1))
    11.09 ± 0.13
    """
    dice, faces = checked_size(dice, faces)
    rng = np.random.default_rng(seed)
    return np.concatenate([_chase(n, dice, faces, rng) for n in _batches(games)])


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

    >>> simulate_draws(5, ["6-6", "4-1", "3-0"], ends=[4, 4], seed=1).tolist()
    [2, 3, 1, 3, 2]
    """
    numbers = [whole("An end", end, 0, MAX_TOP) for end in ends]
    fitting = np.array([fits(tile, numbers) for tile in read_tiles(unseen)], dtype=bool)
    size = whole(
        "The size of the boneyard", len(fitting) if size is None else size, 0, len(fitting)
    )
    rng = np.random.default_rng(seed)
    draws = []
    for n in _batches(games):
        boneyards = rng.permuted(np.tile(fitting, (n, 1)), axis=1)[:, :size]
        misses = (boneyards.cumsum(axis=1) == 0).sum(axis=1)
        draws.append(np.minimum(misses + 1, size))
    return np.concatenate(draws)


def checked_games(games: int) -> int:
    """The number of games, provided that it is within the limit."""
    return whole("The number of games", games, 1, MAX_GAMES)


def _batches(games: int) -> list[int]:
    return [min(BATCH, games - done) for done in range(0, checked_games(games), BATCH)]
