"""The tools' arithmetic, in Node, against Python's."""

import gzip
import json
from base64 import b64decode
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from sampling import sampled

import yahtzee_lib as y
from yahtzee_lib.display.tools.export import about_dominoes, about_game
from yahtzee_lib.dominoes.moves import placements
from yahtzee_lib.dominoes.position import draw_limits
from yahtzee_lib.scorecard.card import Card

MOVES = """(rules, table, positions) => {
  const solved = new ylModules.solved.Solved(rules, table);
  return positions.map((position) => solved.moves(...position));
}"""
AIMED = """(rules, table, positions) => {
  const solved = new ylModules.solved.Solved(rules, table);
  return positions.map(([card, roll, rerolls, need]) =>
    [solved.chanceOf(card, need), solved.movesFor(card, roll, rerolls, need)]);
}"""
COUNTS = """(table, positions) => positions.map((position) => {
  const { drawFits, passes, meanDraws, moves } = ylModules.counting.count(table, position);
  const written = moves.map((m) => [m.tile, m.ends, m.points, `${m.stuck}`, `${m.draws}`, m.line]);
  return [[drawFits, passes, meanDraws].map(String), written];
})"""
ROLLS = """(seeds) => {
  const solved = { emptyCard: { open: ["chance"] } };
  return seeds.map((seed) => ylModules.replay.replay(solved, seed, [[]]).roll);
}"""


def unpacked(game):
    about = dict(about_game(game))
    packed = b64decode(about.pop("table").partition(",")[2])
    return about, json.loads(gzip.decompress(packed)), len(packed)


def random_position(rules, rng, most=None):
    """Any card that a game could reach. One roll in three is five alike."""
    names = rng.sample(rules.box_names, rng.randint(1, most or len(rules.boxes)))
    card = Card(rules, rules.read_boxes(names))
    scored = card.yahtzee_filled and rng.random() < 0.5
    card = card._replace(upper=rng.choice(sorted(card.subtotals)), yahtzee_scored=scored)
    roll = rng.choices(range(1, 7), k=5) if rng.random() < 2 / 3 else [rng.randint(1, 6)] * 5
    return card, roll, rng.randint(0, 2)


def for_the_script(positions):
    return [
        [{"open": card.open_boxes, "upper": card.upper, "scored": card.yahtzee_scored}, *turn]
        for card, *turn in positions
    ]


def jokers_in_agreeing_positions(node, game, count):
    rng, (about, table, size) = Random(14), unpacked(game)
    assert size < 3_000_000
    positions = [random_position(game.rules, rng) for _ in range(count)]
    answers = node("tools/solved", MOVES, about, table, for_the_script(positions))
    for (card, roll, rerolls), moves in zip(positions, answers, strict=True):
        options = {option.move: option for option in game.options(roll, rerolls, *card[1:])}
        theirs = {move.get("box") or tuple(move["keep"]): move for move in moves}
        assert len(moves) == len(options) and theirs.keys() == options.keys()
        for name, move in theirs.items():
            assert abs(move["value"] - options[name].value) < 0.001
            assert abs(move["loss"] - options[name].loss) < 0.001
        assert [move["loss"] for move in moves] == sorted(move["loss"] for move in moves)
        for box, entry in card.entries(tuple(sorted(roll))).items():
            move, (left, *points) = theirs[box], card.write(entry)
            assert [move["points"], move["upperBonus"], move["yahtzeeBonus"]] == points
            assert move["extra"] == entry.extra_yahtzee
            assert move["left"] == {
                "open": list(left.open_boxes),
                "upper": left.upper,
                "scored": left.yahtzee_scored and game.rules.yahtzee_bonus > 0,
            }
    return sum(any(move.get("wild") for move in moves) for moves in answers)


