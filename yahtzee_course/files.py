"""Text from files as people save them, and writing that loses nothing."""

import os
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path

import chardet

MB = 10**6
# Those in which editors and spreadsheets save. With rarer ones too, a short file is often misread.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac-roman"),
    *("gb18030", "big5hkscs", *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259)))),
)


def encoding_of(content: bytes) -> str:
    found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) or 1)
    return found["encoding"] or "utf-8"


def decode(content: bytes) -> str:
    return content.decode(encoding_of(content), errors="replace")


def checksum(content: bytes) -> str:
    """Names a file by what it holds."""
    return sha256(content).hexdigest()[:16]


def write(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that an interrupted run leaves the old one whole."""
    if obstacle := next(filter(Path.is_file, path.parents), None):
        raise ValueError(f"{obstacle} is a file, so nothing can be written in it. Give a folder.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    os.replace(draft, path)


def refuse_to_replace(path: Path, content: bytes) -> None:
    """What a class has been given may be there, and no other copy of it."""
    if path.exists() and path.read_bytes() != content:
        raise ValueError(f"{path} exists, and is different. Move it, or choose another folder.")


def back_up(path: Path, folder: Path) -> Path:
    """Copy a file into ``backups`` in this folder, under a dated name that is not in use."""
    stem = f"{path.stem}-{datetime.now():%Y-%m-%d-%H%M%S}"
    stems = (f"{stem}-{i}" if i > 1 else stem for i in count(1))
    names = (folder / "backups" / f"{each}{path.suffix}" for each in stems)
    copy = next(name for name in names if not name.exists())
    write(copy, path.read_bytes())
    return copy
