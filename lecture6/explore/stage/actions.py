"""What a person or a program can do to an explorer."""

from typing import Any, NamedTuple, TypeAlias

from matplotlib.axes import Axes


class Pointer(NamedTuple):
    """A press ("down"), a "move" while pressed, or a release ("up"), in data coordinates."""

    phase: str
    axes: Axes
    x: float
    y: float


class Press(NamedTuple):
    """A press of the button whose method has this name."""

    name: str
    arguments: tuple[Any, ...] = ()


class Click(NamedTuple):
    """A click on the button in the picture that has this label."""

    label: str


class Train(NamedTuple):
    """More steps of a trainer's run, or of a fresh run."""

    steps: int
    afresh: bool = False


Input: TypeAlias = dict[str, Any] | Pointer | Press | Click | Train  # a dict holds settings
