import json
import shutil
import subprocess

import pytest

from yahtzee_lib.display.assets import HOME, as_script, modules_for


@pytest.fixture(scope="session")
def node(cannot_run):
    """Call a JavaScript function in Node, after one of the library's modules."""
    if not shutil.which("node"):
        cannot_run("The scripts' tests need Node.js.")

    def call(module, function, *given):
        program = [
            *map(as_script, modules_for(HOME / f"{module}.js")),
            f"const given = JSON.parse({json.dumps(json.dumps(given))});",
            f"console.log(JSON.stringify(({function})(...given)));",
        ]
        return json.loads(subprocess.check_output(["node"], input="\n".join(program).encode()))

    return call
