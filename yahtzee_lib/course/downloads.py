"""Walk a folder or zip of submissions, as Canvas or Moodle downloads it. Nothing is unpacked."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO

MB = 10**6
MAX_FILE = 50 * MB
MAX_TOTAL = 2_000 * MB
MAX_FILES = 5_000

CLUTTER = re.compile(
    r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|__pycache__/|\.git/|\._|\.DS_Store$|Thumbs\.db$"
    r"|desktop\.ini$)"
)
# Canvas: name_[LATE_]user_attachment_file, or name_[LATE_]user_text.html for a typed entry.
CANVAS = re.compile(r"(?:^|/)([^\W_]+)_(?:LATE_|late_)?(\d+)_(?:(\d+)_|(?:text|link)\.html$)")
# Moodle: Full Name_participant_assignsubmission_file, then a folder or the file's name.
MOODLE = re.compile(r"(?:^|/)([^/_]*)_(\d+)_assignsubmission_")
DAMAGED = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class Owner:
    """Who uploaded a file, as its name in the download says."""

    system: str
    number: str
    name: str


@dataclass(frozen=True)
class Upload:
    """One file. If it could not be read, ``problem`` says why."""

    path: str
    content: bytes
    modified: float
    problem: str = ""

    @property
    def owner(self) -> Owner | None:
        for system, pattern in (("moodle", MOODLE), ("canvas", CANVAS)):
            if found := pattern.search(self.path):
                return Owner(system, found[2], found[1])
        return None

    @property
    def recency(self) -> tuple[int, float, list[int]]:
        """Sorts later uploads last: by Canvas's count, the file's time, then "(1)" and "(2)"."""
        found = CANVAS.search(self.path)
        numbers = [int(digits) for digits in re.findall(r"\d{1,18}", self.path)]
        return int((found and found[3]) or 0), self.modified, numbers


Entry = tuple[str, int, float, Callable[[], IO[bytes]]]  # path, size, time and how to open it


def uploads(source: Path) -> Iterator[Upload]:
    """Every file, including those in zips that students uploaded."""
    if source.is_dir():
        yield from _read(_in_folder(source), _Budget(), nested=False)
    elif not source.exists():
        raise ValueError(f"There is no folder or zip at {source}.")
    else:
        try:
            archive = zipfile.ZipFile(source)
        except DAMAGED:
            raise ValueError(f"{source} is neither a folder nor a complete zip.") from None
        with archive:
            yield from _read(_in_zip(archive, ""), _Budget(), nested=False)


class _Budget:
    def __init__(self) -> None:
        self.files, self.size = 0, 0

    def spend(self, entries: list[Entry]) -> str:
        """Count these files, or say why not."""
        files = self.files + len(entries)
        size = self.size + sum(entry[1] for entry in entries if entry[1] <= MAX_FILE)
        if files > MAX_FILES or size > MAX_TOTAL:
            return (
                f"That makes {files:,} files of {size // MB:,} MB, and the limit is "
                f"{MAX_FILES:,} files and {MAX_TOTAL // MB:,} MB."
            )
        self.files, self.size = files, size
        return ""


def _read(entries: list[Entry], budget: _Budget, nested: bool) -> Iterator[Upload]:
    entries = [entry for entry in entries if not CLUTTER.search(entry[0])]
    if problem := budget.spend(entries):
        raise ValueError(f"The submissions are too large. {problem}")
    for path, size, modified, open_it in entries:
        try:
            if size > MAX_FILE:
                raise ValueError(f"it has {size // MB:,} MB, and the limit is {MAX_FILE // MB} MB")
            with open_it() as file:
                content = file.read(size)
            inner: list[Entry] = []
            if not nested and path.lower().endswith(".zip"):
                inner = _in_zip(zipfile.ZipFile(BytesIO(content)), f"{path}/")
            if any(not CLUTTER.search(entry[0]) for entry in inner):
                yield from _read(inner, budget, nested=True)
            else:
                yield Upload(path, content, modified)
        except DAMAGED as error:
            yield Upload(path, b"", modified, f"The file could not be read: {error}")


def _in_folder(folder: Path) -> list[Entry]:
    def open_plain(path: Path) -> IO[bytes]:
        if path.is_symlink() or not path.is_file():
            raise ValueError("it is a link, or not an ordinary file")
        return path.open("rb")

    return [
        (
            path.relative_to(folder).as_posix(),
            info.st_size,
            info.st_mtime,
            partial(open_plain, path),
        )
        for path in sorted(folder.rglob("*"))
        if path.is_symlink() or not path.is_dir()
        for info in [path.lstat()]
    ]


def _in_zip(archive: zipfile.ZipFile, prefix: str) -> list[Entry]:
    return [
        (
            prefix + info.filename.replace("\\", "/"),
            info.file_size,
            _timestamp(info),
            partial(archive.open, info),
        )
        for info in sorted(archive.infolist(), key=lambda info: info.filename)
        if not info.is_dir()
    ]


def _timestamp(info: zipfile.ZipInfo) -> float:
    try:
        return datetime(*info.date_time).timestamp()
    except ValueError:  # some tools write a date of all zeros
        return 0
