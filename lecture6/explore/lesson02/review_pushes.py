"""A typed review, feature by feature."""

from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.figure import Figure

from lecture6.activations import sigmoid
from lecture6.authoring import Caption, Text, Toggle, drawing
from lecture6.authoring.caption import html, lines, number, short
from lecture6.authoring.theme import CLASS_COLOURS, GREY, SYMBOLS
from lecture6.data.word_counts import REVIEW
from lecture6.explore.shared.texts import LOGISTIC, TextExplorer

BARS = 8  # features with a bar; one more bar is the bias
LISTED = 18  # features in the panel
EDGE = 5  # of the axis of scores


class ReviewPushes(TextExplorer):
    """Type a review, and see each feature's contribution to the score, and the probability.

    `data=` takes a labelled file of your own.
    """

    size = (600, 300)
    rebuild_on = ("bigrams",)
    text = Text("review", REVIEW, symbol="x")
    bigrams = Toggle("bigrams", False)

    def _own_defaults(self) -> dict[str, Any]:
        return {"text": short(self._texts.dev.texts[0], 200)}

    def setup(self, figure: Figure) -> None:
        self.progress("Training…")
        self._features = self._texts.bag(1 + self.bigrams).features
        w, self._bias = self._texts.weights(LOGISTIC, 1 + self.bigrams)
        self._weights = dict(zip(self._features.names, w.tolist(), strict=True))
        self._bars, self._curve = figure.subplots(1, 2, width_ratios=[2.2, 1])
        reach = 1.1 * max(1, abs(self._bias), *map(abs, self._weights.values()))
        self._bars.set(xlim=(-reach, reach), ylim=(BARS + 0.6, -0.6), yticks=[])
        self._bars.set_xlabel("contribution to the score, wⱼxⱼ", color=SYMBOLS["w"])
        self._bars.set_title("← {}   |   {} →".format(*self._texts.names))
        self._bars.spines["left"].set_visible(False)
        self._bars.axvline(0, color=GREY, linewidth=1)
        scores = np.linspace(-EDGE, EDGE, 101)
        self._curve.plot(scores, sigmoid(scores), color=SYMBOLS["p"])
        self._curve.axhline(0.5, **drawing.GUIDE)
        self._curve.set(ylim=(-0.05, 1.05), yticks=[0, 0.5, 1], xticks=[-4, 0, 4])
        self._curve.set_xlabel("score z", color=SYMBOLS["z"])
        self._curve.set_ylabel(f"P({self._texts.names[1]})", color=SYMBOLS["p"])

    def draw(self) -> Caption:
        found = list(dict.fromkeys(self._features.extract(self.text)))
        weights = {name: self._weights[name] for name in found if name in self._weights}
        total = sum(weights.values())
        z = total + self._bias
        p = float(sigmoid(z))

        names, lengths = zip(*_rows(weights), ("(bias)", self._bias), strict=True)
        colours = [CLASS_COLOURS[length > 0] for length in lengths[:-1]] + [SYMBOLS["b"]]
        places = [*range(len(lengths) - 1), BARS]
        drawing.bars(self._bars, places, lengths, colours)
        # Each label stands on the other side of the axis from its bar.
        before, gap = np.greater(lengths, 0), 0.03 * self._bars.get_xlim()[1]
        across = np.where(before, -gap, gap)
        drawing.words(self._bars, across, places, names, before=before, width=16)
        tips = [f"{short(name, 60)}: {number(n)}" for name, n in zip(names, lengths, strict=True)]
        drawing.tooltips(self._bars, np.divide(lengths, 2), places, tips)
        at = np.clip(z, -EDGE, EDGE)
        self._curve.plot([at, at], [0, p], "o--", c=SYMBOLS["z"], markevery=[1], ms=10, gid="p")

        positive, label = self._texts.names[1], self._texts.names[p > 0.5]
        formula = html("{:p} = σ({:w} + {:b})", f"P({positive})", "w·x", "b")
        shown = round(total, 3) + round(self._bias, 3)  # so that the sum is right on paper
        working = " = σ({:w.3} + {:b.3}) = σ({:z.3}) = {:p}, so “{}”"
        formula += html(working, total, self._bias, shown, p, label)
        description = f"{len(weights)} known features give P({positive}) = {number(p)}."
        if weights:
            strongest = max(weights, key=lambda name: abs(weights[name]))
            description += f" The strongest is “{short(strongest)}”: {number(weights[strongest])}."
        nothing = "No feature here has a weight" if found else "There is no text"
        note = self._texts.note if weights else f"{nothing}, so the score is the bias alone."
        return Caption(formula, description, note, self._listing(found))

    def _listing(self, found: list[str]) -> Markup:
        """The text's features with their weights, and then those that have none."""
        known = [name for name in found if name in self._weights]
        unknown = [html("“{}”", short(name)) for name in found if name not in self._weights]
        weighted = [html("“{}”&nbsp;{:w};", short(name), self._weights[name]) for name in known]
        return lines(
            html("<b>Features and their weights</b>"),
            _first(weighted, LISTED),
            html("<b>Too rare to have a weight</b>"),
            _first(unknown, LISTED // 3),
        )


def _rows(weights: dict[str, float]) -> list[tuple[str, float]]:
    """The largest contributions in the text's order, and the sum of any that do not fit."""
    if len(weights) <= BARS:
        return list(weights.items())
    weak = set(sorted(weights, key=lambda name: -abs(weights[name]))[BARS - 1 :])
    rest = f"({len(weak):,} others)", sum(w for name, w in weights.items() if name in weak)
    return [(name, w) for name, w in weights.items() if name not in weak] + [rest]


def _first(items: list[Markup], most: int) -> Markup:
    more = [f"and {len(items) - most:,} more"] if len(items) > most else []
    unbroken = '<span style="display: inline-block; margin-right: 0.4em">{}</span> '
    return Markup().join(html(unbroken, item) for item in [*items[:most], *more] or ["none"])
