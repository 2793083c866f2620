"""What an exercise or an explorer is written with. docs/authoring.md shows how.

These names are stable, and the course's own lessons are written with them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lecture6.exercises.code import Code
from lecture6.exercises.kinds import Number, Option, Prediction
from lecture6.exercises.mistakes import Mistake, both, mistakes_in
from lecture6.exercises.order import Order
from lecture6.exercises.outcomes import Case

if TYPE_CHECKING:
    from lecture6.authoring import caption, theme
    from lecture6.explore.stage import drawing
    from lecture6.explore.stage.caption import Caption
    from lecture6.explore.stage.controls import (
        Choice,
        Ladder,
        Setting,
        Slider,
        Text,
        Toggle,
        button,
        upload,
    )
    from lecture6.explore.stage.explorer import Explorer, Pointer
    from lecture6.explore.stage.stand_in import StandIn
    from lecture6.explore.stage.trainer import Trainer

__all__ = [  # noqa: RUF022 - exercises, then explorers
    "Code", "Number", "Prediction", "Option", "Order", "Mistake", "mistakes_in", "both", "Case",
    "Explorer", "Trainer", "Pointer", "StandIn", "Caption", "caption", "drawing", "theme",
    "Slider", "Choice", "Ladder", "Toggle", "Text", "Setting", "button", "upload",
]  # fmt: skip

_MODULES = {"caption": "authoring", "theme": "authoring", "drawing": "explore.stage"}
_STAGE = ("caption", "controls", "explorer", "stand_in", "trainer")  # where the other names are


def __getattr__(name: str) -> Any:
    """Load the explorers' names on first use: they need matplotlib, and exercises do not."""
    if name in _MODULES:
        return import_module(f"lecture6.{_MODULES[name]}.{name}")
    if name not in __all__:
        raise AttributeError(f"module 'lecture6.authoring' has no attribute {name!r}")
    modules = (import_module(f"lecture6.explore.stage.{file}") for file in _STAGE)
    return next(getattr(module, name) for module in modules if hasattr(module, name))


def __dir__() -> list[str]:
    return __all__
