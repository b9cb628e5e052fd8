"""What every simulation needs: a number of games, and a seeded source of chance."""

from collections.abc import Callable, Mapping
from itertools import accumulate
from random import Random
from typing import Any

import numpy as np
import sympy as sp

from .._checks import whole

MAX_GAMES = 1_000_000
BATCH = 20_000  # games in memory at once
BAD_SEED = "A seed is a whole number, 0 or more, not {!r}."


def checked_games(games: int, least: int = 1) -> int:
    """The number of games, provided that it is within the limit."""
    return whole("The number of games", games, least, MAX_GAMES)


def batches(games: int) -> list[int]:
    """The games, in groups that are small enough to play side by side."""
    return [min(BATCH, games - done) for done in range(0, checked_games(games), BATCH)]


def seeded(seed: int | None) -> Random:
    """Python's generator, for games that are played one move at a time."""
    try:
        return Random(None if seed is None else int(seed))
    except (TypeError, ValueError, OverflowError):
        raise ValueError(BAD_SEED.format(seed)) from None


def seeded_arrays(seed: int | None) -> np.random.Generator:
    """NumPy's generator, for games that are played side by side."""
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise ValueError(BAD_SEED.format(seed)) from None


def chooser(chances: Mapping[Any, sp.Expr], luck: Random) -> Callable[[int], list[Any]]:
    """A function that draws so many values, each with its chance."""
    try:
        values, so_far = list(chances), list(accumulate(map(float, chances.values())))
    except TypeError:
        raise ValueError("To draw at random, put numbers in place of the symbols.") from None
    return lambda n: luck.choices(values, cum_weights=so_far, k=n)
