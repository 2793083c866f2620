"""Releasing a source notebook: its `marker.record` lines give way to what they recorded."""

import ast
import hashlib
import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lecture6._support.sources import NOTEBOOKS
from lecture6.homework.student import Cell, role, student_version
from lecture6.homework.upgrade import upgrade_source

# Those of the built-in homework, by its code, so that a student's first start runs nothing.
STORED = NOTEBOOKS / "homework" / "recordings.json"
_RECORDS = re.compile(r"^[^#\n]*\bmarker\.record(_twin)?\(", re.M)
_TELL = "print(__import__('json').dumps(marker.recorded))"

Recording = dict[str, str]  # what one line recorded, as `Marker.recorded` holds it


def for_students(source: bytes, folder: Path | None) -> bytes:
    """The student's version, with its recordings. With no `folder` to run in, no code is run."""
    notebook = json.loads(source)
    upgrade_source(notebook)
    if texts := _code_to_run(notebook["cells"]):
        stored = json.loads(STORED.read_bytes()) if STORED.exists() else {}
        if not (recordings := stored.get(code_checksum(notebook["cells"]))):
            if folder is None:
                raise ValueError(
                    "its tests are recorded by running its code, which is never done for a zip "
                    "or an address. Use the course's folder, or the course.zip that is published"
                )
            recordings = _run(texts, folder)
        for cell, text, _ in versions(notebook["cells"], recordings):
            cell["source"] = text
    return student_version(json.dumps(notebook).encode())


def record(cells: list[Cell], folder: Path) -> list[Recording]:
    """Run what is needed of a source notebook, in that folder, and give what it records."""
    texts = _code_to_run(cells)
    return _run(texts, folder) if texts else []


def code_checksum(cells: list[Cell]) -> str:
    """It changes with any code that the recordings could depend on."""
    return hashlib.sha256(json.dumps(_code_to_run(cells)).encode()).hexdigest()


def versions(cells: list[Cell], recordings: list[Recording]) -> Iterator[tuple[Cell, str, str]]:
    """Each cell that changes, with its text for students, still to be cleared, and for grading."""
    remaining = iter(recordings)
    left_out = {made["draws"]: made["left_out"] for made in recordings if made.get("left_out")}
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        text = original = "".join(cell["source"])
        for name, bits in left_out.items():
            if re.search(rf"\bmarker\.ask\(\s*{name}\b", text):
                text = f'marker.leave_out("{name}", "{bits}")\n{text}'
        shown, graded = text.split("\n"), text.split("\n")
        calls = [(*call, next(remaining)) for call in _calls(text)]
        for answer, lines, begin, made in reversed(calls):
            hidden = made.get("hidden")  # a twin has none, since it earns no marks
            graded[lines] = [f'marker.check({answer}, "{hidden}")'] if hidden else []
            shown[begin] = f'marker.check({answer}, "{made["visible"]}")\n{shown[begin]}'
        if calls or text != original:
            yield cell, "\n".join(shown), "\n".join(graded)


def _calls(text: str) -> Iterator[tuple[str, slice, int]]:
    """For each recording: the answer, the call's lines, and the line where the hiding begins."""
    if not _RECORDS.search(text):
        return
    try:
        statements = [line for line in ast.parse(text).body if isinstance(line, ast.Expr)]
    except SyntaxError as error:
        raise ValueError(f"a cell with marker.record must be plain Python: {error}") from None
    found, lines = 0, text.split("\n")
    for line in statements:
        match line.value:
            case ast.Call(ast.Attribute(ast.Name("marker"), "record" | "record_twin"), [first, *_]):
                marks = [i for i in range(line.lineno) if "HIDDEN TESTS" in lines[i]]
                if marks and "BEGIN" in lines[marks[-1]]:
                    found += 1
                    yield ast.unparse(first), slice(line.lineno - 1, line.end_lineno), marks[-1]
    if found != len(_RECORDS.findall(text)):
        raise ValueError(
            "marker.record must come after ### BEGIN HIDDEN TESTS, and not be indented"
        )


def _code_to_run(cells: list[Cell]) -> list[str]:
    """The code up to the last recording, less the tests that record nothing, which may be slow."""
    texts = [
        text
        for cell in cells
        if cell["cell_type"] == "code"
        if _RECORDS.search(text := "".join(cell["source"])) or not role(cell).get("grade")
    ]
    return texts[: max((i + 1 for i, text in enumerate(texts) if [*_calls(text)]), default=0)]


def _run(texts: list[str], folder: Path) -> list[Recording]:
    # These are slow to import, and a student's start seldom needs them.
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
    from nbformat.v4 import new_code_cell, new_notebook

    notebook: Any = new_notebook(cells=[new_code_cell(text) for text in [*texts, _TELL]])
    this_python = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, this_python, timeout=300)
    # A set's order must not vary, or students would be sent a correction at every start.
    settings = os.environ | {"PYTHONHASHSEED": "0", "PYTHONDONTWRITEBYTECODE": "1"}
    try:
        client.execute(cleanup_kc=True, cwd=str(folder), env=settings, stderr=subprocess.DEVNULL)
    except CellExecutionError as error:
        said = f"{error.ename}: {error.evalue}".rstrip(".")
        raise ValueError(f"running it to record its tests gave {said}") from None
    except (CellTimeoutError, DeadKernelError):
        raise ValueError("the kernel hung or died while its tests were recorded") from None
    return json.loads("".join(output.get("text", "") for output in notebook.cells[-1].outputs))
