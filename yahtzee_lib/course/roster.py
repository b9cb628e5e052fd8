"""The class list, and the file that takes marks back to Canvas or Moodle."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from .downloads import Owner
from .sheet import normal_id
from .spreadsheet import Record, read_records, write_rows

# Headings of the columns that hold something a student might type as their id, best first.
NUMBERS = ("sis user id", "id number", "student id", "studentid", "student number", "student no")
LOGINS = ("sis login id", "username", "user name", "login", "login id", "user id")
EMAILS = ("email address", "email", "e mail", "e mail address")
LAST_RESORT = ("id", "student", "identifier")
NOT_STUDENTS = ("points possible", "student, test", "test student")


@dataclass(frozen=True, eq=False)
class Person:
    """One row of the roster."""

    name: str
    ids: tuple[str, ...]
    record: Record


class Roster:
    """A Canvas gradebook export, a Moodle export or grading worksheet, or a plain list."""

    def __init__(self, path: Path) -> None:
        known = {*NUMBERS, *LOGINS, *EMAILS, *LAST_RESORT}
        needs = 'a column such as "Student ID", "ID number", "SIS User ID" or "Email address"'
        records = read_records(path, lambda heads: not known.isdisjoint(heads), needs)
        heads = set(records[0]) if records else set()
        self.is_canvas = {"id", "section"} <= heads and not heads.isdisjoint(
            {"student", "lastname"}
        )
        self.is_moodle = not heads.isdisjoint({"id number", "email address", "identifier"})
        people: dict[tuple[str, ...], Person] = {}
        for person in map(self._person, records):
            if person.ids and person.name.casefold() not in NOT_STUDENTS:
                first = people.setdefault(person.ids, person)
                if first.name != person.name:
                    raise ValueError(
                        f"In {path}, {first.name} and {person.name} both have id {person.ids[0]}."
                    )
                if re.fullmatch(r"\d[.,]\d+e\+\d+", person.ids[0]):
                    raise ValueError(
                        f"In {path}, a spreadsheet has rounded an id to {person.ids[0]}. "
                        "Download the roster again, and use it without saving it from Excel."
                    )
        if not people:
            raise ValueError(f"{path} lists no students.")
        self.people = list(people.values())

    def with_id(self, student: str) -> Person | None:
        """Whose id this is. Leading zeros count only if they tell two people apart."""
        if not student:
            return None
        return self._only(lambda person: student in person.ids) or self._only(
            lambda person: student.lstrip("0") in (known.lstrip("0") for known in person.ids)
        )

    def uploader(self, owner: Owner | None) -> Person | None:
        """Who a download's file name says uploaded it."""
        if owner is None:
            return None
        if owner.system == "canvas":
            return self._only(lambda p: self.is_canvas and p.record["id"] == owner.number)
        return self._only(
            lambda p: re.findall(r"\d+$", p.record.get("identifier", "")) == [owner.number]
        ) or self._only(lambda p: normal_id(p.name) == normal_id(owner.name))

    def write_import(
        self, folder: Path, title: str, out_of: int, scores: Mapping[Person, float]
    ) -> list[Path]:
        """Write the scores for the system that the roster came from, or for both if neither."""
        tables = {}
        if self.is_canvas or not self.is_moodle:
            tables["canvas.csv"] = self._for_canvas(title, out_of, scores)
        if not self.is_canvas:
            tables["moodle.csv"] = self._for_moodle(title, scores)
        for name, rows in tables.items():
            write_rows(folder / name, rows, for_excel=False)
        return [folder / name for name in tables]

    def _for_canvas(
        self, title: str, out_of: int, scores: Mapping[Person, float]
    ) -> list[list[object]]:
        rows: list[list[object]] = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
            ["Points Possible", "", "", "", "", out_of],
        ]
        for person, score in scores.items():
            record = person.record
            number = record["id"] if self.is_canvas else ""
            sis = _first(record, NUMBERS if self.is_canvas else NUMBERS + LAST_RESORT)
            login = _first(record, LOGINS + EMAILS)
            rows.append([person.name, number, sis, login, record.get("section", ""), score])
        return rows

    def _for_moodle(self, title: str, scores: Mapping[Person, float]) -> list[list[object]]:
        # Moodle matches on one column, and gives up at the first value that it does not know.
        # So prefer one that everybody has, and that a spreadsheet cannot have stripped of zeros.
        columns = {"Email address": EMAILS, "Username": LOGINS, "ID number": NUMBERS + LAST_RESORT}
        columns = {
            heading: names
            for heading, names in columns.items()
            if all(_first(p.record, tuple(n for n in names if n != "identifier")) for p in scores)
        }
        if not columns:
            raise ValueError("For Moodle, give everyone an email address, username or ID number.")
        rows = [[*(_first(p.record, c) for c in columns.values()), s] for p, s in scores.items()]
        return [[*columns, title], *rows]

    def _person(self, record: Record) -> Person:
        first = _first(record, ("first name", "firstname", "given name"))
        last = _first(record, ("last name", "lastname", "surname", "family name"))
        name = _first(record, ("full name", "name", "student name")) or f"{first} {last}".strip()
        ids = [record.get(head, "") for head in NUMBERS + LOGINS + EMAILS]
        ids += [known.partition("@")[0] for known in ids]
        if not (self.is_canvas and any(ids)):  # Canvas's own number could be another's SIS id
            ids.append(record.get("id", ""))
        if not any(ids) and not self.is_canvas:
            ids.append(_first(record, LAST_RESORT))
        unique = dict.fromkeys(filter(None, map(normal_id, ids)))
        return Person(name or record.get("student", ""), tuple(unique), record)

    def _only(self, test: Callable[[Person], bool]) -> Person | None:
        matches = list(filter(test, self.people))
        return matches[0] if len(matches) == 1 else None


def _first(record: Record, headings: tuple[str, ...]) -> str:
    return next(filter(None, map(record.get, headings)), "")
