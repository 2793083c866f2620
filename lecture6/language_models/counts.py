"""N-gram models that count. Lesson 8's formulas, for one bigram, come first.

The rest works out whole tables of longer n-grams, for which every smoothing has the same form:

    P(w | context) = discounted(context, w) + backoff(context) × P(w | a shorter context)

The first term is the probability that a seen n-gram keeps. The back-off weight is what its
context sets aside for the rest. Below the shortest context lies the uniform distribution.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple, Self

import numpy as np

from lecture6._support.inputs import Array, check_number, check_option, check_share
from lecture6._support.model import trains
from lecture6.language_models.language_model import LanguageModel, choose_vocabulary
from lecture6.text.vocabulary import MIN_COUNT, Sentences, as_sentences


def add_k(pairs: Counter[tuple[str, str]], v: str, w: str, k: float, outcomes: int) -> float:
    """P(w | v), with k added to the count of each of the `outcomes` words that could follow v."""
    count_v = sum(count for (first, _), count in pairs.items() if first == v)
    return (pairs[v, w] + k) / (count_v + k * outcomes)


def kneser_ney(pairs: Counter[tuple[str, str]], v: str, w: str, D: float = 0.75) -> float:
    """P(w | v): take D from each count, and share it out by how many words come before w."""
    after_v = [count for (first, _), count in pairs.items() if first == v]
    before_w = sum(second == w for _, second in pairs)
    weight = D * len(after_v) / sum(after_v)
    return max(pairs[v, w] - D, 0) / sum(after_v) + weight * before_w / len(pairs)


def kneser_ney_table(counts: Array, context: Array, discount: float) -> tuple[Array, Array]:
    """Absolute discounting: take `discount` from every count, and set aside what was taken.

    Each different n-gram has an entry in `counts`, and its context's number in `context`.
    Returns each n-gram's discounted probability, and each context's back-off weight.
    """
    total = np.bincount(context, counts)  # count(context)
    followers = np.bincount(context)  # how many different words follow the context
    discounted = (counts - discount) / total[context]
    backoff = discount * followers / total
    return discounted, backoff


def add_k_table(counts: Array, context: Array, k: float, outcomes: int) -> tuple[Array, Array]:
    """Add-k in the same two parts. The added counts are set aside, and shared out uniformly."""
    total = np.bincount(context, counts) + k * outcomes
    return counts / total[context], k * outcomes / total


class Table(NamedTuple):
    """The n-grams of one length. So that NumPy can sort them, a pair (i, w) is kept as i|V| + w."""

    contexts: Array  # sorted pairs (the row of the context one word shorter, the word before it)
    backoff: Array  # a weight for each context
    ngrams: Array  # sorted pairs (the row of the context, the next word)
    discounted: Array  # a probability for each n-gram


def count_ngrams(X: Array, y: Array, V: int) -> Iterator[tuple[Array, Array, Array]]:
    """The contexts, n-grams and counts of each length, from the longest down to single words.

    The longest have plain counts. The others have Kneser-Ney's continuation counts: how many
    different words came before the n-gram. So "Francisco" counts once, however often "San" does.
    """
    examples = np.arange(len(y))
    for contexts, rows in reversed(number_contexts(X, V)):
        pairs = rows[examples] * V + y[examples]
        ngrams, first, counts = np.unique(pairs, return_index=True, return_counts=True)
        yield contexts, ngrams, counts
        examples = examples[first]  # one example of each n-gram goes on to the shorter count


def number_contexts(X: Array, V: int) -> list[tuple[Array, Array]]:
    """For lengths 0, 1, … k: the different contexts, and each example's row among them, (m,)."""
    contexts = np.zeros(1, np.int64)  # the empty context
    rows = np.zeros(len(X), np.int64)
    lengths = [(contexts, rows)]
    for word in X.T[::-1]:  # reach one word further back each time
        contexts, rows = np.unique(rows * V + word, return_inverse=True)
        lengths.append((contexts, rows))
    return lengths


