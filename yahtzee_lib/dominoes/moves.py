"""The moves open to a domino player, their points, and how well they block."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

import sympy as sp

from .boneyard import Boneyard
from .tiles import Tile

Line = tuple[Tile, ...]  # left to right, with touching halves equal


class DominoMove(NamedTuple):
    """One way to play a tile."""

    #: The tile, with its larger number first.
    tile: Tile
    #: The numbers left open, as (left, right).
    ends: tuple[int, int]
    #: Its score in Fives and Threes.
    points: int
    #: The chance that the opponent holds no tile that fits those ends.
    opponent_stuck: sp.Rational
    #: The mean number of tiles that the opponent draws in reply, counting 0 if they can play.
    opponent_draws: sp.Rational
    #: The line after the move.
    line: Line


def fives_and_threes(line: Line) -> int:
    """A point for each 3 in the ends' total if it divides by 3, and likewise for each 5."""
    first, last = line[0], line[-1]
    total = first[0] + last[1]
    if len(line) > 1:  # a double lies crosswise, so both halves count
        total += first[0] * (first[0] == first[1]) + last[1] * (last[0] == last[1])
    return (0 if total % 3 else total // 3) + (0 if total % 5 else total // 5)


def placements(line: Line, tile: Tile) -> list[Line]:
    """The lines that playing this tile can make: on the left, and then on the right."""
    if not line:
        return [(tile,)]
    left, right, pips = line[0][0], line[-1][1], tile[0] + tile[1]
    lines = [((pips - left, left), *line)] if left in tile else []
    return [*lines, (*line, (right, pips - right))] if right in tile else lines


def legal_moves(
    line: Line,
    hand: Sequence[Tile],
    unseen: Collection[Tile],
    possible: Collection[Tile],
    opponent: int,
    limit: int,
) -> list[DominoMove]:
    """Every move. The opponent holds some of the ``possible`` tiles, and may draw ``limit``."""
    moves = []
    for tile in hand:
        for after in placements(line, tile):
            left, right = after[0][0], after[-1][1]
            answers = [other for other in unseen if left in other or right in other]
            may_hold = sum(other in possible for other in answers)
            block = _block(len(possible), may_hold, opponent, len(unseen), len(answers), limit)
            moves.append(DominoMove(tile, (left, right), fives_and_threes(after), *block, after))
    return moves


@lru_cache(maxsize=10_000)
def _block(
    possible: int, may_hold: int, opponent: int, unseen: int, answers: int, limit: int
) -> tuple[sp.Rational, sp.Rational]:
    """The chance that the opponent is stuck, and the mean number of tiles that they draw."""
    stuck = sp.Rational(comb(possible - may_hold, opponent), comb(possible, opponent))
    if not stuck:
        return stuck, stuck
    # If they are stuck then every answer is in the boneyard, in no particular order.
    return stuck, stuck * Boneyard(unseen - opponent, answers, limit).expected_draws()
