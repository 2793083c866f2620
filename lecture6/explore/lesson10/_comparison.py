"""The course's classifiers side by side on one split, with settings that suit the text's size."""

from collections.abc import Callable
from math import ceil
from typing import Any

import numpy as np
from scipy import sparse

from lecture6._support.inputs import Array, Matrix
from lecture6.classifiers.classifier import Classifier
from lecture6.classifiers.logistic import LogisticRegression
from lecture6.classifiers.mlp import MLP
from lecture6.classifiers.naive_bayes import NaiveBayes
from lecture6.classifiers.softmax import SoftmaxRegression
from lecture6.data.labelled import LabelledTexts
from lecture6.data.split import count_duplicates, split
from lecture6.metrics import accuracy, f1, precision, recall
from lecture6.sgd import epoch_costs
from lecture6.text.features import TextFeatures

MODELS = ("Naive Bayes", "regression", "MLP")
SCORES = ("accuracy", "precision", "recall", "F₁")
MOST_SCORES = 30_000_000  # texts × classes: training holds a few dense arrays of that size


class Result:
    """What one fitted model makes of the m test texts X, whose class numbers are y."""

    def __init__(self, model: Classifier, X: Matrix, y: Array, positive: int | None) -> None:
        P = model.predict_proba(X)
        self.model = model
        self.predicted = P.argmax(axis=1)  # (m,), class numbers
        self.sureness = P.max(axis=1)  # (m,), the probability of the predicted class
        self.scores = scored(y, self.predicted, positive)
        wrong = np.flatnonzero(self.predicted != y)
        # The rows that it gets wrong, from the least probability for the truth.
        self.mistakes = wrong[np.argsort(P[wrong, y[wrong]], kind="stable")]
        self.strongest = strongest(model)


class Comparison:
    """Split `data`, train each of MODELS on one part, and score it on the other.

    With `balanced`, class weights make every class count equally in training.
    """

    def __init__(
        self,
        data: LabelledTexts,
        seed: int,
        progress: Callable[[str], None],
        balanced: bool = False,
    ) -> None:
        K = len(set(data.labels))
        if len(data) * K > MOST_SCORES:
            raise ValueError(
                f"{len(data):,} texts in {K:,} classes need too much memory. Keep to "
                f"{MOST_SCORES // K:,} texts, or merge some classes."
            )
        self.data, self.seed, self.balanced = data, seed, balanced
        train, test = self.train, self.test = split(data, seed=seed)
        progress(f"Finding the features of {len(data):,} texts…")
        self.features = TextFeatures(min_count=cut_off(train.texts, K))
        X, X_test = self.features.fit_transform(train.texts), self.features.transform(test.texts)
        models = _trained(X, train.labels, "balanced" if balanced else None, progress)

        progress("Testing…")
        classes = models[0].classes_
        self.names = [data.name(label) for label in classes.tolist()]
        self.sizes = np.unique(train.labels, return_counts=True)[1]  # (K,), of the training texts
        y = self.y = np.searchsorted(classes, test.labels)  # (m,), the test texts' class numbers
        # Whose precision and recall are given; with None, the macro average.
        rarer = int(self.sizes[1] <= self.sizes[0])
        self.positive = rarer if K == 2 and rarer in y else None
        results = (Result(model, X_test, y, self.positive) for model in models)
        self.results = dict(zip(MODELS, results, strict=True))
        # The scores of always answering the commonest training class.
        self.baseline = scored(y, np.full_like(y, self.sizes.argmax()), self.positive)
        self.duplicates = count_duplicates(train, test)


def _trained(
    X: Matrix, labels: list[Any], weights: str | None, progress: Callable[[str], None]
) -> list[Classifier]:
    """Each of MODELS, with these class weights."""
    m, K = len(labels), len(set(labels))
    progress("Training Naive Bayes…")
    bayes = NaiveBayes(class_weight=weights).fit(X, labels)
    progress("Training the regression…")
    kind = LogisticRegression if K == 2 else SoftmaxRegression
    linear = kind(epochs=200, tolerance=1e-3, class_weight=weights).fit(X, labels)
    network = small_network(m, K).set_params(class_weight=weights)
    for epoch, cost in enumerate(epoch_costs(network.steps(X, labels), m), 1):
        network.costs_.append(cost)
        progress(f"Training the MLP: epoch {epoch} of {network.epochs}…")
    return [bayes, linear, network]


def scored(y: Array, predicted: Array, positive: int | None) -> dict[str, float]:
    """Each of SCORES, from the true and the predicted class numbers, (m,)."""
    rest = (score(y, predicted, positive) for score in (precision, recall, f1))
    return dict(zip(SCORES, (accuracy(y, predicted), *rest), strict=True))


def cut_off(texts: list[str], K: int) -> int:
    """A `min_count` that grows with the text, so that the number of weights does not."""
    characters = sum(map(len, texts))
    return 1 if characters < 10_000 else max(2, characters * max(1, K // 20) // 500_000)


def small_network(m: int, K: int) -> MLP:
    """An MLP for m texts. Every update moves all its weights, so it takes few, large batches."""
    batch_size = min(max(32, m // 64), 512)
    updates = 100 * min(K - 1, 10)
    epochs = max(3, updates // ceil(m / batch_size))
    return MLP(hidden=(16 if K <= 10 else 64,), batch_size=batch_size, epochs=epochs)


def strongest(model: Classifier, count: int = 8) -> Array:
    """For each class, the features that make it most probable when they are all a text has.

    In logistic regression these are the largest weights, but an MLP can be asked the same.
    """
    alone = model.predict_proba(sparse.eye_array(model.n_features_in_, format="csr"))
    return np.argsort(-alone.T, axis=1, kind="stable")[:, :count].copy()
