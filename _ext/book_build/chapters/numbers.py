"""The computed numbers in a chapter's prose: ``{{ mean }}`` and ``{{ mean:.2f }}``."""

import json
import re
from collections.abc import Iterator

from .source import Cell

# A fenced block, to be left alone, or else an expression and perhaps its format.
NUMBER = re.compile(r"^(`{3,}).*?^\1|\{\{ (.+?)(?::([+,.\d]*[efg%]))? \}\}", re.M | re.S)
NOT_PROSE = re.compile(r"(\$\$?|`).*?\1", re.S)
CRAMPED = re.compile(r"\{\{|\}\}")
# It prints, as JSON, whether each number is LaTeX, and its text.
PRINT = """print(__import__("json").dumps(
    [(hasattr(n, "_repr_latex_"), str(n)) for n in [{}]]))"""


def numbers_in(cell: Cell) -> Iterator[re.Match[str]]:
    """The second group of each is its expression, and the third its format."""
    return (found for found in NUMBER.finditer(cell.text) if found[2])


def code_for(cell: Cell) -> str:
    """Python that prints the cell's numbers, or nothing if it has none."""
    calls = ", ".join(f"show.fmt(({found[2]}), {found[3] or ''!r})" for found in numbers_in(cell))
    return calls and PRINT.format(calls)


def filled(text: str, printed: str) -> str:
    """The text, with the numbers that its code printed."""
    numbers = iter(json.loads(printed.splitlines()[-1]) if printed else [])

    def number(found: re.Match[str]) -> str:
        if not found[2]:
            return found[0]
        is_latex, shown = next(numbers)
        if is_latex:
            return f"${shown}$"
        if shown.isdigit() and text[found.start() - 1 : found.start()] in ("", "\n"):
            return f"&#{ord(shown[0])};{shown[1:]}"  # or, before a full stop, it would start a list
        return re.sub(r"[\\`*_\[\]<>$|&#]", r"\\\g<0>", shown)

    return NUMBER.sub(number, text)


def check_numbers(cell: Cell) -> None:
    """Refuse a computed number that would reach the page as it was typed."""

    def blanked(found: re.Match[str]) -> str:
        return " " * len(found[0])

    def marked(found: re.Match[str]) -> str:
        if re.match(r"`+\{.*\{\{ ", found[0], re.S):
            problem = "To compute a number in a directive, fence it with ::: instead."
            raise cell.error(problem, found.start())
        return "\0" * len(found[0]) if found[2] else blanked(found)

    text = NUMBER.sub(marked, cell.text)
    for span in NOT_PROSE.finditer(text):
        if "\0" in span[0]:
            raise cell.error("A computed number must be outside $…$ and `…`.", span.start())
    if cramped := CRAMPED.search(NOT_PROSE.sub(blanked, text)):
        raise cell.error("Put a space inside each pair of braces: {{ mean }}.", cramped.start())
