"""What `lecture6 tally` makes of a folder: lines to print, the class's page, and a spreadsheet."""

from pathlib import Path

from lecture6._support.writing import write_whole
from lecture6.data.export import write_csv
from lecture6.grading import class_page
from lecture6.grading.handed_in import gather
from lecture6.grading.tally import Row, graded, report, tally

PAGE = "class.html"


def class_report(
    folder: Path, page: Path | None, csv: Path | None, names: bool, faults: list[str]
) -> list[str]:
    """Count graded homework and progress files. Each file that is left out adds to `faults`."""
    if not folder.is_dir():
        raise ValueError(f"DIR was {folder}, which is not a folder. If it is a zip, unzip it.")
    if csv and csv.exists():
        raise FileExistsError(f"--csv was {csv}, which already exists. Choose another name.")
    handed_in, has_homework = gather(folder), bool(graded(folder))
    faults += handed_in.faults
    if not (has_homework or handed_in.students):
        raise ValueError(
            f"DIR was {folder}, which has no progress files and no graded notebooks. Unzip what "
            "was handed in there, or name the homework's folder and run nbgrader autograde first."
        )
    rows = tally(folder, faults) if has_homework else []
    lines = report(rows).splitlines() if has_homework else []
    if handed_in.students:
        path = page or folder / PAGE
        _write_page(path, class_page.page(handed_in, names))
        lines.append(
            f"Students with a progress file: {len(handed_in.students)}. The page is {path}."
        )
    if csv:
        slips = class_page.slips(class_page.by_exercise(handed_in.students))
        write_csv(csv, Row._fields, [*rows, *map(_row, slips)])
    return lines


def _row(slip: class_page.Slip) -> Row:
    students, attempt, work = slip
    where = "practice" if work.practice else f"lesson {work.lesson}"
    tried = len(work.by_student)
    return Row(where, attempt.exercise, attempt.mistake, students, tried, attempt.message)


def _write_page(path: Path, page: str) -> None:
    ours = path.is_file() and path.read_bytes().startswith(class_page.SIGNATURE.encode())
    if path.is_symlink() or (path.exists() and not ours):
        raise FileExistsError(f"{path} is not an earlier tally. Give another name with --page.")
    write_whole(path, page.encode(errors="replace"))
