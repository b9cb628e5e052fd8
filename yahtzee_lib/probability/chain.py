"""Absorbing Markov chains, solved exactly."""

from functools import cached_property
from math import log10

import sympy as sp
from sympy.polys.matrices import DomainMatrix

from .._checks import printable, whole
from .._progress import progress
from .sparse import Equations, Vector, add, size, times
from .transitions import State, Transitions, read_rows

MAX_STEPS = 10_000
MAX_SYMBOLIC_STEPS = 200
MAX_DIGITS = 50_000
FEW_SYMBOLS = 6  # with more, keeping a long formula in lowest terms can take minutes
SHORT = 150  # terms


class AbsorbingChain:
    """A process that hops between states until it reaches one that it cannot leave.

    Give each state's row as ``{next_state: probability}``, or give a square matrix, whose states
    are 0, 1, 2 and so on. A probability is a number or a SymPy expression, and 0.3 means 3/10.
    A state is absorbing if it has no row, or stays put with probability 1. A chain may have up to
    1,000 states and 40,000 possible steps. A formula may run to 50,000 terms.

    >>> import sympy as sp
    >>> p = sp.Symbol("p")
    >>> wait = y.AbsorbingChain({"waiting": {"waiting": 1 - p, "done": p}})
    >>> wait.expected_steps("waiting")
    1/p
    >>> y.AbsorbingChain([[0.7, 0.3], [0, 1]]).expected_steps(0)
    10/3
    """

    def __init__(self, transitions: Transitions) -> None:
        self._rows = rows = read_rows(transitions)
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
        places = range(len(self.transient))
        columns = (self._times_n({j: self._field.one}) for j in progress(places, "Inverting"))
        return sp.Matrix([[self._entry(column, i) for i in places] for column in columns]).T

    def expected_steps(self, start: State) -> sp.Expr:
        """The mean number of steps from start until the chain is absorbed."""
        if self._is_over(start):
            return sp.S.Zero
        return self._entry(self._mean_steps, self.transient.index(start))

    def variance(self, start: State) -> sp.Expr:
        """The variance of the number of steps from start."""
        if self._is_over(start):
            return sp.S.Zero
        i = self.transient.index(start)
        mean = self._mean_steps[i]
        mean_square = 2 * self._times_n(self._mean_steps)[i] - mean
        return self._formula(mean_square - mean**2)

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
        rows, still_going = _vectors(counts), {self.transient.index(start): counts.domain.one}
        for _ in progress(range(n), "Stepping"):
            still_going = times(still_going, rows)
        going = counts.domain.to_sympy(sum(still_going.values(), counts.domain.zero))
        return _tidy(1 - going / denominator.to_sympy() ** n)

    def absorption_probabilities(self, start: State) -> dict[State, sp.Expr]:
        """The chance of ending in each absorbing state."""
        if self._is_over(start):
            return {state: sp.Integer(int(state == start)) for state in self.absorbing}
        endings = _vectors(self._steps[:, len(self.transient) :].transpose())
        i = self.transient.index(start)
        chances = (self._entry(self._times_n(column), i) for column in progress(endings, "Solving"))
        return dict(zip(self.absorbing, chances, strict=True))

    @cached_property
    def _steps(self) -> DomainMatrix:
        """Q and R, side by side."""
        steps = self._block(self.transient, self.transient + self.absorbing)
        lowest, symbols = DomainMatrix.from_Matrix(steps).to_field(), len(steps.free_symbols)
        if symbols <= FEW_SYMBOLS or (symbols <= steps.rows and _stays_short(lowest)):
            return lowest
        return DomainMatrix(steps.todod(), steps.shape, sp.EXRAW)  # formulas are left nested

    @property
    def _field(self) -> sp.polys.domains.Domain:
        return self._steps.domain

    @cached_property
    def _equations(self) -> Equations:
        return Equations(_i_minus_q(self._steps))

    @cached_property
    def _mean_steps(self) -> Vector:
        return self._times_n(dict.fromkeys(range(len(self.transient)), self._field.one))

    def _times_n(self, column: Vector) -> Vector:
        """N times the column, found by solving (I − Q)x = column."""
        return self._equations.solve(column)

    def _entry(self, vector: Vector, i: int) -> sp.Expr:
        return self._formula(vector[i]) if i in vector else sp.S.Zero

    def _formula(self, number: object) -> sp.Expr:
        value = self._field.to_sympy(number)
        return printable(value) if self._field == sp.EXRAW else _tidy(value)

    def _block(self, rows: tuple[State, ...], columns: tuple[State, ...]) -> sp.Matrix:
        place = {state: j for j, state in enumerate(columns)}
        steps = ((i, to, p) for i, state in enumerate(rows) for to, p in self._rows[state].items())
        entries = {(i, place[to]): p for i, to, p in steps if to in place}
        return sp.Matrix(sp.SparseMatrix(len(rows), len(columns), entries))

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


def _stays_short(steps: DomainMatrix) -> bool:
    """Whether the means can be found without a long formula along the way."""
    try:
        ones = dict.fromkeys(range(steps.shape[0]), steps.domain.one)
        Equations(_i_minus_q(steps), limit=SHORT).solve(ones)
    except ValueError:
        return False
    return True


def _i_minus_q(steps: DomainMatrix) -> list[Vector]:
    rows, one = _vectors(-steps[:, : steps.shape[0]]), steps.domain.one
    for i, row in enumerate(rows):
        add(row, one, {i: one})
    return rows


def _vectors(matrix: DomainMatrix) -> list[Vector]:
    rows = matrix.to_dod()
    return [rows.get(i, {}) for i in range(matrix.shape[0])]


def _tidy(value: sp.Expr) -> sp.Expr:
    """A formula in factors, unless it is long and has many symbols."""
    if value.is_Rational or (len(value.free_symbols) > FEW_SYMBOLS and size(value) > 2_000):
        return printable(value)
    return printable(sp.factor(value))
