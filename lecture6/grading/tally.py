"""The class's mistakes, read from the notebooks that nbgrader has graded."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple

from lecture6._support.wording import printable, some
from lecture6.grading.scores import folders, is_graded
from lecture6.homework.student import grade_id, role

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
    """The notebooks that nbgrader has finished grading."""
    paths = sorted(folder.glob("autograded/*/*/*.ipynb"))
    return [path for path in paths if is_graded(*folders(folder, *path.parts[-3:-1]))]


def tally(folder: Path, faults: list[str] | None = None) -> list[Row]:
    """A row for each mistake. In an assignment, the exercise that most got wrong comes first.

    Work that is not graded, or only half, is left out, and named in `faults`.
    """
    paths = graded(folder)
    begun = [*folder.glob("submitted/*/*/"), *folder.glob("autograded/*/*/")]
    left = sorted({path.parts[-2:] for path in begun} - {path.parts[-3:-1] for path in paths})
    if left and faults is not None:
        names = some([f"{student} ({homework})" for student, homework in left])
        faults.append(f"Not graded, and so left out: {names}. Run nbgrader autograde.")
    results = defaultdict(list)  # for each exercise, each student's mistake or ""
    meanings = {}
    for path in paths:
        for exercise, outputs in _tests(path):
            key, (mistake, message) = (path.parent.name, exercise), _failure(outputs)
            results[key].append(mistake)
            meanings[key, mistake] = _MEANINGS.get(mistake, message)
    return [
        Row(*key, mistake, students, len(results[key]), meanings[key, mistake])
        for key in sorted(results, key=lambda key: (key[0], -sum(map(bool, results[key]))))
        for mistake, students in Counter(filter(None, results[key])).most_common()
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
        if role(cell).get("grade") and not role(cell).get("solution") and "outputs" in cell:
            yield grade_id(cell), cell["outputs"]


def _failure(outputs: list[Any]) -> tuple[str, str]:
    """The id and the first line of what cost a test cell its marks, both "" if nothing did."""
    errors = [output for output in outputs if output["output_type"] == "error"]
    if any(error["ename"] == "CellTimeoutError" for error in errors):
        return "timeout", ""
    if errors:
        name, value = errors[0]["ename"], errors[0]["evalue"]
        if name == "NotYet" and (named := _NAMED.match(value)):
            return named[1], named[2]
        return name, value.partition("\n")[0]
    return "stderr" if any(output.get("name") == "stderr" for output in outputs) else "", ""
