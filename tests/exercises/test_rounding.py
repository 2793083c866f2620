"""A practice problem accepts what honest rounding gives, and little else."""

import math
import re
from functools import partial, reduce

import numpy as np
import pytest

from lecture6 import problem, problems

SEEDS = [pytest.param(20, id="20"), pytest.param(300, id="300", marks=pytest.mark.slow)]


def sigma(r, z):
    return r(1 / (1 + r(math.exp(-z))))


def softmax(r, z, k):
    terms = [r(math.exp(score)) for score in z]
    return r(terms[int(k)] / sum(terms))


def of_label(p, y):
    return p if y else 1 - p


def odds_after_a_word(r, p, w, more):
    odds = r(r(p / (1 - p)) * r(math.exp(w * more)))
    return odds / (1 + odds)


def sgd_update(r, w, b, x, y, rate):
    step = r(rate * (sigma(r, w * x + b) - y))
    return [w - r(step * x), b - step]


def forward_pass(r, *v):
    h = [max(np.dot(v[:2], v[i : i + 2]) + v[i + 2], 0) for i in (2, 5)]
    return sigma(r, np.dot(h, v[8:10]) + v[10])


def neural_next_word(r, *v):
    h = r(math.tanh(np.dot(v[:4], v[4:8])))
    return softmax(r, [r(h * weight) for weight in v[8:]], 0)


def f1_score(r, tp, fp, fn, tn):
    P, R = r(tp / (tp + fp)), r(tp / (tp + fn))
    return r(2 * P * R) / (P + R)


# Each kind as a student works it, with `r` rounding every step, from the numbers in its task.
WORKED = {
    "class_probability": lambda r, *v: of_label(sigma(r, np.dot(v[:2], v[3:5]) + v[2]), v[5]),
    "log_odds": lambda r, p: math.log(r(p / (1 - p))),
    "odds_after_a_word": odds_after_a_word,
    "loss_of_a_score": lambda r, z, y: -math.log(of_label(sigma(r, z), y)),
    "mean_cross_entropy": lambda r, *v: -np.mean(r(np.log(list(map(of_label, v[:3], v[3:]))))),
    "weight_derivative": lambda r, *v: (sigma(r, np.dot(v[:2], v[3:5]) + v[2]) - v[5]) * v[3],
    "sgd_update": sgd_update,
    "softmax_probability": lambda r, *v: softmax(r, v[3:6], v[6]),
    "softmax_loss": lambda r, *v: -math.log(softmax(r, v[3:6], v[6])),
    "forward_pass": forward_pass,
    "backward_pass": lambda r, x, h, v, p, y: r((p - y) * v * (1 - h * h)) * x,
    "sentence_probability": lambda r, *v: reduce(
        lambda a, b: r(a * b), r(np.divide(v[1::2], v[::2]))
    ),
    "kneser_ney_probability": lambda r, pair, total, kinds, before, bigrams, d: (
        r((pair - d) / total) + r(r(d * kinds / total) * r(before / bigrams))
    ),
    "perplexity_of_tokens": lambda r, *p: math.exp(r(-np.mean(r(np.log(p))))),
    "neural_next_word": neural_next_word,
    "f1_score": f1_score,
}


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("kind", WORKED)
def test_rounding_each_step_to_three_or_four_places_is_right(kind, seeds):
    for exercise in (problem(kind, seed) for seed in range(seeds)):
        found = re.findall(r"-?[0-9]+(?:\.[0-9]+)?", exercise.task.replace("−", "-"))
        for places in (3, 4):
            result = WORKED[kind](partial(np.round, decimals=places), *map(float, found))
            for given in (result, np.round(result, exercise.places)):
                assert exercise.judge(given).passed, (exercise.task, places)


def test_the_workings_own_last_step_can_be_typed():
    for exercise in (problem("softmax_loss", seed) for seed in range(100)):
        p = re.search(r"L = −ln ([\d.]+)", exercise.working)[1]
        assert exercise.judge_typed(f"-log({p})").passed


def test_where_nothing_is_rounded_on_the_way_the_last_place_counts():
    exercise = problem("likelihood_of_labels", 14)
    assert exercise.value == pytest.approx(0.007)
    assert [exercise.judge(x).passed for x in (0.006, 0.007, 0.008)] == [False, True, False]
    score = problem("linear_score", 0)
    assert not score.judge(score.value + 0.01).passed


@pytest.mark.parametrize("seeds", [3, pytest.param(100, marks=pytest.mark.slow)])
def test_no_slip_is_within_what_is_accepted(seeds):
    for exercise in (problem(kind, seed) for kind in problems() for seed in range(seeds)):
        for _, wrong in exercise.wrong_values() if hasattr(exercise, "leeway") else ():
            assert abs(np.subtract(wrong, exercise.value)).max() > 2 * exercise.leeway
            assert not exercise.judge(np.round(wrong, exercise.places)).passed
