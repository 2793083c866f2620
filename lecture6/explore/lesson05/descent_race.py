"""Batch, mini-batch and stochastic descent, from one start and reading at one speed."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from lecture6._support.wording import count
from lecture6.authoring import Caption, Ladder, Pointer, Setting, Slider, Trainer, drawing
from lecture6.authoring.caption import html, lines, number, symbol
from lecture6.authoring.theme import GREY, INK, SYMBOLS
from lecture6.explore.lesson05._descent import B_RANGE, RUNNERS, W_RANGE, M, draw_map
from lecture6.explore.shared.landscape import reviews
from lecture6.explore.shared.loss_axis import make_room

EPOCHS, STRIDE = 20, 16  # a step shows each runner STRIDE more examples
MARKED = (1, 5, 10, 15, 20)  # the lesson asks about the first epoch
TRAIL = 256  # older updates are thinned out: all of them would be a blot, and slow to draw


class DescentRace(Trainer):
    """Race batch, mini-batch and stochastic descent from a start that you drag.

    All three read 256 reviews at the same speed, so the loss is drawn against examples seen.
    """

    w = Slider("start w", -1.0, *W_RANGE, 0.05, symbol="w")
    b = Slider("start b", 2.0, *B_RANGE, 0.05, symbol="b")
    rate = Ladder("learning rate η", 0.1, [0.01, 0.03, 0.1, 0.3, 1, 3, 10], symbol="rate")
    decay = Ladder("decay d", 0, [0, 0.3, 1, 3, 10], symbol="rate")
    batch_size = Ladder("mini-batch size", 16, [2, 4, 8, 16, 32, 64, 128])
    steps = Setting(3 * M // STRIDE)

    def run(self) -> Iterator[None]:
        landscape, start, sizes = reviews(m=M), np.array([self.w, self.b]), (1, self.batch_size, M)
        walks = [landscape.walk(start, self.rate, n, self.decay, self.seed) for n in sizes]
        self._paths = [[start] for _ in sizes]
        self._costs = []  # a row for each step, a column for each runner
        for seen in range(0, EPOCHS * M + 1, STRIDE):
            for path, steps, size in zip(self._paths, walks, sizes, strict=True):
                path += islice(steps, seen // size - (len(path) - 1))
            self._costs.append(landscape.cost(*np.transpose([path[-1] for path in self._paths])))
            yield

    def setup(self, figure: Figure) -> None:
        self._map, self._curves = figure.subplots(1, 2)
        draw_map(self._map)
        self._curves.set(xlim=(0, EPOCHS * M), yscale="log", ylim=(0.5, 5))
        self._curves.set_xticks(M * np.array(MARKED), map(str, MARKED))
        self._curves.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        drawing.log_ticks(self._curves.yaxis)
        self._curves.set_xlabel(f"epochs, of {M} examples each")
        self._curves.set_ylabel("mean loss (log scale)", color=SYMBOLS["loss"])
        dotted: dict[str, Any] = {"color": GREY, "linewidth": 1, "linestyle": ":"}
        self._curves.axhline(reviews(m=M).least_cost, **dotted)
        drawing.legend(figure, RUNNERS | {"lowest loss": dotted})

    def draw(self) -> Caption:
        costs = np.array(self._costs)
        seen = STRIDE * np.arange(len(costs))
        for name, path, curve in zip(RUNNERS, self._paths, costs.T, strict=True):
            if older := path[: 1 - TRAIL]:
                thinned = [*older[:: 1 + len(older) // TRAIL], older[-1]]
                self._map.plot(*np.transpose(thinned), c=RUNNERS[name]["color"], lw=1, alpha=0.5)
            marks: dict[str, Any] = {"markevery": None if name == "batch" else [-1], "mec": INK}
            self._map.plot(
                *np.transpose(path[-TRAIL:]), **RUNNERS[name], **marks, gid=f"{name} path"
            )
            self._curves.plot(seen, curve, **RUNNERS[name], markevery=[-1], gid=f"{name} cost")
        make_room(self._curves, costs, 5)
        drawing.tooltips(
            self._curves,
            np.repeat(seen, len(RUNNERS)),
            costs.ravel(),
            lambda i: (
                f"{list(RUNNERS)[i % 3]}: loss {number(costs.flat[i], 3)} "
                f"after {seen[i // 3]:,} examples"
            ),
        )
        drawing.handle(self._map, self.w, self.b)
        epochs = seen[-1] / M
        scores = [
            html("{}: {}, loss {}", name, count(len(path) - 1, "update"), symbol("loss", cost))
            for name, path, cost in zip(RUNNERS, self._paths, costs[-1], strict=True)
        ]
        formula = lines(
            html(
                "θ ← θ − {eta}{} &emsp; after {t} epochs, {eta} = {} / (1 + {} × {t}) = {}",
                symbol("gradient", "∇L"),
                *(symbol("rate", f"{value:g}") for value in (self.rate, self.decay)),
                symbol("rate", self.rate / (1 + self.decay * epochs), 3),
                eta=symbol("rate", "η"),
                t=f"{epochs:.6g}",
            ),
            html("<small>{}</small>", html(" &emsp; ").join(scores)),
        )
        results = ", ".join(f"{n} {number(c)}" for n, c in zip(RUNNERS, costs[-1], strict=True))
        description = (
            f"From w = {number(self.w)} and b = {number(self.b)}, after {seen[-1]:,} examples, "
            f"the losses are: {results}. The lowest possible is {number(reviews(m=M).least_cost)}."
        )
        return Caption(formula, description, self._note(costs))

    def pointer(self, event: Pointer) -> None:
        if event.axes is self._map:
            self.move(w=event.x, b=event.y)

    def _note(self, costs: Any) -> str:
        if not self.steps:
            return "All three start at the ring. Press Play."
        # Look back over two epochs, or the note would flicker as a runner bounces about.
        recent = costs[-2 * M // STRIDE :]
        climbs = (recent - np.minimum.accumulate(costs)[-len(recent) :]).max(axis=0)
        wild = [name for name, climb in zip(RUNNERS, climbs, strict=True) if climb > 0.5]
        return f"Overshooting: {', '.join(wild)}. Lower η, or add decay." if wild else ""
