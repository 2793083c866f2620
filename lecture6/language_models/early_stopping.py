"""Long training: it shows progress, stops when the dev text stops improving, and keeps the best."""

import warnings
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from tqdm import tqdm

from lecture6.sgd import Step, Theta

AVERAGE_EVERY = 8  # updates
REMEDY = "Use a smaller rate."


def train(
    steps: Iterator[Step],
    theta: Theta,
    measure: Callable[[Theta], float],
    updates: int,
    progress: bool,
) -> None:
    """Drive `steps` in rounds of `updates`, and leave in θ the weights that `measure` liked best.

    It stops once two rounds running gain less than 0.2%. Short rounds get about 300 updates,
    since a network can sit on a plateau for a while before it finds a pattern.
    """
    patience = max(2, 320 // updates)
    best = [values.copy() for values in theta]
    first = latest = lowest = np.inf
    bar = tqdm(unit=" words", unit_scale=True, delay=5, disable=not progress)
    try:
        first = latest = lowest = measure(theta)
        misses = 0
        while misses < patience and (mean := mean_weights(islice(steps, updates), theta, bar)):
            latest = measure(mean)
            bar.set_postfix_str(f"perplexity {latest:.1f}", refresh=False)
            misses = 0 if latest < 0.998 * lowest else misses + 1
            if latest < lowest:
                best, lowest = mean, latest
    except KeyboardInterrupt:
        if lowest == first and all(np.isfinite(values).all() for values in theta):
            best = theta  # no round has ended well yet, so the newest weights are all there is
        warnings.warn("Training was interrupted; the model keeps what it learned.", stacklevel=3)
        return
    finally:
        bar.close()
        for values, kept in zip(theta, best, strict=True):
            values[...] = kept
    if lowest == first and not latest <= first:
        warnings.warn(
            f"Training diverged, or the text is too short to learn from: the perplexity rose from "
            f"{first:.4g} to {latest:.4g}, so the model keeps its starting weights. {REMEDY}",
            stacklevel=3,
        )


def mean_weights(steps: Iterator[Step], theta: Theta, bar: tqdm) -> Theta:
    """Take the steps, and return a mean of θ along the way; [] if there were none left.

    SGD's weights jitter round a good place, and their mean lies nearer to it. The nth sample
    counts n times, since later weights have learned more.
    """
    total = [np.zeros_like(values) for values in theta]
    samples = t = 0
    for t, step in enumerate(steps, 1):
        if not np.isfinite(step.cost):
            raise ValueError(f"Training diverged: the cost is no longer finite. {REMEDY}")
        bar.update(len(step.batch))
        if t % AVERAGE_EVERY == 0:
            samples += 1
            for running, values in zip(total, theta, strict=True):
                running += samples * values
    if not samples:
        return [values.copy() for values in theta] if t else []
    return [running / sum(range(samples + 1)) for running in total]
