"""Choose the files that lie beside a notebook when it runs. They are its student's own."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from ...files import MB, decode
from .claims import Claim, Doubt
from .submission import Submission

MAX_COMPANIONS = 10 * MB
RENUMBERED = re.compile(r"-\d+(?=\.\w+$)")  # by Canvas, when a name is uploaded again


def companions(claims: Mapping[Submission, Claim]) -> dict[Submission, dict[str, bytes]]:
    """For each notebook, its files by name. Of two with one name, it gets the later."""
    near = defaultdict(list)
    for work in claims:
        for folder in _own_path(work).parents:
            near[_sender(work), folder].append(work)
    vouched_for = [work for work, claim in claims.items() if work.is_extra and claim.confirmed]
    found = {}
    for work in (work for work in claims if work.is_markable):
        owners, folder = claims[work].people, _own_path(work).parent
        sent = _sent_with(work, near[_sender(work), folder], claims)
        theirs = [other for other in vouched_for if owners and claims[other].people == owners]
        named = (pair for other in (*sent, *theirs) for pair in _names(other, work))
        files = {name: content for _, name, content in sorted(named)}
        is_small = sum(map(len, set(files.values()))) <= MAX_COMPANIONS
        found[work] = files if is_small else {}
    return found


def _sent_with(
    work: Submission, near: list[Submission], claims: Mapping[Submission, Claim]
) -> list[Submission]:
    """Those of the files in a notebook's folder that nothing shows to be another student's."""
    if any(other.student != work.student for other in near if other.is_markable):
        return []
    extras = [
        other
        for other in near
        if other.is_extra
        and other.student in ("", work.student)
        and claims[other].people in ((), claims[work].people)
        and claims[other].doubt is not Doubt.NOBODY
    ]
    if work.label or ".zip/" in work.upload.path.lower():
        return extras
    # Anyone's file may have been put in a plain folder, so there the code must ask for it by name.
    asked, sources = [], [cell.source for cell in work.contents.code]
    while new := [e for e in extras if e not in asked and _is_named(e, work, sources)]:
        asked += new
        sources = [decode(e.upload.content) for e in new if e.upload.path.endswith(".py")]
    return asked


def _is_named(extra: Submission, work: Submission, sources: list[str]) -> bool:
    top = _own_path(extra).relative_to(_own_path(work).parent).parts[0]
    stem = re.compile(rf"\b{re.escape(PurePosixPath(top).stem)}\b")
    return any(map(stem.search, sources))


def _names(extra: Submission, work: Submission) -> Iterator[tuple[tuple[int, ...], str, bytes]]:
    """What the code may call a file, each after the strength of its claim to that name."""
    path, folder = _own_path(extra), _own_path(work).parent
    name = str(path.relative_to(folder)) if path.is_relative_to(folder) else path.name
    attempt = extra.label.attempt if extra.label else 0
    yield (extra.arrived, True, attempt), name, extra.upload.content
    if extra.label and extra.label.system == "canvas":
        is_second_upload = bool(RENUMBERED.search(work.upload.path))
        yield (
            (extra.arrived, is_second_upload, attempt),
            RENUMBERED.sub("", name),
            extra.upload.content,
        )


def _sender(work: Submission) -> object:
    return work.label.uploader if work.label else work.batch


def _own_path(work: Submission) -> PurePosixPath:
    return PurePosixPath(work.label.file if work.label else work.upload.path)
