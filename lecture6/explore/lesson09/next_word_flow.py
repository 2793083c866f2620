"""A typed context on its way through the network, beside the count model's answer."""

from functools import partial
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.path import Path

from lecture6._support.inputs import Array
from lecture6.authoring import Caption, Text, drawing
from lecture6.authoring.caption import html, lines, number, short
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.explore.lesson09._layers import B1, B2, W1, W2
from lecture6.explore.lesson09._network_explorer import NetworkExplorer
from lecture6.explore.shared.corpus import unknown_note

TOP = 6  # next words to list
CORNERS = np.array([[-1, -1], [-1, 1], [1, 1], [1, -1], [-1, -1]]) / 2
SQUARE = [Path.MOVETO, Path.LINETO, Path.LINETO, Path.LINETO, Path.CLOSEPOLY]
LISTS = {"network": ("the network", SYMBOLS["p"]), "counts": ("Kneser-Ney trigram", GREY)}


class NextWordFlow(NetworkExplorer):
    """Type a context, and follow it through the layers to the next word, beside Kneser-Ney's guess.

    `data=` counts your own text, and trains a network on it while you watch.
    """

    text = Text("a sentence so far", "For the next thirty", restarts=False)

    def setup(self, figure: Figure) -> None:
        self._counts = self._corpus.counts(3, "kneser-ney")
        self._flow, *lists = figure.subplots(1, 3, width_ratios=[1.35, 1, 1])
        flow = self._flow
        flow.set(xlim=(0, 28), ylim=(18.2, 0), xticks=[], yticks=[], frame_on=False)
        flow.set_title("embeddings x", loc="left", color=SYMBOLS["x"])
        flow.set_title("hidden h     ", loc="right", color=SYMBOLS["h"])
        flow.set_xlabel("■ positive   □ negative")
        for left, layer in (12.6, "[1]"), (24.6, "[2]"):
            flow.text(left + 1.3, 9, "W", ha="right", color=SYMBOLS["w"], weight="bold")
            flow.text(left + 1.4, 8.4, layer, color=SYMBOLS["w"], size="x-small")
            flow.annotate("", (left + 3.2, 10), (left - 0.3, 10), arrowprops={"arrowstyle": "->"})
        self._lists = dict(zip(LISTS, lists, strict=True))
        for axes, (title, colour) in zip(lists, LISTS.values(), strict=True):
            axes.set(xlim=(-1.1, 1.45), ylim=(TOP - 0.5, -0.5), xticks=[], yticks=[])
            axes.set_xlabel("P(next word)")
            axes.set_title(title, color=colour)
            axes.spines["left"].set_position("zero")
            axes.spines["bottom"].set_visible(False)
        self._place_marks()

    def _place_marks(self) -> None:
        """The squares and the bars never move, so their places and tooltips are made once."""
        k, d, units = self._network.context_size, self._network.E.shape[1], len(self._network.b1)
        self._tops = 18 / k * np.arange(k)
        blocks = [_cells(d, 4, (0, top + 2), (12, 18 / k - 2)) for top in self._tops]
        self._centres = {"x": np.vstack(blocks), "h": _cells(units, 16, (16, 2), (8, 16))}
        self._likeliest: dict[str, list[tuple[str, float]]] = {}

        def square(i: int) -> str:
            if i >= k * d:
                return f"hidden unit {i - k * d}: {number(self._h[i - k * d])}"
            return f"E[{short(self._context[i // d])}, {i % d}] = {number(self._x[i])}"

        def bar(name: str, row: int) -> str:
            word, p = self._likeliest[name][row]
            return f"P({short(word)}) = {p:.4f}"

        across, down = np.vstack(list(self._centres.values())).T
        drawing.tooltips(self._flow, across, down, square)
        for name, axes in self._lists.items():
            rows = range(min(TOP, len(self._network.vocabulary.outcomes)))
            drawing.tooltips(axes, 0.05, rows, partial(bar, name))

    def draw(self) -> Caption:
        network, tokens = self._network, self._corpus.read(self.text)
        k, vocabulary = network.context_size, network.vocabulary
        tokens = tokens[-k:]
        numbers = vocabulary.context(tokens, k)
        self._context = context = [vocabulary.words[i] for i in numbers]
        self._x, self._h = x, h = network.E[numbers].ravel(), network.hidden_values(tokens)
        drawing.words(self._flow, 0, self._tops + 1.1, context, width=16)
        _squares(self._flow, self._centres, {"x": x / np.abs(x).max(), "h": h})
        # These are `next_word`'s probabilities, without its dict of every word, which is slow.
        P = network._distribution(numbers)
        Q = self._counts._distribution(vocabulary.context(tokens, 2))
        longest = max(P.max(), Q.max())  # both lists share a scale, which this bar fills
        first, p = self._list("network", P, longest)
        second, q = self._list("counts", Q, longest)

        seen = self._corpus.concordance.counts(context[-2:], first)[1]
        pair = " ".join(map(short, context[-2:]))
        layers = (
            html("{:x}: {} values", "x", x.size),
            html("{:h} = tanh({:x}{} + {}): {} values", "h", "x", W1, B1, len(h)),
            html("{:p} = softmax({:h}{} + {}): {:,} values", "P", "h", W2, B2, len(vocabulary)),
        )
        formula = lines(
            html(" &ensp;→&ensp; ").join(layers),
            html("Times that “{}” occurs in the training text: <b>{:,}</b>", pair, seen),
        )
        description = (
            f"After “{' '.join(map(short, context))}” the network expects “{short(first)}” "
            f"({p:.1f}), and the count model expects “{short(second)}” ({q:.1f})."
        )
        note = unknown_note(tokens, vocabulary) if tokens else "No words yet: a sentence begins."
        return Caption(formula, description, f"{note} {self._training_note()}".strip())

    def _list(self, name: str, p: Array, longest: float) -> tuple[str, float]:
        """Draw a model's likeliest next words, and return the first with its probability."""
        axes, vocabulary = self._lists[name], self._network.vocabulary
        top = np.argpartition(-p, min(TOP, len(p) - 1))[:TOP]
        top = top[np.lexsort([top, -p[top]])]  # of equally likely words, the commoner comes first
        best, rows = [vocabulary.words[i] for i in top], np.arange(len(top))
        self._likeliest[name] = list(zip(best, p[top].tolist(), strict=True))
        drawing.bars(axes, rows, p[top] / longest, LISTS[name][1]).set_gid(name)
        across = np.append(np.full(len(top), -0.06), p[top] / longest + 0.05)
        labels = best + [f"{value:.2f}" for value in p[top]]
        drawing.words(axes, across, np.tile(rows, 2), labels, before=across < 0, width=10)
        return self._likeliest[name][0]


def _cells(count: int, rows: int, corner: Any, size: Any) -> Array:
    """The centres, (count, 2), of cells that fill a box row by row."""
    columns = ceil(count / rows)
    places = np.column_stack(np.divmod(np.arange(count), columns)[::-1])
    return corner + (places + 0.5) / [columns, rows] * size


def _squares(axes: Axes, centres: dict[str, Array], values: dict[str, Array]) -> None:
    """A square for each value from −1 to 1: its area is the size, and a negative one is hollow.

    Squares of one style share a path, which is much quicker than a path for each.
    """
    paths, faces, edges = [], [], []
    for name, v in values.items():
        corners = centres[name][:, None] + 0.78 * np.sqrt(np.abs(v))[:, None, None] * CORNERS
        for chosen, face in (v > 0, SYMBOLS[name]), (v <= 0, "none"):
            paths.append(Path(corners[chosen].reshape(-1, 2), np.tile(SQUARE, chosen.sum())))
            faces.append(face)
            edges.append(SYMBOLS[name])
    squares = PathCollection(paths, facecolors=faces, edgecolors=edges, lw=0.8, gid="squares")
    axes.add_collection(squares, autolim=False)
