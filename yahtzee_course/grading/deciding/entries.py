"""Gather the decisions about each row, as entries. An entry is one row of a marking sheet."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

from ...markup import mark_text
from .places import Places
from .record import (
    COMMENT,
    DAYS,
    MARK,
    MAX_DAYS,
    OWNER,
    TOTAL,
    Decision,
    Record,
    Standing,
    Subject,
    joined,
    mark_out_of,
)
from .rows import Row
from .seen import bare


@dataclass(eq=False)
class Entry:
    """One question for a student or for a piece of work. With no ``row``, it applies to nobody."""

    about: Subject
    standing: Standing
    row: Row | None = None
    answer: str = ""
    figures: str = ""
    to_settle: str = ""
    is_asked: bool = False  # afresh, so that its cell is blank though a mark stands

    @property
    def marks(self) -> list[Decision]:
        return self.standing.given(MARK)

    @property
    def is_disputed(self) -> bool:
        return len({mark_text(mark_out_of(d, self.about.out_of)) for d in self.marks}) > 1

    @property
    def mark(self) -> float | None:
        if not self.marks or self.is_disputed:
            return None
        return round(mark_out_of(self.marks[0], self.about.out_of), 2)

    @property
    def is_current(self) -> bool:
        return all(self.standing.is_current(decision.about) for decision in self.marks)

    @property
    def two_comments_by(self) -> str:
        """Anyone who typed two apart. One was to replace the other, and nothing says which."""
        pairs = combinations(self.standing.given(COMMENT), 2)
        return next((a.author for a, b in pairs if a.by == b.by and a.value != b.value), "")

    @property
    def comment(self) -> str:
        """What the student may read."""
        is_open = self.is_disputed or self.two_comments_by
        return "" if is_open else joined(self.standing.given(COMMENT))


class Entries:
    """All the entries of one run, in the order in which they were asked for."""

    def __init__(self, record: Record, places: Places) -> None:
        self.places, self.listed = places, dict[object, Entry]()
        self.decisions = [d for d in record.all if d.about.question != OWNER]
        self._placed: dict[tuple[Row, str, bool], list[Decision]] = defaultdict(list)
        self._used: set[Decision] = set()
        for decision in self.decisions:
            for row in places.of(decision.about):
                self._placed[row, decision.about.question, bool(decision.about.key)].append(
                    decision
                )

    def of(self, row: Row, question: str, listing: bool) -> list[Entry]:
        """A row's entries, with the one that counts first. If ``listing``, there is at least one.

        A member of a group may have an entry of their own, besides the group's.
        """
        own, shared = self._placed[row, question, False], self._placed[row, question, True]
        self._used.update(own, shared)
        if question in DAYS:
            is_listed = own or (listing and row.person and not row.shares_person)
            return [self._entry(row, question, own, "")] if is_listed else []
        if own and not row.claim.people[1:]:
            return [self._entry(row, question, shared + own, "")]
        found = [self._entry(row, question, own, "")] if own else []
        found += [self._entry(row, question, shared, row.key)] if shared or listing else []
        return sorted(found, key=lambda entry: not entry.marks)

    def strays(self) -> list[Entry]:
        """Entries for the decisions that no row has used."""
        groups = defaultdict(list)
        for decision in (d for d in self.decisions if d not in self._used):
            about = decision.about
            groups[about.work or about.key or bare(about.student), about.question].append(decision)
        found = (Entry(group[-1].about, Standing(group)) for group in groups.values())
        return [entry for entry in found if any(d.value for d in entry.standing.all)]

    def _entry(self, row: Row, question: str, decisions: list[Decision], key: str) -> Entry:
        assignment = self.places.assignment
        out_of = {**assignment.marked, TOTAL: assignment.points}.get(question, MAX_DAYS)
        version = self.places.version(row, question)
        about = Subject(question, row.student, key, "", row.file, version, out_of)
        if key and row.work:
            student = row.group if row.claim.people[1:] else row.student
            about = replace(about, student=student, work=row.work.id)
        elif not row.alias:  # the id is what finds this entry, so it stays as it was typed
            typed = [decision.about.student for decision in decisions if not decision.about.key]
            about = replace(
                about, student=typed[-1] if typed else row.person.id if row.person else ""
            )
        standing = Standing(decisions, partial(self.places.is_current, row))
        return self.listed.setdefault((key or row, question), Entry(about, standing, row))
