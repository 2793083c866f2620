"""Labelled texts as a choice between two classes, with the models that explorers train on them."""

from functools import cache
from typing import Any

import numpy as np

from lecture6._support.inputs import Array, Matrix
from lecture6.authoring.caption import short
from lecture6.classifiers.logistic import LogisticRegression
from lecture6.classifiers.naive_bayes import NaiveBayes
from lecture6.explore.shared import own_data
from lecture6.text.features import TextFeatures


class Texts:
    """Training and dev texts with labels 0 and 1, and the models trained on them so far.

    With more than two classes, label 1 is the commonest and label 0 is all the others.
    """

    def __init__(self, data: Any) -> None:
        self.train, self.dev, self.note = own_data.two_classes(data)
        self.names = short(self.train.name(0), 12), short(self.train.name(1), 12)
        self.y, self.dev_y = np.array(self.train.labels), np.array(self.dev.labels)
        self.min_count = 2 if len(self.train) >= 200 else 1  # a small file can spare no feature
        # Each of these remembers its results for as long as the texts are in use.
        self.bag, self.model = cache(self._bag), cache(self._model)
        self.results: dict[Any, Any] = {}

    def _bag(self, longest: int, binary: bool = True) -> tuple[TextFeatures, Matrix]:
        features = TextFeatures((1, longest), self.min_count, binary)
        return features, features.fit_transform(self.train.texts)

    def _model(self, longest: int) -> tuple[dict[str, float], float]:
        """Logistic regression's weight for each feature, and its bias."""
        features, X = self.bag(longest)
        model = LogisticRegression().fit(X, self.y)
        return dict(zip(features.names, model.w.tolist(), strict=True)), model.b


texts_of = own_data.built_in_once(Texts)


def log_odds(model: NaiveBayes) -> tuple[Array, float]:
    """Naive Bayes as a linear classifier: w, (n,), and b such that P(Y=1 | x) = σ(w·x + b)."""
    likelihood, prior = model.likelihood, model.prior
    return np.log(likelihood[:, 1] / likelihood[:, 0]), float(np.log(prior[1] / prior[0]))
