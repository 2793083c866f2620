"""Measure the learning curves that lesson 2 shows: python -m tools.measure_curves

The 25,000 IMDB reviews (Maas et al. 2011) lose their duplicates, and are shuffled into test, dev
and training reviews. Some are explicit, so only the accuracies are stored. Both classifiers see
the presence of each feature that two or more of their training reviews hold, and each has its
hyperparameter chosen on the dev reviews, at every size. A point is the mean over up to five
training sets that do not overlap.
"""

import json
from collections.abc import Sequence

import numpy as np

from lecture6 import LogisticRegression, NaiveBayes, TextFeatures
from lecture6._support.inputs import Array, Matrix
from lecture6.classifiers.classifier import Classifier
from lecture6.data import corpora
from lecture6.data.trained import LEARNING_CURVES

TEST, DEV = 3000, 2000
SIZES = (100, 200, 500, 1000, 2000, 5000, 10_000, 19_000)
FEATURES = {"words": (1, 1), "+ bigrams": (1, 2)}
CANDIDATES: dict[str, list[Classifier]] = {
    "Naive Bayes": [NaiveBayes(alpha) for alpha in (0.1, 0.3, 1, 3, 10)],
    "logistic regression": [LogisticRegression(l2) for l2 in (0.001, 0.01, 0.1, 1)],
}


def curves(ngrams: tuple[int, int], sizes: Sequence[int]) -> dict[str, list[float]]:
    """Each classifier's test accuracy, at each size of training set."""
    samples = [[TEST + DEV + m * i + np.arange(m) for i in range(_repeats(m))] for m in sizes]
    reviews = list(dict(corpora.reviews("imdb")).items())
    needed = 1 + max(rows[-1][-1] for rows in samples)
    order = np.random.default_rng(0).permutation(len(reviews))[:needed]
    texts, labels = zip(*(reviews[i] for i in order), strict=True)
    X, y = TextFeatures(ngrams).fit_transform(texts), np.array(labels)
    means = [np.mean([accuracies(X, y, rows) for rows in each], axis=0) for each in samples]
    return dict(zip(CANDIDATES, np.transpose(means).round(4).tolist(), strict=True))


def accuracies(X: Matrix, y: Array, train: Array) -> list[float]:
    """Train on these rows, choose on the dev rows, and score on the test rows."""
    X = X[:, np.flatnonzero(X[train].sum(axis=0) >= 2)]  # the training rows alone choose features
    training, dev, test = [(X[r], y[r]) for r in (train, slice(TEST, TEST + DEV), slice(TEST))]
    return [
        max(models, key=lambda model: model.fit(*training).score(*dev)).score(*test)
        for models in CANDIDATES.values()
    ]


def _repeats(m: int) -> int:
    """Small training sets vary most, and cost least."""
    return int(np.clip(10_000 // m, 1, 5))


if __name__ == "__main__":
    measured = {}
    for name, ngrams in FEATURES.items():
        measured[name] = curves(ngrams, SIZES)
        print(name, measured[name], flush=True)
    stored = {"sizes": SIZES, "test reviews": TEST, "accuracy": measured}
    LEARNING_CURVES.write_text(json.dumps(stored) + "\n", "utf-8")
