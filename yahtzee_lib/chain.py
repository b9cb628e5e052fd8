"""Absorbing Markov chains, solved exactly (chapter 4)."""

from collections.abc import Hashable, Mapping
from functools import cached_property
from math import log10
from typing import Any

import sympy as sp
from sympy.polys.matrices import DomainMatrix

from ._checks import Exact, exact, whole
from ._tables import html_table

State = Hashable
Row = dict[State, sp.Expr]  # where a state can lead, and with what chance

MAX_STATES = 200
MAX_STEPS = 10_000
MAX_SYMBOLIC_STEPS = 200
MAX_DIGITS = 50_000


class AbsorbingChain:
    """A process that hops between states until it reaches one that it cannot leave.

    Give each state's row as ``{next_state: probability}``, with whole numbers, fractions or
    SymPy expressions as probabilities. A state is absorbing if it has no row, or stays put
    with probability 1. A chain may have up to 200 states.

    >>> p = sp.Symbol("p")
    >>> wait = AbsorbingChain({"waiting": {"waiting": 1 - p, "done": p}})
    >>> wait.expected_steps("waiting")
    1/p
    """

    def __init__(self, transitions: Mapping[Any, Mapping[Any, Exact]]) -> None:
        if not isinstance(transitions, Mapping) or not transitions:
            raise ValueError("Give the chain as {state: {next_state: probability, ...}, ...}.")
        rows = {state: _checked_row(state, row) for state, row in _sized(transitions).items()}
        for target in [target for row in transitions.values() for target in row]:
            rows.setdefault(target, {target: sp.S.One})
        self._rows = _sized(rows)
        #: Every state: those with a row in the order given, then the others.
        self.states = tuple(rows)
        #: The states that cannot be left.
        self.absorbing = tuple(state for state in rows if list(rows[state]) == [state])
        #: The other states.
        self.transient = tuple(state for state in rows if state not in self.absorbing)
        self._check_that_it_ends()

    @property
    def matrix(self) -> sp.Matrix:
        """The transition matrix P, with rows and columns in the order of ``states``."""
        return self._block(self.states, self.states)

    @property
    def fundamental_matrix(self) -> sp.Matrix:
        """The expected visits N = (I − Q)⁻¹, in the order of ``transient``."""
        return self._times_n(sp.eye(len(self.transient)))

    def expected_steps(self, start: State) -> sp.Expr:
        """The mean number of steps from start until the chain is absorbed."""
        if self._is_over(start):
            return sp.S.Zero
        return self._means[self.transient.index(start)]

    def variance(self, start: State) -> sp.Expr:
        """The variance of the number of steps from start."""
        if self._is_over(start):
            return sp.S.Zero
        mean = self.expected_steps(start)
        mean_square = 2 * self._times_n(self._means)[self.transient.index(start)] - mean
        return _tidy(mean_square - mean**2)

    def absorbed_within(self, n: int, start: State) -> sp.Expr:
        """The chance of being absorbed in n steps or fewer.

        n may be up to 10,000 (200 with symbols), while the answer stays under 50,000 digits.
        """
        numeric = all(p.is_Rational for row in self._rows.values() for p in row.values())
        n = whole("The number of steps", n, 0, MAX_STEPS if numeric else MAX_SYMBOLIC_STEPS)
        if self._is_over(start):
            return sp.S.One
        # Counting in whole numbers, and dividing once at the end, saves reducing every fraction.
        q = DomainMatrix.from_Matrix(self._block(self.transient, self.transient))
        denominator, counts = q.clear_denoms(convert=True)
        if numeric and n * log10(int(denominator.to_sympy())) > MAX_DIGITS:
            raise ValueError(
                f"The exact chance for {n:,} steps would run past the limit of "
                f"{MAX_DIGITS:,} digits. Ask about fewer steps."
            )
        still_going = DomainMatrix.eye(q.shape[0], counts.domain)[self.transient.index(start), :]
        for _ in range(n):
            still_going *= counts
        return _tidy(1 - sum(still_going.to_Matrix()) / denominator.to_sympy() ** n)

    def absorption_probabilities(self, start: State) -> dict[State, sp.Expr]:
        """The chance of ending in each absorbing state."""
        if self._is_over(start):
            return {state: sp.Integer(int(state == start)) for state in self.absorbing}
        endings = self._times_n(self._block(self.transient, self.absorbing))
        return dict(zip(self.absorbing, endings.row(self.transient.index(start)), strict=True))

    @cached_property
    def _means(self) -> sp.Matrix:
        return self._times_n(sp.ones(len(self.transient), 1))

    def _times_n(self, columns: sp.Matrix) -> sp.Matrix:
        """N times the columns, found by solving (I − Q)x = columns."""
        if not self.transient:
            return columns
        i_minus_q = sp.eye(len(self.transient)) - self._block(self.transient, self.transient)
        solved, _ = (
            DomainMatrix.from_Matrix(i_minus_q.row_join(columns)).to_field().rref(method="GJ")
        )
        return solved.to_Matrix()[:, len(self.transient) :].applyfunc(_tidy)

    def _block(self, rows: tuple[State, ...], columns: tuple[State, ...]) -> sp.Matrix:
        entries = [self._rows[i].get(j, sp.S.Zero) for i in rows for j in columns]
        return sp.Matrix(len(rows), len(columns), entries)

    def _is_over(self, state: State) -> bool:
        if state not in self.states:
            raise ValueError(f"{state!r} is not a state. The states are {list(self.states)}.")
        return state in self.absorbing

    def _check_that_it_ends(self) -> None:
        can_end = set(self.absorbing)
        while more := {s for s, row in self._rows.items() if can_end & row.keys()} - can_end:
            can_end |= more
        if trapped := [state for state in self.states if state not in can_end]:
            raise ValueError(
                f"This chain may never be absorbed: no route leads from {trapped} "
                "to an absorbing state."
            )

    def __repr__(self) -> str:
        return f"AbsorbingChain({self._rows!r})"

    def _repr_html_(self) -> str:
        rows = ([i, *(row.get(j, 0) for j in self.states)] for i, row in self._rows.items())
        head = ["from", *(f"to {state}" for state in self.states)]
        return str(html_table("The chance of each step", head, rows))


def _sized(rows: Mapping[State, Any]) -> Mapping[State, Any]:
    if len(rows) > MAX_STATES:
        raise ValueError(f"A chain may have up to {MAX_STATES} states, not {len(rows):,}.")
    return rows


def _checked_row(state: State, given: Mapping[State, Exact]) -> Row:
    """The steps that can happen from this state. An empty row means that it stays put."""
    if not isinstance(given, Mapping):
        raise ValueError(f"Give the row for {state!r} as {{next_state: probability, ...}}.")
    row = {}
    for target, value in _sized(given).items():
        name = f"The chance of going from {state!r} to {target!r}"
        p = exact(name, value)
        if p.is_negative or (p - 1).is_positive or p.is_real is False:
            raise ValueError(f"{name} must be between 0 and 1, not {p}.")
        if _tidy(p) != 0:
            row[target] = p
    total = sum(row.values(), sp.S.Zero)
    if given and total != 1 and sp.simplify(total) != 1:
        raise ValueError(f"The chances from {state!r} must sum to 1, but they sum to {total}.")
    return row or {state: sp.S.One}


def _tidy(value: sp.Expr) -> sp.Expr:
    return value if value.is_Rational else sp.factor(value)
