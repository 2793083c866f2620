"""How large each kind of n-gram model is."""

from math import log10, prod
from typing import Any

from matplotlib.figure import Figure

from lecture6.authoring import Caption, Explorer, Ladder, Pointer, Slider, Toggle, drawing
from lecture6.authoring.caption import html, lines, raised, symbol
from lecture6.authoring.theme import FAINT, GREY, SYMBOLS
from lecture6.explore.lesson09._layers import W1, W2
from lecture6.language_models.network import count_parameters, shapes

CONTEXTS = range(1, 7)
TOPS = (0.25, 2.5, 25, 100, 750)  # the scale changes in rare jumps, since each costs a full redraw
STYLES: dict[str, dict[str, Any]] = {
    "count table": {"color": GREY, "marker": "s", "linestyle": ":"},
    "one-hot": {"color": SYMBOLS["w"], "marker": "^", "linestyle": "--"},
    "embeddings": {"color": SYMBOLS["x"], "marker": "o", "linestyle": "-"},
}


class ParameterCalculator(Explorer):
    """Set k, |V|, h and d, and compare the sizes of a count table and of both kinds of network."""

    size = (800, 280)
    k = Slider("context k", 3, CONTEXTS[0], CONTEXTS[-1], 1)
    V = Ladder("vocabulary |V|", 10_000, [100, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000])
    h = Slider("hidden units h", 300, 10, 1000, 10, symbol="h")
    d = Slider("embedding size d", 50, 10, 500, 10, symbol="x")
    every = Toggle("show every k", True)

    def setup(self, figure: Figure) -> None:
        self._powers, self._plain = figure.subplots(1, 2)
        self._powers.set(title="parameters, in powers of ten", ylim=(0, 37))
        self._powers.set_yticks(range(0, 37, 6), [_power(n) for n in range(0, 37, 6)])
        self._plain.set(title="the networks alone, in millions", ylim=(0, 25))
        for axes in self._powers, self._plain:
            axes.set(xlim=(0.7, 6.3), xticks=CONTEXTS, xlabel="context words k")
        drawing.legend(figure, STYLES, columnspacing=0.8, handletextpad=0.4)

    def draw(self) -> Caption:
        k, V, h, d = self.k, self.V, self.h, self.d
        sizes = {
            "count table": [V ** (j + 1) for j in CONTEXTS],
            "one-hot": [count_parameters(j, V, h) for j in CONTEXTS],
            "embeddings": [count_parameters(j, V, h, d) for j in CONTEXTS],
        }
        shown = list(CONTEXTS) if self.every else [k]
        millions = max(sizes[name][shown[-1] - 1] for name in ("one-hot", "embeddings")) / 1e6
        self._plain.set_ylim(0, next(top for top in TOPS if millions <= top))
        for name, all_counts in sizes.items():
            counts, style = [all_counts[j - 1] for j in shown], STYLES[name]
            tips = [f"{name}, k = {j}: {_large(n)}" for j, n in zip(shown, counts, strict=True)]
            plots = [(self._powers, [log10(count) for count in counts], name)]
            if name != "count table":
                plots.append((self._plain, [count / 1e6 for count in counts], ""))
            for axes, heights, gid in plots:
                axes.plot(shown, heights, gid=gid, **style)
                drawing.tooltips(axes, shown, heights, tips)
        table, one_hot, embedded = (counts[k - 1] for counts in sizes.values())
        for axes in self._powers, self._plain:
            axes.axvline(k, color=FAINT, linewidth=2, zorder=1)
            drawing.handle(axes, k, axes.get_ylim()[1] * 0.95)  # above the marks, to hide none

        sign = "≈" if table >= 1e9 and len(str(table).rstrip("0")) > 2 else "="
        cells = _large(table)
        formula = lines(
            html("{:w}: {} = <b>{:,}</b>", "one-hot", _terms(k, V, h, None), one_hot),
            html("{:x}: {} = <b>{:,}</b>", "embeddings", _terms(k, V, h, d), embedded),
            html("<b>count table</b>: {:,}<sup>{} + 1</sup> {} <b>{}</b> cells", V, k, sign, cells),
        )
        description = (
            f"With k = {k} and |V| = {V:,}, the one-hot network has {one_hot:,} parameters, the "
            f"one with embeddings has {embedded:,}, and a count table has {cells} cells."
        )
        return Caption(formula, description)

    def pointer(self, event: Pointer) -> None:
        self.move(k=event.x)


def _terms(k: int, V: int, h: int, d: int | None) -> str:
    sizes = {name: prod(shape) for name, shape in shapes(k, V, h, d).items()}
    biases = sizes.pop("b1") + sizes.pop("b2")
    names = {"E": symbol("x", "E"), "W1": W1, "W2": W2}
    matrices = [html("{:,} in {}", size, names[name]) for name, size in sizes.items()]
    return html(" + ").join([*matrices, f"{biases:,} biases"])


def _power(n: int) -> str:
    return "10" + raised(n)


def _large(count: int) -> str:
    if count < 1e9:
        return f"{count:,}"
    digits, power = f"{count:.1e}".split("e")
    return f"{digits} × {_power(int(power))}".removeprefix("1.0 × ")
