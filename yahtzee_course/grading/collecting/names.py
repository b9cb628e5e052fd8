"""Compare names of people and of files, however a system has spelt them."""

import re
import unicodedata

# What people add to a file's name to tell its versions apart, and what says nothing of whose it is.
VERSION_MARKS = re.compile(
    r"\(\d+\)|[-_ ]\d$|(?<![a-z])(v|copy|try|version|attempt|hw|ps|pset|set|lab|week)[-_ ]?\d+"
    r"|(?<![^\W_])20\d\d([-_. ]\d\d?[-_. ]\d\d?)?(?![^\W_])"  # a date or a year
)
EVERYDAY = {
    *("again", "copy", "corrected", "done", "draft", "early", "email", "emailed", "final", "first"),
    *("fix", "fixed", "last", "late", "later", "latest", "new", "newer", "of", "old", "older"),
    *("original", "resubmission", "resubmit", "resubmitted", "revised", "second", "third"),
    *("updated", "answers", "assignment", "homework", "notebook", "submission", "submissions"),
    *("hw", "untitled", "work"),
}


def squashed(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def parts_of(name: str) -> list[str]:
    """A person's names, one by one."""
    return [part for part in map(squashed, re.split(r"[\s,]+", name)) if part]


def spellings(name: str) -> set[str]:
    """A person's name run together, starting from each part of it."""
    parts = parts_of(name)
    return {"".join(parts[i:] + parts[:i]) for i in range(len(parts))}


def words_in(path: str) -> set[str]:
    """The words of a path that could say whose file it is."""
    stem = re.sub(r"\.\w{1,5}(?=/|$)|['’]", "", path.casefold())
    words = re.split(r"[\W_]+", VERSION_MARKS.sub(" ", unicodedata.normalize("NFC", stem)))
    return set(map(squashed, words)) - EVERYDAY - {""}