def find(keys: Array, wanted: Array) -> Array:
    """The row of each wanted key among the sorted keys, or −1 if it is not there."""
    rows = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[rows] == wanted, rows, -1)


@dataclass(eq=False, repr=False)
class CountNGram(LanguageModel):
    """P(w | the last n − 1 words), from counts.

    `smoothing` is "kneser-ney" (interpolated, with `discount`), "add-k" (with `k`) or "mle".
    After a context that it never saw, "mle" has only 0 / 0, and answers uniformly.
    V holds the words seen `min_count` times, up to `max_size` entries.
    """

    n: int = 3
    smoothing: str = "kneser-ney"
    min_count: int = MIN_COUNT
    _: KW_ONLY
    discount: float = 0.75
    k: float = 1.0
    max_size: int | None = None

    _learned = ("vocabulary", "tables")
    tables: list[Table] = field(init=False)  # for contexts of 0, 1, … n − 1 words

    @trains
    def fit(self, sentences: Sentences, *, vocabulary: Iterable[str] | None = None) -> Self:
        """Count the n-grams of `sentences`, lists of tokens. Give a `vocabulary` to share one."""
        self._check_settings()
        sentences = as_sentences(sentences)
        words = choose_vocabulary(vocabulary, sentences, self.min_count, self.max_size)
        X, y = words.windows(sentences, self.n - 1)
        V = len(words)
        tables: list[Table] = []
        for contexts, ngrams, counts in count_ngrams(X, y, V):
            context = ngrams // V
            if self.smoothing == "kneser-ney":
                discounted, backoff = kneser_ney_table(counts, context, self.discount)
            elif tables:  # the other smoothings use only the longest n-grams, which came first
                discounted, backoff = np.zeros(len(ngrams)), np.ones(len(contexts))
            else:
                k = self.k if self.smoothing == "add-k" else 0
                discounted, backoff = add_k_table(counts, context, k, outcomes=V - 1)
            tables.insert(0, Table(contexts, backoff, ngrams, discounted))
        self.vocabulary, self.tables = words, tables
        return self

    @property
    def context_size(self) -> int:
        """n − 1."""
        return len(self.tables) - 1

    @property
    def table_size(self) -> int:
        """How many different n-grams the training text held."""
        return len(self.tables[-1].ngrams)

    def seen(self, sentences: Sentences) -> Array:
        """For every token and each </s>, whether training held its whole n-gram, (m,)."""
        return self._rows(*self.vocabulary.windows(sentences, self.context_size))[-1][1] >= 0

    def _rows(self, X: Array, y: Array) -> list[tuple[Array, Array]]:
        """For each table, the row of every context and of every n-gram; −1 if unseen."""
        V = len(self.vocabulary)
        context = np.zeros(len(X), np.int64)  # the empty context
        rows = []
        for length, table in enumerate(self.tables):
            if length:
                context = find(table.contexts, context * V + X[:, -length])
            rows.append((context, find(table.ngrams, context * V + y)))
        return rows

    def _probabilities(self, X: Array, y: Array) -> Array:
        """Interpolate, from the uniform distribution up to the longest context."""
        p = np.full(len(y), 1 / (len(self.vocabulary) - 1))
        for table, (context, ngram) in zip(self.tables, self._rows(X, y), strict=True):
            discounted = np.where(ngram >= 0, table.discounted[ngram], 0)  # 0 if unseen
            backoff = np.where(context >= 0, table.backoff[context], 1)  # 1 if unseen
            p = discounted + backoff * p
        return p

    def _distribution(self, x: Array) -> Array:
        return self._probabilities(x[None], np.arange(len(self.vocabulary) - 1))

    def _check_settings(self) -> None:
        check_number("n", self.n, 1, whole=True)
        check_option("smoothing", self.smoothing, ("kneser-ney", "add-k", "mle"))
        check_number("k", self.k)
        check_share("discount", self.discount)
