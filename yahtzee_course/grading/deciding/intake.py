"""Check what was typed in the marking sheets, and add whatever is new to the record."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...markup import mark_text
from ..collecting.names import squashed
from ..spreadsheet import Line, number_in
from . import format1
from .places import Places
from .record import (
    COMMENT,
    DAYS,
    MARK,
    MAX_DAYS,
    TOTAL,
    WITHDRAW,
    Decision,
    Record,
    Subject,
    mark_out_of,
)
from .seen import SEEN, Seen, bare, seen_in
from .sheets import MARKING, MARKS, Sheet


def is_about_work(line: Line) -> bool:
    """Any other row, such as one of averages, is somebody's own."""
    return bool(line["question"] and (line["key"] or line["student"]))


def _as_words(name: str) -> str:
    """With a space on each side of every word, so that "ann" is not found in "joanna"."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name))
    return " ".join(["", *map(squashed, words), ""])


class Intake:
    """Reads sheets into the record. A blank cell, like a missing row, decides nothing."""

    def __init__(self, record: Record, places: Places, markers: list[str]) -> None:
        self.record, self.places, self.markers = record, places, markers
        self.out_of = {**places.assignment.marked, TOTAL: places.assignment.points}
        self.questions = {name.lower(): name for name in (*self.out_of, *DAYS)}

    def read(self, sheet: Sheet) -> None:
        columns = [MARK, COMMENT, *MARKS.own_columns(sheet.table)]
        earlier = defaultdict(list)
        for decision in self.record.all:
            earlier[decision.about.question, decision.column].append(decision)
        above: list[tuple[Subject, Seen]] = []  # for each row, what it showed or has decided
        lines = filter(is_about_work, sheet.table.lines)
        for line in sorted(lines, key=lambda line: (not line["key"], not seen_in(line))):
            seen, typed = seen_in(line), [column for column in columns if line[column]]
            if not (seen or typed):
                continue
            about, by = self._subject(line, seen), self._author(sheet)
            self._check(sheet, line, about, seen)
            if not seen:
                seen = self._beneath(about, above)
                known = {column: earlier[about.question, column] for column in typed}
                typed = [
                    c for c in typed if not self._repeats(sheet, line, about, seen, c, known[c])
                ]
            made = list(filter(None, self._edits(sheet, line, about, seen, typed, by)))
            for decision in made:
                self.record.add(decision)
            above.append((about, replace(seen, behind=(*seen.behind, *(d.id for d in made)))))

    def _subject(self, line: Line, seen: Seen | None) -> Subject:
        question = self.questions.get(line["question"].lower(), line["question"])
        is_copy = line[SEEN] and not seen  # so that these two cells are another row's
        version, out_of = ("", "") if is_copy else (line["version"], line["out of"])
        key = "" if question in DAYS else line["key"]  # days are always a student's own
        limit = number_in(out_of) or self.out_of.get(question, MAX_DAYS)
        about = Subject(question, line["student"], key, "", line["file"], version, limit)
        if key:
            about = replace(about, work=seen.work if seen else self.places.work_of(about))
        for row in self.places.of(about)[:1]:
            if not version or (not seen and format1.is_current(line, row, self.places.assignment)):
                about = replace(about, version=self.places.version(row, question))
        return about

    def _author(self, sheet: Sheet) -> str:
        """The one marker whom a returned sheet is named for. Any other counts as a new person's."""
        if not sheet.name.startswith(f"{MARKING}/"):
            return ""
        stem = sheet.path.stem
        named = [marker for marker in self.markers if _as_words(marker) in _as_words(stem)]
        fullest = max(named, key=len, default=stem)
        return fullest if all(_as_words(name) in _as_words(fullest) for name in named) else stem

    def _beneath(self, about: Subject, above: list[tuple[Subject, Seen]]) -> Seen:
        """A row that is added for a student takes the place of their others in the same sheet."""
        rows = set() if about.key else set(self.places.of(about))
        others = [
            seen
            for other, seen in (above if rows else [])
            if other.question == about.question and rows.intersection(self.places.of(other))
        ]
        return Seen(behind=tuple(name for seen in others for name in (*seen.shown, *seen.behind)))

    def _repeats(
        self, sheet: Sheet, line: Line, about: Subject, seen: Seen, column: str, old: list[Decision]
    ) -> bool:
        """Whether a cell only says again what is on record, from a sheet that knows no later."""
        rows = self.places.of(about)
        for decision in reversed(old):
            same_rows = self.places.of(decision.about) == rows
            if same_rows and (rows or bare(decision.about.student) == bare(about.student)):
                if self._shows(sheet, line, about, column, [decision]):
                    return True
                if decision.id in seen.behind:
                    return False
        return False

    def _edits(
        self, sheet: Sheet, line: Line, about: Subject, seen: Seen, columns: list[str], by: str
    ) -> Iterator[Decision | None]:
        for column in columns:
            shown, stood = seen.showed(column, self.record), seen.stood(column, self.record)
            is_renewed = (
                column == MARK and not line["version"] and any(d.about.version for d in shown)
            )
            if self._shows(sheet, line, about, column, shown) and not is_renewed:
                continue
            decision = sheet.edit(self.record, about, column, line[column], stood, by)
            if decision and decision.value and column == MARK:
                self._check_reason(sheet, line, about)
            yield decision

    def _shows(
        self, sheet: Sheet, line: Line, about: Subject, column: str, decisions: list[Decision]
    ) -> bool:
        if column != MARK:
            return sheet.has_words(line[column], decisions)
        typed = number_in(line[MARK])
        marks = (mark_out_of(decision, about.out_of) for decision in decisions if decision.value)
        return typed is not None and mark_text(typed) in map(mark_text, marks)

    def _check(self, sheet: Sheet, line: Line, about: Subject, seen: Seen | None) -> None:
        where = f"In {sheet.path}, the mark for {about}"
        if any(re.search(r"[,;\t]k[0-9a-f]{10}[,;\t]", line[head]) for head in (MARK, COMMENT)):
            raise ValueError(f'{where} has taken in other rows. Look there for a stray ".')
        if about.key and not seen and self._has_anothers_key(about):
            raise ValueError(
                f"In {sheet.path}, the row for {about} has another row's key. If you copied the "
                "row, clear its key. If the file was sorted without all its columns, undo that, or "
                "if each mark is still beside the right student, clear the whole key column."
            )
        if not line[MARK] or line[MARK].casefold() in WITHDRAW:
            return
        was_a_question = seen or (line["version"] and not line[SEEN])
        if about.question not in self.questions.values() and not was_a_question:
            choices = ", ".join(self.questions.values())
            raise ValueError(f"{where} is for no question. Choose from {choices}.")
        if (mark := number_in(line[MARK])) is None or mark > about.out_of:
            raise ValueError(
                f"{where} must be a number from 0 to {about.out_of:g}, or the word {WITHDRAW[0]}, "
                f"and not {line[MARK]!r}."
            )

    def _has_anothers_key(self, about: Subject) -> bool:
        """Whether its student is somebody else than its work's, or just one of a group."""
        theirs, named = self.places.of(about), self.places.of_student(about.student)
        holds_id = any(r.work and bare(r.work.student) == bare(about.student) for r in theirs)
        return bool(theirs and named) and (bool(theirs[1:]) or not (theirs[0] in named or holds_id))

    def _check_reason(self, sheet: Sheet, line: Line, about: Subject) -> None:
        for row in self.places.of(about):
            result = row.results.get(about.question)
            is_changed = result and result.marks is not None and self.places.is_current(row, about)
            if (
                is_changed
                and about.question in self.places.assignment.automatic
                and not line[COMMENT]
            ):
                raise ValueError(
                    f"In {sheet.path}, the mark for {about} needs a reason. "
                    "Give one as its comment."
                )
