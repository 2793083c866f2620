"""The review behind a mark, for its tooltip."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecture6.authoring import drawing
from lecture6.authoring.caption import number
from lecture6.data import datasets
from lecture6.data.word_filter import fit_to_project
from lecture6.explore.shared.landscape import reviews


def quote(*rows: int) -> str:
    """The first of these dev reviews that is fit to show a class, in quotation marks."""
    fit = filter(fit_to_project, (_texts()[row] for row in rows))
    return next((f"“{text}”" for text in fit), "(Its words are not fit for a projector.)")


def plot_reviews(axes: Axes, gap: float, **style: Any) -> None:
    """Each dev review at its feature x, `gap` above 1 if it is positive, and else below 0."""
    x, y = reviews().x, reviews().y
    # Many reviews share a place, so each is moved a little at random.
    jitter = np.random.default_rng(0).uniform(-1, 1, (len(y), 2)) * [0.35, 0.05]
    places = np.column_stack([x, np.where(y, 1 + gap, -gap)]) + jitter
    drawing.points(axes, places, y, ["negative review", "positive review"], **style)

    def about(row: int) -> str:
        return f"{'Positive' if y[row] else 'Negative'}, x = {number(x[row], 0)}: {quote(row)}"

    drawing.tooltips(axes, places[:, 0], places[:, 1], about)


@cache
def _texts() -> list[str]:
    return datasets.movie_reviews("dev").texts
