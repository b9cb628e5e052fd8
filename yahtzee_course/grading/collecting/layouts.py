"""What each course system's download says of a file: who uploaded it, and when.

All of this is a hint, since any file can be given any name. ``claims`` weighs it.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

import yaml

from ...files import decode
from .downloads import Upload
from .names import squashed
from .times import moment

CANVAS = re.compile(  # a name keeps its combining marks, which \w does not match
    r"(?P<prefix>(?:(?:LATE_)?anon_(?P<anon>\w{5})|(?P<name>[\w\x80-\U0010ffff]+?)"
    r"_(?:LATE_|late_)?(?P<user>\d+))_(?:(?P<attachment>\d+)_|(?=(?:text|link)\.html$)))(?P<file>.+)"
)
CANVAS_QUIZ = re.compile(  # the name has lost all but its ASCII letters, so it says little
    r"[-a-z0-9_]*?(?P<user>\d+)_question_\d+_(?P<attachment>\d+)_(?P<file>.+)"
)
MOODLE = re.compile(
    r"(?P<prefix>(?P<name>[^_]*)(?:_(?P<user>\d+))?_assignsubmission_)[a-z]+_?(?P<file>.*)"
)
BLACKBOARD = re.compile(  # the word "attempt" is translated
    r"(?P<title_and_user>.+?_.+?)_[^\d_]+_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)"
    r"(?:_(?P<file>.+)|(?P<receipt>\.txt)|\.\w+)"
)
BRIGHTSPACE = re.compile(
    r"(?P<user>\d+)-\d+ - (?P<name>.+?) ?- "
    r"(?P<time>[^-]*\d{4},? \d{1,2}:?\d\d(?:\s?[AaPp][Mm])?)(?: - (?P<file>.+))?"
)
GRADESCOPE_LIST = "submission_metadata.yml"
# Moodle's word for a student in its worksheet and in blind marking, in several languages.
PARTICIPANT = {"participant", "teilnehmerin", "participante", "deelnemer", "partecipante"}


@dataclass(frozen=True)
class Label:
    """One file's place in a download."""

    system: str
    user: str  # the system's own number or login for the uploader
    name: str = ""  # the uploader's, or their group's; blank if anonymous
    members: tuple[tuple[str, ...], ...] = ()  # the ids of each submitter, if the system lists them
    file: str = ""  # the name that the student gave it
    attempt: int = 0  # rises with each upload
    handed_in: datetime | None = None
    late: bool | None = None  # if the system says whether it was, and not when it came
    is_anonymous: bool = False  # whether the system hides the uploader from the markers
    reply: str = ""  # how to start a file's name, for the system to give it back to the uploader
    receipt: bool = False  # whether the system wrote it, and not the student

    @property
    def uploader(self) -> str:
        return f"{self.system} {self.user}"


Layout = Callable[[list[str]], Label | None]  # reads a path from one of its parts onwards


def labelled(uploads: list[Upload], logins: Collection[str]) -> list[tuple[Upload, Label | None]]:
    """Each student's file with its label. ``logins`` are the roster's names on GitHub."""
    lists = [upload for upload in uploads if upload.path.split("/")[-1] == GRADESCOPE_LIST]
    exports = {name: label for upload in lists for name, label in _gradescope_list(upload)}
    layouts: list[Layout] = [
        partial(_gradescope, exports),
        partial(_github, logins),
        _brightspace,
        _moodle,
        _blackboard,
        _canvas,
    ]
    readings = [[_outermost(layout, upload.path) for upload in uploads] for layout in layouts]
    # A student's own choice of name can fit a second layout, so prefer the one that most files fit.
    readings.sort(key=lambda labels: labels.count(None))
    labels = [next(filter(None, options), None) for options in zip(*readings, strict=True)]
    pairs = _without_false_canvas(list(zip(uploads, labels, strict=True)))
    with_files = {label.uploader for _, label in pairs if label and not label.receipt}
    systems = {label.system for _, label in pairs if label}

    def is_bookkeeping(upload: Upload, label: Label | None) -> bool:
        if label:  # a receipt alone is all that there is of an answer typed into Blackboard
            return label.receipt and label.uploader in with_files
        is_index = "brightspace" in systems and upload.path.split("/")[-1] == "index.html"
        return is_index or (bool(exports) and upload in lists)

    return [pair for pair in pairs if not is_bookkeeping(*pair)]


def _outermost(layout: Layout, path: str) -> Label | None:
    parts = path.split("/")
    return next(filter(None, (layout(parts[i:]) for i in range(len(parts)))), None)


