"""Time the marking of a class against the second edition, each in an environment of its own.

Both mark the same notebooks: a stored model solution of `chase`, once for each id.
"""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

ROOT = Path(__file__).parents[1]
SECOND_EDITION = "7baf491"
STUDENTS, GOAL = 100, 1.2
MODEL = ROOT / "tests/course/format-1/handed-in/chase.ipynb"


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


def install(source: Path, environment: Path) -> Path:
    run(sys.executable, "-m", "venv", environment)
    pins = source / "constraints.txt"
    run(environment / "bin/pip", "install", "--quiet", "-c", pins, f"{source}[course]")
    return environment / "bin/yahtzee-course"


def hand_in(folder: Path) -> None:
    folder.mkdir()
    notebook = json.loads(MODEL.read_bytes())
    for i in range(STUDENTS):
        notebook["cells"][2]["source"] = f'STUDENT_ID = "s{i:03}"'
        (folder / f"s{i:03}.ipynb").write_text(json.dumps(notebook), encoding="utf-8")


def seconds_to_grade(command: Path, folder: Path, out: Path) -> float:
    start = perf_counter()
    run(command, "grade", "chase", folder, "--seed", "spring", "--out", out)
    seconds = perf_counter() - start
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        assert [row["score"] for row in csv.DictReader(file)] == ["20"] * STUDENTS
    return seconds


def main(scratch: Path) -> None:
    run("git", "-C", ROOT, "archive", "--output", scratch / "second.zip", SECOND_EDITION)
    shutil.unpack_archive(scratch / "second.zip", scratch / "second")
    hand_in(scratch / "class")
    times = {}
    for name, source in (("second edition", scratch / "second"), ("this edition", ROOT)):
        command = install(source, scratch / name.replace(" ", "-"))
        times[name], again = (
            seconds_to_grade(command, scratch / "class", scratch / name) for _ in range(2)
        )
        print(f"{name}: {STUDENTS} submissions in {times[name]:.0f} s, and again in {again:.1f} s")
    print(
        f"ratio: {times['this edition'] / times['second edition']:.2f} (goal: {GOAL:.2f} or less)"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
