"""Drawing dominoes, without replacement, until one fits."""

from dataclasses import dataclass
from math import comb

import sympy as sp

from .._checks import whole
from .._tables import html_table

MAX_TILES = 10_000


@dataclass(frozen=True)
class Boneyard:
    """Draws from a pool of up to 10,000 unseen tiles, some of which fit.

    >>> y.Boneyard(unseen=20, fitting=6).expected_draws()
    3
    >>> y.Boneyard(unseen=20, fitting=6, size=14).miss_probability()
    1/38760
    """

    #: U, the number of tiles that you cannot see.
    unseen: int
    #: k, the number of those that fit.
    fitting: int
    #: How many of the unseen tiles can be drawn. None means all of them.
    size: int | None = None

    def __post_init__(self) -> None:
        unseen = whole("The number of unseen tiles", self.unseen, 0, MAX_TILES)
        among = f"With {unseen} tiles unseen, the"
        fitting = whole(f"{among} number of fitting tiles", self.fitting, 0, unseen)
        vars(self).update(unseen=unseen, fitting=fitting)
        if self.size is not None:
            vars(self).update(size=whole(f"{among} size of the boneyard", self.size, 0, unseen))

    def first_fit_on(self, n: int) -> sp.Rational:
        """The chance that draw n, counting from 1, is the first to fit."""
        n = whole("The number of the draw", n, 1, MAX_TILES)
        if n > self._drawable:
            return sp.S.Zero
        return self._all_miss(n - 1) - self._all_miss(n)

    def miss_probability(self) -> sp.Rational:
        """The chance that no tile that can be drawn fits."""
        return self._all_miss(self._drawable)

    def expected_draws(self) -> sp.Rational:
        """The mean number of tiles drawn, counting the fit, and stopping if they run out."""
        u, k = self.unseen, self.fitting
        cut_short = sp.Rational(comb(u + 1 - self._drawable, k + 1), comb(u + 1, k + 1))
        return sp.Rational(u + 1, k + 1) * (1 - cut_short)

    def tiles_drawn(self) -> dict[int, sp.Rational]:
        """The chance of each possible number of tiles drawn, whether or not the last fits."""
        last = min(self._drawable, self.unseen - self.fitting + 1)
        chances, all_missed = {}, sp.S.One
        for n in range(1, last):
            chances[n] = all_missed * sp.Rational(self.fitting, self.unseen + 1 - n)
            all_missed -= chances[n]
        chances[last] = all_missed
        return {n: p for n, p in chances.items() if p}

    @property
    def _drawable(self) -> int:
        return self.unseen if self.size is None else self.size

    def _all_miss(self, n: int) -> sp.Rational:
        """The chance that every fitting tile lies outside the first n places."""
        return sp.Rational(comb(self.unseen - n, self.fitting), comb(self.unseen, self.fitting))

    def _repr_html_(self) -> str:
        rows = [
            ("unseen tiles", self.unseen),
            ("tiles that fit", self.fitting),
            ("tiles that can be drawn", self.unseen if self.size is None else self.size),
            ("chance that the first draw fits", self.first_fit_on(1)),
            ("chance that no draw fits", self.miss_probability()),
            ("mean number drawn", self.expected_draws()),
        ]
        return html_table("Drawing until a tile fits", ["quantity", "value"], rows)
