"""What grading writes: grades.csv, and a feedback page for each student."""

import re
from pathlib import Path

from markupsafe import Markup

from .._tables import html_table
from .questions import Assignment
from .rows import Row
from .spreadsheet import write_rows, write_text

PAGE = Markup("""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }}
main {{ max-width: 46em; margin: auto; padding: 1em; overflow-wrap: anywhere; }}
h2 {{ margin: 1.2em 0 0; font-size: 1.1em; }} p {{ margin: 0.4em 0; }}
pre {{ margin: 0.4em 0; padding: 0.5em; background: #8882; white-space: pre-wrap; }}
th, td {{ padding-right: 1em; text-align: left; }} caption {{ text-align: left; }}
</style>
<main><h1>{title}</h1><p><b>{score}</b> ({status})</p>{notes}{numbers}{questions}</main></html>
""")
QUESTION = Markup("<h2>{}. {}: {} of {}</h2><pre>{}</pre><p><b>Feedback:</b> {}</p>")


def write_grades(path: Path, rows: list[Row], assignment: Assignment) -> None:
    """One line for each row. A mark that is not known is blank, never 0."""
    names = [question.name for question in assignment.questions]
    lines = (
        [
            row.student,
            row.status,
            row.score,
            *(row.results.get(name, {}).get("marks") for name in names),
            row.name,
            row.file,
            _page_name(row) if row.work and row.counts else "",
            " ".join(row.notes),
        ]
        for row in rows
    )
    head = ["student", "status", "score", *names, "name", "file", "feedback", "notes"]
    write_rows(path, [head, *lines])


def write_feedback(folder: Path, rows: list[Row], name: str, assignment: Assignment) -> None:
    """A page for each submission that counts. Pages from an earlier run are replaced."""
    pages = {_page_name(r): _page(r, name, assignment) for r in rows if r.work and r.counts}
    for old in folder.glob("*-k??????????.html"):
        if old.name not in pages:
            old.unlink()
    for file, page in pages.items():
        write_text(folder / file, page)


def _page(row: Row, name: str, assignment: Assignment) -> str:
    assert row.work
    numbers = vars(row.work.numbers(name)) if row.work.student and not row.work.problem else {}
    points = {question.name: question.points for question in assignment.questions}
    questions = (
        QUESTION.format(
            i, question, _number(r["marks"]), out_of, r["answer"], r["feedback"] or "none"
        )
        for i, (question, out_of) in enumerate(points.items(), 1)
        if (r := row.results.get(question))
    )
    return PAGE.format(
        title=f"{name}: feedback for {row.student or row.name or row.file}",
        score=f"Score: {_number(row.score)} of {assignment.points}",
        status=row.status,
        notes=Markup().join(Markup("<p>{}</p>").format(note) for note in row.notes),
        numbers=html_table("Your numbers", ["name", "value"], numbers.items()) if numbers else "",
        questions=Markup().join(questions),
    )


def _number(marks: float | None) -> str:
    return "–" if marks is None else f"{marks:g}"


def _page_name(row: Row) -> str:
    return f"{re.sub(r'[^a-z0-9]+', '-', row.student)[:40].strip('-') or 'no-id'}-{row.key}.html"
