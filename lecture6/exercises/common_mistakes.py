"""Kinds of mistake that can be made in any exercise, recognised from results alone.

A kind is named only if it explains every case, because a false diagnosis is worse than none.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from typing import Any

import numpy as np

from lecture6.exercises.mistakes import Mistake, both
from lecture6.exercises.outcomes import (
    Case,
    Outcome,
    Trial,
    attempt,
    flattened,
    numbers,
    same,
    show,
)

_IMPORTS = {"np": "import numpy as np", "math": "import math", "l6": "import lecture6 as l6"}

SIGN = Mistake("sign", "The magnitude is right and the sign is wrong. Check each minus sign.")
SUMMED = Mistake(
    "sum_for_mean",
    "Your result is too large by a factor of m, the number of examples, as when a sum stands in "
    "place of a mean.",
)
DIVIDED = Mistake("extra_mean", "You divide by the number of examples once too often.")
TRANSPOSED = Mistake(
    "transposed", "Your result is transposed. Check the order of each product, and each `.T`."
)
WRONG_AXIS = Mistake(
    "wrong_axis", "You work down the columns. Each row is one example: use `axis=1`."
)
BROADCAST = Mistake(
    "broadcast",
    "A column, (m, 1), met a flat array, (m,), and NumPy broadcast them to a matrix. "
    "Print the shapes, and keep both flat.",
)
OVERFLOW = Mistake(
    "overflow",
    "The formula is right on ordinary numbers, but on extreme ones a step overflows to infinity "
    "or underflows to 0. Rearrange it so that no step is huge or tiny.",
)
NO_RETURN = Mistake("no_return", "Your function returns nothing. It needs to end with `return`.")
ONE_NUMBER = Mistake(
    "one_number_only",
    "This works on one number but not on an array. Use NumPy's functions (`np.exp`, `np.log`, "
    "`np.where`) in place of `math`'s and of `if`, or loop over the values.",
)
ON_ARRAYS = Mistake(
    "one_number_only", "It fails on an array. Use `np.exp`, not `math.exp` or `if`."
)
PAST_THE_END = Mistake("past_the_end", "An index runs past the end. Check where your loop stops.")
STRING_FOR_LIST = Mistake("string_for_list", "A string cannot be added to a list. Put it in `[ ]`.")
MINUS_LIST = Mistake(
    "minus_list",
    "In Python, square brackets make a list, and a list cannot be negated. Where the formula has "
    "`-[…]`, write `-(…)`.",
)
ARRAY_IN_IF = Mistake(
    "array_in_if",
    "`if`, `not`, `and`, `or`, `min` and `max` need one value, and here they get a whole array. "
    "Use `np.where`, `np.clip` or `np.maximum`, which work on each element.",
)
CARET = Mistake("caret_for_power", "In Python `^` is not a power. Write `**`, or `np.exp`.")
INTEGERS = Mistake(
    "integer_array",
    "It fails only on whole numbers. An array made like an integer one, as by `np.zeros_like`, "
    "truncates every result to an integer.",
)
SWAPPED = Mistake("swapped", "Both results are right, but they come back in the wrong order.")
NOT_AVERAGED = Mistake("not_averaged", "You return a value for each example; now take their mean.")
NOT_SUMMED = Mistake("not_summed", "You have the terms of the sum, and never add them up.")


def factors(logs: bool) -> dict[float, Mistake]:
    """Constant factors that have a name. `logs` says that the result is a logarithm."""
    advice = "Your logarithm has base {}. Ours are natural: `np.log`."
    bases = {1 / math.log(b): Mistake("log_base", advice.format(b)) for b in (2, 10) if logs}
    return {-1.0: SIGN} | bases


def from_values(
    got: Sequence[Any], wanted: Sequence[Any], sizes: Sequence[int], logs: bool
) -> Mistake | None:
    """How each of `got` differs from each of `wanted`, if all differ in the same simple way.

    `sizes` gives each case's number of examples, and `logs` says that the formula has a logarithm.
    """
    have, want = [numbers(v) for v in got], [numbers(v) for v in wanted]
    if any(v is None for v in have + want):
        return None

    def explains(changed: Iterable[Any]) -> bool:
        return all(map(same, have, changed))

    for factor, mistake in factors(logs).items():
        if explains(w * factor for w in want):
            return mistake
    if len(set(sizes)) > 1:  # otherwise m cannot be told from a constant
        if explains(w * m for w, m in zip(want, sizes, strict=True)):
            return SUMMED
        if explains(w / m for w, m in zip(want, sizes, strict=True)):
            return DIVIDED
        if explains(-w * m for w, m in zip(want, sizes, strict=True)):
            return both(SUMMED, SIGN)
    if explains(w.T for w in want):
        return TRANSPOSED
    pairs = list(zip(have, want, strict=True))
    if all(h.size == w.size and same(h.ravel(), w.ravel()) for h, w in pairs):
        return Mistake("shape", "The numbers are right, but the array has the wrong shape.")
    # Terms that are never added may then go through exp, as in a perplexity: hence the product.
    for combine, mistake in ((np.mean, NOT_AVERAGED), (np.sum, NOT_SUMMED), (np.prod, NOT_SUMMED)):
        for axis in (None, 0, -1):
            if all(h.size and h.ndim > w.ndim and same(combine(h, axis), w) for h, w in pairs):
                return mistake
    if all(
        h.ndim == 2 > w.ndim and h.shape[0] == h.shape[1] == m
        for (h, w), m in zip(pairs, sizes, strict=True)
    ):
        return BROADCAST
    for places in (1, 2, 3, 4):
        if explains(w.round(places) for w in want):
            return Mistake("rounded", "You round the result. Return it whole; round only to print.")
    if len(pairs) > 1 and all(h.size == w.size for h, w in pairs):
        h, w = (np.concatenate([v.ravel() for v in side]) for side in (have, want))
        with np.errstate(all="ignore"):
            factor = float(np.median(h[w != 0] / w[w != 0])) if w.any() else 0
        if 1e-4 < abs(factor) < math.inf and abs(factor - 1) > 1e-3 and same(h, w * factor):
            return Mistake(
                "constant_factor", f"Every result is {show(factor)} times the right one."
            )
    return None


def variations(solution: Callable[..., Any]) -> Iterator[Mistake]:
    """The solution, spoilt in ways that do not depend on what it computes."""

    def down_the_columns(first: Any, *rest: Any) -> Any:
        return np.transpose(solution(np.transpose(first), *rest))

    def with_a_column(first: Any, *rest: Any) -> Any:
        return solution(first[:, None] if first.ndim == 1 else first, *rest)

    def swapped(*case: Any) -> Any:
        result = solution(*case)
        return result[::-1] if isinstance(result, tuple) and len(result) == 2 else None

    yield WRONG_AXIS._replace(answer=down_the_columns)
    yield BROADCAST._replace(answer=with_a_column)
    yield SWAPPED._replace(answer=swapped)


def from_failures(trial: Trial) -> Mistake | None:
    """Kinds that show in how a function fails, not in the numbers that it returns."""
    failed = [(trial.cases[i], trial.outcomes[i]) for i in trial.failed]
    some_passed = len(failed) < len(trial.cases)
    if some_passed and all(overflowed(case, outcome) for case, outcome in failed):
        return OVERFLOW
    errors = [outcome.error for _, outcome in failed]
    if all(isinstance(error, NameError) for error in errors):
        return undefined(getattr(errors[0], "name", None))
    if all(re.match(r"TypeError.*(xor|for \^)", outcome.failure) for _, outcome in failed):
        return CARET
    if some_passed and all(_is_right_in_floats(trial, case) for case, _ in failed):
        return INTEGERS
    if all(isinstance(error, TypeError | ValueError) for error in errors):
        singly = Trial(trial.answer, trial.solution, [(0.3,), (-2.0,), (1.7,)])
        if not singly.failed and all(value is not None for value in singly.wanted):
            return ONE_NUMBER
    return None


def from_errors(trial: Trial) -> Mistake | None:
    """Kinds that an error's own words give away. Any listed mistake says more than these."""
    errors = [trial.outcomes[i].failure for i in trial.failed]
    if all(error.startswith("IndexError") and " out of " in error for error in errors):
        return PAST_THE_END
    if all("concatenate" in error and "str" in error for error in errors):
        return STRING_FOR_LIST
    return None


