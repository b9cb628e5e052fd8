"""Weigh the evidence for whose each file is: its id, its label, its name and the roster.

Where the evidence conflicts, the claim is left in doubt. A file's name can raise a doubt, but only
the id, the uploader or the instructor can say whose the file is.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import permutations
from string import digits

from .layouts import Label
from .names import parts_of, squashed, words_in
from .roster import Person, Roster
from .submission import Submission

GROUP = "If it is a group's, give the roster a Group column."


class Doubt(Enum):
    NO_ID = auto()  # the uploader is known, but not which numbers they were given
    UNKNOWN = auto()
    WRONG_ID = auto()
    DUPLICATE = auto()
    NOBODY = auto()  # the instructor has said that it is nobody's


@dataclass(frozen=True)
class Claim:
    """Whose a file is, or in a case of doubt, whose it appears to be."""

    people: tuple[Person, ...] = ()
    doubt: Doubt | None = None
    reason: str = ""
    confirmed: bool = False  # by something other than the id that it holds
    teammates: tuple[Person, ...] = ()  # who hold copies of it under their own names
    maybe_a_group: bool = False
    by_upload: bool = False  # alone, since the id that it holds is blank or nobody's
    overrules_id: bool = False  # whether the id that it holds is not to be shown as theirs
    reaches_owner: bool = True  # whether what is returned to the uploader would reach only them

    @property
    def is_sure(self) -> bool:
        return bool(self.people) and self.doubt in (None, Doubt.NO_ID)


def claims(
    works: list[Submission],
    roster: Roster | None,
    decided: Mapping[Submission, Claim],
    title: str,
) -> dict[Submission, Claim]:
    """A claim for every file. ``decided`` has the instructor's own word on some."""
    evidence = _Evidence(works, roster, title)
    found = {work: evidence.claim(work) for work in works}
    found |= _by_uploader(found)
    found |= evidence.rivals(found)
    for work, claim in decided.items():
        upload = evidence.uploads[work]
        found[work] = replace(
            claim, reaches_owner=set(upload.people if upload else ()) <= set(claim.people)
        )
    return found


def person_with(student: str, roster: Roster | None) -> Person | None:
    """Whose id this is. Without a roster, every id is taken to be somebody's."""
    return roster.with_id(student) if roster else Person((student,)) if student else None


