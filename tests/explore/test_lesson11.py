"""Lesson 11's explorers against scikit-learn and SciPy, and the figures in its prose."""

import re

import numpy as np
import pytest
from scipy import special, stats
from sklearn import calibration, metrics, naive_bayes

import lecture6 as l6
from lecture6 import datasets, explore
from lecture6.data.labelled import LabelledTexts
from lecture6.explore.stage.actions import Pointer


@pytest.fixture(scope="module")
def found():
    """The dev labels, and each model's P(positive), worked out without the explorers."""
    train, dev = datasets.movie_reviews("train"), datasets.movie_reviews("dev")
    features = l6.TextFeatures()
    X, X_dev = features.fit_transform(train.texts), features.transform(dev.texts)
    models = l6.LogisticRegression(), naive_bayes.MultinomialNB()
    chances = (model.fit(X, train.labels).predict_proba(X_dev)[:, 1] for model in models)
    return np.array(dev.labels), *chances


def line(explorer, gid):
    return next(iter(explorer.figure.findobj(lambda artist: artist.get_gid() == gid))).get_xydata()


def figures(explorer, pattern):
    return [float(x) for x in re.search(pattern, explorer.caption.description).groups()]


def scores(explorer):
    return figures(explorer, r"precision is ([\d.]+), recall is ([\d.]+) and accuracy is (\d+)")


def test_dragging_the_threshold_gives_scikit_learns_precision_and_recall(found):
    y, p, _ = found
    explorer = explore.decision_threshold()
    assert metrics.confusion_matrix(y, p > 0.5).tolist() == [[325, 102], [90, 337]]
    for threshold in 0.1, 0.5, 0.83:
        explorer.apply_inputs([Pointer("down", explorer.figure.axes[0], threshold, 0.6)])
        P, R, F1, _ = metrics.precision_recall_fscore_support(y, p > threshold, average="binary")
        assert line(explorer, "here").tolist() == [pytest.approx([R, P])]
        assert f"F₁ = {F1:.2f}" in explorer.caption.formula
        quoted = [float(x) for x in re.findall(r">(0\.\d{3})<", explorer.caption.panel)]
        assert min(quoted[:2]) >= threshold >= max(quoted[2:])
    explorer.set(threshold=1)
    assert "0 / 0" in explorer.caption.note


def test_with_rare_positives_precision_falls_and_the_baseline_is_more_accurate():
    explorer = explore.decision_threshold(share=0.08)
    assert scores(explorer) == [0.2, 0.7, 76]
    assert "gets 92.0%" in explorer.caption.formula and "+ 102" in explorer.caption.formula
    R, P = line(explorer, "curve").T  # one point for each hundredth of the threshold
    assert np.argmax(P * R / np.maximum(P + R, 1e-9)) / 100 == pytest.approx(0.65, abs=0.03)
    assert P[R >= 0.9].max() == pytest.approx(0.12, abs=0.015)


@pytest.mark.parametrize(
    ("model", "temperature", "sure", "right", "loss"),
    [
        ("Naive Bayes", 1, 90, 79, 0.69),
        ("Naive Bayes", 3, 77, 79, 0.48),
        ("logistic regression", 1, 70, 78, 0.51),
        ("logistic regression", 0.7, 76, 78, 0.5),
    ],
)
def test_the_reliability_diagram_is_scikit_learns(found, model, temperature, sure, right, loss):
    y, regression, bayes = found
    p = special.expit(special.logit(bayes if model == "Naive Bayes" else regression) / temperature)
    explorer = explore.calibration_curve(model=model, temperature=temperature)
    true, said = calibration.calibration_curve(y, p, n_bins=10)
    assert line(explorer, "bins") == pytest.approx(np.column_stack([said, true]))
    assert figures(explorer, r"(\d+)% sure on average, and (\d+)% right") == [sure, right]
    assert round(metrics.log_loss(y, p), 2) == loss
    assert f"{metrics.log_loss(y, p):.3f}" in explorer.caption.formula


def test_the_best_temperatures_and_the_last_bin_are_as_the_lesson_says(found):
    y, *chances = found
    for p, best in zip(chances, (0.7, 3), strict=True):
        temperatures = np.arange(2, 61) / 10
        losses = [metrics.log_loss(y, special.expit(special.logit(p) / T)) for T in temperatures]
        assert temperatures[np.argmin(losses)] == pytest.approx(best, abs=0.11)
    assert line(explore.calibration_curve(), "bins")[-1].round(2).tolist() == [0.98, 0.86]


def test_the_bootstrap_agrees_with_scipy_and_only_a_large_lead_is_significant(found):
    y, regression, bayes = found
    gains = 1.0 * ((bayes > 0.5) == y) - ((regression > 0.5) == y)
    assert (gains.sum(), abs(gains).sum()) == (14, 128)
    theirs = stats.bootstrap([gains], np.mean, method="percentile", random_state=0)
    for seed in range(3):
        explorer = explore.bootstrap_samples(steps=200, seed=seed)
        low, high, behind = figures(explorer, r"from −([\d.]+) to ([\d.]+) points; in (\d+)%")
        assert [-low, high] == pytest.approx(100 * np.array(theirs.confidence_interval), abs=0.2)
        assert behind == pytest.approx(100 / 8, abs=1.5)
    explorer.set(rival="Naive Bayes, a tenth of the data", steps=200)
    assert figures(explorer, r"from ([\d.]+) to ([\d.]+)") == pytest.approx([10, 16], abs=0.7)
    explorer.set(rival="logistic regression", share=0.1, steps=200)
    width = sum(figures(explorer, r"from −([\d.]+) to ([\d.]+)"))
    assert width / (low + high) == pytest.approx(3, abs=0.6)


@pytest.mark.parametrize("name", ["decision_threshold", "calibration_curve", "bootstrap_samples"])
def test_a_small_file_of_ones_own_opens_and_stays_text(name):
    texts = [f"<b>{word}</b> number {i}" for word in ("good", "bad") for i in range(6)]
    explorer = getattr(explore, name)(data=LabelledTexts(texts, ["<i>"] * 6 + ["no"] * 6))
    assert "<b>good" not in explorer.caption.panel and "nan" not in " ".join(explorer.caption)
    assert explorer.snapshot().startswith(b"\x89PNG")


def test_most_adams_in_the_training_reviews_are_adam_sandler():
    texts = datasets.movie_reviews("train").texts
    assert sum("adam sandler" in text for text in texts) > sum("adam " in t for t in texts) / 2
