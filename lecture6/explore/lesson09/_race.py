"""What both races share: two networks' dev perplexity, plotted with a line for Kneser-Ney."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import ceil, floor, log

from matplotlib.figure import Figure

from lecture6.authoring import drawing
from lecture6.authoring.caption import html, number, symbol
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.language_models.neural import NeuralNGram

JUMP = 1.2  # the axis grows by this factor at a time, since each change costs a full redraw


def race(
    models: Sequence[NeuralNGram],
    loops: Sequence[Iterator[object]],
    dev: Sequence[Sequence[str]],
    steps: int,
    updates: int,
) -> Iterator[list[list[float]]]:
    """Each model's dev perplexities so far: at the start, and after every `updates` of its loop."""
    curves = [[model.perplexity(dev)] for model in models]
    yield curves
    for _ in range(steps):
        for model, loop, curve in zip(models, loops, curves, strict=True):
            list(islice(loop, updates))
            curve.append(model.perplexity(dev))
        yield curves


class RacePlot:
    """`runners` maps each name to its symbol and line style. A step takes `updates` updates."""

    def __init__(
        self,
        figure: Figure,
        runners: Mapping[str, tuple[str, str]],
        line: float,
        steps: int,
        updates: int,
    ) -> None:
        self._runners, self._line, self._updates = runners, line, updates
        self._axes = axes = figure.subplots()
        axes.set(xlim=(0, 1.02 * steps * updates), xlabel="updates", ylabel="dev perplexity")
        axes.yaxis.set_major_formatter("{x:>5,.4g}")  # padded, so that a longer number has room
        for name, (colour, dashes) in runners.items():
            axes.plot([], [], dashes, color=SYMBOLS[colour], label=name)
        axes.axhline(line, color=GREY, linestyle=":", label="Kneser-Ney", gid="Kneser-Ney")
        figure.legend(loc="outside upper center", ncols=3, columnspacing=0.8, handletextpad=0.4)

    def draw(self, curves: Sequence[Sequence[float]]) -> str:
        """Plot a curve for each runner, whole, and return a line with the latest perplexities."""
        lowest, highest = min(self._line, *map(min, curves)), max(self._line, *map(max, curves))
        low = floor(log(lowest / self._line, JUMP) - 0.1)
        high = ceil(log(highest / self._line, JUMP) + 0.1)
        self._axes.set_ylim(self._line * JUMP**low, self._line * JUMP**high)
        scores = []
        for (name, (colour, dashes)), curve in zip(self._runners.items(), curves, strict=True):
            updates = range(0, self._updates * len(curve), self._updates)
            self._axes.plot(updates, curve, dashes, color=SYMBOLS[colour], gid=name)
            self._axes.plot(updates[-1], curve[-1], "o", color=SYMBOLS[colour], clip_on=False)
            tips = [f"{name}, {u:,} updates: {p:.1f}" for u, p in zip(updates, curve, strict=True)]
            drawing.tooltips(self._axes, updates, curve, tips)
            scores.append(html("{} {}", name, symbol(colour, curve[-1], 1)))
        counts = html("Kneser-Ney <b>{}</b>", number(self._line, 1))
        return html("dev perplexity: {}", html(" &emsp; ").join([*scores, counts]))
