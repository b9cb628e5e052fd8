"""What holds for the library as a whole: its private names, its examples and its errors."""

import ast
import doctest
import inspect
import pkgutil
import subprocess
import sys
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

import pytest

import yahtzee_lib as y
import yahtzee_lib.display as show
from yahtzee_lib import _progress

HOME = Path(y.__file__).parents[1]
SOURCES = HOME.glob("yahtzee_*/*/**/*.py")
TREES = {path.relative_to(HOME): ast.parse(path.read_bytes()) for path in SOURCES}


def imports(path):
    package = ".".join(path.parent.parts)
    for node in ast.walk(TREES[path]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_no_module_uses_a_private_name_of_another():
    def private_attributes(tree):
        return [
            node
            for node in ast.walk(tree)
            if isinstance(node, ast.Attribute) and node.attr[0] == "_" and node.attr[-1] != "_"
        ]

    own = [node for tree in TREES.values() for node in private_attributes(tree)]
    ours = {node.attr for node in own if ast.unparse(node.value) == "self"}
    for path, tree in TREES.items():
        found = private_attributes(tree)
        here = {node.attr for node in found if ast.unparse(node.value) == "self"}
        assert {node.attr for node in found} & ours <= here, path
        names = [name.rpartition(".")[2] for name in imports(path) if "yahtzee_" in name]
        assert [name for name in names if name.startswith("_")] == [], path


def test_importing_the_library_loads_nothing_heavy():
    code = "import sys, yahtzee_lib.course; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "yahtzee_lib" in loaded
    assert not {"numba", "matplotlib", "ipywidgets", "tqdm"} & set(loaded)


def test_every_example_runs_after_the_two_imports_of_the_reference():
    runner = doctest.DocTestRunner()
    for module in pkgutil.walk_packages(y.__path__, "yahtzee_lib."):
        names = {"y": y, "show": show}
        for example in doctest.DocTestFinder().find(import_module(module.name), globs=names):
            runner.run(example)
    assert runner.tries > 30 and runner.failures == 0


@pytest.mark.parametrize(
    ("job", "doing"),
    [
        (lambda: y.Chase(4, 7).expected_rolls(), "Eliminating"),
        (lambda: y.Chase().within(9), "Stepping"),
        (lambda: y.Chase().chain.fundamental_matrix, "Inverting"),
        (lambda: y.Distribution.of([1, 2]).sum_of(3), "Adding"),
        (lambda: y.best_turn(sum, dice=2), "Averaging"),
    ],
)
def test_a_long_job_shows_its_progress(job, doing, monkeypatch, capsys):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    quiet = job()
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(_progress, "DELAY", 0)
    assert repr(job()) == repr(quiet) and doing in capsys.readouterr().err


def calls():
    """Public functions, each with arguments that it accepts."""
    game, position = y.solve(y.YATZY.only("chance")), y.Position(["4-4"], ["4-1"], 3)
    chain, table, turn = y.Chase(3).chain, y.KeepTable(2, 3), y.best_turn(sum, dice=1)
    die = y.Distribution.of([1, 2])
    return [
        (y.Distribution, {1: 2}),
        (y.Distribution.of, [1]),
        (die.p, 1),
        (die.given, bool),
        (die.map, abs),
        (die.__add__, die),
        (die.sum_of, 2),
        *((method, die) for method in (die.__sub__, die.__mul__, die.__pow__, die.__truediv__)),
        *((method, 1) for method in (die.cdf, die.quantile, die.sample, die.maximum)),
        (y.Distribution.joint, die, die),
        (y.MarkovChain, [[1]]),
        (chain.after, 2, 0),
        (chain.path, 2, 0),
        (chain.hitting_probability, 0, 3),
        (chain.lump, abs),
        (y.AbsorbingChain, {0: {1: 1}}),
        (chain.absorbed_within, 2, 0),
        (chain.absorption_probabilities, 0),
        (y.Chase, 3, 4),
        (y.Chase().p, 0, 2),
        (y.Boneyard, 9, 3, 4),
        (y.Position, ["4-4"], ["4-1"], 3, 6, []),
        (position.draw, "knock"),
        (y.domino_set, 6),
        (table.outcomes, [1]),
        (y.best_turn, sum, 2, 1, 6),
        (turn.best_keep, [1], 1),
        (y.Rules, y.YATZY.boxes, 50, 63, "none", 0),
        (y.YATZY.score, "chance", [1] * 5),
        (y.YATZY.with_box, "chance", max, 5),
        (y.solve, game.rules),
        (y.load_solution, "no such file", game.rules),
        (game.options, [1] * 5, 2, None, 0, False, 20),
        (game.chance_of, 20, None, 0, False),
        (game.outcome_from, ["chance"], 0, False),
        (game.best_move, None),
        (y.estimate, [1, 2]),
        (y.simulate_chase, 2, 2, 2),
        (y.simulate_draws, 2, ["4-1"], [4], 1),
        (y.simulate_fives_and_threes, len, len, 1, 7),
        (y.simulate_strategy, game.best_move, game, 2),
    ]


def test_nonsense_gets_a_result_or_a_value_error():
    raw = []
    for function, *good in calls():
        for junk in (None, "abc", -1, 2.5, [], [None], [[1, "x"]], {1: 2}, object()):
            tries = [([*good[:i], junk, *good[i + 1 :]], {}) for i in range(len(good))]
            if "seed" in inspect.signature(function).parameters:
                tries.append((good, {"seed": junk}))
            for arguments, options in tries:
                try:
                    function(*arguments, **options)
                except Exception as error:
                    if type(error) is not ValueError or "literal" in str(error):
                        raw.append((function.__name__, junk, error))
    assert raw == []
