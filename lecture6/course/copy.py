"""Giving a student their own copy of a course, and correcting it without touching their work."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from lecture6._support.writing import remove_leftovers, write_whole
from lecture6.course.contents import built_in_lessons, handout
from lecture6.course.manifest import (
    MANIFEST,
    OWN,
    Manifest,
    checksum,
    read_manifest,
    typed_checksum,
)
from lecture6.course.source import built_in_files, is_address


@dataclass
class Copied:
    """What an update did, by file name."""

    written: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)  # the student's file, and our new one
    moved: dict[str, str] = field(default_factory=dict)  # from its old name to its new one
    removed: list[str] = field(default_factory=list)
    failed: dict[str, OSError] = field(default_factory=dict)

    def news(self) -> Iterator[str]:
        """What the student should be told."""
        for yours, new in self.beside.items():
            yield f"{yours} has been corrected. Your work in it is kept; the new version is {new}."
        for old, new in self.moved.items():
            yield f"{old} is now {new}, as the course has moved it. Your work went with it."
        for name in self.removed:
            yield f"{name} has left the course. You had typed nothing in it, so it is removed."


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
    course = handout(manifest.source, manifest.files) if manifest.source else built_in_lessons()
    held = [name for name in course.held if not name.endswith(".ipynb")]  # those are solutions
    return copy_course(folder, course.files, manifest, held)


def copy_course(
    folder: Path,
    files: dict[str, bytes],
    manifest: Manifest | None = None,
    held: Collection[str] = (),
) -> Copied:
    """Bring the folder up to date with these files. What a student has typed always stays.

    So does a file that is `held`: the course still has it, though it no longer hands it out.
    """
    manifest, copied = manifest or read_manifest(folder), Copied()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        _follow_into_folder(folder, files, manifest, copied)
    finally:
        if copied.moved:
            write_whole(folder / MANIFEST, manifest.as_bytes())
    for name in [*files, *sorted(manifest.files.keys() - {*files, *held}), MANIFEST]:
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
    files = built_in_files()
    # The manifest is written last. Without it, files of ours are from a try that was cut short.
    ours = {} if (folder / MANIFEST).exists() else {folder / n: c for n, c in files.items()}
    for path in [*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*")]:
        resumed = path.is_file() and path in ours and path.read_bytes() == ours[path]
        if not resumed and path not in {other.parent for other in ours}:
            raise ValueError(f"{folder} is not empty. Name a new folder, so that nothing is lost.")
    for name, content in (files | {MANIFEST: Manifest(OWN).as_bytes()}).items():
        remove_leftovers(folder / name)
        write_whole(folder / name, content)


def _follow_into_folder(
    folder: Path, files: dict[str, bytes], manifest: Manifest, copied: Copied
) -> None:
    """Where the course's files have moved into a folder such as week1/, move the student's too."""
    votes: Counter[str] = Counter()
    gone = manifest.files.keys() - files.keys()
    for new in sorted(files.keys() - manifest.files.keys()):
        for old in (old for old in gone if new.endswith(f"/{old}")):
            # week2/ may have the same names, so the same cells count for more.
            same = typed_checksum(files[new]) == manifest.typed.get(old)
            votes[new.removesuffix(old)] += 1 + same
    prefix = max(votes, key=votes.__getitem__, default="")
    for old in sorted(gone if prefix else []):
        new = prefix + old
        if re.sub(r"_updated(_\d+)?(?=\.|$)", "", new) not in files or new in manifest.files:
            continue
        if (folder / old).is_file() and not os.path.lexists(folder / new):
            (folder / new).parent.mkdir(parents=True, exist_ok=True)
            (folder / old).rename(folder / new)
            copied.moved[old] = new
            for checksums in (manifest.files, manifest.typed, manifest.offered):
                if old in checksums:
                    checksums[new] = checksums.pop(old)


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
