"""Find and read the sheets that people type in. Each is a view of the record, and may be a copy."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from yahtzee_lib.course.sheet import digest

from ..spreadsheet import Table, content_of, is_emptied, read_tables
from .record import MARK, WITHDRAW, Decision, Record, Subject, joined
from .seen import SEEN, bare, is_for_another_set

MARKING = "marking"  # the folder of the markers' sheets
KINDS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")


@dataclass(frozen=True)
class Layout:
    """One kind of sheet."""

    name: str
    columns: Sequence[str]
    needed: Sequence[str]

    def blank(self) -> Table:
        return Table({column: column for column in self.columns})

    def own_columns(self, table: Table) -> list[str]:
        return [head for head in table.headings if head not in self.columns]


MARKS = Layout(
    "marks",
    (
        *("student", "name", "question", "figures", "answer", "mark", "comment"),
        *("out of", "to settle", "shared to", "file", "key", "version", SEEN),
    ),
    ("question", "mark"),
)
OWNERS = Layout("owners", ("file", "owner", "reason", "version", SEEN), ("file", "owner"))


@dataclass
class Sheet:
    """One file, as it was when it was read."""

    path: Path
    name: str  # its path in the grading folder
    content: bytes
    table: Table
    warnings: list[str]

    def edit(
        self,
        record: Record,
        about: Subject,
        column: str,
        typed: str,
        stood: Sequence[Decision],
        by: str = "",
    ) -> Decision | None:
        """The decision that a changed cell makes, unless the record already has it."""
        value = "" if typed.casefold() in WITHDRAW else typed
        who = about.work or about.key or bare(about.student) or about.version or about.file
        words = " ".join(value.split())
        name = digest(who, about.question, column, words, *(d.id for d in stood))[:10]
        if name in record.by_id:
            return None
        if column == MARK and by:  # only the instructor can overrule somebody else
            stood = [decision for decision in stood if decision.by == by]
        return Decision(name, about, column, value, tuple(d.id for d in stood), by, self.name)

    def has_words(self, typed: str, decisions: list[Decision]) -> bool:
        """Whether a cell holds these decisions' words, as far as this file's encoding can."""
        given = joined(decisions)
        if not given.isascii() and (self.table.encoding or self.content.isascii()):
            typed, given = (re.sub(r"[^\0-\x7f]|\?", "", text) for text in (typed, given))
        return bool(decisions) and typed.split() == given.split()


def read_sheets(out: Path, form: Layout, title: str) -> list[Sheet]:
    """marks.csv, any copy beside it whose name starts so, and all that the markers returned."""
    paths = sorted(out.glob(f"{form.name}*"), key=lambda p: (p.name != f"{form.name}.csv", p))
    paths += sorted((out / MARKING).rglob("*")) if form is MARKS else []
    paths = [p for p in paths if p.suffix.lower() in KINDS and not p.name.startswith(("~$", "."))]
    return [sheet for path in paths for sheet in _read(path, out, form, title)]


def _read(path: Path, out: Path, form: Layout, title: str) -> Iterator[Sheet]:
    if is_emptied(content := content_of(path)):
        return
    table = form.blank()
    tabs = read_tables(path, content, set(form.needed).issubset, " and ".join(form.needed))
    warnings = tabs[0].doubts(path)
    if tabs[0].is_cut_short and tabs[0].lines[-1].get("answer"):
        warnings.append(f"{path} is cut short, so its last row was left out.")
        tabs[0].lines.pop()
    named = [_named(tab) for tab in tabs]
    table.headings = _merged([*(tab.headings for tab in named), table.headings])
    table.lines = [dict.fromkeys(table.headings, "") | line for tab in named for line in tab.lines]
    table.delimiter, table.encoding = tabs[0].delimiter, tabs[0].encoding
    if any(is_for_another_set(line, title) for line in table.lines):
        raise ValueError(f"{path} is a sheet for another set, and not for {title}. Move it away.")
    yield Sheet(path, path.relative_to(out).as_posix(), content, table, warnings)


def _named(table: Table) -> Table:
    """With a heading for each column that is typed in and has none of its own."""
    used = {head for line in table.lines for head in line if line[head]}
    names = {
        head: f"column {head[1:]}" if re.fullmatch(r"#\d+", head) else head
        for head in table.headings
        if head in used or table.headings[head]
    }
    headings = {new: table.headings[old] if new == old else new for old, new in names.items()}
    return Table(headings, [{new: line[old] for old, new in names.items()} for line in table.lines])


def _merged(headings: list[dict[str, str]]) -> dict[str, str]:
    found: dict[str, str] = {}
    for head, typed in (pair for some in headings for pair in some.items()):
        found.setdefault(head, typed)
    return found
