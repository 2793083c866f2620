"""Activations and losses, against worked values, SciPy and finite differences."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose
from scipy import special

import lecture6 as l6
from lecture6.activations import ACTIVATIONS

scores = arrays(float, (4, 3), elements=st.floats(-1000, 1000))


def test_sigmoid_known_values():
    assert l6.sigmoid(3) == pytest.approx(0.9525741268224334, rel=1e-15)
    assert l6.sigmoid([-1000, 1000]).tolist() == [0, 1]


def test_jurafsky_and_martins_examples():
    z = np.dot([2.5, -5, -1.2, 0.5, 2, 0.7], [3, 2, 1, 3, 0, 4.19]) + 0.1
    assert_allclose([z, l6.sigmoid(z)], [0.833, 0.696989], atol=1e-6)
    for y, loss in [(1, 0.360986), (0, 1.193986)]:
        assert l6.binary_cross_entropy(l6.sigmoid(z), y) == pytest.approx(loss, abs=1e-6)
        assert l6.binary_cross_entropy_with_logits(z, y) == pytest.approx(loss, abs=1e-6)
    expected = [0.054825, 0.090392, 0.006714, 0.099898, 0.738155, 0.010016]
    assert_allclose(l6.softmax([0.6, 1.1, -1.5, 1.2, 3.2, -1.1]), expected, atol=1e-6)


def test_softmax_edges():
    assert_allclose(l6.softmax([1000, 1001, -np.inf]), [0.268941, 0.731059, 0], atol=1e-6)
    assert_allclose(l6.softmax(np.uint8([1, 3])), [0.119203, 0.880797], atol=1e-6)
    for function in (l6.softmax, l6.log_softmax):
        with pytest.raises(ValueError, match="no class is possible"):
            function([[0, 1], [-np.inf, -np.inf]])


@pytest.mark.parametrize("z", [20, 800])
def test_the_loss_of_a_large_float32_score_is_that_score(z):
    assert l6.binary_cross_entropy_with_logits(np.float32([z]), [0]) == pytest.approx(z)


@pytest.mark.parametrize(
    ("p", "y", "cost"),
    [
        ([0.9, 0.2], [1, 0], 0.164252),
        ([[0.9], [0.2], [0.7]], [1, 0, 1], 0.228393),
        ([0.9, 0.2, 0.7], [[True], [False], [True]], 0.228393),
        ([0, 1], [0, 1], 0),
        ([0], [1], np.inf),
    ],
)
def test_cost_known_values(p, y, cost):
    assert l6.binary_cross_entropy(p, y) == pytest.approx(cost, abs=1e-6)


@given(scores, st.sampled_from([0, 1, -1]))
def test_formulas_agree_with_scipy(Z, axis):
    assert_allclose(l6.sigmoid(Z), special.expit(Z), atol=1e-300)
    assert_allclose(l6.softmax(Z, axis), special.softmax(Z, axis))
    assert_allclose(l6.log_softmax(Z, axis), special.log_softmax(Z, axis), atol=1e-12)
    y = np.array([0, 2, 1, 1])
    expected = np.mean(special.logsumexp(Z, axis=1) - Z[np.arange(4), y])
    assert l6.cross_entropy_with_logits(Z, y) == pytest.approx(expected, abs=1e-9)
    expected = -np.mean(special.log_expit(Z[:, 0] * [-1, -1, 1, 1]))
    assert l6.binary_cross_entropy_with_logits(Z[:, 0], y == 1) == pytest.approx(expected)


@pytest.mark.parametrize("dtype", [np.float32, np.float16, np.int8, np.uint8, int, bool])
def test_every_kind_of_number_gives_the_same_result(dtype):
    z = np.array([0, 1, 100]).astype(dtype)
    for function in (l6.sigmoid, l6.tanh, l6.hard_tanh, l6.relu, l6.softmax, l6.log_softmax):
        assert_allclose(function(z), function(z.astype(float)), atol=1e-6)
        assert function(z).dtype == (np.float32 if dtype is np.float32 else np.float64)


def test_the_callers_scores_are_left_alone():
    Z = np.array([[1.0, 2], [4, 3]])
    l6.softmax(Z), l6.log_softmax(Z), l6.cross_entropy_with_logits(Z, [0, 1])
    assert Z.tolist() == [[1, 2], [4, 3]]


@pytest.mark.parametrize("p", [5e-324, 1e-20, 0.3, 0.5, 1 - 1e-15])
def test_the_loss_of_a_probability_is_exact_near_both_ends(p):
    assert l6.binary_cross_entropy(p, 1) == pytest.approx(-np.log(p), rel=1e-13, abs=1e-320)
    assert l6.binary_cross_entropy(p, 0) == pytest.approx(-np.log1p(-p), rel=1e-13, abs=1e-320)


def test_the_reading_order_names_real_files():
    files = re.findall(r"\S+\.py", l6.__doc__)
    assert len(files) > 5
    assert [file for file in files if not (Path(l6.__file__).parent / file).is_file()] == []


def test_the_other_activations():
    z = np.array([-1000, -0.5, 0, 2])
    assert l6.relu(z).tolist() == [0, 0, 0, 2]
    assert l6.hard_tanh(z).tolist() == [-1, -0.5, 0, 1]
    assert_allclose(l6.tanh(z), 2 * special.expit(2 * z) - 1)


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_derivatives_match_finite_differences(name):
    g, derivative = ACTIVATIONS[name]
    z = np.array([-2.5, -0.4, 0.3, 1.7])
    assert_allclose(derivative(g(z)), l6.finite_differences(lambda z: g(z).sum(), z), atol=1e-8)


def test_finite_differences_at_integers():
    assert_allclose(l6.finite_differences(lambda w: (w**2).sum(), np.array([3, -2])), [6, -4])


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (l6.sigmoid, ["3"], "z must hold real numbers"),
        (l6.sigmoid, [None], "z must hold real numbers"),
        (l6.softmax, [[]], r"z has shape \(0,\)"),
        (l6.softmax, [[np.nan, 1]], "z holds NaN"),
        (l6.softmax, [[1, 2], 1], "axis was 1"),
        (l6.log_softmax, [[1, 2], None], "axis was None"),
        (l6.finite_differences, [np.sum, [1], 0], "h was 0; expected a number above 0"),
        (l6.finite_differences, [np.sum, [1e12]], r"rounds away beside 1e\+12"),
        (l6.finite_differences, [np.sum, [np.nan]], "at holds NaN"),
        (l6.finite_differences, [np.sum, ["1"]], "at must hold real numbers"),
        (l6.finite_differences, [0.7, [1]], "f was 0.7; expected a function"),
        (l6.finite_differences, [np.square, [1, 2]], "expected one finite number"),
        (l6.finite_differences, [lambda w: None, [1]], "f returned None"),
        (l6.finite_differences, [lambda w: np.inf, [1]], "f returned inf"),
        (l6.binary_cross_entropy, [[0.5, 0.5], [1]], r"y has shape \(1,\); expected \(2,\)"),
        (l6.binary_cross_entropy, [[2.0], [1]], "with_logits"),
        (l6.binary_cross_entropy, [[], []], "p is empty"),
        (l6.binary_cross_entropy_with_logits, [[1, 2], [-1, 1]], "y holds -1"),
        (l6.binary_cross_entropy_with_logits, [[np.nan], [1]], "z holds NaN"),
        (l6.cross_entropy_with_logits, [[[1, 2]], [2]], "from 0 to 1"),
        (l6.cross_entropy_with_logits, [[1, 2], [0]], r"Z has shape \(2,\)"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
