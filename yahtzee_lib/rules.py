"""The rules of a game, as data that you can change (chapter 9)."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from ._checks import whole
from ._tables import html_table
from .boxes import FIVE_ALIKE, UPPER, YAHTZEE_BOXES, YATZY_BOXES, Box
from .rolls import Dice, multisets, read_roll

ROLLS = multisets(5, 6)
JOKERS = ("forced", "free", "none")
MAX_BOXES = 16
MAX_POINTS = 1_000
MAX_THRESHOLD = 150


@dataclass(frozen=True)
class Rules:
    """A game of five dice and up to 16 boxes. Vary one with ``dataclasses.replace``.

    Points and bonuses are whole numbers up to 1,000, and the threshold may be up to 150.

    >>> YAHTZEE.score("full_house", [3, 3, 5, 5, 5]), YATZY.score("full_house", [3, 3, 5, 5, 5])
    (25, 21)
    >>> replace(YAHTZEE, joker="free").joker
    'free'
    """

    boxes: tuple[Box, ...] = field(repr=False)
    #: The points for reaching ``upper_threshold`` in the boxes from ones to sixes.
    upper_bonus: int
    upper_threshold: int = 63
    #: What five alike may do once its own box is filled: "forced", "free" or "none".
    joker: str = "none"
    #: The extra points for five alike when its own box already holds a score.
    yahtzee_bonus: int = 0

    def __post_init__(self) -> None:
        if not all(isinstance(box, Box) for box in self.boxes):
            raise ValueError("To change the boxes, use the methods with_box and only.")
        vars(self).update(
            boxes=tuple(self.boxes),
            upper_bonus=whole("The upper bonus", self.upper_bonus, 0, MAX_POINTS),
            upper_threshold=whole("The threshold", self.upper_threshold, 1, MAX_THRESHOLD),
            yahtzee_bonus=whole("The Yahtzee bonus", self.yahtzee_bonus, 0, MAX_POINTS),
        )
        whole("The number of boxes", len(self.boxes), 1, MAX_BOXES)
        if len(self._points) < len(self.boxes) or set(FIVE_ALIKE) <= set(self.box_names):
            raise ValueError("A card has each box once, and not both a yahtzee and a yatzy box.")
        if self.joker not in JOKERS:
            raise ValueError(f"The joker must be one of {JOKERS}, not {self.joker!r}.")

    @cached_property
    def box_names(self) -> tuple[str, ...]:
        """The names of the boxes, in the order of the card."""
        return tuple(box.name for box in self.boxes)

    def score(self, box: str, roll: Iterable[int]) -> int:
        """What the roll scores in the box, with no joker and no bonus."""
        [name] = self._named([box])
        return self._points[name][read_roll(roll, 5, 6)]

    def with_box(
        self, name: str, score: Callable[[Dice], int], joker_score: int | None = None
    ) -> "Rules":
        """These rules with one box changed or added. ``score`` takes a sorted roll.

        A joker earns ``joker_score`` there if you give one, and the ordinary score if not.

        >>> YATZY.with_box("chance", max).score("chance", [1, 2, 2, 4, 6])
        6
        """
        if not isinstance(name, str) or not callable(score):
            raise ValueError("Give the box's name, and then a function of the roll.")
        if joker_score is not None:
            joker_score = whole("A joker's score", joker_score, 0, MAX_POINTS)
        boxes = {box.name: box for box in self.boxes} | {name: Box(name, score, joker_score)}
        return replace(self, boxes=tuple(boxes.values()))

    def only(self, *boxes: str) -> "Rules":
        """These rules for a shorter card, with just the boxes named."""
        names = self._named(boxes)
        return replace(self, boxes=tuple(box for box in self.boxes if box.name in names))

    def _choices(self, roll: Dice, open_boxes: Collection[str]) -> dict[str, int]:
        """The boxes in which the roll may be written, each with its points before any bonus."""
        points = {name: self._points[name][roll] for name in open_boxes}
        if self.joker == "none" or not self._is_extra_yahtzee(roll, open_boxes):
            return points
        own_box = UPPER[roll[0] - 1]
        if own_box in points:
            return {own_box: points[own_box]} if self.joker == "forced" else points
        for box in self.boxes:
            if box.name in points and box.joker_score is not None:
                points[box.name] = box.joker_score
        lower = {name: points[name] for name in points if name not in UPPER}
        return lower if lower and self.joker == "forced" else points

    def _is_extra_yahtzee(self, roll: Dice, open_boxes: Collection[str]) -> bool:
        """Whether the roll is five alike, and the box for that is already filled."""
        box = self._yahtzee_box
        return roll[0] == roll[-1] and box is not None and box not in open_boxes

    def _subtotals(self, open_boxes: Collection[str]) -> set[int]:
        """Every total that the filled upper boxes could have."""
        totals = {0}
        for box in self.boxes:
            if box.name in UPPER and box.name not in open_boxes:
                totals = {total + points for points in self._scores(box) for total in totals}
        return totals

    def _scores(self, box: Box) -> set[int]:
        """Every score that the box could hold."""
        joker = [] if box.joker_score is None else [box.joker_score]
        return {*self._points[box.name].values(), *joker}

    @cached_property
    def _yahtzee_box(self) -> str | None:
        return next((name for name in self.box_names if name in FIVE_ALIKE), None)

    @cached_property
    def _points(self) -> dict[str, dict[Dice, int]]:
        return {
            name: {
                roll: whole(f"The score of {roll} in {name}", score(roll), 0, MAX_POINTS)
                for roll in ROLLS
            }
            for name, score, _ in self.boxes
        }

    def _named(self, boxes: Iterable[str]) -> tuple[str, ...]:
        """The boxes in the order of the card, provided that each is on it."""
        if isinstance(boxes, str) or not isinstance(boxes, Iterable):
            raise ValueError(f'Give the boxes as a list such as ["chance"], not {boxes!r}.')
        given = list(boxes)
        for name in given:
            if name not in self.box_names:
                raise ValueError(f"{name!r} is not a box. The boxes are {list(self.box_names)}.")
        return tuple(name for name in self.box_names if name in given)

    def _repr_html_(self) -> str:
        rows = [
            ("boxes", ", ".join(self.box_names)),
            ("upper bonus", f"{self.upper_bonus} at {self.upper_threshold}"),
            ("joker", self.joker),
            ("Yahtzee bonus", self.yahtzee_bonus),
        ]
        return str(html_table("The rules", ["rule", "setting"], rows))


YAHTZEE = Rules(YAHTZEE_BOXES, upper_bonus=35, joker="forced", yahtzee_bonus=100)
YATZY = Rules(YATZY_BOXES, upper_bonus=50)
