"""The product of probabilities beside the mean of their logs."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6.authoring import Caption, Explorer, Ladder, Pointer, Slider, drawing
from lecture6.authoring.caption import beside, html, number, scientific
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.data import datasets
from lecture6.data.word_counts import count_words
from lecture6.explore.lesson03._likelihood import likelihood
from lecture6.explore.shared.landscape import Landscape

WEIGHTS = np.linspace(0, 2.5, 251)


class LikelihoodAndCost(Explorer):
    """The likelihood of m real reviews peaks just where their mean loss is lowest.

    With enough reviews the product underflows to 0, and the mean loss does not.
    """

    rebuild_on = ("m",)
    w = Slider("weight w", 0.4, 0, 2.5, 0.01, symbol="w")
    m = Ladder("reviews m", 30, (3, 10, 30, 100, 300, 1000, 2000, 6824))

    def setup(self, figure: Figure) -> None:
        self._left, self._right = left, right = figure.subplots(1, 2)
        left.set(ylim=(-0.06, 1.08), title="Likelihood: higher is better")
        left.set_ylabel("share of its peak", color=SYMBOLS["p"])
        products, costs = _curves(self.m)
        self._peak, self._best = products.max() or 1, WEIGHTS[costs.argmin()]
        right.set(ylim=(0, 1.1 * costs.max()), title="Mean loss: lower is better")
        right.set_ylabel("J(w)", color=SYMBOLS["loss"])
        for axes in (left, right):
            axes.set_xlim(-0.05, 2.55)
            axes.set_xlabel("weight w", color=SYMBOLS["w"])
            axes.axvline(self._best, color=GREY, linestyle=":", linewidth=1.5)
        left.plot(WEIGHTS, products / self._peak, color=SYMBOLS["p"], gid="likelihood")
        right.plot(WEIGHTS, costs, color=SYMBOLS["loss"], gid="cost")

    def draw(self) -> Caption:
        reviews = _reviews(self.m)
        product = float(likelihood(reviews.x, reviews.y, self.w))
        cost = float(reviews.cost(self.w, 0))
        for axes, height in ((self._left, product / self._peak), (self._right, cost)):
            drawing.handle(axes, self.w, height, SYMBOLS["w"])
        shown = scientific(product) if 0 < product <= 1e-3 else f"{product:.3g}"
        total = number(cost * self.m, 4 if self.m < 100 else 2)
        formula = beside(
            html("likelihood = ∏ P(yᵢ | xᵢ) = {:p}", shown),
            html("J = −Σ log P(yᵢ | xᵢ) / m = {} / {:,} = {:loss.3}", total, self.m, cost),
        )
        left = "peaks there too" if _curves(self.m)[0].any() else "has underflowed to 0 everywhere"
        description = (
            f"On {self.m:,} reviews the mean loss is lowest at w = {number(self._best)}, "
            f"and the likelihood {left}."
        )
        note = "The product is too small for a float, so it became 0. The sum of logs is fine."
        return Caption(formula, description, "" if product else note)

    def pointer(self, event: Pointer) -> None:
        self.move(w=event.x)


@cache
def _reviews(m: int) -> Landscape:
    train = datasets.movie_reviews("train")
    X = count_words(train.texts[:m])
    return Landscape(X[:, 0] - X[:, 1], np.array(train.labels[:m]))


@cache
def _curves(m: int) -> tuple[Array, Array]:
    reviews = _reviews(m)
    return likelihood(reviews.x, reviews.y, WEIGHTS), reviews.cost(WEIGHTS, 0)
