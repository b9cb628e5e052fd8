"""Values as Python source, so that a notebook or a kernel can be given them without the key."""

from fractions import Fraction
from math import isfinite
from typing import Any

import numpy as np
import sympy as sp


def literal(value: Any) -> str:
    """Source that makes the value again, where ``sp`` and ``Fraction`` have been imported."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, sp.Integer):
        return f"sp.Integer({value})"
    if isinstance(value, sp.Rational):
        return f"sp.Rational({value.p}, {value.q})"
    if isinstance(value, sp.Basic | sp.MatrixBase):
        return f"sp.sympify({sp.srepr(value)!r})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, tuple):
        items = ", ".join(map(literal, value))
        return f"({items},)" if len(value) == 1 else f"({items})"
    if isinstance(value, set | frozenset):
        return f"{type(value).__name__}([{', '.join(sorted(map(literal, value)))}])"
    plain = isinstance(value, int | str | range | Fraction | None)
    if plain or (isinstance(value, float) and isfinite(value)):
        return repr(value)
    raise ValueError(
        f"A {type(value).__name__} cannot be written into a notebook. Use numbers, text and SymPy "
        "expressions, or lists, tuples, sets and dictionaries of them."
    )
