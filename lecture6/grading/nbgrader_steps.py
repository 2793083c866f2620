"""What a course's nbgrader_config.py adds to nbgrader."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.converters.base import BaseConverter, NbGraderException
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import Execute, NbGraderPreprocessor, SaveCells
from nbgrader.utils import is_locked, rmtree

from lecture6._support.wording import some
from lecture6.course.private import NEAR_MISS
from lecture6.data.export import write_csv
from lecture6.grading.execution import RunTests
from lecture6.grading.rebuilding import Rebuild
from lecture6.grading.scores import is_graded
from lecture6.homework import release, upgrade
from lecture6.homework.student import (
    CODE_STUB,
    MARK,
    TEXT_STUB,
    drop_unused_pictures,
    without_regions,
)

_COLUMNS = (
    *("assignment", "student_id", "last_name", "first_name", "email", "timestamp"),
    *("raw_score", "late_submission_penalty", "score", "max_score", "needs_manual_grade"),
)


def configure(c: Any) -> None:
    """Fill in nbgrader's configuration object."""
    c.ClearSolutions.code_stub = {"python": CODE_STUB}
    c.ClearSolutions.text_stub = TEXT_STUB
    steps = _usual(GenerateAssignment)
    steps.insert(steps.index(SaveCells) + 1, ShowRecordings)
    c.GenerateAssignment.preprocessors = [Record, *steps, CheckRelease]
    c.Autograde.sanitize_preprocessors = [Rebuild, *_usual(Autograde, "sanitize_preprocessors")]
    steps = _usual(Autograde, "autograde_preprocessors")
    c.Autograde.autograde_preprocessors = [RunTests if s is Execute else s for s in steps]
    c.GenerateFeedback.preprocessors = [CheckFeedback, *_usual(GenerateFeedback)]
    c.ExportApp.plugin_class = SafeCsv
    Autograde.convert_notebooks = _grade_the_rest  # nbgrader has no setting for what it skips


def _usual(converter: Any, steps: str = "preprocessors") -> list[Any]:
    return list(converter.class_traits()[steps].default())


def _grade_the_rest(autograde: Any) -> None:
    """nbgrader skips any student who has a folder in autograded/, even if it was stopped there."""
    course, failed = autograde.coursedir, []
    for submitted, notebooks in sorted(autograde.assignments.items()):
        where = autograde.init_single_notebook_resources(notebooks[0])["nbgrader"]
        student, homework = where["student"], where["assignment"]
        _refuse_old_tests(autograde, homework)
        with _lock(Path(course.root, ".locks", homework, student)) as ours:
            if not ours:
                autograde.log.info("Skipping %s, whom another run is grading", student)
                continue
            graded, *others = _folders(course, student, homework)
            if graded.exists() and course.notebook_id == "*" and not is_graded(graded, *others):
                rmtree(str(graded))
            autograde.assignments = {submitted: notebooks}
            try:
                BaseConverter.convert_notebooks(autograde)
            except NbGraderException:
                failed.append(f"{student} ({homework})")
    if failed:
        message = f"No score for {some(failed)}. The reasons are above; the rest are graded."
        autograde.log.error(message)
        raise NbGraderException(message)


def _refuse_old_tests(autograde: Any, homework: str) -> None:
    """They would all fail, and every student would get 0."""
    with Gradebook(autograde.coursedir.db_url) as gradebook:
        notebooks = [n for a in gradebook.assignments if a.name == homework for n in a.notebooks]
        if any(upgrade.names_an_old_test(c.source) for n in notebooks for c in n.source_cells):
            autograde.log.error(message := upgrade.GRADERS_STEP.format(homework))
            raise NbGraderException(message)


@contextmanager
def _lock(path: Path) -> Iterator[bool]:
    """Whether we got it. SQLite's lock works on every system, and ends when its process does."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=0)) as lock:
        try:
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        yield lock.in_transaction


def _folders(course: Any, student: str, homework: str) -> list[Path]:
    """The arguments of `is_graded`, wherever this course keeps them."""
    stages = [course.autograded_directory, course.submitted_directory]
    paths = [course.format_path(stage, student, homework) for stage in stages]
    return [*map(Path, paths), Path(course.format_path(course.source_directory, ".", homework))]


class Record(NbGraderPreprocessor):
    """The cells that nbgrader stores for grading get the recordings with the hidden cases."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        upgrade.upgrade_source(nb)
        recordings = release.record(nb.cells, Path(resources["metadata"]["path"]))
        for cell, shown, graded in release.versions(nb.cells, recordings):
            cell["source"], cell["metadata"]["for_students"] = graded, shown
        return nb, resources


class ShowRecordings(NbGraderPreprocessor):
    """Once they are stored, the cells get the students' recordings in place of those."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        if shown := cell.metadata.pop("for_students", None):
            cell.source = without_regions(shown)
        return cell, resources


class CheckRelease(NbGraderPreprocessor):
    """nbgrader would release a solution whose mark is mistyped, and a model answer's pictures."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        for line in cell.source.splitlines():
            if NEAR_MISS.search(line) or MARK.search(line):
                raise ValueError(
                    f"Cell {index + 1} would be released with the line {line!r}. "
                    "Write each mark exactly, as in ### BEGIN SOLUTION, and give it its partner."
                )
        drop_unused_pictures(cell)
        return cell, resources


class CheckFeedback(NbGraderPreprocessor):
    """Feedback is for graded work only, and leaves out the hidden tests, which hold solutions."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        student, homework = resources["nbgrader"]["student"], resources["nbgrader"]["assignment"]
        if not is_graded(*_folders(self.parent.parent.coursedir, student, homework)):
            raise ValueError(f"{student}'s {homework} is half graded. Run nbgrader autograde.")
        return super().preprocess(nb, resources)

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        if is_locked(cell) and (visible := without_regions(cell.source)) != cell.source:
            cell.source = visible
            for output in cell.get("outputs", []):
                if output.output_type == "error":  # a traceback quotes the lines round the error
                    output.traceback = output.traceback[-1:]
        return cell, resources


class SafeCsv(ExportPlugin):
    """A grades file in which a name stays text, and work that is not graded has no score."""

    def export(self, gradebook: Gradebook) -> None:
        rows = [
            _row(gradebook, self.parent.coursedir, assignment, student)
            for assignment in gradebook.assignments
            if not self.assignment or assignment.name in map(str, self.assignment)
            for student in gradebook.students
            if not self.student or student.id in map(str, self.student)
        ]
        path = write_csv(self.to or "grades.csv", _COLUMNS, rows, overwrite=True)
        self.log.info("Exported grades to %s", path)


def _row(gradebook: Gradebook, course: Any, assignment: Any, student: Any) -> list[object]:
    who = [assignment.name, student.id, student.last_name, student.first_name, student.email]
    try:
        work = gradebook.find_submission(assignment.name, student.id)
    except MissingEntry:
        work = None
    if work is None or not is_graded(*_folders(course, student.id, assignment.name)):
        return [*who, None, None, None, None, assignment.max_score, None]
    penalty = work.late_submission_penalty
    scores = [work.score, penalty, max(0.0, work.score - penalty), assignment.max_score]
    return [*who, work.timestamp, *scores, work.needs_manual_grade]
