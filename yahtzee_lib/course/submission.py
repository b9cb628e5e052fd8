"""Read a student's notebook, whatever has been done to its name, cells or metadata."""

import json
import re
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from .downloads import Upload
from .notebooks import TEXT_STUB, for_students
from .sets import ASSIGNMENTS
from .sheet import FORMAT, normal_id
from .spreadsheet import decode

BEGIN = re.compile(r"""begin\(\s*["'](\w+)["'],\s*["']([0-9a-f]{12})["'],\s*(\d{1,6})""")
STUDENT_ID = re.compile(
    r"""^[ \t]*STUDENT_ID\s*(?::\s*str\s*)?=\s*"""
    r"""(?:["“”]([^"“”\n]*)["“”]|['‘’]([^'‘’\n]*)['‘’]|(\d+))""",
    re.MULTILINE,
)
Cell = tuple[str, str, str]  # its type, its nbgrader name if it has one, and its source


@dataclass
class Submission:
    """What one file holds."""

    upload: Upload
    student: str = ""
    course: str = ""
    #: The code cells that the student wrote or changed, each with its place in the notebook.
    code: list[tuple[int, str]] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)
    #: "unreadable" or "wrong assignment", if it cannot be marked.
    problem: str = ""
    notes: list[str] = field(default_factory=list)

    @property
    def untouched(self) -> bool:
        return not (self.problem or self.code or any(self.written.values()))


def read_submission(upload: Upload, name: str, course: str) -> Submission:
    """Read a file that should be the named assignment, released with this course code."""
    found = Submission(replace(upload, content=b""), course=course)
    text = decode(upload.content)
    try:
        notebook = json.loads(text)
        cells = [_cell(cell) for cell in notebook["cells"]]
        stamp = dict(notebook.get("metadata", {}).get("yahtzee_course", {}))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        found.student = _student(re.sub(r'"(?=STUDENT_ID)', "\n", text).replace('\\"', '"'))
        found.problem = "unreadable"
        found.notes.append(upload.problem or "This is not a complete Jupyter notebook.")
        return found

    code = "\n".join(source for kind, _, source in cells if kind == "code")
    found.student = _student(code)
    if call := BEGIN.search(code):  # this, not the metadata, gave the student their numbers
        stamp = {"assignment": call[1], "course": call[2], "format": int(call[3])}
    if re.fullmatch(r"[0-9a-f]{12}", str(stamp.get("course"))):
        found.course = stamp["course"]
    answers = (re.search(rf"^(def )?{q}\b", code, re.M) for q in ASSIGNMENTS[name].automatic)
    actual = stamp.get("assignment") or (name if any(answers) else "no assignment")
    if actual != name:
        found.problem = "wrong assignment"
        found.notes.append(f"This notebook is for {actual}, not {name}.")
    elif stamp.get("format", FORMAT) not in range(1, FORMAT + 1):
        found.problem = "unreadable"
        found.notes.append("This notebook's format is newer than yahtzee-course. Update that.")
    else:
        _take_answers(found, cells, name)
    return found


def _take_answers(found: Submission, cells: list[Cell], name: str) -> None:
    given = _as_released(name, found.course)
    own = [(i, *cell) for i, cell in enumerate(cells, 1) if _words(cell[2]) not in given]
    found.code = [
        (i, source)
        for i, kind, _, source in own
        if kind == "code" and STUDENT_ID.sub("", source).strip()
    ]
    prose = [(label, source) for _, kind, label, source in own if kind != "code" and source.strip()]
    for question in ASSIGNMENTS[name].written:
        texts = [source for label, source in prose if label == question]
        if not texts and (texts := [source for label, source in prose if not label]):
            found.notes.append(f"The cell for {question} is empty or gone, so added text is shown.")
        found.written[question] = "\n\n".join(texts).replace(TEXT_STUB, "").strip()


@cache
def _as_released(name: str, course: str) -> set[str]:
    return {_words(cell.source) for cell in for_students(name, course).cells}


def _words(source: str) -> str:
    return " ".join(source.split())


def _cell(cell: dict[str, Any]) -> Cell:
    label = cell.get("metadata", {}).get("nbgrader", {}).get("grade_id", "")
    source = "".join(cell["source"]).encode(errors="replace").decode()
    return cell["cell_type"], label, source


def _student(code: str) -> str:
    ids = [normal_id("".join(groups)) for groups in STUDENT_ID.findall(code)]
    return next(filter(None, reversed(ids)), "")
