import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

import yahtzee_lib as y

HALF = Fraction(1, 2)


def test_a_geometric_wait_in_symbols():
    p = sp.Symbol("p")
    chain = y.AbsorbingChain({"wait": {"wait": 1 - p, "done": p}})
    assert chain.expected_steps("wait") == 1 / p
    assert sp.simplify(chain.variance("wait") - (1 - p) / p**2) == 0
    assert sp.expand(chain.absorbed_within(3, "wait") - (1 - (1 - p) ** 3)) == 0


def test_gamblers_ruin():
    chain = y.AbsorbingChain({i: {i - 1: HALF, i + 1: HALF} for i in range(1, 10)})
    assert chain.expected_steps(3) == 3 * 7
    assert chain.absorption_probabilities(3) == {0: sp.Rational(7, 10), 10: sp.Rational(3, 10)}
    assert chain.absorption_probabilities(10) == {0: 0, 10: 1}
    assert (chain.expected_steps(0), chain.variance(0), chain.absorbed_within(0, 0)) == (0, 0, 1)


def test_states_keep_the_order_given():
    chain = y.AbsorbingChain({"z": {"a": 1}, "end": {"end": 1}, "a": {"a": HALF, "end": HALF}})
    assert chain.states == ("z", "end", "a")
    assert chain.matrix == sp.Matrix([[0, 0, 1], [0, 1, 0], [0, HALF, HALF]])
    assert chain.fundamental_matrix == sp.Matrix([[1, 2], [0, 2]])


@given(st.lists(st.lists(st.integers(1, 9), min_size=4, max_size=4), min_size=3, max_size=3))
def test_random_chains_agree_with_matrix_algebra(weights):
    rows = [[sp.Rational(w, sum(row)) for w in row] for row in weights]
    chain = y.AbsorbingChain({i: dict(enumerate(row)) for i, row in enumerate(rows)})
    matrix = sp.Matrix([*rows, [0, 0, 0, 1]])
    visits = (sp.eye(3) - matrix[:3, :3]).inv()
    assert chain.fundamental_matrix == visits
    assert chain.expected_steps(1) == sum(visits.row(1))
    assert chain.absorbed_within(5, 0) == (matrix**5)[0, 3]


@pytest.mark.parametrize(
    ("transitions", "message"),
    [
        ({"a": {"b": HALF}}, "sum to 1/2"),
        ({"a": {"b": 1}, "b": {"a": 1}}, "never be absorbed"),
        ({"a": {"b": 0.5**0.5, "a": 1 - 0.5**0.5}}, "has been rounded"),
        ({"a": {"b": 0.333, "a": 0.666}}, "sum to 999/1000"),
        ({"a": {"b": float("nan")}}, "must be a number"),
        ({"a": {"b": "1"}}, "must be a number"),
        ([[0.5, 0.5]], "square matrix"),
        ([1, 0], "square matrix"),
        ([[0, 0], [0, 1]], "sum to 0"),
        (np.full((250, 250), 1 / 250), "up to 40,000 steps"),
        ({"a": {"b": 2, "a": -1}}, "between 0 and 1"),
        ({i: {i + 1: 1} for i in range(1000)}, "up to 1,000 states"),
        ({}, "Give the chain"),
    ],
)
def test_impossible_chains(transitions, message):
    with pytest.raises(ValueError, match=message):
        y.AbsorbingChain(transitions)


def test_labels_are_shown_as_text():
    html = y.AbsorbingChain({"<b>": {"end": 1}})._repr_html_()
    assert "to &lt;b&gt;" in html and "<b>" not in html


@pytest.mark.parametrize(
    "kind", [float, np.float64, np.float32, sp.Float, lambda p: Decimal(str(p))]
)
def test_a_short_decimal_is_the_fraction_that_it_reads_as(kind):
    chain = y.AbsorbingChain({0: {0: kind(0.7), 1: kind(0.3)}})
    assert chain.expected_steps(0) == sp.Rational(10, 3)


