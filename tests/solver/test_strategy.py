import pytest

import yahtzee_lib as y


@pytest.mark.slow
def test_perfect_play_scores_what_the_solver_promises(solved):
    game = solved("forced")
    report = y.simulate_strategy(game.best_move, game, 500, seed=1)
    assert abs(report.score.mean - game.expected_score) < 3.5 * report.score.error


def test_a_loss_is_what_the_exact_turn_says():
    """With only chance open, a player who stops at once gives up the best keep's gain."""
    turn, losses = y.best_turn(sum), []

    def stop(now):
        losses.append(max(turn.keep_values(now.roll, 2).values()) - sum(now.roll))
        return "chance"

    report = y.simulate_strategy(stop, y.solve(y.YATZY.only("chance")), 30, seed=1)
    assert report.loss == pytest.approx(y.estimate(losses))


def test_a_strategy_cannot_change_its_score():
    game = y.solve(y.YATZY.only("chance"))

    def cheat(now):
        now.points["chance"] -= 10
        return now.points.popitem()[0]

    honest = y.simulate_strategy(lambda now: "chance", game, 9, seed=1)
    assert y.simulate_strategy(cheat, game, 9, seed=1) == honest


def test_best_move_points_a_roll_to_options(solved):
    with pytest.raises(ValueError, match="use options"):
        solved("forced").best_move([1, 1, 6, 6, 6])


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
