"""The hidden test. It runs in the student's kernel, once their cells have run."""

from typing import Any

from .questions import shown
from .sets import ASSIGNMENTS
from .sheet import numbers_for

MIME = "application/vnd.yahtzee.mark+json"


def mark(assignment: str, course: str, student: str, question: str, value: Any) -> None:
    """Mark one answer, and display the result in a form that the grader collects."""
    from IPython.display import display

    my = numbers_for(assignment, course, student)
    marks, feedback = ASSIGNMENTS[assignment].automatic[question].mark(value, my)
    result = {"marks": marks, "feedback": feedback, "answer": shown(value)}
    display({MIME: result, "text/plain": f"{marks} marks. {feedback}"}, raw=True)
