"""XOR as a language: the next word depends on two context words at once."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from matplotlib.figure import Figure

from lecture6.authoring import Caption, Choice, Trainer, drawing
from lecture6.authoring.caption import beside, html, symbol
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.explore.lesson09._layers import B1, B2, W1, W2
from lecture6.language_models.neural import NeuralNGram

SENTENCES = [
    ["very", "good", "hooray"],
    ["very", "bad", "alas"],
    ["not", "good", "alas"],
    ["not", "bad", "hooray"],
]
STEPS, UPDATES = 60, 3  # each step takes this many updates


class TwoWordsTogether(Trainer):
    """Train on four sentences whose last word needs both words before it, with or without h."""

    size = (800, 280)
    pace = 20
    layer = Choice(
        "hidden layer", "none", ["none", "linear", "relu"], symbol="h", labels={"relu": "ReLU"}
    )

    def run(self) -> Iterator[None]:
        model = NeuralNGram(
            context=2,
            embedding=None,
            hidden=None if self.layer == "none" else 16,
            min_count=1,
            seed=self.seed,
            activation="relu" if self.layer == "relu" else "linear",
            update="adam",
            rate=0.02,
            dropout=0,
            weight_decay=0,
        )
        loop = model.steps(SENTENCES)
        self._losses: list[float] = []
        for _ in range(STEPS + 1):
            self._p = [model.next_word(sentence[:2])[sentence[2]] for sentence in SENTENCES]
            self._losses.append(-np.log(self._p).mean())
            yield
            list(islice(loop, UPDATES))

    def setup(self, figure: Figure) -> None:
        self._bars, self._curve = figure.subplots(1, 2)
        self._bars.set(xlim=(0, 1.02), ylim=(3.5, -0.5))
        # The spaces leave a margin: type runs a little wider at some screen sizes.
        self._bars.set_yticks(range(4), [f"  {a} {b} → {c}" for a, b, c in SENTENCES])
        self._bars.set_xlabel("P(the right last word)", color=SYMBOLS["p"])
        self._curve.set(xlim=(-3, STEPS * UPDATES + 3), ylim=(-0.05, 2.5), xlabel="updates")
        self._curve.set_ylabel("its mean surprisal", color=SYMBOLS["loss"])
        self._curve.axhline(np.log(2), color=GREY, linestyle=":", label="a coin toss")
        figure.legend(loc="outside upper right")

    def draw(self) -> Caption:
        drawing.bars(self._bars, range(4), self._p, SYMBOLS["p"]).set_gid("probabilities")
        tips = [
            f"P({c} | {a} {b}) = {p:.3f}" for (a, b, c), p in zip(SENTENCES, self._p, strict=True)
        ]
        drawing.tooltips(self._bars, self._p, range(4), tips)
        self._bars.axvline(0.5, color=GREY, linestyle=":")
        updates = UPDATES * np.arange(len(self._losses))
        self._curve.plot(updates, self._losses, "o-", color=SYMBOLS["loss"], markevery=[-1])
        inner = html("{:x}{} + {}", "x", W1, B1)
        forms = {"none": symbol("x"), "linear": inner, "relu": html("ReLU({})", inner)}
        formula = beside(
            html("{:h} = {}", "h", forms[self.layer]),
            html("{:p} = softmax({:h}{} + {})", "P", "h", W2, B2),
            html("mean surprisal {:loss}", self._losses[-1]),
        )
        description = (
            f"With hidden layer “{self.layer}”, after {updates[-1]} updates, the right last word "
            f"has a mean probability of {np.mean(self._p):.1f}."
        )
        return Caption(formula, description)
