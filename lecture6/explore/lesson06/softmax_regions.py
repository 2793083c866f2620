"""Softmax regression learning to separate three to five classes in the plane."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6.activations import softmax
from lecture6.authoring import Caption, Choice, Ladder, Pointer, Setting, Slider, Trainer, drawing
from lecture6.authoring.caption import html, listed, number, symbol, table
from lecture6.authoring.theme import CLASS_COLOURS, INK, SYMBOLS
from lecture6.classifiers.softmax import softmax_cost_and_gradient
from lecture6.data.points import cloud
from lecture6.losses import cross_entropy_with_logits
from lecture6.sgd import Theta, sgd
from lecture6.updates import descend

POINTS, BATCH, EPOCHS = 150, 15, 20
UPDATES = EPOCHS * POINTS // BATCH
EDGE = 3.4


class SoftmaxRegions(Trainer):
    """Train softmax regression on three to five classes: its regions, weight vectors and loss.

    Drag the ring to see the scores and probabilities at any point.
    """

    size = (560, 300)
    pace = 15
    rebuild_on = ("classes",)
    classes = Choice("classes K", 3, [3, 4, 5])
    shape = Choice("points", "blobs", ["blobs", "circles"])
    rate = Ladder("learning rate η", 0.1, [0.01, 0.03, 0.1, 0.3, 1, 3, 30], symbol="rate")
    x1 = Slider("ring at x₁", 1.5, -3, 3, 0.1, symbol="x", restarts=False)
    x2 = Slider("ring at x₂", 2.0, -3, 3, 0.1, symbol="x", restarts=False)
    steps = Setting(20)

    def run(self) -> Iterator[None]:
        X, y = self._X, self._y = cloud(self.shape, POINTS, 0.25, self.classes, self.seed)
        W, b = self._theta = [np.zeros((2, self.classes)), np.zeros(self.classes)]

        def gradient(theta: Theta, batch: Array) -> tuple[float, list[Any]]:
            cost, *gradients = softmax_cost_and_gradient(X[batch], y[batch], *theta)
            return cost, gradients

        rule = descend(self.rate)
        steps = sgd([W, b], gradient, rule, POINTS, epochs=EPOCHS, batch_size=BATCH, seed=self.seed)
        self._costs = [cross_entropy_with_logits(X @ W + b, y)]
        yield
        for _ in steps:
            self._costs.append(cross_entropy_with_logits(X @ W + b, y))
            yield

    def setup(self, figure: Figure) -> None:
        self._plane, self._curve = figure.subplots(1, 2, width_ratios=[3, 2])
        self._plane.set(xlim=(-EDGE, EDGE), ylim=(-EDGE, EDGE), aspect="equal")
        self._plane.set_xlabel("x₁", color=SYMBOLS["x"])
        self._plane.set_ylabel("x₂", color=SYMBOLS["x"])
        self._curve.set(xlim=(0, UPDATES), ylim=(0, 2), xlabel="updates", xticks=[0, 100, 200])
        self._curve.set_ylabel("mean loss", color=SYMBOLS["loss"])
        self._curve.axhline(np.log(self.classes), **drawing.GUIDE)
        styles = {str(k): drawing.class_style(k) for k in range(self.classes)}
        spacing = {"handletextpad": 0.3, "columnspacing": 0.6, "handlelength": 1.2}
        drawing.legend(figure, styles | {"loss of guessing": drawing.GUIDE}, **spacing)
        self._grid = drawing.grid(self._plane, 80)

    def draw(self) -> Caption:
        W, b = self._theta
        drawing.paint(self._plane, drawing.tints(softmax(self._grid @ W + b)))
        drawing.points(self._plane, self._X, self._y, markersize=5)
        drawing.tooltips(self._plane, self._X[:, 0], self._X[:, 1], self._about_point)
        longest = np.hypot(*W).max()
        tips = W.T * min(1, 3 / longest) if longest else W.T  # shrunk together, to stay in view
        for tip in tips:
            drawing.arrow(self._plane, (0, 0), tip, INK)
        for k, tip in enumerate(tips if longest else []):
            style = drawing.class_style(k) | {"markeredgecolor": INK, "markersize": 9}
            self._plane.plot(*tip, **style, zorder=8.5, gid=f"weights {k}")
        drawing.handle(self._plane, self.x1, self.x2, SYMBOLS["x"])
        self._curve.plot(self._costs, "o-", color=SYMBOLS["loss"], markevery=[-1], gid="cost")
        drawing.make_room(self._curve, self._costs, 2)

        z = np.array([self.x1, self.x2]) @ W + b
        p = softmax(z)
        top, cost = int(p.argmax()), self._costs[-1]
        accuracy = np.mean((self._X @ W + b).argmax(axis=1) == self._y)
        (w1, w2), working = W[:, top], "{:w.3} × {:x.1} + {:w.3} × {:x.1} + {:b.3} = {:z}"
        formula = html("class {}: {:z} = ", top, "z")
        formula += html(working, w1, self.x1, w2, self.x2, b[top], z[top])
        formula += html(" &emsp; loss {:loss} &emsp; accuracy {:.0%}", cost, accuracy)
        rows = [
            [
                html('<span style="color:{}">■</span> {}', CLASS_COLOURS[k], k),
                symbol("w", listed(W[:, k], 1)),
                symbol("b", b[k], 1),
                symbol("z", z[k]),
                symbol("p", p[k]),
            ]
            for k in range(self.classes)
        ]
        key = "<br>Scores and probabilities are those at the ring. Each arrow is one class's {:w}."
        panel = table(["class", "w", "b", "z", "p"], rows, lit=top) + html(key, "w")
        description = (
            f"After {self.steps} updates on {self.classes} classes of {self.shape}, the loss is "
            f"{number(cost)} and {accuracy:.0%} of the points lie in their own class's region."
        )
        return Caption(formula, description, self._note(longest), panel)

    def pointer(self, event: Pointer) -> None:
        if event.axes is self._plane:
            self.move(x1=event.x, x2=event.y)

    def _about_point(self, i: int) -> str:
        W, b = self._theta
        p = softmax(self._X[i] @ W + b)
        return f"class {self._y[i]}, which the model gives a probability of {p[self._y[i]]:.2f}"

    def _note(self, longest: float) -> str:
        if not self.steps:
            return "All weights are 0, so every class is equally likely. Press Play."
        if self._costs[-1] > 1.1 * self._costs[0]:
            return "The loss is above where it began: the steps overshoot. Lower η."
        if self.shape == "circles":
            return "Straight boundaries cannot separate rings."
        return "The arrows are shrunk to fit." if longest > 3 else ""
