"""The course's classifiers side by side on one split, with settings that suit the text's size."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

import numpy as np
from scipy import sparse

from lecture6._support.inputs import Array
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


@dataclass
class Result:
    """What one fitted model makes of the m test texts."""

    model: Classifier
    predicted: Array  # (m,), class numbers
    sureness: Array  # (m,), the probability of the predicted class
    scores: dict[str, float]  # by the names in SCORES
    mistakes: Array  # the rows it gets wrong, from the least probability for the truth
    strongest: Array  # (K, up to 8), the columns of the features that most suggest each class


@dataclass
class Comparison:
    """A split, its features, and a result for each of MODELS."""

    data: LabelledTexts
    seed: int
    balanced: bool
    train: LabelledTexts
    test: LabelledTexts
    features: TextFeatures
    names: list[str]  # (K,), what to call each class
    sizes: Array  # (K,), the training texts of each class
    y: Array  # (m,), the test texts' class numbers
    positive: int | None  # whose precision and recall are given; with None, the macro average
    baseline: dict[str, float]  # the scores of always answering the commonest training class
    duplicates: int
    results: dict[str, Result]


def compare(
    data: LabelledTexts, seed: int, progress: Callable[[str], None], balanced: bool = False
) -> Comparison:
    """Split `data`, train each model on one part, and score it on the other.

    With `balanced`, class weights make every class count equally in training.
    """
    K = len(set(data.labels))
    if len(data) * K > MOST_SCORES:
        raise ValueError(
            f"{len(data):,} texts in {K:,} classes need too much memory. Keep to "
            f"{MOST_SCORES // K:,} texts, or merge some classes."
        )
    train, test = split(data, seed=seed)
    progress(f"Finding the features of {len(data):,} texts…")
    features = TextFeatures(min_count=cut_off(train.texts, K))
    X, X_test = features.fit_transform(train.texts), features.transform(test.texts)
    progress("Training Naive Bayes…")
    weights = "balanced" if balanced else None
    bayes = NaiveBayes(class_weight=weights).fit(X, train.labels)
    progress("Training the regression…")
    kind = LogisticRegression if K == 2 else SoftmaxRegression
    linear = kind(epochs=200, tolerance=1e-3, class_weight=weights).fit(X, train.labels)
    network = small_network(len(train), K).set_params(class_weight=weights)
    for epoch, cost in enumerate(epoch_costs(network.steps(X, train.labels), len(train)), 1):
        network.costs_.append(cost)
        progress(f"Training the MLP: epoch {epoch} of {network.epochs}…")

    progress("Testing…")
    classes = bayes.classes_
    y, sizes = np.searchsorted(classes, test.labels), np.unique(train.labels, return_counts=True)[1]
    rarer = int(sizes[1] <= sizes[0])
    positive = rarer if K == 2 and rarer in y else None
    results = {}
    for name, model in zip(MODELS, (bayes, linear, network), strict=True):
        P = model.predict_proba(X_test)
        predicted = P.argmax(axis=1)
        wrong = np.flatnonzero(predicted != y)
        mistakes = wrong[np.argsort(P[wrong, y[wrong]], kind="stable")]
        scores = scored(y, predicted, positive)
        results[name] = Result(model, predicted, P.max(axis=1), scores, mistakes, strongest(model))
    names = [data.name(label) for label in classes.tolist()]
    baseline = scored(y, np.full_like(y, sizes.argmax()), positive)
    duplicates = count_duplicates(train, test)
    return Comparison(
        data, seed, balanced, train, test, features, names, sizes, y, positive, baseline,
        duplicates, results,
    )  # fmt: skip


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
