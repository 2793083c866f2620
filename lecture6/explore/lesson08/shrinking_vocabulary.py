"""Why perplexities do not compare across vocabularies."""

from functools import cache
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from lecture6.authoring import Caption, Explorer, Ladder, Pointer, Text, Toggle, drawing
from lecture6.authoring.caption import beside, html, lines, number, short, symbol
from lecture6.authoring.theme import FAINT, SYMBOLS
from lecture6.explore.shared.corpus import Corpus, corpus
from lecture6.language_models.counts import CountNGram
from lecture6.text.vocabulary import UNKNOWN, Vocabulary

LIMITS = [4, 10, 100, 1000, 10_000]
SHOWN = 40  # tokens


class Result(NamedTuple):
    """How a trigram model with one vocabulary does on the dev text."""

    vocabulary: Vocabulary
    perplexity: float
    unknown: float

    def __str__(self) -> str:
        size = len(self.vocabulary)
        return f"|V| = {size:,}: perplexity {self.perplexity:.1f}, {self.unknown:.1%} unknown"


class ShrinkingVocabulary(Explorer):
    """Shrink the vocabulary, and see what happens to the text and to its perplexity.

    `data=` counts your own text in place of the addresses.
    """

    size = (480, 300)
    rebuild_on = ("every",)
    text = Text("sentence", "We will build new schools and roads in every corner of America.")
    limit = Ladder("|V| at most", 1000, LIMITS)
    every = Toggle("show every size", True)

    def __init__(self, data: Any = None, **controls: Any) -> None:
        self._corpus = text = corpus(data)
        self._results = _measure(text) if text.own else _on_addresses(text)
        if text.own:
            controls.setdefault("text", " ".join(text.example))
        super().__init__(**controls)

    def setup(self, figure: Figure) -> None:
        self._scores, self._unknown = figure.subplots(2, sharex=True)
        places, (vocabularies, scores, unknown) = range(5), zip(*self._results, strict=True)
        room = 1.15 if self.every else 2  # or the axis would tell that the opening bar is highest
        self._scores.set(title="dev perplexity", ylim=(0, room * max(scores)))
        self._unknown.set(title="dev tokens that are <unk>", ylim=(0, 1.1), xlim=(-0.6, 4.6))
        self._unknown.yaxis.set_major_formatter(PercentFormatter(1))
        self._unknown.set_xticks(places, [f"{len(words):,}" for words in vocabularies])
        self._unknown.set_xlabel("size of the vocabulary, |V|")
        if self.every:
            drawing.bars(self._scores, places, scores, FAINT, upright=True)
            drawing.bars(self._unknown, places, unknown, FAINT, upright=True)

    def draw(self) -> Caption:
        place = LIMITS.index(self.limit)
        vocabulary, score, unknown = self._results[place]
        for axes, height, colour in (self._scores, score, "loss"), (self._unknown, unknown, "x"):
            drawing.bars(axes, [place], [height], SYMBOLS[colour], upright=True)
            drawing.handle(axes, place, height, SYMBOLS[colour])
        for shown, result in enumerate(self._results):
            if self.every or shown == place:
                drawing.tooltips(self._scores, shown, result.perplexity, [str(result)])
                drawing.tooltips(self._unknown, shown, result.unknown, [str(result)])
        tokens = self._corpus.read(self.text)
        words = [short(t) if t in vocabulary else symbol("x", UNKNOWN) for t in tokens[:SHOWN]]
        panel = lines(html("<b>What the model is asked to predict</b>"), html(" ").join(words))
        formula = beside(
            html("|V| = <b>{:,}</b> &emsp; perplexity {:loss.1}", len(vocabulary), score),
            html("{:x} of the tokens are &lt;unk&gt;", f"{unknown:.0%}"),
        )
        description = (
            f"With |V| = {len(vocabulary):,}, a Kneser-Ney trigram has dev perplexity "
            f"{number(score, 1)}, and {unknown:.0%} of the tokens are unknown."
        )
        note = f"The first {SHOWN} tokens are shown." if len(tokens) > SHOWN else ""
        return Caption(formula, description, note if tokens else "Type a sentence.", panel)

    def pointer(self, event: Pointer) -> None:
        self.move(limit=LIMITS[min(max(round(event.x), 0), len(LIMITS) - 1)])


def _measure(text: Corpus) -> list[Result]:
    models = (CountNGram(min_count=text.min_count, max_size=V).fit(text.train) for V in LIMITS)
    return [
        Result(m.vocabulary, m.perplexity(text.dev), m.vocabulary.unknown_share(text.dev))
        for m in models
    ]


_on_addresses = cache(_measure)
