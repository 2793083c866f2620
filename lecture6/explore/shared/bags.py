"""Labelled texts as bags of single words, ready for a classifier."""

from typing import NamedTuple

import numpy as np

from lecture6._support.inputs import Array, Matrix
from lecture6.classifiers.classifier import training_data
from lecture6.data.labelled import LabelledTexts
from lecture6.text.features import TextFeatures


class Bags(NamedTuple):
    """Sparse features, (m, n), and class numbers, (m,), of the training and the dev texts."""

    features: TextFeatures
    names: list[str]  # of the classes, by number
    X: Matrix
    y: Array
    X_dev: Matrix
    y_dev: Array


def bags(train: LabelledTexts, dev: LabelledTexts, min_count: int) -> Bags:
    """The presence of each word that the training texts hold `min_count` times or more."""
    features = TextFeatures(ngrams=(1, 1), min_count=min_count)
    X, y, classes = training_data(features.fit_transform(train.texts), train.labels)
    names = [train.name(label) for label in classes.tolist()]
    y_dev = np.searchsorted(classes, dev.labels)
    return Bags(features, names, X, y, features.transform(dev.texts), y_dev)
