"""Write text, counts and marks so that Markdown leaves them as they are."""

import re
from itertools import chain

# As Pandoc has it, so that "$5, not $6" is money. A formula may also be padded on both sides.
MATH = re.compile(
    r"(?<![\\\d$])(\$\$[^$]+\$\$|\$(?!\s)[^$\n]+(?<![\s\\])\$|(?<!\d )\$ [^$\n]+ \$)(?![\d$])"
)
PICTURE = re.compile(r"(!\[picture\]\(data:image/\w+;base64,[\w+/=]+\))")  # as a cell shows it
SPECIAL = re.compile(r"[\\`*_\[\]<>$|#&!~]")
STARTS_A_BLOCK = re.compile(
    r"^( ?(?:\d+(?=[.)](?: |$))|(?=[-+](?: |$)|--|=+ *$)))(.)", re.MULTILINE
)


def one_line(text: str) -> str:
    """The words alone, without the control characters that XML cannot hold."""
    return "".join(filter(str.isprintable, " ".join(text.split())))


def plain(text: object) -> str:
    """Text in a sentence."""
    return SPECIAL.sub(r"\\\g<0>", " ".join(str(text).split()))


def as_typed(text: str) -> str:
    """What a person typed, with its lines and its spaces. Only its mathematics is typeset."""
    pieces = MATH.split(re.sub(r"\r\n?", "\n", text).expandtabs(4))
    words = (SPECIAL.sub(r"\\\g<0>", piece) for piece in pieces[::2])
    formulas = [*map(_formula, pieces[1::2]), ""]
    text = "".join(chain.from_iterable(zip(words, formulas, strict=True)))
    text = STARTS_A_BLOCK.sub(r"\1\\\2", re.sub(r" +\n", "\n", text))
    text = re.sub(r"(?<=\n) +|  +", lambda spaces: "&nbsp;" * len(spaces[0]), text)
    return re.sub(r"(?<=[^\n])\n(?=[^\n])", "  \n", text)


def code(text: object) -> str:
    """Text in a sentence, set as code."""
    line = " ".join(str(text).split())
    return f"{_fence(line, 1)} {line} {_fence(line, 1)}"


def block(text: str) -> str:
    """Lines of code."""
    return f"{_fence(text, 3)}\n{text}\n{_fence(text, 3)}"


def _formula(typed: str) -> str:
    """On one line, and in a paragraph of its own if it is displayed."""
    line = " ".join(typed.split())
    return f"\n\n{line}\n\n" if line.startswith("$$") else line


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def counted(count: float, noun: str) -> str:
    """Such as "1 mark" or "2.5 marks"."""
    return f"{count:,.15g} {noun if count == 1 else noun + 's'}"


def mark_text(number: float) -> str:
    """A mark as it is written everywhere: to two places, without needless zeros."""
    return f"{number:.2f}".rstrip("0").rstrip(".")
