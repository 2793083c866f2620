"""The student's version of a homework, as nbgrader would release it, made without nbgrader."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lecture6._support.sources import NOTEBOOKS

# A comment, where nbgrader's own stub raises, so that only a test cell can stop a blank notebook.
CODE_STUB = "# YOUR CODE HERE"
TEXT_STUB = "YOUR ANSWER HERE"

MARK = re.compile(r"(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_WRITTEN_UNDER_STUB = re.compile(rf"^( *){CODE_STUB}.*\n\s*^\1(?!marker\.sign) *\S", re.M)

Cell = dict[str, Any]


def sources() -> list[Path]:
    """The source notebooks, which hold the solutions and the hidden tests."""
    return sorted((NOTEBOOKS / "homework").glob("*.ipynb"))


def student_version(source: bytes) -> bytes:
    """One notebook, with no solution, hidden test, marking scheme or output."""
    notebook = json.loads(source)
    notebook.get("metadata", {}).pop("widgets", None)  # whose state is output too
    for cell in notebook["cells"]:
        _clear(cell)
    return (json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()


def is_answered(notebook: dict[str, Any]) -> bool:
    """Whether this is a student's version in which someone has since written an answer."""
    answers = [cell for cell in notebook["cells"] if role(cell).get("solution")]
    if any("BEGIN SOLUTION" in "".join(cell["source"]) for cell in answers):
        return False
    return any(_was_released(cell) and not is_unanswered(cell) for cell in answers)


def _clear(cell: Cell) -> None:
    kind, text = role(cell), "".join(cell["source"])
    stub = CODE_STUB if cell["cell_type"] == "code" else TEXT_STUB
    cleared = without_regions(text, stub)
    if kind.get("solution") and "BEGIN SOLUTION" not in text and not is_unanswered(cell):
        cleared = stub  # with no marks, the whole cell is the answer
    cell["source"] = cleared.splitlines(keepends=True)
    if cell["cell_type"] == "code":
        cell.update(outputs=[], execution_count=None)
    drop_unused_pictures(cell)
    if kind:
        cell["metadata"].update(deletable=False, editable=bool(kind.get("solution")))
    if kind.get("solution"):
        kind["checksum"] = _checksum(cell)


def drop_unused_pictures(cell: Cell) -> None:
    """A picture that was pasted into an answer is stored beside the text, and would outlive it."""
    for name in list(cell.get("attachments", {})):
        if f"attachment:{name}" not in unquote("".join(cell["source"])):
            del cell["attachments"][name]


def without_regions(text: str, stub: str = CODE_STUB) -> str:
    """A solution gives way to the stub, and the other marked regions to nothing."""
    kept: list[str] = []
    inside: list[str] = []
    for line in text.split("\n"):
        edge, region = mark.groups() if (mark := MARK.search(line)) else ("", "")
        if edge == "BEGIN" and region not in inside:
            if region == "SOLUTION" and not inside:
                kept.append(line.removesuffix(line.lstrip()) + stub)
            inside.append(region)
        elif edge == "END" and inside[-1:] == [region]:
            inside.pop()
        elif edge:
            raise ValueError(f"a cell has {edge} {region} without its partner")
        elif not inside:
            kept.append(line)
    if inside:
        raise ValueError(f"a cell has BEGIN {inside[-1]} without its partner")
    return "\n".join(kept)


def role(cell: Cell) -> dict[str, Any]:
    """What nbgrader knows of a cell: its id, and whether it is an answer, a test or locked."""
    said = cell.get("metadata", {}).get("nbgrader")
    return said if isinstance(said, dict) else {}  # a student's notebook may hold anything


def grade_id(cell: Cell) -> str:
    """nbgrader's name for a cell, or "" if it has none."""
    return str(role(cell).get("grade_id") or "")


def _was_released(cell: Cell) -> bool:
    return "checksum" in role(cell) or cell["metadata"].get("deletable") is False


def is_unanswered(cell: Cell) -> bool:
    """Whether an answer's cell is as it was released. The stub alone does not show that."""
    if "checksum" in role(cell):
        return role(cell)["checksum"] == _checksum(cell)
    text = "".join(cell["source"])  # lecture6 0.2 released its cells with no checksum
    bare = CODE_STUB in text and not _WRITTEN_UNDER_STUB.search(text)
    return _was_released(cell) and (bare or text == TEXT_STUB)


def _checksum(cell: Cell) -> str:
    """nbgrader's checksum of an answer's cell, so that its releases and ours are known alike."""
    kind = role(cell)
    graded = bool(kind.get("grade"))
    parts = ["".join(cell["source"]), cell["cell_type"], graded, True, False, kind.get("grade_id")]
    parts += [float(kind.get("points") or 0)] * graded
    return hashlib.md5("".join(map(str, parts)).encode(), usedforsecurity=False).hexdigest()
