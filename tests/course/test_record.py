"""A decision is never lost, whatever happens to the sheets, the download or the run."""

import json
import random
import shutil

import pytest
from classroom import PLAIN, Office, as_workbook, essay, read, save, write, zipped
from sampling import sampled

from yahtzee_course.cli import main
from yahtzee_course.grading.folder import locked
from yahtzee_course.grading.marking.runs import Marker

STUDENTS = ("101", "102", "103")
FILES = {
    "hw_101_attempt_2026-12-01-09-00-00_p.ipynb": essay("101"),
    "hw_102_attempt_2026-12-04-09-00-00_p.ipynb": essay("102"),  # three days late
    "stray.ipynb": essay("a typo"),  # Cal's, once somebody says so
}
SHEETS = ("marks.csv", "owners.csv", "marking/a.csv", "marking/b.csv")


class Term:
    """Decisions and accidents in a folder, beside a plain account of what was decided."""

    def __init__(self, folder, seed):
        self.office, self.random = Office(folder, roster=PLAIN), random.Random(seed)
        self.marks, self.comments, self.extension, self.owner = {}, {}, 0, ""
        self.copies = []  # of every sheet that there has been
        self.office.grade(FILES, "--markers", "a,b", "--due", "2026-12-01 17:00", "--penalty", 2)
        self.own()

    def run(self):
        self.keep_copies()
        self.office.grade()
        self.keep_copies()

    def keep_copies(self):
        paths = {name: self.office.out / name for name in SHEETS}
        self.copies += [(name, read(path)) for name, path in paths.items() if path.exists()]

    def type(self, student, question, sheet="marks.csv", **typed):
        file = list(FILES)[STUDENTS.index(student)]
        self.office.type({"file": file, "question": question}, sheet, **typed)

    def counting(self):
        return STUDENTS if self.owner == "103" else STUDENTS[:2]

    def mark(self):
        """By the instructor, or by its marker if nobody has marked it."""
        student, sheet = self.random.choice(self.counting()), "marks.csv"
        if student not in self.marks and self.random.random() < 0.5:
            [sheet] = (name for name in SHEETS[2:] if self.has_row(name, student))
        self.marks[student] = self.random.randrange(2, 6)
        self.type(student, "model", sheet, mark=str(self.marks[student]))

    def has_row(self, sheet, student):
        return any(line["student"] == student for line in self.office.table(sheet))

    def comment(self):
        student = self.random.choice(self.counting())
        self.comments[student] = self.random.choice(["Très bien", "- no, 2*3", "Two\nlines"])
        self.type(student, "model", comment=self.comments[student])

    def withdraw(self):
        student = self.random.choice(self.counting())
        column, decided = self.random.choice([("mark", self.marks), ("comment", self.comments)])
        decided.pop(student, None)
        self.type(student, "model", **{column: "Withdraw"})

    def extend(self):
        self.extension = self.random.randrange(4)
        self.type("102", "extension", mark=str(self.extension))

    def own(self):
        self.owner = "nobody" if self.owner == "103" else "103"
        self.office.type({"file": "stray.ipynb"}, "owners.csv", owner=self.owner)
        self.run()

    def delete_a_sheet(self):
        (self.office.out / self.random.choice(SHEETS)).unlink()

    def delete_rows(self):
        name = self.random.choice(SHEETS)
        write(
            self.office.out / name,
            [line for line in self.office.table(name) if self.random.random() < 0.5],
        )

    def clear_cells(self):
        name = self.random.choice(SHEETS)
        blank = {"owner": ""} if name == "owners.csv" else {"mark": "", "comment": ""}
        write(self.office.out / name, [line | blank for line in self.office.table(name)])

    def put_back_an_old_copy(self):
        name, lines = self.random.choice(self.copies)
        write(self.office.out / name, self.random.sample(lines, len(lines)))

    def save_a_markers_copy_over_marks(self):
        write(self.office.out / "marks.csv", self.old_marks())

    def return_an_old_workbook(self):
        name = f"marking/old {len(self.copies)}.xlsx"
        save(self.office.out, {name: as_workbook(self.old_marks())})

    def old_marks(self):
        return self.random.choice([ls for name, ls in self.copies if ls and name != "owners.csv"])

    def download_part(self):
        shutil.rmtree(self.office.source)
        save(self.office.source, dict([self.random.choice(list(FILES.items()))]))

    def delete_the_outputs(self):
        for path in [*self.office.out.glob("*.csv"), *self.office.out.glob("marking/*")]:
            path.unlink()

    def check(self):
        penalty = {"102": (3 - self.extension) * 0.5}
        marked = [student for student in self.counting() if student in self.marks]
        imported = {student: float(score) for student, score in self.office.imported().items()}
        assert imported == {s: self.marks[s] - penalty.get(s, 0) for s in marked}
        lines = [line for line in self.office.table("marks.csv") if line["question"] == "model"]
        comments = {line["file"]: line["comment"].removeprefix("'") for line in lines}
        for student, file in zip(self.counting(), FILES, strict=False):
            assert comments[file] == self.comments.get(student, "")


