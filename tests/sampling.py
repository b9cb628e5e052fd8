"""Divide a test's cases between `make test` and `make exhaustive`."""

import pytest


def exhaustive(*values):
    """One case, which only `make exhaustive` runs."""
    return pytest.param(*values, marks=pytest.mark.exhaustive)


def sampled(cases, always):
    """All the cases, of which `make test` runs only those in ``always``."""
    assert set(always) <= set(cases)
    return [case if case in always else exhaustive(case) for case in cases]
