from dataclasses import replace
from functools import cache

import pytest
from hypothesis import settings

import yahtzee_lib as y

settings.register_profile("book", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("book")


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
