"""Batch, mini-batch and stochastic descent, from one start and reading at one speed."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from lecture6._support.wording import count
from lecture6.authoring import Caption, Ladder, Pointer, Setting, Slider, Trainer, drawing
from lecture6.authoring.caption import beside, html, lines, number
from lecture6.authoring.theme import INK, SYMBOLS
from lecture6.explore.lesson05._descent import B_RANGE, RUNNERS, W_RANGE, M
from lecture6.explore.shared import contour_map
from lecture6.explore.shared.landscape import reviews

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
        contour_map.draw(self._map, reviews(m=M), (W_RANGE, B_RANGE))
        self._curves.set(xlim=(0, EPOCHS * M), yscale="log", ylim=(0.5, 5))
        self._curves.set_xticks(M * np.array(MARKED), map(str, MARKED))
        self._curves.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        drawing.log_ticks(self._curves.yaxis)
        self._curves.set_xlabel(f"epochs, of {M} examples each")
        self._curves.set_ylabel("mean loss (log scale)", color=SYMBOLS["loss"])
        self._curves.axhline(reviews(m=M).least_cost, **drawing.GUIDE)
        drawing.legend(figure, RUNNERS | {"lowest loss": drawing.GUIDE})

    def draw(self) -> Caption:
        costs = np.array(self._costs)
        seen = STRIDE * np.arange(len(costs))
        for name, path, curve in zip(RUNNERS, self._paths, costs.T, strict=True):
            style = RUNNERS[name]
            if older := path[: 1 - TRAIL]:
                w, b = np.transpose([*older[:: 1 + len(older) // TRAIL], older[-1]])
                drawing.curve(self._map, w, b, color=style["color"], linewidth=1, alpha=0.5)
            (w, b), marked = np.transpose(path[-TRAIL:]), None if name == "batch" else [-1]
            drawing.curve(self._map, w, b, f"{name} path", markevery=marked, mec=INK, **style)
            tip = "{name}: loss {y:.3f} after {x:,} examples"
            drawing.curve(self._curves, seen, curve, name, tip, markevery=[-1], **style)
        drawing.make_room(self._curves, costs, 5)
        drawing.handle(self._map, self.w, self.b)
        scores = [
            html("{}: {}, loss {:loss}", name, count(len(path) - 1, "update"), cost)
            for name, path, cost in zip(RUNNERS, self._paths, costs[-1], strict=True)
        ]
        t, rate, decay = seen[-1] / M, f"{self.rate:g}", f"{self.decay:g}"
        rule = html("θ ← θ − {:rate}{:gradient} &emsp; after {:.6g} epochs, ", "η", "∇L", t)
        rule += html("{:rate} = {:rate} / (1 + {:rate} × {:.6g})", "η", rate, decay, t)
        rule += html(" = {:rate.3}", self.rate / (1 + self.decay * t))
        formula = lines(rule, html("<small>{}</small>", beside(*scores)))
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
