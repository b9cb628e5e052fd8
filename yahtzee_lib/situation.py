"""Where a game of Yahtzee stands, and what a move does to it (chapters 9 and 10)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from .boxes import UPPER
from .rolls import Dice, read_dice
from .rules import Rules

Move = str | Iterable[int]  # a box to fill, or the dice to hold


@dataclass(frozen=True)
class Situation:
    """What a strategy sees when it must choose."""

    rules: Rules = field(repr=False)
    #: The dice on the table, in increasing order.
    roll: Dice
    #: The rerolls left in this turn: 2, 1 or 0.
    rerolls: int
    #: The names of the boxes still to fill.
    open_boxes: tuple[str, ...]
    #: The total so far in the boxes from ones to sixes.
    upper: int = 0
    #: Whether the Yahtzee box holds a score above 0.
    yahtzee_scored: bool = False
    #: The points so far, with every bonus that has been earned.
    total: int = 0

    @cached_property
    def points(self) -> dict[str, int]:
        """The boxes in which this roll may be written, and what it would score in each."""
        return self.rules._choices(self.roll, self.open_boxes)


def new_game(rules: Rules, rng: Random) -> Situation:
    """An empty card, after the first roll."""
    return Situation(rules, _throw((), rng), 2, rules.box_names)


def legal_move(now: Situation, move: Move) -> str | Dice:
    """The move as a box or a sorted keep, provided that the rules allow it."""
    if isinstance(move, str):
        if move not in now.points:
            raise ValueError(f"You cannot use {move!r} in {now}. Choose from {list(now.points)}.")
        return move
    if not isinstance(move, Iterable):
        raise ValueError(f"A move is a box's name or a list of dice to hold, not {move!r}.")
    keep = read_dice(move, 6)
    if not now.rerolls:
        raise ValueError(f"With no rerolls left you must name a box, not hold {list(keep)}.")
    if Counter(keep) - Counter(now.roll):
        raise ValueError(f"You cannot hold {list(keep)} from the roll {list(now.roll)}.")
    return keep


def written(now: Situation, box: str) -> tuple[int, int, bool]:
    """The points, bonuses and all, for using this box, then the new subtotal and Yahtzee flag."""
    rules, points = now.rules, now.points[box]
    upper = now.upper + points * (box in UPPER)
    gain = points + rules.upper_bonus * (now.upper < rules.upper_threshold <= upper)
    if now.yahtzee_scored and rules._is_extra_yahtzee(now.roll, now.open_boxes):
        gain += rules.yahtzee_bonus
    return gain, upper, now.yahtzee_scored or (box == rules._yahtzee_box and points > 0)


def play(now: Situation, move: str | Dice, rng: Random) -> Situation:
    """The situation after a legal move and the roll that follows it."""
    if not isinstance(move, str):
        return replace(now, roll=_throw(move, rng), rerolls=now.rerolls - 1)
    gain, upper, scored = written(now, move)
    still_open = tuple(box for box in now.open_boxes if box != move)
    return Situation(now.rules, _throw((), rng), 2, still_open, upper, scored, now.total + gain)


def _throw(keep: Dice, rng: Random) -> Dice:
    return tuple(sorted([*keep, *rng.choices(range(1, 7), k=5 - len(keep))]))
