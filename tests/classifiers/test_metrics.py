"""The metrics, against worked values, scikit-learn and SciPy."""

import numpy as np
import pandas as pd
import pytest
import sklearn.metrics
from numpy.testing import assert_allclose
from scipy import stats
from sklearn import metrics as reference
from sklearn.calibration import calibration_curve

from lecture6 import metrics

Y = [1] * 8 + [0] * 2 + [1] * 12 + [0] * 78
SAID = [1] * 10 + [0] * 90
SCORES = metrics.precision, metrics.recall, metrics.f1


def test_known_values():
    assert metrics.confusion_matrix(Y, SAID).tolist() == [[78, 2], [12, 8]]
    assert metrics.accuracy(Y, SAID) == 0.86
    assert_allclose([score(Y, SAID, 1) for score in SCORES], [0.8, 0.4, 0.533333], atol=1e-6)
    assert_allclose([metrics.f1(Y, SAID, 0), metrics.f1(Y, SAID)], [0.917647, 0.725490], 1e-6)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("labels", [[False, True], [7, -1, 3], list("dbcae")])
def test_every_score_is_scikit_learns(labels, seed):
    y, said = np.random.default_rng(seed).choice(labels, (2, 4 + 5 * seed))
    assert (metrics.confusion_matrix(y, said) == reference.confusion_matrix(y, said)).all()
    assert metrics.accuracy(pd.Series(y), said.tolist()) == reference.accuracy_score(y, said)
    for average in "macro", "micro":
        theirs = reference.precision_recall_fscore_support(
            y, said, average=average, zero_division=0
        )
        assert_allclose([score(y, said, average=average) for score in SCORES], theirs[:3])
    theirs = reference.precision_recall_fscore_support(y, said, zero_division=0)
    report = metrics.report(y, said)
    assert_allclose([report.precision, report.recall, report.f1, report.support], theirs)
    assert_allclose([[score(y, said, c) for c in report.classes] for score in SCORES], theirs[:3])


def test_classes_set_the_order_and_may_be_absent():
    counts = metrics.confusion_matrix(["a", "b"], ["b", "b"], ["b", "c", "a"])
    assert counts.tolist() == [[1, 0, 0], [0, 0, 0], [1, 0, 0]]


def test_the_report_says_why_a_precision_is_zero():
    assert str(metrics.report(["ham"] * 3 + ["spam"], ["ham"] * 4)).splitlines() == [
        "               precision  recall     F₁  examples",
        "ham                0.750   1.000  0.857         3",
        "spam               0.000   0.000  0.000         1",
        "macro average      0.375   0.500  0.429         4",
        "micro average      0.750   0.750  0.750         4",
        "accuracy 0.750; majority-class baseline 0.750",
        "'spam' is never predicted, so its precision is 0 / 0, which counts as 0.",
    ]


def test_calibration_is_scikit_learns():
    rng = np.random.default_rng(0)
    P, y = rng.dirichlet([1, 1, 1], 200), rng.integers(3, size=200)
    for ours, true, p in [
        (metrics.calibration(y == 1, P[:, 1]), y == 1, P[:, 1]),
        (metrics.calibration(np.array(list("abc"))[y], P), y == P.argmax(1), P.max(1)),
    ]:
        assert_allclose([ours.accuracy, ours.confidence], calibration_curve(true, p, n_bins=10))
        assert_allclose([ours.mean_accuracy, ours.mean_confidence], [true.mean(), p.mean()])


@pytest.mark.parametrize("name", ["precision", "recall", "f1"])
@pytest.mark.parametrize(("label", "positive"), [(0, 1), (1, 0), (False, True), ("neg", "pos")])
def test_a_fold_with_no_positives_scores_as_in_scikit_learn(name, label, positive):
    y = [label, label]
    theirs = getattr(sklearn.metrics, f"{name}_score")(y, y, pos_label=positive, zero_division=0)
    assert getattr(metrics, name)(y, y, positive) == theirs == 0
    assert metrics.paired_bootstrap(y, y, y, metric=name, positive=positive, samples=9).p == 1


