"""From homework's format 1, in which homeworks 1 to 3 named tests that were in the package."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from lecture6._support.writing import write_whole
from lecture6.homework.student import Cell, grade_id, is_unanswered, role, sources

STUDENTS_STEP = (
    "This notebook is from an earlier lecture6, and its tests are now in a new version of it. "
    "Save it, and run marker.move_answers() in a new cell, to go on with your answers there. "
    "Or hand it in as it is: it is still marked."
)
GRADERS_STEP = (
    "{0} was released with an earlier lecture6, whose tests have moved. Release it again, which "
    "keeps every mark: nbgrader generate_assignment {0} --force"
)
# The start of the SHA-256 of each such cell, as we wrote it.
_AS_WE_WROTE_THEM = """
97f438dc afa848fe 347dd004 979546b4 c81333da 4c164b9b 63e813ec ad67733e 2248f60a 4ff020f7 80454eba
e5cab812 fdcbb2de b2fc4f1b b5170beb 05443ac8 4c3e9327 35d4e0e8 bd2bebc9 9f5f744a c66b893c 2f145bdf
db2b0c74 48ac83a0 7483e939 5fb05f57 2752fd8a d0bfcc53
"""


def names_an_old_test(text: str) -> bool:
    """Whether a cell asks the package for a test or a question that it no longer holds."""
    names = re.findall(r"""^[^#\n]*marker\.(?:test|ask)\(\s*["'](\w+)""", text, re.M)
    if not names:
        return False
    from lecture6.exercises import exercises  # slow, and seldom needed

    return not set(names) <= set(exercises())


def upgrade_source(notebook: dict[str, Any]) -> None:
    """Put today's text in each such cell of a source notebook, and in its answer's, in place."""
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    old = {grade_id(cell): text for cell in cells if names_an_old_test(text := _text(cell))}
    if not old or not any("BEGIN SOLUTION" in _text(cell) for cell in cells):
        return  # a student's version has nothing to record from
    built_in = (cell for path in sources() for cell in json.loads(path.read_bytes())["cells"])
    today = {grade_id(cell): _text(cell) for cell in built_in}
    for name, text in old.items():
        known = hashlib.sha256(text.encode()).hexdigest()[:8] in _AS_WE_WROTE_THEM
        if not (name and known and name in today):
            raise ValueError(
                f"the cell {name} names a test that is no longer in the package. Copy that test "
                "and its answer from the built-in homework, which `lecture6 new DIR` writes"
            )
    for cell in cells:
        if grade_id(cell).removesuffix("_answer") in old:
            cell["source"] = today[grade_id(cell)]
    notebook["metadata"].setdefault("lecture6", {})["homework_version"] = 2


def move_answers(folder: Path) -> list[str]:
    """Copy each old homework's answers into the blank new version beside it, and say so."""
    notebooks = {}
    for path in sorted(folder.glob("*.ipynb"), key=lambda path: -path.stat().st_mtime):
        try:
            notebook = json.loads(path.read_bytes())
            version = notebook["metadata"]["lecture6"]["homework_version"]
            notebooks[path] = version, notebook, {*map(grade_id, _answers(notebook))}
        except (OSError, ValueError, KeyError, TypeError):
            continue  # it is no homework
    lines = []
    for path, (version, new, ids) in notebooks.items():
        olds = [p for p, (v, _, theirs) in notebooks.items() if v < version and theirs & ids]
        if olds and all(map(is_unanswered, _answers(new))):
            _fill(new["cells"], notebooks[olds[0]][1]["cells"])
            write_whole(path, json.dumps(new, indent=1, ensure_ascii=False).encode())
            lines.append(f"Your answers in {olds[0].name} are now in {path.name}. Go on there.")
        elif olds:
            lines.append(f"{path.name} has answers already, and is left as it is. Go on there.")
    return lines or [
        "There is no new version of this homework beside it. Start lecture6 again, "
        "or put your instructor's new version in this folder; then run this again."
    ]


def _fill(cells: list[Cell], old: list[Cell]) -> None:
    """Answers go to the cells with their ids, and added cells after the cell that they followed."""
    ours = {grade_id(cell) or cell.get("id"): cell for cell in cells}
    place = 0
    for cell in old:
        if (mine := ours.pop(grade_id(cell) or cell.get("id"), None)) is None:
            cells.insert(place, cell)  # a second copy of an answer's cell is kept so too
            place += 1
            continue
        place = cells.index(mine) + 1
        if role(mine).get("solution"):
            twins = re.findall(r"^twin_\w+ = None.*\n", _text(mine), re.M)
            mine["source"] = "".join(twins) + _text(cell)
            if mine["cell_type"] == "markdown" and "attachments" in cell:
                mine["attachments"] = cell["attachments"]


def _answers(notebook: dict[str, Any]) -> list[Cell]:
    return [cell for cell in notebook["cells"] if role(cell).get("solution")]


def _text(cell: Cell) -> str:
    return "".join(cell["source"])
