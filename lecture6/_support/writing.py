"""Writing files so that a full disk, or a closed terminal, loses nothing."""

import glob
import os
import shutil
from itertools import count
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Write beside `path` and then rename, so that there is never half a file.

    A link is replaced, not followed: resolve the path first to write through it.
    """
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{_hidden(path)}.{os.getpid()}.part")
    try:
        partial.unlink(missing_ok=True)
        with partial.open("xb") as file:
            if path.is_file():
                shutil.copymode(path, partial)  # a private gradebook stays private
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:  # its own message would name the partial file
        raise OSError(error.errno, f"{error.strerror}, so nothing was changed", str(path)) from None
    finally:
        partial.unlink(missing_ok=True)


def write_beside(path: Path, content: bytes) -> Path:
    """Write under a name like `path` that holds nothing else, and return that name."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    free = next(name for name in names if not name.exists() or name.read_bytes() == content)
    write_whole(free, content)
    return free


def remove_leftovers(path: Path) -> None:
    """A program that was killed while it wrote `path` had no chance to remove its partial file."""
    for partial in path.parent.glob(f"{glob.escape(_hidden(path))}.[0-9]*.part"):
        partial.unlink(missing_ok=True)


def _hidden(path: Path) -> str:
    return f".{path.name[:50]}"  # shortened, since the name may be as long as a name can be
