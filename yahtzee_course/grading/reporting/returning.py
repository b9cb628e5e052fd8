"""The zips that Canvas and Moodle take back in one upload, and hand to each uploader."""

import zipfile
from collections import defaultdict
from io import BytesIO

from ...assignments.problem_set import ProblemSet
from ..deciding.rows import Row
from . import feedback

# Canvas renames a returned file after the student's upload, so it had better be a notebook too.
FORMS = {
    "canvas": ("feedback.ipynb", feedback.notebook),
    "moodle": ("feedback.html", feedback.page),
}


def feedback_zips(rows: list[Row], problems: ProblemSet) -> tuple[dict[str, bytes], list[Row]]:
    """Each system's zip by name, and the settled rows that none of them reaches."""
    by_reply: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        label = row.work and row.work.label
        if label and label.reply and row.counts and row.claim.reaches_owner:
            by_reply[label.system, label.reply].append(row)
    files: dict[str, dict[str, bytes]] = defaultdict(dict)
    reached = set()
    for (system, reply), group in by_reply.items():
        name, render = FORMS[system]
        # A whole group sees what is returned, so it is sent only if it is the same for them all.
        versions = {render(row, problems) for row in group}
        if len(versions) == 1 and all(row.is_settled for row in group):
            files[system][reply + name] = versions.pop()
            reached.update(group)
    zips = {f"{system}-feedback.zip": _zipped(some) for system, some in files.items()}
    return zips, [row for row in rows if zips and row.is_settled and row not in reached]


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
