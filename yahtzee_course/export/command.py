"""The quiz command."""

from collections.abc import Sequence
from pathlib import Path

from ..files import refuse_to_replace, write
from . import canvas, moodle, paper
from .quiz import Quiz
from .topics import find

# Each format's module, and the number of versions that it gets unless told.
FORMATS = {"moodle": (moodle, 20), "canvas": (canvas, 20), "paper": (paper, 4)}


def export(
    wanted: Sequence[str], kind: str, seed: str, versions: int | None, title: str, out: Path
) -> list[str]:
    """Write every file or none, and say what was written."""
    writer, usual = FORMATS[kind]
    quiz = Quiz.of(find(wanted), seed.strip(), versions or usual, title)
    files = {out / name: content for name, content in writer.files(quiz).items()}
    for path, content in files.items():
        refuse_to_replace(path, content)
    for path, content in files.items():
        write(path, content)
    return [
        *quiz.warnings(),
        f"Drills: {len(quiz.groups)}. Marks: {quiz.points:g}. Versions: {quiz.versions}.",
        f"Wrote {', '.join(map(str, files))}.",
        writer.NEXT,
    ]
