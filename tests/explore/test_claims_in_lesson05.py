"""The comparisons that lesson 5 makes in prose, run with the notebook's own cells."""

import numpy as np
import pytest
from scipy import special
from sklearn.linear_model import Perceptron

import lecture6 as l6
from tests.explore.notebook_cells import cells, defined


def test_the_table_of_one_update_is_right():
    x, before = np.array([3, 2, 1]), np.array([0.7, -0.5, -0.2])
    gradient = (special.expit(before @ x) - 1) * x
    after = before - 0.1 * gradient
    prose = "".join(cells(5, "markdown")).replace("−", "-")
    for row in (
        [*before, special.expit(before @ x)],
        gradient,
        [*after, special.expit(after @ x)],
    ):
        assert " | ".join(f"{value:.3g}" for value in row) in prose


@pytest.mark.parametrize("rate", [0.1, 0.001])
def test_the_opening_review_lowers_the_mean_loss_and_review_0_raises_it(rate, capsys):
    try_update = defined(5, "def try_update")["try_update"]
    for i, sign in ((2, -1), (0, 1)):
        try_update(i, rate)
        *_, before, _, after, _ = capsys.readouterr().out.split()
        assert np.sign(float(after) - float(before)) == sign


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_logistic_regression_beats_the_perceptron_by_a_little(seed):
    names = defined(5, "def learn", "def dev_accuracy", "def threshold")
    logistic, perceptron = (
        names["dev_accuracy"](names["learn"](output, seed=seed))
        for output in (l6.sigmoid, names["threshold"])
    )
    assert 0.01 < logistic - perceptron < 0.07


@pytest.mark.slow
def test_the_lessons_perceptron_is_as_good_as_scikit_learns_and_its_rate_only_scales_it():
    names = defined(5, "def learn", "def dev_accuracy", "def threshold")
    whole, half = (names["learn"](names["threshold"], rate) for rate in (1, 0.5))
    assert {word: 2 * weight for word, weight in half.items()} == whole
    train, dev, features = names["train"], names["dev"], l6.TextFeatures((1, 1), min_count=1)
    peer = Perceptron(max_iter=3, tol=None).fit(features.fit_transform(train.texts), train.labels)
    expected = peer.score(features.transform(dev.texts), dev.labels)
    assert names["dev_accuracy"](whole) == pytest.approx(expected, abs=0.03)
