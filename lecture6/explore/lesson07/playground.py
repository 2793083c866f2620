"""Build a network, and watch it learn points in the plane."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6.authoring import Caption, Pointer, button, drawing
from lecture6.authoring.caption import beside, html, listed, number
from lecture6.authoring.theme import CLASS_COLOURS, SYMBOLS
from lecture6.classifiers.mlp import output_probabilities
from lecture6.data.points import cloud
from lecture6.explore.lesson07 import _curves, _diagram, _editor, _panels
from lecture6.explore.lesson07._options import (
    CLASS_SIGNS,
    CLOUDS,
    EDGE,
    FEATURE_NAMES,
    INPUTS,
    LAYERS,
    OWN,
    POINTS,
    UNITS,
    PlaygroundControls,
)
from lecture6.explore.lesson07._plane_network import PlaneNetwork, Score
from lecture6.updates import adam, descend

UPDATES_A_STEP = 25


class Playground(PlaygroundControls):
    """Build a network and train it on points in the plane, 25 updates to a step.

    + and − add and remove layers, units and features. Click a unit to enlarge its map.
    With data="my points", a click in the plane adds a point.
    """

    size = (590, 355)
    rebuild_on = ("features", *LAYERS)

    def run(self) -> Iterator[object]:
        self._splits, K = self._data()
        net = PlaneNetwork(INPUTS[self.features], self._hidden(), K, self.activation, self.seed)
        if self.data == "XOR":  # to go with `_data`'s swap, so that it learns as on `cloud` itself
            net.theta[-2] *= -1
        self._net, self._costs = net, list[list[float]]()
        self._record()
        yield None
        if self._splits:
            rule = adam(self.rate) if self.update == "adam" else descend(self.rate)
            options = {"batch_size": self.batch, "l1": self.l1, "l2": self.l2}
            for _ in net.train(*self._splits["train"], rule, every=UPDATES_A_STEP, **options):
                self._record()
                yield None

    def setup(self, figure: Figure) -> None:
        # Fixed margins: a computed layout would make every change of layers wait for it.
        figure.set_layout_engine("none")
        grid = figure.add_gridspec(
            7, 2, width_ratios=(52, 35), height_ratios=(8, 9, 49, 9, 13, 5, 7)
        )
        grid.update(left=0.088, bottom=0.002, right=0.99, top=0.995, wspace=0.085, hspace=0)
        self._network = figure.add_subplot(grid[2:5, 0])
        self._plane = figure.add_subplot(grid[1:3, 1], aspect="equal")
        self._curves = figure.add_subplot(grid[4:6, 1])
        self._title = figure.add_subplot(grid[0, 1], xlim=(0, 1), ylim=(-1, 1))
        self._title.set_axis_off()
        _editor.prepare(figure.add_subplot(grid[:2, 0]), self.features, self._layers())
        _diagram.prepare(self._network, self._input_names(), len(self._layers()))
        self._plane.set(xlim=(-EDGE, EDGE), ylim=(-EDGE, EDGE))
        self._plane.set_xticks([-2, 0, 2], ["−2", "x₁", "2"], color=SYMBOLS["x"])
        self._plane.set_yticks([-2, 0, 2], ["−2", "x₂", "2"], color=SYMBOLS["x"])
        self._plane.tick_params(length=2, pad=1)
        _curves.prepare(figure, self._curves)
        self._grid = drawing.grid(self._plane, 2 * _diagram.TILE)

    def draw(self) -> Caption:
        # A drag moves only the ring, so the rest is painted once.
        self._picture.keep((self._net, self.steps, self.shading, self.panel), self._draw_network)
        if self.data == OWN:  # the ring shows which class a click will add, and hides no point
            marker = drawing.class_style(self.label)
            self._plane.plot(self.x1, self.x2, ms=15, mfc="none", mew=2, **marker)
        else:
            drawing.handle(self._plane, self.x1, self.x2, SYMBOLS["x"])
        *layers, Z = self._net.layers(np.array([[self.x1, self.x2]]))
        P = output_probabilities(Z)[0]
        at_ring = [*(layer[0] for layer in layers), P[-Z.size :]]
        _diagram.explain(self._network, self._net.theta, self._input_names(), at_ring)
        return Caption(self._formula(Z, P), *self._words)

    def pointer(self, event: Pointer) -> None:
        if event.axes is self._plane:
            self._move_ring(event.x, event.y)
            if self.data == OWN and event.phase == "up":
                self.add_point()
        elif event.axes is self._network and event.phase == "down":
            clicked = _diagram.unit_at(self._net.sizes, event.x, event.y)
            names = [name for name, unit in UNITS.items() if unit == clicked != self._lit()]
            self.move(shading=names[0] if names else "output")

    @button("Save code", folded=True)
    def save_code(self) -> tuple[str, bytes]:
        """The network as it stands, as a file that needs only NumPy."""
        return "network.py", _panels.numpy_code(self._net).encode()

    def _layers(self) -> dict[str, int]:
        return {name: units for name in LAYERS if (units := getattr(self, name))}

    def _hidden(self) -> list[int]:
        return list(self._layers().values())

    def _input_names(self) -> list[str]:
        return [FEATURE_NAMES[name] for name in INPUTS[self.features]]

    def _data(self) -> tuple[dict[str, tuple[Array, Array]], int]:
        """The points and labels of each split that has any, and the number of classes."""
        if self.data == OWN:
            rows = np.reshape(self.points, (-1, 3))
            y = rows[:, 2].astype(int)
            return {"train": (rows[:, :2], y)} if len(y) else {}, int(y.max(initial=1)) + 1
        shape, K = CLOUDS[self.data]
        X, y = cloud(shape, POINTS, self.noise, K, self.seed)
        if self.data == "XOR":  # as in `hidden_space`, class 1 is where x₁ and x₂ agree
            y = 1 - y
        m = round(self.train * POINTS)
        return {"train": (X[:m], y[:m]), "test": (X[m:], y[m:])}, K

    def _record(self) -> None:
        self._scores: dict[str, Score] = {n: self._net.score(*s) for n, s in self._splits.items()}
        self._costs.append([score.cost for score in self._scores.values()])

    def _lit(self) -> tuple[int, int] | None:
        """The layer and place of the hidden unit that shades the plane, if the net has it."""
        layer, unit = UNITS.get(self.shading, (0, 0))
        hidden = self._hidden()
        return (layer, unit) if 0 < layer <= len(hidden) and unit < hidden[layer - 1] else None

    def _draw_network(self) -> None:
        self._draw_maps()
        _diagram.wires(self._network, self._net.theta[::2])
        self._draw_points()
        self._draw_title()
        _curves.draw(self._curves, list(self._splits), self._costs)
        self._words = self._description(), self._note(), self._panel()

    def _draw_maps(self) -> None:
        side, lit = 2 * _diagram.TILE, self._lit()
        *layers, Z = self._net.layers(self._grid)
        P = output_probabilities(Z).reshape(side, side, -1)
        units = [layer.T.reshape(-1, side, side) for layer in layers]
        small = P[::2, ::2]
        if self._net.K == 2:
            outputs = drawing.tints(small)[None]
        else:
            outputs = _diagram.shades(np.moveaxis(small, -1, 0))
        tiles = [_diagram.shades(layer[:, ::2, ::2]) for layer in units]
        _diagram.maps(self._network, [*tiles, outputs], lit)
        if self.shading == "decision":
            P = np.eye(self._net.K)[P.argmax(axis=-1)]
        shading = _diagram.shades(units[lit[0]][lit[1]]) if lit else drawing.tints(P)
        drawing.paint(self._plane, shading)

    def _draw_points(self) -> None:
        for name, (X, y) in self._splits.items():
            style: dict[str, Any] = {"mfc": "white", "mew": 0.8, "ms": 3.2}  # hollow
            if name == "train":
                style = {"mec": "white", "mew": 0.5, "ms": 7 if self.data == OWN else 4}
            for k in np.unique(y):
                marks = drawing.class_style(k) | style
                drawing.curve(self._plane, X[y == k, 0], X[y == k, 1], f"{name} {k}", **marks)
            drawing.tooltips(self._plane, X[:, 0], X[:, 1], partial(self._about_point, name))

    def _about_point(self, split: str, index: int) -> str:
        X, y = self._splits[split]
        p = output_probabilities(self._net.layers(X[[index]])[-1])[0, y[index]]
        k = y[index]
        return f"{split} point [{listed(X[index], 1)}], class {k}: P(class {k}) = {number(p)}"

    def _draw_title(self) -> None:
        """Over the plane: what shades it, or buttons for the class that a click will add."""
        if self.data == OWN:
            for k, (sign, colour) in enumerate(zip(CLASS_SIGNS, CLASS_COLOURS, strict=False)):
                choose = f"Add points of class {k}"
                drawing.button(self._title, 0.02 + 0.145 * k, 0, sign, choose, colour, label=k)
            undone = {"points": self.points[:-1]} if self.points else {}
            drawing.button(self._title, 0.86, 0, "Undo", "Undo the last point", **undone)
        shown = self.shading if self._lit() or self.shading == "decision" else "output ŷ"
        self._title.set_title("" if self.data == OWN else shown, y=0.25, pad=0)

    def _formula(self, Z: Array, P: Array) -> str:
        if self._net.K == 2:
            result = html("σ({:z.3}) ≈ {:p}", Z.item(), P[1])
        else:
            result = html("softmax(z) ≈ [{:p}]", listed(P))
        ring = html("{:x} = [{:x.1}, {:x.1}]", "x", self.x1, self.x2)
        progress = f"epoch {self._net.epoch:,} ({self._net.updates:,} updates)"
        return beside(html("At the ring, {} and {:p} = {}", ring, "ŷ", result), progress)

    def _panel(self) -> str:
        if self.panel == "code":
            return html("<pre>{}</pre>", _panels.numpy_code(self._net))
        if self.panel == "formula":
            return _panels.formula(self._net)
        return _panels.scores(self._scores)

    def _description(self) -> str:
        shape = "-".join(map(str, self._net.sizes))
        found = " and ".join(f"{s.accuracy:.0%} of the {n} points" for n, s in self._scores.items())
        return (
            f"A {shape} {self.activation} network on {self.data}, with each unit's map. "
            f"After {self._net.updates:,} updates it labels {found or 'no points'} correctly."
        )

    def _note(self) -> str:
        if not self._splits:
            return "Choose a class above the plane, and click in the plane to add a point."
        X, y = self._splits["train"]
        first, now = self._costs[0][0], self._costs[-1][0]
        if self._net.diverged:
            return "Each update overshot by more, until the weights blew up. Lower η."
        if len(set(y)) == 1:
            return "Every point is in one class, so there is no boundary to learn. Add another."
        if self.shading in UNITS and not self._lit():
            return f"This network has no {self.shading}, so the shading shows its output."
        if now > max(1.5 * first, 1.5 * np.log(self._net.K)):
            return "The loss is well above where it began: the updates overshoot. Lower η."
        if (self.l1 or self.l2) and all(abs(W).max() < 0.05 for W in self._net.theta[::2]):
            return "Regularisation has shrunk every weight to about 0. Lower λ."
        if dead := self._net.dead_units(X):
            return (
                f"Dead units: {dead}. Each gives 0 on every training point, so its gradient is 0."
            )
        if self.steps > 10 and self._costs[-1][-1] > 2 * now + 0.3:
            return "The test loss is far above the training loss: the network is overfitting."
        if self.activation == "linear" and self._hidden():
            return "With no activation, the layers together are one linear layer."
        return ""
