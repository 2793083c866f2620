"""Marks that several explorers make, each in the way that matplotlib draws fastest."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import Collection, PathCollection, PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.ticker import FuncFormatter, NullLocator
from matplotlib.transforms import Affine2D
from PIL import Image

from lecture6._support.inputs import Array
from lecture6.explore.stage.caption import short
from lecture6.explore.stage.lettering import needs_browser
from lecture6.explore.stage.overlay import Button, Handles, Tooltips
from lecture6.explore.stage.theme import CLASS_COLOURS, CLASS_MARKERS, GREY, INK

GUIDE: dict[str, Any] = {"color": GREY, "linewidth": 1, "linestyle": ":"}  # a level to compare with
# For a training curve: a dot shows where it has got to.
DOT_AT_END: dict[str, Any] = {"marker": "o", "markevery": [-1], "clip_on": False}
_CLASS_RGB = to_rgba_array(CLASS_COLOURS)[:, :3]
_TYPE = 10.5  # the size of `words`, in points


def class_style(k: int) -> dict[str, Any]:
    """The colour and marker of class number k, as arguments for `plot`."""
    k %= len(CLASS_COLOURS)
    return {"color": CLASS_COLOURS[k], "marker": CLASS_MARKERS[k], "linestyle": "none"}


def points(axes: Axes, X: Array, y: Array, names: Sequence[str] = (), **style: Any) -> None:
    """Points X, (m, 2), marked by their class numbers y, (m,). `names` label a legend."""
    marks: dict[str, Any] = {"markersize": 6, "markeredgecolor": "white", "markeredgewidth": 0.6}
    marks |= style
    for k in np.unique(y):
        axes.plot(*X[y == k].T, label=names[k] if names else None, **(class_style(k) | marks))


def curve(axes: Axes, x: Any, y: Any, name: str = "", tip: str = "", **style: Any) -> None:
    """A line or marks through the places (x, y), without `Axes.plot`'s slow parsing.

    `tip` is a template for each place's tooltip, which may use {name}, {x}, {y} and the index {i}.
    """
    x, y = np.atleast_1d(x, y)
    axes.add_artist(Line2D(x, y, gid=name, **style))

    def about(i: int) -> str:
        return re.sub(r"(?<!\w)-(?=\d)", "−", tip.format(name=name, i=i, x=x[i], y=y[i]))

    if tip:
        tooltips(axes, x, y, about)


def handle(axes: Axes, x: Any, y: Any, colour: str = INK) -> None:
    """The ring that marks whatever can be dragged."""
    curve(axes, x, y, marker="o", ls="", ms=12, mfc="w", mec=colour, mew=3, zorder=9, clip_on=False)
    Handles(axes, x, y)


def band(axes: Axes, x: float, colour: str) -> None:
    """A pale stripe behind the curves, at the chosen x."""
    axes.axvline(x, color=colour, linewidth=14, alpha=0.2, zorder=1)


def tooltips(axes: Axes, x: Any, y: Any, texts: Sequence[str] | Callable[[int], str]) -> None:
    """Say what the marks at (x, y) stand for, to whoever points at one.

    `texts` is plain text for each mark, or a function of its index. It is read only once the
    picture is at rest, so it does not slow a drag.
    """
    Tooltips(axes, x, y, texts)


def button(
    axes: Axes, x: float, y: float, text: str, label: str, colour: str = INK, /, **values: Any
) -> None:
    """A button at (x, y) that sets controls to `values`. It shows `text`; `label` names it.

    It looks chosen while the controls have those values. With no values, it is greyed.
    """
    Button(axes, x, y, text=text, label=label, colour=colour, values=values)


def arrow(axes: Axes, start: Any, end: Any, colour: str) -> None:
    """An arrow between two points in data coordinates. It is cut off at the axes' edge."""
    tail, tip = axes.transData.transform([start, end])
    if (length := np.hypot(*(tip - tail))) > 1e-6:
        back = (tail - tip) / length * min(length / 2, axes.figure.dpi / 10)
        side = np.array([-back[1], back[0]]) / 2
        stroke = [tail, tip, tip + back + side, tip, tip + back - side]
        x, y = axes.transData.inverted().transform(stroke).T
        curve(axes, x, y, color=colour, zorder=8, solid_capstyle="round")


def grid(axes: Axes, n: int = 48) -> Array:
    """(n × n, 2) points that cover the axes, row by row from the bottom, for `paint`."""
    centres = (np.arange(n) + 0.5) / n
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    x1, x2 = np.meshgrid(left + (right - left) * centres, bottom + (top - bottom) * centres)
    return np.column_stack([x1.ravel(), x2.ravel()])


def tints(P: Array) -> Array:
    """An RGB colour for each row of probabilities P, (…, K): the winner's, paler when unsure."""
    K = P.shape[-1]
    winner = P.argmax(axis=-1)
    sureness = (np.take_along_axis(P, winner[..., None], -1) - 1 / K) / (1 - 1 / K)
    return 1 - 0.55 * sureness * (1 - _CLASS_RGB).take(winner, axis=0, mode="wrap")


class _StretchedImage(AxesImage):
    """Our pictures need only stretching, which Pillow does in a fraction of matplotlib's time."""

    def make_image(self, renderer: Any, magnification: float = 1.0, unsampled: bool = False) -> Any:
        left, right, bottom, top = self.get_extent()
        corners = self.get_transform().transform([(left, bottom), (right, top)]) * magnification
        (x0, y0), (x1, y1) = corners.round().astype(int).tolist()
        rows = np.asarray(self.get_array())[:: 1 if y0 <= y1 else -1, :: 1 if x0 <= x1 else -1, :3]
        how = Image.Resampling[self.get_interpolation().upper()]
        image = Image.fromarray(rows).resize((abs(x1 - x0) or 1, abs(y1 - y0) or 1), how)
        place = min(x0, x1) / magnification, min(y0, y1) / magnification
        return np.array(image.convert("RGBA")), *place, None


