from collections import Counter
from itertools import product

import icepool
import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

import yahtzee_lib as y

CHASE = y.Chase()


def test_the_transition_table_and_the_means():
    assert CHASE.chain.matrix == sp.Matrix(
        sp.S("""[[5/54, 25/36, 125/648, 25/1296, 1/1296], [0, 5/9, 10/27, 5/72, 1/216],
                 [0, 0, 25/36, 5/18, 1/36], [0, 0, 0, 5/6, 1/6], [0, 0, 0, 0, 1]]""")
    )
    means = [CHASE.expected_rolls(i) for i in CHASE.states]
    assert means == sp.S("[191283/17248, 1841/176, 96/11, 6, 0]")


def test_the_visits_and_the_distribution():
    assert CHASE.chain.fundamental_matrix == sp.Matrix(
        sp.S("""[[54/49, 675/392, 1500/539, 94575/17248], [0, 9/4, 30/11, 965/176],
                 [0, 0, 36/11, 60/11], [0, 0, 0, 6]]""")
    )
    assert CHASE.chain.variance(0) == sp.Rational(12125651655, 297493504)
    done = [CHASE.within(n) for n in range(30)]
    assert done[3] == sp.Rational(347897, 7558272)
    assert max(range(1, 30), key=lambda n: done[n] - done[n - 1]) == 7
    assert done[9] < 0.5 <= done[10] and done[22] < 0.95 <= done[23]


def test_other_dice():
    means = [y.Chase(*size).expected_rolls() for size in [(3, 6), (5, 4), (6, 6), (10, 6)]]
    assert means[:3] == sp.S("[63/8, 12937/1792, 81929024/6705699]")
    assert float(means[3]) == pytest.approx(15.294399075549, abs=1e-12)


@pytest.mark.parametrize(("dice", "faces"), [(2, 1), (2, 6), (4, 3), (5, 6), (6, 4), (7, 2)])
def test_against_enumeration(dice, faces):
    chase = y.Chase(dice, faces)
    for held in chase.states:
        free = list(product(range(faces), repeat=dice - held))
        largest = Counter(max(Counter((0,) * held + new).values()) for new in free)
        for j in chase.states:
            assert chase.p(held, j) == sp.Rational(largest[j or 1], len(free))


def test_against_icepool():
    largest = icepool.d(8).pool(12).largest_count()
    for j in range(2, 13):
        assert y.Chase(12, 8).p(0, j) == largest.probability(j)


@given(st.integers(1, 14), st.integers(1, 12))
def test_rows_sum_to_one(dice, faces):
    chase = y.Chase(dice, faces)
    assert all(sum(chase.p(i, j) for j in chase.states) == 1 for i in chase.states)


def test_edge_cases():
    assert y.Chase(1, 6).expected_rolls() == y.Chase(5, 1).expected_rolls() == 1
    assert CHASE.within(0) == 0
    assert y.Chase(np.int64(30), np.int64(6)).p(0, 30) == sp.Rational(6, 6**30)


@pytest.mark.parametrize(("dice", "faces"), [(5, 6), (1, 6), (30, 6)])
def test_simulation_agrees(dice, faces):
    seen = y.estimate(y.simulate_chase(20_000, dice, faces, seed=2))
    assert abs(seen.mean - y.Chase(dice, faces).expected_rolls()) <= 4 * seen.error


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: y.Chase(0), "number of dice"),
        (lambda: y.Chase(10**9), "from 1 to 60"),
        (lambda: y.Chase(5, 2.5), "whole number"),
        (lambda: CHASE.p(1, 2), "same as holding none"),
        (lambda: CHASE.within(10**9), "number of steps"),
        (lambda: y.simulate_chase(10**9), "number of games"),
    ],
)
def test_impossible_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
