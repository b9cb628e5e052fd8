"""Rolls as multisets, and how often each one comes up."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations_with_replacement
from math import factorial, prod

from .._checks import listed, whole

Dice = tuple[int, ...]  # faces in increasing order

MAX_DICE = 60
MAX_FACES = 100


def checked_size(dice: int, faces: int) -> tuple[int, int]:
    """The numbers of dice and faces, provided that both are within the library's limits."""
    return (
        whole("The number of dice", dice, 1, MAX_DICE),
        whole("The number of faces", faces, 1, MAX_FACES),
    )


def read_dice(dice: Iterable[int], faces: int) -> Dice:
    """The dice in increasing order, provided that each shows a face that exists."""
    showing = listed("the dice", dice, "[2, 2, 5]")
    return tuple(sorted(whole("A face", face, 1, faces) for face in showing))


def read_roll(roll: Iterable[int], dice: int, faces: int) -> Dice:
    """The roll in increasing order, provided that no die is missing or extra."""
    showing = read_dice(roll, faces)
    if len(showing) != dice:
        raise ValueError(f"A roll has {dice} dice, but {list(showing)} has {len(showing)}.")
    return showing


def multisets(dice: int, faces: int) -> tuple[Dice, ...]:
    """Every way that the dice can fall when order is ignored, in dictionary order."""
    return tuple(combinations_with_replacement(range(1, faces + 1), dice))


def orderings(dice: Dice) -> int:
    """How many ordered rolls sort to these dice: the multinomial coefficient."""
    return factorial(len(dice)) // prod(map(factorial, Counter(dice).values()))
