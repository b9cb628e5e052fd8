"""A game in progress: what a player sees, which moves are legal, and what a move does."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from ..dice.rolls import Dice, read_dice
from .card import Card
from .rules import Rules

Move = str | Iterable[int]  # a box to fill, or the dice to hold


@dataclass(frozen=True)
class Situation:
    """What a strategy sees when it must choose."""

    #: The rules of the game.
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

    @property
    def card(self) -> Card:
        """The scorecard, which can say what writing any box would do."""
        return Card(self.rules, tuple(self.open_boxes), self.upper, self.yahtzee_scored)

    @cached_property
    def points(self) -> dict[str, int]:
        """The boxes in which this roll may be written, and what it would score in each.

        The dictionary is the strategy's own: changing it does not change the game.
        """
        return {box: entry.points for box, entry in self.card.entries(self.roll).items()}


def new_game(rules: Rules, rng: Random) -> Situation:
    """An empty card, after the first roll."""
    return Situation(rules, _throw((), rng), 2, rules.box_names)


def legal_move(now: Situation, move: Move) -> str | Dice:
    """The move as a box or a sorted keep, provided that the rules allow it."""
    if isinstance(move, str):
        if move not in (boxes := list(now.card.entries(now.roll))):
            raise ValueError(f"You cannot use {move!r} in {now}. Choose from {boxes}.")
        return move
    if not isinstance(move, Iterable):
        raise ValueError(f"A move is a box's name or a list of dice to hold, not {move!r}.")
    keep = read_dice(move, 6)
    if not now.rerolls:
        raise ValueError(f"With no rerolls left you must name a box, not hold {list(keep)}.")
    if Counter(keep) - Counter(now.roll):
        raise ValueError(f"You cannot hold {list(keep)} from the roll {list(now.roll)}.")
    return keep


def play(now: Situation, move: str | Dice, rng: Random) -> Situation:
    """The situation after a legal move and the roll that follows it."""
    if not isinstance(move, str):
        return replace(now, roll=_throw(move, rng), rerolls=now.rerolls - 1)
    written = now.card.write(now.card.entries(now.roll)[move])
    rules, still_open, upper, scored = written.card
    return Situation(rules, _throw((), rng), 2, still_open, upper, scored, now.total + written.gain)


def _throw(keep: Dice, rng: Random) -> Dice:
    return tuple(sorted([*keep, *rng.choices(range(1, 7), k=5 - len(keep))]))
