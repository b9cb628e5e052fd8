"""Read every file of a folder or zip of submissions, within limits. Nothing is unpacked."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple

from ...files import MB, checksum

MAX_FILE = 50 * MB
MAX_TOTAL = 2_000 * MB
MAX_FILES = 5_000
# In one student's zip. Past these, only its notebooks are read.
MAX_OWN_FILES = 50
MAX_OWN_TOTAL = 100 * MB

CLUTTER = re.compile(
    r"(^|/)((__MACOSX|\.ipynb_checkpoints|__pycache__|\.git|\.github|\.?venv|site-packages"
    r"|node_modules)/|\._|(\.DS_Store|Thumbs\.db|desktop\.ini|\.gitignore)$)"
)
DAMAGED = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class Upload:
    """One file. If it could not be read, ``problem`` says why."""

    path: str
    content: bytes
    modified: float = field(compare=False)
    problem: str = ""

    @cached_property
    def checksum(self) -> str:
        return checksum(self.content + self.problem.encode())


class _Entry(NamedTuple):
    path: str
    size: int
    modified: float
    open: Callable[[], IO[bytes]]


def uploads(source: Path) -> list[Upload]:
    """The files in a folder or zip, and in the zips that students uploaded; or one notebook."""
    if source.is_dir():
        paths = (p for p in sorted(source.rglob("*")) if p.is_symlink() or not p.is_dir())
        return _read_all([_on_disk(path, source) for path in paths])
    if not source.exists():
        raise ValueError(f"There is no folder or zip at {source}.")
    if source.suffix.lower() == ".ipynb":
        return _read_all([_on_disk(source, source.parent)])
    try:
        archive = zipfile.ZipFile(source)
    except DAMAGED:
        raise ValueError(
            f"{source} is neither a folder nor a complete zip nor a notebook."
        ) from None
    with archive:
        return _read_all(_in_zip(archive, ""))


def _read_all(entries: list[_Entry]) -> list[Upload]:
    entries = _without_clutter(entries)
    _check_batch(len(entries), _size(entries))
    found, size = [], 0
    for entry in entries:
        for upload in _opened(_read(entry)):
            found.append(upload)
            size += len(upload.content)
        _check_batch(len(found), size)
    return found


def _check_batch(files: int, size: int) -> None:
    if files > MAX_FILES or size > MAX_TOTAL:
        raise ValueError(
            f"The submissions are too large. They reach {files:,} files of {size // MB:,} MB, and "
            f"the limit is {MAX_FILES:,} files and {MAX_TOTAL // MB:,} MB."
        )


def _read(entry: _Entry) -> Upload:
    try:
        if entry.size > MAX_FILE:
            raise ValueError(f"it has {entry.size:,} bytes, and the limit is {MAX_FILE:,}")
        with entry.open() as file:
            return Upload(entry.path, file.read(entry.size), entry.modified)
    except DAMAGED as error:
        return Upload(entry.path, b"", entry.modified, f"The file could not be read: {error}.")


def _opened(upload: Upload) -> Iterator[Upload]:
    """The files in a student's zip, or else the file itself."""
    if upload.problem or not upload.path.lower().endswith(".zip"):
        yield upload
        return
    try:
        inner = _without_clutter(_in_zip(zipfile.ZipFile(BytesIO(upload.content)), upload.path))
        if _is_too_much(inner):
            inner = [entry for entry in inner if entry.path.lower().endswith(".ipynb")]
            # A whole download, put in a folder, is also a zip with many notebooks.
            if not inner or _size(inner) > MAX_OWN_TOTAL or len(inner) > MAX_FILES // 5:
                raise ValueError("it holds too much besides one student's notebook")
        if not inner:
            raise ValueError("it is an empty zip")
    except DAMAGED as error:
        yield Upload(upload.path, b"", upload.modified, f"The file could not be read: {error}.")
    else:
        yield from map(_read, inner)


def _is_too_much(entries: list[_Entry]) -> bool:
    return len(entries) > MAX_OWN_FILES or _size(entries) > MAX_OWN_TOTAL


def _size(entries: list[_Entry]) -> int:
    return sum(entry.size for entry in entries if entry.size <= MAX_FILE)


def _without_clutter(entries: list[_Entry]) -> list[_Entry]:
    return [entry for entry in entries if not CLUTTER.search(entry.path)]


def _on_disk(path: Path, folder: Path) -> _Entry:
    def open_plain() -> IO[bytes]:
        if path.is_symlink() or not path.is_file():
            raise ValueError("it is a link, or not an ordinary file")
        return path.open("rb")

    info = path.lstat()
    name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
    return _Entry(name, info.st_size, info.st_mtime, open_plain)


def _in_zip(archive: zipfile.ZipFile, name: str) -> list[_Entry]:
    return [
        _Entry(
            (f"{name}/" if name else "") + _zipped_name(info).replace("\\", "/"),
            info.file_size,
            _timestamp(info),
            partial(archive.open, info),
        )
        for info in sorted(archive.infolist(), key=lambda info: info.filename)
        if not info.is_dir()
    ]


def _zipped_name(info: zipfile.ZipInfo) -> str:
    """Many tools write names in UTF-8 without setting the flag that says so."""
    try:
        return info.filename if info.flag_bits & 0x800 else info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _timestamp(info: zipfile.ZipInfo) -> float:
    try:
        return datetime(*info.date_time).timestamp()
    except ValueError:  # some tools write a date of all zeros
        return 0
