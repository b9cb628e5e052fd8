"""A row for every file and everyone on the roster. Its status follows from the facts, here only."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from yahtzee_lib.course.sheet import digest

from ... import markup
from ..collecting.cells import Cell
from ..collecting.claims import Claim, Doubt
from ..collecting.roster import Person, Roster
from ..collecting.submission import Submission
from ..marking.judge import Result
from ..marking.kernel import Stop
from ..marking.runs import Run


class Status(StrEnum):
    MARKED = "marked"
    UNTOUCHED = "untouched"
    TIMED_OUT = Stop.TIME.value
    OUT_OF_MEMORY = Stop.MEMORY.value
    CRASHED = Stop.CRASH.value
    UNIDENTIFIED = "unidentified"
    WRONG_ID = "wrong id"
    DUPLICATE_ID = "duplicate id"
    WRONG_SEED = "wrong seed"
    WRONG_NUMBERS = "wrong numbers"
    UNREADABLE = "unreadable"
    WRONG_ASSIGNMENT = "wrong assignment"
    SUPERSEDED = "superseded"
    EXTRA = "extra file"
    SET_ASIDE = "set aside"
    MISSING = "missing"


@dataclass(eq=False)
class Row:
    """One line of grades.csv: a person's file, a file that is nobody's, or a person with none."""

    person: Person | None
    work: Submission | None = None
    claim: Claim = field(default_factory=Claim)
    run: Run = field(default_factory=Run)
    other_seed: bool = False
    replaced_by: Submission | None = None
    replaces: list[Submission] = field(default_factory=list)
    shares_person: bool = False  # whether another row counts for them, with as good a claim
    key: str = ""  # names the work in marks.csv, in a form that no spreadsheet takes for a number

    # In blind marking: what stands for its student and its group, and what hides ids and names.
    alias: str = ""
    aliases: str = ""
    veil: Callable[[str], str] = str  # its own student's
    veil_all: Callable[[str], str] = str

    results: dict[str, Result] = field(default_factory=dict)
    total: float | None = None  # a score that the instructor has set
    days_late: int = 0
    is_untimed: bool = False  # whether lateness matters, and cannot be told
    is_lateness_asked: bool = False  # whether it is held until somebody says
    disputed: dict[str, str] = field(default_factory=dict)  # by question: who gave what
    penalty: float = 0
    for_student: list[str] = field(default_factory=list)  # Markdown, about changes to their score
    for_instructor: list[str] = field(default_factory=list)
    same_words: list[str] = field(default_factory=list)  # questions answered just as another did

    @property
    def status(self) -> Status:
        work, doubt = self.work, self.claim.doubt
        if work is None:
            return Status.MISSING
        if doubt is Doubt.NOBODY:
            return Status.SET_ASIDE
        if work.unreadable:
            return Status.EXTRA if self.replaced_by and work.is_extra else Status.UNREADABLE
        if work.other_set:
            return Status.WRONG_ASSIGNMENT
        if self.replaced_by:
            return Status.SUPERSEDED
        if doubt is Doubt.WRONG_ID:
            return Status.WRONG_ID
        if doubt is Doubt.DUPLICATE:
            return Status.DUPLICATE_ID
        if doubt and not work.is_untouched:
            return Status.UNIDENTIFIED
        if self.other_seed:
            return Status.WRONG_SEED
        if self.run.other_numbers:
            return Status.WRONG_NUMBERS
        if self.run.stop:
            return Status(self.run.stop)
        return Status.UNTOUCHED if work.is_untouched else Status.MARKED

    @property
    def is_markable(self) -> bool:
        return bool(self.work and self.work.is_markable)

    @property
    def counts(self) -> bool:
        return not (self.replaced_by or self.claim.doubt is Doubt.NOBODY)

    @property
    def is_settled(self) -> bool:
        """Whether its score so far is true, and this person's."""
        if not (self.counts and self.person) or self.shares_person:
            return False
        if self.total is not None:
            return True
        if self.disputed or self.is_lateness_asked or self.cut_short:
            return False
        if self.status in (Status.MISSING, Status.UNREADABLE, Status.WRONG_ASSIGNMENT):
            return not self.pending and (self.claim.is_sure or self.work is None)
        return self.claim.is_sure and self.status in (Status.MARKED, Status.UNTOUCHED, *Stop)

    @property
    def is_final(self) -> bool:
        """Whether its score may go to the gradebook."""
        return self.is_settled and not self.waiting

    @property
    def cut_short(self) -> list[str]:
        """The questions that wait because of a stop, or of an error that may be on our side."""
        spoilt = (name for name, result in self.run.results.items() if result.marks is None)
        return [name for name in spoilt if name in self.pending]

    @property
    def is_held(self) -> bool:
        return bool(self.work) and self.counts and not self.is_settled

    @property
    def pending(self) -> list[str]:
        """The questions whose marks are not known yet."""
        return [name for name, result in self.results.items() if result.marks is None]

    @property
    def waiting(self) -> list[str]:
        """Those of them for which its score is waiting."""
        return self.pending if self.total is None and self.score is not None else []

    @property
    def score(self) -> float | None:
        if self.total is not None:
            return self.total
        if len(self.pending) == len(self.results) and not self.is_markable:
            return None
        return max(0.0, sum(result.marks or 0 for result in self.results.values()) - self.penalty)

    @property
    def student(self) -> str:
        """The id as it was typed, unless that is not this person's own."""
        if self.alias:
            return self.alias
        work = self.replaced_by or self.work
        typed = work.student if work else ""
        is_theirs = typed and len(self.claim.people) == 1 and not self.claim.overrules_id
        return typed if is_theirs or not self.person else self.person.id

    @property
    def name(self) -> str:
        label = self.work and self.work.label
        name = (self.person and self.person.name) or (label.name if label else "")
        return "" if self.alias else name

    @property
    def group(self) -> str:
        """Everyone whose work this is."""
        return self.aliases or "; ".join(person.id for person in self.claim.people)

    @property
    def file(self) -> str:
        return self.work.file if self.work else ""

    @cached_property
    def possible_keys(self) -> set[str]:
        """What its work may be called in a sheet from before a resubmission or a roster came."""
        if (work := self.work) is None:
            return set()
        names = {
            _sender(work),
            work.student or work.file,
            *(self.person.ids if self.person else ()),
        }
        return {
            *map(_key, names),
            _key(_sender(work), work.file),
            _key(_sender(work), work.upload.path),
        }

    def prose(self, question: str) -> str:
        """All that the student put under a written question."""
        cells = self.work.contents.written.get(question, []) if self.work else []
        return "\n\n".join(cell.shown for cell in cells)

    def quoted(self, cell: Cell) -> str:
        """One of its cells, as Markdown that shows what the student typed, and their pictures."""
        text = self.veil(cell.shown)
        if cell.kind != "markdown":
            return markup.block(text)
        pieces = markup.PICTURE.split(text)
        return "".join(piece if i % 2 else markup.as_typed(piece) for i, piece in enumerate(pieces))

    @property
    def page(self) -> str:
        """The name of its feedback page, if it has one."""
        if not self.counts or (self.work is None and self.score is None):
            return ""
        student = re.sub(r"[^a-z0-9]+", "-", self.student.lower())[:40].strip("-")
        key = _key(self.key, self.student) if self.claim.people[1:] else self.key
        return f"{student or 'no-id'}-{key}.html"

    @property
    def facts(self) -> list[str]:
        """What the student too may be told about the file and its run."""
        if self.work is None or self.status is Status.EXTRA:
            return []
        other = self.work.other_set and f"This notebook is for {self.work.other_set}."
        facts = [self.work.unreadable, other, *self.work.notes, *self.run.notes]
        return list(map(self.veil, filter(None, facts)))

    @property
    def notes(self) -> list[str]:
        """All that the instructor should know."""
        notes = [self.veil_all(self.claim.reason.strip())]
        if self.replaced_by:
            notes.append(f"The file that counts is {self.replaced_by.file}.")
        if earlier := [work.file for work in self.replaces if not work.is_extra]:
            notes.append(f"This counts in place of {', '.join(earlier)}.")
        if self.shares_person:
            notes.append("Another file is under this student too. Settle that in owners.csv.")
        if self.other_seed:
            notes.append("It was released with another seed, and is marked by the numbers it gave.")
        if self.run.other_numbers:
            notes.append(
                "It gave other numbers than the set does. Either the set's choices have changed, "
                "or the student changed the set-up cell."
            )
        if self.run.opened_key:
            notes.append("It tried to import or open the answer key, which earns nothing.")
        return list(filter(None, [*notes, *self.facts, *self.for_instructor]))


