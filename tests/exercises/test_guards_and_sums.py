"""Two mistakes that are named in any exercise, an instructor's too."""

import math

import numpy as np
import pytest

from lecture6 import check, sigmoid
from lecture6.authoring import Code

EPSILON = 1e-3


def own(solution):
    def cases(rng):
        return [(rng.uniform(0.01, 1, (m, 3)),) for m in (1, 2, 4, 7)]

    return Code(name="own", task="", solution=solution, cases=cases)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("perplexity", lambda p: np.exp(-np.log(p + 1e-3).mean())),
        ("perplexity", lambda p, eps=1e-4: np.exp(-np.log(p + eps).mean())),
        (
            "perplexity",
            lambda p: math.exp(-sum(np.log([q + EPSILON for q in p + 0 * EPSILON])) / len(p)),
        ),
        ("loss_from_scores", lambda z, y: -np.log(sigmoid(np.where(y, z, -z)) + 1e-12)),
        (own(lambda P: np.log(P).sum(axis=1)), lambda P: np.log(P + 1e-4).sum(axis=1)),
    ],
)
def test_an_epsilon_inside_a_logarithm_is_named(exercise, answer):
    assert check(exercise, answer).mistake == "large_epsilon"


def test_an_epsilon_is_not_blamed_for_another_mistake():
    card = check("perplexity", lambda p: 3 + np.exp(-np.log(p + 1e-3).mean()))
    assert card.verdict == "wrong" and card.mistake is None


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("perplexity", lambda p: np.exp(-np.log(p) / len(p))),
        (own(lambda P: P.mean()), lambda P: P / P.size),
        (own(lambda P: P.mean(axis=0)), lambda P: P / len(P)),
        (
            "logistic_gradient",
            lambda X, y, w, b: (X.T * (e := sigmoid(X @ w + b) - y) / len(y), e / len(y)),
        ),
    ],
)
def test_a_mean_that_is_divided_and_never_summed_is_named(exercise, answer):
    assert "never add them up" in check(exercise, answer).message
