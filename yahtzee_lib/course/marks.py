"""marks.csv, in which the instructor marks the written answers. No row is ever dropped."""

import re
from pathlib import Path

from .questions import NOT_ANSWERED, Assignment
from .rows import HELD, NO_SCORE, TOTAL, Row
from .sheet import digest
from .spreadsheet import Record, as_typed, read_records, write_rows

COLUMNS = ("student", "question", "out of", "answer", "mark", "comment", "key", "version")
MAX_ANSWER = 30_000  # characters: a cell in Excel holds little more


class Marks:
    """The instructor's marks and comments, by student and question."""

    def __init__(self, path: Path, assignment: Assignment) -> None:
        self.path = path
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
        used = set()
        for row in rows:
            if row.work and row.counts:
                answers = dict(row.work.written)
                if row.status in HELD + NO_SCORE or (row.key, TOTAL) in self.records:
                    answers[TOTAL] = " ".join([f"({row.status})", *row.notes])
                for question, answer in answers.items():
                    self._apply(row, question, answer)
                    used.add((row.key, question))
        if self.records != self.saved or not self.path.exists():
            heads = dict.fromkeys([*COLUMNS, *(head for r in self.records.values() for head in r)])
            lines = ([record.get(head, "") for head in heads] for record in self.records.values())
            write_rows(self.path, [heads, *lines])
        return [
            f"The mark for {self._describe(record)} is kept, but has no submission now."
            for key, record in self.records.items()
            if key not in used and record["mark"]
        ]

    def _apply(self, row: Row, question: str, answer: str) -> None:
        blank = {"key": row.key, "question": question, "mark": ""}
        record = self.records.setdefault((row.key, question), blank)
        mark, version = self._mark(record), "v" + digest(answer)[:8]
        if record.get("version") != version:
            record |= {"student": row.student or row.file, "answer": answer[:MAX_ANSWER].strip()}
            record["out of"] = str(self.out_of[question])
            if mark is None or not record.get("version") or question == TOTAL:
                record["version"] = version
            else:
                row.notes.append(f"The {question} has changed since it was marked.")
        feedback = record.get("comment", "")
        if mark is None and question != TOTAL:
            mark, feedback = (None, "Not marked yet.") if answer else (0, NOT_ANSWERED)
        if mark is not None or question != TOTAL:
            shown = "" if question == TOTAL else answer
            row.results[question] = {"marks": mark, "feedback": feedback, "answer": shown}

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
        return f"{record.get('student') or record['key']} ({record['question']})"
