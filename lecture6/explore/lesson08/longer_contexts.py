"""What a longer context costs a count model: a larger table, more gaps, and quotation."""

from functools import cache
from typing import Any

from markupsafe import Markup
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

from lecture6.authoring import Caption, Explorer, Pointer, Slider, Toggle, drawing
from lecture6.authoring.caption import beside, html, lines, short
from lecture6.authoring.theme import FAINT, SYMBOLS
from lecture6.explore.shared.corpus import LONGEST, corpus

ORDERS = range(1, LONGEST + 1)
SAMPLES, LENGTH = 3, 24


class LongerContexts(Explorer):
    """Raise n: the table grows, unseen n-grams take over, and samples quote the training text.

    `data=` counts your own text in place of the addresses.
    """

    size = (480, 300)
    rebuild_on = ("every",)
    n = Slider("n-gram length n", 2, 1, LONGEST, 1)
    seed = Slider("samples' seed", 1, 0, 20, 1)
    every = Toggle("show every n", True)

    def __init__(self, data: Any = None, **controls: Any) -> None:
        self._corpus = text = corpus(data)
        self._models = [text.counts(n, "mle") for n in ORDERS]
        self._sizes = [model.table_size for model in self._models]
        self._unseen = [1 - model.seen(text.dev).mean() for model in self._models]
        self._sample = cache(self._new_sample)
        super().__init__(**controls)

    def setup(self, figure: Figure) -> None:
        self._table, self._gaps = figure.subplots(1, 2)
        self._table.set(title="n-grams in\nthe table", ylim=(0, 1.1 * max(self._sizes)))
        self._table.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        self._table.yaxis.set_major_formatter(EngFormatter(sep=""))
        self._gaps.set(title="dev n-grams\nnever seen", ylim=(0, 1.05))
        self._gaps.yaxis.set_major_formatter(PercentFormatter(1))
        for axes, heights in (self._table, self._sizes), (self._gaps, self._unseen):
            axes.set(xlim=(0.4, LONGEST + 0.6), xticks=ORDERS, xlabel="n")
            if self.every:
                drawing.bars(axes, ORDERS, heights, FAINT, upright=True)

    def draw(self) -> Caption:
        size, unseen = self._sizes[self.n - 1], self._unseen[self.n - 1]
        orders = ORDERS if self.every else [self.n]
        for axes, heights, colour, tip in (
            (self._table, self._sizes, "p", "{:,} different {}-grams"),
            (self._gaps, self._unseen, "loss", "{:.1%} of the dev {}-grams were never seen"),
        ):
            drawing.bars(axes, [self.n], [heights[self.n - 1]], SYMBOLS[colour], upright=True)
            drawing.handle(axes, self.n, heights[self.n - 1], SYMBOLS[colour])
            tops = [heights[n - 1] for n in orders]
            drawing.tooltips(axes, orders, tops, list(map(tip.format, tops, orders)))
        samples = [self._sample(self.n, SAMPLES * self.seed + i) for i in range(SAMPLES)]
        longest = max(length for _, length in samples)
        panel = html(
            "<b>Samples</b>, each with its longest quotation underlined{}",
            Markup().join(html('<p style="margin:6px 0">{}</p>', text) for text, _ in samples),
        )
        gaps = html("{:loss} of the dev n-grams are unseen.", f"{unseen:.0%}")
        formula = lines(
            html("The table holds {:p.0} different {}-grams.", size, self.n),
            beside(gaps, html("Longest quotation: <b>{}</b> tokens.", longest)),
        )
        description = (
            f"With n = {self.n} the table holds {size:,} n-grams and lacks {unseen:.0%} of the dev "
            f"text's. The samples quote up to {longest} tokens in a row."
        )
        return Caption(formula, description, panel=panel)

    def pointer(self, event: Pointer) -> None:
        self.move(n=event.x)

    def _new_sample(self, n: int, seed: int) -> tuple[Markup, int]:
        """A sampled sentence with its longest quotation marked, and that quotation's length."""
        tokens = self._models[n - 1].generate(seed, max_length=LENGTH, unknown=False)
        quote = self._corpus.concordance.longest_quote(tokens)
        words = [short(token) for token in tokens]
        if len(tokens) == LENGTH:
            words.append("…")
        parts = words[: quote.start], words[quote], words[quote.stop :]
        marked = "{} <b><u>{}</u></b> {}"
        text = html(marked, *map(" ".join, parts)) if tokens else html("(an empty sentence)")
        return text, quote.stop - quote.start