@pytest.mark.slow
@pytest.mark.parametrize("name", sampled(["forced", "free", "yatzy"], always=["forced"]))
def test_every_move_has_pythons_value(node, solved, name):
    jokers = jokers_in_agreeing_positions(node, solved(name), 3_000)
    assert jokers == 0 if name == "yatzy" else jokers > 100


@pytest.mark.slow
@pytest.mark.parametrize("name", sampled(["forced", "free", "yatzy"], always=["forced"]))
def test_every_move_has_pythons_chance_of_a_need(node, solved, name):
    game, rng, in_doubt = solved(name), Random(15), 0
    cases = [random_position(game.rules, rng, most=3) for _ in range(150)]
    positions = [(*case, rng.randint(0, rng.choice([40, 80, 250]))) for case in cases]
    answers = node("tools/solved", AIMED, *unpacked(game)[:2], for_the_script(positions))
    for (card, roll, rerolls, need), (chance, moves) in zip(positions, answers, strict=True):
        options = game.options(roll, rerolls, *card[1:], need=need)
        theirs = {move.get("box") or tuple(move["keep"]): move["chance"] for move in moves}
        assert theirs == pytest.approx({o.move: o.value for o in options}, rel=1e-9, abs=0)
        assert list(theirs.values()) == sorted(theirs.values(), reverse=True)
        assert chance == pytest.approx(game.chance_of(need, *card[1:]), rel=1e-9, abs=0)
        in_doubt += 0 < chance < 1
    assert in_doubt > 60


def test_house_rules_need_no_change_to_the_script(node):
    rules = replace(y.YAHTZEE, upper_threshold=20, upper_bonus=9, yahtzee_bonus=7)
    rules = rules.only("twos", "fives", "full_house", "yahtzee").with_box("odd, or so", max, 40)
    assert jokers_in_agreeing_positions(node, y.solve(rules), 200) > 5


def random_table(rng):
    pile, line = rng.sample(y.domino_set(6), 28), ()
    for tile in pile[: rng.randint(0, 28)]:
        if lines := placements(line, tile):
            line = rng.choice(lines)
            pile.remove(tile)
    if rng.random() < 0.5 and line:  # a hand with nothing to play
        pile.sort(key=lambda tile: line[0][0] in tile or line[-1][1] in tile)
    hand, rest = pile[: (size := rng.randint(0, 7))], pile[size:]
    known = rng.sample(rest, rng.choice([0, rng.randint(0, len(rest))]))
    return {
        "line": line,
        "hand": hand,
        "known": known,
        "opponent": rng.randint(0, len(rest) - len(known)),
        "rule": rng.choice(list(draw_limits(0))),
    }


def test_the_domino_counts_are_exactly_pythons(node):
    rng = Random(14)
    tables = [random_table(rng) for _ in range(2_000)]
    answers, drawing = node("tools/counting", COUNTS, about_dominoes(), tables), 0
    for table, ((fits, *draw), moves) in zip(tables, answers, strict=True):
        position = y.Position(table["line"], table["hand"], table["opponent"], 6, table["known"])
        expected = [
            [*move[:3], str(move.opponent_stuck), str(move.opponent_draws), move.line]
            for move in position.moves(table["rule"])
        ]
        assert fits == str(position.draw_fits()) and moves == json.loads(json.dumps(expected))
        if not moves:
            passes, _, mean = position.draw(table["rule"])
            assert draw == [str(passes), str(mean)]
            drawing += 1
    assert 500 < drawing < 1_500


def test_a_games_dice_are_fair(node):
    rolls = node("tools/replay", ROLLS, [str(seed) for seed in range(36_000)])
    for first in range(5):
        for second in range(first):
            pairs = Counter((roll[first], roll[second]) for roll in rolls)
            misfit = sum((count - 1_000) ** 2 / 1_000 for count in pairs.values())
            assert len(pairs) == 36 and misfit < 75  # chi-squared passes 75 once in 10,000 tries
    assert 10 < sum(len(set(roll)) == 1 for roll in rolls) < 50  # the mean is 27.8
