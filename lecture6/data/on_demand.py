"""In a browser, a large file stays on the course's site until a lesson needs it."""

from collections.abc import Callable
from pathlib import Path

# What fetches each file that has not come yet. Outside a browser there are none.
WAITING: dict[Path, Callable[[], None]] = {}


def fetched(path: Path) -> Path:
    """The same path, once its file is there."""
    if path in WAITING and not path.exists():
        WAITING[path]()
    return path
