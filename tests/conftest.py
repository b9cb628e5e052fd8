import os
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

import psutil
import pytest
from environments import install_the_wheel
from filelock import FileLock
from hypothesis import settings

import yahtzee_lib as y

settings.register_profile("book", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("book")

LONGEST = [f"test_{name}" for name in ("lab", "lite", "every_page", "install", "search", "running")]


def pytest_xdist_auto_num_workers():
    """Many tests wait for a browser, a kernel or a clock, so one more worker fills the gaps."""
    return psutil.cpu_count() + 1


def pytest_collection_modifyitems(items):
    """A worker takes a whole file, so a long one that started late would leave the others idle."""
    places = {name: place for place, name in enumerate(LONGEST)}
    items.sort(key=lambda item: places.get(item.path.stem, len(places)))


@pytest.fixture(scope="session")
def cannot_run():
    """What a test calls when it lacks a tool. In CI, nothing may be skipped."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def solved():
    """The four full games, each solved once."""
    rules = {
        "yatzy": y.YATZY,
        "forced": y.YAHTZEE,
        "free": replace(y.YAHTZEE, joker="free"),
        "plain": replace(y.YAHTZEE, joker="none", yahtzee_bonus=0),
    }
    return cache(lambda name: y.solve(rules[name]))


@pytest.fixture(scope="session")
def student(tmp_path_factory, worker_id):
    """The programs of an environment that has the wheel. The workers share it, and only read it."""
    base = tmp_path_factory.getbasetemp()
    home = (base if worker_id == "master" else base.parent) / "student"
    with FileLock(home.with_suffix(".lock")):
        if not (home / "ready").exists():
            shutil.rmtree(home, ignore_errors=True)
            install_the_wheel(home)
            (home / "ready").touch()
    return home / "env/bin"
