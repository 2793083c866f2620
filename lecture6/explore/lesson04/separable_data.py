"""Reviews that one threshold separates, on which the weight grows for ever."""

import numpy as np
from matplotlib.figure import Figure

from lecture6.authoring import Caption, Choice, Setting
from lecture6.authoring.caption import html, number
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.explore.lesson04._walker import Walker
from lecture6.explore.shared import contour_map
from lecture6.explore.shared.landscape import Landscape, reviews


class SeparableData(Walker):
    """Gradient descent on reviews that can all be classified correctly, with and without L2."""

    limits = ((-0.3, 6), (-3, 3))
    rate = 1.0
    rebuild_on = ("l2",)
    l2 = Choice("regularisation strength λ", 0, (0, 0.01, 0.03, 0.1, 0.3), symbol="w")
    steps = Setting(40)
    _start = (0.0, 0.0)

    @property
    def _landscape(self) -> Landscape:
        x, y = reviews().x, reviews().y
        easy = np.flatnonzero(np.where(y, x, -x) > 0)[:40]
        return Landscape(x[easy], y[easy], self.l2)

    def setup(self, figure: Figure) -> None:
        self._above, self._growth = above, growth = figure.subplots(1, 2)
        contour_map.frame(above, self.limits)
        contour_map.contours(above, self._landscape.cost, power=3)
        above.set_title("Mean loss + penalty" if self.l2 else "Mean loss")
        growth.set(xlim=(0, self.most_steps + 5), ylim=(0, 6), xlabel="step", title="The weight")
        growth.set_ylabel("weight w", color=SYMBOLS["w"])
        if self.l2:
            bottom = self._landscape.bottom
            contour_map.mark_bottom(above, bottom)
            growth.axhline(bottom[0], color=GREY, linestyle=":", linewidth=1.5)

    def draw(self) -> Caption:
        path = self._draw_path(self._above)
        self._growth.plot(path[:, 0], "o-", color=SYMBOLS["w"], markevery=[-1], gid="weight")
        w, b = path[-1]
        cost = float(self._landscape.cost(w, b))
        loss = cost - self.l2 / 2 * w**2
        working = "mean loss + λ/2 × {:w}² = {} + {}/2 × {:w.4}² = {:loss.3}"
        formula = html(working, "w", number(loss, 4), self.l2, w, cost)
        description = (
            f"On 40 separable reviews with λ = {self.l2}, at step {self.steps} the weight is "
            f"{number(w)} and the mean loss is {number(loss, 3)}."
        )
        note = ""
        if self.steps == self.most_steps:
            note = "The weight has converged." if self.l2 else "We stop here; w is still growing."
        return Caption(formula, description, note)
