"""Read the steps of a chain, from a dictionary or a matrix, and check them."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import sympy as sp

from .._checks import Exact, exact

State = Hashable
Row = dict[State, sp.Expr]  # where a state can lead, and with what chance
Transitions = Mapping[Any, Mapping[Any, Exact]] | Iterable[Iterable[Exact]]

MAX_STATES = 1_000
MAX_ARROWS = 40_000


def read_rows(transitions: Transitions) -> dict[State, Row]:
    """A row for every state, without its zeros. A state that was given none stays put."""
    given: Mapping[Any, Mapping[Any, Exact]]
    given = transitions if isinstance(transitions, Mapping) else _numbered(transitions)
    if not given:
        raise ValueError("Give the chain as {state: {next_state: probability, ...}, ...}.")
    for state, row in given.items():
        if not isinstance(row, Mapping):
            raise ValueError(f"Give the row for {state!r} as {{next_state: probability, ...}}.")
    states = dict.fromkeys([*given, *(target for row in given.values() for target in row)])
    _within(len(states), MAX_STATES, "states")
    arrows = sum(not _is_zero(p) for row in given.values() for p in row.values())
    _within(arrows, MAX_ARROWS, "steps whose chance is not 0")
    return {state: _checked_row(state, given.get(state, {})) for state in states}


def _numbered(matrix: Any) -> Mapping[Any, Mapping[Any, Exact]]:
    """A square matrix, as the rows of the states 0, 1, 2, ..."""
    try:
        _within(matrix.shape[0] if hasattr(matrix, "shape") else len(matrix), MAX_STATES, "states")
        rows = list(matrix.tolist() if hasattr(matrix, "tolist") else matrix)
        if all(len(row) == len(rows) and not isinstance(row, str | Mapping) for row in rows):
            return {i: dict(enumerate(row)) for i, row in enumerate(rows)}
    except (TypeError, IndexError):
        pass
    raise ValueError(
        "Give the chain as {state: {next_state: probability, ...}, ...}, or as a square matrix."
    )


def _within(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise ValueError(f"A chain may have up to {limit:,} {what}, not {count:,}.")


def _is_zero(p: object) -> bool:
    return p is sp.S.Zero or (isinstance(p, int | float) and p == 0)


def _checked_row(state: State, given: Mapping[State, Exact]) -> Row:
    row = {}
    for target, value in given.items():
        if _is_zero(value):
            continue
        name = f"The chance of going from {state!r} to {target!r}"
        p = exact(name, value)
        if p.is_negative or (p - 1).is_positive or p.is_real is False:
            raise ValueError(f"{name} must be between 0 and 1, not {p}.")
        if (p if p.is_Rational else sp.factor(p)) != 0:
            row[target] = p
    total = sp.Add(*row.values())
    if given and total != 1 and sp.simplify(total) != 1:
        raise ValueError(f"The chances from {state!r} must sum to 1, but they sum to {total}.")
    return row or {state: sp.S.One}
