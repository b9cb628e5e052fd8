"""What can be seen of an answer without the key, as plain data that can leave a kernel."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import Any

import sympy as sp

from yahtzee_lib.questions.forms import Form, call
from yahtzee_lib.questions.values import Value, expression, is_blank, plain_name, shown, value_of

MAX_TEXT = 600  # characters of an expression that is typeset, or followed through


@dataclass
class Reading:
    """An answer's value at each of its question's points, or for each of its cases."""

    answered: bool
    fault: str = ""
    text: str = ""
    latex: str = ""
    values: list[Value | None] = field(default_factory=list)
    outcomes: list[str] = field(default_factory=list)  # for a function: "gave 3", "raised ..."
    tree: Any = None  # a formula, as nested lists

    def to_json(self) -> dict[str, Any]:
        # Python refuses to print or read an integer of thousands of digits, except in hex.
        values = [f and [*map(hex, f.value.as_integer_ratio()), f.decimal] for f in self.values]
        return asdict(self) | {"values": values}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Reading":
        values = [f and Value(Fraction(int(f[0], 16), int(f[1], 16)), f[2]) for f in data["values"]]
        return replace(cls(**data), values=values)

    def formula(self) -> sp.Expr | None:
        """The expression again, if it is made of SymPy's own parts. No text is evaluated."""
        with suppress(Exception):
            return _from_tree(self.tree)
        return None


def read(form: Form, value: Any, inputs: Sequence[Any]) -> Reading:
    """Try a value at each point, or call it on each case."""
    if fault := form.fault(value):
        return Reading(not is_blank(value), fault, shown(value))
    if form.example is not None:
        calls = [call(value, case) for case in inputs]
        return Reading(
            answered=any(error or result is not None for result, error in calls),
            values=[value_of(result) for result, _ in calls],
            outcomes=[f"raised {e}" if e else f"gave {shown(_quoted(r))}" for r, e in calls],
        )
    found = Reading(True, text=shown(value), values=[value_of(value, point) for point in inputs])
    with suppress(ValueError, AttributeError):  # it is too long to print, or has a foreign part
        formula: Any = expression(value)
        if len(str(formula)) <= MAX_TEXT:
            found.latex, found.tree = typeset(formula), _to_tree(formula.doit())
    return found


def typeset(value: object) -> str:
    """A value as TeX, with each decimal at the length that Python shows."""
    return sp.latex(expression(value), full_prec=False)


def _quoted(result: object) -> object:
    return "None" if result is None else repr(result) if isinstance(result, str) else result


def _to_tree(part: Any) -> list[Any]:
    if part.is_Symbol:
        return ["Symbol", plain_name(part)]
    if part.is_Rational:
        return ["Rational", part.p, part.q]
    if part.is_Float:
        return ["Float", float(part)]
    return [type(part).__name__, *map(_to_tree, part.args)]


def _from_tree(tree: list[Any]) -> Any:
    kind, *parts = tree
    if kind in ("Symbol", "Rational", "Float"):
        convert = {"Symbol": str, "Rational": int, "Float": float}[kind]
        return getattr(sp, kind)(*map(convert, parts))
    return _kinds()[kind](*map(_from_tree, parts))


@cache
def _kinds() -> dict[str, type]:
    return {
        name: kind
        for name, kind in vars(sp).items()
        if isinstance(kind, type) and issubclass(kind, sp.Basic)
    }