DECISIONS = [Term.mark] * 3 + [Term.comment, Term.withdraw, Term.extend, Term.own]
ACCIDENTS = [
    *(Term.delete_a_sheet, Term.delete_rows, Term.clear_cells, Term.put_back_an_old_copy),
    *(Term.put_back_an_old_copy, Term.save_a_markers_copy_over_marks),
    *(Term.return_an_old_workbook, Term.download_part, Term.delete_the_outputs),
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", sampled(range(20), always=range(2)))
def test_no_sequence_of_accidents_changes_a_decision(tmp_path, seed):
    term = Term(tmp_path, seed)
    for _ in range(25):
        term.random.choice(DECISIONS + ACCIDENTS)(term)
        term.run()
        term.check()


@pytest.fixture
def office(tmp_path):
    """Ann has 4 and Bea has 2, from a zip."""
    office = Office(tmp_path, roster=PLAIN)
    office.source = tmp_path / "submissions.zip"
    office.source.write_bytes(zipped({f"{s}.ipynb": essay(s) for s in STUDENTS[:2]}))
    office.grade()
    for student, mark in zip(STUDENTS, "42", strict=False):
        office.type({"student": student, "question": "model"}, mark=mark)
    office.grade()
    return office


def test_a_download_of_one_file_withdraws_nobody(office, capsys):
    office.source.write_bytes(zipped({"103.ipynb": essay("103")}))
    assert {row["status"] for row in office.grade().values()} == {"marked"}
    assert "still counted: 101.ipynb; 102.ipynb" in capsys.readouterr().out
    assert main(["term", str(office.out), "--out", str(office.folder)]) == 0
    totals = [line["total (of 25)"] for line in read(office.folder / "term.csv")]
    assert office.imported() == {"101": "4", "102": "2"} and totals == ["4", "2", "0"]


def test_a_withdrawn_file_takes_its_marks_with_it_and_brings_them_back(office):
    write(office.out / "owners.csv", [{"file": "102.ipynb", "owner": "withdraw"}])
    assert office.grade()["102"]["status"] == "missing" and office.imported() == {"101": "4"}
    office.type({"file": "102.ipynb"}, "owners.csv", owner="102")
    office.grade()
    assert office.imported() == {"101": "4", "102": "2"}


def test_a_mark_can_return_to_what_it_was(office):
    for mark in "3434":
        office.type({"student": "101", "question": "model"}, mark=mark)
        office.grade()
        assert office.imported()["101"] == mark
    decisions = map(json.loads, (office.out / "decisions.jsonl").read_text().splitlines())
    assert [decision["value"] for decision in decisions] == list("423434")


def test_a_sheet_that_is_saved_during_a_run_is_not_overwritten(office, monkeypatch, capsys):
    office.type({"student": "102", "question": "model"}, mark="3")
    with monkeypatch.context() as during:
        ann = {"student": "101", "question": "model"}
        during.setattr(Marker, "prune", lambda _: office.type(ann, mark="1"))
        office.grade()
    assert "was saved just now" in capsys.readouterr().out
    office.grade()
    assert office.imported() == {"101": "1", "102": "3"}


@pytest.mark.parametrize("left", [b"", b"\xef\xbb\xbf\r\n", b",,,\r\n,,,\r\n"])
def test_an_emptied_sheet_is_filled_again(office, left):
    before = office.table("marks.csv")
    save(office.out, {"marks.csv": left})
    office.grade()
    assert office.table("marks.csv") == before and office.imported() == {"101": "4", "102": "2"}


def test_a_damaged_record_stops_the_run(office, capsys):
    record = office.out / "decisions.jsonl"
    record.write_bytes(cut := record.read_bytes()[:-20])
    assert "Line 2 of" in office.refusal(capsys) and record.read_bytes() == cut
    record.write_bytes(cut.splitlines()[0].replace(b"5.0", b'"five"'))
    assert "Line 1 of" in office.refusal(capsys)
    record.write_bytes(cut.splitlines()[0])
    office.grade()
    assert office.imported() == {"101": "4", "102": "2"}


@pytest.mark.slow
def test_runs_that_start_together_take_turns(tmp_path):
    office = Office(tmp_path, roster=PLAIN)
    sources = [save(tmp_path / s, {"p.ipynb": essay(s)}) for s in STUDENTS]
    office.out.mkdir()
    with locked(office.out):
        runs = [office.start(source=source) for source in sources]
        assert all("Another run is using" in run.stderr.readline() for run in runs)
    for run in runs:
        with run:
            assert "Wrote" in run.stdout.read() and run.wait() == 0
    assert [row["status"] for row in office.table("grades.csv")] == ["marked"] * 3
