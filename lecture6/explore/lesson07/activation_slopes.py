"""The four activations side by side, each with its derivative."""

import numpy as np
from matplotlib.figure import Figure

from lecture6.activations import ACTIVATIONS
from lecture6.authoring import Caption, Explorer, Pointer, Slider, drawing
from lecture6.authoring.caption import html, number, symbol, table
from lecture6.authoring.theme import FAINT, SYMBOLS

_SHOWN = {  # the title, the formula and the range
    "sigmoid": ("sigmoid", "1 / (1 + e⁻ᶻ)", "0 < h < 1"),
    "tanh": ("tanh", "2σ(2z) − 1", "−1 < h < 1"),
    "hard_tanh": ("hard tanh", "max(−1, min(1, z))", "−1 ≤ h ≤ 1"),
    "relu": ("ReLU", "max(0, z)", "0 ≤ h"),
}


class ActivationSlopes(Explorer):
    """Drag a unit's scores along the four activations, and see the derivative of each."""

    size = (800, 250)
    z = Slider("score z", 0.5, -5, 5, 0.1, symbol="z")
    spread = Slider("other examples: z ±", 1.0, 0, 3, 0.1, symbol="z")
    layers = Slider("layers", 5, 1, 10, 1)

    def setup(self, figure: Figure) -> None:
        self._axes = figure.subplots(1, 4, sharey=True)
        z = np.linspace(-5.5, 5.5, 441)
        for axes, (name, (title, *_)) in zip(self._axes, _SHOWN.items(), strict=True):
            g, derivative = ACTIVATIONS[name]
            axes.set(xlim=(-5.5, 5.5), ylim=(-1.3, 3.2), xticks=[-4, 0, 4], title=title)
            axes.set_xlabel("z", color=SYMBOLS["z"], labelpad=0)
            axes.axhline(0, color=FAINT, linewidth=1)
            (value,) = axes.plot(z, g(z), color=SYMBOLS["h"], gid=name)
            (dashed,) = axes.plot(z, derivative(g(z)), "--", color=SYMBOLS["gradient"], lw=1.8)
            dashed.set_gid(f"{name} derivative")
        figure.legend(
            [value, dashed], ["h = g(z)", "derivative\ng′(z)"], loc="outside right center"
        )

    def draw(self) -> Caption:
        scores = self.z + self.spread * np.linspace(-1, 1, 101)
        rows, derivatives, typical = [], {}, {}
        for axes, (name, (title, formula, reach)) in zip(self._axes, _SHOWN.items(), strict=True):
            g, derivative = ACTIVATIONS[name]
            h = g(np.array([self.z]))
            derivatives[title], typical[name] = derivative(h)[0], derivative(g(scores)).mean()
            axes.axvspan(scores[0], scores[-1], color=SYMBOLS["z"], alpha=0.12, linewidth=0)
            axes.plot(self.z, derivatives[title], "s", color=SYMBOLS["gradient"], gid=f"{name} now")
            drawing.handle(axes, self.z, min(h[0], 3.2), SYMBOLS["z"])
            at = f"{title} at z = {number(self.z, 1)}:"
            texts = [f"{at} h = {number(h[0])}", f"{at} g′(z) = {number(derivatives[title], 3)}"]
            drawing.tooltips(axes, [self.z] * 2, [min(h[0], 3.2), derivatives[title]], texts)
            found = [number(typical[name], 3), f"{derivatives[title] ** self.layers:.2g}"]
            values = [symbol("h", h[0]), symbol("gradient", derivatives[title], 3)]
            rows.append([title, formula, reach, *values, *found])
        heads = ["", "g(z)", "range", symbol("h"), symbol("gradient", "g′(z)"), "mean g′ in band"]
        power = html("g′(z)<sup>{}</sup>", self.layers)
        listed = ", ".join(f"{title} {number(value)}" for title, value in derivatives.items())
        description = f"At z = {number(self.z, 1)} the derivatives are: {listed}."
        notes = []
        if typical["sigmoid"] < 0.05:
            notes.append("Saturated: sigmoid and tanh are nearly flat here.")
        if typical["relu"] == 0:
            notes.append("Dead: ReLU’s derivative is 0 for every example in the band.")
        return Caption(table([*heads, power], rows), description, " ".join(notes))

    def pointer(self, event: Pointer) -> None:
        self.move(z=event.x)
