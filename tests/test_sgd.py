"""The one loop and its update rules."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lecture6.classifiers.logistic import logistic_cost_and_gradient
from lecture6.sgd import epoch_costs, sgd
from lecture6.updates import adam, descend, descend_rows, momentum, soft_threshold, weight_decay


def idle(m, losses=None, **settings):
    def gradient(theta, batch):
        return 0.0 if losses is None else losses[batch].mean(), []

    return sgd([], gradient, descend(1), m, **settings)


def test_one_step_from_zero():
    w, b = np.zeros(2), np.zeros(())

    def gradient(theta, batch):
        cost, dw, db = logistic_cost_and_gradient(np.array([[3.0, 2]]), np.array([1]), *theta)
        assert_allclose([cost, *dw, db], [np.log(2), -1.5, -1, -0.5])
        return cost, [dw, db]

    next(sgd([w, b], gradient, descend(0.1), 1))
    assert_allclose([*w, b], [0.15, 0.10, 0.05])


def test_an_epochs_loss_weighs_a_short_batch_less():
    steps = idle(5, np.array([1, 1, 1, 1, 6]), epochs=4, batch_size=4)
    assert_allclose(list(epoch_costs(steps, 5)), [2.0] * 4)


def test_updates_in_an_epoch():
    assert len(list(idle(8530, epochs=1, batch_size=32))) == 267


@given(st.integers(1, 30), st.integers(1, 40), st.integers(0, 99))
def test_each_epoch_sees_each_example_once_and_a_seed_repeats(m, size, seed):
    first, again = (list(idle(m, epochs=2, batch_size=size, seed=seed)) for _ in range(2))
    for epoch in (0, 1):
        assert sorted(i for s in first if s.epoch == epoch for i in s.batch) == list(range(m))
    assert [s.batch.tolist() for s in first] == [s.batch.tolist() for s in again]


def test_the_rate_decays():
    w, update = np.zeros(1), descend(1, decay=1)
    for _ in range(3):
        update([w], [np.array([6.0])])
    assert_allclose(w, -(6 + 3 + 2))


def test_adam_follows_kingma_and_bas_algorithm():
    w, update = np.zeros(2), adam(0.1)
    expected, m, v = np.zeros(2), 0, 0
    for t, g in enumerate(np.array([[1.0, -200], [3, 50], [-2, 1]]), 1):
        update([w], [g.copy()])
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
        expected -= 0.1 * m / (1 - 0.9**t) / np.sqrt(v / (1 - 0.999**t))
    assert_allclose(w, expected, atol=1e-6)


def test_soft_threshold_makes_exact_zeros():
    assert soft_threshold(np.array([-3, -0.5, 0.2, 2]), 1).tolist() == [-2, 0, 0, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: descend(-1), "rate was -1; expected a number above 0"),
        (lambda: descend_rows(0), "rate was 0"),
        (lambda: adam(0.1, beta1=1), "beta1 was 1; expected a share below 1"),
        (lambda: adam(0.1, beta2=-1), "beta2 was -1"),
        (lambda: weight_decay(descend(1), 2), "share was 2"),
        (lambda: weight_decay(descend(1), 0.1, every=0), "every was 0"),
        (lambda: momentum([1], l1=-1), "l1 was -1"),
        (lambda: next(idle(0)), "m was 0"),  # this would never end
        (lambda: next(idle(3, epochs=-1)), "epochs was -1"),
        (lambda: next(idle(3, batch_size=0.5)), "batch_size was 0.5"),
        (lambda: next(idle(3, seed="a")), "seed was 'a'"),
        (lambda: next(epoch_costs(idle(3), 0)), "m was 0"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
