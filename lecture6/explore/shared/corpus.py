"""The text behind the language-model explorers, and the count models fitted to it."""

from collections.abc import Sized
from functools import cached_property, lru_cache
from math import ceil
from typing import Any, TypeVar

from markupsafe import Markup

from lecture6.authoring.caption import html, scientific
from lecture6.explore.shared import own_data
from lecture6.explore.shared.concordance import Concordance
from lecture6.language_models.counts import CountNGram
from lecture6.text.tokens import tokenize
from lecture6.text.vocabulary import END, MIN_COUNT, START, Vocabulary

T = TypeVar("T", bound=Sized)

LONGEST = 5  # the largest n on offer
SMALL = 10_000  # in a text of fewer tokens, hardly a word would be seen three times


class Corpus:
    """Training and dev sentences, from the reader's `data` or, with None, from the addresses."""

    def __init__(self, data: Any) -> None:
        self.train, self.dev = own_data.sentences(data)
        self.own, self.tokens = data is not None, sum(map(len, self.train))
        if not self.tokens:
            raise ValueError(
                "data holds no words. Give the path of a text file, or read_corpus(path)."
            )
        self.min_count = MIN_COUNT if self.tokens >= SMALL else 1
        self.vocabulary = Vocabulary.build(self.train, self.min_count)
        self.counts = lru_cache(maxsize=LONGEST + 1)(self._counts)  # each holds up to 25 MB

    @cached_property
    def concordance(self) -> Concordance:
        """For looking things up in the training text."""
        return Concordance(self.train, self.vocabulary, LONGEST - 1)

    @property
    def example(self) -> list[str]:
        """The start of a sentence, held out if possible, for an explorer to open on."""
        return next(sentence for sentence in self.dev + self.train if sentence)[:10]

    def read(self, typed: str) -> list[str]:
        """Typed text as tokens. A known word stays whole, however the reader tokenised the data."""
        tokens = []
        for piece in typed.split():
            known = piece in self.vocabulary and piece not in (START, END)
            tokens += [piece] if known else tokenize(piece)
        return tokens

    def _counts(self, n: int, smoothing: str, k: float = 1) -> CountNGram:
        return CountNGram(n, smoothing, k=k).fit(self.train, vocabulary=self.vocabulary)


corpus = own_data.built_in_once(Corpus)


def thinned(sentences: list[T], tokens: int) -> list[T]:
    """Evenly spaced sentences, of about `tokens` tokens in all."""
    return sentences[:: max(1, ceil(sum(map(len, sentences)) / tokens))]


def unknown_note(tokens: list[str], vocabulary: Vocabulary) -> str:
    """A sentence that names the tokens outside the vocabulary, if there are any."""
    unknown = [token[:15] for token in dict.fromkeys(tokens) if token not in vocabulary]
    more = f" and {len(unknown) - 3:,} more" if len(unknown) > 3 else ""
    return f"Read as <unk>: {' '.join(unknown[:3])}{more}." if unknown else ""


def probability(p: float) -> Markup:
    """A probability to two significant digits, in powers of ten once it is tiny."""
    if p >= 1e-4 or p == 0:
        return html("{}", f"{p:#.2g}" if p else "0")
    return scientific(p).replace(" ", "")  # its column is narrow