def make_rows(
    claims: Mapping[Submission, Claim],
    runs: Mapping[Submission, Run],
    roster: Roster | None,
    course: str,
    questions: Mapping[str, float],
) -> list[Row]:
    """A row for each person that a file is claimed for, and for each on the roster with none."""
    rows = [
        Row(person, work, claim, runs.get(work, Run()), work.is_markable and work.course != course)
        for work, claim in claims.items()
        for person in claim.people or [None]
    ]
    by_person: dict[Person, list[Row]] = defaultdict(list)
    for row in rows:
        if row.person:
            by_person[row.person].append(row)
    for group in by_person.values():
        _choose(group)
    rows += [Row(person) for person in (roster.people if roster else []) if person not in by_person]
    _give_keys(rows)
    for row in rows:
        row.results = {name: _first_result(row, name) for name in questions}
    return sorted(rows, key=lambda row: (not row.student, row.student, not row.counts, row.file))


def _choose(rows: list[Row]) -> None:
    """Let one person's latest file with work in it count. A notebook in doubt stands apart."""
    works = {row: row.work for row in rows if row.work}
    apart = [row for row in rows if works[row].is_markable and not row.claim.is_sure]
    others = [row for row in rows if row not in apart]
    timed = all(work.label and work.label.handed_in for work in works.values())

    def rank(row: Row) -> tuple[Any, ...]:
        work, label = works[row], works[row].label
        numbered = all(w.label and w.label.attempt for w in works.values() if w.is_markable)
        return (
            *(work.is_markable, not work.is_untouched, not work.unreadable, not work.is_extra),
            label.handed_in if label and timed else 0,
            label.attempt if label and numbered else 0,
            *(work.arrived, work.upload.modified),
            [int(digits) for digits in re.findall(r"\d{1,18}", work.file)],  # "(1)", then "(2)"
        )

    sure = [row for row in others if works[row].is_markable]
    latest = max(sure or apart or others, key=rank)
    for row in others:
        if row is not latest:
            row.replaced_by = latest.work
            latest.replaces.append(works[row])
    for row in apart:
        row.shares_person = bool(sure) or len(apart) > 1


