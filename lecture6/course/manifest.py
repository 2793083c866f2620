"""`.lecture6.json`: where a course folder came from, and each file as we last wrote it."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from lecture6.course.notebooks import DAMAGE, typed_cells

MANIFEST = ".lecture6.json"
VERSION = 2
OWN = "."  # the source of a folder that is a course in its own right, and is never updated


@dataclass
class Manifest:
    """Each dictionary maps a file's name to a checksum."""

    source: str | None = None  # a folder, a zip or its address; None is the built-in course
    files: dict[str, str] = field(default_factory=dict)  # of the bytes that we wrote
    typed: dict[str, str] = field(default_factory=dict)  # of the text of those cells
    offered: dict[str, str] = field(default_factory=dict)  # of the last correction put beside it
    passed: int = 0  # the `private.RULES` by which `publish` checked these files, if it did

    def note(self, name: str, content: bytes) -> None:
        """Remember that the file called `name` is ours, with this content."""
        self.files[name], self.typed[name] = checksum(content), typed_checksum(content)

    def as_bytes(self) -> bytes:
        """The manifest as it is stored."""
        return json.dumps({"version": VERSION} | asdict(self), indent=1).encode()


def with_manifest(files: dict[str, bytes], manifest: Manifest) -> dict[str, bytes]:
    """The files and a manifest that lists them, so that unpacking them gives a course folder."""
    for name, content in files.items():
        manifest.note(name, content)
    return files | {MANIFEST: manifest.as_bytes()}


def read_manifest(folder: Path) -> Manifest:
    """The folder's manifest. With none, every file that differs from ours is the student's."""
    try:
        return parse_manifest((folder / MANIFEST).read_bytes(), str(folder))
    except FileNotFoundError:
        return Manifest()


def parse_manifest(content: bytes, whose: str) -> Manifest:
    """A stored manifest of any version. A damaged one is as good as none."""
    try:
        stored = json.loads(content)
        version = stored["version"]
        manifest = Manifest(stored.get("source"), dict(stored["files"]))
        manifest.typed = dict(stored.get("typed", {}))
        manifest.offered = dict(stored.get("offered", {}))
        manifest.passed = stored.get("passed", 0)
    except DAMAGE:
        return Manifest()
    if version not in (1, VERSION):
        raise ValueError(f"{whose} was made by a newer lecture6. Upgrade lecture6.")
    if version == 1:  # it has no checksums of the cells, but we know the notebooks that it names
        known = json.loads(Path(__file__).with_name("version_1_cells.json").read_bytes())
        manifest.typed = {name: known.get(of, of) for name, of in manifest.files.items()}
    return manifest


def checksum(content: bytes) -> str:
    """The SHA-256, in hexadecimal."""
    return hashlib.sha256(content).hexdigest()


def typed_checksum(content: bytes) -> str:
    """A checksum of what is typed in a notebook, which running and saving it leave as it is.

    Empty cells do not count, since Shift+Enter in the last cell makes one. Any other kind of
    file counts whole.
    """
    try:
        cells = [(kind, text) for kind, text in typed_cells(content) if text.strip()]
    except DAMAGE:
        return checksum(content)
    return checksum(json.dumps(cells).encode())
