"""Giving a student their own copy of a course, and correcting it without touching their work."""

import os
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from lecture6._support.writing import remove_leftovers, write_whole
from lecture6.course.contents import built_in_files, course_files, is_address
from lecture6.course.manifest import (
    MANIFEST,
    OWN,
    Manifest,
    checksum,
    read_manifest,
    typed_checksum,
)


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
    manifest = read_manifest(folder)
    if source is None and manifest.source == OWN:
        return Copied()
    if source is not None and manifest.source == OWN and not manifest.files:
        raise ValueError(f"{folder} is an instructor's course. Name another folder for the copy.")
    if source is not None:
        manifest.source = source if is_address(source) else str(Path(source).expanduser().resolve())
    if manifest.source == str(folder.resolve()):
        raise ValueError(f"{folder} is the course itself. Name another folder for the copy.")
    return copy_course(folder, course_files(manifest.source), manifest)


def copy_course(folder: Path, files: dict[str, bytes], manifest: Manifest | None = None) -> Copied:
    """Bring the folder up to date with these files. What a student has typed always stays."""
    manifest, copied = manifest or read_manifest(folder), Copied()
    folder.mkdir(parents=True, exist_ok=True)
    for name in [*files, *sorted(manifest.files.keys() - files.keys()), MANIFEST]:
        try:
            remove_leftovers(folder / name)
            if name == MANIFEST:
                write_whole(folder / MANIFEST, manifest.as_bytes())
            elif name in files:
                _update(folder, name, files[name], manifest, copied)
            elif not any(name.startswith(_stem_beside(other)) for other in manifest.offered):
                _withdraw(folder, name, manifest, copied)
        except OSError as error:  # one file that OneDrive has locked must not stop the rest
            copied.failed[name] = error
    return copied


def new_course(folder: Path) -> None:
    """Write an instructor's copy of the built-in course, with the homework's solutions."""
    _check_folder(folder)
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise ValueError(f"{folder} is not empty. Name a new folder, so that nothing is lost.")
    write_whole(folder / MANIFEST, Manifest(OWN).as_bytes())
    for name, content in built_in_files().items():
        write_whole(folder / name, content)


def _update(folder: Path, name: str, content: bytes, manifest: Manifest, copied: Copied) -> None:
    path, new = folder / name, typed_checksum(content)
    present = path.read_bytes() if path.is_file() else None
    if present is not None and typed_checksum(present) == new:
        # The cells are right already. Fresh pictures are worth having, but not over a student's.
        if present == content or checksum(present) != manifest.files.get(name):
            manifest.note(name, content)
            return
    elif not _is_ours(folder, name, manifest):
        if new not in (manifest.typed.get(name), manifest.offered.get(name)):
            copied.beside[name] = _put_beside(folder, name, content, manifest)
        return
    write_whole(path, content)
    manifest.note(name, content)
    copied.written.append(name)


def _put_beside(folder: Path, name: str, content: bytes, manifest: Manifest) -> str:
    """Write a correction next to a student's file, under a name that holds no work of theirs."""
    stem, ending = _stem_beside(name), PurePosixPath(name).suffix
    names = (f"{stem}_{n}{ending}" if n > 1 else stem + ending for n in count(1))
    beside = next(other for other in names if _is_ours(folder, other, manifest))
    write_whole(folder / beside, content)
    manifest.note(beside, content)
    manifest.offered[name] = manifest.typed[beside]
    return beside


def _withdraw(folder: Path, name: str, manifest: Manifest, copied: Copied) -> None:
    """Take back a file that the course has dropped, unless the student has typed in it."""
    inside = (folder / name).resolve().is_relative_to(folder.resolve())
    if inside and (folder / name).is_file() and _is_ours(folder, name, manifest):
        (folder / name).unlink()
        copied.removed.append(name)
    del manifest.files[name]
    manifest.typed.pop(name, None)


def _is_ours(folder: Path, name: str, manifest: Manifest) -> bool:
    """Whether the name is free, or its file still says what it said when we wrote it."""
    path = folder / name
    if not path.is_file() or path.is_symlink():
        return not os.path.lexists(path)
    content = path.read_bytes()
    untouched = checksum(content) == manifest.files.get(name)
    return untouched or typed_checksum(content) == manifest.typed.get(name)


def _stem_beside(name: str) -> str:
    return f"{PurePosixPath(name).with_suffix('')}_updated"


def _check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file; expected a folder. Choose another name.")
