"""Read a student's notebook, whatever has been done to its name, cells or metadata."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from .downloads import Upload
from .notebooks import TEXT_STUB, for_students
from .questions import Numbers
from .sets import ASSIGNMENTS
from .sheet import FORMAT, normal_id, numbers_for
from .spreadsheet import decode

BEGIN = re.compile(r"""begin\(\s*["'](\w+)["'],\s*["']([0-9a-f]{12})["'],\s*(\d{1,6})""")
STUDENT_ID = re.compile(
    r"""^[ \t]*STUDENT_ID\s*(?::\s*str\s*)?=\s*"""
    r"""(?:["“”]([^"“”\n]*)["“”]|['‘’]([^'‘’\n]*)['‘’]|(\d+))""",
    re.MULTILINE,
)
PRINTED_ID = re.compile(r'<caption>For ([^<"]{1,200})</caption>|"Answers of ([^\\"]{1,200})\\n')
Cell = tuple[str, str, str]  # its type, its nbgrader name if it has one, and its source


@dataclass
class Submission:
    """What one file holds."""

    upload: Upload
    student: str = ""
    course: str = ""
    #: The code cells that the student wrote or changed, each with a name to find it by.
    code: list[tuple[str, str]] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)
    #: "unreadable" or "wrong assignment", if it cannot be marked.
    problem: str = ""
    notes: list[str] = field(default_factory=list)

    def numbers(self, name: str) -> Numbers:
        return numbers_for(name, self.course, self.student)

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
    if not found.student and (
        printed := PRINTED_ID.search(json.dumps(notebook, ensure_ascii=False))
    ):
        found.student = normal_id(printed[1] or printed[2])
        found.notes.append("STUDENT_ID is blank, so the id comes from the notebook's saved output.")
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
    """Take the student's code, and for each written question all that they put under it."""
    given, written = _as_released(name, found.course), ASSIGNMENTS[name].written
    texts: dict[str, list[str]] = defaultdict(list)
    under = ""
    for place, (kind, label, source) in enumerate(cells, 1):
        if _words(source) in given:
            under = under if _words(source) == TEXT_STUB else given[_words(source)]
        elif STUDENT_ID.sub("", source).strip():
            under = label if label in written else "" if label else under
            if kind == "code":
                found.code.append((f"Cell {place}" + f" ({label})" * bool(label), source))
            if kind != "code" or under:
                texts[under].append(source.replace(TEXT_STUB, "").strip())
    for question in written:
        if not texts[question] and texts[""]:
            found.notes.append(f"Nothing is under {question}, so text from elsewhere is shown.")
        found.written[question] = "\n\n".join(texts[question] or texts[""]).strip()


@cache
def _as_released(name: str, course: str) -> dict[str, str]:
    """Each released cell's words, with the written question that it asks, if any."""
    cells, written = for_students(name, course).cells, ASSIGNMENTS[name].written
    asks = [cell.id if cell.id in written else "" for cell in cells[1:]]
    return {
        _words(cell.source): question for cell, question in zip(cells, [*asks, ""], strict=True)
    }


def _words(source: str) -> str:
    return " ".join(source.split())


def _cell(cell: dict[str, Any]) -> Cell:
    label = str(cell.get("metadata", {}).get("nbgrader", {}).get("grade_id", ""))[:50]
    source = "".join(cell["source"]).encode(errors="replace").decode()
    return cell["cell_type"], label, source


def _student(code: str) -> str:
    ids = [normal_id("".join(groups)) for groups in STUDENT_ID.findall(code)]
    return next(filter(None, reversed(ids)), "")
