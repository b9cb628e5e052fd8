"""What a notebook can reach. Every target is a file or a listener that the test has made."""

import ctypes
import ctypes.util
import socket
import sys
from pathlib import Path

import pytest
from classroom import Office, can_confine, essay, notebook, outcome, save

from yahtzee_course.assignments.problem_set import KEY, SETS
from yahtzee_course.grading.marking import kernel, sandbox

pytestmark = pytest.mark.slow

LANDLOCK_CREATE_RULESET, VERSION = 444, 1


def has_landlock():
    """By asking the system, and not our own proof."""
    if sys.platform != "linux" or not ctypes.util.find_library("seccomp"):
        return False
    return ctypes.CDLL(None).syscall(LANDLOCK_CREATE_RULESET, None, 0, VERSION) >= 1


def test_a_machine_that_can_confine_does():
    assert can_confine() or not has_landlock()


def test_a_notebook_reaches_its_own_folder_and_nothing_else(tmp_path, root, capsys):
    secret = save(tmp_path, {"exam.txt": "The exam is on ruin."}) / "exam.txt"
    office = Office(tmp_path, "chase", "Name,Student ID\nAnn,101\nBea,102\n")
    office.rights = []
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        private = [secret, office.roster, office.source / "bea.ipynb", office.out / ".lock"]
        private += [SETS / "keeps" / KEY, root / "README.md", Path(__file__)]
        refused = [
            *(f"open({str(path)!r}).read()" for path in private),
            *(f"os.listdir({str(path)!r})" for path in (tmp_path, office.source, root)),
            f"open({str(secret)!r}, 'w')",
            f"os.remove({str(secret)!r})",
            f"os.truncate({str(secret)!r}, 0)",
            f"open({str(tmp_path / 'litter')!r}, 'w')",
            f"os.symlink({str(secret)!r}, 'link'); open('link').read()",
            f"socket.create_connection({tcp.getsockname()!r}, 5)",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()!r})",
        ]
        allowed = [
            "import os, socket, numpy, matplotlib.pyplot as plt, yahtzee_lib.dice.chase",
            "plt.plot([1, 2]); plt.savefig('own.png'); assert os.path.getsize('own.png')",
            f"said = !tail {secret}\nassert 'denied' in said.s or 'permitted' in said.s, said",
        ]
        files = {
            "ann.ipynb": notebook("101", extra=[*allowed, *refused]),
            "bea.ipynb": notebook("102"),
        }
        save(office.source, files)
        if not can_confine():
            assert "none was run" in office.refusal(capsys)
            return
        row = office.grade()["ann.ipynb"]
        for listener, hear in ((tcp, tcp.accept), (udp, lambda: udp.recv(1))):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                hear()
    assert outcome(row) == ("marked", "20")
    [saved] = (p.read_text() for p in office.out.glob("results/*") if '"101"' in p.read_text())
    assert saved.count(" raised ") == saved.count(" raised PermissionError") == len(refused)
    assert secret.read_text() == "The exam is on ruin." and not (tmp_path / "litter").exists()
    assert "on ruin" not in office.page(row)


@pytest.fixture(params=["fails", "does nothing"])
def no_sandbox(request, tmp_path, monkeypatch):
    """A machine whose sandbox refuses to start, or starts and holds nothing in."""
    body = "raise OSError('No Landlock here.')" if request.param == "fails" else "return"
    code = sandbox.LAUNCHER.read_text().replace("import nono_py as nono", body)
    monkeypatch.setattr(sandbox, "LAUNCHER", save(tmp_path, {"launch.py": code}) / "launch.py")
    return "No Landlock here." if request.param == "fails" else "could still read a file"


def test_a_machine_that_cannot_confine_stops_before_any_code(tmp_path, no_sandbox, capsys):
    office, ran = Office(tmp_path, "chase"), tmp_path / "ran"
    office.rights = []
    save(office.source, {"a": notebook("a", extra=[f"open({str(ran)!r}, 'w').close()"])})
    said = office.refusal(capsys)
    assert no_sandbox in said and "--unconfined" in said and not ran.exists()

    assert outcome(office.grade({}, "--unconfined")["a"]) == ("marked", "20") and ran.exists()
    assert outcome(office.grade({"b": notebook("b")})["b"]) == ("marked", "20")
    assert "This folder uses --unconfined" in capsys.readouterr().out

    office.type({"student": "a"}, mark="5")
    assert outcome(office.grade({}, "--confined")["a"]) == ("marked", "25")  # nothing was run
    save(office.source, {"c": notebook("c")})
    assert no_sandbox in office.refusal(capsys)


def test_a_set_with_nothing_to_run_never_stops(tmp_path, no_sandbox, monkeypatch):
    monkeypatch.setattr(kernel, "run", lambda *_: pytest.fail("A project has no code to mark."))
    assert Office(tmp_path).grade({"a": essay("a")})["a"]["status"] == "marked"
