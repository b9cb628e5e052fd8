"""The footer's links to the repository and to the PDF, each only if there is one."""

import re
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from .launch import Places

PDF = "book.pdf"
PLACE = '<p class="whole-book">{}</p>'


def add_links(_app: Sphinx, config: Config) -> None:
    options = config.html_theme_options
    options["extra_footer"] += PLACE.format("")
    if url := Places(*config.places).home_page:
        options["extra_footer"] += f'<p><a href="{url}">The book’s repository</a></p>'


def link_pdf(site: Path) -> None:
    """The PDF is printed from the finished pages, so its link is put into them afterwards."""
    for page in [*site.glob("*.html"), *site.glob("chapters/*.html")]:
        up = "" if page.parent == site else "../"
        link = f'<a href="{up}{PDF}">The whole book as a PDF</a>' if (site / PDF).exists() else ""
        old = page.read_text(encoding="utf-8")
        if (new := re.sub(PLACE.format(".*?"), PLACE.format(link), old)) != old:
            page.write_text(new, encoding="utf-8")


def finish(app: Sphinx, error: Exception | None) -> None:
    if not error:
        link_pdf(Path(app.outdir))


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_links, priority=600)  # launch.py has settled the address
    app.connect("build-finished", finish)
