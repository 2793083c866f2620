"""The four models that guess a missing letter, each trained once on the same features."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from lecture6._support.inputs import Array
from lecture6.classifiers.classifier import Classifier
from lecture6.classifiers.letter_table import LetterTable
from lecture6.classifiers.mlp import MLP
from lecture6.classifiers.naive_bayes import NaiveBayes
from lecture6.classifiers.softmax import SoftmaxRegression
from lecture6.data.datasets import letter_features, missing_letters

MODELS: dict[str, Callable[..., Classifier]] = {
    "Naive Bayes": lambda seed=0: NaiveBayes(),
    "softmax regression": lambda seed=0: SoftmaxRegression(
        0, seed, rate=5, batch_size=200, epochs=8
    ),
    "hidden layer": lambda seed=0: MLP((128,), "relu", seed, rate=0.01, batch_size=300, epochs=8),
    "table of counts": lambda seed=0: LetterTable(),
}


def model_names(value: Any) -> list[str]:
    """The check for `models`. They come back in the order of the course."""
    names = [value] if isinstance(value, str) else list(value)
    if not names or not set(names) <= set(MODELS):
        raise ValueError(f"expected a list of one or more of {list(MODELS)}.")
    return [name for name in MODELS if name in names]


def probabilities(name: str, puzzles: Sequence[str]) -> Array:
    """P(letter | its neighbours), (m, 26), for m words such as "gov_rnment"."""
    return _trained(name).predict_proba(letter_features(puzzles))


@cache
def accuracy(name: str) -> float:
    """The share of the development set's letters that the model guesses correctly."""
    dev = missing_letters("dev")
    return _trained(name).score(letter_features(dev.texts), dev.labels)


@cache
def deck() -> list[tuple[str, str]]:
    """The development set's words and their hidden letters."""
    dev = missing_letters("dev")
    return list(zip(dev.texts, dev.labels, strict=True))


@cache
def _trained(name: str) -> Classifier:
    train = missing_letters("train")
    return MODELS[name]().fit(letter_features(train.texts), train.labels)
