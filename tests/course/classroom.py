"""A made-up class, and the instructor's command."""

import csv
import json

import nbformat

from yahtzee_lib.course.cli import main
from yahtzee_lib.course.notebooks import course_code, for_students, with_solutions

SEED = "spring"


def notebook(student, name="chase", seed=SEED, solved=True, **cells):
    """The released notebook as a student saves it. Keywords replace cells by their names."""
    released, model = for_students(name, course_code(seed)), with_solutions(name, course_code(seed))
    for cell, answer in zip(released.cells, model.cells, strict=True):
        if solved and cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = answer.source
        cell.source = {"student_id": f'STUDENT_ID = "{student}"', **cells}.get(cell.id, cell.source)
    return json.loads(nbformat.writes(released))


def save(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content, indent=1).encode()


def command(source, out, *options, name="chase"):
    return list(map(str, ["grade", name, source, "--seed", SEED, "--out", out, *options]))


def grade(source, out, *options, name="chase"):
    assert main(command(source, out, *options, name=name)) == 0
    return {row["file"] or row["student"]: row for row in read(out / "grades.csv")}


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def outcome(row):
    return row["status"], row["score"]
