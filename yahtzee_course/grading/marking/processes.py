"""Measure, find and end the processes of one run. Each inherits the run's tag in its environment.

Run as a program, this waits until the grader has gone, and then clears up after it.
"""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import psutil

TAG = "YAHTZEE_COURSE_RUN"
LONGEST_TICK = 0.5  # seconds; a longer gap means that the grader itself was kept waiting


class Clock:
    """The time that some processes have had, leaving out what they spent waiting their turn."""

    def __init__(self) -> None:
        self.used = self.passed = 0.0
        self._then = time.monotonic()
        self._cpu: dict[psutil.Process, float] = {}

    def tick(self, processes: list[psutil.Process]) -> None:
        elapsed, self._then = time.monotonic() - self._then, time.monotonic()
        worked, asleep = 0.0, True
        for process in processes:
            with suppress(psutil.Error):
                cpu = sum(process.cpu_times()[:2])
                worked += cpu - self._cpu.get(process, cpu)
                self._cpu[process] = cpu
                asleep &= process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)
        tick = min(elapsed, LONGEST_TICK)
        self.used += max(min(worked, elapsed), tick * asleep)
        self.passed += tick


def family(process: psutil.Process) -> list[psutil.Process]:
    """A process and its descendants, as far as they are still there."""
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return []


def memory(processes: list[psutil.Process]) -> int:
    """The bytes that they hold between them."""
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def cores() -> int:
    process = psutil.Process()
    found = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    return found or 1


def end_all(tag: str, known: set[psutil.Process] | None = None) -> None:
    """End the known processes, and any whose tag starts so, even if they have left the family."""
    doomed = known or set()
    while doomed := doomed | set(filter(lambda p: _has(p, tag), psutil.process_iter())):
        for process in doomed:
            with suppress(psutil.Error):
                process.kill()
        doomed = set()


@contextmanager
def tagged_run(folder: Path) -> Iterator[str]:
    """A new tag. Its processes and the folder go afterwards, even if the grader is killed."""
    tag = uuid4().hex
    command = [sys.executable, "-P", __file__, tag, str(folder)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True):
        yield tag


def _has(process: psutil.Process, tag: str) -> bool:
    with suppress(psutil.Error, OSError):
        return process.pid != os.getpid() and process.environ().get(TAG, "").startswith(tag)
    return False


if __name__ == "__main__":
    sys.stdin.read()
    end_all(sys.argv[1])
    shutil.rmtree(sys.argv[2], ignore_errors=True)
