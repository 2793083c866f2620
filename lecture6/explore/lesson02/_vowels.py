"""Is the missing letter a vowel? Two classifiers, trained on more and more words."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lecture6._support.inputs import Array
from lecture6.classifiers.logistic import LogisticRegression
from lecture6.classifiers.naive_bayes import NaiveBayes
from lecture6.data import datasets
from lecture6.explore.shared.texts import log_odds
from lecture6.text.features import TextFeatures

SIZES = (30, 100, 300, 1000, 3000, 10000, 30000)


class Trained(NamedTuple):
    """A linear classifier, and which of the dev words it gets right."""

    weights: dict[str, float]
    bias: float
    right: Array


def neighbours(word: str, reach: int, pairs: bool) -> list[str]:
    """The letters near a word's "_", each written with its place: "o·_" is an o two before.

    "#" stands beyond either end of the word.
    """
    before, after = f"###{word}###".split("_")
    found = [f"{before[-n]}{'·' * (n - 1)}_" for n in range(reach, 0, -1)]
    found += [f"_{'·' * n}{after[n]}" for n in range(reach)]
    if pairs:
        found += [f"{before[-2:]}_", f"{before[-1]}_{after[0]}", f"_{after[:2]}"]
    return found


@cache
def words(split: str) -> tuple[list[str], list[str], Array]:
    """Words with a gap, the letters that were there, and y: 1 for a, e, i, o or u."""
    data = datasets.missing_letters(split)
    return data.texts, data.labels, np.isin(data.labels, list("aeiou")).astype(int)


@cache
def trained(reach: int, pairs: bool) -> dict[int, tuple[Trained, Trained]]:
    """Naive Bayes and logistic regression, for each number of training words in `SIZES`."""
    (texts, _, y), (dev_texts, _, y_dev) = words("train"), words("dev")
    features = TextFeatures(None, 1, templates=[lambda word: neighbours(word, reach, pairs)])
    X, X_dev = features.fit_transform(texts), features.transform(dev_texts)
    results = {}
    for m in SIZES:
        seen = np.unique(X[:m].indices)  # a model knows only the features of its own m words
        names, X_m, X_m_dev = [features.names[j] for j in seen], X[:m][:, seen], X_dev[:, seen]
        # λ = 1 / m is the usual default (scikit-learn's): less regularisation with more examples.
        logistic = LogisticRegression(l2=1 / m, tolerance=1e-4).fit(X_m, y[:m])
        first, second = (
            Trained(dict(zip(names, w, strict=True)), b, (X_m_dev @ w + b > 0) == y_dev)
            for w, b in (log_odds(NaiveBayes().fit(X_m, y[:m])), (logistic.w, logistic.b))
        )
        results[m] = first, second
    return results
