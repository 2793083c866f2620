"""The student's version of each homework, as nbgrader would release it, made without nbgrader."""

import json
import re
from pathlib import Path
from typing import Any

from lecture6._support.sources import NOTEBOOKS

# A comment, where nbgrader's own stub raises, so that only a test cell can stop a blank notebook.
CODE_STUB = "# YOUR CODE HERE"
TEXT_STUB = "YOUR ANSWER HERE"

_SOLUTION = re.compile(r"^( *)[^\n]*BEGIN SOLUTION.*?END SOLUTION[^\n]*", re.M | re.S)
_HIDDEN = re.compile(r"\n?^[^\n]*BEGIN HIDDEN TESTS.*?END HIDDEN TESTS[^\n]*", re.M | re.S)
_MARKER = re.compile(r"(BEGIN|END) (SOLUTION|HIDDEN TESTS)")


def sources() -> list[Path]:
    """The source notebooks, which hold the solutions and the hidden tests."""
    return sorted((NOTEBOOKS / "homework").glob("*.ipynb"))


def student_version(source: bytes) -> bytes:
    """One notebook, with no solution, hidden test or output."""
    notebook = json.loads(source)
    for cell in notebook["cells"]:
        _clear(cell)
    return (json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()


def _clear(cell: dict[str, Any]) -> None:
    role, text = cell["metadata"].get("nbgrader", {}), "".join(cell["source"])
    stub = CODE_STUB if cell["cell_type"] == "code" else TEXT_STUB
    text, regions = _SOLUTION.subn(rf"\1{stub}", _HIDDEN.sub("", text))
    if unpaired := _MARKER.search(text):
        raise ValueError(f"A homework cell has {unpaired[0]} without its partner. Add the other.")
    # With no marks, the whole cell is the answer, unless it has been cleared already.
    if role.get("solution") and not regions and stub not in text:
        text = stub
    cell["source"] = text.splitlines(keepends=True)
    if cell["cell_type"] == "code":
        cell.update(outputs=[], execution_count=None)
    if role:
        cell["metadata"].update(deletable=False, editable=bool(role.get("solution")))
