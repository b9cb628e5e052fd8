"""A solved game, and the questions that it can answer (chapters 9 and 10)."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._checks import whole
from .._progress import progress
from ..rolls import Dice, read_roll
from ..rules import Rules
from ..situation import Situation, written
from .arrays import TABLE, Arrays, Floats, arrays_of, cards_by_level

if TYPE_CHECKING:
    from .forward import Outcome


class Option(NamedTuple):
    """One move. Either ``keep`` or ``box`` is None."""

    #: The mean of the points still to come, with perfect play afterwards.
    value: float
    #: How far that falls short of the best move.
    loss: float
    keep: Dice | None
    box: str | None

    @property
    def move(self) -> Dice | str:
        """The keep or the box, as a strategy would return it."""
        return self.box or self.keep or ()

    def __repr__(self) -> str:
        action = f"keep {self.keep}" if self.box is None else f"score {self.box}"
        return f"<{action}: {self.value:.4f}, loses {self.loss:.4f}>"


class Game:
    """The value of every position under perfect play. Make one with ``solve``.

    >>> from yahtzee_lib import YAHTZEE
    >>> game = solve(YAHTZEE.only("chance", "yahtzee"))
    >>> game.options([1, 1, 6, 6, 6], rerolls=2, open_boxes=["chance"])[0]
    <keep (6, 6, 6): 26.5000, loses 0.0000>
    """

    def __init__(self, rules: Rules, arrays: Arrays, values: Floats) -> None:
        #: The rules that were solved.
        self.rules = rules
        self._arrays, self._values = arrays, values
        self._bits = {name: 1 << box for box, name in enumerate(rules.box_names)}
        self._tables = lru_cache(maxsize=256)(self._work_turn)
        self._subtotals = lru_cache(maxsize=256)(rules._subtotals)
        #: The mean final score.
        self.expected_score = self.value()

    def value(
        self, open_boxes: Iterable[str] | None = None, upper: int = 0, yahtzee_scored: bool = False
    ) -> float:
        """The mean of the points still to come, before a turn's first roll."""
        boxes, upper, scored = self._checked_card(open_boxes, upper, yahtzee_scored)
        return float(self._values[self._index(boxes, upper, scored)]) - self._earned(upper)

    def options(
        self,
        roll: Iterable[int],
        rerolls: int = 2,
        open_boxes: Iterable[str] | None = None,
        upper: int = 0,
        yahtzee_scored: bool = False,
    ) -> list[Option]:
        """Every legal box and keep, best first. In a tie, boxes come first, then larger keeps.

        ``open_boxes=None`` is an empty card. ``upper`` is the total in the upper boxes, and
        ``yahtzee_scored`` says that the Yahtzee box holds 50. A bonus already earned is not
        counted again. Holding all five dice is a keep too: it wastes a reroll.
        """
        roll, rerolls = read_roll(roll, 5, 6), whole("The number of rerolls", rerolls, 0, 2)
        boxes, upper, scored = self._checked_card(open_boxes, upper, yahtzee_scored)
        if not boxes:
            raise ValueError("No box is open, so the game is over.")
        return self._ranked(Situation(self.rules, roll, rerolls, boxes, upper, scored))

    def best_move(self, now: Situation) -> Dice | str:
        """Perfect play, as a strategy for ``simulate_strategy``."""
        return self._ranked(now)[0].move

    @cached_property
    def outcome(self) -> "Outcome":
        """The distribution of the final score, and how each box fares. It is not simulated."""
        from .forward import follow

        return follow(self.rules, self._arrays, self._values)

    def _ranked(self, now: Situation) -> list[Option]:
        moves: list[tuple[float, Dice | None, str | None]] = []
        card, scored, capped = self._index(now.open_boxes, now.upper, now.yahtzee_scored)
        for box in now.points:
            gain, upper, now_scored = written(now, box)
            _, flag, subtotal = self._index((), upper, now_scored)
            later = self._values.item(card - self._bits[box], flag, subtotal)
            moves.append((gain + later - self._earned(upper), None, box))
        if now.rerolls:
            worth, earned = self._tables(card, scored, capped)[now.rerolls], self._earned(now.upper)
            moves += [(worth[index] - earned, keep, None) for index, keep in _keeps(now.roll)]
        # Rounding lets equal values tie, whatever order their sums were done in.
        moves = [(round(value, 11), keep, box) for value, keep, box in moves]
        moves.sort(key=lambda move: -move[0])
        return [Option(value, moves[0][0] - value, keep, box) for value, keep, box in moves]

    def _work_turn(self, card: int, scored: int, upper: int) -> list[list[float]]:
        from .kernel import turn_tables

        return turn_tables(self._values, card, scored, upper, 1, self._arrays)[:, :, 0].tolist()

    def _index(self, boxes: Iterable[str], upper: int, scored: bool) -> tuple[int, int, int]:
        card = sum(self._bits[box] for box in boxes)
        flag = scored and self._arrays.yahtzee_box >= 0
        return card, int(flag), min(upper, self.rules.upper_threshold)

    def _earned(self, upper: int) -> int:
        """The stored values pay the upper bonus at the end, so they still include one earned."""
        return self.rules.upper_bonus * (upper >= self.rules.upper_threshold)

    def _checked_card(
        self, open_boxes: Iterable[str] | None, upper: int, scored: bool
    ) -> tuple[tuple[str, ...], int, bool]:
        rules = self.rules
        boxes = rules.box_names if open_boxes is None else rules._named(open_boxes)
        totals = self._subtotals(boxes)
        upper = whole("With these boxes open, the upper total", upper, 0, max(totals))
        if upper not in totals and upper != rules.upper_threshold:
            raise ValueError(f"The upper boxes that are filled cannot add up to {upper}.")
        if scored not in (True, False):
            raise ValueError(f"yahtzee_scored must be True or False, not {scored!r}.")
        if scored and (rules._yahtzee_box is None or rules._yahtzee_box in boxes):
            raise ValueError("yahtzee_scored is True, but the Yahtzee box has not been filled.")
        return boxes, upper, bool(scored)

    def __repr__(self) -> str:
        return f"<solved game of {len(self._bits)} boxes, worth {self.expected_score:.4f}>"


def solve(rules: Rules) -> Game:
    """Work out perfect play, from the full card back to the empty one.

    It uses every core, or as many as the environment variable NUMBA_NUM_THREADS says.
    """
    if not isinstance(rules, Rules):
        raise ValueError(f"Give rules such as YAHTZEE or YATZY, not {rules!r}.")
    from numba import config

    from .kernel import solve_cards

    arrays, threshold = arrays_of(rules), rules.upper_threshold
    # Columns past the threshold let the loops add points to a subtotal without capping it.
    values = np.zeros((len(arrays.highest), 1 + (arrays.yahtzee_box >= 0), 2 * threshold + 8))
    values[0, :, threshold:] = rules.upper_bonus
    with ThreadPoolExecutor(config.NUMBA_NUM_THREADS) as pool:  # type: ignore[attr-defined]
        for cards in progress(cards_by_level(rules)[1:], "Solving"):
            shares = np.array_split(cards, 1 + len(cards) // 64)
            list(pool.map(lambda share: solve_cards(values, share, arrays), shares))
    return Game(rules, arrays, values)


@cache
def _keeps(roll: Dice) -> list[tuple[int, Dice]]:
    """The roll's keeps with their indices: largest first, but holding everything last."""
    keeps = TABLE.keeps_of(roll)
    return [(TABLE.index(keep), keep) for keep in (*reversed(keeps[:-1]), roll)]
