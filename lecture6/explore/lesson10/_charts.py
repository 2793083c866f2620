"""The workbench's picture: every model's scores beside the baseline's, and a confusion matrix."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from lecture6.authoring import drawing
from lecture6.authoring.caption import short
from lecture6.authoring.theme import FAINT, GREY, SYMBOLS
from lecture6.explore.lesson10._comparison import SCORES, Comparison
from lecture6.metrics import confusion_matrix

BASELINE = "majority baseline"
FULL = 0.88  # the length of a bar for 100%, in a column of width 1
_MEANINGS = {
    "accuracy": "The share of all test texts that it gets right.",
    "precision": "Of the texts that it calls {0}, the share that are.",
    "recall": "Of the texts that are {0}, the share that it finds.",
    "F₁": "The harmonic mean of precision and recall.",
}


def all_scores(found: Comparison) -> dict[str, dict[str, float]]:
    """The baseline's scores, then each model's."""
    return {BASELINE: found.baseline} | {name: r.scores for name, r in found.results.items()}


def scope(found: Comparison) -> str:
    """Which class precision, recall and F₁ describe."""
    if found.positive is None:
        return "macro averages"
    return f"for “{short(found.names[found.positive], 10)}”"


def draw_scores(axes: Axes, found: Comparison, chosen: str) -> None:
    """A row for each model and a column for each score, with a bar under each number."""
    axes.set(xlim=(0, 4), ylim=(3.95, -0.05), yticks=[], xlabel=f"the last three: {scope(found)}")
    axes.set_xticks(np.arange(4) + FULL / 2, SCORES)
    axes.tick_params(labeltop=True, labelbottom=False, length=0)
    axes.spines[:].set_visible(False)
    marks = []
    for row, (name, scores) in enumerate(all_scores(found).items()):
        colour, weight = (SYMBOLS["p"], "bold") if name == chosen else (GREY, "normal")
        axes.text(0, row + 0.18, name, va="center", weight=weight, in_layout=False)
        for column, (score, value) in enumerate(scores.items()):
            for length, shade in ((1, FAINT), (value, colour)):
                ends, level = [column, column + FULL * length], [row + 0.76] * 2
                axes.plot(
                    ends, level, color=shade, lw=6, solid_capstyle="butt", gid=f"{name} {score}"
                )
            middle = column + FULL / 2
            axes.text(middle, row + 0.52, f"{value:.0%}", ha="center", va="center", color=colour)
            marks.append(
                (middle, row + 0.6, f"{name}: {score} {value:.1%}. {_meaning(found, score)}")
            )
    x, y, texts = zip(*marks, strict=True)
    drawing.tooltips(axes, x, y, list(texts))


def _meaning(found: Comparison, score: str) -> str:
    if found.positive is not None:
        return _MEANINGS[score].format(f"“{short(found.names[found.positive])}”")
    averaged = "" if score == "accuracy" else " Averaged over the classes c."
    return _MEANINGS[score].format("class c") + averaged


def draw_confusion(axes: Axes, found: Comparison, chosen: str) -> None:
    """The chosen model's confusion matrix."""
    K = len(found.names)
    counts = confusion_matrix(found.y, found.results[chosen].predicted, range(K))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(3, integer=True))
    fit = K * max(map(len, found.names)) <= 16  # else each gets its number too, and needs room
    drawing.confusion_axes(axes, [name if fit else short(name, 5) for name in found.names])
    drawing.confusion(axes, counts, found.names)
    axes.set_title(chosen)
    axes.tick_params(axis="x", labelsize="x-small")
    axes.tick_params(axis="y", labelsize="small")
    width = K * len(f"{counts.max():,}")  # of a row, in characters
    for label in axes.texts:
        label.set(visible=width <= 12, fontsize="medium" if width <= 8 else "x-small")
