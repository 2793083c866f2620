"""The explorers. Each opens with no arguments, and takes its controls as keyword arguments.

`explore.sigmoid_curve` is the class `SigmoidCurve` in the file `lesson01/sigmoid_curve.py`, and
so on for every file in a lesson's folder whose name does not begin with an underscore.
"""

from importlib import import_module
from pathlib import Path
from typing import Any

_LESSON_OF = {
    file.stem: file.parent.name
    for file in sorted(Path(__file__).parent.glob("lesson*/[a-z]*.py"))
    if file.stem.isidentifier()  # an editor's "ravine-Copy1.py" is no explorer
}
__all__ = list(_LESSON_OF)


def __getattr__(name: str) -> Any:
    if name not in _LESSON_OF:
        raise AttributeError(f"module 'lecture6.explore' has no attribute {name!r}")
    module = import_module(f"lecture6.explore.{_LESSON_OF[name]}.{name}")
    return getattr(module, name.title().replace("_", ""))


def __dir__() -> list[str]:
    return __all__
