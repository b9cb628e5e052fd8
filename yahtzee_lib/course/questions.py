"""The kinds of question: what a student may check beforehand, and how each is marked."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import sympy as sp

from .compare import DIGITS, Point, expression, plain_name, same_formula, same_number

Numbers = SimpleNamespace  # one student's own parameters
Mistakes = Callable[[Numbers], Mapping[str, Any]]  # feedback, and the wrong answer that earns it
Verdict = tuple[int, str]  # marks and feedback

NOT_ANSWERED = "Not answered."


@dataclass(frozen=True)
class Written:
    """Prose, which the instructor marks."""

    name: str
    points: int
    figures: Callable[[Numbers], str] = lambda my: ""  # what this student should have found


@dataclass(frozen=True)
class Number:
    """An exact value."""

    name: str
    points: int
    answer: Callable[[Numbers], Any]
    mistakes: Mistakes

    def fault(self, value: object) -> str:
        """What is wrong with the answer's form, if anything. This gives nothing away."""
        if value is None or value is ...:
            return NOT_ANSWERED
        if (found := expression(value)) is None:
            kind = type(value).__name__
            return f"This is a {kind}. Give one number or SymPy expression, with no quotes."
        if extra := sorted(set(map(plain_name, found.free_symbols)) - self.symbols()):
            allowed = ", ".join(sorted(self.symbols())) or "numbers"
            return f"This holds {', '.join(extra)}. Write it in terms of {allowed} alone."
        return ""

    def check(self, value: object) -> str:
        """What a student is told before handing in."""
        if fault := self.fault(value):
            return fault
        found = expression(value)
        rounded = found is not None and found.has(sp.Float)
        warning = f" It holds a decimal, which must be right to {DIGITS} digits." * rounded
        return f"Checked: it has the right form.{warning} Not checked: whether it is right."

    def mark(self, value: object, my: Numbers) -> Verdict:
        if fault := self.fault(value):
            return 0, fault
        if self.same(value, self.answer(my)):
            return self.points, "Right."
        known = (why for why, wrong in self.mistakes(my).items() if self.same(value, wrong))
        return 0, "Not right. " + next(known, "It matches none of the usual slips.")

    def symbols(self) -> set[str]:
        return set()

    def same(self, given: object, wanted: Any) -> bool:
        return same_number(given, wanted)


@dataclass(frozen=True)
class Formula(Number):
    """A SymPy expression, compared at points where the question makes sense."""

    at: list[Point]

    def symbols(self) -> set[str]:
        return set(self.at[0])

    def same(self, given: object, wanted: Any) -> bool:
        return same_formula(given, wanted, self.at)


@dataclass(frozen=True)
class Function:
    """A function to write. It earns marks in proportion to the cases passed, rounded down."""

    name: str
    points: int
    reference: Callable[..., Any]
    example: tuple[Any, ...]  # the one case that students can run
    cases: Callable[[Numbers], Sequence[tuple[Any, ...]]]

    def check(self, value: object) -> str:
        fault = self._fault(value, self.example)
        return fault or "Checked: it passes the example. Not checked: the cases that earn marks."

    def mark(self, value: object, my: Numbers) -> Verdict:
        faults = [self._fault(value, case) for case in self.cases(my)]
        if set(faults) == {NOT_ANSWERED}:
            return 0, NOT_ANSWERED
        passed = faults.count("")
        first = next(filter(None, faults), "")
        feedback = f"Passed {passed} of {len(faults)} cases. {first}".strip()
        return self.points * passed // len(faults), feedback

    def _fault(self, function: object, case: tuple[Any, ...]) -> str:
        if not callable(function):
            return NOT_ANSWERED
        call = f"{self.name}({', '.join(map(repr, case))})"
        try:
            result = function(*deepcopy(case))
        except MemoryError:
            raise
        except Exception as error:
            return f"{call} raised {type(error).__name__}: {shown(error)}"
        if result is None:
            return NOT_ANSWERED
        if same_number(result, wanted := self.reference(*case)):
            return ""
        return f"{call} gave {shown(result)}, not {wanted}."


@dataclass(frozen=True)
class Assignment:
    """A set's questions, and the values from which each student's numbers are picked.

    ``choices`` is part of the stored format: to change it would change released numbers.
    """

    choices: Mapping[str, Sequence[Any]]
    questions: Sequence[Number | Function | Written]

    @property
    def automatic(self) -> dict[str, Number | Function]:
        return {q.name: q for q in self.questions if not isinstance(q, Written)}

    @property
    def written(self) -> dict[str, Written]:
        return {q.name: q for q in self.questions if isinstance(q, Written)}

    @property
    def points(self) -> int:
        return sum(question.points for question in self.questions)


def shown(value: object) -> str:
    """A student's value as a line of text."""
    if value is None or value is ...:
        return "(no answer)"
    if callable(value) and not isinstance(value, sp.Basic):
        return "a function"
    try:
        text = str(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "(too long to show)"
    return text if len(text) <= 300 else text[:300] + "…"
