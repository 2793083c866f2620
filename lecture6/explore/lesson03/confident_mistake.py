"""One review dragged to the wrong side, under three losses."""

import numpy as np
from matplotlib.figure import Figure

from lecture6.authoring import Caption, Choice, Explorer, Pointer, Slider, drawing
from lecture6.authoring.caption import exact, html, number, table
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.data.word_counts import counted_reviews
from lecture6.explore.shared.landscape import squared_error, zero_one
from lecture6.explore.shared.quotes import quote
from lecture6.losses import binary_losses

LOSSES = {"cross-entropy": binary_losses, "squared error": squared_error, "0-1 loss": zero_one}


class ConfidentMistake(Explorer):
    """Drag one positive review to the wrong side, and watch its share of the loss of ten.

    The other nine are real reviews, scored with the weights of lesson 1.
    """

    size = (530, 310)
    rebuild_on = ("loss",)
    z = Slider("our review’s score z", 0.9, -8, 8, 0.1, symbol="z")
    loss = Choice("loss", "cross-entropy", list(LOSSES), symbol="loss")

    def setup(self, figure: Figure) -> None:
        X, y = counted_reviews(9)
        self._others, self._y = X @ [0.7, -0.5] - 0.2, np.append(y, 1)
        curves, bars = figure.subplots(1, 2, sharey=True, width_ratios=[2, 1])
        self._curves, self._bars = curves, bars
        loss, top = LOSSES[self.loss], 8.5 if self.loss == "cross-entropy" else 1.1
        curves.set(xlim=(-8.5, 8.5), ylim=(-0.05 * top, top), xticks=range(-8, 9, 4))
        curves.set_xlabel("score z", color=SYMBOLS["z"])
        curves.set_ylabel(self.loss, color=SYMBOLS["loss"])
        zs = np.linspace(-8.5, 8.5, 341)
        for label, dashes, colour in ((1, "-", SYMBOLS["loss"]), (0, "--", GREY)):
            losses = loss(zs, np.full(len(zs), label))
            curves.plot(zs, losses, dashes, color=colour, lw=1.8, label=f"loss if y = {label}")
        heights = loss(self._others, self._y[:-1])
        places = np.column_stack([self._others, heights])
        drawing.points(curves, places, self._y[:-1], ["negative", "positive"], markersize=8)
        bars.set(xlim=(-0.8, 11.5), xlabel="each review’s loss")
        bars.set_xticks([3.5, 10], ["others", "ours"])
        drawing.bars(bars, range(9), heights, GREY, upright=True)
        tips = [
            f"y = {self._y[row]}, z = {number(z, 1)}, loss {number(height)}: {quote(row)}"
            for row, (z, height) in enumerate(places)
        ]
        drawing.tooltips(curves, self._others, heights, tips)
        drawing.tooltips(bars, range(9), heights, tips)
        figure.legend(loc="outside upper center", ncols=2, handletextpad=0.3)

    def draw(self) -> Caption:
        z = np.append(self._others, self.z)
        losses = {name: loss(z, self._y) for name, loss in LOSSES.items()}
        shown, accuracy = losses[self.loss], 1 - losses["0-1 loss"].mean()
        drawing.handle(self._curves, self.z, shown[-1], SYMBOLS["z"])
        drawing.bars(self._bars, [10], shown[-1:], SYMBOLS["loss"], width=1.4, upright=True)
        working = "mean loss = (others {} + ours {:loss.4}) / 10 = {:loss.3} &emsp; accuracy {:.0%}"
        formula = html(working, number(shown[:-1].sum(), 4), shown[-1], shown.mean(), accuracy)
        rows = [
            (name, number(each[-1]), number(each.mean(), 3), f"{each[-1] / each.sum():.0%}")
            for name, each in losses.items()
        ]
        panel = table(["Loss", "Ours", "Mean", "Our share"], rows, list(LOSSES).index(self.loss))
        description = (
            f"At z = {exact(self.z, 1)}, our review makes {shown[-1] / shown.sum():.0%} of the "
            f"{self.loss} of ten reviews. The mean loss is {number(shown.mean())}, and "
            f"accuracy is {accuracy:.0%}."
        )
        note = "Our review is positive, so this score labels it wrongly." if self.z <= 0 else ""
        return Caption(formula, description, note, panel)

    def pointer(self, event: Pointer) -> None:
        if event.axes is self._curves:
            self.move(z=event.x)
