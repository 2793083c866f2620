"""The one loop and its update rules."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lecture6.classifiers.logistic import logistic_cost_and_gradient
from lecture6.sgd import epoch_costs, sgd
from lecture6.updates import Rows, adam, descend, soft_threshold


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


def test_decay_and_rows():
    table, update = np.zeros((3, 1)), descend(1, decay=1)
    for _ in range(3):
        update([table], [Rows(np.array([2]), np.array([[6.0]]))])
    assert_allclose(table.ravel(), [0, 0, -(6 + 3 + 2)])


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


def test_a_bad_rate_is_named():
    with pytest.raises(ValueError, match=r"rate was -1; expected a number above 0"):
        descend(-1)
