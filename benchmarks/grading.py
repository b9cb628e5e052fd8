"""Time the marking of 100 model submissions, against one alone and against a regrade."""

import csv
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import nbformat

from yahtzee_lib.course.cli import main
from yahtzee_lib.course.notebooks import course_code, for_students, with_solutions

SET, SEED = "chase", "benchmark"


def hand_in(folder: Path, students: int) -> None:
    folder.mkdir()
    notebook, model = for_students(SET, course_code(SEED)), with_solutions(SET, course_code(SEED))
    for cell, solved in zip(notebook.cells, model.cells, strict=True):
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = solved.source
    for i in range(students):
        notebook.cells[2].source = f'STUDENT_ID = "s{i:03}"'
        nbformat.write(notebook, folder / f"{i}.ipynb")


def seconds_to_grade(folder: Path) -> float:
    out, start = folder.with_suffix(".out"), perf_counter()
    assert main(["grade", SET, str(folder), "--seed", SEED, "--out", str(out)]) == 0
    time = perf_counter() - start
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        assert {row["score"] for row in csv.DictReader(file)} == {"20"}
    return time


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        single, batch = Path(scratch, "one"), Path(scratch, "class")
        hand_in(single, 1)
        hand_in(batch, 100)
        one, hundred, again = map(seconds_to_grade, (single, batch, batch))
    print(f"100 submissions: {hundred:.0f} s, which is {hundred / 600:.2f} of the 10-minute goal")
    print(f"ratio to one submission: {hundred / one:.0f}; regrading: {again:.1f} s")
