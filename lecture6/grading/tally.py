"""The class's mistakes, read from the notebooks that nbgrader has graded."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple, TypeVar

from lecture6._support.wording import printable, some
from lecture6.grading.scores import folders, is_graded

Example = TypeVar("Example")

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


def commonest(made: Iterable[Mapping[str, Example]]) -> list[tuple[int, Example]]:
    """For each mistake, how many students made it and one example; commonest first.

    `made` holds, for each student, an example of each of their mistakes, by its id.
    """
    students = list(made)
    example = {mistake: shown for own in students for mistake, shown in own.items()}
    counts = Counter(mistake for own in students for mistake in own)
    return [(number, example[mistake]) for mistake, number in counts.most_common()]


def graded(folder: Path) -> list[Path]:
    """The notebooks that nbgrader has finished grading."""
    paths = sorted(folder.glob("autograded/*/*/*.ipynb"))
    return [path for path in paths if is_graded(*folders(folder, *path.parts[-3:-1]))]


def tally(folder: Path, faults: list[str] | None = None) -> list[Row]:
    """A row for each mistake. In an assignment, the exercise that most got wrong comes first.

    Work that is not graded, or only half, is left out, and named in `faults`.
    """
    paths = graded(folder)
    if not paths:
        raise ValueError(
            f"DIR was {folder}, which has no graded notebooks. "
            "Name the course folder, and run nbgrader autograde there first."
        )
    begun = [*folder.glob("submitted/*/*/"), *folder.glob("autograded/*/*/")]
    left = sorted({path.parts[-2:] for path in begun} - {path.parts[-3:-1] for path in paths})
    if left and faults is not None:
        names = some([f"{student} ({homework})" for student, homework in left])
        faults.append(f"Not graded, and so left out: {names}. Run nbgrader autograde.")
    results = defaultdict(list)  # for each exercise, each student's failure or None
    for path in paths:
        for exercise, outputs in _tests(path):
            results[path.parent.name, exercise].append(_failure(outputs))
    order = sorted(results, key=lambda key: (key[0], -sum(map(bool, results[key]))))
    return [
        Row(*key, mistake, students, len(results[key]), _MEANINGS.get(mistake, message))
        for key in order
        for students, (mistake, message) in commonest({f[0]: f} for f in results[key] if f)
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
