"""Looking words up in a training text: how often a context occurs, and what a sample quotes."""

from collections.abc import Sequence

import numpy as np

from lecture6._support.inputs import Array
from lecture6.text.vocabulary import Sentences, Vocabulary


class Concordance:
    """A text as its models see it, with <unk>, and with contexts of up to `k` words."""

    def __init__(self, sentences: Sentences, vocabulary: Vocabulary, k: int) -> None:
        X, y = vocabulary.windows(sentences, k)
        self._vocabulary, self._next = vocabulary, y.astype(np.int32)
        self._before = X.T[::-1].astype(np.int32, order="C")  # (k, m), the nearest word first

    def following(self, context: Sequence[str]) -> Array:
        """How often each word of the vocabulary follows `context`, (|V|,)."""
        places: slice | Array = slice(None)
        for distance, number in enumerate(self._vocabulary.encode(context)[::-1].tolist()):
            found = np.flatnonzero(self._before[distance][places] == number)
            places = found if isinstance(places, slice) else places[found]
        return np.bincount(self._next[places], minlength=len(self._vocabulary))

    def counts(self, context: Sequence[str], word: str) -> tuple[int, int]:
        """How often `word` follows `context`, and how often anything does."""
        following = self.following(context)
        return int(following[self._vocabulary.encode([word])[0]]), int(following.sum())

    def longest_quote(self, tokens: Sequence[str]) -> slice:
        """The longest run of `tokens` that stands word for word in one sentence of the text."""
        best = slice(0, 0)
        runs = np.zeros(len(self._next) + 1, np.int16)  # the match that ends at each place
        for end, number in enumerate(self._vocabulary.encode(tokens).tolist(), 1):
            runs[1:] = (runs[:-1] + 1) * (self._next == number)
            if (length := int(runs.max())) > best.stop - best.start:
                best = slice(end - length, end)
        return best
