"""Sum a term's grading folders into one table, and say how each question went."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from yahtzee_lib.course.sheet import normal_id

from ...assignments.problem_set import load
from ...bank import SETS
from ...files import back_up, write
from ..collecting.claims import person_with
from ..collecting.roster import Person, Roster
from ..deciding.rows import Status
from ..folder import read_about
from ..spreadsheet import Line, heading, number_in, to_csv
from .grades import AFTER, read_grades

FORMAT_1_SETTLED = ("marked", "untouched", "timed out", "out of memory", "crashed")


@dataclass
class Graded:
    """One folder's results."""

    title: str
    out_of: float
    questions: dict[str, float]
    lines: list[Line]  # from grades.csv: those that count, each with its "gradebook" score


def term(folders: list[Path], out: Path, roster: Roster | None) -> list[str]:
    """Write term.csv and questions.csv, and return a summary to print."""
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise ValueError("A folder is named twice, and would count twice.")
    sets = list(map(_read, folders))
    titles = [graded.title for graded in sets]
    for graded, folder in zip(sets, folders, strict=True):
        graded.title += f" ({folder})" if titles.count(graded.title) > 1 else ""
    students = _students(sets, roster)
    for name, rows in (("term.csv", students), ("questions.csv", _questions(sets))):
        content = to_csv(rows)
        if (out / name).exists() and (out / name).read_bytes() != content:
            back_up(out / name, out)
        write(out / name, content)
    return [
        f"Students: {len(students) - 1}. Sets: {len(sets)}. "
        f"Students with a note, such as a score that is held or pending: "
        f"{sum(bool(row[-1]) for row in students[1:])}.",
        f"Wrote {out / 'term.csv'} and {out / 'questions.csv'}.",
    ]


def _read(folder: Path) -> Graded:
    about = read_about(folder)
    if not (about and (folder / "grades.csv").exists()):
        raise ValueError(f"{folder} is not a folder that `yahtzee-course grade` has filled.")
    lines = read_grades(folder / "grades.csv").lines
    lines = [line for line in lines if line["feedback"] or line["status"] == Status.MISSING]
    questions = about.questions
    if about.format == 1:
        questions = load(str(SETS / about.assignment)).assignment.marked
        for line in lines:
            has_total = "The instructor set the score" in line["notes"]
            settled = has_total or line["status"] in FORMAT_1_SETTLED
            blank = [name for name in questions if not (has_total or line[heading(name)])]
            line |= {"gradebook": line["score"] * settled, "pending": " ".join(blank)}
            line["roster id"] = line["student"]
    elif lines and (lost := {*AFTER, *map(heading, questions)} - set(lines[0])):
        raise ValueError(f"{folder / 'grades.csv'} has no column {min(lost)}. Run grade again.")
    for line in lines:  # blind marking is over once the term is summed
        known = line["roster id"], line["name"]
        line["roster id"], line["name"] = about.aliases.get(normal_id(line["roster id"]), known)
    out_of = about.out_of or about.options.get("out_of") or sum(questions.values())
    return Graded(about.options.get("column") or about.assignment, out_of, questions, lines)


def _students(sets: list[Graded], roster: Roster | None) -> list[list[object]]:
    table: dict[Person, dict[int, list[Line]]] = defaultdict(lambda: defaultdict(list))
    names = {person: person.name for person in roster.people} if roster else {}
    for i, graded in enumerate(sets):
        for line in graded.lines:
            student = normal_id(line.get("roster id", ""))
            # A file that is nobody's still gets a row, so that it is not forgotten.
            person = person_with(student, roster) or Person((student or f"({line['file']})",))
            names[person] = names.get(person) or line["name"]
            table[person][i].append(line)
    heads = (f"{graded.title} (of {graded.out_of:g})" for graded in sets)
    most = sum(graded.out_of for graded in sets)
    rows: list[list[object]] = [["student", "name", *heads, f"total (of {most:g})", "notes"]]
    for person in sorted(names, key=lambda person: person.id):
        found = [_standing(graded, table[person][i]) for i, graded in enumerate(sets)]
        scores, notes = [score for score, _ in found], [note for _, note in found if note]
        total = float(sum(filter(None, scores)))
        rows.append([person.id, names[person], *scores, total, " ".join(notes)])
    return rows


def _standing(graded: Graded, lines: list[Line]) -> tuple[float | None, str]:
    """One student's score for one set, if it is settled, and anything that must be said of it."""
    settled = [line for line in lines if line.get("gradebook")]
    if len(settled) != 1:
        found = ("held" if line["status"] == Status.MARKED else line["status"] for line in lines)
        why = " and ".join(found) or Status.MISSING.value
        return None, f"{graded.title}: {why}."
    [line] = settled
    return number_in(line["gradebook"]), (
        f"{graded.title}: marks pending." if line["pending"] else ""
    )


def _questions(sets: list[Graded]) -> list[list[object]]:
    heads = ["set", "question", "out of", "marked", "mean", "mean %", "full marks", "some", "none"]
    rows: list[list[object]] = [[*heads]]
    for graded in sets:
        for question, worth in graded.questions.items():
            found = (
                number_in(line[heading(question)]) for line in graded.lines if line.get("gradebook")
            )
            marks = [mark for mark in found if mark is not None]
            means = [mean(marks), 100 * mean(marks) / worth] if marks else [None, None]
            full, none = marks.count(worth), marks.count(0)
            counts = [full, len(marks) - full - none, none]
            rows.append([graded.title, question, float(worth), len(marks), *means, *counts])
    return rows
