"""A probabilistic classifier: it gives P(y | x) for every class, and predicts the argmax."""

import warnings
from collections.abc import Mapping
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np

from lecture6._support.inputs import (
    Array,
    Matrix,
    are_measurements,
    as_features,
    as_labels,
    check_number,
    check_option,
)
from lecture6._support.model import Model, trains

ClassWeight: TypeAlias = Mapping[Any, float] | str | None


class NotLearntWarning(UserWarning):
    """Training ended no better than always choosing the commonest class."""


class Classifier(Model):
    """Subclasses write `_fit` and `_probabilities`, and name what `fit` sets in `_learned`."""

    _two_classes_only: ClassVar[bool] = False
    _counts_only: ClassVar[bool] = False
    class_weight: ClassWeight
    columns_: list[str] | None  # the features' names, if they came in a table that has names
    classes_: Array  # (K,), the labels in sorted order
    n_features_in_: int
    _weights: Array  # (K,), how many times an example of each class counts in training

    @trains
    def fit(self, X: Any, y: Any) -> Self:
        """Learn from features X, (m, n), and labels y, (m,)."""
        X, y = self._begin(X, y)
        self._fit(X, y)
        self._compare_with_majority(X, y)
        return self

    def predict_proba(self, X: Any) -> Array:
        """P(y | x), as (m, K), with a column for each of `classes_`."""
        X = as_features(_in_order(X, self.columns_), self.n_features_in_, type(self).__name__)
        return self._probabilities(X)

    def predict(self, X: Any) -> Array:
        """The most probable label of each row, (m,)."""
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    def score(self, X: Any, y: Any) -> float:
        """Accuracy: the share of rows whose label is predicted."""
        predicted = self.predict(X)
        y = as_labels(y, len(predicted))
        if (y.dtype.kind == "U") != (predicted.dtype.kind == "U"):
            raise ValueError(
                f"y holds labels like {y[0].item()!r}; expected the type that the model "
                f"was fitted on: {self.classes_.tolist()[:5]}."
            )
        return float(np.mean(predicted == y))

    def _fit(self, X: Matrix, y: Array) -> None:
        raise NotImplementedError

    def _probabilities(self, X: Matrix) -> Array:
        raise NotImplementedError

    def _begin(self, X: Any, y: Any) -> tuple[Matrix, Array]:
        """Check the training data, and note its columns and classes. y becomes class numbers."""
        names = list(getattr(X, "columns", []))
        named = all(isinstance(name, str) for name in names) and len(set(names)) == len(names) > 0
        X, y, self.classes_ = training_data(X, y)
        self.n_features_in_ = X.shape[1]
        self.columns_ = names if named else None
        self._weights = class_weights(self.class_weight, y, self.classes_)
        return X, y

    def _compare_with_majority(self, X: Matrix, y: Array) -> None:
        weight = self._weights[y]
        right = weight[self._probabilities(X).argmax(axis=1) == y].sum() / weight.sum()
        majority = np.bincount(y, weight).max() / weight.sum()
        if right <= majority + 1e-9:
            skewed = 'class_weight="balanced", ' if majority > 0.7 else ""
            message = (
                f"{type(self).__name__} is right on {right:.0%} of its training set, no better "
                f"than always choosing the majority class ({majority:.0%}). Try {skewed}less "
                "regularisation, another rate, more epochs, or other features."
            )
            warnings.warn(message, NotLearntWarning, stacklevel=4)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = not self._two_classes_only
        tags.classifier_tags.poor_score = tags.input_tags.positive_only = self._counts_only
        return tags


def _in_order(X: Any, names: list[str] | None) -> Any:
    """A table's columns in the order that training saw. Anything else goes by position."""
    given = list(getattr(X, "columns", []))
    if names is None or not any(isinstance(name, str) for name in given):
        return X
    if missing := [name for name in names if name not in given]:
        raise ValueError(
            f"X has no column {missing[0]!r}, which the model was fitted on. Give the same "
            "columns, in any order, or pass X.to_numpy() to go by position."
        )
    return X[names]


def training_data(X: Any, y: Any) -> tuple[Matrix, Array, Array]:
    """Checked features (m, n), each row's class number (m,), and the classes (K,)."""
    X = as_features(X)
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None. Give the labels.")
    classes, numbers = np.unique(as_labels(y, X.shape[0]), return_inverse=True)
    if classes.dtype.kind == "f" and np.isinf(classes).any():
        raise ValueError("y holds infinity; expected labels. Drop those rows.")
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {classes.tolist()[0]!r}; expected two or more.")
    if len(classes) > 20 and are_measurements(classes):
        raise ValueError(
            f"y holds {len(classes)} different continuous values; expected labels. Group them, "
            "as y > 0 does. If each really is a class, convert them with str."
        )
    if len(classes) > max(20, len(numbers) / 2):
        warnings.warn(
            f"y has {len(classes)} different labels among {len(numbers)} examples, and each "
            "becomes a class. If they are measurements, group them first, as y > 0 does.",
            stacklevel=5,
        )
    return X, numbers, classes


def class_weights(setting: ClassWeight, y: Array, classes: Array) -> Array:
    """How many times an example of each class counts, (K,). y holds class numbers.

    "balanced" gives every class the same total, m / K. A label that a dictionary omits has 1.
    """
    if setting is None:
        return np.ones(len(classes))
    if isinstance(setting, Mapping):
        for label, weight in setting.items():
            check_option("each label in class_weight", label, classes.tolist())
            check_number(f"class_weight[{label!r}]", weight, above=True)
        return np.array([setting.get(label, 1) for label in classes.tolist()], float)
    check_option("class_weight, if not a dictionary,", setting, ("balanced", None))
    return len(y) / (len(classes) * np.bincount(y))
