"""A typed sentence, window by window: each word's counts, probability and surprisal."""

from math import ceil, isfinite, log10
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6.authoring import Caption, Choice, Explorer, Ladder, Slider, Text, drawing
from lecture6.authoring.caption import html, lines, number, short, symbol, table
from lecture6.authoring.theme import SYMBOLS
from lecture6.explore.shared.corpus import LONGEST, corpus, probability, unknown_note
from lecture6.language_models.language_model import perplexity

ROWS, LABELLED, LISTED = 11, 24, 200  # tokens that fit at full size; with a label; at all
EDGE = 20  # the surprisal at which the axis ends
SMOOTHINGS = {"mle": "none (MLE)", "add-k": "add-α", "kneser-ney": "Kneser-Ney"}


class SentenceSurprise(Explorer):
    """Type a sentence, and see an n-gram model's windows, probabilities and surprisal.

    `data=` counts your own text in place of the addresses.
    """

    size = (360, 300)
    text = Text("sentence", "The state of our economy is strong.")
    n = Slider("n-gram length n", 3, 1, LONGEST, 1)
    smoothing = Choice("smoothing", "kneser-ney", list(SMOOTHINGS), labels=SMOOTHINGS)
    k = Ladder("added count α", 1, [0.001, 0.01, 0.1, 1], when={"smoothing": ["add-k"]})

    def __init__(self, data: Any = None, **controls: Any) -> None:
        self._corpus = corpus(data)
        if data is not None:
            controls.setdefault("text", " ".join(self._corpus.example))
        super().__init__(**controls)

    def setup(self, figure: Figure) -> None:
        self._axes = axes = figure.subplots()
        axes.set(xlim=(-13, EDGE + 2.5), ylim=(ROWS + 0.1, -0.1), yticks=[])
        axes.set_xticks(range(0, EDGE + 1, 5))
        axes.set_xlabel("surprisal = −log P(word | context)", color=SYMBOLS["loss"])
        axes.spines["left"].set_position("zero")
        axes.spines["bottom"].set_bounds(0, EDGE)

    def draw(self) -> Caption:
        added = [self.k] if self.smoothing == "add-k" else []
        model = self._corpus.counts(self.n, self.smoothing, *added)
        tokens = self._corpus.read(self.text)
        windows, p = model.windows(tokens), model.probabilities([tokens])
        with np.errstate(divide="ignore"):
            surprisal = 0 - np.log(p)

        rows, tips, never_seen = [], [], False
        for (context, word), P, loss in zip(windows[:LISTED], p, surprisal, strict=False):
            together, total = self._corpus.concordance.counts(context, word)
            never_seen |= not total
            before = " ".join(short(token, 12) for token in context)
            window = html("{} → <strong>{}</strong>", before, short(word))
            rows.append([window, f"{together:,}/{total:,}", probability(P), number(loss, 1)])
            tips.append(
                f"{before} → {short(word)}: count {together:,} out of {total:,}; "
                f"surprisal {number(loss, 1)}"
            )
        self._bars([word for _, word in windows[:LISTED]], surprisal[:LISTED], tips)
        heads = ["context → word", "counts", symbol("p", "P"), symbol("loss", "−log\u00a0P")]
        worst, score = int(surprisal.argmax()), perplexity(p)

        description = (
            f"With n = {self.n} and smoothing “{SMOOTHINGS[self.smoothing]}”, the sentence has "
            f"perplexity {number(score, 1)}. Its least likely token is "
            f"“{short(windows[worst][1])}”."
        )
        notes = [
            "" if tokens else "An empty sentence has one token to predict: </s>.",
            f"The first {LISTED} of {len(p):,} tokens are shown." if len(p) > LISTED else "",
            unknown_note(tokens, model.vocabulary),
            "" if p.all() else "One count of 0 makes the whole sentence impossible.",
            "At 0/0 the model guesses uniformly." if never_seen and self.smoothing == "mle" else "",
        ]
        formula = _formula(float(surprisal.sum()), len(p), score)
        note = " ".join(filter(None, notes))
        return Caption(formula, description, note, table(heads, rows, lit=worst))

    def _bars(self, tokens: list[str], surprisal: np.ndarray, tips: list[str]) -> None:
        """The rows close up to hold a long sentence."""
        axes, height = self._axes, min(1, ROWS / len(tokens))
        rows, lengths = height * (np.arange(len(tokens)) + 0.5), surprisal.clip(max=EDGE)
        drawing.bars(axes, rows, lengths, SYMBOLS["loss"], width=0.7 * height).set_gid("surprisal")
        drawing.tooltips(axes, lengths / 2, rows, tips)
        if len(tokens) <= LABELLED:
            scale = min(1, 1.4 * height)
            drawing.words(axes, -0.6, rows, tokens, before=True, width=10, scale=scale)
            beyond = np.select([np.isinf(surprisal), surprisal > EDGE], ["∞", "→"], "")
            drawing.words(axes, EDGE + 0.4, rows, beyond.tolist(), scale=scale)


def _formula(total: float, m: int, score: float) -> str:
    """exp magnifies rounding, so a large perplexity needs more digits of the total."""
    places = max(2, ceil(log10(10 * score / m))) if isfinite(score) else 2
    shown = symbol("loss", total, places)
    return lines(
        html("total surprisal of {:,} tokens: −log {:p} = {}", m, "P(sentence)", shown),
        html("perplexity = exp({} / {:,}) = <b>{}</b>", shown, m, number(score, 1)),
    )
