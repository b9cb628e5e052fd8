"""Find the drills that an instructor asks for, in the book's bank or in a folder of their own."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

import yaml

from yahtzee_lib.questions.kinds import Drill

from ..assignments.problem_set import KEY, must_be_new, names_in
from ..bank import BANK, DRILLS
from ..files import write
from ..markup import one_line

OWN = "drills.py"
# The wheel has a copy of the book's contents, and a checkout has the original.
CONTENTS = next(filter(Path.exists, [BANK / "_toc.yml", BANK.parents[1] / "_toc.yml"]))
#: The chapters that have drills. One that has left the contents can still be asked for by name.
CHAPTERS = sorted({path.stem.replace("_", "-") for path in DRILLS.glob("[!_]*.py")} - {"starter"})


@dataclass(frozen=True)
class Topic:
    """Drills from one file."""

    name: str
    title: str
    path: Path
    drills: list[Drill]


@cache
def numbered() -> list[str]:
    """The book's chapters, in the order of their numbers."""
    parts = yaml.safe_load(CONTENTS.read_bytes()).get("parts", [])
    pages = (page for part in parts if part.get("numbered") for page in part["chapters"])
    return [Path(page["file"]).stem for page in pages]


@cache
def chapter(name: str) -> Topic:
    if name not in CHAPTERS:
        raise ValueError(f"The chapter {name} has no drills.")
    path = DRILLS / f"{name.replace('-', '_')}.py"
    names = names_in(path)
    number = f"{numbered().index(name) + 1}. " if name in numbered() else ""
    return Topic(name, number + names["TITLE"], path, _drills_in(names, path))


def find(wanted: Sequence[str]) -> list[Topic]:
    """What the words ask for, in their order, and no drill twice."""
    topics: dict[Path, Topic] = {}
    for found in (topic for word in wanted for topic in _meant(word)):
        topic = topics.setdefault(found.path.resolve(), replace(found, drills=[]))
        taken = {drill.name for drill in topic.drills}
        topic.drills.extend(drill for drill in found.drills if drill.name not in taken)
    if not topics:
        raise ValueError("Name a chapter, such as 6, the-chase, 1-4 or all.")
    titles = Counter(topic.title for topic in topics.values())
    if repeated := [title for title, count in titles.items() if count > 1]:
        raise ValueError(f"Two of these are called {repeated[0]}. Rename one.")
    return list(topics.values())


def start(folder: Path) -> Path:
    """Write a file of drills for an instructor to change."""
    must_be_new(folder)
    write(folder / OWN, (DRILLS / "starter.py").read_bytes())
    return folder / OWN


def _meant(word: str) -> Iterator[Topic]:
    path, names, plain = Path(word), numbered(), word.strip().lower()
    if (path / OWN).is_file() or (path.suffix == ".py" and path.is_file()):
        path = path / OWN if path.is_dir() else path
        name = path.resolve().parent.name if path.name == OWN else path.stem
        yield Topic(name, one_line(name), path, _drills_in(names_in(path), path))
    elif "," in word:
        yield from (topic for part in word.split(",") if part.strip() for topic in _meant(part))
    elif plain == "all":
        yield from (chapter(name) for name in names if name in CHAPTERS)
    elif numbers := re.fullmatch(r"([0-9]{1,9})(?:[-–]([0-9]{1,9}))?", plain):
        first, last = int(numbers[1]), int(numbers[2] or numbers[1])
        if not 1 <= first <= last <= len(names):
            raise ValueError(f"There is no chapter {word}. They go from 1 to {len(names)}.")
        yield from map(chapter, names[first - 1 : last])
    elif (page := re.sub(r"^(chapters/)?(\d\d-)?|\.(md|html)$", "", plain)) in CHAPTERS:
        yield chapter(page)
    else:
        yield _one_drill(plain.replace("-", "_")) or _refuse(word)


def _one_drill(name: str) -> Topic | None:
    for topic in map(chapter, CHAPTERS):
        if drills := [drill for drill in topic.drills if drill.name == name]:
            return replace(topic, drills=drills)
    return None


def _refuse(word: str) -> NoReturn:
    if Path(word).is_dir():
        kind = "is a problem set, and has" if Path(word, KEY).exists() else "has"
        raise ValueError(f"{word} {kind} no {OWN}. `yahtzee-course new DIR --drills` writes one.")
    drills = [drill.name for name in CHAPTERS for drill in chapter(name).drills]
    near = get_close_matches(word, [*CHAPTERS, *drills], n=1)
    raise ValueError(
        f"There is no chapter, drill or folder called {word}. "
        + (f"Did you mean {near[0]}?" if near else "Try 6, the-chase, 1-4 or all.")
    )


def _drills_in(names: dict[str, Any], path: Path) -> list[Drill]:
    drills = names.get("DRILLS")
    if not (drills and isinstance(drills, list) and all(isinstance(d, Drill) for d in drills)):
        raise ValueError(f"{path} must set DRILLS = [Drill(...), ...].")
    [(name, count)] = Counter(drill.name.lower() for drill in drills).most_common(1)
    if count > 1:
        raise ValueError(f"In {path}, two drills are called {name}.")
    return drills
