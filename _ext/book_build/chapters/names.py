"""Check that nothing relies on a name that an exercise has set, or that the reader cannot see.

A reader may skip an exercise, or put their own code in its place, and an author may move it. So
an exercise may use the chapter's names and its own, and nothing else may use its own.
And code that is shown may not use a name from a cell whose code is not.
"""

import ast
from collections.abc import Iterator

from .source import Cell, SourceError

FUNCTIONS = ast.FunctionDef | ast.ClassDef | ast.Lambda
SCOPES = FUNCTIONS | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Names:
    """Which cell last set each name, as the cells run in order."""

    def __init__(self) -> None:
        self.set_by: dict[str, Cell] = {}
        self.needs: dict[str, set[str]] = {}  # the names that a function reads when it is called
        self.drawn_from: list[tuple[str, Cell, int]] = []

    def run(self, statement: ast.stmt, cell: Cell) -> None:
        """Follow a statement, and raise an error if it uses another's name."""
        is_definition = isinstance(statement, FUNCTIONS)
        functions = (node for node in ast.walk(statement) if isinstance(node, FUNCTIONS))
        later = {name for node in functions for name, is_set in _uses(node) if not is_set}
        for name, is_set in _uses(statement):
            if is_set:
                self.set_by[name], self.needs[name] = cell, later
                continue
            self._read(name, cell, statement.lineno)
            if cell.hides_code and not cell.exercise and name in later:
                self.drawn_from.append((name, cell, statement.lineno))
        for node in ast.walk(statement) if cell.exercise and not is_definition else ():
            if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
                self.set_by[ast.unparse(node.value)] = cell  # to set p[5, 5] is to change p

    def finish(self) -> None:
        """In a notebook, a slider can call its function after every cell has run."""
        for use in self.drawn_from:
            self._read(*use)

    def _read(self, name: str, cell: Cell, line: int) -> None:
        is_shown = cell.is_code and not cell.hides_code
        if is_shown and name in self.set_by and self.set_by[name].hides_code:
            problem = f"The reader sees this, but not the cell that sets {name}."
            raise SourceError(cell.path, line, problem)
        waiting, seen = [name], set()
        while waiting:
            seen.add(name := waiting.pop())
            owner = self.set_by[name].exercise if name in self.set_by else None
            if owner not in (None, cell.exercise):
                problem = f"This needs {name}, which was last set by {owner}."
                raise SourceError(cell.path, line, problem)
            waiting += self.needs.get(name, set()) - seen


def _uses(node: ast.AST) -> Iterator[tuple[str, bool]]:
    """Each global name, and whether it is set or read, in the order that Python meets them."""
    if isinstance(node, ast.Name):
        yield node.id, isinstance(node.ctx, ast.Store)
        return
    if isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0], True
    if isinstance(node, ast.AugAssign):
        yield from ((name, False) for name, _ in _uses(node.target))
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.NamedExpr | ast.For):
        first = node.iter if isinstance(node, ast.For) else node.value
        children.sort(key=lambda child: child is not first)
    uses = [use for child in children for use in _uses(child)]
    if isinstance(node, SCOPES):
        own = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
        own |= {name for name, is_set in uses if is_set}
        uses = [use for use in uses if use[0] not in own]
    yield from uses
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name, True
