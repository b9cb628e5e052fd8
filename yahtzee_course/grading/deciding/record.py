"""The record of every mark, comment, extension and owner that a person gave. It only grows."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path

from ...files import decode, write
from ..spreadsheet import number_in

FILE = "decisions.jsonl"
MARK, COMMENT, OWNER = "mark", "comment", "owner"  # any other column is somebody's own
# What a mark can be for, besides a question: a whole score, and two numbers of days.
TOTAL, EXTENSION, LATE = "total", "extension", "late"
DAYS, MAX_DAYS = (EXTENSION, LATE), 365
WITHDRAW = ("withdraw", "withdrawn")


@dataclass(frozen=True)
class Subject:
    """What a decision is about. With a ``key`` that is a piece of work, and without, a student."""

    question: str
    student: str = ""
    key: str = ""
    work: str = ""  # the id of the very file, if it is known
    file: str = ""
    version: str = ""  # of what the person saw
    out_of: float = 0

    def __str__(self) -> str:
        return f"{self.student or self.file or 'a row with no student'} ({self.question})"


@dataclass(frozen=True)
class Decision:
    """One cell that somebody typed. A blank ``value`` only withdraws those that it ``replaces``."""

    id: str  # made from what was typed over what, so the same edit is never recorded twice
    about: Subject
    column: str
    value: str
    replaces: tuple[str, ...]
    by: str  # a marker, or blank for the instructor
    sheet: str
    at: str = field(default_factory=lambda: datetime.now().astimezone().isoformat(" ", "seconds"))

    @property
    def author(self) -> str:
        return self.by or self.sheet


class Record:
    """A grading folder's decisions, oldest first."""

    def __init__(self, out: Path) -> None:
        self.path = out / FILE
        lines = decode(self.path.read_bytes()).split("\n") if self.path.exists() else []
        found = (self._read(line, number) for number, line in enumerate(lines, 1) if line.strip())
        self.by_id = {decision.id: decision for decision in found}
        self._opened = self._saved = len(self.by_id)

    @property
    def new(self) -> list[Decision]:
        """Those that this run has added."""
        return self.all[self._opened :]

    @property
    def all(self) -> list[Decision]:
        return list(self.by_id.values())

    def add(self, decision: Decision) -> None:
        self.by_id.setdefault(decision.id, decision)

    def save(self) -> None:
        if len(self.by_id) > self._saved:
            lines = (json.dumps(asdict(decision), ensure_ascii=False) for decision in self.all)
            write(self.path, "".join(f"{line}\n" for line in lines).encode())
            self._saved = len(self.by_id)

    def _read(self, line: str, number: int) -> Decision:
        try:
            saved = json.loads(line)
            saved["about"]["out_of"] = float(saved["about"]["out_of"])
            saved |= {"about": Subject(**saved["about"]), "replaces": tuple(saved["replaces"])}
            return Decision(**saved)
        except (ValueError, TypeError, KeyError):
            raise ValueError(
                f"Line {number} of {self.path} is damaged. Restore that file from a copy. Or "
                "delete the line: what the sheets still show is then recorded again."
            ) from None


class Standing:
    """What stands of the decisions about one thing.

    A decision replaces only those that its sheet showed, so two made apart both stand.
    """

    def __init__(
        self, decisions: Iterable[Decision], is_current: Callable[[Subject], bool] = bool
    ) -> None:
        ordered = sorted(decisions, key=lambda decision: decision.at)
        replaced = {old for decision in ordered for old in decision.replaces}
        self.all = [decision for decision in ordered if decision.id not in replaced]
        self.is_current = is_current

    def given(self, column: str) -> list[Decision]:
        """Those for the work as it is now, or failing that for the work as it was."""
        found = [decision for decision in self.all if decision.column == column and decision.value]
        return [decision for decision in found if self.is_current(decision.about)] or found


def joined(decisions: Iterable[Decision]) -> str:
    """Several people's words, as one cell shows them."""
    return "\n\n".join(dict.fromkeys(decision.value for decision in decisions))


def mark_out_of(decision: Decision, out_of: float) -> float:
    """A mark, scaled if the question's worth has changed since it was given."""
    return (number_in(decision.value) or 0) * out_of / decision.about.out_of
