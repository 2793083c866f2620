"""What follows from Naive Bayes' assumption that features are independent, given the label."""

from typing import Any, NamedTuple

import numpy as np

from lecture6._support.inputs import Array
from lecture6.authoring.theme import SYMBOLS
from lecture6.classifiers.logistic import LogisticRegression
from lecture6.classifiers.naive_bayes import NaiveBayes
from lecture6.explore.shared.texts import BAYES, LOGISTIC, log_odds

MODELS: dict[str, dict[str, Any]] = {  # how each is drawn
    BAYES: {"color": SYMBOLS["loss"], "marker": "s"},
    LOGISTIC: {"color": SYMBOLS["p"], "marker": "o"},
}


class Verdict(NamedTuple):
    """A model's view of a text that has the feature: its score is copies × weight + bias."""

    weight: float
    bias: float
    p: float


def with_copies(x: Array, y: Array, copies: int) -> tuple[Verdict, Verdict]:
    """Naive Bayes, then logistic regression, on copies of one feature. x and y are 0 or 1, (m,)."""
    # Our Naive Bayes counts events, so "the feature is absent" needs a column of its own.
    bayes = NaiveBayes().fit(np.tile(np.column_stack([x, 1 - x]), copies), y)
    weights, bias = log_odds(bayes)
    # The tiny penalty keeps the weights finite when the feature occurs with only one label.
    logistic = LogisticRegression(l2=1e-6, epochs=200).fit(np.tile(x[:, None], copies), y)
    return (
        Verdict(weights[0], bias, bayes.predict_proba([[1, 0] * copies])[0, 1]),
        Verdict(logistic.w[0], logistic.b, logistic.predict_proba([[1] * copies])[0, 1]),
    )


def generate(model: NaiveBayes, length: int, seed: int) -> tuple[int, Array]:
    """A class number drawn from P(y), then `length` feature numbers, each from P(feature | y)."""
    rng = np.random.default_rng(seed)
    label = rng.choice(len(model.prior), p=model.prior)
    return label, rng.choice(len(model.likelihood), length, p=model.likelihood[:, label])


def joint(model: NaiveBayes, words: Array) -> Array:
    """P(x, y) = P(y) Π P(word | y), (K,), for a short text given as feature numbers."""
    return model.prior * model.likelihood[words].prod(axis=0)
