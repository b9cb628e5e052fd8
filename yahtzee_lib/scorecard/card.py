"""A scorecard between turns, and what writing a box does to it.

This is the only statement of the joker, the subtotal and the bonuses. Play, the solver's tables
and the forward pass all take them from ``Card.entries`` and ``Card.write``.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from .._checks import whole
from ..dice.rolls import Dice
from .boxes import UPPER, Box
from .rules import Rules


class Entry(NamedTuple):
    """One way to write a roll on a card."""

    #: The name of the box.
    box: str
    #: The number written in it.
    points: int
    #: Whether the roll is five alike, and the box for that is already filled.
    extra_yahtzee: bool = False


class Written(NamedTuple):
    """What comes of writing an entry."""

    #: The card that is left.
    card: "Card"
    #: The points in the box.
    points: int
    #: The upper bonus, if this entry earned it, and otherwise 0.
    upper_bonus: int
    #: The bonus for an extra Yahtzee, if this entry earned one, and otherwise 0.
    yahtzee_bonus: int

    @property
    def gain(self) -> int:
        """All that the entry adds to the score."""
        return self.points + self.upper_bonus + self.yahtzee_bonus


class Card(NamedTuple):
    """All of a scorecard that matters for the turns to come. A strategy has one in ``now.card``.

    >>> def greedy(now):  # takes the most points, counting any bonus
    ...     entries = now.card.entries(now.roll)
    ...     return max(entries, key=lambda box: now.card.write(entries[box]).gain)
    >>> game = y.solve(y.YAHTZEE.only("sixes", "chance"))
    >>> y.simulate_strategy(greedy, game, games=100, seed=1).score
    23.4 ± 1.2
    """

    #: The rules of the game.
    rules: Rules
    #: The names of the boxes still to fill, in the order of the card.
    open_boxes: tuple[str, ...]
    #: The total so far in the boxes from ones to sixes.
    upper: int = 0
    #: Whether the Yahtzee box holds a score above 0.
    yahtzee_scored: bool = False

    def entries(self, roll: Dice) -> dict[str, Entry]:
        """The boxes in which this sorted roll may be written, and its entry in each."""
        rules, own_box = self.rules, UPPER[roll[0] - 1]
        boxes = [box for box in rules.boxes if box.name in self.open_boxes]
        extra = roll[0] == roll[-1] and self.yahtzee_filled
        joker = extra and rules.joker != "none"
        if joker and rules.joker == "forced":  # its own box, or else a lower one, or else any
            own = [box for box in boxes if box.name == own_box]
            boxes = own or [box for box in boxes if box.name not in UPPER] or boxes
        wild = joker and own_box not in self.open_boxes

        def points(box: Box) -> int:
            return box.joker_score if wild and box.joker_score is not None else box.score(roll)

        return {box.name: Entry(box.name, points(box), extra) for box in boxes}

    def write(self, entry: Entry) -> Written:
        """The card that one of ``entries`` leaves, and the points and bonuses that it earns."""
        rules, (box, points, extra) = self.rules, entry
        still_open = tuple(name for name in self.open_boxes if name != box)
        upper = self.upper + points * (box in UPPER)
        scored = self.yahtzee_scored or (box == rules.yahtzee_box and points > 0)
        return Written(
            Card(rules, still_open, upper, scored),
            points,
            upper_bonus=rules.upper_bonus * (self.upper < rules.upper_threshold <= upper),
            yahtzee_bonus=rules.yahtzee_bonus * (extra and self.yahtzee_scored),
        )

    @property
    def yahtzee_filled(self) -> bool:
        """Whether the card has a box for five alike, and it is filled."""
        return self.rules.yahtzee_box is not None and self.rules.yahtzee_box not in self.open_boxes

    @property
    def subtotals(self) -> frozenset[int]:
        """Every value that ``upper`` could have, with these boxes open."""
        boxes, still_open = self.rules.boxes, self.open_boxes
        return _totals(tuple(b for b in boxes if b.name in UPPER and b.name not in still_open))


def read_card(rules: Rules, open_boxes: Iterable[str] | None, upper: int, scored: bool) -> Card:
    """The card, provided that a game could reach it. None stands for every box."""
    boxes = rules.box_names if open_boxes is None else rules.read_boxes(open_boxes)
    totals = Card(rules, boxes).subtotals
    upper = whole("With these boxes open, the upper total", upper, 0, max(totals))
    if upper not in totals and upper != rules.upper_threshold:
        raise ValueError(f"The upper boxes that are filled cannot add up to {upper}.")
    if scored not in (True, False):
        raise ValueError(f"yahtzee_scored must be True or False, not {scored!r}.")
    card = Card(rules, boxes, upper, bool(scored))
    if scored and not card.yahtzee_filled:
        raise ValueError("yahtzee_scored is True, but the Yahtzee box has not been filled.")
    return card


@lru_cache(maxsize=256)
def _totals(boxes: tuple[Box, ...]) -> frozenset[int]:
    if not boxes:
        return frozenset({0})
    others = _totals(boxes[1:])
    return frozenset(total + points for points in boxes[0].scores for total in others)
