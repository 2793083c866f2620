"""Lesson 3's practice problems, each solved from the numbers in its task, in their order."""

from scipy import stats
from sklearn import metrics

from tests.exercises.solved_problems.shared import loss

SOLVED = {
    "loss_as_a_logarithm": lambda a, b, c, d, *y: -stats.bernoulli.logpmf(y, [a / b, c / d]).sum(),
    "likelihood_of_labels": lambda *v: stats.bernoulli.pmf(v[3:], v[:3]).prod(),
    "loss_of_a_score": loss,
    "mean_cross_entropy": lambda *v: metrics.log_loss(v[3:], v[:3]),
}
