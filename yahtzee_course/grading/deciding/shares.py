"""Share out the written answers among the markers."""

from collections import Counter

from ..collecting.roster import Roster
from .rows import Row


def share_out(
    rows: list[Row], markers: list[str], roster: Roster | None, shares: dict[str, str]
) -> None:
    """Add to ``shares`` a marker for the key of each new piece of work. No earlier share moves."""
    teams = _teams(markers, roster)
    works = {row.key: row for row in rows if row.counts and row.is_markable}
    load = Counter(shares[key] for key in works if key in shares)
    for key, row in works.items():
        if key not in shares:
            team = teams.get(row.person.fact("section") if row.person else "", markers)
            shares[key] = min(team, key=load.__getitem__)
            load[shares[key]] += 1


def _teams(markers: list[str], roster: Roster | None) -> dict[str, list[str]]:
    """Each section's markers. It has several only if there are more markers than sections."""
    listed = (person.fact("section") for person in (roster.people if roster else []))
    sizes = Counter(sorted(filter(None, listed)))
    teams: dict[str, list[str]] = {}
    load = dict.fromkeys(markers, 0)
    for section, size in sizes.items():
        marker = min(markers, key=load.__getitem__)
        teams[section] = [marker]
        load[marker] += size
    for marker in (marker for marker in markers if teams and not load[marker]):
        max(teams.items(), key=lambda team: sizes[team[0]] / len(team[1]))[1].append(marker)
    return teams
