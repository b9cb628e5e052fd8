from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from random import Random

import pytest
import sympy as sp

import yahtzee_lib as y

HAND = ["6-1", "5-3", "5-0", "3-3", "3-1", "2-2", "1-0"]
RULES = {"knock": 0, "draw_one": 1, "draw_until_playable": None, "leave_two": -2}


def test_against_the_double_four():
    position = y.Position(["4-4"], HAND, 6)
    assert position.boneyard == y.Boneyard(20, 6, 14)
    assert [position.draw(rule).passes for rule in RULES] == sp.S("[1, 7/10, 1/38760, 7/9690]")
    forced = y.Position(["4-4"], HAND, 6, not_with_opponent=["5-5", "6-6"])
    assert forced.draw_fits() == sp.Rational(2, 7)
    with pytest.raises(ValueError, match="no longer tell"):
        _ = forced.boneyard


@pytest.mark.parametrize(("top", "unseen", "fitting"), [(6, 26, 12), (9, 53, 18), (12, 89, 24)])
def test_larger_sets(top, unseen, fitting):
    position = y.Position([(4, 2)], [(1, 0)], 7, top)
    assert position.boneyard == y.Boneyard(unseen, fitting, unseen - 7)


def random_position(seed):
    """A position with seven unseen tiles: few enough to try every hand and every shuffle."""
    rng = Random(seed)
    pool = rng.sample(y.domino_set(4), 15)
    line = [pool.pop()]
    while len(line) < 5 and (tile := next((t for t in pool if line[-1][1] in t), None)):
        pool.remove(tile)
        line.append((line[-1][1], sum(tile) - line[-1][1]))
    if seed % 2:  # leave the player stuck, if the tiles allow
        pool.sort(key=lambda tile: not {line[0][0], line[-1][1]} & set(tile))
    unseen, hand = pool[:7], pool[7:]
    return line, hand, unseen, rng.randint(1, 5), rng.sample(unseen, rng.randint(0, 2))


def every_deal(unseen, opponent, known):
    for held in combinations([tile for tile in unseen if tile not in known], opponent):
        for boneyard in permutations([tile for tile in unseen if tile not in held]):
            yield held, boneyard


def turn(hand, boneyard, ends, rule):
    """Whether the player passes, and how many tiles they draw."""
    hand, pile, drawn = list(hand), list(boneyard[: RULES[rule]]), 0
    while not (playable := any(set(tile) & set(ends) for tile in hand)) and pile:
        hand.append(pile.pop(0))
        drawn += 1
    return not playable, drawn


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values))


@pytest.mark.parametrize("seed", range(24))
def test_every_probability_against_enumeration(seed):
    line, hand, unseen, opponent, known = random_position(seed)
    position = y.Position(line, hand, opponent, top=4, not_with_opponent=known)
    deals, ends = list(every_deal(unseen, opponent, known)), (line[0][0], line[-1][1])
    assert position.draw_fits() == mean(bool(set(yard[0]) & set(ends)) for _, yard in deals)
    assert {move.tile for move in position.moves()} == {t for t in hand if set(t) & set(ends)}
    for rule in RULES:
        passes, drawn = zip(*(turn(hand, yard, ends, rule) for _, yard in deals), strict=True)
        spread = {n: Fraction(count, len(deals)) for n, count in Counter(drawn).items()}
        assert position.draw(rule) == (mean(passes), spread, mean(drawn))
        for move in position.moves(rule):
            stuck = mean(turn(*deal, move.ends, "knock")[0] for deal in deals)
            assert move.opponent_stuck == stuck
            assert move.opponent_draws == mean(turn(*deal, move.ends, rule)[1] for deal in deals)


def test_the_enumeration_meets_stuck_players_and_free_ones():
    positions = [y.Position(*random_position(seed)[:2], 1, top=4) for seed in range(24)]
    assert 6 <= sum(not position.moves() for position in positions) <= 18


@pytest.mark.parametrize(
    ("line", "tile", "moves"),
    [
        ([], "5-5", {(5, 5): 2}),
        ([], "6-3", {(6, 3): 3}),
        ([], "0-0", {(0, 0): 0}),
        (["4-4"], "2-4", {(2, 4): 2, (4, 2): 2}),
        (["6-6", "6-4"], "4-3", {(6, 3): 8}),
        (["5-5", "5-4"], "4-4", {(5, 4): 6}),
        (["5-5", "5-1", "1-3", "3-5"], "5-4", {(4, 5): 3, (5, 4): 0}),
    ],
)
def test_fives_and_threes(line, tile, moves):
    assert {move.ends: move.points for move in y.Position(line, [tile], 5).moves()} == moves


def test_tiles_as_people_write_them():
    forms = [(4, 2), [2, 4], "4-2", "2|4", " 4 - 2 ", "[4|2]", "4–2"]
    assert len({tuple(y.Position(["4-4"], [form], 6).moves()) for form in forms}) == 1


def test_an_empty_boneyard():
    position = y.Position(["1-1"], [], 2, top=1)
    assert position.draw_fits() == 0 and position.draw() == (1, {0: 1}, 0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hand": ["2-4"]}, "only one 4-2, but it is in line and in hand"),
        ({"not_with_opponent": ["1-6"]}, "only one 6-1"),
        ({"line": ["4-2", "4-4"]}, "broken between 4-2 and 4-4"),
        ({"hand": ["7-1"]}, "tile 7-1"),
        ({"hand": ["42"]}, "'42' is not a tile"),
        ({"hand": "4-1"}, "as a list"),
        ({"opponent": 21}, "from 0 to 20, not 21"),
    ],
)
def test_impossible_positions(change, message):
    with pytest.raises(ValueError, match=message):
        y.Position(**{"line": ["4-2"], "hand": HAND, "opponent": 6} | change)
