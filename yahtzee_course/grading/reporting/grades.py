"""grades.csv, which has every row."""

from collections.abc import Mapping
from pathlib import Path

from ..deciding.rows import Row
from ..spreadsheet import Table, content_of, read_tables, to_csv
from .holds import holds

BEFORE = ("student", "status", "score")  # and then one column for each question
AFTER = (
    *("name", "file", "feedback", "notes", "days late", "penalty", "pending"),
    *("roster id", "gradebook"),
)


def grades_csv(rows: list[Row], questions: Mapping[str, float], scale: float) -> bytes:
    """One line for each row. A mark that is not known is blank, never 0."""
    lines = (
        [
            *(row.student, row.status.value, row.score),
            *(row.results[name].marks for name in questions),
            *(row.name, row.file, row.page, " ".join(row.notes)),
            *(row.days_late or None, row.penalty or None),
            *(" ".join(row.waiting), row.person and (row.alias or row.person.id)),
            (row.score or 0.0) * scale if row.is_settled else None,
            " ".join(map(str, holds(row))),
        ]
        for row in rows
    )
    return to_csv([[*BEFORE, *questions, *AFTER, "held because"], *lines])


def read_grades(path: Path) -> Table:
    needed = {*BEFORE, "name", "file", "feedback", "notes"}
    return read_tables(path, content_of(path), needed.issubset, ", ".join(sorted(needed)))[0]
