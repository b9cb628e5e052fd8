from collections import Counter
from itertools import combinations

import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import nhypergeom

import yahtzee_lib as y


@pytest.mark.parametrize(
    ("position", "values"),
    [
        ((20, 12, 14), "[3/5, 21/13, 21/13, 0]"),
        ((20, 6, 14), "[3/10, 3, 116279/38760, 1/38760]"),
        ((15, 6, 9), "[2/5, 16/7, 11439/5005, 1/5005]"),
    ],
)
def test_the_three_positions(position, values):
    yard, endless = y.Boneyard(*position), y.Boneyard(*position[:2])
    found = [yard.first_fit_on(1), endless.expected_draws(), yard.expected_draws()]
    assert [*found, yard.miss_probability()] == sp.S(values)


def test_runs_of_misses():
    assert y.Boneyard(20, 12).first_fit_on(2) == sp.Rational(24, 95)
    assert y.Boneyard(20, 12, 2).miss_probability() == 1 - sp.Rational(81, 95)
    assert y.Boneyard(20, 6, 5).miss_probability() == sp.Rational(1001, 7752)


@pytest.mark.parametrize("unseen", range(8))
def test_against_every_shuffle(unseen):
    for fitting in range(unseen + 1):
        firsts = [min(p, default=99) for p in combinations(range(1, unseen + 1), fitting)]
        for size in range(unseen + 1):
            yard = y.Boneyard(unseen, fitting, size)
            drawn = Counter(min(first, size) for first in firsts)
            assert yard.tiles_drawn() == {n: sp.Rational(c, len(firsts)) for n, c in drawn.items()}
            assert yard.expected_draws() * len(firsts) == sum(drawn.elements())
            assert yard.miss_probability() * len(firsts) == sum(f > size for f in firsts)
            for n in range(1, 10):
                assert yard.first_fit_on(n) * len(firsts) == firsts.count(n) * (n <= size)


@given(st.integers(1, 40), st.integers(1, 60))
def test_against_scipy(fitting, misfits):
    unseen = fitting + misfits
    yard, misses = y.Boneyard(unseen, fitting), nhypergeom(unseen, misfits, 1)
    assert float(yard.expected_draws()) == pytest.approx(misses.mean() + 1)
    assert float(yard.first_fit_on(2)) == pytest.approx(misses.pmf(1))
    variance = fitting * (unseen + 1) * misfits / ((fitting + 1) ** 2 * (fitting + 2))
    square = sum(n * n * p for n, p in yard.tiles_drawn().items())
    assert float(square - yard.expected_draws() ** 2) == pytest.approx(variance)


def test_simulation_agrees():
    seen = y.estimate(y.simulate_draws(30_000, y.domino_set(), [4, 4], size=5, seed=3))
    assert abs(seen.mean - y.Boneyard(28, 7, 5).expected_draws()) < 4 * seen.error
    assert y.simulate_draws(2, [], [4]).tolist() == [0, 0]


@pytest.mark.parametrize("arguments", [(5, 6), (5, 2, 6), (-1, 0), (10**9, 1), (20.0, 6)])
def test_impossible_input(arguments):
    with pytest.raises(ValueError, match="must be"):
        y.Boneyard(*arguments)


def test_the_largest_pool():
    yard = y.Boneyard(10_000, 5_000)
    drawn = yard.tiles_drawn()
    assert len(drawn) == 5_001
    assert all(drawn[n] == yard.first_fit_on(n) for n in (1, 2_500, 5_001))
