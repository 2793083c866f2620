"""The line that parts two classes of review, in the plane of two features."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6._support.wording import count
from lecture6.activations import sigmoid
from lecture6.authoring import Caption, Explorer, Pointer, Slider, Toggle, drawing
from lecture6.authoring.caption import exact, html, lines, table
from lecture6.authoring.theme import CLASS_COLOURS, CLASS_MARKERS, GREY, INK, SYMBOLS
from lecture6.data.word_counts import REVIEW, count_words, counted_reviews
from lecture6.explore.shared.quotes import quote

LOW, HIGH = -0.6, 9.6  # the ends of both axes
LINES: dict[float, dict[str, Any]] = {  # on which ŷ has these values
    0.5: {"color": INK, "zorder": 3},
    0.9: {"color": GREY, "ls": "--", "lw": 1.3},
    0.1: {"color": GREY, "ls": ":", "lw": 1.6},
}


class DecisionBoundary(Explorer):
    """Drag the boundary w·x + b = 0 through real reviews: a ring turns it, elsewhere slides it.

    Shading shows the probability, and `scale` multiplies w and b together.
    With `boundary=False` it opens on the reviews alone.
    """

    size = (560, 340)
    w1 = Slider("praise w₁", 0.3, -2, 2, 0.01, symbol="w")
    w2 = Slider("complaint w₂", -0.9, -2, 2, 0.01, symbol="w")
    b = Slider("bias b", 2.0, -10, 10, 0.05, symbol="b")
    scale = Slider("scale all by", 1.0, 0.1, 5, 0.1)
    boundary = Toggle("show the boundary", True)

    def _open(self) -> None:
        self._X, self._y = counted_reviews()
        (self._review,) = count_words([REVIEW])
        self._piles = [np.unique(self._X[self._y == k], axis=0, return_counts=True) for k in (0, 1)]
        self._held: int | None = None  # which ring is in the hand

    def setup(self, figure: Figure) -> None:
        self._axes = axes = figure.subplots()
        axes.set(xlim=(LOW, HIGH), ylim=(LOW, HIGH))
        axes.set_xlabel("x₁ = words of praise", color=SYMBOLS["x"])
        axes.set_ylabel("x₂ = words of complaint", color=SYMBOLS["x"])
        axes.plot([], [], label="positive", **drawing.class_style(1))
        axes.plot([], [], label="negative", **drawing.class_style(0))
        axes.plot([], [], "*", color=SYMBOLS["x"], ms=12, label="our review")
        for p, style in LINES.items():
            axes.plot([], [], label=f"ŷ = {p}", **style)
        figure.legend(loc="outside right center")
        for k, (places, _) in enumerate(self._piles):
            x1, x2 = _beside(places, k).T
            drawing.tooltips(axes, x1, x2, partial(self._describe, k))
        drawing.tooltips(axes, self._review[:1], self._review[1:], [f"Our review: “{REVIEW}”"])

    def draw(self) -> Caption:
        axes = self._axes
        if self.boundary:
            self._draw_classifier()
        for k, (places, sizes) in enumerate(self._piles):
            x1, x2 = _beside(places, k).T
            colour, marker, areas = CLASS_COLOURS[k], CLASS_MARKERS[k], 9 + 2.5 * sizes
            axes.scatter(x1, x2, areas, colour, marker=marker, ec=INK, lw=0.5, gid=f"y{k}")
        axes.plot(*self._review, "*", color=SYMBOLS["x"], mec="white", ms=17, zorder=5)

        p = sigmoid(self._scores(self._X))
        accuracy, confidence = np.mean((p > 0.5) == self._y), np.maximum(p, 1 - p).mean()
        z = float(self._scores(self._review))
        (x1, x2), w1, w2 = self._review, exact(self.w1), exact(self.w2)
        b, scale = exact(self.b), exact(self.scale, 1)
        score = html("{} × ({:w} × {:x.0} + {:w} × {:x.0} + {:b})", scale, w1, x1, w2, x2, b)
        formula = html("Our review: {:z} = {} = {:z}, &ensp; ", "z", score, exact(z))
        formula += html("{:p} = {:p}", "ŷ = σ(z)", sigmoid(z))
        rows = [
            ("accuracy", html("<b>{:.1%}</b>", accuracy)),
            ("called positive", f"{np.mean(p > 0.5):.1%}"),
            ("confidence", f"{confidence:.1%}"),
        ]
        panel = lines(
            table([f"{len(p)} reviews", ""], rows),
            "A larger mark is more reviews. Confidence is the "
            "probability given to the chosen label, on average.",
            "",
            "Drag a ring to turn the line. Drag anywhere else to slide it."
            if self.boundary
            else "Tick “show the boundary” when you are ready.",
        )
        description = (
            f"A {'straight boundary' if self.boundary else 'classifier'} with "
            f"w = [{w1}, {w2}] and b = {b}, scaled by {scale}, labels {accuracy:.1%} of "
            f"the reviews correctly, with confidence {confidence:.0%}."
        )
        gone = "No boundary is in view: all these reviews get the same label."
        return Caption(formula, description, "" if self._rings().size else gone, panel)

    def pointer(self, event: Pointer) -> None:
        if not self.boundary:
            return
        place, w = np.array([event.x, event.y]), np.array([self.w1, self.w2])
        if event.phase == "down":
            self._dragged, self._length = self._rings(), min(float(np.hypot(*w)), 2)
            gaps = np.hypot(*(self._dragged - place).T)
            self._held = int(gaps.argmin()) if (gaps < 0.7).any() else None
        if self._held is None:
            self.move(b=-w @ place)
        elif np.hypot(*(place - self._dragged[1 - self._held])) > 0.2:
            self._dragged[self._held] = place
            across, up = self._dragged[1] - self._dragged[0]
            # w is at right angles to the line. It keeps its length, so that confidence holds.
            w = np.array([up, -across]) * self._length / np.hypot(across, up)
            self.move(w1=w[0], w2=w[1], b=-w @ place)
        if event.phase == "up":
            self._held = None

    def _draw_classifier(self) -> None:
        axes = self._axes
        shade = sigmoid(self._scores(drawing.grid(axes, 64)))
        drawing.paint(axes, drawing.tints(np.column_stack([1 - shade, shade])))
        for p, style in LINES.items():
            axes.plot(*self._line(p).T, gid="boundary" if p == 0.5 else str(p), **style)
        drawing.handle(axes, *(self._rings() if self._held is None else self._dragged).T)

    def _describe(self, label: int, pile: int) -> str:
        x1, x2 = place = self._piles[label][0][pile]
        rows = np.flatnonzero((place == self._X).all(axis=1) & (self._y == label))
        reviews = count(len(rows), f"{'positive' if label else 'negative'} review")
        lead = ", such as" if len(rows) > 1 else ":"
        return f"{reviews} with x = [{x1:.0f}, {x2:.0f}]{lead} {quote(*rows)}"

    def _scores(self, X: Array) -> Array:
        # Rounded, so that a score which is 0 on paper is 0 here too, at every scale.
        return self.scale * np.round(X @ [self.w1, self.w2] + self.b, 9)

    def _line(self, p: float) -> Array:
        """The ends, (2, 2), of the line on which the probability is p; (0, 2) if out of view."""
        corners = np.array([[LOW, LOW], [HIGH, LOW], [HIGH, HIGH], [LOW, HIGH], [LOW, LOW]])
        above = self._scores(corners) - np.log(p / (1 - p))
        ends = [
            corners[i] + (corners[i + 1] - corners[i]) * above[i] / (above[i] - above[i + 1])
            for i in range(4)
            if (above[i] > 0) != (above[i + 1] > 0)
        ]
        # In this order the positive side is always on the right, going from first to second.
        return np.reshape(sorted(ends, key=lambda end: end @ [-self.w2, self.w1]), (-1, 2))

    def _rings(self) -> Array:
        ends = self._line(0.5)
        return 0.85 * ends + 0.15 * ends[::-1]


def _beside(places: Array, label: int) -> Array:
    """Many reviews share a place: one mark stands for them, beside the other class's."""
    return places + np.array([0.4 * label - 0.2, 0])
