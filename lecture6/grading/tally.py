"""The class's mistakes, read from the notebooks that nbgrader has graded."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple

from lecture6._support.wording import printable

_NAMED = re.compile(r"\[(\w+)\] ([^\n]*)")  # how marking.NotYet words itself
_MEANINGS = {
    "blank": "No answer was given.",
    "other": "Wrong, in a way that has no name.",
    "timeout": "The cell ran out of time.",
    "stderr": "The cell wrote to stderr, which nbgrader counts as failing.",
}


class Row(NamedTuple):
    """How many `students`, `out_of` those who were tested, made one mistake in one exercise."""

    assignment: str
    exercise: str
    mistake: str
    students: int
    out_of: int
    meaning: str


def graded(folder: Path) -> list[Path]:
    """The notebooks that nbgrader has graded."""
    return sorted(folder.glob("autograded/*/*/*.ipynb"))


def tally(folder: Path, faults: list[str] | None = None) -> list[Row]:
    """A row for each mistake. In an assignment, the exercise that most got wrong comes first.

    A damaged notebook adds a line to `faults`, or raises if there is no such list.
    """
    paths = graded(folder)
    if not paths:
        raise ValueError(
            f"DIR was {folder}, which has no graded notebooks. "
            "Name the course folder, and run nbgrader autograde there first."
        )
    tested: Counter[tuple[str, str]] = Counter()
    made: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    meanings = {}
    for path in paths:
        try:
            results = [(exercise, _failure(outputs)) for exercise, outputs in _tests(path)]
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            fault = f"{path} is not a notebook. Grade it again, with --force."
            if faults is None:
                raise ValueError(fault) from None
            faults.append(fault)
            continue
        for exercise, failure in results:
            key = path.parent.name, exercise
            tested[key] += 1
            if failure:
                mistake, message = failure
                made[key][mistake] += 1
                meanings[key, mistake] = _MEANINGS.get(mistake, message)
    return [
        Row(*key, mistake, students, tested[key], meanings[key, mistake])
        for key in sorted(made, key=lambda key: (key[0], -made[key].total()))
        for mistake, students in made[key].most_common()
    ]


def report(rows: list[Row]) -> str:
    """The rows as text for a terminal."""
    lines = []
    for (assignment, exercise), group in groupby(rows, lambda row: row[:2]):
        mistakes = list(group)
        wrong = f"{sum(row.students for row in mistakes)} of {mistakes[0].out_of} lost the marks"
        lines.append(f"{assignment} {exercise}: {wrong}")
        lines += [f"{r.students:5}  {r.mistake}: {shorten(r.meaning, 150)}" for r in mistakes]
    return "\n".join(map(printable, lines)) or "Every test passed."


def _tests(path: Path) -> Iterator[tuple[str, list[Any]]]:
    """The name and the outputs of each test cell."""
    for cell in json.loads(path.read_bytes())["cells"]:
        role = cell["metadata"].get("nbgrader", {})
        if role.get("grade") and not role.get("solution") and cell["cell_type"] == "code":
            yield role["grade_id"], cell["outputs"]


def _failure(outputs: list[Any]) -> tuple[str, str] | None:
    """The id and the first line of what cost a test cell its marks, or None if nothing did."""
    errors = [output for output in outputs if output["output_type"] == "error"]
    if any(error["ename"] == "CellTimeoutError" for error in errors):
        return "timeout", ""
    if errors:
        name, value = errors[0]["ename"], errors[0]["evalue"]
        if name == "NotYet" and (named := _NAMED.match(value)):
            return named[1], named[2]
        return name, value.partition("\n")[0]
    return ("stderr", "") if any(output.get("name") == "stderr" for output in outputs) else None
