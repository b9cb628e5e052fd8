"""One turn played perfectly for any payoff, in exact fractions (chapter 8)."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import comb
from typing import Any

import sympy as sp

from ._checks import whole
from ._progress import progress
from .keeps import KeepTable
from .rolls import Dice, checked_size

Payoff = Callable[[Dice], Any] | Mapping[Dice, Any]

MAX_ROLLS = 100
MAX_TERMS = 5_000_000  # entries in the keep table, times rolls


class BestTurn:
    """The best way to play one turn. Make one with ``best_turn``."""

    def __init__(self, table: KeepTable, means: list[dict[Dice, sp.Rational]]) -> None:
        self._table = table
        self._means = means  # means[n][keep]: its worth if n more rerolls follow the next
        #: The mean payoff under best play, before the first roll.
        self.value = means[-1][()]

    def keep_values(self, roll: Iterable[int], rerolls: int) -> dict[Dice, sp.Rational]:
        """The mean payoff of each keep within the roll, best first. In a tie, hold more dice."""
        means = self._means[whole("The number of rerolls", rerolls, 1, len(self._means) - 1) - 1]
        keeps = self._table.keeps_of(roll)
        ranked = sorted(keeps, key=lambda keep: (means[keep], len(keep), keep), reverse=True)
        return {keep: means[keep] for keep in ranked}

    def best_keep(self, roll: Iterable[int], rerolls: int) -> Dice:
        """The dice to hold from this roll, with this many rerolls left."""
        return next(iter(self.keep_values(roll, rerolls)))

    def __repr__(self) -> str:
        return f"<best turn of {len(self._means)} rolls, worth {self.value}>"


def best_turn(payoff: Payoff, rolls: int = 3, dice: int = 5, faces: int = 6) -> BestTurn:
    """Play for the greatest mean payoff, which is a function or dictionary of the sorted roll.

    A turn may have up to 100 rolls, and the keep table's entries times the rolls may be up to
    five million. True counts as 1, and a decimal counts as the fraction that it prints as.

    >>> turn = best_turn(sum)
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
    worth = {roll: _paid(payoff, roll) for roll in table.rolls}
    outcomes = {keep: table.outcomes(keep) for keep in progress(table.keeps, "Listing outcomes")}
    offers = {roll: table.keeps_of(roll) for roll in table.rolls}
    means = []
    for _ in progress(range(rolls), "Working backwards"):
        mean = {
            keep: sum(chance * worth[roll] for roll, chance in after.items())
            for keep, after in outcomes.items()
        }
        worth = {roll: max(mean[keep] for keep in keeps) for roll, keeps in offers.items()}
        means.append(mean)
    return BestTurn(table, means)


def _paid(payoff: Payoff, roll: Dice) -> sp.Rational:
    if isinstance(payoff, Mapping):
        amount = payoff.get(roll)
    elif callable(payoff):
        amount = payoff(roll)
    else:
        raise ValueError(
            f"The payoff must be a function or dictionary of the roll, not {payoff!r}."
        )
    text = {"True": "1", "False": "0"}.get(str(amount), str(amount))
    try:
        return sp.Rational(Fraction(text))
    except ValueError:
        raise ValueError(
            f"The payoff for {roll} must be a whole number, fraction or decimal, not {amount!r}."
        ) from None
