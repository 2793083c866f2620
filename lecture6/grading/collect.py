"""Putting what students handed in where nbgrader looks for it: submitted/ID/HOMEWORK/."""

import json
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

import nbformat

from lecture6._support.writing import write_whole
from lecture6.grading.canvas import Student

MOST_BYTES = 500 * 2**20  # for a whole class, unpacked
# As in Canvas's content_zipper.rb: name, LATE if it is, the user's id, the file's id, its name.
_CANVAS = re.compile(r".*?_(?P<late>LATE_)?(?P<user>\d+)_(?P<file>\d+)_.+")
_SIGNED = re.compile(r"""^student_id *= *(?:["'](.*?)["']|(\d+))""", re.M)
_CLUTTER = {"__MACOSX", ".ipynb_checkpoints", ".DS_Store", "Thumbs.db", "desktop.ini"}


class Handed(NamedTuple):
    """A notebook that was handed in as `name`, and the source notebook that it answers."""

    name: str
    content: bytes
    source: Path
    signed: str


def collect(folder: Path, homework: str, handed: Path, roster: list[Student] | None) -> list[str]:
    """Place every notebook that can be placed, and return a line for each thing to know."""
    lines: list[str] = []
    notebooks = list(recognised(folder, homework, read_files(handed, lines), lines))
    wrapper = len({n.name.partition("/")[0] for n in notebooks}) == 1 < len(notebooks)
    found: dict[tuple[str, Path], list[Handed]] = defaultdict(list)
    for notebook in notebooks:
        try:
            found[_student(notebook, roster, wrapper), notebook.source].append(notebook)
        except ValueError as error:
            lines.append(f"Not placed: {notebook.name}. {error}")
    placed = set()
    for (student, _), theirs in sorted(found.items()):
        if chosen := _choose(student, theirs, lines):
            lines += place(folder, student, chosen)
            placed.add(student)
    for absent in roster or []:
        if not (folder / "submitted" / absent.login / homework).exists():
            lines.append(f"Nothing from {absent.name} ({absent.login}).")
    return [*lines, f"{len(placed)} collected. Next: nbgrader autograde {homework}"]


def read_files(handed: Path, lines: list[str]) -> dict[str, bytes]:
    """Every file in a folder or a zip, by name. Nothing is unpacked onto the disk."""
    if handed.is_dir():
        paths = [path for path in sorted(handed.rglob("*")) if path.is_file()]
        _check_size(handed, sum(path.stat().st_size for path in paths))
        return {path.relative_to(handed).as_posix(): path.read_bytes() for path in paths}
    if handed.exists() and not zipfile.is_zipfile(handed):
        raise ValueError(f"{handed} is neither a folder nor a whole zip. Download it again.")
    files = {}
    with zipfile.ZipFile(handed) as archive:
        _check_size(handed, sum(member.file_size for member in archive.infolist()))
        for member in (member for member in archive.infolist() if not member.is_dir()):
            path = PureWindowsPath(member.filename)  # which knows both kinds of slash
            try:
                if path.anchor or ".." in path.parts:
                    raise RuntimeError("its path leads out of the folder")
                files[path.as_posix()] = archive.read(member)
            except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
                lines.append(f"Not placed: {member.filename}. It was not unpacked: {error}.")
    return files


def recognised(
    folder: Path, homework: str, files: dict[str, bytes], lines: list[str]
) -> Iterator[Handed]:
    """The files that answer this homework. A notebook is known by the ids of its cells."""
    sources = {path: _cell_ids(path.read_bytes()) for path in folder.glob("source/*/*.ipynb")}
    if homework not in (known := sorted({path.parent.name for path in sources})):
        advice = f"Here are {', '.join(known)}." if known else "Run this in your grading folder."
        raise ValueError(f"There is no notebook in source/{homework}. {advice}")
    for name, content in files.items():
        if _CLUTTER & {*name.split("/")}:
            continue
        try:
            ids = _cell_ids(content)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            what = "a damaged notebook" if name.lower().endswith(".ipynb") else "not a notebook"
            lines.append(f"Not placed: {name}. It is {what}.")
            continue
        # Homeworks made from one template share ids, so a tie goes to the one being collected.
        best = max(sources, key=lambda s: (_overlap(ids, sources[s]), s.parent.name == homework))
        if _overlap(ids, sources[best]) < 0.25:
            why = "It is no homework, or it has lost the marks that nbgrader puts on its cells"
            lines.append(f"Not placed: {name}. {why}.")
        elif best.parent.name != homework:
            lines.append(f"Not placed: {name}. It answers {best.parent.name}.")
        else:
            yield Handed(name, content, best, _signature(content))


