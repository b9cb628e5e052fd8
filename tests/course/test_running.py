"""Students' code at its worst, and a machine at its busiest."""

import os
import signal
import threading
import time
from pathlib import Path
from uuid import uuid4

import psutil
import pytest
from classroom import PLAIN, Office, notebook, outcome, save
from sampling import exhaustive

from yahtzee_course.grading.marking import kernel

pytestmark = pytest.mark.slow


def is_gone(pid):
    for _ in range(100):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.1)
    return False


def unconfined(tmp_path, roster=None):
    """For notebooks that tell the test how far they have got, through its files."""
    office = Office(tmp_path, "chase", roster)
    office.rights = ["--unconfined"]
    return office


@pytest.mark.exhaustive
def test_runaway_code(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel, "MAX_MEMORY", 600 * 10**6)
    badge = uuid4().hex
    stray = (
        "import pathlib, subprocess, sys\n"
        f"subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(300)', {badge!r}],\n"
        "                 start_new_session=True)\n"
        "pathlib.Path('litter').touch()"
    )
    deaf = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"
    files = {
        "loop": notebook("loop", last_die="while True: print('x' * 1000)"),
        "deaf": notebook("deaf", last_die=deaf),
        "slow": notebook("slow", mean_cost="def mean_cost(*_):\n    while True: pass"),
        "hog": notebook("hog", last_die="hog = [b'x' * 10**7 + bytes(i) for i in range(300)]"),
        "crash": notebook("crash", last_die="import os; os._exit(1)"),
        "stray": notebook("stray", hand_in=stray),
        "tower": notebook("tower", from_pair="from_pair = n ** n ** n ** n"),
    }
    rows = Office(tmp_path, "chase").grade(files, "--timeout", 3)
    assert [outcome(rows[name]) for name in files] == [
        ("timed out", "18"),
        ("timed out", "18"),
        ("timed out", "12"),
        ("out of memory", "18"),
        ("crashed", "18"),
        ("marked", "20"),
        ("timed out", "16"),
    ]
    assert rows["slow"]["mean_cost"] == ""
    assert "raised" not in rows["stray"]["notes"]
    assert not [p for p in psutil.process_iter(["cmdline"]) if badge in (p.info["cmdline"] or ())]
    assert not [*tmp_path.rglob("litter"), *Path().glob("litter")]


@pytest.mark.exhaustive
def test_many_endless_cells_cannot_hold_up_the_batch(tmp_path):
    work = notebook("loops", extra=[f"while {n}: pass" for n in range(1, 200)])
    [row] = Office(tmp_path, "chase").grade({"a": work}, "--timeout", 2).values()
    assert outcome(row) == ("timed out", "20") and "196 cells were not run" in row["notes"]
    assert row["gradebook"] == "20"


@pytest.mark.skipif(os.name != "posix", reason="It suspends a process.")
def test_time_spent_waiting_for_the_processor_does_not_count(tmp_path):
    pid = tmp_path / "pid"
    slow = (
        f"import os, pathlib, time\npathlib.Path({str(pid)!r}).write_text(str(os.getpid()))\n"
        "end = time.process_time() + 1\nwhile time.process_time() < end: pass\n"
    )

    def starve():
        while not (pid.exists() and pid.read_text()):
            time.sleep(0.01)
        os.kill(int(pid.read_text()), signal.SIGSTOP)
        time.sleep(7)
        os.kill(int(pid.read_text()), signal.SIGCONT)

    threading.Thread(target=starve, daemon=True).start()
    [row] = unconfined(tmp_path).grade({"a": notebook("a", hand_in=slow)}, "--timeout", 3).values()
    assert outcome(row) == ("marked", "20")


def test_a_stopped_notebook_is_held_and_tried_again(tmp_path, monkeypatch):
    busy = save(tmp_path, {"busy": ""}) / "busy"
    wait = f"import os, time\nwhile os.path.exists({str(busy)!r}): time.sleep(1)\n"
    right = "last_die = (1 - 1 / my.faces) ** (my.roll - 1) / my.faces"
    files = {
        "ann.ipynb": notebook("101", last_die=wait + right),
        "bea.ipynb": notebook("102", last_die="while True: pass"),
    }
    office = unconfined(tmp_path, PLAIN)
    assert outcome(office.grade(files, "--timeout", 2)["ann.ipynb"]) == ("timed out", "18")
    assert office.imported() == {}
    office.type({"student": "101", "question": "last_die"}, mark="0")  # it is not to stand
    for student in ("101", "102"):
        office.type({"student": student, "question": "explanation"}, mark="0")
    busy.unlink()
    office.grade({}, "--timeout", 2)
    assert office.imported() == {"101": "20"}

    monkeypatch.setattr(kernel, "run", lambda *_: pytest.fail("Twice is enough."))
    office.type({"student": "102", "question": "last_die"}, mark="0")
    office.grade({}, "--timeout", 2)
    assert office.imported() == {"101": "20", "102": "18"}


def test_a_damaged_cache_is_made_again(tmp_path, capsys):
    office = Office(tmp_path, "chase")
    office.grade({"a": notebook("a")})
    [saved] = office.out.glob(f"results/{'?' * 32}.json")
    saved.write_text("")
    assert outcome(office.grade()["a"]) == ("marked", "20")
    (office.out / "results/about.json").write_text("")
    assert "about.json is damaged" in office.refusal(capsys)
    (office.out / "results/about.json").unlink()
    assert outcome(office.grade()["a"]) == ("marked", "20")


@pytest.mark.parametrize("how", [exhaustive(signal.SIGINT), signal.SIGKILL])
def test_an_interrupted_run_resumes(how, tmp_path):
    pid, runs, office = tmp_path / "pid", tmp_path / "runs", unconfined(tmp_path)
    wait = (
        f"import os, pathlib, time\npid = pathlib.Path({str(pid)!r})\n"
        "if not pid.exists(): pid.write_text(f'{os.getpid()} {os.getcwd()}'); time.sleep(300)"
    )
    count = f"with open({str(runs)!r}, 'a') as file: file.write('x')"
    save(office.source, {"a": notebook("a", hand_in=count), "b": notebook("b", hand_in=wait)})
    with office.start("--timeout", 200) as grader:
        while grader.poll() is None and not (pid.exists() and [*office.out.glob("*/*.json")][1:]):
            time.sleep(0.2)
        time.sleep(0.2)
        grader.send_signal(how)
        assert "Traceback" not in grader.stderr.read()
    kernel_id, scratch = pid.read_text().split(maxsplit=1)
    assert is_gone(int(kernel_id)) and not Path(scratch).parents[1].exists()
    assert [row["score"] for row in office.grade().values()] == ["20", "20"]
    assert runs.read_text() == "x"
