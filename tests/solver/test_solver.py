from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from agreement import compare
from sampling import exhaustive

import yahtzee_lib as y


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("yatzy", 248.439989377855),
        ("forced", 254.587728734496),
        ("free", 254.589609481963),
        ("plain", 245.870774514111),
    ],
)
def test_the_four_values(solved, name, value):
    assert solved(name).expected_score == pytest.approx(value, abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("joker", ["forced", "free", "none"])
def test_a_short_card_against_exact_fractions(joker):
    """The rules are written out again here, so that nothing is shared but best_turn."""

    @cache
    def value(card, upper, scored):
        def payoff(roll):
            points = {box: y.YAHTZEE.score(box, roll) for box in card}
            extra = len(set(roll)) == 1 and "yahtzee" not in card
            if extra and joker != "none":
                if roll[0] == 2 and "twos" in card:
                    points = {"twos": 10} if joker == "forced" else points
                elif "full_house" in card:
                    points = ({} if joker == "forced" else points) | {"full_house": 25}
            return 100 * (extra and scored) + max(
                p + value(card - {b}, upper + p * (b == "twos"), scored or p == 50)
                for b, p in points.items()
            )

        return y.best_turn(payoff).value if card else 35 * (upper >= 6)

    card = frozenset({"twos", "full_house", "yahtzee"})
    game = y.solve(replace(y.YAHTZEE.only(*card), upper_threshold=6, joker=joker))
    assert game.expected_score == pytest.approx(float(value(card, 0, False)), abs=1e-11)


@pytest.mark.parametrize(
    ("roll", "rerolls", "best", "other"),
    [
        ([1, 1, 6, 6, 6], 2, ((6, 6, 6), 265.1155), ("full_house", 253.9112)),
        ([1, 1, 3, 4, 6], 1, ((3, 4), 245.1650), ((1, 1), 245.1426)),
        ([1, 6, 6, 6, 6], 0, ("sixes", 268.2339), ("four_of_a_kind", 260.5409)),
    ],
)
def test_surprising_moves(solved, roll, rerolls, best, other):
    options = solved("free").options(roll, rerolls)
    assert (options[0].move, round(options[0].value, 4), options[0].loss) == (*best, 0)
    [second] = [option for option in options if option.move == other[0]]
    assert round(second.value, 4) == other[1]
    assert second.loss == options[0].value - second.value


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "other"), [("forced", "american+forced-joker"), exhaustive("free", "american")]
)
def test_mid_game_positions_agree_with_yatzy_solver(solved, name, other):
    found = compare(solved(name), other, positions=300)
    assert found.jokers > 20 and found.largest_difference < 1e-9


def test_a_joker_when_the_yahtzee_box_holds_zero(solved):
    def offered(name, scored, open_boxes):
        options = solved(name).options([4] * 5, 0, open_boxes, 0, scored)
        return {option.box: option.value for option in options}

    assert offered("forced", False, ["large_straight"]) == {"large_straight": 40}
    assert offered("forced", True, ["large_straight"]) == {"large_straight": 140}
    assert offered("plain", False, ["large_straight"]) == {"large_straight": 0}
    assert set(offered("forced", False, ["fours", "chance"])) == {"fours"}
    assert set(offered("forced", False, ["ones", "chance"])) == {"chance"}
    assert set(offered("free", False, ["fours", "chance"])) == {"fours", "chance"}


def test_the_bonus_is_counted_once(solved):
    game = solved("forced")
    values = [game.options([1, 2, 3, 4, 6], 0, ["sixes"], u)[0].value for u in (56, 57, 63, 70)]
    assert values == [6, 41, 6, 6]
    assert game.value([], upper=70) == 0


def test_a_box_beats_holding_everything(solved):
    assert solved("forced").options([2, 3, 4, 5, 6])[0].box == "large_straight"


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"rerolls": 3}, "number of rerolls"),
        ({"open_boxes": []}, "game is over"),
        ({"open_boxes": "chance"}, "as a list"),
        ({"open_boxes": ["yatzy"]}, "not a box"),
        ({"upper": 5}, "upper total"),
        ({"open_boxes": ["ones", "twos", "threes", "fours", "sixes"], "upper": 7}, "add up to 7"),
        ({"yahtzee_scored": True}, "has not been filled"),
    ],
)
def test_impossible_positions(solved, position, message):
    with pytest.raises(ValueError, match=message):
        solved("forced").options([1, 2, 3, 4, 5], **position)


def summary(game):
    scores, chances = np.array(list(game.outcome.scores.items())).T
    assert chances.sum() == pytest.approx(1, abs=1e-12)
    assert scores @ chances == pytest.approx(game.expected_score, abs=1e-9)
    assert sum(game.outcome.means.values()) == pytest.approx(game.expected_score, abs=1e-9)
    spread = np.sqrt((scores - game.expected_score) ** 2 @ chances)
    return spread, scores[np.searchsorted(chances.cumsum(), [0.25, 0.5, 0.75])].tolist()


@pytest.mark.slow
@pytest.mark.exhaustive
def test_the_published_distribution_of_yahtzee(solved):
    spread, quartiles = summary(solved("free"))
    outcome = solved("free").outcome
    assert spread == pytest.approx(59.6117, abs=4e-4) and quartiles[1] == 248
    assert round(1 - outcome.zeros["upper_bonus"], 4) == 0.6812
    assert [round(outcome.means[box], 2) for box in ("yahtzee", "chance")] == [16.87, 22.01]


@pytest.mark.slow
def test_the_published_distribution_of_yatzy(solved):
    spread, quartiles = summary(solved("yatzy"))
    assert round(spread, 3) == 38.496 and quartiles == [225, 249, 276]
    assert round(1 - solved("yatzy").outcome.zeros["upper_bonus"], 3) == 0.898


@pytest.mark.slow
def test_the_distribution_under_changed_rules():
    rules = replace(y.YAHTZEE.only("ones", "sixes", "yahtzee", "full_house"), upper_threshold=20)
    game = y.solve(rules.with_box("ones", max, joker_score=40))
    spread, _ = summary(game)
    played = y.simulate_strategy(game.best_move, game, 3000, seed=4)
    assert abs(played.gap.mean) < 4 * played.gap.error
    assert np.std(played.scores) == pytest.approx(spread, rel=0.1)


def test_a_joker_score_that_cannot_be_earned_changes_nothing():
    rules = y.YATZY.only("ones", "chance")
    plain, unused = (y.solve(rules.with_box("ones", max, score)) for score in (None, 20))
    assert unused.outcome.scores == pytest.approx(plain.outcome.scores)
