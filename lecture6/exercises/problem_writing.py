"""What the practice problems are written with."""

import ast
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from lecture6.exercises.kinds import Number, Option, Prediction
from lecture6.exercises.mistakes import Mistake, mistakes_in, source_of
from lecture6.exercises.variants import Pick

# What the task says, and a tolerance that leaves room for rounding on the way.
_PRECISION = {
    0: ("", 0.01),
    2: (" Give two decimal places.", 0.015),
    3: (" Give three decimal places.", 0.0015),
    4: (" Give four decimal places.", 0.00015),
}


def calculation(
    title: str, task: str, value: Any, working: str, *slips: Mistake, places: int = 3, **more: Any
) -> Number:
    """A number to work out. With `places=0` the answer is exact."""
    advice, tolerance = _PRECISION[places]
    more |= {"title": title, "value": value, "working": working, "tolerance": tolerance}
    return Number(name="", task=task + advice, mistakes=slips, **more)


def faulty_line(pick: Pick, solution: Callable[..., Any], job: str, faults: str) -> Prediction:
    """Find the faulty line in `solution`. `faults` lists the wrong lines, as for `mistakes_in`."""
    fault = pick(mistakes_in(solution, faults))
    head, *wrong, last = fault.answer.source.splitlines()
    right = ast.unparse(ast.parse(source_of(solution))).splitlines()[1:-1]
    options = {}
    for letter, shown, correct in zip("abcdef", wrong, right, strict=False):
        line = f"`{shown.strip()}`"
        if shown == correct:
            options[letter] = Option(line, "That line has no fault. Try another.", "right_line")
        else:
            options[letter] = Option(line, f"{fault.message} It should be `{correct.strip()}`.")
    code = "\n".join([head, *wrong, last])
    task = f"This should return {job}. Which line is faulty?\n```\n{code}\n```"
    return Prediction(
        name="", title="Find the faulty line", task=task, options=options, guess=False
    )


def sigma(z: float) -> float:
    """σ(z), for one number."""
    return 1 / (1 + math.exp(-z))


def dot(u: Iterable[float], v: Iterable[float]) -> float:
    """u·v, for two lists."""
    return sum(a * b for a, b in zip(u, v, strict=True))


def n(value: Any) -> str:
    """A number or a list as a student would write it, to at most four decimal places."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(n, value))}]"
    return f"{value:z.4f}".rstrip("0").rstrip(".").replace("-", "−")


def term(value: float) -> str:
    """A number inside a sum or a product, where a negative one needs brackets."""
    return f"({n(value)})" if value < 0 else n(value)


def score_working(w: Sequence[float], x: Sequence[float], b: float) -> str:
    """w·x + b with the numbers in, and its value."""
    products = " + ".join(f"{term(a)} × {term(c)}" for a, c in zip(w, x, strict=True))
    return f"{products} + {term(b)} = {n(dot(w, x) + b)}"
