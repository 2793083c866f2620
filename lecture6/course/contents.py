"""What a student is given from a course: its files, with no solutions and nobody's records."""

import io
import json
import os
import re
import urllib.request
import zipfile
import zlib
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path, PureWindowsPath

from lecture6._support.sources import NOTEBOOKS
from lecture6.course.manifest import MANIFEST
from lecture6.course.outputs import keep_pictures
from lecture6.homework.student import student_version

MOST_BYTES = 200 * 2**20
PUBLISHED = ".lecture6-published"  # marks a folder that `lecture6 publish` wrote
GRADING = "nbgrader_config.py"  # marks a folder that holds solutions, submissions and marks
EXAM = '<meta name="generator" content="lecture6 exam">'  # marks a paper, and its key

_PRIVATE = [".*", "__pycache__", "private", "lecture6-progress*"]
_PRIVATE_WHEN_GRADING = [
    GRADING, "source", "release", "submitted", "autograded", "feedback", "replaced",
    "*.db", "*.csv", "*.xlsx", "*.zip", "*.html", "*.log",
]  # fmt: skip
_SOLUTION = re.compile(rb"(BEGIN|END) (SOLUTION|HIDDEN TESTS)|\"solution\":\s*true")


def course_files(source: str | None = None) -> dict[str, bytes]:
    """Each file by name, from a folder, a published zip or its address, or the built-in course."""
    if source is None:
        files = built_in_files()
    elif is_address(source):
        with urllib.request.urlopen(source, timeout=20) as reply:
            files = _unzipped(reply.read(MOST_BYTES + 1), source)
    elif Path(source).is_dir():
        files = _from_folder(Path(source))
    elif Path(source).is_file():
        _check_size(Path(source).stat().st_size, source)
        files = _unzipped(Path(source).read_bytes(), source)
    else:
        raise ValueError(f"There is no course at {source}. Give --from its folder or its zip.")
    if not any(name.endswith(".ipynb") for name in files):
        raise ValueError(f"{source} holds no notebook. Give --from a course's folder or its zip.")
    return {name: _for_students(name, content) for name, content in files.items()}


def built_in_files() -> dict[str, bytes]:
    """Our notebooks as an instructor has them, with the homework's solutions."""
    if not NOTEBOOKS.is_dir():
        raise ValueError("This lecture6 came without lessons. Give --from your course's zip.")
    paths = sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("homework/*.ipynb")])
    return {path.relative_to(NOTEBOOKS).as_posix(): path.read_bytes() for path in paths}


def is_address(source: str) -> bool:
    """Whether the source is on the web."""
    return source.startswith(("http://", "https://"))


def _from_folder(folder: Path) -> dict[str, bytes]:
    if (folder / PUBLISHED).exists():
        return _unzipped((folder / "course.zip").read_bytes(), str(folder))
    paths = sorted(_shared_paths(folder))
    _check_size(sum(path.stat().st_size for path in paths), str(folder))
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return {name: content for name, content in files.items() if EXAM.encode() not in content[:200]}


def _shared_paths(folder: Path) -> Iterator[Path]:
    private = _PRIVATE + _PRIVATE_WHEN_GRADING if (folder / GRADING).exists() else _PRIVATE
    for path in folder.iterdir():
        if any(fnmatch(path.name.lower(), pattern) for pattern in private):
            continue
        if path.is_file():
            yield path
        # A grading folder, a site or a student's copy that was made in here is not the course.
        elif path.is_dir() and not path.is_symlink():
            marks = (GRADING, PUBLISHED, MANIFEST, "pyvenv.cfg")
            if not any(os.path.lexists(path / mark) for mark in marks):
                yield from _shared_paths(path)


def _unzipped(content: bytes, source: str) -> dict[str, bytes]:
    _check_size(len(content), source)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            _check_size(sum(member.file_size for member in members), source)
            files = {_safe_name(member.filename): archive.read(member) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        advice = "Download the course's zip again."
        raise ValueError(f"{source} cannot be read as a zip ({error}). {advice}") from None
    shared = {
        name: content
        for name, content in files.items()
        if not any(fnmatch(part, p) for part in name.split("/") for p in [*_PRIVATE, "__MACOSX"])
    }
    # A file manager that zips a folder puts the folder's own name in front of everything.
    if len({name.partition("/")[0] for name in shared}) == 1 and all("/" in n for n in shared):
        return {name.partition("/")[2]: content for name, content in shared.items()}
    return shared


def _safe_name(name: str) -> str:
    path = PureWindowsPath(name)  # which knows both kinds of slash, and drives
    if path.anchor or ".." in path.parts or ":" in name:
        raise ValueError(f"The zip holds {name!r}, which lies outside its folder. Do not use it.")
    return path.as_posix()


def _check_size(size: int, source: str) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"{source} holds more than {MOST_BYTES >> 20} MB, the most for a course. "
            "Move large files into a folder called private, and hand them out another way."
        )


def _for_students(name: str, content: bytes) -> bytes:
    if not name.endswith(".ipynb"):
        if _SOLUTION.search(content) and name.endswith((".py", ".md")):
            raise ValueError(f"{name} marks a solution. Move it into a folder called private.")
        return content
    try:
        notebook = json.loads(content)
        if _SOLUTION.search(content):
            return student_version(content)
        if b"application/vnd.jupyter.widget" not in content:
            return content
        keep_pictures(notebook)
        notebook["metadata"].pop("widgets", None)
        return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{name} cannot be handed out: {error}. Mend it in JupyterLab.") from None
