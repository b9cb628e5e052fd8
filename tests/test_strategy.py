import pytest

import yahtzee_lib as y


def test_perfect_play_loses_nothing(solved):
    game = solved("forced")
    report = y.simulate_strategy(game.best_move, game, 1500, seed=1)
    assert report.loss == (0, 0)
    assert abs(report.score.mean - game.expected_score) < 3.5 * report.score.error


def test_both_measures_of_the_gap_find_a_known_one():
    game = y.solve(y.YATZY.only("chance"))
    report = y.simulate_strategy(lambda now: "chance", game, 4000, seed=2)
    for seen in (report.gap, report.loss):
        assert abs(seen.mean - (70 / 3 - 17.5)) < 4 * seen.error
    assert report == y.simulate_strategy(lambda now: "chance", game, 4000, seed=2)


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (lambda now: "chance", "cannot use 'chance'"),
        (lambda now: [], "no rerolls left"),
        (lambda now: [*now.roll, 1], "cannot hold"),
        (lambda now: None, "A move is"),
    ],
)
def test_illegal_moves(solved, strategy, message):
    with pytest.raises(ValueError, match=message):
        y.simulate_strategy(strategy, solved("forced"), 2, seed=1)
