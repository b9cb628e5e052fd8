"""The files that take scores back to the system that the roster came from."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from ...markup import mark_text
from ..collecting.roster import Person, Roster, headings
from ..spreadsheet import number_in, to_csv

SCALE = ("scale", "skala", "bewertungsskala", "barème", "escala", "schaal", "scala")
# How a gradebook heads a column that it has, around its title.
HEADED = {"blackboard": r"{} \[Total Pts.*\|\d+", "brightspace": r"{} Points Grade\b.*"}
NO = ("no", "nein", "non", "nee", "não")


@dataclass(frozen=True)
class Column:
    """A gradebook column. Anyone without a score is left out, so that no grade is cleared."""

    title: str
    out_of: float
    scores: Mapping[Person, float]


def maximum(roster: Roster, title: str) -> float | None:
    """What the gradebook's own column is out of, if the roster says."""
    if roster.is_worksheet:
        stated = roster.people[0].fact("maximum")
    elif roster.system == "canvas":
        head = _existing(roster, rf"{re.escape(title)}( \(\d+\))?")
        lines = (
            line
            for line in roster.table.lines
            if "points possible" in map(str.lower, line.values())
        )
        stated = next(lines, {}).get(head, "")
    else:
        typed = _own_heading(roster, title)
        found = re.search(r"(?:Total Pts: (?:up to )?|MaxPoints:)([\d.,]*\d)", typed)
        stated = found[1] if found else ""
    return number_in(re.sub(r"[.,](?=\d{3}\b)", "", stated)) or None


def import_files(roster: Roster, column: Column) -> dict[str, bytes]:
    """By name. A list that came from no gradebook gets both Canvas's file and Moodle's."""
    by_system: dict[str, dict[str, Callable[[Roster, Column], bytes | None]]] = {
        "canvas": {"canvas.csv": _canvas},
        "moodle": {"moodle.csv": _moodle, "moodle-worksheet.csv": _worksheet},
        "blackboard": {"blackboard.csv": _blackboard},
        "brightspace": {"brightspace.csv": _brightspace},
    }
    writers = by_system.get(roster.system, {"canvas.csv": _canvas, "moodle.csv": _moodle})
    files = {name: writer(roster, column) for name, writer in writers.items()}
    return {} if _has_scale(roster) else {name: text for name, text in files.items() if text}


def obstacles(
    roster: Roster, column: Column, has_files: bool, name: Callable[[Person], str]
) -> Iterator[str]:
    """What the instructor should know of scores that the import files cannot take."""
    if _has_scale(roster):
        yield (
            "This assignment is graded on a scale, and Moodle would take a score for one of its "
            "steps, so there is no file to import. Set its grade type to Point, and download the "
            "worksheet again."
        )
    elif roster.is_worksheet and not _known(roster, "grade"):
        yield (
            f"No worksheet was written, since no heading in {roster.path} is known to be the "
            "grade's. Download it with Moodle set to English, or import moodle.csv."
        )
    elif not has_files:
        yield "For Moodle, give everyone an email address, username or ID number."
    if locked := [name(person) for person in column.scores if _is_locked(roster, person)]:
        yield (
            f"Moodle will not let these grades be changed, so they are left out: "
            f"{'; '.join(locked)}. Unlock them, and download the worksheet again."
        )


def _existing(roster: Roster, pattern: str) -> str:
    """The column whose heading fits, as a line has it."""
    heads = roster.table.headings.items()
    return next((head for head, typed in heads if re.fullmatch(pattern, typed, re.IGNORECASE)), "")


def _own_heading(roster: Roster, title: str) -> str:
    """As the gradebook has it, or blank if it has no such column."""
    if roster.system not in HEADED:
        return ""
    head = _existing(roster, HEADED[roster.system].format(re.escape(title)))
    return roster.table.headings.get(head, "")


