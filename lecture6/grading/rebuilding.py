"""The notebook that is graded: the instructor's cells, in their order, with the student's text.

Nothing else of a student's notebook is trusted. A tag could skip a test, which nbgrader counts
as a pass, and it gives 0 for a test that was deleted or moved, and tells nobody.
"""

from collections import defaultdict
from pathlib import Path
from typing import Any

import nbformat
from nbformat import v4
from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_grade, is_solution

from lecture6.homework.student import grade_id

_NEW = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}


class Rebuild(NbGraderPreprocessor):
    """Of two cells with one id the later is the answer, but a written answer is joined up."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        source, where = source_notebook(self, resources), resources["nbgrader"]
        with Gradebook(where["db_url"]) as gradebook:
            ours = _released(gradebook.find_notebook(where["notebook"], where["assignment"]))
        order = {grade_id(cell): i for i, cell in enumerate(source.cells)}
        ours.sort(key=lambda cell: order.get(grade_id(cell), -1))
        for cell in filter(_is_written, ours):
            _gather(cell, nb.cells, source.cells)
        return v4.new_notebook(cells=_merged(ours, nb.cells)), resources


def source_notebook(step: Any, resources: Any) -> Any:
    """The source of the notebook that one of nbgrader's steps is working on."""
    where, course = resources["nbgrader"], step.parent.parent.coursedir
    folder = Path(course.format_path(course.source_directory, ".", where["assignment"]))
    return nbformat.read(folder / f"{where['notebook']}.ipynb", 4)


def _released(notebook: Any) -> list[Any]:
    """The named cells as nbgrader stored them at release: hidden tests in, and solutions out."""
    points = {cell.name: cell.max_score for cell in [*notebook.grade_cells, *notebook.task_cells]}
    cells = []
    for stored in notebook.source_cells:
        role = {"schema_version": 3, "grade_id": stored.name, "locked": stored.locked}
        for kind in ("grade", "solution", "task"):
            role[kind] = any(c.name == stored.name for c in getattr(notebook, f"{kind}_cells"))
        if stored.name in points:
            role["points"] = points[stored.name]
        cells.append(_NEW[stored.cell_type](stored.source, metadata={"nbgrader": role}))
    return cells


def _merged(ours: list[Any], theirs: list[Any]) -> list[Any]:
    """An added cell stays after the cell that it followed, and before the answer that it led to."""
    places = {grade_id(cell): i for i, cell in enumerate(ours)}
    last = {grade_id(cell): i for i, cell in enumerate(theirs)}
    named = {last[name]: place for name, place in places.items() if name in last}
    answers = [(i, place) for i, place in sorted(named.items()) if is_solution(ours[place])]
    added = defaultdict(list)
    after = -1 if 0 in named.values() else 0  # the set-up, if it was deleted, goes back on top
    for i, cell in enumerate(theirs):
        place = places.get(grade_id(cell))
        if i in named:
            after = named[i]
            if is_solution(ours[after]) and not _is_written(ours[after]):
                ours[after].source = cell.source
        elif place is None or (is_solution(ours[place]) and not _is_written(ours[place])):
            next_answer = next((place for j, place in answers if j > i), len(ours))
            added[min(after, next_answer - 1)].append(_plain(cell))
    return added[-1] + [cell for i, own in enumerate(ours) for cell in [own, *added[i]]]


def _plain(cell: Any) -> Any:
    plain = _NEW.get(cell.cell_type, v4.new_raw_cell)(cell.source)
    if cell.cell_type == "markdown" and cell.get("attachments"):
        plain.attachments = cell.attachments
    return plain


def _is_written(cell: Any) -> bool:
    return bool(is_grade(cell) and is_solution(cell))


def _gather(answer: Any, theirs: list[Any], source: list[Any]) -> None:
    """Put every part of a written answer in its cell, which is the one that gets marked."""
    stub, name = answer.source, grade_id(answer)
    parts = [
        c for c in theirs if grade_id(c) == name and c.source.strip() not in ("", stub.strip())
    ]
    if answer.cell_type == "markdown":
        strays = _strays(name, theirs, source, anywhere=not parts)
        # Beside an answer that was written, code is an experiment, and no part of it.
        wanted = [*parts, *(c for c in strays if not parts or c.cell_type != "code")]
        parts = [cell for cell in theirs if any(cell is other for other in wanted)]
        if pictures := {k: v for c in parts for k, v in c.get("attachments", {}).items()}:
            answer.attachments = pictures
    fenced = answer.cell_type == "markdown"
    texts = [
        f"```\n{c.source}\n```"
        if fenced and c.cell_type == "code" and not grade_id(c)
        else c.source
        for c in parts
    ]
    answer.source = "\n\n".join(dict.fromkeys(texts)) or stub


def _strays(name: str, theirs: list[Any], source: list[Any], anywhere: bool) -> list[Any]:
    """What a student added beside this answer's cell, and perhaps any prose added elsewhere."""
    texts, ids = {cell.source for cell in source}, {cell.get("id") for cell in source}
    own = [i for i, cell in enumerate(theirs) if grade_id(cell) == name] or [len(theirs)]
    others = [i for i, cell in enumerate(theirs) if grade_id(cell) not in (name, "")]
    start = max((i for i in others if i < own[-1]), default=-1)
    end = min((i for i in others if i > own[-1]), default=len(theirs))
    return [
        cell
        for i, cell in enumerate(theirs)
        if cell.source.strip() and cell.source not in texts and not grade_id(cell)
        if start < i < end
        or (anywhere and cell.cell_type != "code" and cell.get("id", "") not in ids)
    ]
