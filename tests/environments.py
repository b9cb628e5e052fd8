"""New Python environments, which share the one slow installation of NumPy, Numba and the rest."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
INSTALL = ("install", "-c", ROOT / "constraints.txt")
PACKAGED = ("yahtzee_lib", "yahtzee_course", "pyproject.toml", "_toc.yml", "README.md", "LICENSE")


def run(*command, folder, **variables):
    # Most of what pip installs here is never imported, so it need not be compiled.
    environment = os.environ | {"PIP_COMPILE": "0", "PYTHONDONTWRITEBYTECODE": ""} | variables
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def ok(*command, folder, **variables):
    status, output = run(*command, folder=folder, **variables)
    assert status == 0, output
    return output


def copy_of(names, folder):
    """These files and folders of the repository, in another folder."""
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder / name)
    return folder


def install_the_wheel(home):
    """Make an environment that has the wheel and what that needs, and nothing else."""
    source, programs = copy_of(PACKAGED, home / "source"), home / "env/bin"
    ok(sys.executable, "-m", "build", "--wheel", "--no-isolation", folder=source)
    ok(sys.executable, "-m", "venv", "env", folder=home)
    ok(programs / "pip", *INSTALL, *source.glob("dist/*.whl"), folder=home)


def without_the_library(programs, folder, *options):
    """The programs of a new environment, with links to all the packages of another but ours."""
    ok(sys.executable, "-m", "venv", "--without-pip", *options, folder, folder=folder.parent)
    [old], [new] = (home.glob("lib/*/site-packages") for home in (programs.parent, folder))
    # The widgets are left out too, since part of them is installed outside that folder.
    ignore = shutil.ignore_patterns("yahtzee_*", "ipywidgets*", "widgetsnb*", "jupyterlab_widgets*")
    shutil.copytree(old, new, ignore=ignore, copy_function=os.link, dirs_exist_ok=True)
    _copy_programs([programs / "pip"], folder)
    return folder / "bin"


def like_this_one(folder):
    """The programs of a new environment, with links to all of the running one but our packages."""
    ok(sys.executable, "-m", "venv", "--without-pip", folder, folder=folder.parent)
    here = Path(sys.prefix)
    [old], [new] = (home.glob("lib/*/site-packages") for home in (here, folder))
    for package in old.iterdir():
        if "yahtzee" not in package.name:
            (new / package.name).symlink_to(package)
    for name in ("share", "etc"):
        (folder / name).symlink_to(here / name)
    _copy_programs([here / "bin/pip", *here.glob("bin/jupyter*")], folder)
    return folder / "bin"


def _copy_programs(programs, folder):
    """Each names its environment's Python in its first lines."""
    for old in programs:
        new = folder / "bin" / old.name
        new.write_text(old.read_text().replace(str(old.parent), str(new.parent)))
        new.chmod(0o755)
