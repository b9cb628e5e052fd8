"""Keep what is slow to make, until what it was made from changes."""

import os
import shutil
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path

STAMP = ".stamp"


def digest_of(inputs: Iterable[Path | str]) -> str:
    """A file counts by what it holds, so a copy of the book has the same digests."""
    parts = (each.read_bytes() if isinstance(each, Path) else each.encode() for each in inputs)
    return sha256(b"\0".join(parts)).hexdigest()


def made(folder: Path, inputs: Iterable[Path | str], make: Callable[[Path], object]) -> Path:
    """The folder, which is made afresh if its inputs have changed or it was left unfinished."""
    stamp, digest = folder / STAMP, digest_of(inputs)
    if not (stamp.exists() and stamp.read_text() == digest):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(digest)
    return folder


def copy_made(folder: Path, to: Path) -> None:
    """Copy what was made into another folder, beside whatever that holds."""
    shutil.copytree(folder, to, ignore=shutil.ignore_patterns(STAMP), dirs_exist_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    """Pages are built side by side, so the file appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    (draft := path.with_suffix(f".{os.getpid()}")).write_bytes(content)
    draft.replace(path)
