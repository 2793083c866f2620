"""Reading the marks that nbgrader has given."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lecture6.grading.canvas import Mark


@contextmanager
def database(folder: Path) -> Iterator[Any]:
    """nbgrader's gradebook in a grading folder."""
    if not (folder / "gradebook.db").exists():
        raise ValueError("There is no gradebook.db here. Run this in your grading folder.")
    try:
        from nbgrader.api import Gradebook
    except ImportError:
        raise ValueError(
            'This needs nbgrader. In the checkout: pip install ".[homework]"'
        ) from None
    with Gradebook(f"sqlite:///{folder.resolve() / 'gradebook.db'}") as gradebook:
        yield gradebook


def marks_in(folder: Path, lines: list[str]) -> dict[str, dict[str, Mark]]:
    """Marks by homework and student. Work that is collected but not graded gets a line instead."""
    marks: dict[str, dict[str, Mark]] = {}
    with database(folder) as gradebook:
        graded = {(a.name, w.student_id): w for a in gradebook.assignments for w in a.submissions}
        for path in sorted(folder.glob("submitted/*/*/")):
            homework, student = key = path.name, path.parent.name
            # The database keeps the marks of a submission that has since been replaced.
            if key not in graded or not any((folder / "autograded" / student / homework).glob("*")):
                lines.append(f"{homework}, {student}: is not graded. Run nbgrader autograde.")
                continue
            work = graded[key]
            points = max(0.0, work.score - work.late_submission_penalty)
            mark = Mark(points, work.max_score, work.needs_manual_grade)
            marks.setdefault(homework, {})[student] = mark
    return marks
