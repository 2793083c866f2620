"""The paired bootstrap, one resampled test set after another."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure

from lecture6 import metrics
from lecture6.authoring import Caption, Choice, Setting, Trainer, drawing
from lecture6.authoring.caption import fraction, html, lines, number, table
from lecture6.authoring.theme import CLASS_COLOURS, GREY, INK
from lecture6.explore.shared.texts import BAYES, LOGISTIC, TextExplorer

RIVALS = (LOGISTIC, "Naive Bayes, a tenth of the data")
SHARES = {1.0: "all", 0.5: "half", 0.1: "a tenth"}
SAMPLES, BINS = 10_000, 45
# Single samples at first, to be followed by eye, and then ever more at a time.
DRAWN = np.unique(np.geomspace(1, SAMPLES, 100).round().astype(int))


class BootstrapSamples(TextExplorer, Trainer):
    """Resample the dev texts, and see how Naive Bayes's lead over a rival varies.

    `data=` takes a labelled file of your own.
    """

    size = (580, 290)
    pace = 10
    rebuild_on = ("rival", "share", "seed")
    rival = Choice("Naive Bayes against", RIVALS[0], RIVALS)
    share = Choice("dev texts used", 1.0, list(SHARES), labels=SHARES)
    steps = Setting(40)

    def run(self) -> Iterator[None]:
        for drawn in [0, *DRAWN.tolist()]:
            self._drawn = drawn
            yield

    def setup(self, figure: Figure) -> None:
        self.progress("Training…")
        texts = self._texts
        m = max(1, round(self.share * len(texts.dev_y)))
        # Enough training texts to hold both classes, however few a tenth would be.
        tenth = max(len(texts.y) // 10, int(np.argmax(texts.y != texts.y[0])) + 1)
        rival = (LOGISTIC, None) if self.rival == LOGISTIC else (BAYES, tenth)
        y = texts.dev_y[:m]
        first, second = ((texts.dev_scores(*c)[:m] > 0) * 1 for c in ((BAYES, None), rival))
        self._pairs = metrics.confusion_matrix(first == y, second == y, [True, False])
        self._test = metrics.paired_bootstrap(y, first, second, samples=SAMPLES, seed=self.seed)

        # A lead is a whole number of texts, so each bar must cover the same number of them.
        self._leads = np.round(self._test.differences * m)
        low, high = min(self._leads.min(), -1), max(self._leads.max(), 1)
        self._width = np.ceil((high - low) / BINS)
        self._axes = figure.subplots()
        self._axes.set_xlim(100 * (low - 2 * self._width) / m, 100 * (high + 2 * self._width) / m)
        self._axes.set(ylim=(0, 1.05), yticks=[], ylabel="samples")
        self._axes.set_xlabel("Naive Bayes's lead in accuracy, in percentage points")
        self._axes.axvline(0, color=GREY, linewidth=1.2, linestyle=":", label="no lead")
        self._axes.axvline(100 * self._test.difference, color=INK, lw=1.8, label="the real dev set")
        figure.legend(loc="outside upper center", ncols=2)

    def draw(self) -> Caption:
        only_first, only_second = self._pairs[0, 1], self._pairs[1, 0]
        m, leads = self._pairs.sum(), self._leads[: self._drawn]
        tops, counts = np.unique(np.ceil(leads / self._width) * self._width, return_counts=True)
        places = 100 * (tops - (self._width - 1) / 2) / m
        heights = counts / max(counts.max(initial=0), 5)
        colours = [CLASS_COLOURS[int(top > 0)] for top in tops]
        drawing.bars(self._axes, places, heights, colours, 90 * self._width / m, upright=True)
        self._axes.axvline(100 * self._test.difference, color=INK, lw=1.8)  # again, over the bars
        tips = [f"about {number(x, 1)} points: {n:,}" for x, n in zip(places, counts, strict=True)]
        drawing.tooltips(self._axes, places, heights / 2, tips)

        lead = number(100 * self._test.difference, 1)
        found = f"samples: {len(leads):,}"
        if len(leads) >= 100:  # with fewer, the ends of the interval are mostly noise
            low, high = (number(x, 1) for x in np.percentile(100 * leads / m, [2.5, 97.5]))
            found += f"; the middle 95% run from {low} to {high} points"
            found += f"; in {np.mean(leads <= 0):.0%} the rival does at least as well"
        share = fraction(f"{only_first} − {only_second}", m)
        formula = lines(html("lead on the dev set = {0} = {1}%, or {1} points", share, lead), found)
        who = ["both", "only Naive Bayes", "only the rival", "neither"]
        rows = zip(who, self._pairs.flat, strict=True)
        description = f"Naive Bayes leads by {lead} points on {m:,} dev texts. Bootstrap {found}."
        return Caption(formula, description, self._texts.note, table(["Right", "Texts"], rows))
