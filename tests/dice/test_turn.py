from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest
import sympy as sp

import yahtzee_lib as y


@pytest.mark.parametrize(
    ("box", "chance"),
    [
        ("yahtzee", "347897/7558272"),
        ("large_straight", "319695199/1224440064"),
        ("small_straight", "753572225/1224440064"),
        ("full_house", "5485535/15116544"),
    ],
)
def test_best_chances(box, chance):
    assert y.best_turn(lambda roll: y.YAHTZEE.score(box, roll) > 0).value == sp.S(chance)


@pytest.mark.parametrize("seed", range(3))
def test_against_ordered_dice_and_masks(seed):
    rng = Random(seed)
    prize = {roll: Fraction(rng.randint(-50, 50), 7) for roll in y.KeepTable(3, 3).rolls}

    def mean(choices, rerolls):
        results = [value(after, rerolls) for after in product(*choices)]
        return sum(results) / len(results)

    @cache
    def value(roll, rerolls):
        if not rerolls:
            return prize[tuple(sorted(roll))]
        masks = product(*([[face], [1, 2, 3]] for face in roll))
        return max(mean(choices, rerolls - 1) for choices in masks)

    turn = y.best_turn(prize, rolls=4, dice=3, faces=3)
    assert turn.value == mean([[1, 2, 3]] * 3, 3)
    for roll, rerolls in product(prize, (1, 2, 3)):
        keep = turn.best_keep(roll, rerolls)
        choices = [[face] for face in keep] + [[1, 2, 3]] * (3 - len(keep))
        assert mean(choices, rerolls - 1) == value(roll, rerolls)


def test_a_counter_pays_nothing_for_a_roll_that_it_lacks():
    assert y.best_turn(Counter([(6,) * 5])).value == (1 - sp.Rational(5, 6) ** 3) ** 5


def test_payoffs_of_any_kind_of_number():
    assert y.best_turn(np.sum).value == sp.Rational(70, 3)
    assert y.best_turn(lambda roll: roll[0] / 10, rolls=1, dice=1).value == sp.Rational(7, 20)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: y.best_turn(lambda roll: None), r"payoff for \(1, 1, 1, 1, 1\)"),
        (lambda: y.best_turn({(1,): 2}, dice=1), r"no payoff for \(2,\)"),
        (lambda: y.best_turn(5), "function or dictionary"),
        (lambda: y.best_turn(sum, dice=20), "limit"),
        (lambda: y.best_turn(sum, rolls=0), "number of rolls"),
        (lambda: y.best_turn(sum).best_keep([1] * 5, 3), "number of rerolls"),
    ],
)
def test_impossible_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
