"""The rules of a game, as data that you can change."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from .._checks import listed, whole
from .._tables import html_table
from ..dice.rolls import Dice, read_roll
from .boxes import FIVE_ALIKE, MAX_POINTS, YAHTZEE_BOXES, YATZY_BOXES, Box, tabulated

JOKERS = ("forced", "free", "none")
MAX_BOXES = 16
MAX_THRESHOLD = 150


@dataclass(frozen=True)
class Rules:
    """A game of five dice and up to 16 boxes. Vary one with ``dataclasses.replace``.

    Points and bonuses are whole numbers up to 1,000, and the threshold may be up to 150.

    >>> house = [3, 3, 5, 5, 5]
    >>> y.YAHTZEE.score("full_house", house), y.YATZY.score("full_house", house)
    (25, 21)
    >>> from dataclasses import replace
    >>> replace(y.YAHTZEE, joker="free").joker
    'free'
    """

    #: The boxes, in the order of the card. Change them with ``with_box`` and ``only``.
    boxes: tuple[Box, ...] = field(repr=False)
    #: The points for reaching ``upper_threshold`` in the boxes from ones to sixes.
    upper_bonus: int
    #: The subtotal that earns the upper bonus.
    upper_threshold: int = 63
    #: What five alike may do once its own box is filled: "forced", "free" or "none".
    joker: str = "none"
    #: The extra points for five alike when its own box already holds a score.
    yahtzee_bonus: int = 0

    def __post_init__(self) -> None:
        boxes = listed("the boxes", self.boxes, "YAHTZEE.boxes")
        if not all(isinstance(box, Box) for box in boxes):
            raise ValueError("To change the boxes, use the methods with_box and only.")
        vars(self).update(
            boxes=tuple(map(tabulated, boxes)),
            upper_bonus=whole("The upper bonus", self.upper_bonus, 0, MAX_POINTS),
            upper_threshold=whole("The threshold", self.upper_threshold, 1, MAX_THRESHOLD),
            yahtzee_bonus=whole("The Yahtzee bonus", self.yahtzee_bonus, 0, MAX_POINTS),
        )
        whole("The number of boxes", len(self.boxes), 1, MAX_BOXES)
        if len(set(self.box_names)) < len(boxes) or set(FIVE_ALIKE) <= set(self.box_names):
            raise ValueError("A card has each box once, and not both a yahtzee and a yatzy box.")
        if self.joker not in JOKERS:
            raise ValueError(f"The joker must be one of {JOKERS}, not {self.joker!r}.")

    @cached_property
    def box_names(self) -> tuple[str, ...]:
        """The names of the boxes, in the order of the card."""
        return tuple(box.name for box in self.boxes)

    @cached_property
    def yahtzee_box(self) -> str | None:
        """The name of the box for five alike, if the card has one."""
        return next((name for name in self.box_names if name in FIVE_ALIKE), None)

    def score(self, box: str, roll: Iterable[int]) -> int:
        """What the roll scores in the box, with no joker and no bonus."""
        return self._box(box).score(read_roll(roll, 5, 6))

    def with_box(
        self, name: str, score: Callable[[Dice], int], joker_score: int | None = None
    ) -> "Rules":
        """These rules with one box changed or added. ``score`` takes a sorted roll.

        A joker earns ``joker_score`` there if you give one, and the ordinary score if not.
        Capitals and spaces do not make a new box: ``"Full House"`` changes ``full_house``.

        >>> y.YATZY.with_box("chance", max).score("chance", [1, 2, 2, 4, 6])
        6
        """
        if not isinstance(name, str) or not callable(score):
            raise ValueError("Give the box's name, and then a function of the roll.")
        if joker_score is not None:
            joker_score = whole("A joker's score", joker_score, 0, MAX_POINTS)
        if known := self._find(name):
            name = known.name
        boxes = {box.name: box for box in self.boxes} | {name: Box(name, score, joker_score)}
        return replace(self, boxes=tuple(boxes.values()))

    def only(self, *boxes: str) -> "Rules":
        """These rules for a shorter card, with just the boxes named."""
        names = self.read_boxes(boxes)
        return replace(self, boxes=tuple(box for box in self.boxes if box.name in names))

    def read_boxes(self, names: Iterable[str]) -> tuple[str, ...]:
        """The boxes as the card spells them and in its order, provided that each is on it."""
        given = {self._box(name).name for name in listed("the boxes", names, '["chance"]')}
        return tuple(name for name in self.box_names if name in given)

    def _box(self, name: str) -> Box:
        if box := self._find(name):
            return box
        raise ValueError(f"{name!r} is not a box. The boxes are {list(self.box_names)}.")

    def _find(self, name: str) -> Box | None:
        """The box of this name. Failing that, "Full House" will do for "full_house"."""
        if name in self.box_names:
            return self.boxes[self.box_names.index(name)]
        return next((box for box in self.boxes if _letters(box.name) == _letters(name)), None)

    def _repr_html_(self) -> str:
        rows = [
            ("boxes", ", ".join(self.box_names)),
            ("upper bonus", f"{self.upper_bonus} at {self.upper_threshold}"),
            ("joker", self.joker),
            ("Yahtzee bonus", self.yahtzee_bonus),
        ]
        return html_table("The rules", ["rule", "setting"], rows)


def _letters(name: object) -> str:
    """The name without capitals or gaps, but for a gap that keeps two numbers apart."""
    return re.sub(r"(?<!\d)[\s_-]|[\s_-](?!\d)", "", str(name)).casefold()


YAHTZEE = Rules(YAHTZEE_BOXES, upper_bonus=35, joker="forced", yahtzee_bonus=100)
YATZY = Rules(YATZY_BOXES, upper_bonus=50)
