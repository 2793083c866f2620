"""What both races share: two networks' dev perplexity, plotted with a line for Kneser-Ney."""

from collections.abc import Iterator
from itertools import chain, islice
from math import ceil, floor, log
from typing import ClassVar

from matplotlib.figure import Figure

from lecture6.authoring import Trainer, drawing
from lecture6.authoring.caption import beside, html, number, symbol
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.language_models.neural import NeuralNGram
from lecture6.text.vocabulary import Vocabulary

JUMP = 1.2  # the axis grows by this factor at a time, since each change costs a full redraw


class Race(Trainer):
    """A subclass sets `_train`, `_dev`, `_vocabulary` and `_line`, and writes `_networks`."""

    size = (500, 300)
    runners: ClassVar[dict[str, tuple[str, str]]]  # each network's name, symbol and line style
    most_steps: ClassVar[int]
    updates: ClassVar[int]  # in a step
    _train: list[list[str]]
    _dev: list[list[str]]
    _vocabulary: Vocabulary
    _line: float  # Kneser-Ney's dev perplexity

    def _networks(self) -> list[NeuralNGram]:
        """An untrained network for each runner."""
        raise NotImplementedError

    def run(self) -> Iterator[None]:
        self._models = self._networks()
        loops = [model.steps(self._train, vocabulary=self._vocabulary) for model in self._models]
        self._curves = [[model.perplexity(self._dev)] for model in self._models]
        yield
        for _ in range(self.most_steps):
            for model, loop, curve in zip(self._models, loops, self._curves, strict=True):
                list(islice(loop, self.updates))
                curve.append(model.perplexity(self._dev))
            yield

    def setup(self, figure: Figure) -> None:
        self._axes = axes = figure.subplots()
        last = self.most_steps * self.updates
        axes.set(xlim=(0, 1.02 * last), xlabel="updates", ylabel="dev perplexity")
        axes.yaxis.set_major_formatter("{x:>5,.4g}")  # padded, so that a longer number has room
        for name, (colour, dashes) in self.runners.items():
            axes.plot([], [], dashes, color=SYMBOLS[colour], label=name)
        axes.axhline(self._line, color=GREY, linestyle=":", label="Kneser-Ney", gid="Kneser-Ney")
        figure.legend(loc="outside upper center", ncols=3, columnspacing=0.8, handletextpad=0.4)

    def _draw_curves(self) -> str:
        """Plot a curve for each runner, whole, and return a line with the latest perplexities."""
        every = [self._line, *chain(*self._curves)]
        low = floor(log(min(every) / self._line, JUMP) - 0.1)
        high = ceil(log(max(every) / self._line, JUMP) + 0.1)
        self._axes.set_ylim(self._line * JUMP**low, self._line * JUMP**high)
        scores = []
        for (name, (colour, dashes)), curve in zip(self.runners.items(), self._curves, strict=True):
            updates = range(0, self.updates * len(curve), self.updates)
            tip = "{name}, {x:,} updates: {y:.1f}"
            drawing.curve(self._axes, updates, curve, name, tip, color=SYMBOLS[colour], ls=dashes)
            self._axes.plot(updates[-1], curve[-1], "o", color=SYMBOLS[colour], clip_on=False)
            scores.append(html("{} {}", name, symbol(colour, curve[-1], 1)))
        counts = html("Kneser-Ney <b>{}</b>", number(self._line, 1))
        return html("dev perplexity: {}", beside(*scores, counts))
