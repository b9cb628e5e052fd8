"""Give marks to what was read of a student's answers. This is where the key is used."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice, product
from math import floor
from typing import Any

import sympy as sp

from yahtzee_lib.course.assignment import Assignment
from yahtzee_lib.questions.forms import NOT_ANSWERED, Case, written
from yahtzee_lib.questions.kinds import Formula, Function, Number, Numbers, Route, needs
from yahtzee_lib.questions.values import (
    Match,
    expression,
    has_too_few_digits,
    match,
    plain_name,
    shown,
    value_of,
)

from ... import markup
from ...assignments.literals import literal
from .readings import MAX_TEXT, Reading, read, typeset

Readings = Mapping[str, Sequence[Reading]]  # by question: one for each value that the answer had
SHOWN_CASES = 3  # of those that a function fails
ROUNDING = "It is right to three significant digits, and rounding cost the rest of the marks."
TOO_SHORT = "It agrees as far as it goes, but a decimal needs three significant digits for a mark."
NO_SLIP = "It matches none of the usual slips."


@dataclass
class Result:
    """One question's marks, or None while they are pending. The texts are Markdown."""

    marks: float | None
    feedback: str
    answer: str = ""
    right: str = ""
    answered: bool = True
    mistake: str = ""  # the key's sentence for it, if it is a known one


