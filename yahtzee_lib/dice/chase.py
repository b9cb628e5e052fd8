"""The chase: keep the commonest face and reroll the rest until all match."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb

import sympy as sp

from .._tables import html_table
from ..probability.chain import AbsorbingChain
from .rolls import checked_size


@dataclass(frozen=True)
class Chase:
    """The chase with up to 60 dice of up to 100 faces. A state is how many dice you hold.

    >>> chase = y.Chase(dice=5, faces=6)
    >>> chase.p(2, 3), chase.expected_rolls(), chase.within(3)
    (10/27, 191283/17248, 347897/7558272)
    """

    #: The number of dice.
    dice: int = 5
    #: The number of faces on each.
    faces: int = 6

    def __post_init__(self) -> None:
        dice, faces = checked_size(self.dice, self.faces)
        vars(self).update(dice=dice, faces=faces)  # plain ints: NumPy's would overflow

    @property
    def states(self) -> tuple[int, ...]:
        """0, 2, 3, ..., dice. Holding one die is no better than holding none."""
        return (0, *range(2, self.dice), self.dice)

    @cached_property
    def chain(self) -> AbsorbingChain:
        """The chase as an absorbing chain."""
        return AbsorbingChain({i: {j: self.p(i, j) for j in self.states} for i in self.states})

    def p(self, i: int, j: int) -> sp.Rational:
        """The chance that one roll takes you from holding i dice to holding j."""
        i, j = self._state(i), self._state(j)
        largest = max(j, 1)  # in state 0 the largest group is a single die
        ways = self._at_most(largest, held=i) - self._at_most(largest - 1, held=i)
        if self.dice == 1 and j == 0:  # a lone die always matches itself
            ways = 0
        return sp.Rational(ways, self.faces ** (self.dice - i))

    def expected_rolls(self, start: int = 0) -> sp.Rational:
        """The mean number of rolls still needed, counting the one that succeeds."""
        return self.chain.expected_steps(self._state(start))

    def within(self, rolls: int, start: int = 0) -> sp.Rational:
        """The chance of finishing in this many rolls or fewer."""
        return self.chain.absorbed_within(rolls, self._state(start))

    def _at_most(self, cap: int, held: int) -> int:
        """How many rolls of the free dice leave no face on more than cap dice in all."""
        free = self.dice - held
        return sum(
            comb(free, matches) * _spreads(free - matches, self.faces - 1, cap)
            for matches in range(min(free, cap - held) + 1)
        )

    def _state(self, held: int) -> int:
        if held not in self.states:
            why = " Holding one die is the same as holding none: use 0." if held == 1 else ""
            raise ValueError(f"{held!r} is not a state. The states are {list(self.states)}.{why}")
        return int(held)

    def _repr_html_(self) -> str:
        caption = f"Dice held, from one roll to the next ({self.dice} dice, {self.faces} faces)"
        rows = ([i, *(self.p(i, j) for j in self.states)] for i in self.states)
        return html_table(caption, ["from", *(f"to {j}" for j in self.states)], rows)


@lru_cache(maxsize=100_000)
def _spreads(dice: int, faces: int, cap: int) -> int:
    """How many ordered rolls of the dice show no face more than cap times."""
    if dice > faces * cap:
        return 0
    if dice <= cap:
        return faces**dice
    # Choose the dice that land on the lower half of the faces, and count each half alone.
    half = faces // 2
    return sum(
        comb(dice, low) * _spreads(low, half, cap) * _spreads(dice - low, faces - half, cap)
        for low in range(dice + 1)
    )
