"""The commands that set up a grading folder, and those that are run in it."""

import argparse
import sys
from pathlib import Path
from typing import Any

from lecture6._support.wording import printable
from lecture6._support.writing import write_beside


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

    marks = commands.add_parser("grades", help="write the marks in a file for Canvas to import")
    marks.add_argument("homework", nargs="*", metavar="HOMEWORK", help="only these, such as hw1")
    marks.add_argument("--canvas", type=Path, metavar="FILE", required=True, help="the export")
    about = "which column a homework goes in, if its title does not say"
    marks.add_argument("--column", action="append", default=[], metavar="hw1=TITLE", help=about)
    marks.add_argument("--replace", action="store_true", help="also change cells that hold a mark")
    marks.set_defaults(run=_grades)

    gradescope = commands.add_parser("gradescope", help="build an autograder zip for Gradescope")
    gradescope.add_argument("homework", metavar="HOMEWORK", help="such as hw1")
    gradescope.set_defaults(run=_gradescope)

    about = "count a class's mistakes, from progress files or from graded homework"
    counts = commands.add_parser("tally", help=about, description=about)
    where = "handed-in progress files, a hub's home folders, or the homework's folder"
    counts.add_argument("folder", type=Path, nargs="?", default=Path(), metavar="DIR", help=where)
    counts.add_argument("--csv", type=Path, metavar="FILE", help="also write them to a new file")
    counts.add_argument("--page", type=Path, metavar="FILE", help="write the page here, not in DIR")
    counts.add_argument("--names", action="store_true", help="list the students on the page")
    counts.set_defaults(run=_tally)


def _homework(options: argparse.Namespace) -> None:
    from lecture6.grading.folder import set_up

    _print(set_up(options.folder, options.new))


def _collect(options: argparse.Namespace) -> None:
    from lecture6.grading.canvas import Gradebook
    from lecture6.grading.collect import collect

    roster = Gradebook(options.roster) if options.roster else None
    _print(collect(Path(), options.homework, options.handed, roster))


def _grades(options: argparse.Namespace) -> None:
    from lecture6.grading.grades import grades

    titles = dict(pair.partition("=")[::2] for pair in options.column)
    _print(grades(Path(), options.canvas, options.homework, titles, options.replace))


def _gradescope(options: argparse.Namespace) -> None:
    from lecture6.grading.gradescope import autograder

    content = autograder(Path(), options.homework)
    path = write_beside(Path(f"{options.homework}-autograder.zip"), content)
    print(f"Wrote {path}. Upload it to Gradescope; it holds the solutions, so keep it private.")


def _tally(options: argparse.Namespace) -> None:
    from lecture6.grading.class_report import class_report

    faults: list[str] = []
    try:
        _print(class_report(options.folder, options.page, options.csv, options.names, faults))
    finally:
        for fault in faults:
            print(printable(fault), file=sys.stderr)


def _print(lines: list[str]) -> None:
    print("\n".join(map(printable, lines)))
