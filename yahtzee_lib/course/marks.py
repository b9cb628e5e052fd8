"""marks.csv, in which the instructor marks the written answers. No row is ever dropped."""

import re
from pathlib import Path

from .questions import NOT_ANSWERED
from .rows import HELD, NO_SCORE, Row
from .sets import ASSIGNMENTS
from .sheet import digest
from .spreadsheet import Record, as_typed, read_records, write_rows

COLUMNS = (
    "student",
    "name",
    "question",
    "figures",
    "answer",
    "mark",
    "comment",
    "out of",
    "file",
    "key",
    "version",
)
TOTAL = "total"  # the "question" of a row that sets a whole score
WAITING = "Not marked yet."
MAX_ANSWER = 30_000  # characters: a cell in Excel holds little more


class Marks:
    """The instructor's marks and comments, by student and question."""

    def __init__(self, path: Path, name: str) -> None:
        self.path, self.name, assignment = path, name, ASSIGNMENTS[name]
        self.out_of = {q.name: q.points for q in assignment.written.values()}
        self.out_of[TOTAL] = assignment.points
        self.records: dict[tuple[str, str], Record] = {}
        needed = {"key", "question", "mark"}
        found = (
            read_records(path, needed.issubset, "key, question and mark") if path.exists() else []
        )
        for record in found:
            self._mark(record)
            record = {head: as_typed(cell) for head, cell in record.items()}
            if self.records.setdefault((record["key"], record["question"]), record) is not record:
                raise ValueError(f"{path} has two rows for {self._describe(record)}. Keep one.")
        self.saved = {key: dict(record) for key, record in self.records.items()}

    def apply(self, rows: list[Row]) -> list[str]:
        """Give the rows their written marks, list new answers, and return any warnings."""
        used, stale = set(), []
        for row in rows:
            if not (row.work and row.counts):
                continue
            for question, answer in row.work.written.items():
                figures = (
                    ASSIGNMENTS[self.name].written[question].figures(row.work.numbers(self.name))
                )
                record, changed = self._record(row, question, answer, answer, figures)
                mark, feedback = self._mark(record), record.get("comment", "")
                if mark is None:
                    mark, feedback = (None, WAITING) if answer else (0, NOT_ANSWERED)
                row.results[question] = {"marks": mark, "feedback": feedback, "answer": answer}
                used.add((row.key, question))
                if changed:
                    row.notes.append(f"The {question} has changed since it was marked.")
                    stale.append(record)
            if row.status in HELD + NO_SCORE or (row.key, TOTAL) in self.records:
                about = " ".join([f"({row.status})", *row.notes])
                work = ascii((row.work.problem, row.work.code, row.work.written))
                record, changed = self._record(row, TOTAL, about, work, "")
                used.add((row.key, TOTAL))
                if changed:
                    row.notes.append("The total in marks.csv was for other work, and is not used.")
                    stale.append(record)
                elif record["mark"]:
                    row.total = self._mark(record)
                    row.notes.append(f"The instructor set the score. {record.get('comment', '')}")
        self._save()
        lost = [
            record for key, record in self.records.items() if key not in used and record["mark"]
        ]
        return [
            *(f"The work has changed since you marked {self._describe(r)}." for r in stale),
            *(
                f"The mark for {self._describe(r)} is kept, but has no submission now."
                for r in lost
            ),
        ]

    def _record(
        self, row: Row, question: str, answer: str, work: str, figures: str
    ) -> tuple[Record, bool]:
        """The row for this answer, brought up to date, and whether its mark was for other work."""
        blank = {"key": row.key, "question": question, "mark": ""}
        record = self.records.setdefault((row.key, question), blank)
        version = "v" + digest(work)[:8]
        if record.get("version") != version:
            record |= {"student": row.student, "name": row.name, "file": row.file}
            record |= {"answer": answer[:MAX_ANSWER].strip(), "figures": figures}
            record["out of"] = str(self.out_of[question])
            if not (record["mark"] and record.get("version")):
                record["version"] = version
        return record, record["version"] != version

    def _save(self) -> None:
        if self.records != self.saved or not self.path.exists():
            heads = dict.fromkeys([*COLUMNS, *(head for r in self.records.values() for head in r)])
            lines = ([record.get(head, "") for head in heads] for record in self.records.values())
            write_rows(self.path, [heads, *lines])

    def _mark(self, record: Record) -> float | None:
        text, limit = record["mark"].replace(",", "."), self.out_of.get(record["question"])
        if not text:
            return None
        if limit is None:
            raise ValueError(f"In {self.path}, {record['question']!r} is not a written question.")
        if not re.fullmatch(r"\d+\.?\d*|\.\d+", text) or float(text) > limit:
            raise ValueError(
                f"In {self.path}, the mark for {self._describe(record)} must be a number "
                f"from 0 to {limit}, not {record['mark']!r}."
            )
        return float(text)

    def _describe(self, record: Record) -> str:
        return f"{record.get('student') or record.get('file')} ({record['question']})"
