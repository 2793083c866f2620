"""From a file of plain text to a count model and a neural one."""

import random
from collections.abc import Collection, Iterator
from functools import partial
from itertools import chain, islice
from math import ceil, log
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lecture6._support.wording import count
from lecture6.authoring import Caption, Choice, Slider, Text, Trainer, button, drawing
from lecture6.authoring.caption import html, lines, short, table
from lecture6.authoring.theme import GREY, INK, SYMBOLS
from lecture6.data import datasets
from lecture6.data.reading.read_corpus import TOKENS, read_corpus
from lecture6.data.saved_models import save
from lecture6.explore.lesson10._bench import Bench, download, written
from lecture6.explore.lesson10._source import InMemory, Source
from lecture6.explore.shared import own_data
from lecture6.language_models.counts import CountNGram
from lecture6.language_models.language_model import LanguageModel
from lecture6.language_models.mixture import Mixture
from lecture6.language_models.neural import NeuralNGram
from lecture6.text.tokens import letters

SAMPLE = 700  # sentences
MOST_WORDS = 4000  # in V: the cost of a neural update grows with it
MOST_TESTED = 200  # sentences, which are scored again after every step
UPDATES = 16  # in a step
EPOCHS, FEWEST_STEPS = 8, 20
STYLES: dict[str, dict[str, Any]] = {
    "counts": {"color": INK, "linestyle": "--"},
    "neural": {"color": SYMBOLS["p"]},
    "mixture": {"color": SYMBOLS["b"], "linestyle": ":"},
}


