"""Distributions made from others, against icepool and against listing every pair."""

import operator
import pickle
from collections import Counter
from fractions import Fraction
from itertools import combinations, count, cycle, product
from math import sqrt
from random import Random

import icepool
import numpy as np
import pytest
import sympy as sp
from scipy import stats

import yahtzee_lib as y
from yahtzee_lib import Distribution

R = sp.Rational
DIE = Distribution.of(range(1, 7))


def weights(seed, values=range(-6, 9)):
    rng = Random(seed)
    return {value: rng.randint(1, 9) for value in rng.sample(values, rng.randint(2, 5))}


def listed(operation, first, second):
    """Every pair of balls from two urns."""
    pairs = product(Counter(first).elements(), Counter(second).elements())
    counts = Counter(operation(Fraction(a), b) for a, b in pairs)
    return {value: R(n, counts.total()) for value, n in counts.items()}


@pytest.mark.parametrize("seed", range(20))
def test_against_icepool(seed):
    a, b = weights(seed), weights(-seed - 1)
    d, e, ice, other = Distribution(a), Distribution(b), icepool.Die(a), icepool.Die(b)
    for ours, theirs in [
        (d - e, ice - other),
        (d * e, ice * other),
        (d - d, ice - ice),
        (3 * d, 3 * ice),
        (d * 0, ice * 0),
        (7 - d, 7 - ice),
        (-d, -ice),
        (abs(d), abs(ice)),
        (d**2, ice**2),
        (d.maximum(e), icepool.highest(ice, other)),
        (d.minimum(e), icepool.lowest(ice, other)),
        (d.maximum(0), icepool.highest(ice, 0)),
        (Distribution.joint(d, e, d), icepool.Die([icepool.tupleize(ice, other, ice)])),
    ]:
        assert dict(ours) == {x: R(theirs.probability(x)) for x in theirs.outcomes()}
    assert d.joint(e) == Distribution.joint(d, e)
    assert float(d.sd) == pytest.approx(ice.standard_deviation())
    for x in range(-7, 10):
        assert d.cdf(x) == d.cdf(x + 0.5) == R(ice.probability("<=", x))
    for share in range(1, 21):
        assert d.quantile(R(share, 20)) == ice.quantile_low(share, 20)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", ["add", "sub", "mul", "truediv", "pow"])
def test_against_every_pair(name, seed):
    operation, nonzero = getattr(operator, name), [-3, -2, -1, 1, 2, 3, 4]
    a, b = weights(seed, nonzero), weights(-seed - 1, nonzero)
    assert dict(operation(Distribution(a), Distribution(b))) == listed(operation, a, b)
    for two in (2, np.int64(2), sp.Integer(2)):
        assert dict(operation(Distribution(a), two)) == listed(operation, a, {2: 1})
        assert dict(operation(two, Distribution(b))) == listed(operation, {2: 1}, b)


def test_decimals_stay_decimals_and_roots_stay_exact():
    assert (0.1 * DIE).chance(lambda x: x == 0.3) == (DIE - 0.1).p(2.9) == R(1, 6)
    assert (DIE.sum_of(4) / 4).variance == DIE.variance / 4
    standard = (DIE - DIE.mean) / DIE.sd
    assert (sp.simplify(standard.mean), sp.simplify(standard.variance)) == (0, 1)
    assert standard.cdf(0) == R(1, 2) and standard.maximum(0).p(0) == R(1, 2)


def test_an_event_reads_a_decimal_as_it_was_typed():
    share = Distribution.of([0, 1]).sum_of(10) / 10
    for k in range(11):
        cut, heads = k / 10, stats.binom(10, 0.5)
        for event, expected in [
            (lambda x, cut=cut: x <= cut, heads.cdf(k)),
            (lambda x, cut=cut: cut > x, heads.cdf(k - 1)),
            (lambda x, k=k: x >= R(k, 10), heads.sf(k - 1)),
            (lambda x, cut=cut: x == cut, heads.pmf(k)),
            (lambda x, cut=cut: abs(x - 0.7) <= cut, heads.cdf(7 + k) - heads.cdf(6 - k)),
        ]:
            assert float(share.chance(event)) == pytest.approx(expected)
    assert share.joint(DIE).chance(lambda pair: pair[0] == 0.3) == share.p(0.3) == R(15, 128)
    assert Distribution.of([Fraction(11, 10)]).chance(lambda x: x >= 1.1) == 1
    assert pickle.loads(pickle.dumps(share)) == share


