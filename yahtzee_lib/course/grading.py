"""Mark a whole class. Each result is saved as it comes, so a run can be stopped and resumed."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import cache
from pathlib import Path
from threading import Event
from typing import Any

import nbformat
import psutil
from tqdm import tqdm

from . import runner
from .downloads import uploads
from .marks import WAITING, Marks
from .notebooks import hidden_test, setup_code, with_solutions
from .questions import NOT_ANSWERED, Number
from .reports import write_feedback, write_grades
from .roster import Roster
from .rows import NO_SCORE, Row, make_rows
from .sets import ASSIGNMENTS
from .sheet import FORMAT, digest
from .spreadsheet import write_text
from .submission import read_submission


def grade(
    name: str, source: Path, course: str, out: Path, roster_file: Path | None, timeout: int
) -> list[str]:
    """Mark the submissions, write the results to ``out``, and return a summary to print."""
    if out.resolve().is_relative_to(source.resolve()):
        raise ValueError("Choose an output folder outside the folder of submissions.")
    assignment = ASSIGNMENTS[name]
    roster = Roster(roster_file) if roster_file else None
    submissions = [
        read_submission(upload, name, course)
        for upload in uploads(source)
        if not (roster_file and (source / upload.path).resolve() == roster_file.resolve())
    ]
    if not submissions:
        raise ValueError(f"{source} holds no files.")
    _claim(out, name)
    Marks(out / "marks.csv", name)  # a slip in it should stop us now, not after the run

    rows = make_rows(submissions, course, roster)
    _run_all([row for row in rows if row.work and not row.work.problem], name, out, timeout)
    warnings = Marks(out / "marks.csv", name).apply(rows)
    write_grades(out / "grades.csv", rows, assignment)
    write_feedback(out / "feedback", rows, name, assignment)
    write_text(out / "solutions.ipynb", nbformat.writes(with_solutions(name, course)))
    files = [out / "grades.csv"]
    if roster:
        scores = {row.person: row.score or 0 for row in rows if row.person and row.is_settled}
        files += roster.write_import(out, name, assignment.points, scores)
    return [*_summary(rows, out), *warnings, f"Wrote {', '.join(map(str, files))}."]


def _claim(out: Path, name: str) -> None:
    """Keep one assignment's marks from being mixed with another's."""
    stamp = out / "results" / "about.json"
    ours: dict[str, Any] = {"format": FORMAT, "assignment": name}
    theirs = json.loads(stamp.read_text(encoding="utf-8")) if stamp.exists() else ours
    if theirs["format"] > FORMAT:
        raise ValueError(f"{out} was written by a newer yahtzee-course. Update this one.")
    if theirs["assignment"] != name:
        raise ValueError(
            f"{out} holds the marks for {theirs['assignment']}. Choose another folder."
        )
    if not stamp.exists() and (out / "grades.csv").exists():
        raise ValueError(f"{out} has a grades.csv that this command did not write. Move it first.")
    write_text(stamp, json.dumps(ours))


def _run_all(rows: list[Row], name: str, out: Path, timeout: int) -> None:
    cancel = Event()
    room = psutil.virtual_memory().available // runner.MAX_MEMORY
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    pool = ThreadPoolExecutor(max(1, min(cores or 1, room)))
    try:
        jobs = {pool.submit(_log_of, row, name, out, timeout, cancel): row for row in rows}
        for job in tqdm(as_completed(jobs), "Marking", len(jobs), unit="file"):
            _record(jobs[job], job.result(), name)
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)


def _log_of(row: Row, name: str, out: Path, timeout: int, cancel: Event) -> runner.Log:
    """What came of running the submission: now, or in an earlier run of the same code."""
    assert row.work
    questions, course = ASSIGNMENTS[name].automatic, row.work.course
    if not (questions and row.work.code):
        return {}
    student = ascii(row.work.student or "?")
    setup = (
        f"from sys import exit, exit as quit\nSTUDENT_ID = {student}\n{setup_code(name, course)}"
    )
    # A later answer may use symbols from a cell that was left as it was released.
    for question in questions.values():
        for symbol in sorted(question.symbols() if isinstance(question, Number) else []):
            setup += f"\n{symbol} = sp.Symbol({symbol!r})"
    work = [(label, source, timeout) for label, source in row.work.code]
    tests = [(q, hidden_test(name, course, q, student), timeout) for q in questions]
    path = out / "results" / f"{digest(_key_version(), setup, ascii(row.work.code))[:32]}.json"
    if path.exists():
        saved = json.loads(path.read_text(encoding="utf-8"))
        if saved["timeout"] == timeout or not any("stopped" in e for e in saved["log"].values()):
            return saved["log"]
    log = runner.run(setup, work, tests, cancel)
    write_text(path, json.dumps({"timeout": timeout, "log": log}))
    return log


@cache
def _key_version() -> str:
    """Changes with the library, so that a corrected key marks everything again."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    return digest(*(file.read_text(encoding="utf-8") for file in files))


def _record(row: Row, log: runner.Log, name: str) -> None:
    questions = ASSIGNMENTS[name].automatic
    for question in questions:
        event = log.get(question, {"mark": {"marks": 0, "feedback": NOT_ANSWERED, "answer": ""}})
        why = event.get("stopped") or ": ".join(event.get("error", ["no result"]))
        failed = {"marks": None, "feedback": f"This could not be marked: {why}.", "answer": ""}
        row.results[question] = result = event.get("mark", failed)
        if result["feedback"] == NOT_ANSWERED and any("stopped" in e for e in log.values()):
            result |= {
                "marks": None,
                "feedback": "No answer was set, perhaps as a cell was stopped.",
            }
    for label, event in log.items():
        if "stopped" in event:
            row.notes.append(f"{label} was stopped: {event['stopped']}.")
            row.status = event["stopped"] if row.status == "marked" else row.status
        elif "error" in event:
            row.notes.append(f"{label} raised {': '.join(event['error'])}.")
    if skipped := sum("skipped" in event for event in log.values()):
        row.notes.append(f"After {runner.MAX_STOPS} stops, the last {skipped} cells were not run.")


def _summary(rows: list[Row], out: Path) -> list[str]:
    counts = Counter(row.status for row in rows)
    lines = [", ".join(f"{count} {status}" for status, count in counts.most_common()) + "."]
    if missing := [f"{row.student} {row.name}".strip() for row in rows if row.status == "missing"]:
        lines.append(f"Nothing handed in: {'; '.join(missing)}.")
    if passed_over := sum(not row.counts and row.status in NO_SCORE for row in rows):
        lines.append(
            f"Files that could not be marked, where another counts instead: {passed_over}."
        )
    if held := sum(bool(row.work) and row.counts and not row.is_settled for row in rows):
        lines.append(f"Held back from the gradebook until you look at their notes: {held}.")
    if waiting := sum(r["feedback"] == WAITING for row in rows for r in row.results.values()):
        lines.append(
            f"Written answers still to mark: {waiting}. Scores leave them out until you fill in "
            f"{out / 'marks.csv'} and run this again."
        )
    return lines
