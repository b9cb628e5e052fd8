"""Decide whose each submission is, which one counts, and what its status is."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from .roster import Person, Roster
from .sheet import digest
from .submission import Submission

# These have a score, but it waits for the instructor before it goes to the gradebook.
HELD = ("unidentified", "wrong id", "duplicate id", "wrong seed")
NO_SCORE = ("unreadable", "wrong assignment")


@dataclass
class Row:
    """One line of grades.csv: a submission, or a student who made none."""

    student: str
    status: str
    work: Submission | None = None
    person: Person | None = None
    counts: bool = True  # False if another file of the student's takes its place
    total: float | None = None  # a score that the instructor has set
    notes: list[str] = field(default_factory=list)
    #: By question: "marks", "feedback" and "answer".
    results: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def file(self) -> str:
        return self.work.upload.path if self.work else ""

    @property
    def name(self) -> str:
        owner = self.work and self.work.upload.owner
        return self.person.name if self.person else owner.name if owner else ""

    @property
    def key(self) -> str:
        """Names the student in marks.csv, in a form that no spreadsheet will turn into a number."""
        owner = self.work and self.work.upload.owner
        who = f"{owner.system} {owner.number}" if owner else self.student or self.file
        return "k" + digest(who)[:10]

    @property
    def score(self) -> float | None:
        if self.total is not None:
            return self.total
        if self.work is None or self.work.problem:
            return None
        return float(sum(result["marks"] or 0 for result in self.results.values()))

    @property
    def is_settled(self) -> bool:
        """Whether its score may go to the gradebook."""
        overridden = self.total is not None
        return self.counts and self.score is not None and (overridden or self.status not in HELD)


def make_rows(submissions: list[Submission], course: str, roster: Roster | None) -> list[Row]:
    """A row for each submission, and for each student on the roster who has none."""
    rows = [_identified(work, course, roster) for work in submissions]
    by_student = defaultdict(list)
    for row in rows:
        owner = row.work and row.work.upload.owner
        by_student[owner or row.person or row.student or id(row)].append(row)
    for group in by_student.values():
        _choose_latest(group)

    claims = defaultdict(list)
    for row in rows:
        if row.counts and row.student and row.status not in (*NO_SCORE, "wrong id"):
            claims[row.person or row.student].append(row)
    for rivals in claims.values():
        for row in rivals if len(rivals) > 1 else []:
            row.status = "duplicate id"
            row.notes.append("Another uploader's file has this id too.")

    present = {row.person for row in rows}
    absent = [person for person in roster.people if person not in present] if roster else []
    rows += [Row(person.ids[0], "missing", person=person) for person in absent]
    return sorted(rows, key=lambda row: (not row.student, row.student, not row.counts, row.file))


def _identified(work: Submission, course: str, roster: Roster | None) -> Row:
    row = Row(work.student, "untouched" if work.untouched else "marked", work, notes=[*work.notes])
    if roster:
        named = roster.with_id(work.student)
        row.person = roster.uploader(work.upload.owner) or named
        if row.person and not named:
            row.student = work.student or row.person.ids[0]
            row.notes.append("Matched to the roster by the upload's name.")
        if row.person and named and named is not row.person:
            row.student, row.status = row.person.ids[0], "wrong id"
            row.notes.append("STUDENT_ID is someone else's, and it is marked by their numbers.")
    if work.problem:
        row.status = work.problem
    elif not work.student or (roster and not row.person):
        row.status = "untouched" if work.untouched else "unidentified"
        blank = "STUDENT_ID is blank, so the student's own numbers are not known."
        row.notes.append("This id is not on the roster." if work.student else blank)
    if work.course != course and not work.problem:
        row.status = row.status if row.status in HELD else "wrong seed"
        row.notes.append("It was released with another seed, and is marked by the numbers it gave.")
    return row


def _choose_latest(group: list[Row]) -> None:
    """Let a student's latest file with work in it count."""

    def rank(row: Row) -> tuple[Any, ...]:
        assert row.work
        return not row.work.problem, not row.work.untouched, row.work.upload.recency

    *others, latest = sorted(group, key=rank)
    for row in others:
        row.counts, row.student = False, latest.student
        row.status = row.status if row.status in NO_SCORE else "superseded"
        row.notes.append(f"The file that counts is {latest.file}.")
    if others:
        latest.notes.append(f"This counts in place of {', '.join(row.file for row in others)}.")
