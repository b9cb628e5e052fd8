"""Run a job's cells in a kernel with nbgrader, and log each cell as it starts and ends.

The runner starts this as a program in a scratch folder, and watches the log.
"""

import json
import os
import sys
import threading
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.preprocessors import Execute
from traitlets.config import Config

from .marking import MIME
from .processes import end_all

MAX_FILE = 200 * 10**6


class Logged(Execute):
    """nbgrader's executor, keeping only marks and errors from the output."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        self.event: dict[str, Any] = {"cell": cell.metadata.label}
        self._log({**self.event, "started": True})
        done = super().preprocess_cell(cell, resources, index)
        for output in cell.outputs:
            if output.output_type == "error":
                self.event["error"] = [output.ename, output.evalue[:300]]
        self._log(self.event)
        return done

    def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> Any:
        if mark := msg["content"].get("data", {}).get(MIME):
            self.event["mark"] = mark
        if msg["msg_type"] == "error":
            return super().output(outs, msg, display_id, cell_index)
        return None

    def _log(self, event: dict[str, Any]) -> None:
        with open("log", "a", encoding="utf-8") as log:
            print(json.dumps(event), file=log)


def _stop_with_the_grader(tag: str) -> None:
    os.read(sys.stdin.fileno(), 1)  # returns only when the grader has gone
    end_all(tag)
    os._exit(1)


def main() -> None:
    threading.Thread(target=_stop_with_the_grader, args=[sys.argv[1]], daemon=True).start()
    config = Config()
    if os.name == "posix":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE, MAX_FILE))
        config.KernelManager.transport = "ipc"  # kernels that start together can race for a port
        config.KernelManager.ip = str(Path("kernel").absolute())
    cells = [
        new_code_cell(source, metadata={"label": label, "seconds": seconds})
        for label, source, seconds in json.loads(Path("job").read_text(encoding="utf-8"))
    ]
    Path("work").mkdir()
    executor = Logged(
        config=config, kernel_name="python3", timeout_func=lambda cell: cell.metadata.seconds
    )
    executor.preprocess(new_notebook(cells=cells), {"metadata": {"path": "work"}})


if __name__ == "__main__":
    main()
