"""Reviews as two numbers, few enough to draw: how many words of praise, and of complaint."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

import numpy as np

from lecture6._support.inputs import Array
from lecture6.data import datasets
from lecture6.text.tokens import tokenize

# The review that the lessons follow. It is positive, model-written, and in no split.
REVIEW = "Not dull, not boring: warm, touching and wonderful."


@cache
def word_lists() -> tuple[frozenset[str], frozenset[str]]:
    """(praise, complaint): words in five or more training reviews, two in three of one label."""
    train = datasets.movie_reviews("train")
    counts: list[Counter[str]] = [Counter(), Counter()]
    for text, label in zip(train.texts, train.labels, strict=True):
        counts[label].update(word for word in set(tokenize(text)) if word[0].isalpha())
    total = counts[0] + counts[1]
    complaint, praise = (
        frozenset(word for word, n in own.items() if total[word] >= 5 and 3 * n >= 2 * total[word])
        for own in counts
    )
    return praise, complaint


def count_words(texts: Iterable[str]) -> Array:
    """(m, 2): x₁ counts each text's words of praise, and x₂ its words of complaint."""
    lists = word_lists()
    rows = [[sum(t in words for t in tokens) for words in lists] for tokens in map(tokenize, texts)]
    return np.array(rows, dtype=float).reshape(-1, 2)


def counted_reviews(m: int | None = None) -> tuple[Array, Array]:
    """X, (m, 2), and y, (m,), for the first m dev reviews, which had no part in the word lists.

    They are the training set of a model of these two counts. Judge it on the test reviews.
    """
    dev = datasets.movie_reviews("dev")
    return count_words(dev.texts[:m]), np.array(dev.labels[:m])
