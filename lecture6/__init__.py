"""From the sigmoid to a neural n-gram language model, in NumPy.

The lecture's formulas come first in each of these files. Read them in this order:

    Lessons  File                        What to look for
    1, 6, 7  activations.py              sigmoid, softmax, and each activation's derivative
    3, 6     losses.py                   cross-entropy, and the L2 and L1 penalties
    4        classifiers/logistic.py     logistic_gradient: (σ(w·x + b) − y) x
    4        finite_differences.py       the check on a gradient
    4        updates.py                  descend: θ ← θ − η ∇L
    5        sgd.py                      sgd: the loop over epochs and batches
    5        classifiers/linear.py       the gradient, the update and the loop, put together
    6        classifiers/softmax.py      softmax_gradient: the same, for K classes
    7        classifiers/mlp.py          back-propagation for one hidden layer, then for any number
    8        language_models/counts.py   add_k and kneser_ney
    9        language_models/network.py  forward (x, h and the softmax), and backward
    11       metrics.py                  precision, recall, F₁, and the paired bootstrap

Rows are examples: X is (m, n), for m examples of n features, and there are K classes.
An `Array` is NumPy's; a `Matrix` may also be sparse.
`text` turns text into features and word numbers, and `data` holds the corpora. The other folders
run the notebooks and the course. The names in `__all__` are the public interface.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lecture6 import metrics
from lecture6.activations import hard_tanh, log_softmax, relu, sigmoid, softmax, tanh
from lecture6.classifiers.logistic import LogisticRegression
from lecture6.classifiers.mlp import MLP
from lecture6.classifiers.naive_bayes import NaiveBayes
from lecture6.classifiers.softmax import SoftmaxRegression
from lecture6.classifiers.text_classifier import TextClassifier
from lecture6.data import datasets
from lecture6.data.reading.read_corpus import read_corpus
from lecture6.data.reading.read_labelled import read_labelled
from lecture6.data.saved_models import load, save
from lecture6.data.split import train_dev_test_split
from lecture6.finite_differences import finite_differences
from lecture6.language_models.counts import CountNGram
from lecture6.language_models.mixture import Mixture
from lecture6.language_models.neural import NeuralNGram
from lecture6.losses import (
    binary_cross_entropy,
    binary_cross_entropy_with_logits,
    cross_entropy_with_logits,
)
from lecture6.text.features import TextFeatures
from lecture6.text.tokens import tokenize

if TYPE_CHECKING:
    from lecture6 import explore
    from lecture6.exercises import check, practice, problem, problems, progress, vote

__all__ = [
    "MLP", "CountNGram", "LogisticRegression", "Mixture", "NaiveBayes", "NeuralNGram",
    "SoftmaxRegression", "TextClassifier", "TextFeatures", "binary_cross_entropy",
    "binary_cross_entropy_with_logits", "check", "cross_entropy_with_logits", "datasets", "explore",
    "finite_differences", "hard_tanh", "load", "log_softmax", "metrics", "practice", "problem",
    "problems", "progress", "read_corpus", "read_labelled", "relu", "save", "sigmoid", "softmax",
    "tanh", "tokenize", "train_dev_test_split", "vote",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Load the explorers and exercises on first use: the models need neither."""
    if name in ("authoring", "explore"):
        return import_module(f"lecture6.{name}")
    if name in ("check", "practice", "problem", "problems", "progress", "vote"):
        return getattr(import_module("lecture6.exercises"), name)
    raise AttributeError(f"module 'lecture6' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
