"""Features and a classifier as one model, which takes text and can be saved whole."""

from collections.abc import Iterable
from typing import Any, Self

from lecture6._support.inputs import Array
from lecture6._support.model import Model, trains
from lecture6.classifiers.classifier import Classifier
from lecture6.text.features import TextFeatures


class TextClassifier(Model):
    """`features` turns texts into rows, and `classifier` labels them. Both may come fitted."""

    _learned = ()
    _predicts_with = ("features", "classifier")

    def __init__(self, features: TextFeatures, classifier: Classifier) -> None:
        self.features, self.classifier = features, classifier

    @property
    def classes_(self) -> Array:
        """The labels, in sorted order."""
        return self.classifier.classes_

    @trains
    def fit(self, texts: Iterable[str], labels: Any) -> Self:
        """Choose the features, then train the classifier on them."""
        for name, method in ("features", "transform"), ("classifier", "predict"):
            if isinstance(part := getattr(self, name), type) or not hasattr(part, method):
                example = "TextClassifier(TextFeatures(), NaiveBayes())"
                raise ValueError(f"{name} was {part!r}; expected a model, as in {example}.")
        self.classifier.fit(self.features.fit_transform(texts), labels)
        return self

    def predict_proba(self, texts: Iterable[str]) -> Array:
        """P(y | text), as (m, K)."""
        return self.classifier.predict_proba(self.features.transform(texts))

    def predict(self, texts: Iterable[str]) -> Array:
        """The most probable label of each text."""
        return self.classifier.predict(self.features.transform(texts))

    def score(self, texts: Iterable[str], labels: Any) -> float:
        """The share of texts whose label is predicted."""
        return self.classifier.score(self.features.transform(texts), labels)

    def __sklearn_is_fitted__(self) -> bool:
        return self.features.__sklearn_is_fitted__() and self.classifier.__sklearn_is_fitted__()
