"""Which exercises each notebook in a folder sets. Notebooks are read, and never run."""

import ast
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

# A folder that holds one of these is another course, a site, a grading folder or an environment.
_NOT_LESSONS = (".lecture6.json", "index.html", "nbgrader_config.py", "pyvenv.cfg")


class Lesson(NamedTuple):
    """A notebook, and the name and title of each of its exercises. A title may be unknown: "".

    `core` names those that come before the cell tagged end-of-core, if it has one.
    """

    path: Path
    title: str
    exercises: dict[str, str]
    core: tuple[str, ...] = ()


def lessons_in(folder: Path | None) -> list[Lesson]:
    """The notebooks in a course folder, in order. One that cannot be read has no exercises.

    Of a lesson and the corrections that were put beside it, only the newest is given.
    """
    paths = sorted(_notebooks(folder, depth=3) if folder else [], key=_in_order)
    return [_lesson(path) for path in {p.with_name(uncorrected(p.name)): p for p in paths}.values()]


def uncorrected(name: str) -> str:
    """The name of the notebook that this one corrects, or else its own."""
    return re.sub(r"_updated(_\d+)?(?=\.ipynb$)", "", name)


def _notebooks(folder: Path, depth: int) -> Iterator[Path]:
    yield from folder.glob("[!.]*.ipynb")
    for inner in folder.glob("[!.]*/") if depth else ():
        apart = any(os.path.exists(inner / name) for name in _NOT_LESSONS)
        if not apart and inner.name not in ("private", "class"):  # decks borrow lessons' cards
            yield from _notebooks(inner, depth - 1)


def _in_order(path: Path) -> str:
    """So that week2 comes before week10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.with_suffix("").as_posix())


def _lesson(path: Path) -> Lesson:
    title = ""
    exercises: dict[str, str] = {}
    core: tuple[str, ...] = ()
    try:
        for cell in json.loads(path.read_bytes())["cells"]:
            source = "".join(cell["source"])
            if "end-of-core" in cell.get("metadata", {}).get("tags", ()):
                core = tuple(exercises)
            if cell["cell_type"] == "code":
                for name, words in [*_written_in(source), *_shown_by(cell)]:
                    exercises[name] = words or exercises.get(name, "")
            elif heading := re.match(r"\s*# (.+)", source):
                title = title or heading[1].strip()
            if "nbgrader" in cell.get("metadata", {}):  # a homework, which is marked elsewhere
                return Lesson(path, title or path.stem, {})
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        pass
    return Lesson(path, title or path.stem, exercises, core)


def _written_in(source: str) -> Iterator[tuple[str, str]]:
    """Each `check("name")`, and each exercise that the cell defines."""
    try:
        calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    except SyntaxError:  # a magic, or an answer that is half written
        yield from ((name, "") for name in re.findall(r"""^check\(["'](\w+)["']""", source, re.M))
        return
    for call in calls:
        function = ast.unparse(call.func).rpartition(".")[2]
        given = {k.arg: _text(k.value) for k in call.keywords}
        if function == "check" and call.args and _text(call.args[0]):
            yield _text(call.args[0]), ""
        elif function in ("Code", "Number", "Prediction", "Order") and given.get("name"):
            yield given["name"], given.get("title", "")


def _text(node: ast.expr) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _shown_by(cell: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The cards in a cell's stored output, which tell of exercises imported from a file."""
    for output in cell.get("outputs", []):
        if about := output.get("metadata", {}).get("lecture6"):
            yield about["exercise"], about["title"]
