"""The comparisons that lesson 6 makes in prose, run with the notebook's own cells."""

import numpy as np
import pytest
from scipy import special

import lecture6 as l6
from lecture6 import datasets
from tests.explore.notebook_cells import defined


def compared(capsys, model, task, features):
    """What lesson 6 prints: (train, dev, confidence, loss) of Naive Bayes, and of `model`."""
    train, dev = task("train"), task("dev")
    X = features(train.texts)
    defined(6, "def compare")["compare"](model, X, train.labels, features(dev.texts), dev.labels)
    rows = capsys.readouterr().out.replace("%", "").splitlines()[-2:]
    return [[float(word) for word in row.split()[-4:]] for row in rows]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_on_letters_softmax_regression_wins_clearly_and_neither_model_overfits(seed, capsys):
    model = l6.SoftmaxRegression(l2=0, rate=5, batch_size=200, epochs=8, seed=seed)
    bayes, softmax = compared(capsys, model, datasets.missing_letters, datasets.letter_features)
    assert softmax[1] >= bayes[1] + 5
    assert max(bayes[0] - bayes[1], softmax[0] - softmax[1]) <= 3


@pytest.mark.slow
@pytest.mark.parametrize("min_count", [2, 20])
def test_on_eras_naive_bayes_ties_only_with_the_rare_features_and_is_overconfident(
    min_count, capsys
):
    features = l6.TextFeatures((1, 2), min_count=min_count).fit(datasets.address_eras().texts)
    model = l6.SoftmaxRegression(epochs=20)  # whole batches, so nothing is random
    bayes, softmax = compared(capsys, model, datasets.address_eras, features.transform)
    assert (bayes[1], softmax[1]) == pytest.approx((86.5 if min_count == 2 else 83, 86), abs=0.6)
    assert softmax[0] >= 99 or min_count == 20
    assert bayes[2] > bayes[1] + 10 and softmax[2] <= softmax[1]
    assert bayes[3] > 3 * softmax[3]


@pytest.mark.slow
def test_letters_are_not_independent_given_the_class_and_naive_bayes_is_a_softmax():
    train, dev = datasets.missing_letters("train"), datasets.missing_letters("dev")
    pairs = zip(train.texts, train.labels, strict=True)
    after = [f"{text}##".split("_")[1] for text, label in pairs if label == "t"]
    after_h = [letters for letters in after if letters[0] == "h"]
    assert np.mean([a[1] == "e" for a in after_h]) > 2 * np.mean([a[1] == "e" for a in after])
    X = datasets.letter_features(train.texts)
    bayes = l6.NaiveBayes().fit(X, train.labels)
    scores = X[:50] @ np.log(bayes.likelihood) + np.log(bayes.prior)
    assert bayes.predict_proba(X[:50]) == pytest.approx(special.softmax(scores, axis=1))
    known, new = (list(map(str.replace, p.texts, "_" * len(p), p.labels)) for p in (train, dev))
    assert np.isin(new, known).mean() > 0.8
