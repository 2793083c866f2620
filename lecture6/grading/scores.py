"""Reading the marks that nbgrader has given."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lecture6.grading.canvas import Mark
from lecture6.homework.student import role


@contextmanager
def database(folder: Path) -> Iterator[Any]:
    """nbgrader's gradebook in a grading folder."""
    if not (folder / "gradebook.db").exists():
        raise ValueError("There is no gradebook.db here. Run this in your grading folder.")
    try:
        from nbgrader.api import Gradebook
    except ImportError:
        advice = "Run the command as python3 start.py COMMAND, which installs it."
        raise ValueError(f"This needs nbgrader. {advice}") from None
    with Gradebook(f"sqlite:///{folder.resolve() / 'gradebook.db'}") as gradebook:
        yield gradebook


def is_graded(graded: Path, submitted: Path, source: Path) -> bool:
    """Whether nbgrader got to the end of one student's homework, given its three folders.

    It writes each notebook before running it, and again once the marks are in its database.
    """
    due = [p.name for p in submitted.glob("*.ipynb") if (source / p.name).exists()]
    names = {*due, *(path.name for path in graded.glob("*.ipynb"))}
    return bool(names) and all(_was_run(graded / name) for name in names)


def folders(folder: Path, student: str, homework: str) -> tuple[Path, Path, Path]:
    """The arguments of `is_graded`, in a grading folder."""
    own = Path(student, homework)
    return folder / "autograded" / own, folder / "submitted" / own, folder / "source" / homework


def _was_run(notebook: Path) -> bool:
    try:
        return all(
            cell["execution_count"] is not None
            for cell in json.loads(notebook.read_bytes())["cells"]
            if cell["cell_type"] == "code" and "".join(cell["source"]).strip()
            if role(cell).get("grade") or role(cell).get("locked")
        )
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return False


def marks_in(folder: Path) -> dict[str, dict[str, Mark]]:
    """Marks by homework and student, for the work that is collected and graded."""
    marks: dict[str, dict[str, Mark]] = {}
    with database(folder) as gradebook:
        graded = {(a.name, w.student_id): w for a in gradebook.assignments for w in a.submissions}
        for path in sorted(folder.glob("submitted/*/*/")):
            homework, student = key = path.name, path.parent.name
            # The database has marks for work that was half graded, or has since been replaced.
            if key not in graded or not is_graded(*folders(folder, student, homework)):
                continue
            work = graded[key]
            points = max(0.0, work.score - work.late_submission_penalty)
            # nbgrader's needs_manual_grade is also true of marked work that was graded again.
            cells = [grade for notebook in work.notebooks for grade in notebook.grades]
            unread = any(c.auto_score is None and c.manual_score is None for c in cells)
            marks.setdefault(homework, {})[student] = Mark(points, work.max_score, unread)
    return marks
