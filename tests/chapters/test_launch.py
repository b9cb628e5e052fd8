"""The launch buttons' addresses, taken apart as each service does."""

from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from book_build.launch import Places

NOTEBOOK = "notebooks/one.ipynb"


@pytest.mark.parametrize(
    "repository",
    [
        "https://gitlab.com/group/subgroup/book",
        "https://gitlab.example.edu/stats/book.git",
        "https://codeberg.org/owner/book",
        "https://git.example.edu:8443/~owner/book",
    ],
)
def test_binder_can_split_the_address_of_any_git_host(repository):
    places = Places(
        repository, "term/spring", "https://book.example.org", "https://binder.example.org"
    )
    [(service, address)] = places.launches(NOTEBOOK)
    _, version, provider, quoted, branch = urlsplit(address).path.split("/", 4)
    assert (service, version, provider) == ("Binder", "v2", "git")
    assert (unquote(quoted), unquote(branch)) == (repository, "term/spring")
    assert parse_qs(urlsplit(address).query) == {"urlpath": [f"lab/tree/{NOTEBOOK}"]}


def test_github_has_colab_too():
    places = Places(
        "https://github.com/OWNER/NAME.git",
        "spring",
        "https://book.example.org",
        "https://mybinder.org",
        "https://hub.example.org",
    )
    links = dict(places.launches(NOTEBOOK))
    assert (
        links["Binder"]
        == f"https://mybinder.org/v2/gh/OWNER/NAME/spring?urlpath=lab/tree/{NOTEBOOK}"
    )
    assert links["Colab"].endswith(f"google.com/github/OWNER/NAME/blob/spring/{NOTEBOOK}")
    assert links["JupyterHub"].startswith("https://hub.example.org/hub/user-redirect/git-pull?")
    assert parse_qs(urlsplit(links["JupyterHub"]).query) == {
        "repo": ["https://github.com/OWNER/NAME"],
        "urlpath": [f"lab/tree/NAME/{NOTEBOOK}"],
        "branch": ["spring"],
    }
