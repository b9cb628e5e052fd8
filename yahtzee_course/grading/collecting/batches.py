"""A grading folder's own copy of all that was handed in. Files join it, and never leave.

A batch is a numbered folder of files that came together, with a list of their original names.
"""

import json
import re
import time
from dataclasses import dataclass, field
from pathlib import Path

from ...files import write
from .downloads import Upload

FOLDER = "kept-submissions"
LIST = "list.json"
COUNTED = 10**6  # a time below this is only the number of a run, as format 2 has it


@dataclass
class Batch:
    """All that one download has held, in any of its versions."""

    number: int
    source: str
    #: When the folder first had each file, in seconds since 1970. No two runs have the same time.
    arrived: dict[Upload, int] = field(default_factory=dict)


class Batches:
    """The batches in a grading folder, oldest first."""

    def __init__(self, out: Path) -> None:
        self.folder = out / FOLDER
        lists = (path for path in self.folder.glob(f"*/{LIST}") if path.parent.name.isdecimal())
        self.all = sorted(map(_load, lists), key=lambda batch: batch.number)
        times = (when for batch in self.all for when in batch.arrived.values())
        self.now = max(int(time.time()), max(times, default=0) + 1)

    def add(self, source: Path, uploads: list[Upload]) -> tuple[Batch, set[Upload]]:
        """The batch that has a file in common with the source, or else a new one, takes them in.

        With it come the files that were read from the same place before, and are not there now.
        """
        where, paths = str(source.resolve()), {upload.path for upload in uploads}
        same_place = (u for batch in self.all if batch.source == where for u in batch.arrived)
        gone = {upload for upload in same_place if upload.path not in paths}
        batch = next(
            (b for b in reversed(self.all) if not b.arrived.keys().isdisjoint(uploads)), None
        )
        if batch is None:
            self.all.append(batch := Batch(max((b.number for b in self.all), default=0) + 1, where))
        known = {u.checksum: when for b in self.all for u, when in b.arrived.items()}
        for upload in uploads:  # a copy of an old file, under any name, is no newer than it
            batch.arrived.setdefault(upload, known.get(upload.checksum, self.now))
        batch.source = where
        return batch, gone

    def save(self, batch: Batch) -> None:
        folder = self.folder / str(batch.number)
        for upload in batch.arrived:
            if not (folder / _stored_name(upload)).exists():
                write(folder / _stored_name(upload), upload.content)
        listed = [
            [u.path, _stored_name(u), u.modified, u.problem, when]
            for u, when in batch.arrived.items()
        ]
        write(folder / LIST, json.dumps({"source": batch.source, "files": listed}).encode())


def _load(path: Path) -> Batch:
    try:
        listed = json.loads(path.read_bytes())
        batch = Batch(int(path.parent.name), listed["source"])
        for name, stored, modified, problem, when in listed["files"]:
            if (copy := path.with_name(stored)).exists():
                batch.arrived[Upload(name, copy.read_bytes(), modified, problem)] = when
        return batch
    except (ValueError, KeyError, TypeError):
        raise ValueError(
            f"{path} is damaged. Delete its folder, and grade that download again."
        ) from None


def _stored_name(upload: Upload) -> str:
    return f"{upload.checksum}-{re.sub(r'[^A-Za-z0-9.]+', '-', upload.path)[-80:].rstrip('.')}"
