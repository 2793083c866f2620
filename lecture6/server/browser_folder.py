"""Correcting, downloading and bringing back a student's folder that is kept in a browser.

The page sends the files. They are put in a scratch folder, where the code that looks after a
laptop's folder does its work, and the page is told what has changed.
"""

import json
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

from lecture6._support.wording import count
from lecture6._support.writing import write_beside, write_whole
from lecture6._support.zips import zipped
from lecture6.course.copy import copy_course
from lecture6.course.documents import files_in_zip
from lecture6.course.manifest import MANIFEST, parse_manifest, read_manifest, typed_checksum
from lecture6.course.notebooks import DAMAGE, dumped
from lecture6.exercises import record
from lecture6.server.save_hook import pre_save_hook

Files = dict[str, bytes]


def call(name: str, stored: Files, *values: Any) -> list[Any]:
    """Run one of the functions below on a folder that holds the `stored` files.

    `pack` gives [the zip]. The others give [files to write, names to remove, what to say].
    """
    before = {name: bytes(content) for name, content in stored.items()}
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for file, content in before.items():
            write_whole(folder / file, content)
        if name == "pack":
            return [pack(folder, *values)]
        news = correct(folder, *values) if name == "correct" else bring_back(folder, *values)
        after = _files(folder)
    changed = (name for name in after if after[name] != before.get(name))
    # The manifest goes last, so that it never describes files that a reload kept from being saved.
    written = {name: after[name] for name in sorted(changed, key=MANIFEST.__eq__)}
    return [written, sorted(before.keys() - after.keys()), news]


def correct(folder: Path, course: Files) -> list[str]:
    """Bring the folder up to date, as every start does on a laptop."""
    copied = copy_course(folder, {n: bytes(c) for n, c in course.items() if n != MANIFEST})
    return [*copied.news(), *(f"{name} could not be updated." for name in copied.failed)]


def pack(folder: Path, source: str) -> bytes:
    """The folder as a zip. Unpacked on a laptop, it takes its corrections from `source`."""
    manifest, files = read_manifest(folder), _files(folder)
    manifest.source = source
    for name in (name for name in files if name.endswith(".ipynb")):
        with suppress(*DAMAGE):  # a damaged one goes as it is
            model = {"type": "notebook", "content": json.loads(files[name])}
            pre_save_hook(model, name, SimpleNamespace(root_dir=folder))
            files[name] = dumped(model["content"])
    return zipped(files | {MANIFEST: manifest.as_bytes()})


def bring_back(folder: Path, course: Files, content: bytes) -> list[str]:
    """Add the work in a zip of a course folder. Where both hold work, both are kept."""
    files = _course_in(bytes(content))
    ours, theirs = read_manifest(folder), parse_manifest(files.pop(MANIFEST), "That zip")
    brought, news = 0, []
    for name, new in files.items():
        path = folder / name
        old = path.read_bytes() if path.is_file() else None
        if typed_checksum(new) in (theirs.typed.get(name), old and typed_checksum(old)):
            continue  # it holds no work, or none that is not here
        brought += 1
        if name == record.FILE:
            lines = dict.fromkeys([*new.splitlines(), *(old or b"").splitlines()])
            write_whole(path, b"".join(line + b"\n" for line in lines))
        elif old is None or typed_checksum(old) == ours.typed.get(name):
            write_whole(path, new)
            if name in theirs.typed:  # so that a correction made since then is offered
                ours.files[name], ours.typed[name] = theirs.files[name], theirs.typed[name]
        else:
            beside = write_beside(path, new).name
            news.append(f"{name} holds other work here, so the one in the zip is now {beside}.")
    write_whole(folder / MANIFEST, ours.as_bytes())
    return [f"Brought back {count(brought, 'file')} of yours.", *news, *correct(folder, course)]


def _course_in(content: bytes) -> Files:
    """The course folder in a zip, wherever a file manager has put it."""
    advice = "Choose the zip that “Download my work” gave you, or a zip of your course folder."
    files = files_in_zip(content, "that file", advice)
    manifests = [name for name in files if PurePosixPath(name).name == MANIFEST]
    if not manifests:
        raise ValueError(f"that zip holds no course folder. {advice}")
    top = min(manifests, key=len).removesuffix(MANIFEST)
    inside = {name.removeprefix(top): new for name, new in files.items() if name.startswith(top)}
    clutter = ("/.ipynb_checkpoints/", "/__pycache__/", "/__MACOSX/", "/.DS_Store", "/.venv/")
    return {name: new for name, new in inside.items() if not any(c in f"/{name}" for c in clutter)}


def _files(folder: Path) -> Files:
    paths = filter(Path.is_file, sorted(folder.rglob("*")))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
