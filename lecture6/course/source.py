"""Reading a course as its instructor keeps it: a folder, a zip, a zip's address, or our own."""

import json
import os
import urllib.request
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from lecture6._support.sources import NOTEBOOKS
from lecture6._support.writing import write_whole
from lecture6.course.documents import MOST_BYTES, files_in_zip
from lecture6.course.manifest import MANIFEST, Manifest, parse_manifest

PUBLISHED = ".lecture6-published"  # marks a folder that `lecture6 publish` wrote
INCLUDED = ".lecture6-include.json"  # what the instructor has named with --include
GRADING = "nbgrader_config.py"  # marks a folder that holds solutions, submissions and marks
_NBGRADERS = ("source", "release", "submitted", "autograded", "feedback", "replaced")
# A grading folder, a site, a student's copy or a Python that was made in here is not the course.
_NOT_THE_COURSE = (GRADING, PUBLISHED, MANIFEST, "pyvenv.cfg", "conda-meta")


@dataclass
class Source:
    """A course's files by name. They are read only when wanted, since most may not be."""

    names: list[str]
    read: Callable[[str], bytes]
    manifest: Manifest = field(default_factory=Manifest)  # has files if this was published
    included: list[str] = field(default_factory=list)
    put_away: list[str] = field(default_factory=list)  # source notebooks that are not in `names`
    folder: Path | None = None  # where its code may be run; a zip's never is


def open_source(source: str | None) -> Source:
    """The course in a folder, a zip or at an address. None is the built-in course."""
    if source is None:
        files = built_in_files()
        return Source(list(files), files.__getitem__, folder=NOTEBOOKS)
    if is_address(source):
        with urllib.request.urlopen(source, timeout=20) as reply:
            return _from_zip(reply.read(MOST_BYTES + 1), source)
    path = Path(source, "course.zip") if Path(source, PUBLISHED).exists() else Path(source)
    if path.is_dir():
        return _from_folder(path)
    if path.is_file():
        return _from_zip(_read(path.parent, path.name), source)
    raise ValueError(f"There is no course at {source}. Give --from its folder or its zip.")


def built_in_files() -> dict[str, bytes]:
    """Our notebooks as an instructor has them, with the homework's solutions."""
    if not NOTEBOOKS.is_dir():
        raise ValueError("This lecture6 came without lessons. Give --from your course's zip.")
    patterns = ("*.ipynb", "class/*.ipynb", "homework/*.ipynb")
    paths = sorted(path for pattern in patterns for path in NOTEBOOKS.glob(pattern))
    return {path.relative_to(NOTEBOOKS).as_posix(): path.read_bytes() for path in paths}


def include(source: str | None, paths: Iterable[Path]) -> None:
    """Remember, in the course's folder, that these files or folders go out too."""
    if source is None or not Path(source).is_dir() or Path(source, PUBLISHED).exists():
        raise ValueError("--include needs your course's folder. Run it there, or give --from.")
    folder, course = Path(source).resolve(), _from_folder(Path(source))
    for path in map(Path.expanduser, paths):
        here = path.parent.resolve() / path.name
        whole = here if here.exists() and here.is_relative_to(folder) else folder / path
        name = Path(os.path.relpath(whole, folder)).as_posix()
        if not any(is_within(other, name) for other in course.names):
            raise ValueError(
                f"--include was {path}; expected a file or a folder inside {folder}, "
                "and not a hidden, private or grading one."
            )
        course.included.append(name)
    stored = {"version": 1, "include": sorted(set(course.included))}
    write_whole(folder / INCLUDED, json.dumps(stored, indent=1).encode())


def is_address(source: str) -> bool:
    """Whether the source is on the web."""
    return source.startswith(("http://", "https://"))


def is_within(name: str, place: str) -> bool:
    """Whether a file is the one called `place`, or is in the folder called that."""
    return f"{name}/".startswith(f"{place}/")


def check_size(size: int, what: object) -> None:
    """Refuse what is too large for a course."""
    if size > MOST_BYTES:
        raise ValueError(
            f"{what} holds more than {MOST_BYTES >> 20} MB, the most for a course. "
            "Move large files into a folder called private, and hand them out another way."
        )


def _from_folder(folder: Path) -> Source:
    def exists(name: str) -> bool:
        return os.path.lexists(folder / name)

    def walk(place: Path) -> Iterator[str]:
        for path in sorted(place.iterdir()):
            if not _is_shut(name := path.relative_to(folder).as_posix(), exists):
                if path.is_file():
                    yield name
                elif path.is_dir() and not path.is_symlink():
                    yield from walk(path)

    course = _with_settings(list(walk(folder)), partial(_read, folder), exists)
    course.folder = folder
    for pattern in ("private/**/*.ipynb", "source/*/*.ipynb", "*/source/*/*.ipynb"):
        readable = (path for path in folder.glob(pattern) if os.access(path, os.R_OK))
        course.put_away += [path.relative_to(folder).as_posix() for path in readable]
    return course


def _read(folder: Path, name: str) -> bytes:
    check_size((folder / name).stat().st_size, folder / name)
    return (folder / name).read_bytes()


def _from_zip(content: bytes, source: str) -> Source:
    check_size(len(content), source)
    files = files_in_zip(content, source, "Download the course's zip again.")
    # A file manager that zips a folder puts the folder's own name in front of everything.
    tops = {name.partition("/")[:2] for name in files if not name.startswith((".", "__MACOSX/"))}
    if MANIFEST not in files and len(tops) == 1 and (top := "".join(*tops)).endswith("/"):
        files = {name.removeprefix(top): content for name, content in files.items()}
    names = [name for name in files if not _is_shut(name, files.__contains__)]
    return _with_settings(names, files.__getitem__, files.__contains__)


def _is_shut(name: str, exists: Callable[[str], bool]) -> bool:
    """Whether this is, or lies in, a place that is no part of the course."""
    path = PurePosixPath(name)
    return (
        any(p[0] == "." or p.lower() in ("private", "__pycache__", "__macosx") for p in path.parts)
        or (path.parts[0] in _NBGRADERS and exists(GRADING))
        or any(exists(f"{p}/{m}") for p in [path, *path.parents][:-1] for m in _NOT_THE_COURSE)
    )


def _with_settings(
    names: list[str], read: Callable[[str], bytes], exists: Callable[[str], bool]
) -> Source:
    course = Source(names, read)
    if exists(MANIFEST):
        course.manifest = parse_manifest(read(MANIFEST), "The course")
    if exists(INCLUDED):
        try:
            stored = json.loads(read(INCLUDED))
            version, course.included = stored["version"], [*map(str, stored["include"])]
        except (ValueError, KeyError, TypeError):
            raise ValueError(f"{INCLUDED} is damaged. Delete it, and --include again.") from None
        if version != 1:
            raise ValueError(f"{INCLUDED} was written by a newer lecture6. Upgrade lecture6.")
    return course
