"""The commands that write pages to print: an exam, and a deck's run sheet and handout."""

import argparse
from pathlib import Path
from typing import Any

from lecture6._support.wording import count


def add_commands(commands: Any) -> None:
    """Add these commands to the `lecture6` parser."""
    exam = commands.add_parser("exam", help="write a printable paper, and its key beside it")
    exam.add_argument("file", type=Path, metavar="FILE.html")
    exam.add_argument("--lessons", metavar="1-6", help="numbers or ranges, with commas between")
    exam.add_argument("--seed", type=int, metavar="N", help="write this paper, not a fresh one")
    exam.add_argument("--questions", type=int, default=12, metavar="N", help="at most this many")
    about = "use numbers whose answers are simple fractions, or logarithms left unworked"
    exam.add_argument("--no-calculator", dest="calculator", action="store_false", help=about)
    about = "add this many questions that are answered in words"
    exam.add_argument("--written", type=int, default=0, metavar="N", help=about)
    about = "take them from this file of your own; ours are public"
    exam.add_argument("--bank", type=Path, metavar="FILE.md", help=about)
    exam.set_defaults(run=_exam)

    handout = commands.add_parser("handout", help="write a deck's run sheet and handout beside it")
    handout.add_argument("deck", type=Path, metavar="DECK.ipynb")
    handout.set_defaults(run=_handout)


def _exam(options: argparse.Namespace) -> None:
    from lecture6.course.exam import Paper, write_exam

    asked = (options.lessons, options.questions, options.written, options.bank, options.calculator)
    key, chosen = write_exam(options.file, Paper(*asked), options.seed)
    written = sum(question.kind == "written" for question in chosen)
    print(f"The paper is {options.file}, and its key is {key}. Open them in a browser to print.")
    if len(chosen) < options.questions + options.written:
        have = f"{count(len(chosen) - written, 'problem')} and {count(written, 'written question')}"
        print(f"It has {have}, since these lessons offer no more without repeating themselves.")
    if written and not options.bank:
        print("Students can practise these written questions. For a real exam, give --bank.")


def _handout(options: argparse.Namespace) -> None:
    from lecture6.course.deck import write_printed

    run_sheet, handout = write_printed(options.deck)
    print(f"Wrote {run_sheet} and {handout}. Open them in a browser to print.")