class LanguageWorkbench(Bench, Trainer):
    """Upload plain text, or give a path or `data=`, and race a neural model against counting.

    It shows perplexities, samples and the code, and saves the mixture of the two models.
    With `tokens="letters"` it learns to spell, and from a list of names it invents more.
    """

    size = (440, 300)
    pace = 8
    tokens = Choice(
        "tokens", "words", list(TOKENS), labels={"spaces": "already split"}, restarts=False
    )
    text = Text("how the samples start", "", restarts=False)
    samples = Slider("samples' seed", 0, 0, 20, 1, restarts=False, folded=True)
    show = Choice("show", "samples", ["samples", "data", "code"], restarts=False)
    _reader = staticmethod(read_corpus)
    _typed_tokens = False  # whether `tokens` came from the options box, and so ends with its file

    def __init__(self, data: Any = None, **controls: Any) -> None:
        on_sample = data is None and not controls.get("path")
        super().__init__(data, **{"steps": 6 if on_sample else 0} | controls)

    @staticmethod
    def _sample() -> InMemory:
        line = f"data = l6.datasets.addresses('dev')[:{SAMPLE}]"
        return InMemory("the sample of addresses", datasets.addresses("dev")[:SAMPLE], line)

    def _prepare(self, data: Any) -> None:
        if isinstance(data, list) and len(data) == 1:
            raise ValueError(
                "The text is all one sentence, which leaves none to test on. If each line is a "
                "sentence, pass layout='sentences'."
            )
        arranging: list[str] = []
        if self.tokens == "letters":
            data, arranging = _spelt(list(chain(*own_data.sentences(data))))
        train, test = own_data.sentences(data)
        test, tokens = test[:MOST_TESTED], sum(map(len, train))
        self.progress(f"Counting {tokens:,} tokens…")
        n = 4 if self.tokens == "letters" else 3
        counts = CountNGram(n, min_count=3 if tokens > 2000 else 1, max_size=MOST_WORDS).fit(train)
        self._counted = counts.perplexity(test)
        self._train, self._test, self._tokens, self._counts = train, test, tokens, counts
        self._unknown = counts.vocabulary.unknown_share(test)
        self._unit, self._arranging = self.tokens, arranging

    def _reader_options(self) -> dict[str, Any]:
        options = super()._reader_options()
        if "tokens" in options:  # it has a control of its own, so move it there
            self._values["tokens"] = self._checked({"tokens": options.pop("tokens")})["tokens"]
            self._values["options"] = ", ".join(f"{k}={v!r}" for k, v in options.items())
            self._typed_tokens = True
        return options if self.tokens == "words" else options | {"tokens": self.tokens}

    def _forget_options(self) -> None:
        if self._options_used and self._typed_tokens:
            self._values["tokens"], self._typed_tokens = "words", False
        super()._forget_options()

    def _advised(self, message: str) -> str:
        for value, shown in (("letters", "letters"), ("spaces", "already split")):
            message = message.replace(f"pass tokens={value!r}", f"set tokens to “{shown}”")
        return super()._advised(message)

    def _warnings(self) -> list[str]:
        if self._unknown < 0.4:
            return self._alerts
        return [*self._alerts, "With so many <unk> tokens, a low perplexity means little."]

    def _take(self, source: Source) -> None:
        super()._take(source)
        if hasattr(self, "_run"):  # at the opening, the run has yet to start
            self._restart(0)

    def _changed(self, names: Collection[str]) -> None:
        super()._changed(names)
        if "tokens" in names:
            self._typed_tokens = False
        if self._unit != self.tokens and {"tokens", "options"} & set(names):
            self._try(self._wanted)
            if isinstance(self._wanted, InMemory):
                self._take(self._wanted)

    def run(self) -> Iterator[object]:
        k = self._counts.context_size
        neural = self._neural = NeuralNGram(context=k, embedding=24, hidden=48, seed=self.seed)
        updates = neural.steps(self._train, vocabulary=self._counts.vocabulary)
        self._mixture = Mixture(self._counts, neural)
        epoch = ceil((self._tokens + len(self._train)) / neural.batch_size)
        self._last = max(FEWEST_STEPS, ceil(EPOCHS * epoch / UPDATES))
        self._curves: dict[str, list[float]] = {"neural": [], "mixture": []}
        for step in range(self._last + 1):
            list(islice(updates, UPDATES if step else 0))
            self._curves["neural"].append(neural.perplexity(self._test))
            self._curves["mixture"].append(self._mixture.perplexity(self._test))
            yield step

    @button("Save model")
    def save_model(self) -> tuple[str, bytes]:
        """The mixture, as a file for `lecture6.load`. It holds both models."""
        return download("language.model", lambda path: save(self._mixture, path))

    def setup(self, figure: Figure) -> None:
        axes = self._axes = figure.subplots()
        axes.set(xlim=(0, self._last), ylabel="test perplexity")
        axes.set_xlabel(f"steps, of {UPDATES} updates each")
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.yaxis.set_major_formatter("{x:\u2007>4g}")  # padded, to leave room for more digits
        self._fit_limits()
        axes.axhline(self._counted, lw=1.8, gid="counts", **STYLES["counts"])
        drawing.legend(figure, STYLES, columnspacing=1)

    def draw(self) -> Caption:
        self._fit_limits()
        steps, now, shown = range(len(self._curves["neural"])), {}, []
        for name, style in STYLES.items():
            curve = self._curves.get(name, [self._counted] * len(steps))
            if name in self._curves:
                drawing.curve(self._axes, steps, curve, name, **style, **drawing.DOT_AT_END)
            drawing.tooltips(self._axes, steps, curve, partial(_about_point, name, curve))
            now[name] = curve[-1]
            shown.append(
                html('{} <b style="color:{}">{:,.1f}</b>', name, style["color"], curve[-1])
            )
        formula = lines(
            html(
                "<bdi>{}</bdi>: {} to train on, |V| = {:,}; {:.0%} of test tokens are &lt;unk&gt;",
                short(self._source.name, 30),
                count(self._tokens, "letter" if self._unit == "letters" else "token"),
                len(self._counts.vocabulary),
                self._unknown,
            ),
            html("perplexity: {}", html(", ").join(shown)),
        )
        description = (
            f"Test perplexity on {short(self._source.name, 30)} after {count(self.steps, 'step')}: "
            + ", ".join(f"{name} {value:.0f}" for name, value in now.items())
            + "."
        )
        return self._caption(formula, description, self._note(), self._panel())

    def _fit_limits(self) -> None:
        """Room for every curve. A change costs a full redraw, so it comes in jumps."""
        highest = max(self._counted, *self._curves["neural"])  # a mixture is below the worse
        self._axes.set_ylim(0, 1.3 ** ceil(log(1.05 * highest, 1.3)))

    def _note(self) -> str:
        curve = self._curves["neural"]
        if not self.steps:
            return "Press Play to train the neural model."
        if curve[-1] > 1.03 * min(curve):
            return f"It is overfitting: step {np.argmin(curve)} was best."
        return ""

    def _panel(self) -> str:
        if self.show == "samples":
            return self._sampled("counts", self._counts) + self._sampled("neural", self._neural)
        cut, tested = len(self._train), len(self._test)
        if self.show == "data":
            rows = [[self._shown(sentence)] for sentence in self._train[:5]]
            heading = f"The first of {count(cut, 'training sentence')}"
            after = html("<div>The test is the {} after them.</div>", count(tested, "sentence"))
            return table([heading], rows) + after
        return self._script(
            *self._arranging,
            f"train, test = data[:{cut}], data[{cut}:{cut + tested}]",
            f"counts = {written(self._counts)}.fit(train)",
            f"neural = {written(self._neural)}",
            "updates = neural.steps(train, vocabulary=counts.vocabulary)",
            f"for _ in range({self.steps * UPDATES}):\n    next(updates)",
            "for model in counts, neural, l6.Mixture(counts, neural):",
            "    print(model.perplexity(test))",
        )

    def _sampled(self, name: str, model: LanguageModel) -> Markup:
        start = TOKENS[self._unit](self.text)[-8:]
        most = len(start) + (40 if self._unit == "letters" else 16)
        rows = [
            [self._shown(model.generate(seed, start=start, max_length=most, unknown=False))]
            for seed in range(3 * self.samples, 3 * self.samples + 3)
        ]
        return table([html('<span style="color:{}">{}</span>', STYLES[name]["color"], name)], rows)

    def _shown(self, tokens: list[str]) -> Markup:
        if not tokens:
            return html('<i style="color:{}">(ends at once)</i>', GREY)
        return html(
            "<bdi>{}</bdi>", short(("" if self._unit == "letters" else " ").join(tokens), 160)
        )


def _spelt(data: list[list[str]]) -> tuple[list[list[str]], list[str]]:
    """Shuffled sequences of letters, and the code that makes them. Words are spelt out, once each.

    A list of names is often sorted, and then its last tenth would be an unfair test.
    """
    code = ["import random", "random.Random(0).shuffle(data)"]
    if any(len(letters(token)) > 1 for token in set(chain(*data))):
        data = [list(w) for w in sorted({w for s in data for w in s if w.isalpha()})]
        code.insert(
            0, "data = [list(w) for w in sorted({w for s in data for w in s if w.isalpha()})]"
        )
    random.Random(0).shuffle(data)
    return data, code


def _about_point(name: str, curve: list[float], step: int) -> str:
    return f"{name}, after {count(step, 'step')}: test perplexity {curve[step]:.1f}"
