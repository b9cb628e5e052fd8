"""Fetch Pyodide, the browser's wheels and JupyterLite, each pinned by version and hash."""

import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path

from ..caching import made

HERE = Path(__file__).parent
PYODIDE = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PLATFORMS = ["pyemscripten_2026_0_wasm32", "manylinux2014_x86_64"]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
PINNED = ["--no-deps", "--require-hashes", "--only-binary=:all:", "--requirement"]


def pyodide(cache: Path) -> Path:
    """Pyodide's core, from its npm package."""

    def fetch(folder: Path) -> None:
        npm = [shutil.which("npm") or "npm", "pack", "--loglevel=error", f"pyodide@{PYODIDE}"]
        subprocess.run(npm, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        [package] = folder.glob("*.tgz")
        if sha256(package.read_bytes()).hexdigest() != PYODIDE_SHA256:
            raise ValueError(f"{package} is not the file that {__file__} pins.")
        with tarfile.open(package) as archive:
            archive.extractall(folder, filter="data")

    return made(cache / "pyodide", [Path(__file__)], fetch) / "package"


def wheels(cache: Path) -> Path:
    """The packages that run in the browser."""
    target = ["--python-version=3.14", *(f"--platform={platform}" for platform in PLATFORMS)]
    pins = HERE / "browser.txt"
    command: list[str | Path] = [*PIP, "download", *target, *PINNED, pins]
    return made(cache / "wheels", [pins], lambda to: subprocess.check_call([*command, "-d", to]))


def tools(cache: Path) -> Path:
    """JupyterLite and its kernel, in a folder of their own."""
    pins = HERE / "tools.txt"
    command: list[str | Path] = [*PIP, "install", "--root-user-action=ignore", *PINNED, pins]
    return made(cache / "tools", [pins], lambda to: subprocess.check_call([*command, "-t", to]))


def kernel_extension(cache: Path) -> Path:
    """The kernel's extension, which brings some wheels of its own."""
    return tools(cache) / "share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension"
