"""Giving a student their own copy of a course, and correcting it without touching their work."""

import os
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from lecture6._support.writing import remove_leftovers, write_whole
from lecture6.course.contents import built_in_files, course_files, is_address
from lecture6.course.manifest import OWN, RECORD, Record, checksum, read_record, typed_checksum


@dataclass
class Copied:
    """What an update did, by file name."""

    written: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)  # the student's file, and our new one
    removed: list[str] = field(default_factory=list)
    failed: dict[str, OSError] = field(default_factory=dict)


def deliver(folder: Path, source: str | None = None) -> Copied:
    """Make or update a student's copy, from `source` or else from where it last came."""
    _check_folder(folder)
    record = read_record(folder)
    if source is None and record.source == OWN:
        return Copied()
    if source is not None and record.source == OWN and not record.files:
        raise ValueError(f"{folder} is an instructor's course. Name another folder for the copy.")
    if source is not None:
        record.source = source if is_address(source) else str(Path(source).expanduser().resolve())
    if record.source == str(folder.resolve()):
        raise ValueError(f"{folder} is the course itself. Name another folder for the copy.")
    return copy_course(folder, course_files(record.source), record)


def copy_course(folder: Path, files: dict[str, bytes], record: Record | None = None) -> Copied:
    """Bring the folder up to date with these files. What a student has typed always stays."""
    record, copied = record or read_record(folder), Copied()
    folder.mkdir(parents=True, exist_ok=True)
    for name in [*files, *sorted(record.files.keys() - files.keys()), RECORD]:
        try:
            remove_leftovers(folder / name)
            if name == RECORD:
                write_whole(folder / RECORD, record.as_bytes())
            elif name in files:
                _update(folder, name, files[name], record, copied)
            elif not any(name.startswith(_stem_beside(other)) for other in record.offered):
                _withdraw(folder, name, record, copied)
        except OSError as error:  # one file that OneDrive has locked must not stop the rest
            copied.failed[name] = error
    return copied


def new_course(folder: Path) -> None:
    """Write an instructor's copy of the built-in course, with the homework's solutions."""
    _check_folder(folder)
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise ValueError(f"{folder} is not empty. Name a new folder, so that nothing is lost.")
    write_whole(folder / RECORD, Record(OWN).as_bytes())
    for name, content in built_in_files().items():
        write_whole(folder / name, content)


def _update(folder: Path, name: str, content: bytes, record: Record, copied: Copied) -> None:
    path, new = folder / name, typed_checksum(content)
    present = path.read_bytes() if path.is_file() else None
    if present is not None and typed_checksum(present) == new:
        # The cells are right already. Fresh pictures are worth having, but not over a student's.
        if present == content or checksum(present) != record.files.get(name):
            record.note(name, content)
            return
    elif not _is_ours(folder, name, record):
        if new not in (record.typed.get(name), record.offered.get(name)):
            copied.beside[name] = _put_beside(folder, name, content, record)
        return
    write_whole(path, content)
    record.note(name, content)
    copied.written.append(name)


def _put_beside(folder: Path, name: str, content: bytes, record: Record) -> str:
    """Write a correction next to a student's file, under a name that holds no work of theirs."""
    stem, ending = _stem_beside(name), PurePosixPath(name).suffix
    names = (f"{stem}_{n}{ending}" if n > 1 else stem + ending for n in count(1))
    beside = next(other for other in names if _is_ours(folder, other, record))
    write_whole(folder / beside, content)
    record.note(beside, content)
    record.offered[name] = record.typed[beside]
    return beside


def _withdraw(folder: Path, name: str, record: Record, copied: Copied) -> None:
    """Take back a file that the course has dropped, unless the student has typed in it."""
    inside = (folder / name).resolve().is_relative_to(folder.resolve())
    if inside and (folder / name).is_file() and _is_ours(folder, name, record):
        (folder / name).unlink()
        copied.removed.append(name)
    del record.files[name]
    record.typed.pop(name, None)


def _is_ours(folder: Path, name: str, record: Record) -> bool:
    """Whether the name is free, or its file still says what it said when we wrote it."""
    path = folder / name
    if not path.is_file() or path.is_symlink():
        return not os.path.lexists(path)
    content = path.read_bytes()
    untouched = checksum(content) == record.files.get(name)
    return untouched or typed_checksum(content) == record.typed.get(name)


def _stem_beside(name: str) -> str:
    return f"{PurePosixPath(name).with_suffix('')}_updated"


def _check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file; expected a folder. Choose another name.")
