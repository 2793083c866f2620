"""Kinds of mistake that can be made in any exercise, recognised from results alone.

A kind is named only if it explains every case, because a false diagnosis is worse than none.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from lecture6.exercises.outcomes import Outcome, attempt, numbers, same, show

Case = tuple[Any, ...]


class Diagnosis(NamedTuple):
    """A short id, and a sentence or two for the student."""

    id: str
    message: str


SIGN = Diagnosis("sign", "The size is right and the sign is wrong. Follow each minus sign.")
SUMMED = Diagnosis(
    "sum_for_mean", "You have the sum over examples; the lesson asks for their mean."
)
DIVIDED = Diagnosis("extra_mean", "You divide by the number of examples once too often.")
TRANSPOSED = Diagnosis("transposed", "Rows and columns are swapped. Rows are examples.")
WRONG_AXIS = Diagnosis(
    "wrong_axis", "You work down the columns. Each row is one example: use axis=1."
)
BROADCAST = Diagnosis(
    "broadcast",
    "A column, (m, 1), met a flat array, (m,), and NumPy broadcast them to a matrix. "
    "Print the shapes, and keep both flat.",
)
OVERFLOW = Diagnosis(
    "overflow",
    "The formula is right on ordinary numbers, but on extreme ones a step overflows to infinity "
    "or underflows to 0. Rearrange it so that no step is huge or tiny.",
)
CHANGED_INPUT = Diagnosis(
    "changed_input",
    "The result is right, but your function changes an array that it was given, and the caller "
    "still needs it. Write w = w - …, which makes a new array, in place of w -= ….",
)
NO_RETURN = Diagnosis("no_return", "Your function returns nothing. It needs to end with return.")
ONE_NUMBER = Diagnosis(
    "one_number_only",
    "This works on one number but not on an array. Use NumPy's functions (np.exp, np.log, "
    "np.where) in place of math's and of if, or loop over the values.",
)
UNDEFINED = Diagnosis(
    "undefined_name",
    "Python does not know one of your names. Is it misspelt, or does it need np. before it?",
)
CARET = Diagnosis("caret_for_power", "In Python ^ is not a power. Write **, or np.exp.")
INTEGERS = Diagnosis(
    "integer_array",
    "It fails only on whole numbers. An array made like an integer one, as by np.zeros_like, "
    "cuts every result down to an integer.",
)
SWAPPED = Diagnosis("swapped", "Both results are right, but they come back in the wrong order.")
NOT_AVERAGED = Diagnosis(
    "not_averaged", "You return a value for each example; now take their mean."
)


def factors(logs: bool) -> dict[float, Diagnosis]:
    """Constant factors that have a name. `logs` says that the result is a logarithm."""
    advice = "Your logarithm has base {}. Ours are natural: np.log."
    bases = {1 / math.log(b): Diagnosis("log_base", advice.format(b)) for b in (2, 10) if logs}
    return {-1.0: SIGN} | bases


def from_values(
    got: Sequence[Any], wanted: Sequence[Any], sizes: Sequence[int], logs: bool
) -> Diagnosis | None:
    """How each of `got` differs from each of `wanted`, if all differ in the same simple way.

    `sizes` gives each case's number of examples, and `logs` says that the formula has a logarithm.
    """
    have, want = [numbers(v) for v in got], [numbers(v) for v in wanted]
    if any(v is None for v in have + want):
        return None

    def explains(change: Callable[[Any, int], Any]) -> bool:
        return all(same(h, change(w, m)) for h, w, m in zip(have, want, sizes, strict=True))

    for factor, diagnosis in factors(logs).items():
        if explains(lambda w, _, factor=factor: w * factor):  # type: ignore[misc]
            return diagnosis
    if len(set(sizes)) > 1:  # otherwise m cannot be told from a constant
        if explains(lambda w, m: w * m):
            return SUMMED
        if explains(lambda w, m: w / m):
            return DIVIDED
        if explains(lambda w, m: -w * m):
            return both(SUMMED, SIGN)
    if explains(lambda w, _: w.T):
        return TRANSPOSED
    pairs = list(zip(have, want, strict=True))
    if all(h.size == w.size and same(h.ravel(), w.ravel()) for h, w in pairs):
        return Diagnosis("shape", "The numbers are right, but the array has the wrong shape.")
    if all(w.ndim == 0 and same(h.mean(), w) for h, w in pairs):
        return NOT_AVERAGED
    if all(
        h.ndim == 2 > w.ndim and h.shape[0] == h.shape[1] == m
        for (h, w), m in zip(pairs, sizes, strict=True)
    ):
        return BROADCAST
    for places in (1, 2, 3, 4):
        if explains(lambda w, _, places=places: w.round(places)):  # type: ignore[misc]
            return Diagnosis(
                "rounded", "You round the result. Return it whole; round only to print."
            )
    if len(pairs) > 1 and all(h.size == w.size for h, w in pairs):
        h, w = (np.concatenate([v.ravel() for v in side]) for side in (have, want))
        with np.errstate(all="ignore"):
            factor = float(np.median(h[w != 0] / w[w != 0])) if w.any() else 0
        if 1e-4 < abs(factor) < math.inf and abs(factor - 1) > 1e-3 and same(h, w * factor):
            return Diagnosis(
                "constant_factor", f"Every result is {show(factor)} times the right one."
            )
    return None


def variations(solution: Callable[..., Any]) -> Iterator[tuple[Diagnosis, Callable[..., Any]]]:
    """The solution, spoilt in ways that do not depend on what it computes."""

    def down_the_columns(first: Any, *rest: Any) -> Any:
        return np.transpose(solution(np.transpose(first), *rest))

    def with_a_column(first: Any, *rest: Any) -> Any:
        return solution(first[:, None] if first.ndim == 1 else first, *rest)

    yield WRONG_AXIS, down_the_columns
    yield BROADCAST, with_a_column
    yield SWAPPED, lambda *case: tuple(solution(*case))[::-1] if _is_pair(solution(*case)) else None


def from_failures(
    answer: Callable[..., Any],
    solution: Callable[..., Any],
    failed: Sequence[tuple[Case, Outcome]],
    some_passed: bool,
) -> Diagnosis | None:
    """Kinds that show in how a function fails, not in the numbers that it returns."""
    if some_passed and all(overflowed(case, outcome) for case, outcome in failed):
        return OVERFLOW
    errors = [outcome.error for _, outcome in failed]
    if all(isinstance(error, NameError) for error in errors):
        return UNDEFINED
    if all(isinstance(e, TypeError) and ("xor" in str(e) or "for ^" in str(e)) for e in errors):
        return CARET
    if some_passed and all(_is_right_in_floats(answer, solution, case) for case, _ in failed):
        return INTEGERS
    if all(isinstance(outcome.error, TypeError | ValueError) for _, outcome in failed):
        singles = [(0.3,), (-2.0,), (1.7,)]
        results = [(attempt(answer, case), attempt(solution, case)) for case in singles]
        if all(not (a.error or b.error) and same(a.value, b.value) for a, b in results):
            return ONE_NUMBER
    return None


def both(first: Diagnosis, second: Diagnosis) -> Diagnosis:
    """Two mistakes at once, under the id of the first."""
    return Diagnosis(first.id, f"There are two things. {first.message} Then: {second.message}")


def overflowed(case: Case, outcome: Outcome) -> bool:
    """Whether an extreme case ended in infinity, NaN or an arithmetic error."""
    return _blew_up(outcome) and _is_extreme(case)


def _is_right_in_floats(
    answer: Callable[..., Any], solution: Callable[..., Any], case: Case
) -> bool:
    if not (isinstance(case[0], np.ndarray) and case[0].dtype.kind == "i"):
        return False
    floats = attempt(answer, (case[0].astype(float), *case[1:]))
    return not floats.error and same(floats.value, attempt(solution, case).value)


def _is_pair(value: Any) -> bool:
    return isinstance(value, tuple) and len(value) == 2


def _is_extreme(case: Case) -> bool:
    """Whether exp of a value, or a product of them all, could leave the range of a float."""
    arrays = [array for array in map(numbers, case) if array is not None and array.size]
    return any(np.abs(array).max() > 30 or array.size > 100 for array in arrays)


def _blew_up(outcome: Outcome) -> bool:
    if outcome.error:
        return isinstance(outcome.error, ArithmeticError) or "domain" in str(outcome.error)
    values = numbers(outcome.value)
    return values is not None and not np.isfinite(values).all()
