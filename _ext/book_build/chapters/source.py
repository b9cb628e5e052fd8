"""Cut a chapter's source into cells, and say what is wrong with it by line."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

TAGS = ("picture", "explorable", "working", "answer")
FENCE = re.compile(r"(`{3,})(.*)")
OPENING = re.compile(r":::\{(exercise|check)\}(.*)")
HEADING = re.compile(r" ([a-z0-9]+(?:-[a-z0-9]+)*)(?:: (.+))?")
FOLD = re.compile(r"\**(Hint|Solution)\**:\**\s*(.*)")
# A fenced block, to be left alone, or else {{ expression }} or {{ expression:format }}.
NUMBER = re.compile(r"^(`{3,}).*?^\1|\{\{ (.+?)(?::([+,.\d]*[efg%]))? \}\}", re.M | re.S)
NOT_PROSE = re.compile(r"(\$\$?|`).*?\1", re.S)
CRAMPED = re.compile(r"\{\{|\}\}")
CARD = re.compile(r"statement (picture |explorable |working )*(answer )?(Hint )?Solution ")


class SourceError(Exception):
    """A mistake in a chapter's source."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(line, problem)
        self.line, self.problem = line, problem


@dataclass(frozen=True)
class Card:
    """An exercise, or with no title a quick check."""

    id: str
    title: str | None


@dataclass(frozen=True)
class Cell:
    """Its kind is prose, statement, Hint or Solution for text, and code or a tag for Python."""

    kind: str
    text: str
    line: int
    card: Card | None = None

    @property
    def is_text(self) -> bool:
        return self.kind not in ("code", *TAGS)

    @property
    def statements(self) -> list[ast.stmt]:
        """The Python that the cell runs. In text, that is each computed number."""
        pieces = [(self.text, self.line)]
        if self.is_text:
            if cramped := CRAMPED.search(NOT_PROSE.sub(_blank, NUMBER.sub(_blank, self.text))):
                line = self.line + cramped.string.count("\n", 0, cramped.start())
                raise SourceError(line, "Put a space inside each pair of braces: {{ mean }}.")
            numbers = (found for found in NUMBER.finditer(self.text) if found[2])
            pieces = [
                (f"({n[2]})", self.line + self.text.count("\n", 0, n.start())) for n in numbers
            ]
        try:
            return [s for code, at in pieces for s in ast.parse("\n" * (at - 1) + code).body]
        except SyntaxError as error:
            raise SourceError(error.lineno or self.line, f"Python says: {error.msg}.") from None


def is_chapter(text: str) -> bool:
    """Whether the page has code to run."""
    return bool(re.search(r"^```\{code-cell\}", text, re.M))


def figures_for(chapter: Path) -> Path:
    """Where the chapter's long drawing code is, if it has any."""
    return chapter.parent / "figures" / f"{chapter.stem.replace('-', '_')}.py"


def cells_of(text: str) -> list[Cell]:
    """The cells in order. A section starts a new one."""
    cells = [Cell("prose", "", 1)]
    for number, block in _blocks(text):
        card, first = cells[-1].card, block[0]
        if first.startswith("```{code-cell}"):
            cells.append(_code(block, number, card))
            cells.append(Cell("prose", "", number + len(block), card))
        elif opening := OPENING.fullmatch(first):
            if card:
                raise SourceError(number, f"{card.id} has no closing :::.")
            cells.append(Cell("statement", "", number + 1, _card(opening, number)))
        elif card and first == ":::":
            cells.append(Cell("prose", "", number + 1))
        elif card and (fold := FOLD.fullmatch(first)):
            cells.append(Cell(fold[1], fold[2] + "\n", number, card))
        elif first.startswith("## ") and not card:
            cells.append(Cell("prose", first + "\n", number))
        else:
            cells[-1] = replace(cells[-1], text=cells[-1].text + "\n".join(block) + "\n")
    if card := cells[-1].card:
        raise SourceError(cells[-1].line, f"{card.id} has no closing :::.")
    cells = [cell for cell in cells if cell.text.strip()]
    _check_cards(cells)
    return cells


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _blocks(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each line with its number, except that a fenced block comes whole."""
    lines = enumerate(map(str.rstrip, text.split("\n")), start=1)
    for number, line in lines:
        block = [line]
        if fence := FENCE.fullmatch(line):
            for _, inner in lines:
                block.append(inner)
                if inner.startswith(fence[1]):
                    break
            if len(block) == 1 or block[-1] != fence[1]:
                raise SourceError(number, f"This block has no closing {fence[1]}.")
        yield number, block


def _code(block: list[str], line: int, card: Card | None) -> Cell:
    tag = block[0].removeprefix("```{code-cell}").strip()
    if tag and tag not in TAGS:
        raise SourceError(line, f"A cell has no tag, or one of {', '.join(TAGS)}; not {tag!r}.")
    if tag in ("working", "answer") and not card:
        raise SourceError(line, f"The tag {tag} belongs inside an exercise or a check.")
    return Cell(tag or "code", "\n".join(block[1:-1]), line + 1, card)


def _card(opening: re.Match[str], line: int) -> Card:
    heading = HEADING.fullmatch(opening[2])
    if not heading or bool(heading[2]) != (opening[1] == "exercise"):
        raise SourceError(line, "Write :::{exercise} an-id: Its title, or :::{check} an-id.")
    return Card(heading[1], heading[2])


def _check_cards(cells: list[Cell]) -> None:
    for name in dict.fromkeys(cell.card.id for cell in cells if cell.card):
        parts = [cell for cell in cells if cell.card and cell.card.id == name]
        if not CARD.fullmatch("".join(f"{cell.kind} " for cell in parts)):
            raise SourceError(
                parts[0].line,
                f"{name} has these parts: {', '.join(cell.kind for cell in parts)}. It needs one "
                "statement, any tagged cells with the answer last, perhaps Hint:, and Solution:.",
            )
