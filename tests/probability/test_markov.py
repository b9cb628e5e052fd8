from itertools import pairwise, product
from math import prod
from random import Random

import icepool
import numpy as np
import pytest
import sympy as sp
from scipy.linalg import null_space

import yahtzee_lib as y

R = sp.Rational


def counts(seed):
    """Every state can reach state 0, so there is one closed group."""
    rng = Random(seed)
    size = rng.randint(2, 5)
    return [[rng.choice([0, 0, 1, 3]) + (j == 0) for j in range(size)] for _ in range(size)]


def matrix(seed):
    return [[R(count, sum(row)) for count in row] for row in counts(seed)]


@pytest.mark.parametrize("seed", range(20))
def test_after_against_every_route_and_icepool(seed):
    p = matrix(seed)
    now = y.MarkovChain(p).after(3, 1)
    for end in range(len(p)):
        routes = ((1, *middle, end) for middle in product(range(len(p)), repeat=2))
        assert now.p(end) == sum(prod(p[i][j] for i, j in pairwise(route)) for route in routes)
    ice = icepool.Die([1]).map(lambda i: icepool.Die(dict(enumerate(counts(seed)[i]))), repeat=3)
    assert all(now.p(end) == R(ice.probability(end)) for end in range(len(p)))


@pytest.mark.parametrize("seed", range(20))
def test_stationary_against_scipy(seed):
    chain = y.MarkovChain(matrix(seed))
    shares, size = chain.stationary(), len(chain.states)
    [vector] = null_space(np.array(matrix(seed), float).T - np.eye(size)).T
    assert np.allclose([float(shares.p(i)) for i in range(size)], vector / vector.sum())
    assert chain.after(1, shares) == shares


def test_a_cycle_never_settles_but_has_its_shares():
    chain = y.MarkovChain({"start": {"a": 1}, "a": {"b": 1}, "b": {"a": 1}})
    assert chain.after(0, "start") == {"start": 1} and chain.after(1001, "start") == {"a": 1}
    assert chain.after(1, {"a": 0.3, "b": 0.7}) == {"a": R(7, 10), "b": R(3, 10)}
    assert chain.stationary() == {"a": R(1, 2), "b": R(1, 2)}


def test_every_kind_of_matrix():
    rows = [[0.7, 0.3], [0.1, 0.9]]
    for given in (rows, np.array(rows), sp.Matrix(rows)):
        assert y.MarkovChain(given).stationary() == {0: R(1, 4), 1: R(3, 4)}


def test_symbols():
    a, b = sp.symbols("a b")
    chain = y.MarkovChain([[1 - a, a], [b, 1 - b]])
    assert chain.stationary().p(0) == b / (a + b)
    assert sp.expand(chain.after(3, 0).p(1) - (chain.matrix**3)[0, 1]) == 0


def test_a_thousand_states_in_a_ring():
    ring = y.MarkovChain({i: {(i + 1) % 1000: 0.6, (i - 1) % 1000: 0.4} for i in range(1000)})
    assert set(ring.stationary().values()) == {R(1, 1000)}


def test_an_absorbing_chain_is_one_too():
    chase = y.Chase().chain
    assert chase.stationary() == {5: 1} and chase.after(3, 0).p(5) == y.Chase().within(3)


def test_it_cannot_be_changed():
    rows = {0: {1: 1}, 1: {0: 1}}
    chain = y.MarkovChain(rows)
    rows[0][0] = chain.matrix[0, 0] = 1
    with pytest.raises(AttributeError):
        chain.states = ()
    assert chain.after(1, 0) == {1: 1} and "to 1" in chain._repr_html_()


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        (lambda: y.MarkovChain({1: {0: 0.5, 2: 0.5}}).stationary(), "not unique.*[02] to [02]"),
        (lambda: y.MarkovChain([[0.5, 0.4], [0, 1]]), "sum to 9/10"),
        (lambda: y.MarkovChain([[1]]).after(1, "x"), "'x' is not a state"),
        (lambda: y.MarkovChain([[1]]).after(1, y.Distribution.of([0, 7])), "7 is not a state"),
        (lambda: y.MarkovChain([[1]]).after(10_001, 0), "number of steps"),
        (lambda: y.MarkovChain({0: {0: 1e-9, 1: 1 - R(1, 10**9)}}).after(9_999, 0), "digits"),
    ],
)
def test_an_error_names_its_cause(job, cause):
    with pytest.raises(ValueError, match=cause):
        job()


