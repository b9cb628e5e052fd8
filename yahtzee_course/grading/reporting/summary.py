"""What a run prints: how it went, and what is left for the instructor to do."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ..deciding.rows import Row, Status
from .holds import holds

MAX_NAMES = 20


def summary(rows: list[Row]) -> Iterator[str]:
    counts = Counter(row.status for row in rows)
    counting = [row for row in rows if row.counts]
    yield ", ".join(f"{count} {status}" for status, count in counts.most_common()) + "."
    kinds = {
        "Nothing handed in": [row for row in rows if row.status is Status.MISSING],
        "Late": [row for row in counting if row.days_late],
        "Counted as on time, for want of a time of handing in or of --due": [
            row for row in rows if row.is_untimed
        ],
        "Also handed in a notebook that could not be marked": [
            row
            for row in rows
            if row.replaced_by and row.status in (Status.UNREADABLE, Status.WRONG_ASSIGNMENT)
        ],
        "Known by their upload, since their id is blank or not on the roster": [
            row for row in counting if row.claim.by_upload
        ],
        "Uploaded under another name, perhaps a group's (see owners.csv)": [
            row for row in counting if row.claim.maybe_a_group
        ],
        "Tried to open the answer key": [row for row in counting if row.run.opened_key],
        "Wrote the same words as another student": [row for row in counting if row.same_words],
    }
    for title, some in kinds.items():
        if some:
            yield f"{title}: {listed(list(map(_who, some)))}."
    yield from _held(counting)


def listed(names: list[str]) -> str:
    more = [f"and {len(names) - MAX_NAMES} more"] if names[MAX_NAMES:] else []
    return "; ".join(names[:MAX_NAMES] + more)


def _held(rows: list[Row]) -> Iterator[str]:
    names = defaultdict(list)
    for row in rows:
        for why, release, detail in holds(row):
            names[why, release].append(f"{_who(row)} ({detail})" if detail else _who(row))
    if names:
        count = sum(bool(holds(row)) for row in rows)
        yield f"Held out of the import files: {count}. grades.csv has each one's reason."
    for (why, release), some in names.items():
        yield f"- {why}: {listed(some)}.\n  {release}"
    marked = {row.work: row for row in rows if row.is_markable}.values()
    if unmarked := sum(len(row.waiting) for row in marked):
        yield f"Answers still to mark: {unmarked}. Run this again when some have been marked."


def _who(row: Row) -> str:
    """A file in doubt goes by its own name, since its id may be that of someone who is settled."""
    is_theirs = row.person and not row.shares_person
    return f"{row.student} {row.name}".strip() if is_theirs else row.file
