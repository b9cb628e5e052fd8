"""The keeps and the rules as arrays of whole numbers, for the compiled loops.

A *card* is a number whose bit b is 1 while box b is open.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..boxes import UPPER
from ..keeps import KeepTable
from ..rules import ROLLS, Rules

Ints = NDArray[np.int64]
Links = NDArray[np.uint16]  # indices of keeps
Floats = NDArray[np.float64]

TABLE = KeepTable(dice=5, faces=6)
KEEPS = len(TABLE.keeps)
FIRST_ROLL = KEEPS - len(ROLLS)  # the rolls are the last of the keeps
ILLEGAL = -1


def _smaller(keep: tuple[int, ...]) -> list[int]:
    """The keeps with one die fewer, repeated to fill five places."""
    fewer = [TABLE.index(keep[:i] + keep[i + 1 :]) for i in range(len(keep))] or [0]
    return (fewer * 5)[:5]


LARGER = np.array(
    [[TABLE.index((*keep, face)) for face in range(1, 7)] for keep in TABLE.keeps[:FIRST_ROLL]],
    dtype=np.uint16,
)
SMALLER = np.array([_smaller(keep) for keep in TABLE.keeps], dtype=np.uint16)
ALIKE_FACE = np.array([roll[0] if roll[0] == roll[-1] else 0 for roll in ROLLS])


class Arrays(NamedTuple):
    """All that the loops need to know."""

    larger: Links  # [keep, face - 1]: the keep with that die added
    smaller: Links  # [keep, die]: the keep with that die taken away
    alike_face: Ints  # [roll]: the face of five alike, and 0 for any other roll
    points: Ints  # [roll, box]
    alike_points: NDArray[np.int16]  # [card, face - 1, box]: for five alike, or ILLEGAL
    is_upper: NDArray[np.bool_]  # [box]
    most: Ints  # [box]: the most that it could hold
    highest: Ints  # [card]: the highest subtotal possible, capped at the threshold
    threshold: int
    yahtzee_box: int  # its place on the card, or -1 if it earns no bonus
    yahtzee_bonus: int


def open_boxes_of(rules: Rules, card: int) -> list[str]:
    """The names of the card's open boxes."""
    return [name for box, name in enumerate(rules.box_names) if card >> box & 1]


def cards_by_level(rules: Rules) -> list[Ints]:
    """The cards with no open box, those with one, and so on."""
    cards = np.arange(2 ** len(rules.boxes))
    return [cards[np.bitwise_count(cards) == level] for level in range(len(rules.boxes) + 1)]


def arrays_of(rules: Rules) -> Arrays:
    """Ask the rules about every case once, so that the loops need know no rules of their own."""
    names = rules.box_names
    points = np.array([[rules.score(name, roll) for name in names] for roll in ROLLS])
    is_upper = np.array([name in UPPER for name in names])
    is_open = np.arange(2 ** len(names))[:, None] >> np.arange(len(names)) & 1
    most = np.array([max(rules._scores(box)) for box in rules.boxes])
    highest = np.minimum((1 - is_open) @ (most * is_upper), rules.upper_threshold)

    alike_points = np.tile(points[ALIKE_FACE > 0].astype(np.int16), (len(is_open), 1, 1))
    yahtzee_box = names.index(rules._yahtzee_box) if rules._yahtzee_box else -1
    if rules.joker != "none" and yahtzee_box >= 0:
        for card in np.flatnonzero(is_open[:, yahtzee_box] == 0).tolist():
            open_boxes = open_boxes_of(rules, card)
            for face in range(1, 7):
                choices = rules._choices((face,) * 5, open_boxes)
                alike_points[card, face - 1] = [choices.get(name, ILLEGAL) for name in names]

    return Arrays(
        LARGER,
        SMALLER,
        ALIKE_FACE,
        points,
        alike_points,
        is_upper,
        most,
        highest,
        rules.upper_threshold,
        yahtzee_box if rules.yahtzee_bonus else -1,
        rules.yahtzee_bonus,
    )
