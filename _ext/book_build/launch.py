"""The buttons that open a notebook elsewhere, and the one for the repository, if there is one.

The theme's own know only three git hosts, and would open the source in place of the notebook.
"""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from .addresses import is_notebook
from .readers import site_address, web_address

GITHUB = "https://github.com/"
LOGOS = {"Binder": "binder.svg", "JupyterHub": "jupyterhub.svg", "Colab": "colab.png"}


class Places(NamedTuple):
    """Each is a web address, or blank if it is not known. ``branch`` is the repository's."""

    repository: str = ""
    branch: str = ""
    site: str = ""
    binder: str = ""
    hub: str = ""

    @property
    def home_page(self) -> str:
        return self.repository.removesuffix(".git")

    def launches(self, notebook: str) -> Iterator[tuple[str, str]]:
        """Each service that can open this file of the repository, and the address that does it."""
        on_github = self.home_page.startswith(GITHUB)
        project, branch = self.home_page.removeprefix(GITHUB), quote(self.branch)
        if self.binder:
            # BinderHub takes all before the first slash for the repository, so quote it whole.
            spec = f"gh/{project}" if on_github else f"git/{quote(self.repository, safe='')}"
            yield "Binder", f"{self.binder}/v2/{spec}/{branch}?urlpath=lab/tree/{notebook}"
        if self.hub:
            path = f"lab/tree/{PurePosixPath(self.home_page).name}/{notebook}"
            query = urlencode({"repo": self.home_page, "urlpath": path, "branch": self.branch})
            yield "JupyterHub", f"{self.hub}/hub/user-redirect/git-pull?{query}"
        if on_github and self.site:  # Colab takes one file, which must find the library
            colab = "https://colab.research.google.com/github"
            yield "Colab", f"{colab}/{project}/blob/{branch}/{notebook}"


def configure(app: Sphinx, config: Config) -> None:
    options = config.html_theme_options
    try:
        places = Places(
            web_address("BOOK_REPOSITORY", options["repository_url"]),
            os.environ.get("BOOK_BRANCH") or options["repository_branch"],
            site_address(Path(app.srcdir)),
            options["launch_buttons"]["binderhub_url"].rstrip("/"),
            web_address("BOOK_JUPYTERHUB", options["launch_buttons"]["jupyterhub_url"]),
        )
    except ValueError as error:
        raise ConfigError(str(error)) from None
    if places.hub and not places.repository:
        raise ConfigError("A JupyterHub button needs the repository's address too.")
    config.places = list(places)
    options |= {"repository_url": "", "use_repository_button": False, "launch_buttons": {}}


def add_buttons(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _doctree: object
) -> None:
    if not (places := Places(*app.config.places)).repository:
        return
    launches = places.launches(f"notebooks/{PurePosixPath(page).name}.ipynb")
    links = [
        {"type": "link", "text": name, "url": url, "tooltip": f"Launch on {name}"}
        | {"icon": f"_static/images/logo_{LOGOS[name]}"}
        for name, url in launches
    ]
    buttons: list[dict[str, Any]] = [
        {"type": "link", "url": places.home_page, "text": "", "tooltip": "Source repository"}
        | {"icon": "fab fa-git-alt", "label": "source-repository-button"}
    ]
    if links and is_notebook(app, page):
        menu = {"type": "group", "buttons": links, "tooltip": "Launch interactive content"}
        buttons.insert(0, menu | {"icon": "fas fa-rocket", "label": "launch-buttons"})
    context["header_buttons"][:0] = buttons


def setup(app: Sphinx) -> None:
    app.add_config_value("places", [], "html")
    app.connect("config-inited", configure)
    app.connect("html-page-context", add_buttons, priority=600)  # the theme is at 501
