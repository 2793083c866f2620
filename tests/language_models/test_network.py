import numpy as np
import pytest
from scipy.special import log_softmax

from lecture6 import finite_differences
from lecture6.language_models import network
from lecture6.updates import Rows

V = 6
X = np.array([[5, 5, 0], [0, 0, 0], [1, 0, 1], [5, 5, 0]])  # words repeat within and across rows
y = np.array([0, 3, 4, 2])
SIZES = [(4, 2), (4, None), (None, 2), (None, None)]  # hidden, embedding


def some_weights(h, d):
    rng = np.random.default_rng(0)
    return {name: rng.normal(size=shape) for name, shape in network.shapes(3, V, h, d).items()}


def dense(slope, shape):
    if not isinstance(slope, Rows):
        return slope
    whole = np.zeros(shape)
    whole[slope.numbers] = slope.slopes
    return whole


@pytest.mark.parametrize(("h", "d"), SIZES)
def test_picking_rows_equals_multiplying_one_hot_matrices(h, d):
    w = some_weights(h, d)
    x = np.hstack([np.eye(V)[words] @ w.get("E", np.eye(V)) for words in X.T])
    hidden = np.tanh(x @ w["W1"] + w["b1"]) if h else x
    log_p = log_softmax((hidden @ w["W2"] + w["b2"])[:, :-1], axis=1)
    cost = network.cost_and_gradient(w, X, y, "tanh")[0]
    assert cost == pytest.approx(-log_p[range(4), y].mean())
    P = network.distributions(w, X, "tanh")
    assert P[:, :-1] == pytest.approx(np.exp(log_p))
    assert not P[:, -1].any()
    assert network.probabilities(w, X, y, "tanh") == pytest.approx(np.exp(log_p[range(4), y]))


@pytest.mark.parametrize("dropout", [0, 0.4])
@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize(("h", "d"), SIZES)
def test_every_gradient_matches_finite_differences(h, d, activation, dropout):
    weights, mask = some_weights(h, d), network.dropout_masks(dropout, 0)
    rest = X, y, activation, mask(4, 3 * (d or 0)), mask(4, h or 0)
    slopes = network.cost_and_gradient(weights, *rest)[1]
    for (name, values), slope in zip(weights.items(), slopes, strict=True):
        measured = finite_differences(
            lambda at, name=name: network.cost_and_gradient({**weights, name: at}, *rest)[0], values
        )
        assert dense(slope, values.shape) == pytest.approx(measured, abs=1e-7)


def test_a_repeated_word_adds_its_slopes():
    slope = network.add_rows(np.array([0, 0, 2]), np.array([[1.0], [2], [4]]))
    assert dense(slope, (3, 1)).ravel().tolist() == [3, 0, 4]


def test_parameter_counts():
    assert network.count_parameters(3, 10_000, 300) == 12_010_300
    assert network.count_parameters(3, 10_000, 300, 50) == 500_000 + 45_300 + 3_010_000
    assert network.count_parameters(2, 10, None) == 210


def test_dropout_silences_its_share_and_keeps_the_mean():
    mask = network.dropout_masks(0.2, 0)(300, 300)
    assert (mask == 0).mean() == pytest.approx(0.2, abs=0.01)
    assert mask.mean() == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(("h", "d"), SIZES)
def test_float32_stays_float32(h, d):
    weights, mask = (
        network.random_weights(network.shapes(3, V, h, d), y, 0),
        network.dropout_masks(0.1, 0),
    )
    kept = mask(4, 3 * (d or 0)), mask(4, h or 0)
    for slope in network.cost_and_gradient(weights, X, y, "tanh", *kept)[1]:
        assert getattr(slope, "slopes", slope).dtype == np.float32
