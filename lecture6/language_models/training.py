"""Long training: it shows progress, stops when the dev text stops improving, and keeps the best."""

import warnings
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from tqdm import tqdm

from lecture6.sgd import Step, Theta

AVERAGE_EVERY = 8  # updates


def train(
    steps: Iterator[Step],
    theta: Theta,
    measure: Callable[[Theta], float],
    updates: int,
    progress: bool,
) -> None:
    """Drive `steps` in rounds of `updates`, and leave in θ the weights that `measure` liked best.

    SGD's weights jitter round a good place, and their mean over a round lies nearer to it, so
    the mean is what we measure and keep (Polyak and Juditsky 1992).
    """
    best, lowest = [values.copy() for values in theta], np.inf
    first = latest = np.inf
    bar = tqdm(unit=" words", unit_scale=True, delay=2, disable=not progress)
    try:
        first = latest = lowest = measure(theta)
        misses = 0
        while misses < 2 and (mean := _mean_weights(islice(steps, updates), theta, bar)):
            latest = measure(mean)
            bar.set_postfix_str(f"perplexity {latest:.1f}", refresh=False)
            misses = 0 if latest < 0.998 * lowest else misses + 1
            if latest < lowest:
                best, lowest = mean, latest
    except KeyboardInterrupt:
        if lowest == first and all(np.isfinite(values).all() for values in theta):
            best = theta  # no round has ended yet, so the newest weights are all that there is
        warnings.warn(
            "Training was interrupted; the model keeps what it had learned.", stacklevel=3
        )
        return
    finally:
        bar.close()
        for values, kept in zip(theta, best, strict=True):
            values[...] = kept
    if lowest == first and not latest <= first:
        warnings.warn(
            f"Training diverged: the perplexity rose from {first:.4g} to {latest:.4g}, so the "
            "model keeps its starting weights. Use a smaller rate, or more text.",
            stacklevel=3,
        )


def _mean_weights(steps: Iterator[Step], theta: Theta, bar: tqdm) -> Theta:
    """Take the steps, and return the mean of θ along the way; [] if there were none left."""
    total, samples = [np.zeros_like(values) for values in theta], 0
    for t, step in enumerate(steps):
        if not np.isfinite(step.cost):
            raise ValueError("Training diverged: the cost is no longer finite. Use a smaller rate.")
        bar.update(len(step.batch))
        if t % AVERAGE_EVERY == 0:
            samples += 1
            for running, values in zip(total, theta, strict=True):
                running += values
    return [running / samples for running in total] if samples else []