def from_first_error(trial: Trial) -> Mistake | None:
    """Slips in Python itself. They stop the function, and so hide whatever else is wrong."""
    failure = trial.outcomes[trial.failed[0]].failure
    if "unary -: 'list'" in failure:
        return MINUS_LIST
    return ARRAY_IN_IF if "truth value of an array" in failure else None


def undefined(name: str | None) -> Mistake:
    """Advice on a name that Python does not know. It repeats the name only if it is a known one."""
    if name in _IMPORTS:
        advice = f"`{name}`. Run the notebook's first cell, or `{_IMPORTS[name]}`."
    elif name and len(name) > 2 and name in np.__all__:
        advice = f"`{name}`. Have you set it? If you mean NumPy's, write `np.{name}`."
    elif name in import_module("lecture6").__all__:
        advice = f"`{name}` here. Define it yourself or, in a lesson, use `l6.{name}`."
    else:
        advice = "one of your names. Is it misspelt, or in a cell that you have not run?"
    return Mistake("undefined_name", f"Python does not know {advice}")


def changed_input(name: str, argument: Any) -> Mistake:
    """Advice for a function that gives the right result, and changes its argument `name`."""
    message = f"The result is right, but your function changes `{name}`, which the caller needs. "
    if isinstance(argument, np.ndarray):
        message += f"`{name} -= …`, `{name} /= …` and `{name}[i] = …` all work in place. "
    return Mistake("changed_input", f"{message}Start with `{name} = {name}.copy()`.")


def overflowed(case: Case, outcome: Outcome) -> bool:
    """Whether an extreme case ended in infinity, NaN or an arithmetic error."""
    return _blew_up(outcome) and is_extreme(case)


def _is_right_in_floats(trial: Trial, case: Case) -> bool:
    if not (case and isinstance(case[0], np.ndarray) and case[0].dtype.kind == "i"):
        return False
    floats = attempt(trial.answer, (case[0].astype(float), *case[1:]))
    return not floats.error and same(floats.value, attempt(trial.solution, case).value)


def is_extreme(case: Case) -> bool:
    """Whether exp of a value, or a product of them all, could leave the range of a float."""
    arrays = [array for array in map(numbers, case) if array is not None and array.size]
    return any(np.abs(array).max() > 30 or array.size > 100 for array in arrays)


def _blew_up(outcome: Outcome) -> bool:
    if outcome.error:
        return isinstance(outcome.error, ArithmeticError) or "domain" in outcome.failure
    values = flattened(outcome.value)
    return values is not None and not np.isfinite(values).all()
