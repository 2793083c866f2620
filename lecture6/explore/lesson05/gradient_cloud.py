"""The gradients of many mini-batches, scattered round the gradient of all the examples."""

import numpy as np
from matplotlib.figure import Figure

from lecture6.authoring import Caption, Explorer, Ladder, Pointer, Slider, drawing
from lecture6.authoring.caption import beside, html, listed, number
from lecture6.authoring.theme import CLASS_COLOURS, GREY, INK, SYMBOLS
from lecture6.explore.lesson05._descent import B_RANGE, W_RANGE, M
from lecture6.explore.shared import contour_map
from lecture6.explore.shared.landscape import reviews

HELPS = {"color": CLASS_COLOURS[5], "marker": "o", "linestyle": "none", "markersize": 4}
HURTS = {"color": CLASS_COLOURS[4], "marker": "x", "linestyle": "none", "markersize": 5}


class GradientCloud(Explorer):
    """The gradients of 256 random mini-batches, round the full one, at any batch size."""

    w = Slider("weight w", 0.2, *W_RANGE, 0.05, symbol="w")
    b = Slider("bias b", 1.5, *B_RANGE, 0.05, symbol="b")
    batch_size = Ladder("batch size B", 4, [1, 2, 4, 8, 16, 32, 64, 128, M])

    def setup(self, figure: Figure) -> None:
        self._map, self._gradients = figure.subplots(1, 2, width_ratios=[1, 2.3])
        contour_map.draw(self._map, reviews(m=M), (W_RANGE, B_RANGE))
        # With equal scales, the gradient points the same way in both plots.
        self._map.set_aspect("equal")
        self._gradients.set(xlim=(-2.5, 2.5), ylim=(-1.3, 1.3), yticks=[-1, 0, 1], aspect="equal")
        self._gradients.set_xlabel("∂L/∂w", color=SYMBOLS["gradient"])
        self._gradients.set_ylabel("∂L/∂b", color=SYMBOLS["gradient"])
        self._gradients.axhline(0, color=GREY, linewidth=0.8)
        self._gradients.axvline(0, color=GREY, linewidth=0.8)
        steps = {"its step goes downhill": HELPS, "its step goes uphill": HURTS}
        drawing.legend(figure, steps | {"full gradient": {"color": INK}}, markerscale=1.5)

    def draw(self) -> Caption:
        landscape, here, rng = reviews(m=M), np.array([self.w, self.b]), np.random.default_rng(0)
        # M batches of B examples are B shuffled epochs.
        batches = np.reshape([rng.permutation(M) for _ in range(self.batch_size)], (M, -1))
        cloud = np.array([landscape.gradient(here, batch) for batch in batches])
        true = landscape.gradient(here)
        uphill = cloud @ true < 0
        self._gradients.plot(*cloud[~uphill].T, **HELPS, gid="downhill")
        self._gradients.plot(*cloud[uphill].T, **HURTS, gid="uphill")
        dw, db = cloud.T
        drawing.tooltips(
            self._gradients, dw, db, lambda i: f"batch {i + 1}: gradient ({listed(cloud[i])})"
        )
        drawing.arrow(self._gradients, (0, 0), true, INK)
        drawing.arrow(self._map, here, here + 2 * true, INK)  # doubled, to clear the ring
        drawing.handle(self._map, *here)
        spread = np.sqrt(cloud.var(axis=0).sum())
        formula = beside(
            html("full {:gradient} = ({:gradient})", "∇J", listed(true)),
            html("mean of the cloud = ({:gradient})", listed(cloud.mean(axis=0))),
            html("spread {} &emsp; uphill {:.0%}", number(spread), uphill.mean()),
        )
        description = (
            f"The gradients of batches of {self.batch_size} spread {number(spread)} round the full "
            f"one, and {uphill.mean():.0%} of them would send a step uphill."
        )
        hidden = (np.abs(cloud[:, 0]) > 2.5).sum()
        return Caption(formula, description, f"Beyond the edge: {hidden} of {M}." if hidden else "")

    def pointer(self, event: Pointer) -> None:
        if event.axes is self._map:
            self.move(w=event.x, b=event.y)