def place(folder: Path, student: str, notebook: Handed) -> Iterator[str]:
    """Write one submission. An earlier one moves to replaced/, with its grading."""
    homework = notebook.source.parent.name
    target = folder / "submitted" / student / homework / notebook.source.name
    content = notebook.content.decode("utf-8-sig").encode()  # Notepad's mark would stop nbgrader
    if target.exists() and target.read_bytes() != content:
        names = (folder / "replaced" / student / f"{homework}-{n}" for n in count(1))
        kept = next(name for name in names if not name.exists())
        write_whole(kept / target.name, target.read_bytes())
        for stage in ("autograded", "feedback"):
            if (done := folder / stage / student / homework).exists():
                done.rename(kept / stage)
        where = kept.relative_to(folder).as_posix()
        yield f"{student}: replaces an earlier submission, kept in {where}, and will be regraded."
    write_whole(target, content)
    if (canvas := _canvas(notebook)) and canvas["late"]:
        yield f"{student}: Canvas says that it was late."
    if not notebook.signed and b"marker.sign(" in notebook.source.read_bytes():
        yield f"{student}: did not sign it, so may not have seen their own numbers."
    if notebook.signed and notebook.signed.casefold() != student.casefold():
        yield f"{student}: signed it {notebook.signed!r}, so worked with someone else's numbers."


def _student(notebook: Handed, roster: list[Student] | None, wrapper: bool) -> str:
    """Canvas's name for the file says whose it is; else its folder, its signature, or its name."""
    *folders, file = notebook.name.split("/")[wrapper:] or [notebook.name]
    folders = [name for name in folders if name != notebook.source.parent.name]
    if canvas := _canvas(notebook):
        said = canvas["user"] if roster is not None else notebook.signed or canvas["user"]
    else:
        said = folders[-1] if folders else notebook.signed or file.rpartition(".")[0]
    if roster is not None:
        ids = {(s.user_id if canvas else s.login.casefold()): s.login for s in roster}
        if said.casefold() not in ids:
            raise ValueError(f"{said} is not on the roster. Export the gradebook again.")
        said = ids[said.casefold()]
    if not re.fullmatch(r"\w[\w@.+' -]{0,99}", said) or said == notebook.source.stem:
        raise ValueError(f"{said!r} cannot be its student's id. Put it in a folder named for them.")
    return said if roster is not None or folders else said.casefold()


def _choose(student: str, theirs: list[Handed], lines: list[str]) -> Handed | None:
    """Of several different notebooks, the last upload, if Canvas shows that one user made all."""
    if len({notebook.content for notebook in theirs}) == 1:
        return theirs[0]
    names, uploads = " and ".join(n.name for n in theirs), [_canvas(n) for n in theirs]
    if all(uploads) and len({upload["user"] for upload in uploads}) == 1:
        last = max(theirs, key=lambda notebook: int(_canvas(notebook)["file"]))
        lines.append(f"{student}: handed in {names}. The last upload, {last.name}, was taken.")
        return last
    lines.append(f"Not placed: {names}. All claim to be {student}'s; remove all but one.")
    return None


def _canvas(notebook: Handed) -> Any:
    return _CANVAS.fullmatch(notebook.name.rpartition("/")[2])


def _cell_ids(content: bytes) -> set[str]:
    cells = nbformat.v4.to_notebook(json.loads(content.decode("utf-8-sig"))).cells
    return {cell.metadata.get("nbgrader", {}).get("grade_id") for cell in cells} - {None}


def _overlap(ids: set[str], source: set[str]) -> float:
    return len(ids & source) / (len(ids | source) or 1)


def _signature(content: bytes) -> str:
    code = "\n".join("".join(cell.get("source", "")) for cell in json.loads(content)["cells"])
    return "".join([("",), *_SIGNED.findall(code)][-1]).strip()


def _check_size(handed: Path, size: int) -> None:
    if size > MOST_BYTES:
        advice = "Unpack it, and collect its notebooks a part at a time."
        raise ValueError(f"{handed} holds more than {MOST_BYTES >> 20} MB, the limit. {advice}")
