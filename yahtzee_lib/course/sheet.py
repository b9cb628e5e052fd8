"""A student's own numbers, and the checks that they can run before handing in."""

import unicodedata
from hashlib import sha256
from typing import Any

from .._tables import html_table
from .questions import Numbers, shown
from .sets import ASSIGNMENTS

FORMAT = 1  # of released notebooks and grading folders; docs/formats.md describes it


def normal_id(student: object) -> str:
    """An id without its case, surrounding spaces or invisible characters."""
    text = "".join(c for c in str(student) if unicodedata.category(c) not in ("Cf", "Cs"))
    return unicodedata.normalize("NFKC", text).strip().casefold()


def digest(*parts: str) -> str:
    """The same scramble of some text on every machine."""
    return sha256("\n".join(parts).encode(errors="replace")).hexdigest()


def numbers_for(assignment: str, course: str, student: str) -> Numbers:
    """Pick each of the student's parameters by a scramble of who they are."""
    return Numbers(
        **{
            name: values[
                int(digest(assignment, course, normal_id(student), name), 16) % len(values)
            ]
            for name, values in ASSIGNMENTS[assignment].choices.items()
        }
    )


class Sheet(Numbers):
    """Your numbers, as attributes, and your checks. Make one with ``begin``."""

    def __init__(self, assignment: str, course: str, student: str, answers: dict[str, Any]) -> None:
        self._numbers = vars(numbers_for(assignment, course, student))
        self._assignment, self._student, self._answers = ASSIGNMENTS[assignment], student, answers
        super().__init__(**self._numbers)

    def check(self, question: str) -> None:
        """Say what can be checked of one answer, and what cannot."""
        if question not in (questions := self._assignment.automatic):
            raise ValueError(f"{question!r} is not a question. Choose from {list(questions)}.")
        print(questions[question].check(self._answers.get(question)))

    def hand_in(self) -> None:
        """List the answers as they stand."""
        print(f"Answers of {self._student}")
        if normal_id(self._answers.get("STUDENT_ID", self._student)) != self._student:
            print("STUDENT_ID has changed, and your numbers with it. Run all the cells again.")
        for name, question in self._assignment.automatic.items():
            value = self._answers.get(name)
            print(f"\n{name}: {shown(value)}\n    {question.check(value)}")
        print("\nWritten answers are not checked here. Save the notebook before you upload it.")

    def __repr__(self) -> str:
        return ", ".join(f"my.{name} = {value}" for name, value in self._numbers.items())

    def _repr_html_(self) -> str:
        rows = ((f"my.{name}", value) for name, value in self._numbers.items())
        return str(html_table(f"For {self._student}", ["name", "value"], rows))


def begin(assignment: str, course: str, version: int, answers: dict[str, Any]) -> Sheet:
    """Start an assignment. ``answers`` is the notebook's ``globals()``, which holds STUDENT_ID."""
    if version > FORMAT or assignment not in ASSIGNMENTS:
        raise ValueError("This notebook is newer than your copy of yahtzee_lib. Update that.")
    student = normal_id(answers.get("STUDENT_ID") or "")
    if not student:
        raise ValueError('Type your id between the quotes in STUDENT_ID = "", and run that cell.')
    return Sheet(assignment, course, student, answers)