class _Evidence:
    def __init__(self, works: list[Submission], roster: Roster | None, title: str) -> None:
        self.roster = roster
        self.typed = {work: person_with(work.student, roster) for work in works}
        self.uploads = {work: self._uploaded_by(work) for work in works}
        #: The systems whose uploaders this roster can name, so that a stranger stands out.
        self.known = {w.label.system for w in works if w.label and self.uploads[w]}
        self.shared = {
            b: words_in(title) | _in_every_name(works, b) for b in {w.batch for w in works}
        }

    def claim(self, work: Submission) -> Claim:
        """What one file's own evidence says."""
        upload = self.uploads[work]
        return self._from_uploader(work, upload) if upload else self._from_id(work)

    def rivals(self, found: dict[Submission, Claim]) -> dict[Submission, Claim]:
        """New claims for the files that seem to be one person's, and yet came from two."""
        groups: dict[object, list[Submission]] = defaultdict(list)
        for work, claim in found.items():
            if claim.is_sure and work.is_markable:
                unlisted = [work.student] if work.student and not self.typed[work] else []
                for who in (*claim.people, *unlisted):
                    groups[who].append(work)
        changed = {}
        for work, other in (pair for group in groups.values() for pair in permutations(group, 2)):
            claim, against = found[work], found[other]
            if claim.confirmed <= against.confirmed and self._are_rivals(work, other, found):
                reason = (
                    f"It has the same id as {other.file}, but by their names the two may come "
                    "from different people."
                )
                people = claim.people if claim.confirmed == against.confirmed else ()
                changed[work] = replace(claim, people=people, doubt=Doubt.DUPLICATE, reason=reason)
        return changed

    def _from_uploader(self, work: Submission, upload: Claim) -> Claim:
        typed = self.typed[work]
        if typed in upload.people + upload.teammates:
            return replace(upload, overrules_id=typed not in upload.people)
        if typed:
            reason = f"It holds the id of {typed}, but came from {upload.people[0]}.{upload.reason}"
            return replace(upload, doubt=Doubt.WRONG_ID, reason=reason, overrules_id=True)
        if not upload.confirmed:
            return replace(upload, doubt=Doubt.UNKNOWN, reason=_no_id(work) + upload.reason)
        if not work.is_markable:
            return upload
        reason = f"{_no_id(work)} The upload's name says whose it is."
        doubt = None if work.student else Doubt.NO_ID
        return replace(upload, doubt=doubt, reason=reason, by_upload=True)

    def _from_id(self, work: Submission) -> Claim:
        typed, label = self.typed[work], work.label
        if typed and label and label.system in self.known and not self._resembles(label, typed):
            who = label.name or label.user
            reason = f"It holds the id of {typed}, but came from {who}, who is not on the roster."
            return Claim((), Doubt.WRONG_ID, f"{reason} {GROUP}")
        named = self._called_after(work)
        sole = tuple(named) if len(named) == 1 else ()
        if typed is None:
            return Claim(sole, Doubt.UNKNOWN, _no_id(work))
        if named and typed not in named:
            reason = f"It holds the id of {typed}, but is named for {named[0]}."
            return Claim(sole, Doubt.WRONG_ID, reason, overrules_id=True)
        if label and label.name and typed.name and not self._resembles(label, typed):
            return Claim((typed,), reason=_other_name(label), maybe_a_group=True)
        return Claim((typed,))

    def _are_rivals(self, a: Submission, b: Submission, found: dict[Submission, Claim]) -> bool:
        first, second = found[a], found[b]
        if set(first.people) != set(second.people):
            return not set(first.people) <= set(second.teammates)
        if a.label and b.label and a.label.system == b.label.system:
            # A group may be numbered after any member, and a repository named in several ways.
            is_one_sender = a.label.name == b.label.name and len(first.people) > 1
            return not (a.label.user == b.label.user or is_one_sender or a.label.system == "github")
        these, those = (self._signature(work, first.people) for work in (a, b))
        if a.batch == b.batch and not (a.label or b.label):
            return these != those
        return bool(these - those and those - these)

    def _signature(self, work: Submission, people: tuple[Person, ...]) -> set[str]:
        """The words that might say who sent a file, with "" for any that mean these people."""
        if work.label:
            return {""}
        words = words_in(work.upload.path) - self.shared[work.batch]
        theirs = {word for person in people for word in person.words}
        return {"" if {w, w.rstrip(digits)} & theirs else w for w in words}

    def _uploaded_by(self, work: Submission) -> Claim | None:
        """Who on the roster the download says that the file came from."""
        if not (self.roster and (label := work.label)):
            return None
        if team := self.roster.team(label):
            return Claim(tuple(team), confirmed=True)
        typed, named = self.typed[work], self.roster.named(label)
        if person := self.roster.numbered(label):
            mates = tuple(self.roster.teammates(person, label))
            if person in named or mates or not label.name:
                return Claim((person,), confirmed=True, teammates=mates)
            # Canvas gives a group's upload the number of one member, and Moodle that of the group.
            if label.system == "canvas" or person == typed:
                reason = _other_name(label)
                return Claim(
                    (person,), reason=reason, confirmed=person == typed, maybe_a_group=True
                )
        if label.system == self.roster.system and any(person.user for person in named):
            return None  # a namesake, since the roster gives this name another number
        if len(named) == 1:
            return Claim((named[0],), confirmed=True)
        return Claim((typed,)) if typed and typed in named else None

    def _called_after(self, work: Submission) -> list[Person]:
        """Those whose names and ids are all that the file, a folder or the uploader is called."""
        names = [work.label.name] if work.label else work.upload.path.split("/")
        some_words = [
            words for name in names if (words := words_in(name) - self.shared[work.batch])
        ]
        everyone = self.roster.people if self.roster else []
        return [p for p in everyone if any(words <= p.words for words in some_words)]

    def _resembles(self, label: Label, person: Person) -> bool:
        """Whether the uploader may be this person, under a fuller or a shorter name."""
        if person.user and self.roster and label.system == self.roster.system:
            return False
        theirs, given = set(parts_of(person.name)), set(parts_of(label.name))
        within = bool(theirs) and all(part in squashed(label.name) for part in theirs)
        return within or (len(given) > 1 and given <= theirs)


def _in_every_name(works: list[Submission], batch: int) -> set[str]:
    """The words that all of a batch's notebooks have in their paths, which are nobody's own."""
    notebooks = [work for work in works if work.batch == batch and work.student]
    if len({work.student for work in notebooks}) < 2:
        return set()
    return set.intersection(*(words_in(work.upload.path) for work in notebooks))


def _no_id(work: Submission) -> str:
    if work.student:
        return "Its id is not on the roster."
    return "STUDENT_ID is blank." if work.is_markable else "It holds no id."


def _other_name(label: Label) -> str:
    return f" The upload is named {label.name}. {GROUP}"


def _by_uploader(found: dict[Submission, Claim]) -> dict[Submission, Claim]:
    """New claims for files whose uploader is not on the roster, from their other files."""
    groups = defaultdict(list)
    for work, claim in found.items():
        own_zip = re.match(r"(?i).+?\.zip/", work.upload.path)
        sender = work.label.uploader if work.label else own_zip and own_zip[0]
        if sender and not claim.confirmed:
            groups[sender].append(work)
    changed: dict[Submission, Claim] = {}
    for group in groups.values():
        sure = [work for work in group if found[work].is_sure]
        owners = {found[work].people for work in sure}
        if len(owners) > 1 and group[0].label:
            ids = ", ".join(sorted({work.student for work in sure}))
            reason = f"One uploader's files hold different ids: {ids}."
            changed |= {w: replace(found[w], doubt=Doubt.WRONG_ID, reason=reason) for w in sure}
        elif len(owners) == 1:
            people = found[sure[0]].people
            for work in group:
                if not work.student and found[work].people in ((), people):
                    blank = Claim(people, Doubt.NO_ID, _no_id(work))
                    changed[work] = blank if work.is_markable else Claim(people)
    return changed
