"""Dates and times as course systems write them. A time with no zone is this machine's."""

import re
from datetime import datetime
from functools import cache

import dateparser

IS_DATED = re.compile(r"(?<!\d)\d{4}(?!\d).*\d:\d\d")  # a year, and then a time of day
EITHER_WAY_ROUND = re.compile(r"(?<![\d:-])\d\d?([/.-])\d\d?\1\d{4}")  # 01/02/2026


@cache
def moment(text: str) -> datetime | None:
    """The time that the text holds, to the minute, or None if that is absent or ambiguous."""
    if not IS_DATED.search(text) or EITHER_WAY_ROUND.search(text):
        return None
    found = dateparser.parse(text, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
    return found and found.astimezone().replace(tzinfo=None, second=0, microsecond=0)
