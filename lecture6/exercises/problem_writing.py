"""What the practice problems are written with."""

import ast
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from lecture6.exercises.kinds import Exercise, Number, Option, Prediction
from lecture6.exercises.mistakes import Entry, Mistake, mistakes_in, source_of
from lecture6.exercises.outcomes import flattened
from lecture6.exercises.variants import Pick, shuffled

# What the task says, and how far from the answer and from each other the mistakes are kept.
_PRECISION = {
    0: ("", 0.01),
    2: (" Give two decimal places.", 0.015),
    3: (" Give three decimal places.", 0.0015),
    4: (" Give four decimal places.", 0.00015),
}


class Kind(NamedTuple):
    """A kind of problem, which `make` draws."""

    make: Callable[[Pick], Any]  # gives some sort of exercise
    section: str  # the heading that teaches it
    skills: Sequence[str]  # a paper asks none of them three times
    core: bool = True  # whether its section is in the lesson's core
    by_hand: bool = False  # whether some of its numbers need no calculator
    lesson: int = 0


def kind(section: str, *skills: str, **flags: Any) -> Callable[[Callable[[Pick], Exercise]], Kind]:
    """A decorator that turns a function of `pick` into a `Kind`."""
    return lambda make: Kind(make, section, skills, **flags)


class Unworked(float):
    """A number that keeps its `formula`, such as ln 3, for the key of a no-calculator paper."""

    formula: str


def unworked(formula: str, value: float) -> Unworked:
    """The value, as someone with no calculator would leave it."""
    number = Unworked(value)
    number.formula = formula
    return number


@dataclass(kw_only=True)
class Calculation(Number):
    """A number that is right within `leeway`, or when it is cut off after `places` decimals."""

    question: str  # the task, without its advice on decimal places
    places: int
    leeway: float

    def _is_right(self, given: Any) -> bool:
        value, unit = flattened(self.value), 10.0**-self.places
        cut_off = np.trunc((value / unit).round(6)) * unit
        return bool(((abs(given - value) <= self.leeway) | (abs(given - cut_off) < 1e-9)).all())


def calculation(
    title: str,
    task: str,
    value: Any,
    working: str,
    *slips: Mistake,
    places: int = 3,
    gain: float = 0,
    **more: Any,
) -> Calculation:
    """A number to work out. With `places=0` the answer is exact.

    A student rounds each step, to as few as three places. `gain` says how many times over those
    errors can reach the answer: −ln p, for instance, magnifies an error in p by 1 / p.
    """
    advice, apart = _PRECISION[places]
    places = places or 3
    leeway = 0.5 * 10.0**-places + 0.55 * gain * 10.0 ** -max(places, 3) + 1e-9
    more |= {"title": title, "value": value, "working": working, "mistakes": slips}
    more |= {"places": places, "leeway": leeway, "tolerance": max(apart, leeway / 2)}
    return Calculation(question=task, task=task + advice, **more)


def choice(pick: Pick, title: str, task: str, listed: Sequence[Entry], right: str) -> Prediction:
    """A multiple-choice question. Each option has an id, its text, and what to say of it."""
    options = {
        letter: Option(text, " ".join(why), None if name == right else name)
        for letter, (name, text, why) in zip("abcdef", shuffled(pick, listed), strict=False)
    }
    return Prediction(title=title, task=task, options=options, guess=False)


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
    # A wrong sign could be undone on any line, so the names say which line is meant.
    names = "Each variable should hold what its name says."
    task = f"This should return {job}. {names} Which line is faulty?\n```\n{code}\n```"
    return Prediction(title="Find the faulty line", task=task, options=options, guess=False)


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


def fraction(value: float, most: int = 100) -> str:
    """The number as a fraction whose denominator is at most `most`, or "" if it is not one."""
    near = Fraction(value).limit_denominator(most)
    exact = math.isclose(near, value, rel_tol=1e-13, abs_tol=1e-14)
    return str(near).replace("-", "−") if exact else ""


def term(value: float) -> str:
    """A number inside a sum or a product, where a negative one needs brackets."""
    return f"({n(value)})" if value < 0 else n(value)


def score_working(w: Sequence[float], x: Sequence[float], b: float) -> str:
    """w·x + b with the numbers in, and its value."""
    products = " + ".join(f"{term(a)} × {term(c)}" for a, c in zip(w, x, strict=True))
    return f"{products} + {term(b)} = {n(dot(w, x) + b)}"
