"""The words whose embeddings lie nearest to a typed one."""

from collections.abc import Sequence
from difflib import get_close_matches

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6.authoring import Caption, Text, drawing
from lecture6.authoring.caption import html, number, short, table
from lecture6.authoring.theme import GREY, INK, SYMBOLS
from lecture6.explore.lesson09._network_explorer import NetworkExplorer

NEAREST, COLUMN = 8, 1.2  # how many are named, and where their labels stand


class WordNeighbours(NetworkExplorer):
    """Type a word, and see which words the network has learned to treat alike.

    `data=` trains a network on your own text while you watch.
    """

    size = (600, 300)
    text = Text("word", "three", restarts=False)

    def _own_text(self) -> str:
        return _suggestion("", self._corpus.vocabulary.words)

    def setup(self, figure: Figure) -> None:
        self._axes = axes = figure.subplots()
        axes.set(xlim=(-1, 1.8), ylim=(-0.9, 0.9), xticks=[-1, -0.5, 0, 0.5, 1], yticks=[])
        axes.set_xlabel("cosine with the typed word, ★ (each dot is a word)")
        axes.set_ylabel("where neighbours differ")
        axes.spines["bottom"].set_bounds(-1, 1)

    def draw(self) -> Caption:
        network, axes, tokens = self._network, self._axes, self._corpus.read(self.text)
        # Punctuation is a token too, but counts only when no word is typed.
        tokens = [token for token in tokens if any(map(str.isalnum, token))] or tokens
        word, numbers = tokens[-1] if tokens else "", network.vocabulary.numbers
        if word not in numbers:
            why = f"“{short(word)}” is not in the vocabulary" if word else "No word is typed"
            return Caption(
                html("E has no row for “{}”", short(word)),
                f"{why}, so there is no embedding to put on the map.",
                f"{why}. Try “{short(_suggestion(word, network.vocabulary.words))}”.",
            )
        nearest = network.neighbours(word, NEAREST)
        rows = [numbers[other] for other, _ in nearest]
        places = embedding_map(network.E, numbers[word], rows)
        axes.plot(*places[:-3].T, ".", color="#b5b5b5", ms=3, mew=0)
        axes.plot(*places[rows].T, "o", color=SYMBOLS["x"], ms=7, gid="neighbours")
        axes.plot(*places[numbers[word]], "*", color=INK, ms=15)
        vocabulary = network.vocabulary.words
        dots = np.argsort(-places[:-3, 0])  # nearest first: only so many dots get a tooltip
        x, y = places[dots].T
        drawing.tooltips(
            axes, x, y, lambda i: f"{short(vocabulary[dots[i]])}: cosine {number(x[i])}"
        )
        rows.sort(key=lambda row: places[row, 1])  # so that the lines to the labels seldom cross
        heights = np.linspace(-0.8, 0.8, len(rows))
        leaders = [[places[row], (COLUMN, y)] for row, y in zip(rows, heights, strict=True)]
        axes.add_collection(LineCollection(leaders, colors=GREY, linewidths=0.7), autolim=False)
        drawing.words(axes, COLUMN + 0.03, heights, [vocabulary[row] for row in rows])

        if not nearest:
            alone = f"“{short(word)}” is the only word in the vocabulary."
            return Caption(html("cosine(u, v) = u · v / (|u| |v|)"), alone, alone)
        first, cosine = nearest[0]
        working = "u = E[{}], v = E[{}]: &ensp; cosine(u, v) = u · v / (|u| |v|) = {:x}"
        formula = html(working, short(word), short(first), cosine)
        named = ", ".join(f"“{short(other)}”" for other, _ in nearest[:3])
        return Caption(
            formula,
            f"The embeddings nearest to that of “{short(word)}” are those of {named}.",
            "Only the last word is used." if len(tokens) > 1 else self._training_note(),
            table(["nearest", "cosine"], [(short(other, 14), number(c)) for other, c in nearest]),
        )


def _suggestion(typed: str, vocabulary: Sequence[str]) -> str:
    """A known word that is spelt like the typed one, or else the commonest long word."""
    words = [word for word in vocabulary if any(map(str.isalpha, word))] or list(vocabulary)
    alike = get_close_matches(typed[:40], words, 1, cutoff=0.7)
    return alike[0] if alike else next((word for word in words if len(word) > 5), words[0])


def embedding_map(E: Array, centre: int, neighbours: Sequence[int]) -> Array:
    """Two coordinates for each row of E, (|V|, d), once the rows are scaled to length 1.

    The first is the cosine with row `centre`. The second lies at right angles to that row, in
    the direction along which the `neighbours` spread most (their first principal component).
    """
    directions = E / np.linalg.norm(E, axis=1, keepdims=True).clip(1e-30)
    cosines = directions @ directions[centre]
    rest = directions - np.outer(cosines, directions[centre])
    near = rest[[centre, *neighbours]]
    side = rest @ np.linalg.svd(near - near.mean(axis=0), full_matrices=False)[2][0]
    # A principal component has no sign of its own; fix one, so the map never turns over.
    return np.column_stack([cosines, side * np.sign(side[np.abs(side).argmax()])])
