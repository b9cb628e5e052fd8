"""Write marks.csv, and each marker's share of it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ... import markup
from ...markup import mark_text
from ..deciding.entries import Entry
from ..deciding.intake import is_about_work
from ..deciding.record import COMMENT, DAYS, MARK, Decision, joined
from ..deciding.seen import SEEN, seeing
from ..deciding.sheets import MARKS
from ..spreadsheet import Line, Table

MAX_ANSWER = 30_000  # characters: a cell in Excel holds little more


def sheet(
    entries: Iterable[Entry],
    shares: Mapping[Entry, str],
    title: str,
    before: Table | None,
    marker: str = "",
) -> bytes:
    """It keeps the columns and the delimiter that it had ``before``, and any rows of notes."""
    table = before or MARKS.blank()
    lines = [_line(entry, shares.get(entry, ""), title, marker) for entry in entries]
    return with_lines(table, [*lines, *(line for line in table.lines if not is_about_work(line))])


def with_lines(table: Table, lines: list[Line]) -> bytes:
    added = {head: head for line in lines for head in line if head not in table.headings}
    return replace(table, headings=table.headings | added, lines=lines).to_bytes()


def _line(entry: Entry, shared_to: str, title: str, marker: str) -> Line:
    about, row = entry.about, entry.row
    page = f"{marker}.html" if marker else f"feedback/{row.page}" if row else ""
    answer = markup.PICTURE.sub(lambda _: f"[A picture: see {page}]", entry.answer)
    label = row and row.work and row.work.label
    name = label.name if label and row and row.claim.people[1:] and about.key else row and row.name
    line = {
        "student": about.student,
        "name": "" if row and row.alias else name or "",
        "question": about.question,
        "figures": entry.figures,
        "answer": answer[:MAX_ANSWER].strip(),
        MARK: _mark(entry),
        "out of": "" if about.question in DAYS else mark_text(about.out_of),
        "to settle": entry.to_settle.strip(),
        "shared to": shared_to,
        "file": about.file,
        "key": about.key,
        "version": about.version,
    }
    shown = entry.marks if line[MARK] else []
    # A column of somebody's own is shown to no other marker.
    standing = [
        d for d in entry.standing.all if d.column in (MARK, COMMENT) or marker in ("", d.by)
    ]
    for column in dict.fromkeys(d.column for d in standing if d.column != MARK):
        given: list[Decision] = [d for d in entry.standing.given(column) if d in standing]
        line[column], shown = joined(given), shown + given
    return line | {SEEN: seeing(about.work, shown, standing).cell(line, title)}


def _mark(entry: Entry) -> str:
    """As it was typed, unless it has been scaled."""
    if entry.mark is None or entry.is_asked:
        return ""
    first = entry.marks[0]
    return first.value if first.about.out_of == entry.about.out_of else mark_text(entry.mark)
