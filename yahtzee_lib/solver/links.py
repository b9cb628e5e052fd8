"""The 462 keeps, numbered, with the links between each keep and those of one die more or fewer."""

from itertools import pairwise

import numpy as np

from ..dice.keeps import KeepTable
from ..dice.rolls import Dice, orderings

TABLE = KeepTable(dice=5, faces=6)
KEEPS = len(TABLE.keeps)
FIRST_ROLL = KEEPS - len(TABLE.rolls)  # the rolls are the last of the keeps


def _one_fewer(keep: Dice) -> list[int]:
    return [*dict.fromkeys(TABLE.index(keep[:i] + keep[i + 1 :]) for i in range(len(keep)))]


#: [size]: the keeps of that many dice.
OF_SIZE = [
    slice(*ends) for ends in pairwise([*(TABLE.index([1] * size) for size in range(6)), KEEPS])
]
#: [keep, face - 1]: the keep with that die added.
LARGER = np.array(
    [[TABLE.index((*keep, face)) for face in range(1, 7)] for keep in TABLE.keeps[:FIRST_ROLL]],
    dtype=np.uint16,
)
#: [keep, i]: the keeps with one die fewer, repeated to fill five places.
SMALLER = np.array([((_one_fewer(keep) or [0]) * 5)[:5] for keep in TABLE.keeps], dtype=np.uint16)
#: [keep]: how many of those are different.
FACES_IN = np.array([len(set(keep)) for keep in TABLE.keeps], dtype=np.uint8)
#: [roll]: its chance, when all five dice are thrown.
FIRST_THROW = np.array([orderings(roll) / 6**5 for roll in TABLE.rolls])
#: [face - 1]: the roll that is five of them.
ALIKE = np.array([TABLE.rolls.index((face,) * 5) for face in range(1, 7)], dtype=np.uint16)
