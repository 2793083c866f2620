"""The chord test for convexity, on three loss surfaces."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6.authoring import Caption, Choice, Explorer, Pointer, Slider, drawing
from lecture6.authoring.caption import beside, html, number
from lecture6.authoring.theme import INK, SYMBOLS
from lecture6.explore.shared import contour_map
from lecture6.explore.shared.landscape import Landscape, reviews, squared_error

LANDSCAPES: dict[str, Callable[..., Array]] = {
    "cross-entropy": Landscape.cost,
    "squared error": partial(Landscape.cost, loss=squared_error),
    "small network": Landscape.network_cost,
}
LABELS = {
    "cross-entropy": "logistic regression, cross-entropy",
    "squared error": "logistic regression, squared error",
    "small network": "small network, cross-entropy",
}


class SecondMinimum(Explorer):
    """Drag the ends of a chord, and see whether the loss between them rises above it."""

    rebuild_on = ("landscape",)
    landscape = Choice(
        "model and loss", "cross-entropy", list(LABELS), symbol="loss", labels=LABELS
    )
    a_across = Slider("A across", -0.3, -2, 2, 0.05, symbol="w")
    a_up = Slider("A up", -2.4, -4, 4, 0.1, symbol="b")
    b_across = Slider("B across", 0.3, -2, 2, 0.05, symbol="w")
    b_up = Slider("B up", 2.4, -4, 4, 0.1, symbol="b")
    _held = "a"

    def setup(self, figure: Figure) -> None:
        self._cost = partial(LANDSCAPES[self.landscape], reviews())
        self._above, self._side = above, side = figure.subplots(1, 2)
        network = self.landscape == "small network"
        second = "output weight v" if network else "bias b"
        contour_map.frame(above, ((-2.5, 2.5), (-4.5, 4.5)), second)
        power = 1.3 if self.landscape == "squared error" else 2.4
        contour_map.contours(above, self._cost, power)
        above.set_title("z = v tanh(wx)" if network else "z = wx + b")
        side.set(xlim=(-0.05, 1.05), ylim=(-0.08, 1.08), yticks=[])
        side.set_xticks([0, 0.5, 1], ["A", "half-way", "B"])
        side.set_ylabel("loss, scaled to fit", color=SYMBOLS["loss"])
        styles = {"the loss": {"color": SYMBOLS["loss"]}, "the chord": {"linestyle": "--"}}
        drawing.legend(figure, styles, loc="outside upper right")

    def draw(self) -> Caption:
        ends = np.array([[self.a_across, self.a_up], [self.b_across, self.b_up]])
        along = np.linspace(0, 1, 101)
        losses = self._cost(*np.linspace(ends[0], ends[1], 101).T)
        chord = np.linspace(losses[0], losses[-1], 101)
        self._above.plot(*ends.T, "--", color=INK, linewidth=1.5)
        drawing.handle(self._above, *ends.T)
        for name, (across, up), side in zip("AB", ends, (-1, 1), strict=True):
            across += 0.25 * side
            self._above.text(across, up, name, weight="bold", ha="center", va="center")
        low, high = (np.array([chord, losses]) - losses.min()) / max(np.ptp(losses), 0.01)
        self._side.plot(along, high, color=SYMBOLS["loss"], gid="loss")
        self._side.plot(along, low, "o--", color=INK, markevery=100, gid="chord")
        rise = (losses - chord).max()
        bulges = rise > 1e-9  # more than rounding
        if bulges:
            self._side.fill_between(along, low, np.maximum(low, high), fc="#f3c9d6", hatch="//")
        sign, mean = ">" if losses[50] > chord[50] + 1e-9 else "≤", number(chord[50], 3)
        formula = beside(
            html("J(A) = {:loss.3} &emsp; J(B) = {:loss.3}", losses[0], losses[-1]),
            html("half-way: J(½A + ½B) = {:loss.3} {} ½J(A) + ½J(B) = {}", losses[50], sign, mean),
        )
        verdict = "rises above the chord" if bulges else "never rises above the chord"
        description = (
            f"With {self.landscape}, the loss is {number(losses[0])} at A and "
            f"{number(losses[-1])} at B. Between them it {verdict}."
        )
        note = "The loss rises above the chord, so this surface is not convex."
        return Caption(formula, description, note if bulges else "")

    def pointer(self, event: Pointer) -> None:
        if event.axes is not self._above:
            return
        if event.phase == "down":
            ends = [[self.a_across, self.a_up], [self.b_across, self.b_up], [event.x, event.y]]
            *handles, press = self._above.transData.transform(ends)
            self._held = "ab"[np.linalg.norm(handles - press, axis=1).argmin()]
        self.move(**{f"{self._held}_across": event.x, f"{self._held}_up": event.y})
