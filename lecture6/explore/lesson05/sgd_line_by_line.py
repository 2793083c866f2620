"""The lecture's pseudocode, run one line at a time on six real sentences."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6.activations import sigmoid
from lecture6.authoring import Caption, Ladder, Setting, Trainer, drawing
from lecture6.authoring.caption import beside, figures, html, lines, number, short, symbol, table
from lecture6.authoring.theme import GREY, LIT, SYMBOLS
from lecture6.explore.lesson05._descent import gradient_on
from lecture6.explore.shared.own_data import two_classes
from lecture6.losses import binary_cross_entropy_with_logits
from lecture6.sgd import sgd
from lecture6.text.features import TextFeatures
from lecture6.updates import descend

PSEUDOCODE = (
    "θ ← 0",
    "repeat T times:",
    "  for each (x, y), in random order:",
    "    ŷ ← σ(w·x + b)",
    "    L ← −log P(y | x)",
    "    ∇L ← (ŷ − y) x",
    "    θ ← θ − η ∇L",
)
START, REPEAT, PICK, PREDICT, LOSS, GRADIENT, UPDATE = range(len(PSEUDOCODE))
# Short training reviews, three of each label, that have some words in common.
CHOSEN = (461, 882, 1492, 376, 1845, 2046)
ROWS = 16  # weights that fit in the picture
PALE = "#b4a5dc"


class SgdLineByLine(Trainer):
    """Step through the SGD pseudocode on six sentences, and see which weights each one moves.

    `data=` takes the sentences from your own labelled texts.
    """

    size = (440, 340)
    pace = 2
    rate = Ladder("learning rate η", 0.5, [0.1, 0.5, 1, 2, 10], symbol="rate")
    epochs = Ladder("epochs T", 3, [1, 2, 3, 5, 10])
    steps = Setting(UPDATE)

    def __init__(self, data: Any = None, **controls: Any) -> None:
        train, _, self._about = two_classes(data)
        rows = list(CHOSEN)
        if data is not None:
            by_length = sorted(range(len(train)), key=lambda i: len(train.texts[i]))
            rows = [i for y in (0, 1) for i in [i for i in by_length if train.labels[i] == y][:3]]
        self._texts, self._class_name = [train.texts[i] for i in rows], train.name
        features = TextFeatures(ngrams=(1, 1), min_count=1)
        self._X = features.fit_transform(self._texts).toarray()
        self._y, self._words = np.array([train.labels[i] for i in rows]), features.names
        super().__init__(**controls)

    def run(self) -> Iterator[None]:
        m, n = self._X.shape
        w, b = np.zeros(n), np.zeros(())
        self._before = self._theta = np.zeros(n + 1)  # as shown: the weights, then the bias
        self._line, self._row, self._epoch, self._updates = START, None, 0, 0
        yield
        gradient, rule = gradient_on(self._X, self._y), descend(self.rate)
        for step in sgd([w, b], gradient, rule, m, epochs=self.epochs, seed=self.seed):
            # The loop has made its update already. Reveal it one line at a time.
            self._before = self._theta
            if self._updates % m == 0:
                self._line, self._row, self._epoch = REPEAT, None, step.epoch + 1
                yield
            self._row, self._loss = step.batch[0], step.cost
            for line in (PICK, PREDICT, LOSS, GRADIENT):
                self._line = line
                yield
            self._line, self._theta, self._updates = UPDATE, np.append(w, b), self._updates + 1
            yield

    def setup(self, figure: Figure) -> None:
        self._axes = axes = figure.subplots()
        # Long texts have too many words: keep those in most texts, which move most often.
        common = np.argsort(-self._X.sum(axis=0), kind="stable")[:ROWS]
        self._shown = np.append(common, len(self._words))
        names = [short(self._words[j], 12) for j in common] + ["(bias)"]
        axes.set(xlim=(-1.6, 1.6), ylim=(len(names) - 0.4, -0.6), xticks=[-1, 0, 1])
        axes.set_yticks(range(len(names)), names)
        axes.set_xlabel("weight", color=SYMBOLS["w"])
        axes.axvline(0, color=GREY, linewidth=1)

    def draw(self) -> Caption:
        places, values = np.arange(len(self._shown)), self._theta[self._shown]
        present = np.zeros(len(places), dtype=bool)
        if self._row is not None:
            present = np.append(self._X[self._row], 1)[self._shown] > 0
        for edge in self._axes.get_xlim():
            drawing.bars(self._axes, places[present], np.full(present.sum(), edge), LIT, width=1)
        drawing.bars(self._axes, places, values, PALE)
        names = [*(self._words[j] for j in self._shown[:-1]), "the bias"]
        drawing.tooltips(
            self._axes, values, places, lambda i: f"{names[i]}: {number(values[i], 3)}"
        )
        for place in places[present] if self._line == UPDATE else []:
            before = self._before[self._shown[place]]
            drawing.arrow(self._axes, (before, place), (values[place], place), SYMBOLS["w"])

        z = self._X @ self._theta[:-1] + self._theta[-1]
        cost = binary_cross_entropy_with_logits(z, self._y)
        status = beside(
            symbol("rate", f"η = {self.rate:g}"),
            html("epoch {} of {} &emsp; updates {}", self._epoch, self.epochs, self._updates),
            html("mean loss on all {} sentences {:loss}", len(z), cost),
        )
        code = table([], [[html("<pre>{}</pre>", line)] for line in PSEUDOCODE], lit=self._line)
        rows = [[y, short(text, 200)] for y, text in zip(self._y, self._texts, strict=True)]
        sentences = table(["y", "sentence"], rows, lit=self._row)
        description = (
            f"In epoch {self._epoch}, at the line “{PSEUDOCODE[self._line].strip()}”, after update "
            f"{self._updates}, the mean loss is {number(cost)}."
        )
        return Caption(lines(self._working(), status), description, self._note(), code + sentences)

    def _working(self) -> str:
        """The lit line, with its numbers in it."""
        if self._row is None:
            return "Shuffle the sentences." if self._line else "Every weight starts at 0."
        x, y = self._X[self._row], self._y[self._row]
        total, b = x @ self._before[:-1], self._before[-1]
        p = float(sigmoid(total + b))
        if self._line == PICK:
            line = "{:x} is 1 for this sentence's {:.0f} tokens, and 0 for the rest; y = {} ({})"
            return html(line, "x", x.sum(), y, short(self._class_name(y)))
        if self._line == PREDICT:
            return html("ŷ = σ({:w.4} + {:b.4}) = {:p.3}", total, b, p)
        if self._line == LOSS:
            of_label = figures(np.exp(-self._loss))
            return html("L = −log P(y = {} | x) = −log {:p} = {:loss}", y, of_label, self._loss)
        if self._line == GRADIENT:
            line = "∇L holds {} for the bias and each word present, and 0 for the rest"
            return html(line, html("{:p.4} − {} = {:gradient.4}", p, y, p - y))
        line = "the bias and each word present move by −{:rate} × {:gradient.4} = {:w.3}"
        return html(line, f"{self.rate:g}", p - y, self._theta[-1] - b)

    def _note(self) -> str:
        if np.abs(self._theta[self._shown]).max() > 1.6:
            return "Some weights have run off the picture: these are large steps."
        hidden = f"These are the {ROWS} commonest of {len(self._words):,} words."
        return self._about or (hidden if len(self._words) > ROWS else "")
