"""Labelled texts as a choice between two classes, with the models that explorers train on them."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from lecture6._support.inputs import Array, Matrix
from lecture6.authoring import Explorer
from lecture6.authoring.caption import short
from lecture6.classifiers.logistic import LogisticRegression
from lecture6.classifiers.naive_bayes import NaiveBayes
from lecture6.explore.shared import own_data
from lecture6.text.features import TextFeatures

BAYES, LOGISTIC = "Naive Bayes", "logistic regression"


class Bag(NamedTuple):
    """Fitted features, and the sparse rows, (m, n), of the training and the dev texts."""

    features: TextFeatures
    X: Matrix
    X_dev: Matrix


class Texts:
    """Training and dev texts with labels 0 and 1, and the models trained on them so far.

    With more than two classes, label 1 is the commonest and label 0 is all the others.
    """

    def __init__(self, data: Any) -> None:
        self.train, self.dev, self.note = own_data.two_classes(data)
        self.names = short(self.train.name(0), 12), short(self.train.name(1), 12)
        self.y, self.dev_y = np.array(self.train.labels), np.array(self.dev.labels)
        self.min_count = 2 if len(self.train) >= 200 else 1  # a small file can spare no feature
        self.own = data is not None
        # Each of these remembers its results for as long as the texts are in use.
        self._bags, self.weights = cache(self._bag), cache(self._weights)
        self.results: dict[Any, Any] = {}

    def bag(self, longest: int, binary: bool = True, min_count: int | None = None) -> Bag:
        """The texts as bags of n-grams, of up to `longest` words."""
        return self._bags(longest, binary, min_count or self.min_count)

    def bag_of(self, features: TextFeatures) -> Bag:
        """Fit `features` to the training texts."""
        X = features.fit_transform(self.train.texts)
        return Bag(features, X, features.transform(self.dev.texts))

    def dev_scores(self, model: str, m: int | None = None) -> Array:
        """The logit z of each dev text, from words and bigrams in the first m training texts."""
        w, b = self.weights(model, 2, m)
        return self.bag(2).X_dev @ w + b

    def _bag(self, longest: int, binary: bool, min_count: int) -> Bag:
        return self.bag_of(TextFeatures((1, longest), min_count, binary))

    def _weights(self, model: str, longest: int, m: int | None = None) -> tuple[Array, float]:
        """w, (n,), and b, learnt from the first m training texts."""
        X, y = self.bag(longest).X[:m], self.y[:m]
        if model == BAYES:
            return log_odds(NaiveBayes().fit(X, y))
        regression = LogisticRegression().fit(X, y)
        return regression.w, regression.b


texts_of = own_data.built_in_once(Texts)


class TextExplorer(Explorer):
    """An explorer of `_texts`: the course's reviews, or the reader's `data`."""

    def __init__(self, data: Any = None, **controls: Any) -> None:
        self._texts = texts_of(data)
        super().__init__(**(self._own_defaults() if self._texts.own else {}) | controls)

    def _own_defaults(self) -> dict[str, Any]:
        """The settings at which to open on the reader's texts."""
        return {}


def log_odds(model: NaiveBayes) -> tuple[Array, float]:
    """Naive Bayes as a linear classifier: w, (n,), and b such that P(Y=1 | x) = σ(w·x + b)."""
    likelihood, prior = model.likelihood, model.prior
    return np.log(likelihood[:, 1] / likelihood[:, 0]), float(np.log(prior[1] / prior[0]))
