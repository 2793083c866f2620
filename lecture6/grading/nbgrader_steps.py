"""What a course's nbgrader_config.py adds to nbgrader. Only this module needs nbgrader."""

from pathlib import Path
from typing import Any
from uuid import uuid4

import nbformat
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import Autograde
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor

from lecture6.data.export import write_csv
from lecture6.homework.student import CODE_STUB, TEXT_STUB, student_version

_COLUMNS = (
    *("assignment", "student_id", "last_name", "first_name", "email", "timestamp"),
    *("raw_score", "late_submission_penalty", "score", "max_score", "needs_manual_grade"),
)


def configure(c: Any) -> None:
    """Fill in nbgrader's configuration object."""
    c.ClearSolutions.code_stub = {"python": CODE_STUB}
    c.ClearSolutions.text_stub = TEXT_STUB
    usual = Autograde.class_traits()["sanitize_preprocessors"].default()
    c.Autograde.sanitize_preprocessors = [UnmarkCopies, RestoreCells, *usual]
    c.ExportApp.plugin_class = SafeCsv


class UnmarkCopies(NbGraderPreprocessor):
    """Makes an ordinary cell of one that was duplicated, or pasted in from another homework.

    A copy carries nbgrader's metadata with it, and nbgrader then refuses the whole notebook.
    Of two cells with one id, the later is graded.
    """

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        where = resources["nbgrader"]
        with Gradebook(where["db_url"]) as gradebook:
            source = gradebook.find_notebook(where["notebook"], where["assignment"])
            expected = {cell.name for cell in source.source_cells}
        for cell in reversed(nb.cells):
            name = cell.metadata.get("nbgrader", {}).get("grade_id")
            if name in expected:
                expected.remove(name)
            else:
                cell.metadata.pop("nbgrader", None)
        return nb, resources


class RestoreCells(NbGraderPreprocessor):
    """Puts back a test cell that was deleted, and finds a written answer that went astray.

    nbgrader would give 0 for either, and tell nobody.
    """

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        where, course = resources["nbgrader"], CourseDirectory(config=self.config)
        folder = Path(course.format_path(course.source_directory, ".", where["assignment"]))
        source = (folder / f"{where['notebook']}.ipynb").read_bytes()
        released = nbformat.reads(student_version(source).decode(), 4).cells
        _restore(nb, released)
        for stub in (cell for cell in released if _is_written_answer(cell)):
            answer = next(cell for cell in nb.cells if _name(cell) == _name(stub))
            if answer.source == stub.source and (found := _strays(nb.cells, answer, released)):
                answer.source = "\n\n".join(["*Found outside the answer's cell:*", *found])
        return nb, resources


def _name(cell: Any) -> str | None:
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def _is_written_answer(cell: Any) -> bool:
    role = cell.metadata.get("nbgrader", {})
    return bool(role.get("grade") and role.get("solution"))


def _restore(nb: Any, released: list[Any]) -> None:
    """A missing cell goes as late as it can, since the answer may be in a cell that was added."""
    place = len(nb.cells)
    for cell in reversed([cell for cell in released if _name(cell)]):
        names = [_name(present) for present in nb.cells]
        if _name(cell) in names:
            place = names.index(_name(cell))
        elif _is_written_answer(cell) or not cell.metadata.nbgrader.get("solution"):
            restored = nbformat.from_dict({key: cell[key] for key in cell if key != "id"})
            if nb.nbformat_minor >= 5:
                restored.id = uuid4().hex
            # The cell that sets things up comes before everything that the student wrote.
            first = cell is next(filter(_name, released))
            nb.cells.insert(0 if first else place, restored)


def _strays(cells: list[Any], answer: Any, released: list[Any]) -> list[str]:
    """What a student added beside this answer's cell, and any prose that they added elsewhere."""
    texts, ids = {cell.source for cell in released}, {cell.get("id") for cell in released}
    at = next(i for i, cell in enumerate(cells) if cell is answer)
    marked = [i for i, cell in enumerate(cells) if _name(cell) and i != at]
    start = max((i for i in marked if i < at), default=-1)
    end = min((i for i in marked if i > at), default=len(cells))
    return [
        f"```\n{cell.source}\n```" if cell.cell_type == "code" else cell.source
        for i, cell in enumerate(cells)
        if cell.source.strip() and cell.source not in texts and not _name(cell)
        if start < i < end or (cell.cell_type != "code" and cell.get("id", "") not in ids)
    ]


class SafeCsv(ExportPlugin):
    """A grades file in which a name stays text. nbgrader's own neither quotes nor escapes."""

    def export(self, gradebook: Gradebook) -> None:
        rows = [
            _row(gradebook, assignment, student)
            for assignment in gradebook.assignments
            if not self.assignment or assignment.name in map(str, self.assignment)
            for student in gradebook.students
            if not self.student or student.id in map(str, self.student)
        ]
        path = write_csv(self.to or "grades.csv", _COLUMNS, rows, overwrite=True)
        self.log.info("Exported grades to %s", path)


def _row(gradebook: Gradebook, assignment: Any, student: Any) -> list[object]:
    who = [assignment.name, student.id, student.last_name, student.first_name, student.email]
    try:
        work = gradebook.find_submission(assignment.name, student.id)
    except MissingEntry:
        return [*who, None, 0.0, 0.0, 0.0, assignment.max_score, False]
    penalty = work.late_submission_penalty
    scores = [work.score, penalty, max(0.0, work.score - penalty), assignment.max_score]
    return [*who, work.timestamp, *scores, work.needs_manual_grade]