def test_symbols():
    p, c = sp.symbols("p c")
    coin = Distribution({0: 1 - p, 1: p})
    assert sp.expand((coin - coin).variance - 2 * p * (1 - p)) == 0
    assert sp.expand(coin.maximum(coin).mean) == 2 * p - p**2
    assert (coin * coin).p(1) == p**2 and coin.cdf(0) == 1 - p
    assert (c * DIE).mean == 7 * c / 2


def test_a_quantile_at_a_step_is_the_lower_value():
    assert [DIE.quantile(share) for share in (0, 1 / 6, 0.17, 0.5, 1)] == [1, 1, 2, 3, 6]


def test_a_sample_is_seeded_and_follows_the_chances():
    total = DIE + DIE
    seen = total.sample(36_000, seed=1)
    assert seen == total.sample(36_000, seed=1) != total.sample(36_000, seed=2)
    expected = [float(36_000 * p) for p in total.values()]
    assert stats.chisquare([seen.count(x) for x in total], expected).pvalue > 0.001
    assert set(DIE.sum_of(500).sample(3)) <= set(range(500, 3001))  # its weights overflow a float


def test_many_outcomes_with_few_values():
    tiles = [sum(1 << 4 * n for n in set(tile)) for tile in y.domino_set()]  # a count in each digit
    four_alike = (bool(sum(hand) & 0x4444444) for hand in combinations(tiles, 7))
    assert Distribution.of(four_alike).p(True) == R(29113, 98670)


def test_a_count_over_its_total_is_that_fraction():
    for n in [*range(990, 1010), *Random(0).sample(range(2, 10**5), 400), 9999, 10_001]:
        assert Distribution({"win": 1 / n, "lose": (n - 1) / n}).p("win") == R(1, n)
    for n in (1001, 9999, 10_001):
        assert y.AbsorbingChain([[1 - 1 / n, 1 - (n - 1) / n], [0, 1]]).expected_steps(0) == n


def test_a_small_rounded_number_is_never_taken_for_a_decimal():
    for n in range(2, 300):
        with pytest.raises(ValueError, match="has been rounded"):
            Distribution({0: sqrt(2) / n**3, 1: 1})
    assert Distribution({0: 1 / 100_001, 1: 1}).p(0) == R(1, 100_002)
    assert Distribution({0: 0.000999000999, 1: 1}).p(0) == R(999000999, 10**12 + 999000999)


def test_a_tuple_is_a_value_only_among_tuples():
    assert Distribution.joint(DIE, DIE).p((7, 7)) == 0


@pytest.mark.parametrize(
    ("job", "way"),
    [
        (lambda: DIE > 3, "use chance"),
        (lambda: DIE <= DIE, "use chance"),
        (lambda: max(DIE, DIE), r"a\.maximum\(b\)"),
        (lambda: min(3, DIE), r"a\.minimum\(b\)"),
        (lambda: DIE + DIE == 7, r"use p\(7\)"),
        (lambda: np.var(DIE), "would drop the chances"),
        (lambda: np.random.default_rng(1).choice(DIE), "would drop the chances"),
        (lambda: DIE % 2, "Use map"),
        (lambda: 12 // DIE, "Use map"),
        (lambda: round(DIE), "Use map"),
        (lambda: 3 @ DIE, "sum_of"),
        (lambda: DIE.p((1, 2)), "use chance"),
        (lambda: DIE.p(range(1, 4)), "use chance"),
        (lambda: DIE.p({1, 2}), "use chance"),
        (lambda: DIE.p([1, 2]), "use chance"),
        (lambda: DIE / (DIE - 1), "divide by 0"),
        (lambda: (DIE - 1) ** -1, "divide by 0"),
        (lambda: DIE ** (10**9), "exponent may be up to"),
        (lambda: DIE * "two", "must be a number"),
        (lambda: Distribution.of("ab").cdf(1), "Only numbers"),
        (lambda: DIE.quantile(50), "from 0 to 1"),
        (lambda: Distribution.joint([DIE, DIE]), "one by one"),
        (lambda: Distribution.joint(*[DIE] * 9), "the limit is 1,000,000"),
        (lambda: Distribution({0: sp.Symbol("p"), 1: 1}).sample(1), "in place of the symbols"),
        (lambda: Distribution({0: sp.Symbol("p"), 1: 1}).quantile(0.5), "Only numbers"),
        (lambda: Distribution.of(cycle("ab")), "at most 10,000,000 outcomes"),
        (lambda: Distribution.of(count()), "at most 1,000,000 values"),
        (lambda: Distribution({k: R(1, k) for k in range(1, 20_001)}), "common denominator"),
    ],
)
def test_what_is_not_offered_shows_the_way(job, way):
    with pytest.raises(ValueError, match=way):
        job()