def paint(axes: Axes, rgb: Array, extent: Any = None, smooth: bool = True) -> None:
    """Colours, (rows, columns, 3) or one for each point of `grid`, under the axes' other marks."""
    if rgb.ndim == 2:
        rgb = rgb.reshape(round(len(rgb) ** 0.5), -1, 3)
    image = _StretchedImage(
        axes,
        interpolation="bilinear" if smooth else "nearest",
        origin="lower",
        extent=extent or (*axes.get_xlim(), *axes.get_ylim()),
    )
    image.set_data(np.dstack([rgb * 255, np.full(rgb.shape[:2], 255)]).astype(np.uint8))
    axes.add_image(image)


def bars(
    axes: Axes, places: Any, lengths: Any, colours: Any, width: float = 0.7, upright: bool = False
) -> Collection:
    """Bars from 0, as one artist: `Axes.bar` makes one for each, at ten times the cost."""
    across = np.asarray(places)[:, None] + np.array([-1, -1, 1, 1]) * width / 2
    along = np.asarray(lengths)[:, None] * np.array([0, 1, 1, 0])
    corners: Any = np.dstack([across, along] if upright else [along, across])
    return axes.add_collection(PolyCollection(corners, facecolors=colours), autolim=False)


def words(
    axes: Axes,
    x: Any,
    y: Any,
    labels: Sequence[str],
    *,
    before: Any = False,
    width: int = 11,
    scale: float = 1,
) -> None:
    """Write each label after its place (x, y), or `before` it, cut to `width` characters.

    x, y and `before` each hold one value, or one for each label. `scale` resizes the type.
    They are one artist: `Axes.text` would lay each word out afresh in every frame.
    """
    sides = np.broadcast_to(before, len(labels)).tolist()
    places, paths = np.column_stack([np.broadcast_to(v, len(labels)) for v in (x, y)]), []
    for label, place, side in zip(labels, places, sides, strict=True):
        text = short(label, width)
        if needs_browser(text):  # only ordinary text is handed to the browser
            align = "right" if side else "left"
            axes.text(place[0], place[1], text, ha=align, va="center", size=_TYPE * scale)
            text = ""
        paths.append(_outline(text, side))
    outlines = PathCollection(
        paths,
        offsets=places,
        offset_transform=axes.transData,
        transform=Affine2D().scale(scale / 72) + axes.figure.dpi_scale_trans,
        facecolors=INK,
        linewidths=0,
        clip_on=False,
    )
    axes.add_collection(outlines, autolim=False)


@lru_cache(maxsize=1024)
def _outline(label: str, before: bool) -> Path:
    if not label:
        return Path(np.zeros((0, 2)))
    path = TextPath((0, -_TYPE / 3), label, size=_TYPE)
    width = np.asarray(path.vertices)[:, 0].max(initial=0)
    return path.transformed(Affine2D().translate(-width * before, 0))


def confusion(axes: Axes, counts: Array, names: Sequence[str]) -> None:
    """A confusion matrix, (K, K), on axes that `confusion_axes` has prepared."""
    share = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    edges = (-0.5, len(counts) - 0.5)
    paint(axes, 1 - 0.55 * share[..., None] * (1 - _CLASS_RGB[1]), edges * 2, smooth=False)
    rows, columns = np.indices(counts.shape).reshape(2, -1)

    def cell(i: int) -> str:
        return f"true {names[rows[i]]}, predicted {names[columns[i]]}: {counts.flat[i]:,}"

    tooltips(axes, columns, rows, cell)
    if len(counts) <= 6:  # more numbers than that would not fit
        for (row, column), count in np.ndenumerate(counts):
            axes.text(column, row, f"{count:,}", ha="center", va="center")


def confusion_axes(axes: Axes, names: Sequence[str]) -> None:
    """Label the rows and columns of a confusion matrix; by number if the names will not fit."""
    K = len(names)
    axes.set(xlim=(-0.5, K - 0.5), ylim=(K - 0.5, -0.5), xlabel="predicted", ylabel="true")
    if K <= 8:
        names = [short(name, 10) for name in names]
        fits = K * max(map(len, names)) <= 16
        axes.set_xticks(range(K), names if fits else [str(k) for k in range(K)])
        axes.set_yticks(range(K), names if fits else [f"{n} ({k})" for k, n in enumerate(names)])


def legend(figure: Figure, styles: Mapping[str, Mapping[str, Any]], **options: Any) -> None:
    """A legend above the plots, for marks yet to be drawn: each name's arguments for `plot`."""
    marks = [Line2D([], [], label=name, **style) for name, style in styles.items()]
    options.setdefault("loc", "outside upper center")
    figure.legend(handles=marks, ncols=len(marks), **options)


def make_room(axes: Axes, losses: Any, usual_top: float) -> None:
    """Raise the top of a training curve's axes from `usual_top` to 2, 5, 10, 20… if need be.

    It goes in a few large jumps, because axes that move in every frame hide what is changing.
    """
    top, needed = usual_top, 1.03 * float(np.max(losses))
    if needed > top:
        power = 10.0 ** np.floor(np.log10(needed))
        top = next(digit * power for digit in (1, 2, 5, 10) if digit * power >= needed)
    if top != axes.get_ylim()[1]:
        axes.set_ylim(top=top)


def log_ticks(axis: Axis) -> None:
    """Plain numbers on an axis with a log scale, whose own labels need mathtext."""
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_locator(NullLocator())
