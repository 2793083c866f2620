"""From the sigmoid to a neural n-gram language model, in NumPy.

The names in `__all__` are the public interface.
"""

from importlib import import_module
from typing import Any

from lecture6.activations import hard_tanh, log_softmax, relu, sigmoid, softmax, tanh
from lecture6.classifiers.logistic import LogisticRegression
from lecture6.classifiers.mlp import MLP
from lecture6.classifiers.naive_bayes import NaiveBayes
from lecture6.classifiers.softmax import SoftmaxRegression
from lecture6.classifiers.text_classifier import TextClassifier
from lecture6.finite_differences import finite_differences
from lecture6.losses import (
    binary_cross_entropy,
    binary_cross_entropy_with_logits,
    cross_entropy_with_logits,
)
from lecture6.text.features import TextFeatures
from lecture6.text.tokens import tokenize

# Loaded on first use, so that `import lecture6` stays quick and needs no plotting library.
_LATER = {
    "datasets": "data.datasets",
    "explore": "explore",
    "check": "exercises",
    "read_labelled": "data.read_labelled",
    "read_corpus": "data.read_corpus",
    "save": "storage",
    "load": "storage",
    "CountNGram": "language_models.counts",
    "NeuralNGram": "language_models.neural",
    "Mixture": "language_models.mixture",
}


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'lecture6' has no attribute {name!r}")
    module = import_module(f"lecture6.{_LATER[name]}")
    return module if name in ("datasets", "explore") else getattr(module, name)