@pytest.mark.parametrize(("p", "mean"), [(0.7, "10/7"), (0.9999, "10000/9999"), (1 / 6, "6")])
def test_arithmetic_on_floats_does_no_harm(p, mean):
    assert y.AbsorbingChain({0: {0: 1 - p, 1: p}}).expected_steps(0) == sp.S(mean)


def test_a_root_beside_a_symbol():
    p, root = sp.Symbol("p"), 1 / sp.sqrt(2)
    chain = y.AbsorbingChain({0: {1: root, 0: 1 - root}, 1: {0: p, 2: 1 - p}})
    assert sp.simplify(chain.expected_steps(0) - (1 / root + 1) / (1 - p)) == 0


def test_a_decimal_inside_a_formula():
    p = sp.Symbol("p")
    assert y.AbsorbingChain({0: {0: 1 - 0.3 * p, 1: 0.3 * p}}).expected_steps(0) == 10 / (3 * p)


def test_a_fraction_made_from_a_float_gets_a_warning():
    p = sp.Rational(1 / 6)
    with pytest.warns(UserWarning, match=r"write Rational\([15], 6\)"):
        y.AbsorbingChain({0: {0: 1 - p, 1: p}})


@pytest.mark.filterwarnings("error")
def test_sixty_heads_is_a_true_chance():
    p = sp.Rational(1, 2**60)
    assert y.AbsorbingChain({0: {0: 1 - p, 1: p}}).expected_steps(0) == 2**60


@pytest.mark.parametrize("kind", [list, np.array, sp.Matrix, lambda rows: [*map(np.array, rows)]])
def test_a_matrix_is_a_chain(kind):
    chain = y.AbsorbingChain(kind([[1, 0, 0], [0.2, 0.3, 0.5], [0, 0, 1]]))
    assert (chain.states, chain.absorbing) == ((0, 1, 2), (0, 2))
    assert chain.absorption_probabilities(1) == {0: sp.Rational(2, 7), 2: sp.Rational(5, 7)}


def test_collecting_every_birthday():
    rows = {i: {i: Fraction(i, 365), i + 1: Fraction(365 - i, 365)} for i in range(365)}
    chain = y.AbsorbingChain(rows)
    assert chain.expected_steps(0) == 365 * sp.harmonic(365)
    assert chain.variance(0) == 365**2 * sp.harmonic(365, 2) - 365 * sp.harmonic(365)
    assert chain.absorbed_within(365, 0) == sp.factorial(365) / 365**365
    assert "too large" in chain._repr_html_()


def walk(ups):
    return y.AbsorbingChain({i: {i + 1: p, i - 1: 1 - p} for i, p in enumerate(ups)})


def test_a_walk_with_a_symbol_for_each_state():
    symbols = sp.symbols("p:10")
    numbers = {p: sp.Rational(1, i + 2) for i, p in enumerate(symbols)}
    assert walk(symbols).expected_steps(4).xreplace(numbers) == walk(
        numbers.values()
    ).expected_steps(4)


def test_a_formula_that_is_too_long_is_refused():
    rows = [sp.symbols(f"p{i}_:12") for i in range(12)]
    chain = y.AbsorbingChain({i: dict(enumerate([*r, 1 - sum(r)])) for i, r in enumerate(rows)})
    with pytest.raises(ValueError, match="limit of 50,000 terms"):
        chain.expected_steps(0)


def test_a_long_result_prints():
    code = "import yahtzee_lib as y; p = y.Chase().within(2500); print(p, 1 - p)"
    assert len(subprocess.check_output([sys.executable, "-c", code])) > 4 * 4300


def test_a_short_formula_in_many_symbols_is_in_lowest_terms():
    ps = sp.symbols("p:16")
    run = y.AbsorbingChain({i: {0: 1 - p, i + 1: p} for i, p in enumerate(ps)})
    assert run.expected_steps(0) == sum(sp.prod(ps[:i]) for i in range(16)) / sp.prod(ps)
