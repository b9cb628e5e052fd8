"""The pages in _toc.yml, the number of everything that has a label, and the citations of them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from sphinx_external_toc.parsing import MalformedError, parse_toc_yaml
from yaml import YAMLError

from .source import EXERCISES, STATED, Cell, SourceError, cells_of, read

LINK = re.compile(r"\[([^\[\]]*)\]\((?=[\w#])(?:([\w-]+)\.md)?(?:#([\w-]+))?\)")
NEIGHBOUR = re.compile(r"([Tt])he\s+(next|last)\s+chapter")
LABEL = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


@dataclass(frozen=True)
class Page:
    """``number`` is a chapter's. The cells' citations are not yet written out."""

    path: Path
    number: int | None
    cells: list[Cell]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        prose = "\n".join(cell.text for cell in self.cells if not cell.is_code)
        return next(iter(re.findall(r"^# (.+)", prose, re.MULTILINE)), self.name)

    @property
    def is_notebook(self) -> bool:
        return any(cell.is_code for cell in self.cells)


class Target(NamedTuple):
    """What a citation leads to: a page, an exercise, a check, a theorem or a definition."""

    page: Page
    kind: str
    number: str
    name: str

    @property
    def heading(self) -> str:
        return f"{self.kind} {self.number}".strip()


class Book:
    """Making one raises an error that names every line which cites something that is not there."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.pages = {path.stem: Page(path, n, cells_of(path)) for path, n in _contents(root)}
        self.labels: dict[str, Target] = {}
        self._problems: list[SourceError] = []
        for page in self.pages.values():
            self._number(page)
        #: Each page's text, by cell, with its citations written out.
        self.cited = {
            name: [self._cite(cell) for cell in page.cells] for name, page in self.pages.items()
        }
        if self._problems:
            raise ValueError("\n".join(dict.fromkeys(map(str, self._problems))))

    @property
    def chapters(self) -> list[Page]:
        return [page for page in self.pages.values() if page.number]

    def _cite(self, cell: Cell) -> Cell:
        """The cell, with numbers and names in its links. A link to a label gains its page."""
        if cell.is_code:
            return cell
        return replace(cell, text=LINK.sub(lambda link: self._citation(link, cell), cell.text))

    def _citation(self, link: re.Match[str], cell: Cell) -> str:
        text, name, label = link.groups()
        if label in self.labels and name in (None, self.labels[label].page.name):
            target = self.labels[label]
            text = text or target.heading
        elif page := self.pages.get(name):
            target = Target(page, "Chapter", str(page.number or ""), page.title)
            text = self._true_of(page, self.pages[cell.path.stem], text or "{name}")
        elif name or not text or re.search(r"\{(number|name)\}", text):
            what = f"{name}.md" if name else f"The label {label}"
            near = get_close_matches(name or label, self.pages if name else self.labels, 1, 0.8)
            advice = (
                f"Did you mean {near[0]}?" if near else "Reword this, or list its page in _toc.yml."
            )
            problem = f"{what} is not in the book. {advice}"
            self._problems.append(cell.error(problem, link.end()))
            return link[0]
        else:
            return link[0]  # it leads to a heading of its own page
        if "{number}" in text and not target.number:
            self._problems.append(cell.error(f"{name or label} has no number.", link.end()))
        text = text.replace("{number}", target.number).replace("{name}", target.name)
        if cell.text.startswith("#", cell.text.rfind("\n", 0, link.start()) + 1):
            return text  # a heading is a link already, in the page's contents
        return f"[{text}]({target.page.name}.md{f'#{label}' if label else ''})"

    def _true_of(self, cited: Page, citing: Page, text: str) -> str:
        """A chapter that has stopped being the next, or the last, goes by its number."""
        if not (said := NEIGHBOUR.fullmatch(text)):
            return text
        if citing.number and cited.number == citing.number + (1 if said[2] == "next" else -1):
            return text
        return "Chapter {number}" if said[1] == "T" else "chapter {number}"

    def _number(self, page: Page) -> None:
        """Count as Sphinx does: each kind by itself, and afresh in each chapter."""
        counts = Counter[str]()
        for cell in page.cells:
            if not cell.directive or cell.directive.name not in (*EXERCISES, *STATED):
                continue
            kind, title, label, _ = cell.directive
            if not LABEL.fullmatch(label):
                raise cell.error("Give this a :label: of lower-case words joined by hyphens.")
            if label in self.labels:
                other = self.labels[label].page.path.name
                raise cell.error(f"The label {label} has been used already, in {other}.")
            counts[kind] += 1
            number = f"{page.number}.{counts[kind]}" if page.number else str(counts[kind])
            if kind == "check":
                self.labels[label] = Target(page, "Quick check", "", title)
            else:
                self.labels[label] = Target(page, kind.title(), number, title)


def _contents(root: Path) -> Iterator[tuple[Path, int | None]]:
    """Each page's file and its number. The numbers run on from one part to the next."""
    toc, number = root / "_toc.yml", 0
    try:
        site = parse_toc_yaml(toc, encoding="utf-8-sig")
    except (MalformedError, YAMLError) as error:
        raise ValueError(f"{toc} could not be read. {error}") from None
    numbered = {name for tree in site.root.subtrees if tree.numbered for name in tree.files()}
    for name in site:
        if not (path := (root / name).with_suffix(".md")).is_file():
            line = read(toc).partition(name)[0].count("\n") + 1
            raise SourceError(toc, line, f"There is no file {path}.")
        number += name in numbered
        yield path, number if name in numbered else None
