"""The comparisons that lesson 5 makes in prose, run with the notebook's own cells."""

import numpy as np
import pytest
from scipy import special
from sklearn.linear_model import Perceptron, SGDClassifier
from sklearn.metrics import log_loss

import lecture6 as l6
from lecture6 import explore
from lecture6.explore.lesson05._descent import RUNNERS
from lecture6.explore.lesson05.word_race import RATES
from lecture6.explore.shared.texts import texts_of
from tests.explore.audit import artist
from tests.explore.notebook_cells import defined


@pytest.mark.parametrize("rate", [0.1, 0.001])
def test_the_opening_review_lowers_the_mean_loss_and_review_0_raises_it(rate, capsys):
    try_update = defined(5, "def try_update")["try_update"]
    for i, sign in ((2, -1), (0, 1)):
        try_update(i, rate)
        *_, before, _, after, _ = capsys.readouterr().out.split()
        assert np.sign(float(after) - float(before)) == sign


def losses(race):
    """A row for each runner, as plotted."""
    return np.array([artist(race, name).get_ydata() for name in RUNNERS])


def batch_losses(rate, epochs):
    X, y = texts_of(None).bag(1).X, texts_of(None).y
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(epochs):
        error = special.expit(X @ w + b) - y
        w, b = w - rate * (X.T @ error) / len(y), b - rate * error.mean()
        yield -special.log_expit((2 * y - 1) * (X @ w + b)).mean()


@pytest.mark.slow
def test_sgd_wins_the_race_on_words_and_batch_descent_needs_over_150_epochs_to_catch_up():
    race = explore.word_race(steps=30)
    stochastic, mini, batch = losses(race)
    assert stochastic[-1] + 0.1 < mini[-1] < batch[-1] - 0.2
    assert batch[10::10] == pytest.approx(list(batch_losses(race.batch_rate, 3)))
    assert all(f"<td>{n:,}</td>" in race.caption.panel for n in (3 * 6824, 3 * 427, 3))
    assert all(min(batch_losses(rate, 150)) > stochastic[10] for rate in RATES)


@pytest.mark.slow
def test_each_runner_opens_at_its_best_rate_and_a_larger_one_makes_batch_descent_overshoot():
    race = explore.word_race()
    opening, curves = [race.stochastic_rate, race.mini_batch_rate, race.batch_rate], []
    for rate in RATES:
        race.set(stochastic_rate=rate, mini_batch_rate=rate, batch_rate=rate, steps=30)
        curves.append(losses(race))
    assert [RATES[i] for i in np.argmin(curves, axis=0)[:, -1]] == opening
    assert all(np.diff(c[2]).max() > 0.1 for c in curves[RATES.index(5) :])


def test_the_first_step_of_sgd_on_words_is_scikit_learns():
    X, y = texts_of(None).bag(1).X, texts_of(None).y
    order = np.random.default_rng(0).permutation(len(y))[:682]  # the first step's reviews
    peer = SGDClassifier(
        "log_loss", penalty=None, learning_rate="constant", eta0=0.3, shuffle=False
    )
    peer.partial_fit(X[order].toarray(), y[order], classes=[0, 1])
    expected = log_loss(y, special.expit(X @ peer.coef_[0] + peer.intercept_))
    assert losses(explore.word_race(steps=1))[0, 1] == pytest.approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_averaging_closes_the_perceptrons_gap_to_logistic_regression(seed):
    names = defined(5, "def learn", "def threshold")
    (logistic, _), (last, averaged) = (
        map(names["dev_accuracy"], names["learn"](output, seed=seed))
        for output in (l6.sigmoid, names["threshold"])
    )
    assert logistic - last > 0.02
    assert abs(logistic - averaged) < 0.01


@pytest.mark.slow
def test_the_lessons_perceptron_is_as_good_as_scikit_learns_and_its_rate_only_scales_it():
    names = defined(5, "def learn", "def threshold")
    whole, half = (names["learn"](names["threshold"], rate)[0] for rate in (1, 0.5))
    assert (2 * half == whole).all()
    train, dev, features = names["train"], names["dev"], names["features"]
    peer = Perceptron(max_iter=3, tol=None).fit(features.transform(train.texts), train.labels)
    expected = peer.score(features.transform(dev.texts), dev.labels)
    assert names["dev_accuracy"](whole) == pytest.approx(expected, abs=0.03)
