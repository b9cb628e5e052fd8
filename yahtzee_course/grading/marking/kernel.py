"""Run cells with nbclient, in a sandbox and within limits."""

import asyncio
import json
import logging
import os
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from threading import Event
from typing import IO, Any, NamedTuple

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning import LocalProvisioner
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from .probe import REPORT
from .processes import Clock, end_all, family, memory
from .sandbox import CannotConfine, Sandbox, Scratch

MAX_MEMORY = 2 * 10**9  # as on Binder
STARTUP = 120  # seconds for a kernel to import the library
GRACE = 5  # seconds for an interrupted cell to stop
PATIENCE = 20  # how many times its limit a cell may take by the wall clock, on a busy machine
MAX_STOPS = 3  # stopped cells, after which the student's other cells are skipped

QUIET = logging.Logger(__name__, logging.CRITICAL)


class Stop(StrEnum):
    TIME = "timed out"
    MEMORY = "out of memory"
    CRASH = "crashed"


class Step(NamedTuple):
    """Code to run. The grader's own stays out of the history that ``Out`` and ``_`` refer to."""

    label: str
    source: str
    is_students: bool
    place: int = 0  # of its cell in the notebook


@dataclass
class Job:
    """A notebook to run. If the first step fails, the fault is the grader's."""

    steps: list[Step]
    files: Mapping[str, bytes]  # to lie beside it


@dataclass
class Log:
    """What came of a job. Steps are named by their place in it."""

    errors: dict[int, str] = field(default_factory=dict)
    stops: dict[int, Stop] = field(default_factory=dict)
    skipped: int = 0
    events: list[dict[str, Any]] = field(default_factory=list)  # from the probe


def run(job: Job, seconds: int, box: Sandbox, cancel: Event) -> Log:
    """Run the job. If a step brings the kernel down, start again without it."""
    stops: dict[int, Stop] = {}
    while True:
        # The report is opened first, since the student's code could put a link in its place.
        with box.scratch() as scratch, (scratch.folder / REPORT).open("w+b") as report:
            if log := asyncio.run(_Kernel(scratch, report, cancel).run(job, seconds, stops)):
                return log


class _Manager(AsyncKernelManager):
    launcher: list[str]

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        return [*self.launcher, "kernel", "-f", self.connection_file, *(extra_arguments or [])]


class _Client(NotebookClient):
    """Throws all output away, since an endless loop can print a great deal."""

    def process_message(self, msg: Any, cell: Any, cell_index: int) -> Any:
        if msg["msg_type"] == "status":
            super().process_message(msg, cell, cell_index)


class _Kernel:
    def __init__(self, scratch: Scratch, report: IO[bytes], cancel: Event) -> None:
        self.scratch, self.report, self.cancel = scratch, report, cancel
        self.folder = folder = scratch.folder
        self.seen: set[psutil.Process] = set()
        self.reply: dict[str, Any] = {}
        # With no folders to search, "python3" can only be the Python that runs the grader.
        specs = KernelSpecManager(kernel_dirs=[])
        self.manager = _Manager(kernel_spec_manager=specs, log=QUIET)
        self.manager.launcher = scratch.command
        self.manager.connection_file = str(folder / "kernel.json")
        if os.name == "posix":  # kernels that start together can race for a port
            self.manager.transport, self.manager.ip = "ipc", str(folder / "k")
        self.client = _Client(
            new_notebook(cells=[new_code_cell()]),
            self.manager,
            allow_errors=True,
            timeout=None,
            startup_timeout=STARTUP * 5,
            on_cell_executed=lambda execute_reply, **_: self.reply.update(execute_reply["content"]),
            log=QUIET,
        )

    async def run(self, job: Job, seconds: int, stops: dict[int, Stop]) -> Log | None:
        """The log, or None if the kernel was lost. Either way, ``stops`` gains any new ones."""
        try:
            await self._start(job)
            return await self._run_steps(job.steps, seconds, stops)
        finally:
            end_all(self.scratch.tag, self.seen)
            if self.client.kc:
                self.client.kc.stop_channels()
            if self.manager.has_kernel:
                await self.manager.shutdown_kernel(now=True)

    async def _start(self, job: Job) -> None:
        work, output = self.folder / "work", self.folder / "output"
        work.mkdir()
        for name, content in job.files.items():
            with suppress(OSError, ValueError):
                if (path := (work / name).resolve()).is_relative_to(work.resolve()):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
        try:
            with output.open("wb") as file:
                await self.client.async_start_new_kernel(
                    cwd=work, env=self.scratch.environment, stdout=subprocess.DEVNULL, stderr=file
                )
            started = self.manager.provisioner
            assert isinstance(started, LocalProvisioner) and started.pid
            self.process = psutil.Process(started.pid)
            await self.client.async_start_new_kernel_client()
            stop, _ = await self._execute(job.steps[0], STARTUP)
            if problem := stop or self._error():
                raise RuntimeError(problem)
        except RuntimeError as error:
            said = output.read_text(errors="replace")[-2000:]
            kind = CannotConfine if self.scratch.is_confined else RuntimeError
            raise kind(f"A kernel could not be started: {error}. {said}") from None

    async def _run_steps(
        self, steps: list[Step], seconds: int, stops: dict[int, Stop]
    ) -> Log | None:
        log = Log(stops=stops)
        for place, step in enumerate(steps[1:], 1):
            if place in stops:
                continue
            if step.is_students and sum(earlier < place for earlier in stops) >= MAX_STOPS:
                log.skipped += 1
                continue
            stop, alive = await self._execute(step, seconds)
            if stop:
                stops[place] = stop
            elif error := self._error():
                log.errors[place] = error
            if not alive:
                return None
        for line in self.report:
            with suppress(ValueError):
                log.events.append(json.loads(line))
        return log

    async def _execute(self, step: Step, seconds: int) -> tuple[Stop | None, bool]:
        """Why the step was stopped, if it was, and whether the kernel is fit to go on."""
        self.reply.clear()
        cell = new_code_cell(step.source)
        running = asyncio.ensure_future(
            self.client.async_execute_cell(cell, 0, store_history=step.is_students)
        )
        try:
            if (stop := await self._watch(running, seconds)) is Stop.TIME:
                await self.manager.interrupt_kernel()
                return stop, not await self._watch(running, GRACE)
            return stop, not stop
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)

    async def _watch(self, running: asyncio.Future[Any], seconds: int) -> Stop | None:
        clock = Clock()
        while True:
            await asyncio.wait([running], timeout=0.05)
            if self.cancel.is_set():
                raise InterruptedError
            self.seen.update(processes := family(self.process))
            if memory(processes) > MAX_MEMORY or self._error().startswith("MemoryError"):
                return Stop.MEMORY  # what it took may still be held
            if running.done():
                return Stop.CRASH if running.exception() else None
            clock.tick(processes)
            if clock.used > seconds or clock.passed > max(seconds, GRACE) * PATIENCE:
                return Stop.TIME

    def _error(self) -> str:
        name = self.reply.get("ename", "").replace("_ArrayMemoryError", "MemoryError")
        return f"{name}: {self.reply.get('evalue', '')[:300]}".rstrip(": .") if name else ""
