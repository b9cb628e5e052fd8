"""Python for the browser: Pyodide, one bundle of trimmed packages, and the library."""

import gzip
import json
import re
import shutil
import subprocess
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import yahtzee_lib as y
from yahtzee_lib.solver.saving import name_for

from ..caching import copy_made, made
from . import fetching
from .fetching import HERE

RELEASE = f"https://cdn.jsdelivr.net/pyodide/v{fetching.PYODIDE}/full/"
UNUSED_WHEELS = ("jedi", "parso", "widgetsnbextension-3")
UNUSED_FILES = re.compile(
    r"/(tests|benchmarks|f2py|include)/|\.(pyi|pxd|a)$|linux-gnu\.so$|\.data/"
    r"|^pygments/lexers/(?!__init__|_mapping|python|diff|html|javascript|css|jvm|ruby|perl|shell"
    r"|markup|special|data|_css|_scheme|lisp|_cl_|textedit|_vim)"
)
# The games that the chapters solve, and whether they ask for the distribution of the score.
GAMES = [
    (y.YATZY, True),
    (y.YAHTZEE, True),
    (replace(y.YAHTZEE, joker="free"), True),
    (replace(y.YAHTZEE, joker="none", yahtzee_bonus=0), False),
    (replace(y.YAHTZEE, upper_bonus=0), False),
]


def write_runtime(cache: Path, library: Path, folder: Path) -> None:
    """All that start.mjs needs. ``library`` is the site's wheel."""
    core = fetching.pyodide(cache)
    inputs = [*HERE.glob("*.txt"), HERE / "fetching.py", Path(__file__), HERE / "compile.mjs"]
    bundle = made(cache / "bundle", sorted(inputs), lambda to: _bundle(cache, to))
    solver = sorted(Path(y.__file__).parent.glob("s*/**/*.py"))  # scorecard/ and solver/
    copy_made(made(cache / "solutions", [*solver, Path(__file__)], _solve), folder)
    files = [HERE / "start.mjs", core / "pyodide.mjs", core / "pyodide.asm.mjs", library]
    for path in [*files, *bundle.glob("[!.]*.*")]:
        shutil.copy(path, folder)
    with ZipFile(folder / library.name, "a") as wheel:
        solved = sorted(path.name for path in folder.glob("*.solution"))
        wheel.writestr("yahtzee_lib/_solved.txt", "\n".join(solved))
    lock = json.loads((core / "pyodide-lock.json").read_text())
    ours = [_entry("numpy", folder / "packages.zip"), _entry("yahtzee-lib", folder / library.name)]
    lock["packages"] = _matplotlib(lock["packages"]) | {entry["name"]: entry for entry in ours}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def _bundle(cache: Path, folder: Path) -> None:
    core, tree = fetching.pyodide(cache), folder / "tree"
    kernel = fetching.kernel_extension(cache) / "static/pypi"
    for path in [*fetching.wheels(cache).glob("*.whl"), *kernel.glob("*.whl")]:
        if not path.name.startswith(UNUSED_WHEELS):
            with ZipFile(path) as wheel:
                wheel.extractall(tree, [n for n in wheel.namelist() if not UNUSED_FILES.search(n)])
    subprocess.run(["node", HERE / "compile.mjs", core, folder], check=True)
    with ZipFile(folder / "packages.zip", "w", ZIP_DEFLATED, compresslevel=9) as packages:
        for path in sorted(tree.rglob("*")):
            packages.write(path, path.relative_to(tree))
    shutil.rmtree(tree)
    wasm = (core / "pyodide.asm.wasm").read_bytes()
    (folder / "pyodide.asm.wasm.bin").write_bytes(gzip.compress(wasm, mtime=0))


def _solve(folder: Path) -> None:
    for rules, with_outcome in GAMES:
        game = y.solve(rules)
        if with_outcome:
            _ = game.outcome
        game.save(folder / name_for(rules))


def _entry(name: str, path: Path) -> dict:
    """The bundle goes by NumPy's name, which is the one that Matplotlib asks for."""
    digest = sha256(path.read_bytes()).hexdigest()
    # With its hash in its name, a browser cannot mix this edition's file with the last one's.
    renamed = path.rename(path.with_name(f"{digest[:12]}-{name}.zip"))
    return {
        "name": name,
        "version": "0",
        "file_name": renamed.name,
        "sha256": digest,
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }


def _matplotlib(packages: dict[str, dict]) -> dict[str, dict]:
    """Matplotlib and all that it needs. Only Pyodide's own release has them."""
    found, waiting = {}, ["matplotlib"]
    while waiting:
        entry = packages[name := waiting.pop()]
        found[name] = entry | {"file_name": RELEASE + entry["file_name"]}
        waiting += set(entry["depends"]) - found.keys()
    return found
