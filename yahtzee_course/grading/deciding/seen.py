"""The ``seen`` cell of a row, which says what the row showed when it was written.

That is how an edit is told from a cell that is merely out of date, in any copy of a sheet.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from yahtzee_lib.course.sheet import digest, normal_id

from ..spreadsheet import Line
from .record import Decision, Record

SEEN = "seen"
FORM = re.compile(r"(s[0-9a-f]{4})([0-9a-f]{6})-(\w*)-([\w.]*)-([\w.]*)")


@dataclass(frozen=True)
class Seen:
    """The file that a row was about, and the ids of the decisions that stood."""

    work: str = ""
    shown: tuple[str, ...] = ()  # in its cells
    behind: tuple[str, ...] = ()  # in none, but replaced by an edit all the same

    def cell(self, line: Line, title: str) -> str:
        ids = (".".join(some) for some in (self.shown, self.behind))
        return "-".join([_set_code(title) + _row_code(line), self.work, *ids])

    def showed(self, column: str, record: Record) -> list[Decision]:
        return [d for d in map(record.by_id.get, self.shown) if d and d.column == column]

    def stood(self, column: str, record: Record) -> list[Decision]:
        found = map(record.by_id.get, (*self.shown, *self.behind))
        return [decision for decision in found if decision and decision.column == column]


def seeing(work: str, shown: Iterable[Decision], standing: Iterable[Decision]) -> Seen:
    ids = tuple(decision.id for decision in shown)
    return Seen(work, ids, tuple(d.id for d in standing if d.id not in ids))


def seen_in(line: Line) -> Seen | None:
    """None for a row that was added, or copied from another, or that format 1 or 2 wrote."""
    if (found := FORM.fullmatch(line[SEEN])) and found[2] == _row_code(line):
        shown, behind = (tuple(filter(None, ids.split("."))) for ids in found.group(4, 5))
        return Seen(found[3], shown, behind)
    return None


def is_for_another_set(line: Line, title: str) -> bool:
    found = FORM.fullmatch(line[SEEN])
    return bool(found and found[1] != _set_code(title))


def bare(student: str) -> str:
    """An id without the case or the zeros that a spreadsheet may change."""
    return normal_id(student).lstrip("0")


def _set_code(title: str) -> str:
    return "s" + digest(title)[:4]


def _row_code(line: Line) -> str:
    heads = ("student", "question", "key") if "question" in line else ("file",)
    return digest(*(bare(line[head]) for head in heads))[:6]
