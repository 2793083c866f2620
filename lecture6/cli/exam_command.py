"""The command that writes an exam."""

import argparse
from pathlib import Path
from typing import Any


def add_commands(commands: Any) -> None:
    """Add this command to the `lecture6` parser."""
    exam = commands.add_parser("exam", help="write a printable paper, and its key beside it")
    exam.add_argument("file", type=_path, metavar="FILE.html")
    exam.add_argument("--lessons", metavar="1-6", help="numbers or ranges, with commas between")
    exam.add_argument("--seed", type=int, metavar="N", help="write this paper, not a fresh one")
    exam.add_argument("--questions", type=int, default=12, metavar="N", help="at most this many")
    exam.set_defaults(run=_exam)


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _exam(options: argparse.Namespace) -> None:
    from lecture6.course.exam import write_exam

    key = write_exam(options.file, options.lessons, options.seed, options.questions)
    print(f"The paper is {options.file}, and its key is {key}. Open them in a browser to print.")
