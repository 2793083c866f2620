"""Two networks learn to spell, one with a hidden layer and one without."""

from typing import Any

from markupsafe import Markup

from lecture6.authoring import Caption, Ladder, Text
from lecture6.authoring.caption import html, lines, symbol
from lecture6.explore.lesson09._race import Race
from lecture6.explore.shared.corpus import corpus, thinned
from lecture6.language_models.counts import CountNGram
from lecture6.language_models.neural import NeuralNGram

CONTEXT, SHORTEST, LONGEST = 4, 5, 16  # in letters: the context, a training word, and a sample
TRAIN_LETTERS, DEV_LETTERS, SAMPLES = 100_000, 3000, 20
TRAINING: dict[str, Any] = {"activation": "relu", "rate": 0.01, "dropout": 0, "weight_decay": 0}


class SpellingRace(Race):
    """Train two networks to predict the next letter, and read the words that each one writes.

    `data=` trains on the words of your own text in place of the addresses.
    """

    runners = {"no hidden layer": ("w", "--"), "hidden layer": ("h", "-")}
    most_steps, updates = 60, 25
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

    def _networks(self) -> list[NeuralNGram]:
        return [
            NeuralNGram(CONTEXT, embedding=12, hidden=hidden, seed=self.seed, **TRAINING)
            for hidden in (None, self.units)
        ]

    def draw(self) -> Caption:
        start, parts = list(self.start.strip().lower()[:LONGEST]), []
        for (name, (colour, _)), model in zip(self.runners.items(), self._models, strict=True):
            written = [self._sample(model, start, seed) for seed in range(SAMPLES)]
            real = sum(word in self._real for word in written)
            heading = html("{}: {} of {} are in the text", symbol(colour, name), real, SAMPLES)
            marked = [
                html("<b><u>{}</u></b>" if w in self._real else "{}", w) for w in written if w
            ]
            listed = Markup(", ").join(marked)
            parts.append(html('<p style="margin:4px 0 10px">{}</p>', lines(heading, listed)))
        formula = lines(
            self._draw_curves(),
            f"All three read {CONTEXT} letters of context. "
            f"Training held {self._seen:.0%} of the dev {CONTEXT + 1}-grams.",
        )
        without, hidden = (curve[-1] for curve in self._curves)
        description = (
            f"After {self.steps * self.updates} updates, the dev perplexity is {without:.0f} "
            f"with no hidden layer and {hidden:.0f} with one."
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
