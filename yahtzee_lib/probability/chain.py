"""Absorbing Markov chains, solved exactly."""

from functools import cached_property

import sympy as sp
from sympy.polys.matrices import DomainMatrix

from .._checks import printable
from .._progress import progress
from .markov import MarkovChain
from .sparse import FEW_SYMBOLS, Equations, Vector, i_minus_q, size, solvable, vectors
from .transitions import State, Transitions


class AbsorbingChain(MarkovChain):
    """A ``MarkovChain`` that is certain to reach a state that it cannot leave.

    A state is absorbing if it has no row, or stays put with probability 1.

    >>> import sympy as sp
    >>> p = sp.Symbol("p")
    >>> wait = y.AbsorbingChain({"waiting": {"waiting": 1 - p, "done": p}})
    >>> wait.expected_steps("waiting")
    1/p
    >>> y.AbsorbingChain([[0.7, 0.3], [0, 1]]).expected_steps(0)
    10/3
    """

    def __init__(self, transitions: Transitions) -> None:
        super().__init__(transitions)
        self._check_that_it_ends()

    @cached_property
    def transient(self) -> tuple[State, ...]:
        """The states that can be left."""
        over = set(self.absorbing)
        return tuple(state for state in self.states if state not in over)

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
        going = {} if self._is_over(start) else {start: sp.S.One}
        still_going, denominator = self._walk(n, going, self.transient)
        return _tidy(1 - sp.Add(*still_going.values()) / denominator)

    def absorption_probabilities(self, start: State) -> dict[State, sp.Expr]:
        """The chance of ending in each absorbing state."""
        if self._is_over(start):
            return {state: sp.Integer(int(state == start)) for state in self.absorbing}
        endings = vectors(self._steps[:, len(self.transient) :].transpose())
        i = self.transient.index(start)
        chances = (self._entry(self._times_n(column), i) for column in progress(endings, "Solving"))
        return dict(zip(self.absorbing, chances, strict=True))

    @cached_property
    def _steps(self) -> DomainMatrix:
        """Q and R, side by side."""
        return solvable(self._block(self.transient, self.transient + self.absorbing))

    @property
    def _field(self) -> sp.polys.domains.Domain:
        return self._steps.domain

    @cached_property
    def _equations(self) -> Equations:
        return Equations(i_minus_q(self._steps))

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

    def _is_over(self, state: State) -> bool:
        self._check_state(state)
        return state in self.absorbing

    def _check_that_it_ends(self) -> None:
        can_end = self._leading_to(self.absorbing)
        if trapped := [state for state in self.states if state not in can_end]:
            raise ValueError(
                f"This chain may never be absorbed: no route leads from {trapped} "
                "to an absorbing state. For the chance of reaching one, make it a MarkovChain and "
                "use hitting_probability."
            )


def _tidy(value: sp.Expr) -> sp.Expr:
    """A formula in factors, unless it is long and has many symbols."""
    if value.is_Rational or (len(value.free_symbols) > FEW_SYMBOLS and size(value) > 2_000):
        return printable(value)
    return printable(sp.factor(value))
