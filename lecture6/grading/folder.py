"""A grading folder, laid out as nbgrader expects."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from lecture6._support.sources import NOTEBOOKS
from lecture6._support.writing import remove_leftovers, write_whole
from lecture6.course.manifest import MANIFEST, OWN, read_manifest
from lecture6.course.references import needs
from lecture6.course.source import GRADING
from lecture6.homework.student import MARK, sources

CONFIG = """\
from lecture6.homework.grading import configure

c = get_config()
configure(c)

# Your own settings go below. nbgrader generate_config, in an empty folder, lists them all.
c.CourseDirectory.course_id = "lecture6"
c.Execute.timeout = 60  # seconds for one cell; then it is interrupted, and grading goes on
"""
TEMPLATE = NOTEBOOKS / "private" / "homework_template.ipynb"  # so no published wheel has it
_STAGES = {"source", "release", "submitted", "autograded", "feedback", "replaced"}


def set_up(folder: Path, new: str | None = None) -> list[str]:
    """Write each file that is missing, and return what there is to say.

    The homework is that of the instructor's course that we are in, or else the built-in one.
    With `new`, it is a template of that name.
    """
    if new is not None and not re.fullmatch(r"[A-Za-z0-9][\w-]*", new, re.ASCII):
        raise ValueError(f"NAME was {new!r}; expected letters, digits, - and _, as in hw5.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"DIR was {folder}, which is a file. Name a folder, new or old.")
    built_in = {f"source/{_name(path)}/{path.name}": path.read_bytes() for path in sources()}
    course = None if new else _course(folder)
    if new:
        if not TEMPLATE.exists():
            raise ValueError("This lecture6 is a students' one, with no template. Use a checkout.")
        template = TEMPLATE.read_bytes()
        files = {f"source/{new}/{new}.ipynb": template.replace(b"HOMEWORK_NAME", new.encode())}
        lines = []
    elif course:
        files, lines = _homework_of(course), [f"The homework is that of your course, {course}."]
    else:
        files, lines = built_in, ["The homework is the built-in one."]
    (folder / "submitted").mkdir(parents=True, exist_ok=True)
    for name, content in {GRADING: CONFIG.encode(), **files}.items():
        lines.append(_write(folder, name, content, built_in.get(name)))
        if course and name in files and (folder / name).read_bytes() != content:
            lines[-1] += ", and DIFFERS from your course's. To take that, delete this first"
    if not files:
        return [*lines, "It has no homework with solutions. Start one with --new hw1."]
    first = min(files).split("/")[1]
    lines.append(f"Next, in that folder: nbgrader generate_assignment {first}")
    return [*lines, "To run that, or to install nbgrader: python3 PATH/TO/start.py nbgrader ..."]


def _write(folder: Path, name: str, content: bytes, built_in: bytes | None) -> str:
    """Only a file that holds nobody's work is replaced: the built-in one, or the start of it."""
    path = folder / name
    old = path.read_bytes() if path.is_file() else b""
    cut_short = not old or (name.endswith(".ipynb") and content.rstrip()[:-1].startswith(old))
    if cut_short or old == built_in != content:
        remove_leftovers(path)
        write_whole(path, content)
        again = ", in place of the built-in one. Release it again, with --force"
        return f"wrote {name}{'' if cut_short else again}"
    return f"kept  {name}, which was already there"


def _course(folder: Path) -> Path | None:
    """The instructor's course that holds the grading folder, or else the working directory."""
    places = [p for start in (folder.resolve(), Path.cwd()) for p in (start, *start.parents)]
    return next(
        (p for p in places if (p / MANIFEST).exists() and read_manifest(p).source == OWN), None
    )


def _homework_of(course: Path) -> dict[str, bytes]:
    """Each source notebook, wherever it lies, with the files beside it that it needs."""
    names = [path.relative_to(course).as_posix() for path in _own_files(course)]
    found: dict[str, str] = {}
    for name in (name for name in names if _is_source(course / name)):
        if (other := found.setdefault(homework := _name(Path(name)), name)) != name:
            raise ValueError(
                f"{other} and {name} could both be {homework}. Move one out of the course."
            )
    files = {}
    for homework, notebook in found.items():
        home, wanted = PurePosixPath(notebook).parent, [notebook]
        beside = [n for n in names if PurePosixPath(n).is_relative_to(home) and n[-6:] != ".ipynb"]
        for name in wanted:  # which grows, since a Python file may need others
            content = (course / name).read_bytes()
            files[f"source/{homework}/{PurePosixPath(name).relative_to(home)}"] = content
            try:
                wanted += sorted(needs(name, content, beside, notebook) - {*wanted})
            except (ValueError, KeyError, TypeError):
                raise ValueError(f"{name} is damaged. Mend it in JupyterLab.") from None
    return files


def _is_source(path: Path) -> bool:
    """A student's version has lost its marks, and its cells cannot be deleted."""
    text = path.read_text("utf-8", "replace") if path.suffix == ".ipynb" else ""
    return '"grade_id"' in text and bool(MARK.search(text) or '"deletable"' not in text)


def _own_files(course: Path) -> Iterator[Path]:
    """Not those of a grading folder, a student's copy or an environment inside the course."""
    for place, folders, names in os.walk(course):
        if Path(place) != course and {GRADING, MANIFEST, "pyvenv.cfg"} & {*names}:
            folders.clear()
            continue
        skipped = _STAGES if GRADING in names else ()
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in skipped)
        yield from (Path(place, name) for name in sorted(names) if name[0] != ".")


def _name(notebook: Path) -> str:
    """hw1_sentiment.ipynb is the homework hw1, and any other is named by its whole stem."""
    numbered = re.match(r"[A-Za-z]+\d+(?=[_ -]|$)", notebook.stem)
    return numbered[0] if numbered else notebook.stem
