"""Find and end the processes of one run. Each inherits the run's tag in its environment."""

import os
from contextlib import suppress

import psutil

TAG = "YAHTZEE_COURSE_RUN"


def family(pid: int) -> list[psutil.Process]:
    """A process and its descendants, as far as they are still there."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    return []


def memory(processes: list[psutil.Process]) -> int:
    """The bytes that they hold between them."""
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def end_all(tag: str, known: set[psutil.Process] | None = None) -> None:
    """End the known processes, and any others with the tag, even if they have left the family."""
    doomed = known or set()
    while doomed := doomed | set(filter(lambda p: _has(p, tag), psutil.process_iter())):
        for process in doomed:
            with suppress(psutil.Error):
                process.kill()
        doomed = set()


def _has(process: psutil.Process, tag: str) -> bool:
    with suppress(psutil.Error, OSError):
        return process.pid != os.getpid() and process.environ().get(TAG) == tag
    return False
