"""Homework's two kinds of exercise: the lessons' own, less the worked solution."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecture6.exercises.code import Code
from lecture6.exercises.kinds import Number
from lecture6.exercises.mistakes import Mistake
from lecture6.exercises.outcomes import Trial


@dataclass(kw_only=True)
class Function(Code):
    """A function to write. The notebook explains the task, and the card holds no solution."""

    task: str = "Write the function in the cell above, run that cell, and then this one."

    def worked(self) -> str:
        return ""


@dataclass(kw_only=True)
class Question(Number):
    """A number to work out, to three decimal places."""

    name: str = ""
    task: str = "Work out the number in the cell above, run that cell, and then this one."
    tolerance: float = 0.0015  # leaves room for rounding on the way

    def worked(self) -> str:
        return ""


def wrong_type(trial: Trial, parts: Sequence[str]) -> Mistake | None:
    """The right numbers, in a form on which the code that uses them next would fail."""
    if trial.failed:
        return None
    for outcome, wanted in zip(trial.outcomes, trial.wanted, strict=True):
        results = (outcome.value, wanted) if parts else ([outcome.value], [wanted])
        for name, got, right in zip(parts or ["your result"], *results, strict=True):
            for mistake, fault in _type_faults(got, right):
                return Mistake(mistake, f"The numbers are right, but {name} {fault}")
    return None


def _type_faults(got: Any, right: Any) -> Iterator[tuple[str, str]]:
    if isinstance(right, list | tuple):
        for pair in zip(got, right, strict=True):
            yield from _type_faults(*pair)
    elif isinstance(right, np.ndarray) and right.ndim and right.size:
        if isinstance(got, list | tuple):
            yield "not_an_array", f"has a {type(got).__name__} for an array. Use `np.array`."
        elif right.dtype.kind == "i" and np.asarray(got).dtype.kind == "f":
            yield "not_integers", "holds floats, which cannot be indices. Use `.astype(int)`."
