"""A network drawn as columns of small maps, one for each unit, joined by its weights."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array

from lecture6._support.inputs import Array
from lecture6.authoring import drawing
from lecture6.authoring.caption import number
from lecture6.authoring.theme import CLASS_COLOURS, SYMBOLS
from lecture6.explore.lesson07._options import MOST_UNITS
from lecture6.sgd import Theta

# All the maps share one image, since each image costs milliseconds. These are in its pixels.
TILE, ROW, WIDTH = 24, 30, 268
HEIGHT = MOST_UNITS * ROW
_NEGATIVE, _POSITIVE = to_rgba_array(CLASS_COLOURS[:2])[:, :3]
_SHADES = (
    np.vstack([np.linspace(_NEGATIVE, 1, 128)[:-1], np.linspace(1, _POSITIVE, 128)]) * 0.8 + 0.2
)


def shades(values: Array) -> Array:
    """RGB colours for maps, (…, rows, columns): orange below 0, white at 0, blue above."""
    share = values / np.abs(values).max(axis=(-2, -1), keepdims=True, initial=1)
    return _SHADES.take(np.rint(127 * share).astype(int) + 127, axis=0, mode="clip")


def centres(columns: int) -> Array:
    """How far across the middle of each column is."""
    return np.linspace(TILE - 4, WIDTH - TILE + 4, columns).astype(int)


def corners(sizes: Sequence[int]) -> list[Array]:
    """For each layer, the bottom left corner of each unit's map, (units, 2)."""
    lefts = centres(len(sizes)) - TILE // 2
    return [
        np.array([[left, (HEIGHT + n * ROW) // 2 - (i + 1) * ROW + 3] for i in range(n)])
        for left, n in zip(lefts, sizes, strict=True)
    ]


def prepare(axes: Axes, inputs: Sequence[str], layers: int) -> None:
    """Name the inputs, and each column."""
    axes.set(xlim=(0, WIDTH), ylim=(0, HEIGHT))
    across = centres(layers + 2)
    axes.set_xticks(across, ["x", *"h" * layers, "ŷ"])
    for layer, x in enumerate(across[1:-1], 1):
        axes.text(x + 5, -1.5, f"[{layer}]", color=SYMBOLS["h"], size=8, va="top")
    for label, name in zip(axes.get_xticklabels(), "x" + "h" * layers + "p", strict=True):
        label.set_color(SYMBOLS[name])
    axes.set_yticks(corners([len(inputs)])[0][:, 1] + TILE / 2, inputs, color=SYMBOLS["x"])
    axes.tick_params(length=0, pad=0, labelsize=10.5)
    axes.tick_params("x", pad=3)
    axes.spines[:].set_visible(False)
    axes.set_xlabel("weights: solid +, dashed −", color=SYMBOLS["w"], fontsize=9.5, labelpad=1)


def maps(axes: Axes, tiles: Sequence[Array], lit: tuple[int, int] | None) -> None:
    """Each layer's colours, (units, TILE, TILE, 3). The `lit` unit gets a heavy frame."""
    sheet = np.ones((HEIGHT, WIDTH, 3), np.float32)
    for layer, column in enumerate(corners([len(units) for units in tiles])):
        for unit, (x, y) in enumerate(column):
            rim, grey = (3, 0.1) if (layer, unit) == lit else (1, 0.45)
            sheet[y - rim : y + TILE + rim, x - rim : x + TILE + rim] = grey
            sheet[y : y + TILE, x : x + TILE] = tiles[layer][unit]
    drawing.paint(axes, sheet, smooth=False)


def wires(axes: Axes, weights: Sequence[Array]) -> None:
    """A line for each weight, as thick as the weight is large."""
    columns = corners([len(weights[0]), *(W.shape[1] for W in weights)])
    pairs = [np.broadcast_arrays(left[:, None], right) for left, right in pairwise(columns)]
    ends = np.vstack([np.stack(pair, axis=2).reshape(-1, 2, 2) for pair in pairs])
    ends = ends + np.array([[TILE + 1, TILE / 2], [-1, TILE / 2]])
    broken = np.hstack([ends, np.full((len(ends), 1, 2), np.nan)])
    w = np.concatenate([W.ravel() for W in weights])
    widths = 3 * np.tanh(np.abs(w) / 3)
    for gid, chosen, colour, style in (
        ("negative", w < -0.02, _NEGATIVE * 0.9, (0, (4, 2))),
        ("positive", w > 0.02, _POSITIVE, "solid"),
    ):
        # Lines of one width are drawn as one, with gaps: far quicker than a line each.
        levels = np.ceil(widths[chosen] * 3) / 3
        if len(levels):
            used = np.unique(levels)
            paths = [broken[chosen][levels == level].reshape(-1, 2) for level in used]
            lines = LineCollection(paths, linewidths=used, colors=[colour], linestyles=[style])
            lines.set(gid=gid, alpha=0.8)
            axes.add_collection(lines, autolim=False)


def explain(axes: Axes, theta: Theta, inputs: Sequence[str], values: Sequence[Array]) -> None:
    """Tooltips: each wire's weight, and each unit's bias and its value in `values`, by layer."""
    columns = [corner + TILE / 2 for corner in corners([len(layer) for layer in values])]
    units = [(layer, i) for layer, column in enumerate(columns) for i in range(len(column))]

    def name(layer: int, i: int) -> str:
        if layer == len(columns) - 1:
            return "the output" if len(columns[-1]) == 1 else f"the output for class {i}"
        return f"unit {layer}.{i + 1}" if layer else inputs[i]

    def unit(index: int) -> str:
        layer, i = units[index]
        bias = f"bias {number(theta[2 * layer - 1][i])}, " if layer else ""
        return f"{name(layer, i)}: {bias}value {number(values[layer][i])} at the ring"

    def wire(index: int) -> str:
        layer, i, j = [
            (layer, i, j) for layer, W in enumerate(theta[::2]) for i, j in np.ndindex(W.shape)
        ][index]
        weight = number(theta[2 * layer].item(i, j))
        return f"weight {weight}, from {name(layer, i)} to {name(layer + 1, j)}"

    x, y = np.vstack(columns).T
    drawing.tooltips(axes, x, y, unit)
    # Wires cross in pairs at their middles, so each is marked a little before its own.
    marks = [0.56 * left[:, None] + 0.44 * right for left, right in pairwise(columns)]
    x, y = np.vstack([mark.reshape(-1, 2) for mark in marks]).T
    drawing.tooltips(axes, x, y, wire)


def unit_at(sizes: Sequence[int], x: float, y: float) -> tuple[int, int] | None:
    """The layer and place of the hidden unit whose map holds this point."""
    for layer, column in enumerate(corners(sizes)[1:-1], 1):
        for unit, (left, bottom) in enumerate(column):
            if 0 <= x - left <= TILE and 0 <= y - bottom <= TILE:
                return layer, unit
    return None
