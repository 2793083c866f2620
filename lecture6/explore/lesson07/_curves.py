"""The playground's training and test loss, from the start of the run until now."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture6.authoring import drawing
from lecture6.authoring.caption import number, raised
from lecture6.authoring.theme import INK, SYMBOLS

_LOOKS: dict[str, dict[str, Any]] = {
    "train": {"color": SYMBOLS["loss"], "linestyle": "-", "linewidth": 1.8},
    "test": {"color": INK, "linestyle": "--", "linewidth": 1.4},
}


def prepare(figure: Figure, axes: Axes) -> None:
    """The axes, and a key in the figure's corner."""
    axes.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[0, 1])
    axes.tick_params(length=2, pad=1)
    keys = {f"{name} loss": look for name, look in _LOOKS.items()}
    spacing = {"borderpad": 0, "borderaxespad": 0.2, "columnspacing": 0.8, "handlelength": 1.4}
    drawing.legend(figure, keys, loc="lower right", handletextpad=0.4, **spacing)


def draw(axes: Axes, splits: Sequence[str], losses: Sequence[Sequence[float]]) -> None:
    """`losses` has a row for each step. It is thinned, so that a long run draws as fast."""
    last = len(losses) - 1
    steps = np.unique(np.linspace(0, last, 200).astype(int))
    shown = np.array([losses[step] for step in steps])
    top, label = _ceiling(shown.max(initial=1))
    if top != axes.get_ylim()[1]:
        axes.set_ylim(0, top)
        axes.set_yticks([0, top], ["0", label])
    times = steps / max(last, 50)
    for name, curve in zip(splits, shown.T, strict=True):
        drawing.curve(axes, times, curve, name, ms=3, **_LOOKS[name], **drawing.DOT_AT_END)

    def about(index: int) -> str:
        row, split = divmod(index, len(splits))
        return f"step {steps[row]:,}: {splits[split]} loss {number(shown[row, split])}"

    drawing.tooltips(axes, times.repeat(len(splits)), shown.ravel(), about)


def _ceiling(loss: float) -> tuple[float, str]:
    """A round number that is at least `loss`, and a short label for it."""
    for top in (1, 2, 4, 10, 30):
        if loss <= top:
            return top, str(top)
    power = int(np.ceil(np.log10(loss)))
    return 10.0**power, "10" + raised(power)
