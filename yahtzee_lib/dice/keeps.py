"""The dice that you can keep, and the rolls that each keep leads to."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from math import comb

import sympy as sp

from .._tables import html_table
from .rolls import Dice, checked_size, multisets, orderings, read_dice, read_roll

MAX_KEEPS = 250_000


class KeepTable:
    """Every roll and every keep, as sorted tuples. There may be up to 250,000 keeps.

    >>> table = y.KeepTable(dice=5, faces=6)
    >>> len(table.rolls), len(table.keeps), len(table.keeps_of([2, 3, 2, 5, 2]))
    (252, 462, 16)
    >>> table.outcomes([6, 6, 6, 6])[6, 6, 6, 6, 6]
    1/6
    """

    def __init__(self, dice: int = 5, faces: int = 6) -> None:
        self.dice, self.faces = dice, faces = checked_size(dice, faces)
        if (count := comb(dice + faces, dice)) > MAX_KEEPS:
            raise ValueError(
                f"{dice} dice with {faces} faces have {count:,} keeps, "
                f"and the limit is {MAX_KEEPS:,}. Use fewer dice or faces."
            )
        #: Every roll, in dictionary order.
        self.rolls = multisets(dice, faces)
        #: Every keep: shortest first, then in dictionary order. The rolls come last.
        self.keeps = tuple(keep for size in range(dice + 1) for keep in multisets(size, faces))
        self._index = {keep: i for i, keep in enumerate(self.keeps)}

    def index(self, keep: Iterable[int]) -> int:
        """The keep's place in ``keeps``, counting from 0."""
        return self._index[self._read_keep(keep)]

    def keeps_of(self, roll: Iterable[int]) -> tuple[Dice, ...]:
        """The distinct keeps within a roll, from no dice to all of them."""
        counts = Counter(read_roll(roll, self.dice, self.faces))
        # A keep is a choice, for each face, of how many of its dice stay.
        choices = ([(face,) * n for n in range(count + 1)] for face, count in counts.items())
        keeps = (sum(groups, ()) for groups in product(*choices))
        return tuple(sorted(keeps, key=self._index.__getitem__))

    def outcomes(self, keep: Iterable[int]) -> dict[Dice, sp.Rational]:
        """The chance of each roll that can follow when you hold the keep and roll the rest."""
        held = self._read_keep(keep)
        free = self.dice - len(held)
        return {
            tuple(sorted(held + new)): sp.Rational(orderings(new), self.faces**free)
            for new in multisets(free, self.faces)
        }

    def _read_keep(self, keep: Iterable[int]) -> Dice:
        held = read_dice(keep, self.faces)
        if len(held) > self.dice:
            raise ValueError(f"You cannot keep {len(held)} dice out of {self.dice}.")
        return held

    def __repr__(self) -> str:
        return f"KeepTable(dice={self.dice}, faces={self.faces})"

    def _repr_html_(self) -> str:
        sizes = Counter(map(len, self.keeps))
        rows = ((size, count, sizes[self.dice - size]) for size, count in sizes.items())
        caption = f"{len(self.keeps):,} keeps and {len(self.rolls):,} rolls"
        return html_table(caption, ["dice kept", "keeps", "outcomes of each"], rows)
