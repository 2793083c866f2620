"""The commands that copy, open and publish a course."""

import argparse
import sys
from collections.abc import Collection
from itertools import groupby
from pathlib import Path
from typing import Any

from lecture6._support.wording import count, printable, some
from lecture6.course.copy import Copied, deliver, new_course
from lecture6.course.source import include
from lecture6.server.lab import first_lesson, lab_command, run_server


def add_commands(commands: Any) -> None:
    """Add these commands to the `lecture6` parser."""

    def add(name: str, run: Any, about: str, **folder: Any) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=about, description=about)
        command.add_argument("folder", type=Path, metavar="DIR", **folder)
        command.set_defaults(run=run)
        return command

    mine = {"nargs": "?", "default": Path("my-course")}
    init = add("init", _init, "copy the course to a folder, or update it; your work is kept")
    lab = add("lab", _lab, "do that, and open it in JupyterLab", **mine)
    lab.epilog = "Further flags go to JupyterLab."
    add("doctor", _doctor, "check the set-up, and print what to send to your helper", **mine)
    add("new", _new, "make an instructor's own copy of the course, to edit")
    publish = add("publish", _publish, "write a course as a static site, with a zip for students")
    publish.add_argument("--url", help="where it will be served; adds notebooks for Colab and such")
    publish.add_argument("--title", help="the site's title, from now on")
    about = "serve this Pyodide distribution from the site, so that nothing comes from elsewhere"
    publish.add_argument("--pyodide", type=Path, metavar="DIR", help=about)
    about = "hand out these files or folders too, from now on"
    publish.add_argument(
        "--include", type=Path, nargs="+", action="extend", metavar="FILE", help=about
    )
    for command in (init, lab, publish):
        about = "an instructor's course: its folder, its zip, or the zip's address"
        command.add_argument("--from", dest="source", metavar="SOURCE", help=about)


def deliver_if_possible(folder: Path, source: str | None) -> None:
    """Update a student's copy before a server starts. A failure must not lock them out."""
    try:
        _report(folder, deliver(folder, source))
    except (ValueError, OSError) as error:
        print(f"lecture6: the course was not updated: {error}", file=sys.stderr)


def _init(options: argparse.Namespace) -> None:
    copied = deliver(options.folder, options.source)
    _report(options.folder, copied)
    if copied.failed:
        sys.exit(1)


def _report(folder: Path, copied: Copied) -> None:
    print(f"The course is in {folder} ({count(len(copied.written), 'file')} written).")
    for sentence in copied.news():
        print(sentence)
    for name, error in copied.failed.items():
        advice = "If another program is using it, the next start will try again."
        print(f"lecture6: {name} was not updated ({error.strerror}). {advice}", file=sys.stderr)


def _lab(options: argparse.Namespace) -> None:
    if first_lesson(options.folder):
        deliver_if_possible(options.folder, options.source)
    else:  # there is nothing to open without it
        _report(options.folder, deliver(options.folder, options.source))
    run_server(lab_command(options.folder.resolve(), options.flags))


def _doctor(options: argparse.Namespace) -> None:
    from lecture6.server.doctor import examine

    if not examine(options.folder):
        sys.exit(1)


def _new(options: argparse.Namespace) -> None:
    new_course(options.folder)
    print(f"Your course is in {options.folder}. Delete, edit and add files as you like.")
    print("In that folder, `lecture6 lab .` opens it, and `lecture6 publish site` publishes it.")


def _publish(options: argparse.Namespace) -> None:
    from lecture6.course.publish import places, publish

    target, source = places(options.folder, options.source)
    if options.include:
        include(source, options.include)
    published = publish(target, source, options.url, options.title, options.pyodide)
    course = published.course
    print(f"Published {source or 'the built-in course'} to {target}.")
    print(f"Its title is “{printable(published.title)}”, which --title changes.")
    _list("Students get:", course.files)
    _list(
        "Students keep these as an earlier publish gave them, though no notebook uses them. "
        "Name one with --include to correct it, or move it into private/ to withdraw it:",
        published.kept,
    )
    _list(
        "Held back, since no notebook uses them or they are named as solutions are. "
        "Name one with --include to hand it out:",
        _by_folder([name for name in course.held if name not in published.kept]),
    )
    _list("Never handed out:", _with_reasons(course.private))
    _list(
        "WITHDRAWN. An earlier publish put these out, so students may have seen them. "
        "Delete them from your web server too:",
        _with_reasons(published.withdrawn),
    )
    _list("The pages could not show:", published.not_shown)
    print("Put that folder on a web server. Its pages, but no live lesson, also open from disk.")


def _list(heading: str, lines: Collection[str]) -> None:
    if lines:
        print(heading, *(f"  {printable(line)}" for line in lines), sep="\n")


def _by_folder(names: list[str]) -> list[str]:
    """A line for each file at the top, and one for each folder, which may hold thousands."""
    return [some(list(group), 5) for _, group in groupby(names, lambda name: name.split("/")[0])]


def _with_reasons(reasons: dict[str, str]) -> list[str]:
    return [
        f"{line} ({reason})"
        for reason in sorted(set(reasons.values()))
        for line in _by_folder([name for name in reasons if reasons[name] == reason])
    ]