def _give_keys(rows: list[Row]) -> None:
    """Name each piece of work by its sender, and by its file too if two have one sender."""
    owners = {row.work or row.person: row for row in rows if row.counts}
    names = {who: _sender(r.work) if r.work else r.student for who, r in owners.items()}
    uses = Counter(names.values())
    for row in rows:
        if row.counts:
            name = names[row.work or row.person]
            row.key = _key(name) if uses[name] == 1 else _key(name, row.file)


def _sender(work: Submission) -> str:
    return work.label.uploader if work.label else work.student or work.file


def _key(*parts: str) -> str:
    return "k" + digest(*parts)[:10]


def _first_result(row: Row, question: str) -> Result:
    """What the run gave, before the instructor has had a say."""
    result = replace(row.run.results.get(question, Result(None, "")))
    if not row.work or result.marks:
        return result
    contents = row.work.contents
    if cell := contents.as_text.get(question):
        result.marks, result.answer = None, markup.block(cell.source)
        result.feedback = "This cell had become Markdown, so it could not be run."
    elif not result.answered and (cell := contents.own_cell(question)) and cell in contents.changed:
        result.answer = markup.block(cell.source)
        result.feedback += (
            " Your cell left it with no value. An answer must be assigned or returned, and not "
            "only printed. Any error is named at the top of this page."
        )
    return result
