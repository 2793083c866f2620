"""A gradient measured by nudging, to check one that was worked out by hand."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lecture6._support.inputs import Array, as_floats, check_number


def finite_differences(f: Callable[[Array], float], at: ArrayLike, h: float = 1e-6) -> Array:
    """(f(θ + h) − f(θ − h)) / 2h, for each entry of θ = `at` in turn. Same shape as `at`."""
    theta = _starting_point(at, h)
    gradient = np.zeros_like(theta)
    for index in np.ndindex(theta.shape):
        nudge = np.zeros_like(theta)
        nudge[index] = h
        gradient[index] = (_value(f, theta + nudge) - _value(f, theta - nudge)) / (2 * h)
    return gradient


def _starting_point(at: ArrayLike, h: float) -> Array:
    check_number("h", h, above=True)
    theta = as_floats(at, "at").astype(np.float64)  # float32 would round the nudge away
    if not np.isfinite(theta).all():
        raise ValueError("at holds NaN or infinity; expected finite numbers.")
    if (theta + h == theta).any():
        raise ValueError(f"h was {h!r}, which rounds away beside {abs(theta).max():g}. Raise it.")
    return theta


def _value(f: Callable[[Array], float], theta: Array) -> float:
    if not callable(f):
        raise ValueError(f"f was {repr(f)[:60]}; expected a function, such as loss, not loss(w).")
    value = np.asarray(f(theta))
    if value.size != 1 or value.dtype.kind not in "biuf" or not np.isfinite(value):
        raise ValueError(f"f returned {str(value)[:60]}; expected one finite number, as a loss is.")
    return float(value.item())
