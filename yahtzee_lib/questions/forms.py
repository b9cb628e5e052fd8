"""The form that an answer must take. A released notebook carries these, and no key."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import sympy as sp

from .values import (
    DIGITS,
    ROUGH_DIGITS,
    Match,
    expression,
    is_blank,
    match,
    plain_name,
    shown,
    value_of,
)

NOT_ANSWERED = "Not answered."
Case = tuple[Any, ...]  # the arguments of one call


@dataclass(frozen=True)
class Form:
    """A number, a formula in ``symbols``, or a function for which ``example`` ``gives`` a value."""

    name: str
    symbols: Sequence[str] = ()
    example: Case | None = None
    gives: Any = None

    def outline(self) -> dict[str, Any]:
        """The arguments, beside its name, that make this form again."""
        if self.example is not None:
            return {"example": self.example, "gives": self.gives}
        return {"symbols": self.symbols} if self.symbols else {}

    def fault(self, value: object) -> str:
        """What is wrong with the answer's form, if anything."""
        if is_blank(value):
            return NOT_ANSWERED
        kind = type(value).__name__
        if self.example is not None:
            return "" if callable(value) else f"This is a {kind}. Define a function."
        if (found := expression(value)) is None:
            return f"This is a {kind}. Give one number or SymPy expression, with no quotes."
        if extra := sorted(set(map(plain_name, found.free_symbols)) - set(self.symbols)):
            allowed = ", ".join(sorted(self.symbols)) or "numbers"
            return f"This holds {', '.join(extra)}. Write it in terms of {allowed} alone."
        if found.has(sp.nan, sp.zoo) or not (found.free_symbols or value_of(found)):
            return "This is not a finite real number. Look for a division by zero."
        return ""

    def check(self, value: Any) -> str:
        """What a student is told before handing in."""
        if fault := self.fault(value):
            return fault
        if self.example is not None:
            return self._check_example(value, self.example)
        return (
            f"Checked: it has the right form.{_rounding(value)} Not checked: whether it is right."
        )

    def _check_example(self, function: Callable[..., Any], example: Case) -> str:
        result, error = call(function, example)
        if error:
            return f"{written(self.name, example)} raised {error}"
        if result is None:
            return f"{NOT_ANSWERED} The function must return its answer, and not only print it."
        if match(value_of(result), value_of(self.gives)) is not Match.SAME:
            return f"{written(self.name, example)} gave {shown(result)}, not {self.gives}."
        return "Checked: it passes the example. Not checked: the cases that earn marks."


def call(function: Callable[..., Any], case: Case) -> tuple[Any, str]:
    """What a student's function returns, or else the error that it raises."""
    try:
        return function(*deepcopy(case)), ""
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        return None, f"{type(error).__name__}: {shown(error)}"


def written(name: str, case: Case) -> str:
    """A call, as a student would write it."""
    return f"{name}({', '.join(map(repr, case))})"


def _rounding(value: object) -> str:
    found = expression(value)
    assert found is not None
    if found.has(sp.Float):
        return (
            f" It holds a decimal, which earns all the marks if it is right to {DIGITS} digits, "
            f"and half if to {ROUGH_DIGITS}."
        )
    if any(r.q > 2**40 and r.q.bit_count() == 1 for r in found.atoms(sp.Rational)):
        return (
            " If you wrote sp.Rational(1/6), Python rounded it first: sp.Rational(1, 6) is exact."
        )
    return ""
