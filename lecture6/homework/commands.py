"""The `lecture6 homework` and `lecture6 tally` commands."""

import argparse
from pathlib import Path
from typing import Any

from lecture6.homework.folder import set_up


def add_commands(subparsers: Any) -> None:
    """Add both commands to the `lecture6` parser."""
    about = "set up a folder from which nbgrader releases and grades the homework"
    homework = subparsers.add_parser("homework", help=about, description=about)
    homework.add_argument("folder", type=Path, metavar="DIR", help="nothing in it is overwritten")
    homework.set_defaults(run=_homework)

    about = "count a class's mistakes by exercise, after nbgrader autograde"
    tally = subparsers.add_parser("tally", help=about, description=about)
    tally.add_argument(
        "folder", type=Path, nargs="?", default=Path(), metavar="DIR", help="the course folder"
    )
    tally.add_argument("--csv", type=Path, metavar="FILE", help="also write them to a new file")
    tally.set_defaults(run=_tally)


def _homework(args: argparse.Namespace) -> None:
    from importlib.util import find_spec

    for name, written in set_up(args.folder).items():
        print(f"wrote {name}" if written else f"kept  {name}, which was already there")
    if find_spec("nbgrader") is None:
        print('Grading needs nbgrader. In the lecture6 checkout: pip install ".[homework]"')
    print("Next, in that folder: nbgrader generate_assignment hw1")


def _tally(args: argparse.Namespace) -> None:
    from lecture6.data.export import write_csv
    from lecture6.homework.tally import Row, report, tally

    if args.csv and args.csv.exists():
        raise FileExistsError(f"--csv was {args.csv}, which already exists. Choose another name.")
    rows = tally(args.folder)
    print(report(rows))
    if args.csv:
        write_csv(args.csv, Row._fields, rows)
