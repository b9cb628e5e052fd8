"""The boxes of the Yahtzee and Yatzy scorecards, and what a roll scores in each."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from .._checks import whole
from ..dice.rolls import Dice, multisets

MAX_POINTS = 1_000
ROLLS = multisets(5, 6)
PLACES = {roll: place for place, roll in enumerate(ROLLS)}
UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
FIVE_ALIKE = ("yahtzee", "yatzy")


class Box(NamedTuple):
    """A box's name, its score for a sorted roll, and any fixed score for a joker."""

    name: str
    score: Callable[[Dice], int]
    joker_score: int | None = None

    @property
    def scores(self) -> set[int]:
        """Every score that the box could hold."""
        return {*map(self.score, ROLLS), *([] if self.joker_score is None else [self.joker_score])}


@dataclass(frozen=True)
class ScoreTable:
    """A score for each roll. Unlike a function, it can be compared and pickled."""

    points: tuple[int, ...]

    def __call__(self, roll: Dice) -> int:
        return self.points[PLACES[tuple(sorted(roll))]]


def tabulated(box: Box) -> Box:
    """The same box, with its score for every roll worked out and checked."""
    if isinstance(box.score, ScoreTable):
        return box
    points = (
        whole(f"The score of {roll} in {box.name}", box.score(roll), 0, MAX_POINTS)
        for roll in ROLLS
    )
    return box._replace(score=ScoreTable(tuple(points)))


def alike(roll: Dice, count: int) -> list[int]:
    """The faces that show on at least this many dice, highest first."""
    return sorted({face for face in roll if roll.count(face) >= count}, reverse=True)


def has_run(roll: Dice, length: int) -> bool:
    """Whether the roll holds this many faces in a row. A repeated face does no harm."""
    return any(set(range(low, low + length)) <= set(roll) for low in roll)


def is_house(roll: Dice) -> bool:
    """Whether the roll is three of one face and two of another."""
    return sorted(Counter(roll).values()) == [2, 3]


def _groups(roll: Dice, size: int, groups: int = 1) -> int:
    """The total of the highest groups of matching dice, each of a different face."""
    faces = alike(roll, size)[:groups]
    return size * sum(faces) if len(faces) == groups else 0


def _upper_box(face: int) -> Box:
    return Box(UPPER[face - 1], lambda roll: face * roll.count(face))


UPPER_BOXES = tuple(_upper_box(face) for face in range(1, 7))

YAHTZEE_BOXES = (
    *UPPER_BOXES,
    Box("three_of_a_kind", lambda roll: sum(roll) if alike(roll, 3) else 0),
    Box("four_of_a_kind", lambda roll: sum(roll) if alike(roll, 4) else 0),
    Box("full_house", lambda roll: 25 if is_house(roll) else 0, joker_score=25),
    Box("small_straight", lambda roll: 30 if has_run(roll, 4) else 0, joker_score=30),
    Box("large_straight", lambda roll: 40 if has_run(roll, 5) else 0, joker_score=40),
    Box("yahtzee", lambda roll: 50 if alike(roll, 5) else 0),
    Box("chance", sum),
)

YATZY_BOXES = (
    *UPPER_BOXES,
    Box("one_pair", lambda roll: _groups(roll, 2)),
    Box("two_pairs", lambda roll: _groups(roll, 2, groups=2)),
    Box("three_of_a_kind", lambda roll: _groups(roll, 3)),
    Box("four_of_a_kind", lambda roll: _groups(roll, 4)),
    Box("small_straight", lambda roll: 15 if roll == (1, 2, 3, 4, 5) else 0),
    Box("large_straight", lambda roll: 20 if roll == (2, 3, 4, 5, 6) else 0),
    Box("full_house", lambda roll: sum(roll) if is_house(roll) else 0),
    Box("chance", sum),
    Box("yatzy", lambda roll: 50 if alike(roll, 5) else 0),
)
