"""What a course's nbgrader_config.py adds to nbgrader. Only this module needs nbgrader."""

from typing import Any

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import Autograde
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor

from lecture6.data.export import write_csv
from lecture6.homework.student import CODE_STUB, TEXT_STUB

_COLUMNS = (
    *("assignment", "student_id", "last_name", "first_name", "email", "timestamp"),
    *("raw_score", "late_submission_penalty", "score", "max_score", "needs_manual_grade"),
)


def configure(c: Any) -> None:
    """Fill in nbgrader's configuration object."""
    c.ClearSolutions.code_stub = {"python": CODE_STUB}
    c.ClearSolutions.text_stub = TEXT_STUB
    usual = Autograde.class_traits()["sanitize_preprocessors"].default()
    c.Autograde.sanitize_preprocessors = [UnmarkCopies, *usual]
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
