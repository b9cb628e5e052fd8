"""The notebooks that readers open, and the wheel that they install."""

import os
import re
import tomllib
from pathlib import Path

import yaml
from hatchling.builders.wheel import WheelBuilder

from .chapters.book import Book, Page
from .chapters.plain import Home
from .chapters.running import needs
from .chapters.source import read

APPENDICES = ("glossary", "references")  # those that the chapters link to


def readers_pages(book: Book) -> list[Page]:
    """The pages that go in a folder of notebooks."""
    return [page for page in book.pages.values() if page.name in APPENDICES or page.is_notebook]


def notebooks_inputs(book: Book) -> list[Path | str]:
    """All that readers' notebooks are made from."""
    pages = readers_pages(book)
    files = {path for page in pages for path in [page.path, *needs(book, page.name)]}
    code = [Path(__file__), *Path(__file__).with_name("chapters").glob("*.py")]
    cited = (cell.text for page in pages for cell in book.cited[page.name])
    places = (f"{page.name} {page.number}" for page in pages)
    return [
        *sorted([*files, *code]),
        *cited,
        *places,
        site_address(book.root),
        wheel_name(book.root),
    ]


def site_address(root: Path) -> str:
    """Where the book is published, or "" if that is not known."""
    setting = _settings(root, "_config.yml").get("html", {}).get("baseurl", "")
    return web_address("BOOK_SITE", setting)


def web_address(variable: str, setting: str) -> str:
    """The environment wins over the setting."""
    address = (os.environ.get(variable) or setting).strip().rstrip("/")
    if address and not re.fullmatch(r"https?://[\w.:/~%+@-]+", address):
        raise ValueError(
            f"{variable}, or its setting in _config.yml, must be a web address that starts "
            f"with https://, not {address!r}."
        )
    return address


def on_the_site(root: Path, site: str) -> Home:
    """For a notebook that may be anywhere."""
    return Home(
        f"{site}/{wheel_name(root)}",
        lambda page, section: f"{site}/chapters/{page}.html" + (f"#{section}" if section else ""),
    )


def folder_home(book: Book, library: str) -> Home:
    """For a folder of notebooks. With no site, they link to each other and use this library."""
    if site := site_address(book.root):  # Colab and a download have only the one notebook
        return on_the_site(book.root, site)
    sections = {
        page.name: {
            re.sub(r"[^\w-]", "", title.lower()): title  # as the site has it, and as Jupyter has
            for heading in re.findall(r"^#+ (.+)", read(page.path), re.M)
            for title in [heading.replace(" ", "-")]
        }
        for page in readers_pages(book)
    }

    def address(page: str, section: str | None) -> str | None:
        if page not in sections:
            return None
        return f"{page}.ipynb" + (f"#{sections[page].get(section, section)}" if section else "")

    return Home(library, address)


def write_wheel(root: Path, folder: Path) -> None:
    """The library alone. The bank, which holds the answers, is in the other package."""
    project = _project(root)
    project["tool"]["hatch"]["build"]["targets"]["wheel"] = {"packages": ["yahtzee_lib"]}
    del project["project"]["scripts"], project["project"]["optional-dependencies"]
    [built] = WheelBuilder(str(root), config=project).build(directory=str(folder))
    assert Path(built).name == wheel_name(root)


def wheel_name(root: Path) -> str:
    """The name of the site's wheel."""
    return f"yahtzee_lib-{_project(root)['project']['version']}-py3-none-any.whl"


def _project(root: Path) -> dict:
    return tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))


def _settings(root: Path, name: str) -> dict:
    path = root / name
    return yaml.safe_load(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
