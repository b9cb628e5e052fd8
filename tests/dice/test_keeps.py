from collections import Counter
from itertools import compress, product
from math import comb

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import yahtzee_lib as y

TABLE = y.KeepTable()


def test_the_counts():
    assert list(Counter(map(len, TABLE.keeps)).values()) == [1, 6, 21, 56, 126, 252]
    assert [TABLE.index(keep) for keep in TABLE.keeps] == list(range(462))
    offered = [len(TABLE.keeps_of(roll)) for roll in TABLE.rolls]
    assert sum(offered) == sum(len(TABLE.outcomes(keep)) for keep in TABLE.keeps) == 4368
    assert (min(offered), max(offered), sum(10 <= n <= 24 for n in offered)) == (6, 32, 240)


def test_the_seven_patterns():
    patterns = Counter()
    for roll, chance in TABLE.outcomes([]).items():
        patterns[tuple(sorted(Counter(roll).values()))] += chance * 6**5
    assert [patterns[p] for p in sorted(patterns)] == [720, 3600, 1200, 1800, 150, 300, 6]


@given(st.lists(st.integers(1, 6), min_size=5, max_size=5))
def test_masks_agree_with_multisets(roll):
    by_mask = {tuple(sorted(compress(roll, mask))) for mask in product([0, 1], repeat=5)}
    assert sorted(TABLE.keeps_of(roll)) == sorted(by_mask)


@given(st.lists(st.integers(1, 6), max_size=4))
def test_outcomes_agree_with_icepool(keep):
    free = icepool.d6.pool(5 - len(keep)).expand()
    expected = {tuple(sorted([*keep, *new])): free.probability(new) for new in free.outcomes()}
    assert TABLE.outcomes(keep) == expected


@given(st.integers(1, 5), st.integers(1, 7))
def test_any_dice(dice, faces):
    table = y.KeepTable(dice, faces)
    assert len(table.keeps) == comb(dice + faces, dice)
    assert all(sum(table.outcomes(keep).values()) == 1 for keep in table.keeps[::7])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: TABLE.keeps_of([1, 2, 3, 4, 7]), "not 7"),
        (lambda: TABLE.keeps_of([1, 2]), "has 5 dice"),
        (lambda: TABLE.outcomes([1] * 6), "cannot keep 6"),
        (lambda: y.KeepTable(50, 50), "limit is 250,000"),
    ],
)
def test_impossible_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
