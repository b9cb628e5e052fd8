"""The instructor's command, yahtzee-course."""

import argparse
import signal
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path

from .sets import ASSIGNMENTS

MAX_TIMEOUT = 3600


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    options = _parser().parse_args(arguments)
    if not all(map(find_spec, ("nbgrader", "jupytext", "psutil"))):
        print('yahtzee-course needs its extra: pip install ".[course]"', file=sys.stderr)
        return 1
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal can show every name
    try:
        for line in options.run(options):  # names from a roster must not steer the terminal
            print("".join(filter(str.isprintable, line)))
    except (ValueError, OSError, RuntimeError) as error:
        print(f"yahtzee-course: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. Run the same command again to carry on.", file=sys.stderr)
        return 130
    return 0


def _release(options: argparse.Namespace) -> list[str]:
    import nbformat

    from .notebooks import course_code, for_students
    from .spreadsheet import write_text

    text = nbformat.writes(for_students(options.assignment, course_code(options.seed))) + "\n"
    path = options.out / f"{options.assignment}.ipynb"
    if path.exists() and path.read_bytes() != text.encode():
        raise ValueError(f"{path} exists, and is different. Move it, or choose another folder.")
    write_text(path, text)
    return [f"Wrote {path}. Keep the seed: you will need it to grade."]


def _grade(options: argparse.Namespace) -> list[str]:
    from .grading import grade
    from .notebooks import course_code

    course = course_code(options.seed)
    return grade(
        options.assignment,
        options.submissions,
        course,
        options.out,
        options.roster,
        options.timeout,
    )


def _seed(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("the seed must not be blank")
    return text


def _seconds(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MAX_TIMEOUT:
        raise argparse.ArgumentTypeError(f"give a whole number of seconds from 1 to {MAX_TIMEOUT}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("yahtzee-course", description="Set and mark coursework.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    release = commands.add_parser("release", help="write the notebook that the class gets")
    grade = commands.add_parser(
        "grade",
        help="mark the submissions",
        description="This runs students' code with your rights. It is not a sandbox.",
    )
    for command, run in ((release, _release), (grade, _grade)):
        command.set_defaults(run=run)
        command.add_argument("assignment", choices=ASSIGNMENTS)
        command.add_argument(
            "--seed", required=True, type=_seed, help="any text; it fixes each student's numbers"
        )
        command.add_argument(
            "--out", required=True, type=Path, metavar="DIR", help="where to write"
        )
    grade.add_argument("submissions", type=Path, help="a folder or zip, as downloaded")
    grade.add_argument("--roster", type=Path, metavar="FILE", help="the class list, as CSV")
    grade.add_argument(
        "--timeout", type=_seconds, default=30, metavar="SECONDS", help="for each cell (default 30)"
    )
    return parser
