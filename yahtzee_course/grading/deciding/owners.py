"""Whose a file is when the evidence does not say, and which files are withdrawn: owners.csv."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace

from yahtzee_lib.course.sheet import digest, normal_id

from ..collecting.claims import Claim, Doubt, person_with
from ..collecting.roster import Person, Roster
from ..collecting.submission import Submission
from ..spreadsheet import Line
from .record import OWNER, WITHDRAW, Decision, Record, Standing, Subject, joined
from .seen import SEEN, Seen, bare, seeing, seen_in
from .sheets import OWNERS, Sheet

NOBODY = "nobody"
GONE = f"It has gone from the download, and still counts. To withdraw it, type {NOBODY}."


class Owners:
    """An ``owner`` is one id, a group's ids, or the word "nobody"."""

    def __init__(
        self,
        record: Record,
        works: list[Submission],
        roster: Roster | None,
        aliases: Mapping[str, str],
    ) -> None:
        self.record, self.works, self.roster, self.aliases = record, works, roster, aliases
        self.versions = {work: _version(work) for work in works}

    def read(self, sheet: Sheet) -> None:
        """Add to the record whatever is new in a sheet."""
        for line in (line for line in sheet.table.lines if line["file"] or line["version"]):
            seen = seen_in(line)
            for column in (c for c in (OWNER, *OWNERS.own_columns(sheet.table)) if line[c]):
                typed, about = line[column], self._subject(sheet, line, seen)
                if column == OWNER and typed.casefold() in WITHDRAW:
                    typed = NOBODY
                if seen:
                    said = [seen.showed(column, self.record)]
                else:
                    said = [[d] for d in self._about(about) if d.column == column]
                if any(sheet.has_words(typed, some) or _same_ids(typed, some) for some in said):
                    continue
                stood = (seen or Seen()).stood(column, self.record)
                if decision := sheet.edit(self.record, about, column, typed, stood):
                    if column == OWNER and self._people(typed) is None:
                        raise ValueError(
                            f"In {sheet.path}, the owner of {line['file']} is {typed!r}, which is "
                            "not an id on the roster. Part a group's ids with semicolons, or type "
                            f"{NOBODY}."
                        )
                    self.record.add(decision)

    def decided(self) -> dict[Submission, Claim]:
        found = ((work, standing.given(OWNER)) for work, standing in self._standings().items())
        return {work: self._claim(given) for work, given in found if given}

    def lines(
        self,
        claims: Mapping[Submission, Claim],
        gone: Collection[Submission],
        title: str,
        veil: Callable[[str], str],
    ) -> Iterator[Line]:
        """The files in doubt, those that have gone, and any about which something was typed."""
        spoken_for = {p for w, claim in claims.items() if w.is_markable for p in claim.people}
        for work, standing in self._standings().items():
            claim = claims[work]
            matters = work.is_markable or spoken_for.isdisjoint(claim.people)
            is_unsure = claim.doubt not in (None, Doubt.NOBODY) or claim.maybe_a_group
            if (matters and is_unsure) or standing.all or work in gone:
                reason = (
                    GONE if work in gone and not is_unsure and not standing.all else claim.reason
                )
                line = {"file": work.file, "reason": veil(reason), "version": self.versions[work]}
                columns = {decision.column for decision in standing.all}
                given = {column: standing.given(column) for column in sorted(columns)}
                if len({bare(decision.value) for decision in given.get(OWNER, [])}) > 1:
                    del given[OWNER]
                line |= {column: joined(some) for column, some in given.items()}
                shown = (decision for some in given.values() for decision in some)
                yield line | {SEEN: seeing(work.id, shown, standing.all).cell(line, title)}

    def warnings(self) -> list[str]:
        given = (d for d in self.record.all if d.about.question == d.column == OWNER)
        return [
            f"The owner that you gave {file} is kept, but not used: there is no such file."
            for file in dict.fromkeys(d.about.file for d in given if not self._files(d.about))
        ]

    def _subject(self, sheet: Sheet, line: Line, seen: Seen | None) -> Subject:
        about = Subject(OWNER, work=seen.work if seen else "", file=line["file"])
        is_copy = line[SEEN] and not seen
        named, about = (
            self._files(about),
            replace(about, version="" if is_copy else line["version"]),
        )
        if named and (seen or not about.version):
            return replace(about, work=named[0].id, version=self.versions[named[0]])
        if named and any(w.upload.path != named[0].upload.path for w in self._files(about)):
            raise ValueError(
                f"{sheet.path} was sorted without all its columns. Undo that, or clear its "
                "version column if each owner is still beside the right file."
            )
        return about

    def _files(self, about: Subject) -> list[Submission]:
        """By the best evidence that a subject has."""
        if about.work:
            return [work for work in self.works if work.id == about.work]
        if about.version:
            return [work for work in self.works if self.versions[work] == about.version]
        return [work for work in self.works if work.file == about.file]

    def _about(self, about: Subject) -> list[Decision]:
        files = set(self._files(about))
        given = (decision for decision in self.record.all if decision.about.question == OWNER)
        return [d for d in given if d.about == about or files.intersection(self._files(d.about))]

    def _standings(self) -> dict[Submission, Standing]:
        """An owner passes to a new copy of the file, with the same id in it. "Nobody" does not."""
        own, alike = defaultdict(list), defaultdict(list)
        for decision in (d for d in self.record.all if d.about.question == OWNER):
            for work in self._files(decision.about):
                own[work].append(decision)
        for work, decisions in own.items():
            given = Standing(decisions).given(OWNER)
            alike[self.versions[work]] = [d for d in given if normal_id(d.value) != NOBODY]
        return {work: Standing(own[work] or alike[self.versions[work]]) for work in self.works}

    def _claim(self, given: list[Decision]) -> Claim:
        options = [self._people(decision.value) for decision in given]
        people = options[0]
        if people is None or any(
            set(other or [None]) != set(people or [None]) for other in options
        ):
            owners = " and to ".join(decision.value for decision in given)
            why = "Type the right one." if given[1:] else "That is not on the roster."
            return Claim((), Doubt.UNKNOWN, f"It was given to {owners}. {why}")
        reason = f"The instructor gave it to {'; '.join(map(str, people)) or NOBODY}."
        doubt = None if people else Doubt.NOBODY
        return Claim(people, doubt, reason, confirmed=True, overrules_id=True)

    def _people(self, typed: str) -> tuple[Person, ...] | None:
        """None if any of them is not known."""
        if normal_id(typed) == NOBODY:
            return ()
        ids = filter(None, map(normal_id, re.split(r"[,;]", typed)))
        people = [person_with(self.aliases.get(one, one), self.roster) for one in ids]
        return tuple(dict.fromkeys(filter(None, people))) if people and all(people) else None


def _same_ids(typed: str, decisions: list[Decision]) -> bool:
    return any(d.column == OWNER and bare(d.value) == bare(typed) for d in decisions)


def _version(work: Submission) -> str:
    return "v" + digest(work.upload.path, (work.is_markable and work.student) or work.version)[:8]
