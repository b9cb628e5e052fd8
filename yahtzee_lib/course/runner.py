"""Run a student's cells in a scratch folder, within limits. This is not a sandbox."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any
from uuid import uuid4

from .processes import TAG, end_all, family, memory

MAX_MEMORY = 2 * 10**9  # as on Binder
STARTUP = 120  # seconds for a kernel to start and import the library
GRACE = 5  # seconds for an interrupted cell to stop
MAX_STOPS = 3  # stopped cells, after which only the marking is run

Cell = tuple[str, str, int]  # its label, its source and the seconds that it may take
Log = dict[str, dict[str, Any]]  # by label: "mark", "error" and "stopped", where there is one

SETUP = "setup"
PASSED_ON = ("PATH", "LANG", "LC_ALL", "SYSTEMROOT", "PYTHONPATH", "LD_LIBRARY_PATH")
SETTINGS = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"], "1"),
    # A student's "%pip install" must not change the instructor's environment.
    **dict.fromkeys(["PIP_DRY_RUN", "PIP_NO_INDEX", "TQDM_DISABLE"], "1"),
    "PYTHONHASHSEED": "0",
}


def run(setup: str, work: list[Cell], tests: list[Cell], cancel: Event) -> Log:
    """Run the work and then the tests. If a cell brings the kernel down, start again without it."""
    stopped: Log = {}
    while True:
        cells = [cell for cell in work + tests if cell[0] not in stopped]
        log, culprit, why = _attempt([(SETUP, setup, STARTUP), *cells], cancel)
        if not why:
            return log | stopped
        if culprit in ("", SETUP):
            raise RuntimeError(f"A kernel could not be started ({why}). {log[SETUP]['output']}")
        stopped[culprit] = {"stopped": why}
        labels = [label for label, _, _ in work]
        trouble = [label for label, event in (log | stopped).items() if "stopped" in event]
        if culprit in labels and len(trouble) >= MAX_STOPS:
            stopped |= {label: log[label] for label in trouble if label not in stopped}
            stopped |= {label: {"skipped": True} for label in labels[labels.index(culprit) + 1 :]}


def _attempt(cells: list[Cell], cancel: Event) -> tuple[Log, str, str]:
    """One kernel's log. If it did not finish, also the cell that was running, and the reason."""
    tag = uuid4().hex
    with TemporaryDirectory(prefix="yahtzee-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        (folder / "job").write_text(json.dumps(cells), encoding="utf-8")
        (folder / "log").touch()
        homes = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], scratch)
        env = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
        with (
            (folder / "output").open("wb") as output,
            (folder / "log").open(encoding="utf-8") as log,
            subprocess.Popen(
                [sys.executable, "-m", f"{__package__}.worker", tag],
                cwd=folder,
                env=env | homes | SETTINGS | {TAG: tag},
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                start_new_session=True,
            ) as worker,
        ):
            watch = _Watch(cells)
            seen = set()
            try:
                while not (watch.finished or watch.why):
                    if cancel.wait(0.05):
                        raise InterruptedError
                    seen.update(processes := family(worker.pid))
                    watch.update(worker.poll() is None, log.read(), memory(processes))
            finally:
                end_all(tag, seen)
        if watch.running in ("", SETUP) and watch.why:
            watch.log[SETUP] = {"output": (folder / "output").read_text(errors="replace")[-2000:]}
    return watch.log, watch.running, watch.why


class _Watch:
    """Follows a worker's log, and decides when it must be stopped."""

    def __init__(self, cells: list[Cell]) -> None:
        self.seconds = {label: seconds for label, _, seconds in cells}
        self.log: Log = {}
        self.running, self.why, self.unread, self.stops = "", "", "", 0
        self.deadline = time.monotonic() + STARTUP

    @property
    def finished(self) -> bool:
        return len(self.log) == len(self.seconds)

    def update(self, alive: bool, text: str, used: int) -> None:
        *lines, self.unread = (self.unread + text).split("\n")
        for event in map(json.loads, lines):
            self.running = event.pop("cell")
            self.deadline = time.monotonic() + self.seconds[self.running] + GRACE
            error = event.get("error", [""])[0]
            if error == "CellTimeoutError":
                event, self.stops = {"stopped": "timed out"}, self.stops + 1
            if "started" not in event:
                self.log[self.running] = event
            if error.endswith("MemoryError"):  # what it took may still be held
                self.why = "out of memory"
            elif error == "CellTimeoutError" and self.stops >= MAX_STOPS:
                self.why = "timed out"
            elif error and self.running == SETUP:
                self.why = ": ".join(event["error"])
            if self.why:
                return
        if self.finished:
            return
        if used > MAX_MEMORY:
            self.why = "out of memory"
        elif time.monotonic() > self.deadline:
            self.why = "timed out"
        elif not alive:
            self.why = "crashed"
