"""The templates of the pages that a run writes. Whatever is put into one stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..spreadsheet import mark_text
from .typeset import html, standalone

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"markdown": lambda text: Markup(html(text)), "mark": mark_text}


def render(template: str, title: str, **values: object) -> bytes:
    style = _TEMPLATES.get_template("style.css").render()
    return standalone(title, style, _TEMPLATES.get_template(template).render(title=title, **values))
