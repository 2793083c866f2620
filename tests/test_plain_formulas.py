"""Each kernel's plain formula and the general or quick version after it give the same result."""

import ast
import inspect
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lecture6 as l6
from lecture6 import losses, updates
from lecture6.classifiers import logistic, mlp, softmax
from lecture6.language_models import counts, network

each_seed = pytest.mark.parametrize("seed", range(5))


def normal(seed, *shapes):
    rng = np.random.default_rng(seed)
    return [rng.normal(size=shape) for shape in shapes]


def labels(seed, K):
    return np.random.default_rng(seed).integers(K, size=7)


def assert_all_close(ours, theirs):
    for one, other in zip(ours, theirs, strict=True):
        assert_allclose(one, other, atol=1e-12, strict=True)


def whole(gradient, shape):
    """A gradient with its rows of zeros written out."""
    if not isinstance(gradient, updates.Rows):
        return gradient
    table = np.zeros(shape)
    table[gradient.numbers] = gradient.slopes
    return table


@pytest.mark.parametrize(
    "plain",
    [
        losses.binary_cross_entropy,
        logistic.logistic_gradient,
        updates.descend,
        softmax.softmax_gradient,
        mlp.one_hidden_layer_gradients,
        counts.add_k,
        network.forward,
    ],
)
def test_the_plain_formula_comes_first_in_its_file(plain):
    body = ast.parse(inspect.getsource(inspect.getmodule(plain))).body
    first = next(node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef))
    assert first.name == plain.__name__


@each_seed
def test_the_sigmoid_and_its_loss(seed):
    [z], y = normal(seed, 7), labels(seed, 2)
    p = 1 / (1 + np.exp(-z))
    assert_allclose(l6.sigmoid(z), p)
    cost = l6.binary_cross_entropy(p, y)
    assert l6.binary_cross_entropy_with_logits(z, y) == pytest.approx(cost)
    assert_all_close(losses.sigmoid_cost_and_error(z, y), [cost, (p - y) / 7])


@each_seed
def test_the_softmax_and_its_loss(seed):
    [Z], y = normal(seed, (7, 4)), labels(seed, 4)
    numerators, denominator, _ = losses.softmax_terms(Z.copy())
    assert_allclose(numerators / denominator[:, None], l6.softmax(Z))
    plain = l6.cross_entropy_with_logits(Z, y), (l6.softmax(Z) - np.eye(4)[y]) / 7
    assert_all_close(losses.softmax_cost_and_error(Z, y), plain)


@each_seed
def test_logistic_regression(seed):
    (X, w), y = normal(seed, (7, 3), 3), labels(seed, 2)
    _, *quick = logistic.logistic_cost_and_gradient(X, y, w, 0.3)
    assert_all_close(quick, logistic.logistic_gradient(X, y, w, 0.3))


@each_seed
def test_softmax_regression(seed):
    (X, W, b), y = normal(seed, (7, 3), (3, 4), 4), labels(seed, 4)
    _, *quick = softmax.softmax_cost_and_gradient(X, y, W, b)
    assert_all_close(quick, softmax.softmax_gradient(X, y, W, b))


@each_seed
def test_descent(seed):
    table, bias, some, db = normal(seed, (5, 2), 2, (2, 2), 2)
    rows = updates.Rows(np.array([3, 0]), some)
    plain, general = [table.copy(), bias.copy()], [table, bias]
    updates.descend(0.3)(plain, [whole(rows, (5, 2)), db])
    updates.descend_rows(0.3)(general, [rows, db])
    assert_all_close(general, plain)


@each_seed
def test_the_mlp(seed):
    (X, *theta), y = normal(seed, (7, 2), (2, 4), 4, (4, 1), 1), labels(seed, 2)
    _, general = mlp.mlp_cost_and_gradient(theta, X, y, "tanh")
    assert_all_close(general, mlp.one_hidden_layer_gradients(theta, X, y))


@each_seed
def test_the_neural_n_gram(seed):
    shapes = network.shapes(3, 6, 4, 2)
    theta = normal(seed, *shapes.values())
    theta[-1][-1] = -np.inf  # <s> never comes next
    weights = dict(zip(shapes, theta, strict=True))
    X, y = np.random.default_rng(seed).integers(6, size=(7, 3)), labels(seed, 5)
    assert_allclose(network.distributions(weights, X, "relu"), network.forward(theta, X)[2])
    _, general = network.cost_and_gradient(weights, X, y, "relu")
    assert_all_close(map(whole, general, shapes.values()), network.backward(theta, X, y))


@each_seed
def test_smoothing(seed):
    # With every outcome seen, the model's last step, down to the uniform distribution, cancels.
    words = ["a", "b", "c", "<unk>"]
    text = [words, *np.random.default_rng(seed).choice(words, (4, 3)).tolist()]
    pairs = Counter(pair for s in text for pair in zip(["<s>", *s], [*s, "</s>"], strict=True))
    add_k = l6.CountNGram(2, "add-k", 1, k=0.5).fit(text)
    kneser_ney = l6.CountNGram(2, "kneser-ney", 1, discount=0.6).fit(text)
    for v in ["<s>", *words]:
        for w in [*words, "</s>"]:
            assert add_k.next_word([v])[w] == pytest.approx(counts.add_k(pairs, v, w, 0.5, 5))
            assert kneser_ney.next_word([v])[w] == pytest.approx(
                counts.kneser_ney(pairs, v, w, 0.6)
            )
