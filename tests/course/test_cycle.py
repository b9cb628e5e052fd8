"""A made-up class, from release to gradebook."""

import csv
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import psutil
import pytest
from classroom import as_bytes, command, grade, notebook, outcome, read, save

from yahtzee_lib.course import runner
from yahtzee_lib.course.cli import main

ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section,chase (77)
    Points Possible,,,,,25
"Åberg, Ann",11,00101,ann,A,
"Bo, Bea",12,00102,bea,A,
"Cy, Cal",13,00103,cal,A,
"Do, Dee",14,00104,dee,A,
"Ek, Eve",15,00105,eve,A,
"Fu, Fay",16,00106,fay,A,
"Go, Gil",17,00107,gil,A,
"Student, Test",99,,0a1b2c,A,
"""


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
    download, out, roster = tmp_path / "submissions.zip", tmp_path / "out", tmp_path / "class.csv"
    with zipfile.ZipFile(download, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    roster.write_text(ROSTER, encoding="utf-8-sig")
    before = download.read_bytes()

    rows = grade(download, out, "--roster", roster)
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
    assert len(rows) == 8 and download.read_bytes() == before
    assert list(rows["00107"])[:4] == ["student", "status", "score", "first_pair"]
    assert "Nothing handed in: 00107 Go, Gil." in capsys.readouterr().out
    assert len(list((out / "feedback").iterdir())) == 6

    # The instructor marks in a European Excel, which also strips the zeros from ids.
    marks = read(out / "marks.csv")
    for line in marks:
        line["student"] = line["student"].lstrip("0")
        if (line["student"], line["question"]) == ("101", "explanation"):
            line |= {"mark": "4,5", "comment": "Très bien"}
        if (line["student"], line["question"]) == ("eve", "total"):
            line["mark"] = "22"
    with (out / "marks.csv").open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows([marks[0], *(line.values() for line in marks)])

    monkeypatch.setattr(runner, "run", lambda *_: pytest.fail("A regrade ran old code again."))
    for _ in range(2):
        ann = grade(download, out, "--roster", roster)["abergann_11_900_chase-1.ipynb"]
        assert (ann["score"], ann["explanation"]) == ("24.5", "4.5")
    assert "Très bien" in (out / "feedback" / ann["feedback"]).read_text()
    imported = read(out / "canvas.csv")
    assert list(imported[0]) == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "chase"]
    scores = {line["ID"]: line["chase"] for line in imported}
    assert scores == {"": "25", "11": "24.5", "12": "18", "13": "0", "15": "22"}

    # The instructor's total was for Eve's first file, and must not hide her second.
    monkeypatch.undo()
    with zipfile.ZipFile(download, "a") as archive:
        archive.writestr("ekeve_15_999_new.ipynb", as_bytes(notebook("eve", last_die="pass")))
    eve = grade(download, out, "--roster", roster)["ekeve_15_999_new.ipynb"]
    assert outcome(eve) == ("marked", "18") and "is not used" in eve["notes"]


@pytest.mark.parametrize("name", ["boneyard", "keeps", "strategy"])
def test_a_moodle_class(name, tmp_path):
    files = {
        "Ann Åberg_31_assignsubmission_file_/work.ipynb": notebook("101", name),
        "Bea Bo_32_assignsubmission_file/work.ipynb": notebook("102", name),
        "Cal Cy_33_assignsubmission_file_work.ipynb": notebook("103", "chase"),
    }
    roster = tmp_path / "class.csv"
    roster.write_text(
        "First name,Last name,ID number,Email address\n"
        "Ann,Åberg,101,a@example.org\nBea,Bo,102,b@example.org\nCal,Cy,103,c@example.org\n"
    )
    rows = grade(save(tmp_path / "in", files), tmp_path / "out", "--roster", roster, name=name)
    assert list(map(outcome, rows.values())) == [("marked", "20")] * 2 + [("wrong assignment", "")]
    assert read(tmp_path / "out/moodle.csv") == [
        {"Email address": "a@example.org", "ID number": "101", name: "20"},
        {"Email address": "b@example.org", "ID number": "102", name: "20"},
    ]


def test_damaged_notebooks(tmp_path):
    copied, deleted, bare = notebook("copied"), notebook("deleted"), notebook("bare")
    copied["cells"] += copied["cells"][5:9] + notebook("", solved=False)["cells"]
    deleted["cells"] = [c for c in deleted["cells"] if c["id"] not in ("setup", "last_die")]
    cleared = notebook("")
    cleared["cells"][-1]["outputs"] = [{"output_type": "stream", "text": ["Answers of ann\n"]}]
    cleared["cells"][-2:-2] = [
        {"cell_type": "markdown", "source": "And more."},
        {"cell_type": "code", "source": "# And a comment."},
    ]
    bare["metadata"] = {}
    for cell in bare["cells"]:
        cell["metadata"] = {}
    files = {
        "copied.ipynb": copied,
        "deleted.ipynb": deleted,
        "bare.ipynb": as_bytes(bare).decode().encode("utf-16"),
        "error.ipynb": notebook("error", last_die="1 / 0\nexit()", hand_in="exit()"),
        "no id.ipynb": notebook(""),
        "cleared.ipynb": cleared,
        "essay.pdf": b"%PDF-1.4",
        "a_1_2_x.ipynb": notebook("twin"),
        "b_3_4_x.ipynb": notebook("twin"),
        "text.ipynb": notebook("=1+1<b>", explanation="@SUM(1)<script>", last_die="last_die='<b>'"),
    }
    out = tmp_path / "out"
    rows = grade(save(tmp_path / "in", files), out)
    assert [outcome(rows[name]) for name in files] == [
        ("marked", "20"),
        ("marked", "18"),
        ("marked", "20"),
        ("marked", "18"),
        ("unidentified", "20"),
        ("marked", "20"),
        ("unreadable", ""),
        ("duplicate id", "20"),
        ("duplicate id", "20"),
        ("marked", "18"),
    ]
    assert "ZeroDivisionError" in rows["error.ipynb"]["notes"]
    assert rows["text.ipynb"]["student"] == "'=1+1<b>"
    answers = {line["student"]: line["answer"] for line in read(out / "marks.csv")}
    assert answers["'=1+1<b>"] == "'@SUM(1)<script>" and answers["bare"] == answers["copied"]
    assert answers["ann"] == f"{answers['bare']}\n\nAnd more.\n\n# And a comment."
    page = (out / "feedback" / rows["text.ipynb"]["feedback"]).read_text()
    assert "&lt;script&gt;" in page and "<script>" not in page and "1<b>" not in page


def test_runaway_code(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "MAX_MEMORY", 600 * 10**6)
    pid = tmp_path / "pid"
    stray = (
        "import pathlib, subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(300)'],\n"
        "                         start_new_session=True)\n"
        f"pathlib.Path({str(pid)!r}).write_text(str(child.pid))\n"
        "pathlib.Path('litter').touch()"
    )
    deaf = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"
    files = {
        "loop": notebook("loop", last_die="while True: print('x' * 1000)"),
        "deaf": notebook("deaf", last_die=deaf),
        "slow": notebook("slow", hand_in="def mean_cost(*_):\n    while True: pass"),
        "hog": notebook("hog", last_die="hog = [b'x' * 10**7 + bytes(i) for i in range(300)]"),
        "crash": notebook("crash", last_die="import os; os._exit(1)"),
        "stray": notebook("stray", hand_in=stray),
    }
    rows = grade(save(tmp_path / "in", files), tmp_path / "out", "--timeout", 4)
    assert [outcome(rows[name]) for name in files] == [
        ("timed out", "18"),
        ("timed out", "18"),
        ("timed out", "14"),
        ("out of memory", "18"),
        ("crashed", "18"),
        ("marked", "20"),
    ]
    assert rows["slow"]["mean_cost"] == ""
    assert is_gone(int(pid.read_text()))
    assert not [*tmp_path.rglob("litter"), *Path().glob("litter")]


def test_many_endless_cells_cannot_hold_up_the_batch(tmp_path):
    work = notebook("loops")
    work["cells"] += [{"cell_type": "code", "source": f"while {n}: pass"} for n in range(1, 200)]
    [row] = grade(save(tmp_path / "in", {"a": work}), tmp_path / "out", "--timeout", 2).values()
    assert outcome(row) == ("timed out", "20") and "196 cells were not run" in row["notes"]


def is_gone(pid):
    for _ in range(100):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.1)
    return False


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_resumes(how, tmp_path):
    pid, runs, out = tmp_path / "pid", tmp_path / "runs", tmp_path / "out"
    wait = (
        f"import os, pathlib, time\npid = pathlib.Path({str(pid)!r})\n"
        "if not pid.exists(): pid.write_text(str(os.getpid())); time.sleep(300)"
    )
    count = f"with open({str(runs)!r}, 'a') as file: file.write('x')"
    files = {"a": notebook("a", hand_in=count), "b": notebook("b", hand_in=wait)}
    source = save(tmp_path / "in", files)
    program = Path(sys.executable).with_name("yahtzee-course")
    with subprocess.Popen([program, *command(source, out, "--timeout", 200)]) as grader:
        while grader.poll() is None and not (pid.exists() and len(list(out.glob("*/*.json"))) > 1):
            time.sleep(0.2)
        time.sleep(0.2)
        grader.send_signal(how)
    assert is_gone(int(pid.read_text()))
    assert [row["score"] for row in grade(source, out).values()] == ["20", "20"]
    assert runs.read_text() == "x"


def test_marks_outlive_changes_and_slips(tmp_path, capsys):
    source, out = tmp_path / "in", tmp_path / "out"

    def grade_project(student, text):
        save(source, {"p.ipynb": notebook(student, "project", solved=False, model=text)})
        return grade(source, out, name="project")["p.ipynb"]

    assert grade_project("ann", "First try")["model"] == ""
    text = (out / "marks.csv").read_text()
    (out / "marks.csv").write_text(text.replace("First try,", "First try,9"))
    assert main(command(source, out, name="project")) == 1
    assert "ann (model) must be a number from 0 to 5" in capsys.readouterr().err

    (out / "marks.csv").write_text(text.replace("First try,", "First try,4"))
    assert grade_project("bea", "Someone else")["score"] == "0"
    row = grade_project("ann", "Second try")
    assert row["score"] == "4" and "changed since it was marked" in row["notes"]
    assert main(command(source, out)) == 1
    assert "holds the marks for project" in capsys.readouterr().err


def test_format_1_still_opens(tmp_path):
    """The files in format-1 were written by the first release. Never regenerate them."""
    stored = Path(__file__).with_name("format-1")
    files = {"marks.csv": (stored / "marks.csv").read_bytes()}
    out = save(tmp_path, files | {"results/about.json": {"format": 1, "assignment": "chase"}})
    assert list(map(outcome, grade(stored / "handed-in", out).values())) == [("marked", "24")]
