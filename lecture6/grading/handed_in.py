"""Finding students' progress files by their content, since Canvas and students rename them."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lecture6.exercises import record
from lecture6.grading.uploads import upload

LARGEST = 20_000_000  # bytes, which is some 50,000 attempts
DEEPEST = 4  # folders below the one that is given
_A_LINE = re.compile(rb'\{\s*"lecture6":\s*\d')


class HandedIn(NamedTuple):
    """Each student's attempts, oldest first, and a line for each file that was not read whole."""

    students: dict[str, list[record.Attempt]]
    faults: list[str]


def gather(folder: Path) -> HandedIn:
    """A file is one student's, except that those that one user uploaded are put together."""
    found: dict[str, list[record.Attempt]] = defaultdict(list)
    faults: list[str] = []
    strays = []
    for path in _files(folder, faults):
        name = path.relative_to(folder)
        try:
            reading = _read(path)
        except (OSError, ValueError) as error:
            faults.append(f"{name} was left out: {getattr(error, 'strerror', error)}.")
            continue
        if reading is None:
            if path.suffix == ".jsonl":
                faults.append(f"{name} was left out: it is empty, or not a progress file.")
            elif path.parent == folder and path.suffix not in (".html", ".csv"):
                strays.append(f"{name} was left out: it is not a progress file.")
            continue
        if reading.damaged:
            faults.append(f"{name} has damaged lines, which were left out: {reading.damaged}.")
        if reading.newer:
            faults.append(f"{name} has lines that need a newer lecture6: {reading.newer}.")
        if reading.attempts:
            found[_student(name)] += reading.attempts
    students = {k: sorted(dict.fromkeys(v), key=lambda a: a.time) for k, v in found.items()}
    # Where nothing was handed in, as in the homework's folder, other files are no surprise.
    return HandedIn(students, faults + strays if students else faults)


def _files(folder: Path, faults: list[str]) -> Iterator[Path]:
    """Ordinary files only: a link in a student's home could point at anything."""

    def unreadable(error: OSError) -> None:
        faults.append(f"{error.filename} was left out: {error.strerror}.")

    for place, folders, names in os.walk(folder, onerror=unreadable):
        deep = len(Path(place).relative_to(folder).parts) >= DEEPEST
        folders[:] = [] if deep else sorted(f for f in folders if not f.startswith((".", "__")))
        # In a student's own course folder, any other record is a copy.
        own = record.MARKER in names and Path(place) != folder
        for name in sorted(names):
            path = Path(place, name)
            wanted = name == record.FILE if own else not name.startswith(".")
            if wanted and os.path.isfile(path) and not os.path.islink(path):
                yield path


def _read(path: Path) -> record.Reading | None:
    with path.open("rb") as file:
        start = file.read(8192)
        if not _A_LINE.search(start):
            return None
        if path.stat().st_size > LARGEST:
            raise ValueError(f"it is over {LARGEST // 10**6} MB")
        return record.read(start + file.read())


def _student(name: Path) -> str:
    if sent := upload(name.as_posix()):
        return f"{sent.name} ({sent.user})" if sent.canvas_id else sent.user
    return name.as_posix().removesuffix(f"/{record.FILE}").removesuffix("/lecture6-course")
