"""The templates of every page that the command writes. Whatever is put into one stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from .markup import counted, mark_text
from .typeset import html

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "markdown": lambda text: Markup(html(text)),
    "mark": mark_text,
    "counted": counted,
}


def render(template: str, title: str, **values: object) -> bytes:
    return _TEMPLATES.get_template(template).render(title=title, **values).encode(errors="replace")
