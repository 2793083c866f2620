"""Finding a user's files and unpacking their bytes."""

import gzip
import os
import re
import zlib
from pathlib import Path

from lecture6._support.wording import some
from lecture6.data.reading.decoding import AMBIGUOUS, NotText, decode
from lecture6.data.reading.limits import MOST, check_limit
from lecture6.data.reading.notes import Notes

_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__", "icon\r"}
TABLE_OR_MARKUP = re.compile(r"(?i)\.(csv|tsv|jsonl?|ndjson|ipynb|html?|xml|svg)(\.gz)?$")


def as_path(path: str | os.PathLike[str]) -> Path:
    """A path with ~ expanded, which this locale can spell."""
    if not isinstance(path, str | os.PathLike) or not str(path).strip():
        raise ValueError(f"path was {repr(path)[:60]}; expected the name of a file or folder.")
    name = os.path.expanduser(path)
    try:
        os.fsencode(name)
    except UnicodeEncodeError:  # an ASCII locale, on a disk whose names are UTF-8
        name = os.fsdecode(name.encode())
    return Path(name)


def locate(path: str | os.PathLike[str]) -> Path:
    """The file or folder meant, even if it was pasted with quotes or spaces round it."""
    given = as_path(path)
    for found in (given, as_path(str(given).strip().strip("\"'") or given)):
        if os.path.exists(found):
            return found
    if re.match(r"https?:", str(given)):
        raise FileNotFoundError(f"path was a web address, {path}. Download the file first.")
    raise FileNotFoundError(
        f"There is no file or folder at {readable(given.absolute())[:300]}. Check the spelling, "
        "or give the full path."
    )


def readable(name: str | Path) -> str:
    """A file's name as its owner sees it, whatever the locale."""
    return str(name).encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def read_bytes(path: Path) -> bytes:
    """The content of a file, unpacked if it is gzipped."""
    if not path.is_file():
        raise NotText("It is not an ordinary file. Give the path of a file or a folder.")
    check_limit(bytes=path.stat().st_size)
    data = path.read_bytes()
    if data.startswith(b"\x1f\x8b"):
        try:
            with gzip.open(path) as packed:
                data = packed.read(MOST["bytes"] + 1)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise NotText("It is a damaged gzip file. Download or pack it again.") from None
    check_limit(bytes=len(data))
    return data


def visible_files(folder: Path) -> list[Path]:
    """All files in and below a folder, in order, but for those that the system hides there."""
    found: list[Path] = []
    seen = set()  # a link may lead back to a folder already visited
    for parent, folders, names in os.walk(folder, onerror=_raise, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(filter(_is_visible, folders))
        found += [Path(parent, name) for name in sorted(filter(_is_visible, names))]
        check_limit(files=len(found))
    if not found:
        raise ValueError("The folder is empty. Put text files in it.")
    return found


def read_texts(
    folder: Path, paths: list[Path], encoding: str | None, notes: Notes
) -> dict[str, str]:
    """The text of each plain text file, by its name within the folder. The rest are noted."""
    names = {readable(path.relative_to(folder).as_posix()): path for path in paths}
    texts: dict[str, str] = {}
    alerts: dict[str, str] = {}
    size = 0
    for name, path in names.items():
        if TABLE_OR_MARKUP.search(name):
            continue
        try:
            data = read_bytes(path)
            texts[name] = decode(data, encoding, own := Notes())
        except NotText:
            continue
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        size += len(data)
        check_limit(bytes=size)
        if own.alerts:
            alerts[name] = own.alerts[0]
    notes.left_out("file", [name for name in names if name not in texts], "not in plain text")
    if alerts:
        first, *others = alerts
        notes.alert(f"{first}: {alerts[first]}")
        if others:
            notes.alert(f"Also guessed the encoding of {some(others)}.")
        if ambiguous := [name for name in others if AMBIGUOUS in alerts[name]]:
            notes.alert(f"The encoding is ambiguous in {some(ambiguous)}.")
    return texts


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _CLUTTER


def _raise(error: OSError) -> None:
    raise error