def _canvas(roster: Roster, column: Column) -> bytes:
    rows: list[list[object]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column.title],
        ["Points Possible", "", "", "", "", float(column.out_of)],
    ]
    for person, score in column.scores.items():
        is_canvas = roster.system == "canvas"
        sis = person.fact("number") if is_canvas else person.fact("number", "other id")
        login = person.fact("login", "email")
        rows.append([person.name, person.user, sis, login, person.line.get("section", ""), score])
    return to_csv(rows, bom=False)


def _moodle(roster: Roster, column: Column) -> bytes | None:
    # Moodle matches on one column, and gives up at the first value that it does not know.
    # So prefer one that everybody has, and that a spreadsheet cannot have stripped of zeros.
    numbers = ["number"] if roster.is_worksheet else ["number", "other id"]
    facts = {"Email address": ["email"], "Username": ["login"], "ID number": numbers}
    people = column.scores or roster.people
    facts = {head: kinds for head, kinds in facts.items() if all(p.fact(*kinds) for p in people)}
    scores = ((p, score) for p, score in column.scores.items() if not _is_locked(roster, p))
    rows = ([*(p.fact(*kinds) for kinds in facts.values()), score] for p, score in scores)
    return to_csv([[*facts, column.title], *rows], bom=False) if facts else None


def _worksheet(roster: Roster, column: Column) -> bytes | None:
    """Only the columns that Moodle needs, so that nothing stale replaces what it has.

    It skips a row that is dated before the grade's last change, so each is dated now.
    """
    if not (roster.is_worksheet and (grade := _known(roster, "grade"))):
        return None
    heads = [roster.participant, grade, *filter(None, [_graded_heading(roster)])]
    now = datetime.now().astimezone().isoformat(" ", "minutes")
    rows: list[list[object]] = [[roster.table.headings[head] for head in heads]]
    for person in roster.people:  # Moodle passes over a blank, and reads a point in any language
        score = None if _is_locked(roster, person) else column.scores.get(person)
        row: list[object] = [person.line[roster.participant], score, now]
        rows.append(row[: len(heads)])
    return to_csv(rows)


def _known(roster: Roster, fact: str) -> str:
    return next((head for head in headings(fact) if head in roster.table.headings), "")


def _graded_heading(roster: Roster) -> str:
    """In every language, "Last modified (grade)" starts as "Last modified (submission)" does."""
    starts = tuple(f"{head.partition('(')[0]}(" for head in headings("handed in"))
    heads = (head for head in roster.table.headings if head not in headings("handed in"))
    return next((head for head in heads if head.startswith(starts)), "")


def _has_scale(roster: Roster) -> bool:
    return roster.is_worksheet and not set(SCALE).isdisjoint(roster.table.headings)


def _is_locked(roster: Roster, person: Person) -> bool:
    """Of the columns that follow the grade, one says whether it can be changed."""
    heads = list(roster.table.headings)
    grade = _known(roster, "grade")
    after = heads[heads.index(grade) + 1 :][:3] if roster.is_worksheet and grade else []
    return any(person.line[head].casefold() in NO for head in after)


def _blackboard(roster: Roster, column: Column) -> bytes:
    """Blackboard finds a column by the number in its heading, and otherwise makes a new one."""
    rows = ([person.line["username"], score] for person, score in column.scores.items())
    title = _own_heading(roster, column.title) or column.title
    return to_csv([["Username", title], *rows], quoted=True, bom=not title.isascii())


def _brightspace(roster: Roster, column: Column) -> bytes:
    names = {
        "orgdefinedid": "OrgDefinedId",
        "org defined id": "OrgDefinedId",
        "username": "Username",
    }
    keys = [head for head in names if head in roster.table.headings]
    new = f"{column.title} Points Grade <Numeric MaxPoints:{mark_text(column.out_of)}>"
    title = _own_heading(roster, column.title) or new
    rows = ([*map(p.line.get, keys), score, "#"] for p, score in column.scores.items())
    return to_csv([[*map(names.get, keys), title, "End-of-Line Indicator"], *rows], bom=False)
