"""Timing rivals in turn, so that whatever else the machine does falls on all of them."""

import gc
import time
from collections.abc import Callable, Sequence

import numpy as np


def interleaved(*rivals: Callable[[], object], rounds: int = 7) -> list[np.ndarray]:
    """Each rival's seconds in each round, after one round to warm up."""
    seconds = np.zeros((len(rivals), rounds + 1))
    for turn in range(rounds + 1):
        for place, rival in enumerate(rivals):
            gc.collect()
            time.sleep(0.2)  # the last rival's threads spin for a while before they sleep
            start = time.perf_counter()
            rival()
            seconds[place, turn] = time.perf_counter() - start
    return list(seconds[:, 1:])


def spread(values: Sequence[float] | np.ndarray, unit: str) -> str:
    """The median, and in brackets the least and the greatest."""
    places = 0 if np.median(values) >= 100 else 1 if np.median(values) >= 3 else 2
    least, median, greatest = (f"{v:,.{places}f}" for v in np.percentile(values, [0, 50, 100]))
    return f"{median} {unit} ({least}–{greatest})"


def row(*cells: str) -> str:
    """A row of the table: work, ours, against, result, target."""
    return f"| {' | '.join(cells)} |"


def speed_row(work: str, ours: np.ndarray, peer: str, theirs: np.ndarray, target: str) -> str:
    """A row that compares two sets of seconds."""
    ratio = f"{np.median(theirs) / np.median(ours):,.2f} × as fast"
    return row(
        work, spread(1e3 * ours, "ms"), f"{peer} {spread(1e3 * theirs, 'ms')}", ratio, target
    )
