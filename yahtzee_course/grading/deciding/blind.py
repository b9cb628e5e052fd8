"""Blind marking: give everyone an alias, and keep their ids and names out of what is shown."""

import re
from collections.abc import Callable, Iterable, Mapping

from yahtzee_lib.course.sheet import digest, normal_id

from ..collecting.roster import Person
from .rows import Row

SHORTEST = 3  # characters in an id, for it to be looked for in running text


def hide(rows: list[Row], course: str) -> dict[str, Person]:
    """Give each row its alias and its veils, and return the person behind each alias."""
    aliases: dict[Person, str] = {}
    for row in sorted(rows, key=lambda row: (not row.counts, row.shares_person)):
        if row.person:
            aliases.setdefault(row.person, _alias(row, course))
    everyone = {text: alias for person, alias in aliases.items() for text in _names(person)}
    for row in rows:
        row.alias = aliases[row.person] if row.person else _alias(row, course)
        row.aliases = "; ".join(aliases[person] for person in row.claim.people)
        own = {text: aliases[person] for person in row.claim.people for text in _names(person)}
        own |= {row.work.student: row.alias} if row.work else {}
        row.veil, everyone = _veil(own), own | everyone
    veil_all = _veil(everyone)
    for row in rows:
        row.veil_all = veil_all
    rows.sort(key=lambda row: (row.alias, not row.counts, row.file))
    return {normal_id(alias): person for person, alias in aliases.items()}


def _alias(row: Row, course: str) -> str:
    """The course system's own, where it has one."""
    person, label = row.person, row.work and row.work.label
    if person and not person.ids:
        return person.id
    if label and label.is_anonymous and not (row.claim.people[1:] or row.shares_person):
        return label.user if label.system == "canvas" else f"participant {label.user}"
    return f"anon {digest(course, person.id if person else row.file)[:8]}"


def _names(person: Person) -> Iterable[str]:
    last, _, first = person.name.partition(", ")
    turned = [f"{first} {last}"] if first else []
    return (str(person), *person.ids, person.name, *turned) if person.ids else ()


def _veil(aliases: Mapping[str, str]) -> Callable[[str], str]:
    known = {text.casefold(): alias for text, alias in aliases.items() if len(text) >= SHORTEST}
    texts = sorted((text for text in aliases if len(text) >= SHORTEST), key=len, reverse=True)
    # An alias may hold a number that is also an id, and a picture may hold any letters at all.
    kept = r"data:image/[\w;,+/=]+|(?:participant|anon)[ _]\w+"
    pattern = re.compile(
        "|".join([kept, *(rf"(?<![^\W_]){re.escape(t)}(?![^\W_])" for t in texts)]), re.I
    )
    return lambda text: pattern.sub(lambda found: known.get(found[0].casefold(), found[0]), text)
