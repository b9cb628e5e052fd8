"""Read a page with Jupytext, and say which exercise each of its cells belongs to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from docutils.parsers.rst.directives.admonitions import Admonition
from jupytext.myst import MystMetadataParsingError, myst_to_notebook
from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from myst_parser.parsers.directives import parse_directive_text

EXERCISES = ("exercise", "check")
STATED = ("definition", "theorem")
HINT, SOLUTION = "Hint", "Solution"
RUN = re.compile(r"^%run -i (\S+) *$", re.MULTILINE)
_BLOCKS = MarkdownIt().use(colon_fence_plugin).use(dollarmath_plugin).disable("inline")


class SourceError(ValueError):
    """A mistake in a page's source."""

    def __init__(self, path: Path, line: int, problem: str) -> None:
        super().__init__(f"{path}:{line}: {problem}")


class Directive(NamedTuple):
    """A fenced block of MyST, such as ``:::{exercise} Its title``."""

    name: str
    title: str
    label: str
    body: str


@dataclass(frozen=True)
class Cell:
    """Code, a run of prose, or one directive. ``exercise`` is the label of any that holds it."""

    path: Path
    line: int
    text: str
    is_code: bool = False
    tags: tuple[str, ...] = ()
    directive: Directive | None = None
    exercise: str | None = None

    @property
    def opens_exercise(self) -> bool:
        return self.directive is not None and self.directive.name in EXERCISES

    @property
    def fold(self) -> str | None:
        """Its title, if it is a dropdown."""
        return (
            self.directive.title if self.directive and self.directive.name == "dropdown" else None
        )

    @property
    def hides_code(self) -> bool:
        return "remove-input" in self.tags or "remove-cell" in self.tags

    @property
    def is_working(self) -> bool:
        """Whether it is code that belongs to an exercise's solution."""
        return self.exercise is not None and "hide-cell" in self.tags

    @property
    def files(self) -> list[Path]:
        """Those that it runs."""
        return [self.path.parent / name for name in RUN.findall(self.text) if self.is_code]

    @property
    def code(self) -> str:
        """Its text, with each file that it runs written out."""
        return RUN.sub(lambda run: read(self.path.parent / run[1]).strip(), self.text)

    def error(self, problem: str, at: int = 0) -> SourceError:
        """``at`` is a place in its text."""
        return SourceError(self.path, self.line + self.text.count("\n", 0, at), problem)


def read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SourceError(path, 1, "Save this file as UTF-8.") from None


def cells_of(path: Path) -> list[Cell]:
    """The cells in order. An exercise runs from its directive to the end of its solution."""
    cells, exercise = [], None
    for cell in _read_cells(path):
        if cell.directive and cell.opens_exercise:
            exercise = cell.directive.label
        cells.append(replace(cell, exercise=exercise))
        if cell.fold == SOLUTION:
            exercise = None
    return cells


def blocks_of(markdown: str) -> Iterator[tuple[int, str, Directive | None]]:
    """Markdown cut before each section and around each directive, with each piece's offset."""
    lines, starts = markdown.split("\n"), dict[int, Directive | None]({0: None})
    for token in _BLOCKS.parse(markdown):
        if token.level or not token.map:
            continue
        if opening := re.fullmatch(r"\{([\w:-]+)\}(.*)", token.info.strip()):
            parts = parse_directive_text(Admonition, "-", token.content, validate_options=False)
            label, body = str(parts.options.get("label") or ""), "\n".join(parts.body).strip()
            starts[token.map[0]] = Directive(opening[1], opening[2].strip(), label, body)
            starts[token.map[1]] = None
        elif token.tag == "h2":
            starts[token.map[0]] = None
    for start, end in zip(starts, [*list(starts)[1:], len(lines)], strict=True):
        if used := [n for n in range(start, end) if lines[n].strip()]:
            yield used[0], "\n".join(lines[used[0] : used[-1] + 1]), starts[start]


def _read_cells(path: Path) -> Iterator[Cell]:
    text = read(path)
    if other := re.search(r"^`{3,}\{code-cell\} *(?!ipython3? *$|python3? *$)\S", text, re.M):
        line = text.count("\n", 0, other.start()) + 1
        raise SourceError(path, line, "Write {code-cell} ipython3, with any :tags: below it.")
    try:
        notebook = myst_to_notebook(text, add_source_map=True)
    except MystMetadataParsingError as error:
        raise SourceError(path, 1, f"Jupytext could not read this. {error}") from None
    lines = text.splitlines(keepends=True)
    for cell, start in zip(notebook.cells, notebook.metadata.source_map, strict=True):
        if not cell.source.strip():
            continue
        at = text.find(cell.source, len("".join(lines[:start])))
        line = text.count("\n", 0, at) + 1
        if cell.cell_type == "markdown":
            for offset, block, directive in blocks_of(cell.source):
                yield Cell(path, line + offset, block, directive=directive)
        elif cell.cell_type == "raw":
            raise SourceError(path, line, "Make this raw cell Markdown or code.")
        elif "kernelspec" not in notebook.metadata:
            raise SourceError(path, 1, "Begin with a Jupytext header. Copy another chapter's.")
        else:
            yield Cell(path, line, cell.source, True, tuple(cell.metadata.get("tags", ())))
