from dataclasses import replace

import pytest

import yahtzee_lib as y
from yahtzee_lib.scorecard.card import Card

FOURS = (4,) * 5


@pytest.mark.parametrize(
    ("joker", "open_boxes", "points"),
    [
        ("forced", ("ones", "fours", "full_house"), {"fours": 20}),
        ("forced", ("ones", "full_house", "chance"), {"full_house": 25, "chance": 20}),
        ("forced", ("ones", "twos"), {"ones": 0, "twos": 0}),
        ("forced", ("full_house", "yahtzee"), {"full_house": 0, "yahtzee": 50}),
        ("free", ("fours", "full_house"), {"fours": 20, "full_house": 0}),
        ("free", ("ones", "full_house"), {"ones": 0, "full_house": 25}),
        ("none", ("ones", "full_house"), {"ones": 0, "full_house": 0}),
    ],
)
def test_where_five_alike_may_go(joker, open_boxes, points):
    entries = Card(replace(y.YAHTZEE, joker=joker), open_boxes).entries(FOURS)
    assert {box: entry.points for box, entry in entries.items()} == points


@pytest.mark.parametrize(
    ("box", "before", "gain", "after"),
    [
        ("fours", (42, False), 20, (62, False)),
        ("fours", (43, False), 55, (63, False)),
        ("fours", (63, True), 120, (83, True)),
        ("chance", (62, True), 120, (62, True)),
        ("yahtzee", (62, False), 50, (62, True)),
    ],
)
def test_what_writing_does(box, before, gain, after):
    card = Card(y.YAHTZEE, (box,), *before)
    written = card.write(card.entries(FOURS)[box])
    assert (written.gain, written.card) == (gain, Card(y.YAHTZEE, (), *after))


def test_play_and_both_passes_follow_the_card(monkeypatch):
    """Change the one statement of the rules, and everything changes with it."""
    write = Card.write
    monkeypatch.setattr(Card, "write", lambda *args: write(*args)._replace(points=7))
    game = y.solve(y.YATZY.only("one_pair", "chance"))
    assert game.expected_score == pytest.approx(14)
    assert y.simulate_strategy(game.best_move, game, 5, seed=1).scores == [14] * 5
    assert game.outcome.scores == pytest.approx({14: 1})
