"""Reading what was handed in, and telling which homework each notebook answers."""

import ast
import json
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from lecture6._support.wording import some
from lecture6._support.zips import unzipped
from lecture6.homework.student import grade_id, role, student_version

MOST_BYTES = 500 * 2**20  # for a whole class, unpacked
_CLUTTER = {"__MACOSX", ".ipynb_checkpoints", ".DS_Store", "Thumbs.db", "desktop.ini"}
_SIGNED = re.compile(
    r"^(?:student_id *(?:: *\w+ *)?=|marker\.sign\() *"
    r"""("(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'|\d+)""",
    re.M,
)
_UNREADABLE = (ValueError, KeyError, TypeError, AttributeError, RecursionError)


class Handed(NamedTuple):
    """A notebook that was handed in as `name`, and the source notebook that it answers."""

    name: str
    content: bytes
    source: Path
    signed: str


def read_files(handed: Path, lines: list[str]) -> dict[str, bytes]:
    """Every file in a folder or a zip, by name. Nothing is unpacked onto the disk."""
    paths = [p for p in sorted(handed.rglob("*")) if p.is_file()] if handed.is_dir() else [handed]
    try:
        if sum(path.stat().st_size for path in paths) > MOST_BYTES:
            raise OverflowError
        if handed.is_dir():
            return {path.relative_to(handed).as_posix(): path.read_bytes() for path in paths}
        files, faults = unzipped(handed.read_bytes(), MOST_BYTES)
    except OverflowError:
        advice = "Unpack it, and collect its notebooks a part at a time."
        raise ValueError(
            f"{handed} holds more than {MOST_BYTES >> 20} MB, the limit. {advice}"
        ) from None
    except ValueError:
        raise ValueError(
            f"{handed} is neither a folder nor a whole zip. Download it again."
        ) from None
    lines += [f"Not placed: {name}. It was not unpacked: {why}." for name, why in faults.items()]
    return files


def recognised(
    folder: Path, homework: str, files: dict[str, bytes], lines: list[str]
) -> list[Handed]:
    """The files that answer this homework. A notebook is known by the ids of its cells."""
    sources = {path: _ids(_cells(path.read_bytes())) for path in folder.glob("source/*/*.ipynb")}
    if homework not in (known := sorted({path.parent.name for path in sources})):
        advice = f"Here are {', '.join(known)}." if known else "Run this in your grading folder."
        raise ValueError(f"There is no notebook in source/{homework}. {advice}")
    found, refused = [], defaultdict(list)
    for name, content in files.items():
        if _CLUTTER & {*name.split("/")}:
            continue
        try:
            cells = _cells(content)
            ids, signed = _ids(cells), _signature(cells)
        except _UNREADABLE:
            damaged = name.lower().endswith(".ipynb")
            refused["A damaged notebook" if damaged else "Not a notebook"].append(name)
            continue
        # Homeworks made from one template share ids, so a tie goes to the one being collected.
        best = max(sources, key=lambda s: (_overlap(ids, sources[s]), s.parent.name == homework))
        if _overlap(ids, sources[best]) < 0.25:
            refused["No homework, or one whose cells have lost nbgrader's marks"].append(name)
        elif best.parent.name != homework:
            refused[f"An answer to {best.parent.name}"].append(name)
        else:
            # Notepad's byte-order mark would stop nbgrader.
            found.append(Handed(name, content.decode("utf-8-sig").encode(), best, signed))
    lines += [f"Not placed: {some(names)}. {why}." for why, names in refused.items()]
    return found


def work(content: bytes) -> object:
    """What a student wrote or pasted, which running and saving the notebook do not change."""
    try:
        return [
            (grade_id(c), c.cell_type, c.source, c.get("attachments") or {})
            for c in _cells(content)
        ]
    except _UNREADABLE:
        return content


def answered(content: bytes, source: Path) -> int:
    """How many answers' cells have been written in. A signature is no answer."""
    blank = _blank(source.read_bytes())
    texts, ids = {_unsigned(cell) for cell in blank} | {""}, {cell.get("id") for cell in blank}
    answers = _ids([cell for cell in blank if role(cell).get("solution")])
    new = [cell for cell in _cells(content) if _unsigned(cell) not in texts]
    added = any(not grade_id(cell) and cell.get("id") not in ids for cell in new)
    return len(_ids(new) & answers) or int(added)


@cache
def _blank(source: bytes) -> list[Any]:
    return _cells(student_version(source))


def _cells(content: bytes) -> list[Any]:
    return list(nbformat.v4.to_notebook(json.loads(content.decode("utf-8-sig"))).cells)


def _ids(cells: list[Any]) -> set[str]:
    return set(map(grade_id, cells)) - {""}


def _overlap(ids: set[str], source: set[str]) -> float:
    return len(ids & source) / (len(ids | source) or 1)


def _unsigned(cell: Any) -> str:
    lines = [
        line
        for line in cell.source.splitlines()
        if not re.match(r"student_id|marker\.sign| *# YOUR CODE", line)
    ]
    return " ".join(" ".join(lines).split())


def _signature(cells: list[Any]) -> str:
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    try:
        return str(ast.literal_eval(['""', *_SIGNED.findall(code)][-1])).strip()
    except (SyntaxError, ValueError):  # as 007 is, so that the cell never ran
        return ""
