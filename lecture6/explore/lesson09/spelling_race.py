"""Two networks learn to spell, one with a hidden layer and one without."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup
from matplotlib.figure import Figure

from lecture6.authoring import Caption, Ladder, Text, Trainer
from lecture6.authoring.caption import html, lines, symbol
from lecture6.explore.lesson09._race import RacePlot, race
from lecture6.explore.shared.corpus import corpus, thinned
from lecture6.language_models.counts import CountNGram
from lecture6.language_models.neural import NeuralNGram

CONTEXT, SHORTEST, LONGEST = 4, 5, 16  # in letters: the context, a training word, and a sample
TRAIN_LETTERS, DEV_LETTERS, SAMPLES = 100_000, 3000, 20
STEPS, UPDATES = 60, 25  # each step takes this many updates
RUNNERS = {"no hidden layer": ("w", "--"), "hidden layer": ("h", "-")}  # symbol and line style


class SpellingRace(Trainer):
    """Train two networks to predict the next letter, and read the words that each one writes.

    `data=` trains on the words of your own text in place of the addresses.
    """

    size = (500, 300)
    units = Ladder("hidden units h", 128, [4, 16, 64, 128], symbol="h")
    start = Text("begin the samples with", "", restarts=False)

    def __init__(self, data: Any = None, **controls: Any) -> None:
        text = corpus(data)
        train, dev = _spelled(text.train), _spelled(text.dev)
        if not train:
            raise ValueError(
                f"data has no word of {SHORTEST} letters or more to learn from. Give a text "
                "of whole words, such as data=read_corpus(path, tokens='words')."
            )
        self._real = {*train, *dev}
        self._train, self._dev = (
            [list(word) for word in thinned(part, size)]
            for part, size in ((train, TRAIN_LETTERS), (dev or train, DEV_LETTERS))
        )
        counts = CountNGram(CONTEXT + 1, min_count=1).fit(self._train)
        self._vocabulary, self._line = counts.vocabulary, counts.perplexity(self._dev)
        self._seen = counts.seen(self._dev).mean()
        super().__init__(**controls)

    def run(self) -> Iterator[None]:
        self._models = [
            NeuralNGram(
                CONTEXT,
                12,
                hidden,
                seed=self.seed,
                activation="relu",
                rate=0.01,
                dropout=0,
                weight_decay=0,
            )
            for hidden in (None, self.units)
        ]
        loops = [model.steps(self._train, vocabulary=self._vocabulary) for model in self._models]
        for curves in race(self._models, loops, self._dev, STEPS, UPDATES):
            self._curves = curves
            yield

    def setup(self, figure: Figure) -> None:
        self._plot = RacePlot(figure, RUNNERS, self._line, STEPS, UPDATES)

    def draw(self) -> Caption:
        start, parts = list(self.start.strip().lower()[:LONGEST]), []
        for (name, (colour, _)), model in zip(RUNNERS.items(), self._models, strict=True):
            written = [self._sample(model, start, seed) for seed in range(SAMPLES)]
            real = sum(word in self._real for word in written)
            heading = html("{}: {} of {} are in the text", symbol(colour, name), real, SAMPLES)
            marked = [
                html("<b><u>{}</u></b>" if w in self._real else "{}", w) for w in written if w
            ]
            listed = Markup(", ").join(marked)
            parts.append(html('<p style="margin:4px 0 10px">{}</p>', lines(heading, listed)))
        formula = lines(
            self._plot.draw(self._curves),
            html(
                "All three read {} letters of context. Training held {:.0%} of the dev {}-grams.",
                *(CONTEXT, self._seen, CONTEXT + 1),
            ),
        )
        without, hidden = (curve[-1] for curve in self._curves)
        description = (
            f"After {self.steps * UPDATES} updates, the dev perplexity is {without:.0f} with no "
            f"hidden layer and {hidden:.0f} with one."
        )
        note = "" if self.steps else "So far both know only how common each letter is. Press Play."
        return Caption(formula, description, note, Markup().join(parts))

    @staticmethod
    def _sample(model: NeuralNGram, start: list[str], seed: int) -> str:
        return "".join(
            model.generate(seed, start=start, temperature=0.6, max_length=LONGEST, unknown=False)
        )


def _spelled(sentences: list[list[str]]) -> list[str]:
    """The words to learn from. Short ones are left out, or every other sample would be "the"."""
    return [w for sentence in sentences for w in sentence if len(w) >= SHORTEST and w.isalpha()]
