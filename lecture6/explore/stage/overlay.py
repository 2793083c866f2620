"""What the browser lays over the picture: tooltips, buttons and handles.

Each is an artist that draws nothing, so that it lasts as long as the marks made beside it.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

T = TypeVar("T")

MOST_TOOLTIPS = 3000  # in one picture; more marks than that cannot be told apart by pointing


class _Overlaid(Artist):
    def __init__(self, axes: Axes, x: Any, y: Any) -> None:
        super().__init__()
        self.x, self.y = x, y
        self.set_visible(False)
        axes.add_artist(self)

    def places(self) -> list[list[float]]:
        """Each place as shares of the picture, across and down; NaN if it is out of view."""
        assert isinstance(self.axes, Axes)
        x, y = np.broadcast_arrays(np.asarray(self.x, float), np.asarray(self.y, float))
        with np.errstate(all="ignore"):
            pixels = self.axes.transData.transform(np.column_stack([x.ravel(), y.ravel()]))
        view = self.axes.bbox.padded(1) if isinstance(self, Tooltips) else self.axes.figure.bbox
        pixels[~((view.min <= pixels) & (pixels <= view.max)).all(axis=1)] = np.nan
        shares = pixels / self.axes.figure.bbox.size
        return np.column_stack([shares[:, 0], 1 - shares[:, 1]]).round(4).tolist()


class Handles(_Overlaid):
    """Places at which a finger drags, where elsewhere it would scroll the page."""


class Tooltips(_Overlaid):
    """What each of some marks stands for."""

    def __init__(
        self, axes: Axes, x: Any, y: Any, texts: Sequence[str] | Callable[[int], str]
    ) -> None:
        super().__init__(axes, x, y)
        self.text = texts if callable(texts) else texts.__getitem__


class Button(_Overlaid):
    """A button that sets some controls."""

    def __init__(self, axes: Axes, x: float, y: float, **spec: Any) -> None:
        super().__init__(axes, x, y)
        self.spec = spec

    @cached_property
    def place(self) -> list[list[float]]:
        """Its `places`, worked out once, since every frame asks."""
        return self.places()


def tooltips_in(figure: Figure) -> list[tuple[float, float, str]]:
    """The tooltip of each mark in view: across, down, and its text."""
    marks = [
        (across, down, group, index)
        for group in _artists(figure, Tooltips)
        for index, (across, down) in enumerate(group.places())
        if not np.isnan(across)
    ]
    return [(x, y, str(group.text(index))) for x, y, group, index in marks[:MOST_TOOLTIPS]]


def handles_in(figure: Figure) -> list[list[float]]:
    """Where each handle is: across and down."""
    places = [place for group in _artists(figure, Handles) for place in group.places()]
    return [place for place in places if not np.isnan(place[0])]


def buttons_in(figure: Figure) -> list[dict[str, Any]]:
    """What the browser needs to place and build each button."""
    return [
        button.spec | {"across": across, "down": down}
        for button in _artists(figure, Button)
        for across, down in button.place
        if not np.isnan(across)
    ]


def _artists(figure: Figure, kind: type[T]) -> list[T]:
    shown = [axes for axes in figure.axes if axes.get_visible()]
    return [artist for axes in shown for artist in axes.artists if isinstance(artist, kind)]
