"""Read CSV files and workbooks as people really save them, and write CSV that opens safely."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ..files import MB, encoding_of
from ..markup import mark_text

MAX_BYTES = 50 * MB
Line = dict[str, str]  # a row's cells, by heading in lower case with single spaces
Rows = list[list[str]]
IsHeader = Callable[[list[str]], bool]


@dataclass
class Table:
    """The rows below a file's headings. A column with no heading, or a repeated one, is kept."""

    headings: dict[str, str]  # each as a line has it, and as it was typed
    lines: list[Line] = field(default_factory=list)
    delimiter: str = ","
    encoding: str = ""  # what it was taken to be, if that was not Unicode and so may be wrong
    is_cut_short: bool = False  # whether the file ends part of the way through a row

    def to_bytes(self) -> bytes:
        rows = ([line.get(head, "") for head in self.headings] for line in self.lines)
        return to_csv([self.headings.values(), *rows], delimiter=self.delimiter)

    def doubts(self, path: Path) -> list[str]:
        """A guess at the encoding, with words by which to check it."""
        if not self.encoding:
            return []
        words = (word for line in self.lines for cell in line.values() for word in cell.split())
        some = list(dict.fromkeys(word for word in words if not word.isascii()))[:6]
        return [
            f"{path} was read as {self.encoding}, which gives: {' '.join(some)}. If that is wrong, "
            "save it as CSV UTF-8, or as a workbook."
        ]


def read_tables(path: Path, content: bytes, is_header: IsHeader, needs: str) -> list[Table]:
    """A CSV file's table, or one for each tab of a workbook that has these headings."""
    is_workbook = content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    tables = (
        _in_workbook(path, content, is_header)
        if is_workbook
        else _in_text(path, content, is_header)
    )
    if not tables:
        raise ValueError(f"{path} has no row of headings with {needs}.")
    return tables


def content_of(path: Path) -> bytes:
    if (size := path.stat().st_size) > MAX_BYTES:
        raise ValueError(f"{path} has {size:,} bytes, and the limit is {MAX_BYTES:,}.")
    return path.read_bytes()


def is_emptied(content: bytes) -> bool:
    """A spreadsheet with every cell cleared still saves a mark, commas and line ends."""
    return not re.search(rb"\w", content)


def to_csv(
    rows: Iterable[Iterable[object]], delimiter: str = ",", quoted: bool = False, bom: bool = True
) -> bytes:
    """Rows in which no text can be taken for a formula. The mark keeps Excel to UTF-8."""
    file = io.StringIO()
    writer = csv.writer(
        file, delimiter=delimiter, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL
    )
    writer.writerows(map(_inert, row) for row in rows)
    return file.getvalue().encode("utf-8-sig" if bom else "utf-8", errors="replace")


def heading(typed: str) -> str:
    """A heading as a line has it."""
    return re.sub(r"[\s_-]+", " ", typed).strip().casefold()


def number_in(cell: str) -> float | None:
    """The number that a cell holds, with a decimal point or comma, if it is not negative."""
    text = cell.replace(",", ".")
    return float(text) if re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", text) else None


def _in_workbook(path: Path, content: bytes, is_header: IsHeader) -> list[Table]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        tabs = [
            book.get_sheet_by_name(tab.name).to_python()
            for tab in book.sheets_metadata
            if tab.visible == SheetVisibleEnum.Visible
        ]
    except CalamineError as error:
        raise ValueError(
            f"{path} could not be read as a workbook: {error}. Save it as .xlsx, .ods or CSV, "
            "with no password."
        ) from None
    found = (_table([list(map(_as_text, row)) for row in tab], is_header) for tab in tabs)
    return list(filter(None, found))


def _in_text(path: Path, content: bytes, is_header: IsHeader) -> list[Table]:
    """The delimiter is the one that gives most headings."""
    first, *rest = content.splitlines(keepends=True) or [b""]
    evidence = (line for line in rest if re.search(rb"[\0\x80-\xff]", line))
    encoding = encoding_of(first + b"".join(evidence))  # rows of plain ASCII would drown it
    text = content.decode(encoding, errors="replace").replace("\0", "").rstrip("\x1a")
    csv.field_size_limit(MAX_BYTES)
    tables = {mark: _table(list(_reader(text, mark)), is_header) for mark in ",;\t|"}
    widths = {mark: sum(map(bool, t.headings.values())) for mark, t in tables.items() if t}
    if not (table := tables[delimiter := max(widths, key=widths.__getitem__, default=",")]):
        return []
    _check_quotes(path, text, delimiter)
    table.delimiter = delimiter
    *_, last = _reader(text, delimiter)
    table.is_cut_short = any(last) and len(last) < len(table.headings) and text[-1] not in "\r\n"
    table.encoding = "" if text.isascii() or encoding.lower().startswith("utf") else encoding
    return [table]


def _table(rows: Rows, is_header: IsHeader) -> Table | None:
    """Whatever lies above the headings, such as a title, is passed over."""
    rows = [list(map(_as_typed, row)) for row in rows]
    start = next((i for i, row in enumerate(rows) if is_header([*map(heading, row)])), None)
    if start is None:
        return None
    header, *rows = rows[start:]
    header += [""] * (max(map(len, [header, *rows])) - len(header))
    headings: dict[str, str] = {}
    for i, typed in enumerate(header):
        head = heading(typed)
        headings[head if head and head not in headings else f"#{i + 1}"] = typed
    padding = [""] * len(header)
    lines = [dict(zip(headings, row + padding, strict=False)) for row in rows if any(row)]
    return Table(headings, lines)


def _reader(text: str, delimiter: str, strict: bool = False) -> Any:
    file = io.StringIO(text, newline="")
    return csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _check_quotes(path: Path, text: str, delimiter: str) -> None:
    """A quotation mark left open swallows the rows below it, so refuse to read on."""
    unpadded = re.sub(rf'" +(?=[{re.escape(delimiter)}\r\n]|$)', '"', text)
    reader, line = _reader(unpadded, delimiter, strict=True), 1
    try:
        for _ in reader:
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f'In {path}, the row that starts on line {line} has a stray or unclosed ". '
            "Mend it in a text editor."
        ) from None


def _as_text(cell: object) -> str:
    """A workbook holds every number as a float, even an id."""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _as_typed(cell: str) -> str:
    """Without its padding, or the guard that ``to_csv`` puts on a cell."""
    return re.sub(r"^'(?=\s*[=+\-@])", "", re.sub(r"\r\n?", "\n", cell.strip()))


def _inert(cell: object) -> object:
    if isinstance(cell, float):
        return mark_text(cell)
    is_formula = isinstance(cell, str) and cell != "-" and re.match(r"\s*[=+\-@]", cell)
    return f"'{cell}" if is_formula else cell