def scattered(seed):
    """A chain that may have loops with no way out, and states that nothing leads to."""
    rng = Random(seed)
    rows = {
        i: {j: rng.randint(1, 4) for j in rng.sample(range(7), rng.randint(1, 2))} for i in range(7)
    }
    return {i: {j: R(n, sum(row.values())) for j, n in row.items()} for i, row in rows.items()}


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("targets", [[0], [0, 3]])
def test_a_hitting_probability_is_the_limit_of_stepping(seed, targets):
    rows = scattered(seed)
    steps = np.array([[float(rows[i].get(j, 0)) for j in range(7)] for i in range(7)])
    steps[targets] = np.eye(7)[targets]
    limit = np.linalg.matrix_power(steps, 2**14)[:, targets].sum(axis=1)
    found = [y.MarkovChain(rows).hitting_probability(i, targets) for i in range(7)]
    assert list(map(float, found)) == pytest.approx(limit, abs=1e-9)


def test_hitting_against_icepool_and_with_symbols():
    p = sp.Symbol("p")
    walk = y.MarkovChain({i: {i + 1: p, i - 1: 1 - p} for i in range(1, 6)})
    ice = icepool.Die([3]).map(
        {i: icepool.Die({i + 1: 4, i - 1: 5}) for i in range(1, 6)}, repeat="inf"
    )
    assert walk.hitting_probability(3, 6).subs(p, R(4, 9)) == R(ice.probability(6))
    pairs = y.MarkovChain({(0, 1): {(1, 1): R(1, 3), 0: R(2, 3)}, 0: {1: 1}, 1: {0: 1}})
    assert pairs.hitting_probability((0, 1), (1, 1)) == R(1, 3)  # a tuple that is a state


def test_lumping_every_hold_gives_the_chase():
    def held(roll):
        face = max(roll, key=roll.count)
        return (face,) * roll.count(face)

    holds = [(face,) * n for face in range(1, 5) for n in range(1, 5)]
    rows = {
        hold: y.Distribution.of(
            held(hold + new) for new in product(range(1, 5), repeat=4 - len(hold))
        )
        for hold in holds
    }
    lumped, chase = y.AbsorbingChain(rows).lump(len), y.Chase(4, 4)
    assert lumped.states == (1, 2, 3, 4) and lumped.expected_steps(1) == chase.expected_rolls()
    assert lumped.after(3, 2) == y.MarkovChain(rows).after(3, (4, 4)).map(len)
    said = r"\(1,\) and \(1, 1\) both become False.* to False is 63/64 from the first, and 15/16"
    with pytest.raises(ValueError, match=said):
        y.MarkovChain(rows).lump(lambda hold: len(hold) == 4)


def test_lumping_sees_that_two_formulas_are_one():
    p = sp.Symbol("p")
    rows = {
        "a": {0: (1 - p) ** 2, 1: 1 - (1 - p) ** 2},
        "b": {0: 1 - 2 * p + p**2, 1: 2 * p - p**2},
    }
    assert y.MarkovChain(rows).lump(lambda s: "ab" if s in ("a", "b") else s).states == ("ab", 0, 1)


def test_a_path_is_seeded_and_steps_with_the_right_chances():
    p = matrix(3)
    path = y.MarkovChain(p).path(20_000, 1, seed=5)
    assert path[0] == 1 and len(path) == 20_001 and path == y.MarkovChain(p).path(20_000, 1, seed=5)
    for i in set(path):
        steps = [after for before, after in pairwise(path) if before == i]
        for j, chance in enumerate(map(float, p[i])):
            assert abs(steps.count(j) - len(steps) * chance) <= 4 * (len(steps) * chance) ** 0.5


@pytest.mark.parametrize("kind", [list, tuple, np.array, sp.Matrix])
def test_a_start_may_be_a_list_of_chances(kind):
    chain = y.MarkovChain([[0.9, 0.1], [0.5, 0.5]])
    assert chain.after(2, kind([0.5, 0.5])) == y.Distribution({0: 0.78, 1: 0.22})
    with pytest.raises(ValueError, match="not a state, or a list of chances"):
        chain.after(2, kind([0.5, 0.25, 0.25]))


def test_a_chain_that_may_not_end_points_to_hitting_probability():
    with pytest.raises(ValueError, match="hitting_probability"):
        y.AbsorbingChain({"hall": {"exit": 0.5, "a": 0.5}, "a": {"b": 1}, "b": {"a": 1}})
