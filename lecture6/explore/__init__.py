"""The explorers. Each opens with no arguments, and takes its controls as keyword arguments."""

from importlib import import_module
from pathlib import Path
from typing import Any

_HERE = Path(__file__).parent
_FOUND = {
    path.stem: f"lecture6.explore.{path.parent.name}.{path.stem}"
    for path in sorted(_HERE.glob("lesson*/[!_]*.py"))
}
__all__ = list(_FOUND)


def __getattr__(name: str) -> Any:
    if name not in _FOUND:
        raise AttributeError(f"There is no explorer {name!r}.")
    return getattr(import_module(_FOUND[name]), name.title().replace("_", ""))