def _own_name(first: str | None, parts: list[str]) -> str:
    return "/".join(filter(None, [first, *parts[1:]]))


def _canvas(parts: list[str]) -> Label | None:
    if len(parts) > 1 and not parts[0].lower().endswith(".zip"):  # it makes no folders
        return None
    if found := CANVAS_QUIZ.fullmatch(parts[0]):
        file = _own_name(found["file"], parts)
        return Label("canvas", found["user"], file=file, attempt=int(found["attachment"][:18]))
    found = CANVAS.fullmatch(parts[0])
    if not found or re.search(r"_(19|20)\d\d_\d\d?_$", found["prefix"]):  # a date
        return None
    return Label(
        "canvas",
        found["user"] or f"anon {found['anon']}",
        found["name"] or "",
        file=_own_name(found["file"], parts),
        attempt=int((found["attachment"] or "0")[:18]),
        late=bool(re.search(r"^LATE_|_(LATE|late)_\d", found["prefix"])),
        is_anonymous=bool(found["anon"]),
        reply=found["prefix"] if found["attachment"] else "",
    )


def _without_false_canvas(
    pairs: list[tuple[Upload, Label | None]],
) -> list[tuple[Upload, Label | None]]:
    """Canvas never gives two of a student's uploads one number, so those names are not its own."""
    names = defaultdict(set)
    for _, label in pairs:
        if label and label.system == "canvas" and label.reply:
            names[label.reply].add(label.file.split("/")[0])
    return [(u, None if label and len(names[label.reply]) > 1 else label) for u, label in pairs]


def _moodle(parts: list[str]) -> Label | None:
    if not (found := MOODLE.fullmatch(parts[0])):
        return None
    is_anonymous = squashed(found["name"]) in PARTICIPANT
    return Label(
        "moodle",
        found["user"] or found["name"],
        "" if is_anonymous else found["name"],
        file=_own_name(found["file"], parts),
        is_anonymous=is_anonymous,
        reply=f"{found['prefix']}file_/" if found["user"] else "",
    )


def _blackboard(parts: list[str]) -> Label | None:
    if not (found := BLACKBOARD.fullmatch(parts[0])):
        return None
    return Label(
        "blackboard",
        found["title_and_user"],  # either may hold underscores, so only a roster can part them
        file=_own_name(found["file"], parts),
        handed_in=moment(f"{found['day']} {found['time'].replace('-', ':')}"),
        attempt=int(re.sub(r"\D", "", found["day"] + found["time"])),
        receipt=bool(found["receipt"]),
    )


def _brightspace(parts: list[str]) -> Label | None:
    if not (found := BRIGHTSPACE.fullmatch(parts[0])):
        return None
    time = moment(re.sub(r"(\d\d?)(\d\d)(\s?[AaPp][Mm])?$", r"\1:\2\3", found["time"]))  # 105 PM
    file = _own_name(found["file"], parts)
    return Label("brightspace", found["user"], found["name"], file=file, handed_in=time)


def _gradescope(exports: dict[str, Label], parts: list[str]) -> Label | None:
    if parts[0] in exports:
        return replace(exports[parts[0]], file=_own_name(None, parts))
    if len(parts) > 1 and re.fullmatch(r"submission_\d{5,}", parts[0]):  # its list is missing
        return Label("gradescope", parts[0], file=_own_name(None, parts))
    return None


def _gradescope_list(upload: Upload) -> Iterator[tuple[str, Label]]:
    if re.search(r"(^|/)submission_\d+/", upload.path):  # a student's file of that name
        return
    try:
        for name, about in yaml.load(decode(upload.content), yaml.BaseLoader).items():
            people = about[":submitters"]
            members = tuple((who.get(":sid", ""), who.get(":email", "")) for who in people)
            user = " ".join(sorted(sid or email for sid, email in members)) or name
            names = ", ".join(who.get(":name", "") for who in people)
            time = moment(about.get(":created_at", ""))
            yield name, Label("gradescope", user, names, members, handed_in=time)
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError):
        raise ValueError(
            f"{upload.path} is not a list of submissions as Gradescope writes it. Export it again."
        ) from None


def _github(logins: Collection[str], parts: list[str]) -> Label | None:
    """A repository is named for the assignment, and then for a login or a team."""
    folder = f"-{parts[0].casefold()}"
    fits = [login for login in logins if folder.endswith(f"-{login}")] if len(parts) > 1 else []
    return Label("github", max(fits, key=len), file=_own_name(None, parts)) if fits else None
