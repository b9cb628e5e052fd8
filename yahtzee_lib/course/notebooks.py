"""Build an assignment's nbgrader notebook, and the copy that students get."""

from importlib.resources import files

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader import preprocessors

from .sets import ASSIGNMENTS
from .sheet import FORMAT, digest

TEXT_STUB = "YOUR ANSWER HERE"
ID_CELL = 'STUDENT_ID = ""'
IMPORTS = """\
import sympy as sp

import yahtzee_lib as y
from yahtzee_lib.course import begin
"""
START = "**First, type your student id between the quotes below,** and run the next two cells."
ADVICE = """ They give you your own numbers.

Replace each `None` with your answer, showing your working in the same cell. Keep answers exact:
write `sp.Rational(1, 6)`, not `0.167`. The cell after each answer checks its form, but not whether
it is right. You may add cells. When your work is marked, the cells run from top to bottom, and
each name's last value counts."""
FINISH = """## Hand in

Choose **Kernel ▸ Restart Kernel and Run All Cells**, and read the list below. Then save the
notebook, download it and upload the `.ipynb` file. Binder keeps nothing after you leave."""


def course_code(seed: str) -> str:
    """What a notebook carries in place of the seed."""
    return digest("seed", seed.strip())[:12]


def setup_code(name: str, course: str) -> str:
    """The cell that gives a student their numbers."""
    return f'{IMPORTS}\nmy = begin("{name}", "{course}", {FORMAT}, globals())\nmy'


def hidden_test(name: str, course: str, question: str, student: str = "STUDENT_ID") -> str:
    """The code that marks one answer. ``student`` is Python for the student's id."""
    return (
        "from yahtzee_lib.course.marking import mark as _mark\n"
        f'_mark("{name}", "{course}", {student}, "{question}", globals().get("{question}"))'
    )


def with_solutions(name: str, course: str) -> NotebookNode:
    """The instructor's version: model answers, marking notes and hidden tests."""
    assignment = ASSIGNMENTS[name]
    text = (files(__package__) / "sets" / f"{name}.md").read_text(encoding="utf-8")
    opening, *body = jupytext.reads(text, "myst").cells
    cells = [
        opening,
        new_markdown_cell(START + (ADVICE if assignment.automatic else "")),
        _graded(new_code_cell(ID_CELL), "student_id", solution=True),
        _graded(new_code_cell(setup_code(name, course)), "setup"),
    ]
    points = {question.name: question.points for question in assignment.questions}
    for cell in body:
        [question] = cell.metadata.pop("tags", [None])
        if question:
            cells[-1].source += f"\n\n*({points[question]} marks)*"
        cells.append(cell)
        if question in assignment.written:
            _graded(cell, question, solution=True, points=points[question])
        elif question:
            _graded(cell, question, solution=True)
            test = hidden_test(name, course, question)
            source = f'my.check("{question}")\n### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS'
            cells.append(
                _graded(new_code_cell(source), f"test_{question}", points=points[question])
            )
    cells += [new_markdown_cell(FINISH), _graded(new_code_cell("my.hand_in()"), "hand_in")]
    for i, cell in enumerate(cells):
        cell.id = cell.metadata.get("nbgrader", {}).get("grade_id", f"text-{i}")
    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "yahtzee_course": {"format": FORMAT, "assignment": name, "course": course},
    }
    return new_notebook(cells=cells, metadata=metadata)


def for_students(name: str, course: str) -> NotebookNode:
    """The same notebook after nbgrader has locked it and removed what students must not see."""
    notebook = with_solutions(name, course)
    for step in (
        preprocessors.LockCells(),
        preprocessors.ClearSolutions(code_stub={"python": "# YOUR CODE HERE"}, text_stub=TEXT_STUB),
        preprocessors.ClearHiddenTests(),
    ):
        notebook, _ = step.preprocess(notebook, {})
    notebook.cells[2].source = ID_CELL  # it has no solution to clear
    for step in (preprocessors.ComputeChecksums(), preprocessors.CheckCellMetadata()):
        notebook, _ = step.preprocess(notebook, {})
    return notebook


def _graded(cell: NotebookNode, name: str, solution: bool = False, points: int = 0) -> NotebookNode:
    cell.metadata["nbgrader"] = {
        "schema_version": 3,
        "grade_id": name,
        "solution": solution,
        "locked": not solution,
        "grade": bool(points),
        "task": False,
        **({"points": points} if points else {}),
    }
    return cell
