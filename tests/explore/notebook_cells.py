"""A lesson's own cells, for the tests of what it claims."""

import json
from functools import cache
from pathlib import Path

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def cells(lesson, kind="code"):
    (path,) = NOTEBOOKS.glob(f"{lesson:02}_*.ipynb")
    found = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in found if cell["cell_type"] == kind]


@cache
def defined(lesson, *markers):
    """The names that the lesson's imports define, and then the cells that hold these markers."""
    names = {}
    for marker in ("import lecture6", *markers):
        (code,) = [code for code in cells(lesson) if marker in code]
        exec(code, names)
    return names
