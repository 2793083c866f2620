"""The `lecture6` command."""

import argparse
import io
import os
import sys
from importlib.metadata import version
from pathlib import Path

from lecture6.cli import course_commands, grading_commands, paper_commands


def main(arguments: list[str] | None = None) -> None:
    """Run one of the subcommands."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # an old terminal cannot show every name
            stream.reconfigure(errors="backslashreplace")
    arguments, flags = _without_jupyters(list(sys.argv[1:] if arguments is None else arguments))
    options = _parser().parse_args(arguments, argparse.Namespace(flags=flags))
    for name, value in vars(options).items():  # neither Windows nor `--flag=~/x` expands a ~
        if isinstance(value, Path):
            setattr(options, name, Path(os.path.expanduser(value)))
    try:
        options.run(options)
    except (ValueError, OSError) as error:
        sys.exit(f"lecture6: {error}")


def _without_jupyters(arguments: list[str]) -> tuple[list[str], list[str]]:
    """After `lab`, all from the first flag on is JupyterLab's, so `--port 9000` names no folder."""
    if arguments[:1] != ["lab"] or {"-h", "--help"} & set(arguments):
        return arguments, []
    ours = argparse.ArgumentParser(prog="lecture6 lab", add_help=False, allow_abbrev=False)
    ours.add_argument("--from", dest="source")
    known, rest = ours.parse_known_args(arguments)
    cut = next((i for i, word in enumerate(rest) if word.startswith("-")), len(rest))
    return rest[:cut] + ([f"--from={known.source}"] if known.source else []), rest[cut:]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lecture6", description="From the sigmoid to a neural n-gram language model."
    )
    parser.add_argument("--version", action="version", version=f"lecture6 {version('lecture6')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for group in (course_commands, paper_commands, grading_commands):
        group.add_commands(commands)
    return parser
