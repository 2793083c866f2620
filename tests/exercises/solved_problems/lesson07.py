"""Lesson 7's practice problems, each solved from the numbers in its task, in their order."""

import numpy as np
from scipy import special
from scipy.special import expit

from tests.exercises.solved_problems.shared import derivative, loss, sizes


def forward_pass(*v):
    W1, b1 = np.array([v[2:4], v[5:7]]).T, np.array([v[4], v[7]])
    return expit((np.array(v[:2]) @ W1 + b1).clip(0) @ v[8:10] + v[10])


def backward_pass(x, h, v, p, y):
    rest = special.logit(p) - v * h
    return derivative(lambda w: loss(v * np.tanh(np.arctanh(h) + w * x) + rest, y), 0)


def vanishing_gradient(layers, w, h):
    def chain(value):
        for _ in range(int(layers)):
            value = expit(w * (value - h) + special.logit(h))
        return value

    return derivative(chain, h)


def layer_shapes(m, inputs, first, second, K):
    W = np.ones((int(first), int(second)))
    return [*W.shape, *(np.ones((int(m), int(first))) @ W).shape]


SOLVED = {
    "forward_pass": forward_pass,
    "backward_pass": backward_pass,
    "vanishing_gradient": vanishing_gradient,
    "layer_shapes": layer_shapes,
    "network_parameters": lambda n, h, K: sizes((n, h), [h], (h, K), [K]),
}
