"""What more than one lesson's problems are solved with."""

import numpy as np
from scipy import stats
from scipy.special import expit


def derivative(f, at):
    return (f(at + 1e-6) - f(at - 1e-6)) / 2e-6


def loss(z, y):
    return -stats.bernoulli.logpmf(y, expit(z))


def sizes(*shapes):
    return sum(np.empty(np.array(shape, int)).size for shape in shapes)
