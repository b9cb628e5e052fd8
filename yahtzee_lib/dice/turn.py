"""One turn played perfectly for any payoff, in exact fractions."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import comb
from typing import Any

import sympy as sp

from .._checks import printable, whole
from .._progress import progress
from .keeps import KeepTable
from .rolls import Dice, checked_size

Payoff = Callable[[Dice], Any] | Mapping[Dice, Any]
Worths = dict[Dice, Fraction]

MAX_ROLLS = 100
MAX_TERMS = 5_000_000  # entries in the keep table, times rolls


class BestTurn:
    """The best way to play one turn. Make one with ``best_turn``."""

    def __init__(self, table: KeepTable, means: list[Worths]) -> None:
        self._table = table
        self._means = means  # means[n][keep]: its worth if n more rerolls follow the next
        #: The mean payoff under best play, before the first roll.
        self.value = printable(sp.Rational(means[-1][()]))

    def keep_values(self, roll: Iterable[int], rerolls: int) -> dict[Dice, sp.Rational]:
        """The mean payoff of each keep within the roll, best first. In a tie, hold more dice."""
        means = self._means[whole("The number of rerolls", rerolls, 1, len(self._means) - 1) - 1]
        keeps = self._table.keeps_of(roll)
        ranked = sorted(keeps, key=lambda keep: (means[keep], len(keep), keep), reverse=True)
        return {keep: printable(sp.Rational(means[keep])) for keep in ranked}

    def best_keep(self, roll: Iterable[int], rerolls: int) -> Dice:
        """The dice to hold from this roll, with this many rerolls left."""
        return next(iter(self.keep_values(roll, rerolls)))

    def __repr__(self) -> str:
        return f"<best turn of {len(self._means)} rolls, worth {self.value}>"


def best_turn(payoff: Payoff, rolls: int = 3, dice: int = 5, faces: int = 6) -> BestTurn:
    """Play for the greatest mean payoff, which is a function or dictionary of the sorted roll.

    A turn may have up to 100 rolls, and the keep table's entries times the rolls may be up to
    five million. True counts as 1, and a decimal counts as the fraction that it prints as.

    >>> turn = y.best_turn(sum)
    >>> turn.value, turn.best_keep([1, 3, 4, 5, 6], rerolls=2)
    (70/3, (5, 6))
    """
    rolls = whole("The number of rolls", rolls, 1, MAX_ROLLS)
    dice, faces = checked_size(dice, faces)
    if (terms := rolls * comb(2 * faces + dice - 1, dice)) > MAX_TERMS:
        raise ValueError(
            f"That turn has {terms:,} terms to add, and the limit is {MAX_TERMS:,}. "
            "Use fewer rolls, dice or faces."
        )
    table = KeepTable(dice, faces)
    worth = {roll: _paid(payoff, roll) for roll in progress(table.rolls, "Listing payoffs")}
    means = [_average(worth, table)]
    for _ in progress(range(rolls - 1), "Working backwards"):
        means.append(_average(_choose(means[-1], table), table))
    return BestTurn(table, means)


def _average(worth: Worths, table: KeepTable) -> Worths:
    """From the worth of each roll, that of each keep: the mean over one more die."""
    mean, faces = {roll: worth[roll] for roll in table.rolls}, range(1, table.faces + 1)
    for keep in progress(table.keeps[: -len(table.rolls)][::-1], "Averaging"):
        larger = (mean[tuple(sorted((*keep, face)))] for face in faces)
        mean[keep] = sum(larger, Fraction(0)) / table.faces
    return mean


def _choose(mean: Worths, table: KeepTable) -> Worths:
    """The best keep within some dice is all of them, or the best within one die fewer."""
    best: Worths = {}
    for keep in table.keeps:
        smaller = {keep[:i] + keep[i + 1 :] for i in range(len(keep))}
        best[keep] = max([mean[keep], *(best[other] for other in smaller)])
    return best


def _paid(payoff: Payoff, roll: Dice) -> Fraction:
    if isinstance(payoff, Mapping):
        try:
            amount = payoff[roll]  # a Counter answers 0 for a roll that it has not seen
        except KeyError:
            raise ValueError(f"The dictionary has no payoff for {roll}.") from None
    elif callable(payoff):
        amount = payoff(roll)
    else:
        raise ValueError(
            f"The payoff must be a function or dictionary of the roll, not {payoff!r}."
        )
    text = {"True": "1", "False": "0"}.get(str(amount), str(amount))
    try:
        return Fraction(text)
    except (ValueError, ZeroDivisionError):
        raise ValueError(
            f"The payoff for {roll} must be a whole number, fraction or decimal, not {amount!r}."
        ) from None
