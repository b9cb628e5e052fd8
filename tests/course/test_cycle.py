"""A made-up class, from release to returned feedback."""

import csv
import json
import zipfile

import nbformat
import pytest
from classroom import CANVAS, Office, as_bytes, notebook, outcome, zipped
from sampling import sampled

from yahtzee_course.grading.marking import kernel

pytestmark = pytest.mark.slow

MORE = '"Do, Dee",14,00104,dee,A,\n"Ek, Eve",15,00105,eve,A,\n"Fu, Fay",16,00106,fay,A,\n'


def test_a_canvas_class(tmp_path, monkeypatch, capsys):
    files = {
        "abergann_11_500_chase.ipynb": notebook("00101", first_pair="first_pair = 1"),
        "abergann_11_900_chase-1.ipynb": notebook(" 00101 "),
        "bobea_LATE_12_501_final.txt": notebook("BEA", last_die="last_die = 0.5"),
        "cycal_13_502_chase.ipynb": notebook("", solved=False),
        "dodee_14_503_chase.ipynb": as_bytes(notebook("dee"))[:4000],
        "ekeve_15_504_chase.ipynb": notebook("eve", seed="last year"),
        "fufay_16_505_chase.ipynb": notebook("bea"),
    }
    office = Office(tmp_path, "chase", f'{CANVAS}{MORE}"Go, Gil",17,00107,gil,A,\n')
    office.source = tmp_path / "submissions.zip"
    office.source.write_bytes(before := zipped(files))

    rows = office.grade()
    assert [outcome(rows[name]) for name in (*files, "00107")] == [
        ("superseded", "18"),
        ("marked", "20"),
        ("marked", "18"),
        ("untouched", "0"),
        ("unreadable", ""),
        ("wrong seed", "20"),
        ("wrong id", "20"),
        ("missing", ""),
    ]
    assert rows["fufay_16_505_chase.ipynb"]["feedback"].startswith("00106-")
    assert len(rows) == 8 and office.source.read_bytes() == before
    assert list(rows["00107"])[:4] == ["student", "status", "score", "first_pair"]
    assert "Nothing handed in: 00107 Go, Gil." in capsys.readouterr().out
    assert len(list((office.out / "feedback").iterdir())) == 6

    # The instructor marks in a European Excel, which also strips the zeros from ids.
    marks = office.table("marks.csv")
    for line in marks:
        line["student"] = line["student"].lstrip("0")
        if (line["student"], line["question"]) == ("101", "explanation"):
            line |= {"mark": "4,5", "comment": "Très bien"}
        if (line["student"], line["question"]) == ("eve", "total"):
            line["mark"] = "22"
    with (office.out / "marks.csv").open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows([marks[0], *(line.values() for line in marks)])

    monkeypatch.setattr(kernel, "run", lambda *_: pytest.fail("A regrade ran old code again."))
    for _ in range(2):
        ann = office.grade()["abergann_11_900_chase-1.ipynb"]
        assert (ann["score"], ann["explanation"]) == ("24.5", "4.5")
    assert "Très bien" in office.page(ann)
    imported = office.table("canvas.csv")
    assert list(imported[0]) == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "chase"]
    scores = {line["ID"]: line["chase"] for line in imported}
    assert scores == {"": "25", "11": "24.5", "13": "0", "15": "22"}

    # Canvas takes the first two numbers in a name as the user and the upload.
    with zipfile.ZipFile(office.out / "canvas-feedback.zip") as returned:
        numbers = [[p for p in name.split("_") if p.isdigit()] for name in returned.namelist()]
        assert sorted(numbers) == [["11", "900"], ["12", "501"], ["13", "502"], ["15", "504"]]
        text = returned.read("abergann_11_900_feedback.ipynb").decode()
    nbformat.validate(json.loads(text))
    assert "Score: 24.5 of 25" in text

    # The instructor's total was for Eve's first file, and must not hide her second.
    monkeypatch.undo()
    again = {"ekeve_15_999_new.ipynb": notebook("eve", last_die="pass")}
    office.source.write_bytes(zipped(files | again))
    eve = office.grade()["ekeve_15_999_new.ipynb"]
    assert outcome(eve) == ("marked", "18") and "is not used" in eve["notes"]


@pytest.mark.parametrize(
    "name", sampled(["boneyard", "keeps", "strategy", "conditioning"], always=["conditioning"])
)
def test_a_moodle_class(name, tmp_path):
    files = {
        "Ann Åberg_31_assignsubmission_file_/work.ipynb": notebook("101", name),
        "Bea Bo_32_assignsubmission_file/work.ipynb": notebook("102", name),
        "Cal Cy_33_assignsubmission_file_work.ipynb": notebook("103", "chase"),
    }
    roster = (
        "First name,Last name,ID number,Email address\n"
        "Ann,Åberg,101,a@example.org\nBea,Bo,102,b@example.org\nCal,Cy,103,c@example.org\n"
    )
    office = Office(tmp_path, name, roster)
    rows = office.grade(files)
    assert list(map(outcome, rows.values())) == [("marked", "20")] * 2 + [("wrong assignment", "")]
    assert office.table("moodle.csv") == []
    for student, mark in (("101", "5"), ("102", "0")):
        office.type({"student": student, "question": "explanation"}, mark=mark)
    office.grade()
    assert office.table("moodle.csv") == [
        {"Email address": "a@example.org", "ID number": "101", name: "25"},
        {"Email address": "b@example.org", "ID number": "102", name: "20"},
    ]
    assert zipfile.ZipFile(office.out / "moodle-feedback.zip").namelist() == [
        "Ann Åberg_31_assignsubmission_file_/feedback.html",
        "Bea Bo_32_assignsubmission_file_/feedback.html",
    ]
