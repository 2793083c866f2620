"""The command that puts a deck on paper."""

import argparse
from pathlib import Path
from typing import Any


def add_commands(commands: Any) -> None:
    """Add this command to the `lecture6` parser."""
    handout = commands.add_parser("handout", help="write a deck's run sheet and handout beside it")
    handout.add_argument("deck", type=Path, metavar="DECK.ipynb")
    handout.set_defaults(run=_handout)


def _handout(options: argparse.Namespace) -> None:
    from lecture6.course.deck import write_printed

    run_sheet, handout = write_printed(options.deck)
    print(f"Wrote {run_sheet} and {handout}. Open them in a browser to print.")
