"""The class list, as a course system exports it or an instructor types it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from yahtzee_lib.course.sheet import normal_id

from ..spreadsheet import Line, Table, content_of, heading, read_tables
from .layouts import PARTICIPANT, Label
from .names import parts_of, spellings, squashed, words_in

# The headings under which each fact is found, best first, and parted by commas. After the English
# come Moodle's in German, French, Spanish, Dutch, Italian and Portuguese.
HEADINGS = {
    "number": "sis user id, id number, student id, studentid, student number, student no, sid, "
    "orgdefinedid, org defined id, roster identifier, id nummer, matrikelnummer, matrikelnr., "
    "numéro d'identification, número de id, nummer (id), codice identificativo, "
    "número de identificação",
    "login": "sis login id, username, user name, login, login id, user id, anmeldename, "
    "nombre de usuario, identificação de usuário",
    "email": "email address, email, e mail, e mail address, e mail adresse, adresse de courriel, "
    "dirección de correo, e mailadres, indirizzo email, endereço de email, endereço de e mail",
    "other id": "chosen id, id, student, identifier, identifiant, identificador, identificatie, "
    "identificativo",
    "github": "github username",
    "name": "full name, name, student name, vollständiger name, nom complet, nombre completo, "
    "volledige naam, nome completo",
    "first name": "first name, firstname, given name, vorname, prénom, nombre, voornaam, nome",
    "last name": "last name, lastname, surname, family name, nachname, nom, nom de famille, "
    "apellido(s), apellidos, achternaam, cognome, sobrenome",
    "group": "group, group name, team, gruppe, groupe, grupo, groep, gruppo",
    "section": "section, sections, section name, class section",
    "status": "status, statut, estado, stato",
    "due": "due date, fälligkeitsdatum, date limite, fecha de entrega, uiterste inleverdatum, "
    "termine consegne, data de entrega",
    "handed in": "last modified (submission), submission timestamp, zuletzt geändert (abgabe), "
    "dernière modification (travail remis), última modificación (entrega), "
    "laatst gewijzigd (inzending), ultima modifica (consegna), última modificação (envio), "
    "última atualização (submissão)",
    "grade": "grade, bewertung, note, calificación, cijfer, valutazione, nota, avaliação",
    "maximum": "maximum grade, bestwertung, note maximale, calificación máxima, maximaal cijfer, "
    "valutazione massima, nota máxima",
}
CHOSEN = "chosen id"  # under which each line also has the cell that --id-column names
IDS = ("number", "login", "email", "other id", "github")
NOT_STUDENTS = ("points possible", "student, test", "test student")
STAFF = ("instructor", "ta", "reader", "teacher")


def headings(*facts: str) -> list[str]:
    return [heading for fact in facts for heading in HEADINGS[fact].split(", ")]


@dataclass(frozen=True)
class Person:
    """One student. ``user`` is Canvas's or Moodle's own number for them, if the roster has it."""

    ids: tuple[str, ...]
    user: str = ""
    name: str = field(default="", compare=False)
    line: Line = field(default_factory=dict, compare=False)

    @property
    def id(self) -> str:
        return self.ids[0] if self.ids else f"participant {self.user}"

    def __str__(self) -> str:
        return f"{self.id} {self.name}".strip()

    def fact(self, *facts: str) -> str:
        return next(filter(None, map(self.line.get, headings(*facts))), "")

    @cached_property
    def spellings(self) -> set[str]:
        return spellings(self.name)

    @cached_property
    def words(self) -> set[str]:
        """What might stand for them in the name of a file."""
        return {
            *parts_of(self.name),
            *words_in(self.name),
            *map(squashed, self.ids),
            *self.spellings,
        }


class Roster:
    """Everyone in the class. ``system`` is where the list came from, or blank if unknown."""

    def __init__(self, path: Path, id_column: str | None = None) -> None:
        self.path, self.table = path, _read(path, id_column)
        self.participant = next(filter(self._lists_participants, self.table.headings), "")
        self.system = self._system()
        people: dict[Person, Person] = {}
        for person in filter(self._is_student, map(self._person, self.table.lines)):
            if (first := people.setdefault(person, person)).name != person.name:
                raise ValueError(
                    f"In {path}, {first.name} and {person.name} both have id {person.id}."
                )
            if re.fullmatch(r"\d[.,]\d+e\+\d+", person.id):
                raise ValueError(
                    f"In {path}, a spreadsheet has rounded an id to {person.id}. "
                    "Download the roster again, and use it without saving it from Excel."
                )
        if not people:
            raise ValueError(f"{path} lists no students.")
        self.people = list(people)
        self._teams = {person: squashed(person.fact("group")) for person in people}

    @property
    def is_worksheet(self) -> bool:
        return bool(self.participant)

    @property
    def logins(self) -> set[str]:
        """What the names of its repositories on GitHub may end with."""
        return {login for person in self.people for login in self._logins(person)}

    def with_id(self, student: str) -> Person | None:
        """Whose id this is. Leading zeros count only if they tell two people apart."""
        found = self._all(lambda person: student == person.id) or self._all(
            lambda person: student in person.ids
        )
        found = found or self._all(
            lambda person: student.lstrip("0") in (known.lstrip("0") for known in person.ids)
        )
        return found[0] if student and len(found) == 1 else None

    def team(self, label: Label) -> list[Person]:
        """The members of the group for which an upload was made, if it says so."""
        if label.members:
            found = (self._with_any(ids) for ids in label.members)
            return list(dict.fromkeys(filter(None, found)))
        if label.system == "github":
            return self._all(lambda person: label.user in self._logins(person))
        if label.system == "blackboard":
            parts = normal_id(label.user).split("_")
            person = self._with_any(tuple("_".join(parts[i:]) for i in range(1, len(parts))))
            return [person] if person else []
        name = squashed(label.name)
        return self._all(lambda person: bool(name) and self._teams[person] == name)

    def numbered(self, label: Label) -> Person | None:
        """Who has the upload's number. In Moodle that may be a group's number, by coincidence."""
        found = self._all(lambda p: label.system == self.system and p.user == label.user)
        return found[0] if found else None

    def named(self, label: Label) -> list[Person]:
        """Everyone who has the upload's name."""
        names = {squashed(label.name)}
        if label.system == "brightspace":  # which may put a login or a number first
            first, _, rest = label.name.partition(" ")
            person = self.with_id(normal_id(first))
            if person and squashed(rest) in person.spellings:
                return [person]
            names.add(squashed(rest))
        return self._all(lambda person: not names.isdisjoint(person.spellings))

    def teammates(self, person: Person, label: Label) -> list[Person]:
        """Older Moodles give each member a copy of a group's upload, named Group-Member."""
        team = self._teams[person]
        copies = {team + name for name in (*person.spellings, *PARTICIPANT)}
        if not team or squashed(label.name) not in copies:
            return []
        return self._all(lambda other: self._teams[other] == team)

    def _with_any(self, ids: tuple[str, ...]) -> Person | None:
        return next(filter(None, (self.with_id(normal_id(one)) for one in ids)), None)

    def _all(self, test: Callable[[Person], bool]) -> list[Person]:
        return list(filter(test, self.people))

    def _logins(self, person: Person) -> set[str]:
        if self.system != "github":
            return set()
        team = re.sub(r"[^a-z0-9_]+", "-", person.fact("group").casefold()).strip("-")
        own = (person.fact("github"), person.line.get("student repository name", ""))
        return {login.casefold() for login in (team, *own) if login}

    def _lists_participants(self, head: str) -> bool:
        words = {squashed(r[head].rstrip("0123456789")) for r in self.table.lines if r[head]}
        return bool(words) and words <= PARTICIPANT and head in headings(*IDS)

    def _system(self) -> str:
        heads = set(self.table.headings)
        gradebook = {"id", "section"} <= heads and not heads.isdisjoint({"student", "lastname"})
        if self.participant:
            return "moodle"
        if gradebook or "canvas user id" in heads:
            return "canvas"
        if "github username" in heads:
            return "github"
        if not heads.isdisjoint({"orgdefinedid", "org defined id", "end of line indicator"}):
            return "brightspace"
        if "username" in heads and any(
            head in ("availability", "last access") or "[total pts" in head for head in heads
        ):
            return "blackboard"
        moodle = {"id number", "email address", "e mail adresse", "adresse de courriel"}
        return "moodle" if heads & moodle else ""

    def _person(self, line: Line) -> Person:
        user = ""
        if self.system == "canvas":
            user = line.get("canvas user id") or line.get("id", "")
        elif self.participant:
            user = re.sub(r"\D", "", line[self.participant])
        cells = {head: cell for head, cell in line.items() if head != self.participant}
        if self.system == "brightspace":
            cells = {head: cell.removeprefix("#") for head, cell in cells.items()}
        fact = Person((), line=cells).fact
        name = fact("name") or f"{fact('first name')} {fact('last name')}".strip()

        ids = [cells.get(head, "") for head in (CHOSEN, *headings("number", "login", "email"))]
        if self.system == "github":
            ids += [cells.get("identifier", ""), fact("github")]
        ids += [known.partition("@")[0] for known in ids]
        if self.system == "canvas":  # Canvas's own number could be another student's SIS id
            ids = ids if any(ids) else [user]
        else:
            ids.append(cells.get("id", "") if any(ids) else fact("other id"))
        unique = tuple(dict.fromkeys(filter(None, map(normal_id, ids))))
        return Person(unique, user, name or cells.get("student", ""), line)

    def _is_student(self, person: Person) -> bool:
        return (
            bool(person.ids or person.user)
            and person.name.casefold() not in NOT_STUDENTS
            and person.line.get("role", "").casefold() not in STAFF
        )


def _read(path: Path, id_column: str | None) -> Table:
    """A workbook may have a tab for each section, so those with the same headings are joined."""
    known = {heading(id_column)} if id_column else set(headings(*IDS))
    needs = (
        f'the column "{id_column}", which --id-column names'
        if id_column
        else 'a column such as "Student ID", "Username" or "Email address". If the ids have '
        "another heading, give it as --id-column"
    )
    table, *others = read_tables(path, content_of(path), lambda h: not known.isdisjoint(h), needs)
    table.lines += [line for tab in others if tab.headings == table.headings for line in tab.lines]
    if id_column:
        table.lines = [line | {CHOSEN: line[heading(id_column)]} for line in table.lines]
    return table
