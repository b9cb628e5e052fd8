from fractions import Fraction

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
        ({"a": {"b": 0.5, "a": 0.5}}, "exact number"),
        ({"a": {"b": 2, "a": -1}}, "between 0 and 1"),
        ({i: {i + 1: 1} for i in range(500)}, "up to 200 states"),
        ({}, "Give the chain"),
    ],
)
def test_impossible_chains(transitions, message):
    with pytest.raises(ValueError, match=message):
        y.AbsorbingChain(transitions)


def test_labels_are_shown_as_text():
    html = y.AbsorbingChain({"<b>": {"end": 1}})._repr_html_()
    assert "to &lt;b&gt;" in html and "<b>" not in html
