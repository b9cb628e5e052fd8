import pytest

import yahtzee_lib as y


def scorer(move):
    return move.points


def test_equal_players_win_equally_often():
    seen = y.estimate(y.simulate_fives_and_threes(scorer, scorer, 1000, seed=1))
    assert abs(seen.mean - 0.5) < 3.5 * seen.error


def test_a_player_sees_true_chances_of_a_block():
    """With every tile dealt, nothing is in doubt, so a chance must be 0 or 1."""
    chances = set()

    def watcher(move):
        chances.add(move.opponent_stuck)
        return 0

    y.simulate_fives_and_threes(watcher, scorer, 20, tiles=14, seed=2)
    assert chances == {0, 1}


def test_too_many_tiles():
    with pytest.raises(ValueError, match="from 1 to 14"):
        y.simulate_fives_and_threes(scorer, scorer, 1, tiles=15)
