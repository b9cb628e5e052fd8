"""Time the Yatzy solver against yatzy-solver, one thread each, and measure its memory."""

import json
import os
import resource
import subprocess
import sys
from collections.abc import Callable
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

REPEATS = 5


def seconds(job: Callable[[], object]) -> float:
    start = perf_counter()
    job()
    return perf_counter() - start


def measure(job: str) -> dict[str, float]:
    """Each job has a process to itself, so that its peak memory is its own."""
    if job == "theirs":
        import yatzy_solver

        variant = yatzy_solver.Variant("yatzy-scandinavian")
        runs = [seconds(lambda: yatzy_solver.Solver.build(variant)) for _ in range(REPEATS)]
        return {"seconds": median(runs)}
    if job == "numpy":
        sys.modules["numba"] = None  # type: ignore[assignment]
    import yahtzee_lib as y

    compiling = seconds(lambda: y.solve(y.YATZY.only("chance")))
    if job == "ours":
        time = median(seconds(lambda: y.solve(y.YATZY)) for _ in range(REPEATS))
    elif job == "numpy":
        time = seconds(lambda: y.solve(y.YATZY))
    else:
        game = y.solve(getattr(y, job))
        time = seconds(lambda: game.outcome)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
    return {"seconds": time, "compiling": compiling, "MB": megabytes}


def run(job: str, threads: int = 1) -> dict[str, float]:
    with TemporaryDirectory() as cache:  # empty, so that compilation is really measured
        settings = dict.fromkeys(["NUMBA_NUM_THREADS", "RAYON_NUM_THREADS"], str(threads))
        env = os.environ | settings | {"NUMBA_CACHE_DIR": cache, "TQDM_DISABLE": "1"}
        return json.loads(subprocess.check_output([sys.executable, __file__, job], env=env))


def main() -> None:
    ours, theirs, cores = run("ours"), run("theirs"), os.cpu_count() or 1
    print(f"yahtzee_lib, one thread: {ours['seconds']:.2f} s, peak {ours['MB']:.0f} MB (goal 500)")
    print(f"yatzy-solver, one thread: {theirs['seconds']:.2f} s")
    print(f"ratio: {theirs['seconds'] / ours['seconds']:.1f} (goal 16)")
    print(f"compilation, not included: {ours['compiling']:.1f} s")
    print(f"speed-up on {cores} cores: {ours['seconds'] / run('ours', cores)['seconds']:.1f}")
    print(f"without Numba: {run('numpy')['seconds']:.0f} s")
    for rules in ("YATZY", "YAHTZEE"):
        found = run(rules)
        print(f"{rules} distribution, compilation included: {found['seconds']:.0f} s, ", end="")
        print(f"peak {found['MB']:.0f} MB (goal 1,500)")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(measure(sys.argv[1])))
    else:
        main()
