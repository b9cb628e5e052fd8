"""Read and write CSV files as spreadsheets really save and open them."""

import codecs
import csv
import io
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

MAX_BYTES = 50 * 10**6
Record = dict[str, str]


def decode(content: bytes) -> str:
    """Text from UTF-16 with a byte-order mark, UTF-8, or failing those Windows-1252."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def read_records(path: Path, is_header: Callable[[list[str]], bool], needs: str) -> list[Record]:
    """The rows below the header, keyed by headings in lower case with single spaces."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    content = path.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError(f"{path} is a workbook. Save it as CSV.")
    text = decode(content).replace("\0", "").rstrip("\x1a")
    csv.field_size_limit(MAX_BYTES)
    readings = []
    for delimiter in ",;\t|":
        lines = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        rows = [[cell.strip() for cell in line] for line in lines]
        for i, row in enumerate(rows):
            heads = [re.sub(r"[\s_-]+", " ", cell).casefold() for cell in row]
            if is_header(heads):
                readings.append((heads, rows[i + 1 :]))
                break
    if not readings:
        raise ValueError(f"{path} has no row of headings with {needs}.")
    heads, rows = max(readings, key=lambda reading: len(reading[0]))
    return [
        {head: cell for head, cell in zip(heads, row + [""] * len(heads), strict=False) if head}
        for row in rows
        if any(row)
    ]


def write_rows(path: Path, rows: Iterable[Iterable[object]], for_excel: bool = True) -> None:
    """Write rows in which no text can be taken for a formula."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_inert, row) for row in rows)
    text = file.getvalue()
    # Without a byte-order mark, Excel garbles accents.
    write_text(path, "\ufeff" + text if for_excel and not text.isascii() else text)


def as_typed(cell: str) -> str:
    """Undo the guard that ``write_rows`` put on a cell."""
    return re.sub(r"^'(?=\s*[=+\-@])", "", cell)


def write_text(path: Path, text: str) -> None:
    """Replace the file in one step, so that an interrupted run leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(text, encoding="utf-8", errors="replace", newline="")
    os.replace(draft, path)


def _inert(cell: object) -> object:
    if isinstance(cell, float):
        return f"{cell:g}"
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[=+\-@]", cell) else cell
