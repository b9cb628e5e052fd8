"""Pieces of a page that display themselves, and ways to put them together."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy as sp
from markupsafe import Markup, escape

from .._tables import html_table
from .assets import style


@dataclass(frozen=True, repr=False)
class View:
    """Some HTML, with a description for places that cannot show it."""

    html: Markup
    text: str

    def __html__(self) -> Markup:
        return self.html

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return str(Markup('{}<div class="yl">{}</div>').format(style(), self.html))


class Text(str):
    """A string that displays without quotation marks."""

    def __repr__(self) -> str:
        return str(self)


class Formula(Text):
    """LaTeX that displays at the size of the sentence around it."""

    def _repr_latex_(self) -> str:
        return f"${self}$"


def fmt(value: Any, spec: str = "") -> Text:
    """A value as it should read in a sentence: exact, or rounded by a format such as ``".2f"``.

    >>> import sympy as sp
    >>> show.fmt(sp.Rational(96, 11)), show.fmt(sp.Rational(96, 11), ".2f"), show.fmt(6**5)
    (96/11, 8.73, 7,776)
    """
    if spec:
        return Text(format(float(value), spec).replace("-", "−"))
    if isinstance(value, int | sp.Integer):
        return Text(f"{int(value):,}".replace("-", "−"))
    if isinstance(value, sp.Basic | sp.MatrixBase) and not isinstance(value, sp.Rational):
        return Formula(sp.latex(value))
    return Text(value)


def stack(*parts: object) -> View:
    """Views and sentences, one above another."""
    return _group("yl-stack", parts)


def row(*parts: object) -> View:
    """Views and words side by side, wrapping on a narrow screen."""
    return _group("yl-row", parts)


def figure(*parts: object, caption: str) -> View:
    """Views, one above another, over a caption."""
    template = Markup("<figure>{}<figcaption>{}</figcaption></figure>")
    return View(template.format(stack(*parts), caption), caption)


def table(caption: str, head: Iterable[object], rows: Iterable[Iterable[object]]) -> View:
    """A table whose first column labels its rows. A cell may hold dice or tiles."""
    return View(html_table(caption, head, rows), caption)


def bars(values: Mapping[Any, Any], spec: str = ".1%", full: float | Fraction = 1) -> View:
    """A labelled bar for each value. A bar of length ``full`` fills the width."""
    template = Markup('<tr><th scope="row">{}<td><b style="width:{:.1%}"></b><td>{}')
    rows = Markup().join(
        template.format(label, min(float(value / full), 1), fmt(value, spec))
        for label, value in values.items()
    )
    text = ", ".join(f"{label}: {fmt(value, spec)}" for label, value in values.items())
    return View(Markup('<table class="yl-bars">{}</table>').format(rows), text)


def _group(kind: str, parts: tuple[object, ...]) -> View:
    inner = Markup().join(Markup("<div>{}</div>").format(escape(part)) for part in parts)
    return View(Markup('<div class="{}">{}</div>').format(kind, inner), " ".join(map(str, parts)))