@pytest.mark.parametrize("y", [[0, 0], [1, 1]])
def test_calibration_of_a_fold_with_one_class(y):
    ours = metrics.calibration(y, [0.15, 0.85])
    assert_allclose([ours.accuracy, ours.confidence], calibration_curve(y, [0.15, 0.85], n_bins=10))


def test_the_calibration_error_by_hand():
    found = metrics.calibration([1, 1, 0, 1], [1, 1, 1, 0.25])
    assert found.counts.tolist() == [1, 3]
    assert found.error == pytest.approx(1 / 4 * 0.75 + 3 / 4 * (1 / 3))


@pytest.mark.parametrize("metric", ["accuracy", "f1"])
def test_a_model_against_itself(metric):
    found = metrics.paired_bootstrap(Y, SAID, SAID, metric=metric)
    assert (found.difference, found.interval, found.p) == (0, (0, 0), 1)


@pytest.mark.parametrize(("metric", "positive"), [("accuracy", None), ("f1", None), ("recall", 2)])
def test_the_bootstrap_agrees_with_scipys(metric, positive):
    rng = np.random.default_rng(1)
    y = rng.integers(3, size=400)
    first, second = (np.where(rng.random(400) < right, y, (y + 1) % 3) for right in (0.8, 0.76))

    def gap(y, first, second):
        score, extra = getattr(metrics, metric), [] if positive is None else [positive]
        return score(y, first, *extra) - score(y, second, *extra)

    theirs = stats.bootstrap(
        (y, first, second), gap, paired=True, n_resamples=800, method="percentile", random_state=0
    )
    ours = metrics.paired_bootstrap(y, first, second, metric=metric, positive=positive)
    assert ours.difference == pytest.approx(gap(y, first, second))
    assert_allclose(ours.interval, theirs.confidence_interval, atol=0.3 * theirs.standard_error)
    normal = 2 * stats.norm.sf(abs(ours.difference) / theirs.standard_error)
    assert ours.p == pytest.approx(normal, abs=0.06)
    swapped = metrics.paired_bootstrap(y, second, first, metric=metric, positive=positive)
    assert (swapped.difference, swapped.p) == pytest.approx((-ours.difference, ours.p), abs=0.03)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: metrics.f1([0, 1], [0]), r"predicted has shape \(1,\); expected \(2,\)"),
        (lambda: metrics.f1([], []), "y is empty"),
        (lambda: metrics.f1([0, 1], ["0", "1"]), "labels of one type"),
        (lambda: metrics.f1([0, 1], [0, None]), r"predicted\[1\] is None"),
        (lambda: metrics.f1([0, 1], [0.2, 0.9]), "not predict_proba"),
        (lambda: metrics.f1([0, 1], [0.0, 0.9]), "not predict_proba"),
        (lambda: metrics.f1([0, 1], [0, 1], "spam"), "positive was 'spam'; expected one of 0, 1"),
        (lambda: metrics.f1([0, 0], [0, 0], "Pos"), "positive was 'Pos'"),
        (lambda: metrics.f1(["pos"], ["pos"], "Pos"), "positive was 'Pos'"),
        (lambda: metrics.f1(["pos", "neg"], ["neg", "neg"], "Pos"), "positive was 'Pos'"),
        (lambda: metrics.recall(["neg"], ["neg"], 1), "positive was 1"),
        (lambda: metrics.paired_bootstrap([0], [0], [0], positive="Pos"), "positive was 'Pos'"),
        (lambda: metrics.f1([0, 1], [0, 1], average="mean"), "'macro', 'micro'"),
        (lambda: metrics.confusion_matrix([0, 2], [0, 1], range(2)), "a label was 2"),
        (lambda: metrics.calibration([0, 1], np.eye(3)[:2]), "classes=model.classes_"),
        (lambda: metrics.calibration([0, 1], [-2, 3]), "expected 0 to 1"),
        (lambda: metrics.paired_bootstrap([0, 1], [0, 1], [0]), "second has shape"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
