"""A made-up class, and the instructor's command."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import openpyxl
from bs4 import BeautifulSoup

from yahtzee_course.assignments.notebooks import course_code, for_students, with_solutions
from yahtzee_course.assignments.problem_set import KEY, SETS, load
from yahtzee_course.cli import main
from yahtzee_course.grading.marking.sandbox import CannotConfine, sandbox

SEED = "spring"
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,chase (77)
    Points Possible,,,,,25
"Åberg, Ann",11,00101,ann,A,
"Bo, Bea",12,00102,bea,A,
"Cy, Cal",13,00103,cal,A,
"Student, Test",99,,0a1b2c,A,
"""
PLAIN = "Name,Student ID\nAnn Åberg,101\nBea Bo,102\nCal Cy,103\n"


def notebook(student, name="chase", seed=SEED, solved=True, extra=(), **cells):
    """The released notebook as a student saves it. Keywords replace cells by their names."""
    versions = _versions if isinstance(name, str) else _versions.__wrapped__  # a folder may change
    released, model = map(json.loads, versions(name, seed))
    for cell, answer in zip(released["cells"], model["cells"], strict=True):
        own = {"student_id": f'STUDENT_ID = "{student}"', **cells}
        cell["source"] = own.get(cell["id"], "".join((answer if solved else cell)["source"]))
    released["cells"] += [{"cell_type": "code", "source": source} for source in extra]
    return released


@cache
def _versions(name, seed):
    problems = load(str(name))
    makers = for_students, with_solutions
    return [nbformat.writes(make(problems, course_code(seed))) for make in makers]


def essay(student, text="Some words.", **options):
    """A project, which has nothing to run. Only its ``model`` part is answered."""
    return notebook(student, "project", solved=False, model=text, **options)


def cell(work, name):
    return next(found for found in work["cells"] if found.get("id") == name)


def save(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def as_bytes(content):
    if isinstance(content, dict):
        return json.dumps(content, indent=1).encode()
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write(path, lines):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, dict.fromkeys(head for line in lines for head in line))
        writer.writeheader()
        writer.writerows(lines)


def as_workbook(lines):
    """A sheet as Excel saves it, with every number as a number."""

    def cell(text):
        return float(text) if re.fullmatch(r"\d+(\.\d+)?", text) else text

    return workbook([lines[0], *(map(cell, line.values()) for line in lines)])


def workbook(*tabs):
    """Each tab is a list of rows, in which a number is stored as one."""
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in tabs:
        tab = book.create_sheet()
        for row in rows:
            tab.append(list(row))
    book.save(buffer)
    return buffer.getvalue()


@cache
def can_confine():
    with TemporaryDirectory() as out:
        try:
            with sandbox(Path(out), SETS / "chase" / KEY, [], True):
                return True
        except CannotConfine:
            return False


def shown(page):
    """The text that a browser would show of a page."""
    return BeautifulSoup(page, "html.parser").get_text().replace("\xa0", " ")


def outcome(row):
    return row["status"], row["score"]


class Office:
    """An instructor's folders for one set, and what they do there."""

    def __init__(self, folder, name="project", roster=None):
        self.folder, self.name, self.seed = folder, name, SEED
        self.source, self.out = folder / "in", folder / "out"
        self.rights = [] if name == "project" or can_confine() else ["--unconfined"]
        self.roster = roster and save(folder, {"class.csv": roster}) / "class.csv"

    def command(self, *options, source=None):
        words = ["grade", self.name, source or self.source, "--seed", self.seed, "--out", self.out]
        words += ["--roster", self.roster] if self.roster else []
        return list(map(str, [*words, *self.rights, *options]))

    def grade(self, files=None, *options, source=None):
        """Add files to the download and grade it. The rows come by file, or else by student."""
        save(self.source, files or {})
        assert main(self.command(*options, source=source)) == 0
        return {row["file"] or row["student"]: row for row in self.table("grades.csv")}

    def start(self, *options, source=None):
        """The command, in a process of its own."""
        command = [Path(sys.executable).with_name("yahtzee-course")]
        command += self.command(*options, source=source)
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    def refusal(self, capsys, *options, source=None):
        capsys.readouterr()
        assert main(self.command(*options, source=source)) == 1
        return capsys.readouterr().err

    def table(self, name):
        return read(self.out / name)

    def imported(self):
        """The scores that Canvas would be given, by the student's own number."""
        lines = self.table("canvas.csv")[1:]
        return {line["SIS User ID"]: list(line.values())[-1] for line in lines}

    def type(self, where, file="marks.csv", **typed):
        """Type into the one row that fits."""
        lines = self.table(file)
        [line] = [line for line in lines if where.items() <= line.items()]
        line |= typed
        write(self.out / file, lines)

    def add(self, **typed):
        write(self.out / "marks.csv", [*self.table("marks.csv"), typed])

    def page(self, row):
        return (self.out / "feedback" / row["feedback"]).read_text()