class Key:
    """The right answers for one student's numbers."""

    def __init__(self, assignment: Assignment, my: Numbers) -> None:
        self.questions, self.my = assignment.automatic, my

    @cached_property
    def answers(self) -> dict[str, Any]:
        return {
            name: q.reference if isinstance(q, Function) else expression(q.answer(self.my))
            for name, q in self.questions.items()
        }

    @cached_property
    def cases(self) -> dict[str, list[Case]]:
        """For each function, the cases that earn marks."""
        functions = (q for q in self.questions.values() if isinstance(q, Function))
        found = {q.name: list(q.cases(self.my)) for q in functions}
        for name, cases in found.items():
            if not all(isinstance(case, tuple) for case in cases):
                raise ValueError(f"Each case of {name} must be a tuple of arguments, such as (6,).")
        return found

    @cached_property
    def inputs(self) -> dict[str, list[Any]]:
        """Where to try each answer. A function is also given any case that a route calls it on."""
        found: dict[str, list[Any]] = {name: [*cases] for name, cases in self.cases.items()}

        def noting(name: str, *case: Any) -> Any:
            found[name].append(case)
            return self.answers[name](*case)

        known = self.answers | {name: partial(noting, name) for name in self.cases}
        for question in self.questions.values():
            if isinstance(question, Number):
                found[question.name] = list(question.points_to_try)
                for route in question.follows:
                    if not self.cases.keys().isdisjoint(needs(route)):
                        self.follow(route, known)
        return found

    @cached_property
    def wanted(self) -> dict[str, list[Any]]:
        """What each answer should come to, at each point or for each case that earns marks."""
        return {name: self._wanted(question) for name, question in self.questions.items()}

    def follow(self, route: Route, values: Mapping[str, Any]) -> Any:
        return route(self.my, *(values[name] for name in needs(route)))

    def read(self, names: Mapping[str, Any]) -> Readings:
        """Read answers that were made in this process, as the model answers are."""
        return {
            name: [read(question.form, names.get(name), self.inputs[name])]
            for name, question in self.questions.items()
        }

    def judge(self, readings: Readings) -> dict[str, Result]:
        """Mark each question by the best value that its answer had, and the last of equals."""
        results = {}
        slips: dict[str, list[Any]] = {}  # the student's own values, where none was right
        for name, question in self.questions.items():
            seen = [reading for reading in readings.get(name, []) if reading.answered]
            wanted = self.wanted[name]
            if isinstance(question, Function):
                options = [self._function(question, reading, wanted) for reading in seen]
            else:
                options = [self._number(question, reading, wanted, slips) for reading in seen]
            result = max(reversed(options), key=lambda r: r.marks or 0, default=None)
            results[name] = result = result or Result(0, NOT_ANSWERED, answered=False)
            result.right = result.right or self._right(question, wanted)
            if all(_agreement(reading, wanted) is not Match.SAME for reading in seen):
                values = (self._to_follow(question, reading) for reading in seen)
                slips[name] = [value for value in values if value is not None]
        return results

    def is_right(self, name: str, reading: Reading) -> bool:
        return _agreement(reading, self.wanted[name]) is Match.SAME

    def agreement(self, question: Number, reading: Reading, value: Any) -> Match:
        """How well an answer agrees with a value that the key has worked out."""
        return _agreement(reading, [value_of(value, point) for point in question.points_to_try])

    def _wanted(self, question: Number | Function) -> list[Any]:
        answer = self.answers[question.name]
        if isinstance(question, Function):
            wanted = [value_of(answer(*case)) for case in self.cases[question.name]]
        else:
            wanted = [value_of(answer, point) for point in question.points_to_try]
        if None in wanted or not wanted:
            raise ValueError(f"The key to {question.name} gives no number for {vars(self.my)}.")
        return wanted

    def _number(
        self, question: Number, reading: Reading, wanted: list[Any], slips: dict[str, list[Any]]
    ) -> Result:
        answer = f"${reading.latex}$" if reading.latex else markup.code(reading.text)
        if reading.fault:
            return Result(0, markup.plain(reading.fault), answer)
        direct = _agreement(reading, wanted)
        if direct is Match.SAME:
            return Result(question.points, "Right.", answer)
        followed, source = Match.NONE, ""
        for value, names in self._carried(question, slips):
            with suppress(Exception):
                if (found := self.agreement(question, reading, value)).value > followed.value:
                    followed, source = found, " and ".join(map(markup.code, names))
        if followed.value > direct.value:
            feedback = f"This follows correctly from your own {source}, and a slip costs only once."
            rounding = f" {ROUNDING}" if followed is Match.ROUNDED else ""
            return Result(question.points * followed.value, feedback + rounding, answer)
        mistakes = question.mistakes(self.my).items()
        fits = {why: self.agreement(question, reading, wrong) for why, wrong in mistakes}
        why = max(fits, key=lambda why: fits[why].value, default="")
        slip = why if why and fits[why].value > direct.value else ""
        # A decimal gets the benefit of the doubt, even if a known mistake would give it too.
        if direct is Match.ROUNDED and (not slip or any(f and f.decimal for f in reading.values)):
            advice = (
                f"It may instead be a slip. {markup.as_typed(slip)}"
                if slip
                else "Keep answers exact."
            )
            return Result(question.points / 2, f"{ROUNDING} {advice}", answer)
        is_short = all(map(has_too_few_digits, reading.values, wanted))
        said = markup.as_typed(slip) or (TOO_SHORT if is_short else NO_SLIP)
        return Result(0, f"Not right. {said}", answer, mistake=slip)

    def _carried(
        self, question: Number, slips: dict[str, list[Any]]
    ) -> Iterator[tuple[Any, list[str]]]:
        """Each value that follows from some of the student's wrong answers, and which those are."""
        for route in question.follows:
            choices = [[self.answers[name], *slips.get(name, [])] for name in needs(route)]
            for choice in list(product(*choices))[1:]:
                values = dict(zip(needs(route), choice, strict=True))
                own = [name for name, value in values.items() if value is not self.answers[name]]
                with suppress(Exception):  # a wrong answer need not lead anywhere
                    value = self.follow(route, values)
                    if value not in choice:  # to copy an answer is not to work on from it
                        yield value, own

    def _to_follow(self, question: Number | Function, reading: Reading) -> Any:
        """A wrong answer as a route takes it, or None if it is no real attempt."""
        if isinstance(question, Function):
            varies = len(set(reading.values) - {None}) > 1
            return _replay(self.inputs[question.name], reading) if varies else None
        if not isinstance(question, Formula):
            return found.to_sympy() if reading.values and (found := reading.values[0]) else None
        symbols = {plain_name(s): s for s in self.answers[question.name].free_symbols}
        formula = reading.formula()
        if formula is None or {s.name for s in formula.free_symbols} != set(symbols):
            return None
        return formula.xreplace({s: symbols[s.name] for s in formula.free_symbols})

    def _function(self, question: Function, reading: Reading, wanted: list[Any]) -> Result:
        if reading.fault:
            return Result(0, markup.plain(reading.fault))
        matches = list(map(match, reading.values, wanted))
        share = sum(found.value for found in matches) / len(wanted)
        halves = question.points * share * 2
        marks = question.points if share == 1 else floor(halves + 1e-9) / 2
        feedback = f"Passed {matches.count(Match.SAME)} of {len(wanted)} cases."
        if rounded := matches.count(Match.ROUNDED):
            marks = max(marks, question.points / 2) if share >= 0.5 else marks
            feedback += (
                f" In {rounded} it was right to three significant digits, and rounding cost half."
            )
        failures = (
            f"\n- {self._call(question, i)} {_outcome(reading.outcomes[i])}, "
            f"and should give {_value(wanted[i].to_sympy())}."
            for i, found in enumerate(matches)
            if found is not Match.SAME
        )
        return Result(marks, feedback, right="".join(islice(failures, SHOWN_CASES)))

    def _right(self, question: Number | Function, wanted: list[Any]) -> str:
        if isinstance(question, Function):
            return f"{self._call(question, 0)} gives {_value(wanted[0].to_sympy())}, for example."
        return _value(self.answers[question.name])

    def _call(self, question: Function, case: int) -> str:
        return markup.code(shown(written(question.name, self.cases[question.name][case])))


def _agreement(reading: Reading, wanted: list[Any]) -> Match:
    """The worst agreement at any point."""
    return min(map(match, reading.values, wanted), key=lambda m: m.value, default=Match.NONE)


def _replay(cases: list[Case], reading: Reading) -> Callable[..., Any]:
    """The student's function, as far as it was tried."""
    results = dict(zip(map(literal, cases), reading.values, strict=True))
    return lambda *case: results[literal(case)].to_sympy()  # type: ignore[union-attr]


def _outcome(outcome: str) -> str:
    verb, _, what = outcome.partition(" ")
    return f"{markup.plain(verb)} {markup.code(what)}"


def _value(value: sp.Expr) -> str:
    """A right answer, with its decimal if that tells a reader more."""
    if not value.is_number or value.is_Integer or value.is_Float:
        return f"${typeset(value)}$"
    decimal = typeset(value.evalf(6))
    is_long = len(shown(value)) > MAX_TEXT // 10
    sign = "=" if sp.Rational(str(value.evalf(6))) == value else r"\approx"
    return f"about ${decimal}$" if is_long else f"${typeset(value)} {sign} {decimal}$"
