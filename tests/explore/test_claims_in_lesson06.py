"""The comparisons that lesson 6 makes in prose, run with the notebook's own cells."""

import numpy as np
import pytest
from scipy import special

import lecture6 as l6
from lecture6 import datasets
from tests.explore.notebook_cells import defined


@pytest.mark.slow
def test_on_letters_softmax_regression_wins_clearly_whatever_the_seed():
    names = defined(6, "models = {")
    bayes, softmax = names["models"].values()
    train, dev = (names["X"], names["train"].labels), (names["X_dev"], names["dev"].labels)
    assert names["X"].shape == (30_000, 108)
    for seed in range(3):
        assert softmax.set_params(seed=seed).fit(*train).score(*dev) > bayes.score(*dev) + 0.05


@pytest.mark.slow
def test_on_eras_naive_bayes_is_as_accurate_and_is_overconfident():
    names = defined(6, "daters = {")
    examples, features = names["X_eras"].shape
    assert features > 5 * examples
    X, labels = names["X_dev_eras"], names["dev_eras"].labels
    bayes, softmax = names["daters"].values()
    assert bayes.score(X, labels) == pytest.approx(softmax.score(X, labels), abs=0.005)
    assert bayes.predict_proba(X).max(axis=1).mean() > bayes.score(X, labels) + 0.1


@pytest.mark.slow
def test_letters_are_not_independent_given_the_class_and_naive_bayes_is_a_softmax():
    train = datasets.missing_letters("train")
    pairs = zip(train.texts, train.labels, strict=True)
    after = [f"{text}##".split("_")[1] for text, label in pairs if label == "t"]
    after_h = [letters for letters in after if letters[0] == "h"]
    assert np.mean([a[1] == "e" for a in after_h]) > 2 * np.mean([a[1] == "e" for a in after])
    X = datasets.letter_features(train.texts)
    bayes = l6.NaiveBayes().fit(X, train.labels)
    scores = X[:50] @ np.log(bayes.likelihood) + np.log(bayes.prior)
    assert bayes.predict_proba(X[:50]) == pytest.approx(special.softmax(scores, axis=1))
