"""Two small networks train live, against the line that counting sets."""

from typing import Any

from markupsafe import Markup

from lecture6.authoring import Caption, Choice, Ladder, Toggle
from lecture6.authoring.caption import html, lines, short, symbol
from lecture6.explore.lesson09._race import Race
from lecture6.explore.shared.corpus import corpus, thinned
from lecture6.language_models.counts import CountNGram
from lecture6.language_models.neural import NeuralNGram
from lecture6.text.vocabulary import Vocabulary

# Small enough to watch: the whole race takes about ten seconds.
WORDS, HIDDEN, TRAIN_TOKENS, DEV_TOKENS = 500, 64, 40_000, 2050
RATES = {"adam": 0.01, "sgd": 0.5}


class EmbeddingRace(Race):
    """Train a one-hot network and one with embeddings, against Kneser-Ney, and read their samples.

    `data=` trains on your own text in place of the addresses.
    """

    runners = {"one-hot": ("w", "--"), "embeddings": ("x", "-")}
    most_steps, updates = 100, 10
    k = Ladder("context k", 3, [3, 6, 12])
    d = Ladder("embedding size d", 24, [2, 8, 24, 48], symbol="x")
    update = Choice("optimiser", "adam", list(RATES), labels={"adam": "Adam", "sgd": "plain SGD"})
    regularise = Toggle("dropout and weight decay", True)

    def __init__(self, data: Any = None, **controls: Any) -> None:
        text = corpus(data)
        self._train, self._dev = thinned(text.train, TRAIN_TOKENS), thinned(text.dev, DEV_TOKENS)
        self._vocabulary = Vocabulary.build(self._train, text.min_count, WORDS)
        self._unknown = self._vocabulary.unknown_share(self._dev)
        counts = CountNGram().fit(self._train, vocabulary=self._vocabulary)
        self._line = counts.perplexity(self._dev)
        super().__init__(**controls)

    def _networks(self) -> list[NeuralNGram]:
        return [
            NeuralNGram(
                context=self.k,
                embedding=embedding,
                hidden=HIDDEN,
                seed=self.seed,
                update=self.update,
                rate=RATES[self.update],
                batch_size=256,
                dropout=0.1 if self.regularise else 0.0,
                weight_decay=1e-3 if self.regularise else 0.0,
            )
            for embedding in (None, self.d)
        ]

    def draw(self) -> Caption:
        samples, places = [], []
        for name, model, curve in zip(self.runners, self._models, self._curves, strict=True):
            places.append("ahead of" if curve[-1] < self._line else "behind")
            size = html(
                "{}: {:,} parameters", symbol(self.runners[name][0], name), model.parameter_count
            )
            heading = lines(size, f"lowest perplexity so far: {min(curve):.1f}")
            written = [self._sample(model, 2 * self.seed + i) for i in (2, 3)]
            samples.append(html('<p style="margin:4px 0 10px">{}</p>', lines(heading, *written)))
        formula = lines(
            self._draw_curves(),
            f"All learn from {sum(map(len, self._train)):,} tokens, with |V| = "
            f"{len(self._vocabulary):,}; {self._unknown:.0%} of dev tokens are unknown.",
        )
        description = (
            f"After {self.steps * self.updates} updates, the one-hot network is {places[0]} "
            f"Kneser-Ney, and the network with embeddings is {places[1]} Kneser-Ney."
        )
        return Caption(formula, description, self._note(), Markup().join(samples))

    def _note(self) -> str:
        if not self.steps:
            return "So far both know only how common each word is. Press Play."
        if any(curve[-1] > 1.1 * min(curve) for curve in self._curves):
            return "Dev perplexity is rising: a network is overfitting."
        return ""

    @staticmethod
    def _sample(model: NeuralNGram, seed: int) -> str:
        tokens = model.generate(seed, temperature=0.8, max_length=14, unknown=False)
        text = " ".join(map(short, tokens))
        return f"“{text} …”" if len(tokens) == 14 else f"“{text}”"
