"""The commands that set up a grading folder, and those that are run in it."""

import argparse
import sys
from pathlib import Path
from typing import Any

from lecture6._support.wording import printable
from lecture6._support.writing import write_beside
from lecture6.data.export import write_csv
from lecture6.grading import class_page
from lecture6.grading.canvas import Gradebook, fill
from lecture6.grading.folder import set_up
from lecture6.grading.handed_in import gather
from lecture6.grading.scores import marks_in
from lecture6.grading.tally import Row, graded, report, tally

PAGE = "class.html"


def add_commands(commands: Any) -> None:
    """Add these commands to the `lecture6` parser."""
    about = "set up a folder from which nbgrader releases and grades the homework"
    homework = commands.add_parser("homework", help=about, description=about)
    homework.add_argument("folder", type=Path, metavar="DIR", help="nothing in it is overwritten")
    homework.add_argument("--new", metavar="NAME", help="start your own, from a working template")
    homework.set_defaults(run=_homework)

    collect = commands.add_parser("collect", help="put a class's notebooks where nbgrader looks")
    collect.add_argument("homework", metavar="HOMEWORK", help="such as hw1")
    collect.add_argument("handed", type=Path, metavar="ZIP", help="Canvas's zip, or a folder")
    collect.add_argument("--roster", type=Path, metavar="FILE", help="Canvas's exported gradebook")
    collect.set_defaults(run=_collect)

    grades = commands.add_parser("grades", help="fill a copy of Canvas's gradebook with the marks")
    grades.add_argument("--canvas", type=Path, metavar="FILE", required=True, help="the export")
    about = "which column a homework goes in, if its title does not say"
    grades.add_argument("--column", action="append", default=[], metavar="hw1=TITLE", help=about)
    grades.set_defaults(run=_grades)

    gradescope = commands.add_parser("gradescope", help="build an autograder zip for Gradescope")
    gradescope.add_argument("homework", metavar="HOMEWORK", help="such as hw1")
    gradescope.set_defaults(run=_gradescope)

    about = "count a class's mistakes, from progress files or from graded homework"
    counts = commands.add_parser("tally", help=about, description=about)
    where = "handed-in progress files, a hub's home folders, or the homework's folder"
    counts.add_argument("folder", type=Path, nargs="?", default=Path(), metavar="DIR", help=where)
    counts.add_argument("--csv", type=Path, metavar="FILE", help="also write them to a new file")
    counts.add_argument("--page", type=Path, metavar="FILE", help=f"in place of DIR/{PAGE}")
    counts.add_argument("--names", action="store_true", help="list the students on the page")
    counts.set_defaults(run=_tally)


def _homework(options: argparse.Namespace) -> None:
    from importlib.util import find_spec

    for name, written in set_up(options.folder, options.new).items():
        print(f"wrote {name}" if written else f"kept  {name}, which was already there")
    if find_spec("nbgrader") is None:
        print('Grading needs nbgrader. In the lecture6 checkout: pip install ".[homework]"')
    print(f"Next, in that folder: nbgrader generate_assignment {options.new or 'hw1'}")


def _collect(options: argparse.Namespace) -> None:
    from lecture6.grading.collect import collect

    roster = Gradebook(options.roster.expanduser()).students() if options.roster else None
    lines = collect(Path(), options.homework, options.handed.expanduser(), roster)
    print("\n".join(map(printable, lines)))


def _grades(options: argparse.Namespace) -> None:
    export, lines = options.canvas.expanduser(), list[str]()
    book, marks = Gradebook(export), marks_in(Path(), lines)
    if not marks:
        raise ValueError("Nothing is graded yet. Run nbgrader autograde first.")
    titles = dict(pair.partition("=")[::2] for pair in options.column)
    if unknown := titles.keys() - marks.keys():
        raise ValueError(f"--column named {min(unknown)!r}; expected one of {', '.join(marks)}.")
    for homework, by_student in sorted(marks.items()):
        lines += fill(book, homework, titles.get(homework) or homework, by_student)
    filled = write_beside(export.with_stem(f"{export.stem}-filled"), book.as_bytes())
    print("\n".join(map(printable, lines)))
    print(f"Wrote {filled}. In Canvas, choose Grades, then Import.")


def _gradescope(options: argparse.Namespace) -> None:
    from lecture6.grading.gradescope import autograder

    content = autograder(Path(), options.homework)
    path = write_beside(Path(f"{options.homework}-autograder.zip"), content)
    print(f"Wrote {path}. Upload it to Gradescope; it holds the solutions, so keep it private.")


def _tally(options: argparse.Namespace) -> None:
    folder = options.folder.expanduser()
    if not folder.is_dir():
        raise ValueError(f"DIR was {folder}, which is not a folder. If it is a zip, unzip it.")
    if options.csv and options.csv.exists():
        raise FileExistsError(
            f"--csv was {options.csv}, which already exists. Choose another name."
        )
    handed_in = gather(folder)
    faults, has_homework = list(handed_in.faults), bool(graded(folder))
    rows = tally(folder, faults) if has_homework else []
    for fault in faults:
        print(printable(fault), file=sys.stderr)
    if not (has_homework or handed_in.students):
        raise ValueError(
            f"DIR was {folder}, which has no progress files and no graded notebooks. Unzip what "
            "was handed in there, or name the homework's folder and run nbgrader autograde first."
        )
    if has_homework:
        print(report(rows))
    if handed_in.students:
        path = options.page or folder / PAGE
        _write_page(path, class_page.page(handed_in, options.names))
        print(f"Students with a progress file: {len(handed_in.students)}. The page is {path}.")
    if options.csv:
        slips = class_page.slips(class_page.by_exercise(handed_in.students))
        write_csv(options.csv, Row._fields, [*rows, *map(_row, slips)])


def _row(slip: class_page.Slip) -> Row:
    students, attempt, work = slip
    where = "practice" if work.practice else f"lesson {work.lesson}"
    tried = len(work.by_student)
    return Row(where, attempt.exercise, attempt.mistake, students, tried, attempt.message)


def _write_page(path: Path, page: str) -> None:
    ours = path.is_file() and path.read_bytes().startswith(class_page.SIGNATURE.encode())
    if path.is_symlink() or (path.exists() and not ours):
        raise FileExistsError(f"{path} is not an earlier tally. Give another name with --page.")
    path.write_bytes(page.encode(errors="replace"))
