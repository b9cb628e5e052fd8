"""A game of dominoes as one player sees it."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import comb
from typing import NamedTuple

import sympy as sp

from .._checks import whole
from .._tables import html_table
from .boneyard import Boneyard
from .moves import DominoMove, legal_moves
from .tiles import Tile, WrittenTile, domino_set, fits, read_tiles, tile_name, upright


class Draw(NamedTuple):
    """What happens on your turn under one table rule."""

    #: The chance that you end the turn without playing.
    passes: sp.Rational
    #: The chance of each number of tiles drawn.
    tiles_drawn: dict[int, sp.Rational]
    #: The mean number of tiles drawn.
    mean: sp.Rational


class Position:
    """The line, your hand and the size of your opponent's, for a set up to double-eighteen.

    Write a tile as ``(4, 2)``, ``"4-2"`` or ``"4|2"``. The line runs from left to right, with
    touching halves equal. ``not_with_opponent`` lists unseen tiles known to be in the boneyard;
    every hand without them is taken to be equally likely.

    A table rule is ``"knock"``, ``"draw_one"``, ``"draw_until_playable"`` or ``"leave_two"``.

    >>> hand = ["6-1", "5-3", "5-0", "3-3", "3-1", "1-0", "2-2"]
    >>> y.Position(["4-4"], hand, opponent=6).draw_fits()
    3/10
    >>> y.Position(["4-4"], hand, opponent=6, not_with_opponent=["5-5", "6-6"]).draw_fits()
    2/7
    """

    def __init__(
        self,
        line: Iterable[WrittenTile],
        hand: Iterable[WrittenTile],
        opponent: int,
        top: int = 6,
        not_with_opponent: Iterable[WrittenTile] = (),
    ) -> None:
        tiles = domino_set(top)
        self.line = read_tiles(line, top)
        self.hand = tuple(map(upright, read_tiles(hand, top)))
        self._known = tuple(map(upright, read_tiles(not_with_opponent, top)))
        _check_once_each(line=self.line, hand=self.hand, not_with_opponent=self._known)
        for left, right in pairwise(self.line):
            if left[1] != right[0]:
                raise ValueError(
                    f"The line is broken between {tile_name(left)} and {tile_name(right)}. "
                    "Write each tile so that touching halves are equal."
                )
        seen = {*map(upright, self.line), *self.hand}
        #: The open numbers, as (left, right). An empty line has none, and any tile fits it.
        self.ends = (self.line[0][0], self.line[-1][1]) if self.line else ()
        #: The U tiles that are in the boneyard or with your opponent.
        self.unseen = tuple(tile for tile in tiles if tile not in seen)
        #: The k unseen tiles that fit.
        self.fitting = tuple(filter(self._fits, self.unseen))
        self._possible = set(self.unseen).difference(self._known)
        name = f"With {len(self._possible)} tiles that they could hold, the opponent's count"
        self.opponent = whole(name, opponent, 0, len(self._possible))
        self._size = len(self.unseen) - self.opponent

    @property
    def boneyard(self) -> Boneyard:
        """The draw in terms of U and k, which holds only while no unseen tile is placed."""
        if self._known:
            raise ValueError(
                "Some unseen tiles are known to be in the boneyard, so U and k no longer tell "
                "the whole story. Use draw_fits() or draw(rule)."
            )
        return Boneyard(len(self.unseen), len(self.fitting), self._size)

    def draw_fits(self) -> sp.Rational:
        """The chance that the next tile in the boneyard fits. It is 0 if there is none."""
        return sum(p * yard.first_fit_on(1) for p, yard in self._boneyards(self._size))

    def draw(self, rule: str = "draw_until_playable") -> Draw:
        """Your turn under a table rule. If you hold a tile that fits, you neither draw nor pass."""
        cases = self._boneyards(self._limit(rule))
        if any(map(self._fits, self.hand)):
            return Draw(sp.S.Zero, {0: sp.S.One}, sp.S.Zero)
        drawn: dict[int, sp.Rational] = {}
        for p, yard in cases:
            for n, chance in yard.tiles_drawn().items():
                drawn[n] = drawn.get(n, 0) + p * chance
        passes = sum(p * yard.miss_probability() for p, yard in cases)
        return Draw(passes, dict(sorted(drawn.items())), sum(n * p for n, p in drawn.items()))

    def moves(self, rule: str = "draw_until_playable") -> list[DominoMove]:
        """Each tile on each end that it fits, highest score first and then best block.

        The table rule matters only to ``opponent_draws``.
        """
        limit = self._limit(rule)
        moves = legal_moves(self.line, self.hand, self.unseen, self._possible, self.opponent, limit)
        return sorted(moves, key=lambda move: (-move.points, -move.opponent_stuck, move.tile))

    def _boneyards(self, limit: int) -> list[tuple[sp.Rational, Boneyard]]:
        """The boneyard for each number of fits that the opponent may hold, with its chance."""
        pool, held = len(self._possible), self.opponent
        k = len(self._possible.intersection(self.fitting))
        return [
            (
                sp.Rational(comb(k, h) * comb(pool - k, held - h), comb(pool, held)),
                Boneyard(self._size, len(self.fitting) - h, limit),
            )
            for h in range(max(0, held - (pool - k)), min(k, held) + 1)
        ]

    def _limit(self, rule: str) -> int:
        limits = draw_limits(self._size)
        if rule not in list(limits):
            raise ValueError(f"{rule!r} is not a table rule. Choose from {list(limits)}.")
        return limits[rule]

    def _fits(self, tile: Tile) -> bool:
        return not self.line or fits(tile, self.ends)

    def __repr__(self) -> str:
        return f"<position with ends {self.ends}, U = {len(self.unseen)}, k = {len(self.fitting)}>"

    def _repr_html_(self) -> str:
        rows = [
            ("ends", " and ".join(map(str, self.ends)) or "none"),
            ("unseen tiles, U", len(self.unseen)),
            ("unseen tiles that fit, k", len(self.fitting)),
            ("tiles in the boneyard, B", len(self.unseen) - self.opponent),
            ("chance that the next of them fits", self.draw_fits()),
        ]
        return html_table("The position", ["quantity", "value"], rows)


def draw_limits(size: int) -> dict[str, int]:
    """The most tiles that each table rule lets a player draw, from a boneyard of this size."""
    return {
        "knock": 0,
        "draw_one": min(1, size),
        "draw_until_playable": size,
        "leave_two": max(0, size - 2),
    }


def _check_once_each(**places: Iterable[Tile]) -> None:
    found = [(upright(tile), place) for place, tiles in places.items() for tile in tiles]
    for tile, count in Counter(tile for tile, _ in found).items():
        if count > 1:
            where = " and in ".join(place for other, place in found if other == tile)
            raise ValueError(f"A set has only one {tile_name(tile)}, but it is in {where}.")
