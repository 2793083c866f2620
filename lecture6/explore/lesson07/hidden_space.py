"""XOR as "not" × "dull": the hidden layer moves four phrases until a line separates them."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6.authoring import Caption, Choice, Slider, Trainer, drawing
from lecture6.authoring.caption import html, listed, number, symbol, table
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.classifiers.mlp import output_probabilities
from lecture6.explore.lesson07._options import G_NAMES
from lecture6.explore.lesson07._plane_network import PlaneNetwork
from lecture6.updates import descend

PHRASES = ("good", "not good", "dull", "not dull")
X = np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]])
Y = np.array([1, 0, 0, 1])

# A mesh over the square between the phrases, as (lines, points, 2), to show how it is bent.
_ACROSS = np.dstack(np.meshgrid(np.linspace(0, 1, 25), np.linspace(0, 1, 5)))
_MESH = np.concatenate([_ACROSS, _ACROSS[..., ::-1]])


class HiddenSpace(Trainer):
    """Four phrases that no line can separate, and where a network's last hidden layer puts them."""

    size = (560, 300)
    pace = 15
    activation = Choice(
        "activation g", "tanh", ["tanh", "relu", "linear"], labels=G_NAMES, symbol="h"
    )
    layers = Slider("hidden layers", 1, 1, 3, 1, symbol="h")
    seed = Slider("seed", 3, 0, 9, 1)

    def run(self) -> Iterator[object]:
        self._net = PlaneNetwork(["x1", "x2"], [2] * self.layers, 2, self.activation, self.seed)
        yield None
        yield from self._net.train(X, Y, descend(0.3), batch_size=len(Y), every=6)

    def setup(self, figure: Figure) -> None:
        self._before, self._after = figure.subplots(1, 2)
        self._before.set(xlim=(-0.6, 1.6), ylim=(-0.45, 1.45), xticks=[0, 1], yticks=[0, 1])
        self._before.set_title("The input")
        self._before.set_xlabel("x₁: has “not”", color=SYMBOLS["x"])
        self._before.set_ylabel("x₂: has “dull”", color=SYMBOLS["x"])
        self._after.set_title("The last hidden layer")
        self._after.set_xlabel("h₁", color=SYMBOLS["h"])
        self._after.set_ylabel("h₂", color=SYMBOLS["h"], labelpad=0)
        self._zoom(1)
        styles = {"negative": drawing.class_style(0), "positive": drawing.class_style(1)}
        drawing.legend(figure, styles, loc="outside lower center", borderpad=0)

    def draw(self) -> Caption:
        net = self._net
        *_, H, Z = net.layers(X)
        p, score = output_probabilities(Z)[:, 1], net.score(X, Y)
        reach = int(2 ** np.ceil(np.log2(max(1, np.abs(H).max()))))
        if reach != self._reach:
            self._zoom(reach)
        W, b = net.theta[-2:]
        self._shade(self._before, net.layers(drawing.grid(self._before))[-1], _MESH, X)
        bent = net.layers(_MESH.reshape(-1, 2))[-2].reshape(_MESH.shape)
        self._shade(self._after, drawing.grid(self._after) @ W + b, bent, H)
        if W.any():  # the output unit's boundary, where z = 0
            foot, along = -b * W[:, 0] / (W * W).sum(), W[::-1, 0] * [1, -1] / np.hypot(*W[:, 0])
            ends = foot + np.outer([-3, 3], along) * reach
            self._after.plot(*ends.T, color=SYMBOLS["p"], gid="boundary")
        self._label(H)
        for axes, name, places in ((self._before, "x", X), (self._after, "h", H)):
            texts = [
                f"“{phrase}”, y = {y}: {name} = [{listed(place)}], ŷ = {number(q)}"
                for phrase, y, place, q in zip(PHRASES, Y, places, p, strict=True)
            ]
            drawing.tooltips(axes, places[:, 0], places[:, 1], texts)
        rows = [
            (f"{letter} {phrase}", symbol("h", listed(h, 1)), symbol("p", q))
            for letter, phrase, h, q in zip("ABCD", PHRASES, H, p, strict=True)
        ]
        z = html("{:w} × {:h} + {:w} × {:h} + {:b}", W[0, 0], "h₁", W[1, 0], "h₂", b[0])
        formula = html("{:p} = σ({}) &emsp; mean loss {:loss}", "ŷ", z, score.cost)
        description = (
            f"After {net.updates:,} updates with {self.activation} units, a line in the last "
            f"hidden layer gets {score.confusion.trace()} of the 4 phrases right, "
            f"with a mean loss of {number(score.cost)}."
        )
        panel = table(["phrase", symbol("h"), symbol("p", "ŷ")], rows)
        return Caption(formula, description, self._note(score.cost), panel)

    def _zoom(self, reach: int) -> None:
        self._reach, ticks = reach, [-reach, 0, reach]
        limits = (-1.4 * reach, 1.4 * reach)
        self._after.set(xlim=limits, ylim=limits, xticks=ticks, yticks=ticks)

    def _shade(self, axes: Axes, Z: Array, mesh: Array, places: Array) -> None:
        drawing.paint(axes, drawing.tints(output_probabilities(Z)))
        broken = np.pad(mesh, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2)
        axes.plot(*broken.T, color=GREY, linewidth=0.7)
        drawing.points(axes, places, Y, markersize=11, markeredgewidth=1, zorder=5, gid="phrases")

    def _label(self, H: Array) -> None:
        """Letter the phrases. Those that land close together share one label."""
        groups: dict[int, str] = {}
        for i, letter in enumerate("ABCD"):
            near = (j for j in groups if np.abs(H[i] - H[j]).max() < 0.35 * self._reach)
            first = next(near, i)
            groups[first] = groups.get(first, "") + letter
            self._before.text(
                X[i, 0], 1.5 * X[i, 1] - 0.25, f"{letter} {PHRASES[i]}", ha="center", va="center"
            )
        for i, letters in groups.items():
            x, y = H[i, 0], H[i, 1] + 0.13 * self._reach
            backing = {"fc": "white", "ec": "none", "pad": 0.5, "alpha": 0.8}
            self._after.text(x, y, letters, ha="center", zorder=6, bbox=backing)

    def _note(self, cost: float) -> str:
        if self.activation == "linear":
            return (
                "With no activation the square cannot fold: no line separates A and D from B and C."
            )
        if cost > 0.3 and self._net.dead_units(X):
            return "A ReLU is dead: it gives 0 for all four phrases. Try another seed."
        if self.steps >= 100 and cost > 0.3:
            return "Stuck on a plateau: this loss is not convex. Try another seed."
        return ""
