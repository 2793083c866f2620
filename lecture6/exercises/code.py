"""An exercise whose answer is a function, judged by what it does on seeded cases."""

import dis
import hashlib
import inspect
import re
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lecture6.exercises import common_mistakes as common
from lecture6.exercises.card import Card
from lecture6.exercises.diagnosis import explanations
from lecture6.exercises.guards import spoilt_by_a_guard
from lecture6.exercises.kinds import Exercise, is_blank
from lecture6.exercises.mistakes import Mistake, source_of
from lecture6.exercises.outcomes import (
    Case,
    Outcome,
    Trial,
    attempt,
    described,
    has_parts,
    numbers,
    same,
    show,
)
from lecture6.exercises.typeset import Verbatim

_LONGEST = 400  # characters of inputs, or of results, that a card gives in full


@dataclass(kw_only=True)
class Code(Exercise):
    """`cases(rng)` yields tuples of arguments: smallest first, then edge cases and random ones.

    The student sees the first that fails, so make the early ones easy to work on paper.
    A `solution` that returns a tuple names its `parts`, so that a card can say which is wrong.
    `diagnose` finds what no wrong function can stand for. It is asked about each answer in which
    no other mistake is found, even one whose results are right.
    """

    kind = "code"
    solution: Callable[..., Any]
    cases: Callable[[np.random.Generator], Iterable[Case]]
    parts: Sequence[str] = ()
    logs: bool = False  # whether the result is a logarithm, whose base could be mistaken
    in_pairs: bool = False  # whether to look for any two wrong steps together, which is slow
    diagnose: Callable[[Trial], Mistake | None] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (callable(self.solution) and callable(self.cases)):
            raise ValueError(
                f"{self.name} needs two functions: solution, and cases, which takes a random "
                "generator and gives tuples of arguments, as in lambda rng: [(1,), (2,)]."
            )
        self.name = self.name or self.solution.__name__

    def worked(self) -> str:
        # Without its annotations, which name types that a student's notebook has not imported.
        head = f"def {self.solution.__name__}({', '.join(self._names())}):\n"
        source, signature = source_of(self.solution), inspect.signature(self.solution)
        if all(p.default is p.empty for p in signature.parameters.values()):
            source = re.sub(r"\Adef .*?\)[^()\n]*:\n", lambda _: head, source, count=1, flags=re.S)
        return Verbatim(source)

    def judge(self, answer: Any, seed: int = 0) -> Card:
        if is_blank(answer):
            return self._blank()
        if not callable(answer):
            advice = "Give check the function itself: its name, with no brackets after it."
            return self._card("wrong", Verbatim(f"You gave {show(answer)}. {advice}"))
        cases = self._cases(seed)
        try:  # the diagnosis calls the answer again, so it too can meet an endless loop
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                trial = Trial(answer, self.solution, cases)
                return replace(self._judge_trial(trial), answer=_checksum(trial))
        except KeyboardInterrupt:
            return self._wrong("You interrupted your function. Does every loop in it end?", None)

    def _cases(self, seed: int) -> list[Case]:
        given = self.cases(np.random.default_rng(seed))
        cases = [case if isinstance(case, tuple) else (case,) for case in given]
        if not cases:
            raise ValueError(f"{self.name} has no cases, so any answer would pass.")
        return cases

    def _judge_trial(self, trial: Trial) -> Card:
        for case, wanted in zip(trial.cases, trial.wanted, strict=True):
            if wanted is None and (failure := attempt(self.solution, case).failure):
                raise ValueError(f"The solution fails for {self._inputs(case)}: {failure}")
        if all(map(_gives_nothing, trial.outcomes)):
            return self._judge_no_result(trial)
        if not trial.failed:
            return self._judge_right_results(trial)
        first = trial.failed[0]
        evidence = self._evidence(trial.cases[first], trial.outcomes[first], trial.wanted[first])
        return self._wrong(evidence, self._diagnosis(trial))

    def _diagnosis(self, trial: Trial) -> Mistake | None:
        possible = explanations(trial, self.mistakes, self.parts, self.logs, self.in_pairs)
        try:
            found = next(filter(None, possible), None)
            found = found or (self.diagnose(trial) if self.diagnose else None)
            return found or spoilt_by_a_guard(trial)
        except Exception:  # a result can be too odd for any rule, and is then just wrong
            return None

    def _judge_no_result(self, trial: Trial) -> Card:
        first = trial.outcomes[0]
        if any(o.error for o in trial.outcomes) or first.value is ... or _is_empty(trial.answer):
            return self._blank()
        printing = "It prints, but a printed value cannot be used by other code."
        return self._wrong(printing if first.printed else "", common.NO_RETURN)

    def _judge_right_results(self, trial: Trial) -> Card:
        for case, outcome in zip(trial.cases, trial.outcomes, strict=True):
            for name, after, before in zip(self._names(), outcome.arguments, case, strict=False):
                if not same(after, before, 1e-12):
                    changed = common.changed_input(name, before)
                    return self._wrong(f"It does so for {self._inputs(case)}.", changed)
        if self.diagnose and (found := self.diagnose(trial)):
            return self._wrong("", found)
        message = f"Your function is right on all {len(trial.cases)} inputs."
        if any(outcome.printed for outcome in trial.outcomes):
            message += " It also prints; you can take that out now."
        return self._card("right", message)

    def _evidence(self, case: Case, outcome: Outcome, wanted: Any) -> str:
        start, error = f"For {self._inputs(case)}", outcome.error
        if error:
            frames = traceback.extract_tb(error.__traceback__)[1:]
            if not frames and isinstance(error, TypeError):
                names, why = ", ".join(self._names()), described(str, error)
                return f"Your function could not be called with ({names}): {why}"
            line = f"\nThe line was: {frames[0].line}" if frames and frames[0].line else ""
            right, raised = _brief(wanted, _LONGEST), outcome.failure
            return f"{start} the result should be {right}, but you get {raised}{line}"
        digits = next((d for d in (3, 6) if show(outcome.value, d) != show(wanted, d)), 9)
        yours, right = show(outcome.value, digits), show(wanted, digits)
        text = f"{start} you return {yours}, and the right result is {right}."
        if len(yours + right) > _LONGEST:
            place, got, due = _first_difference(outcome.value, wanted, self.parts)
            place = place if place[:1].isalpha() else f"result{place}"
            yours, right = (_brief(value, _LONGEST // 2, digits) for value in (got, due))
            text = f"{start} your {place} is {yours}, and should be {right}."
        have, want = numbers(outcome.value), numbers(wanted)
        if self.parts and not has_parts(outcome.value, self.parts):
            return f"{text} Return all of ({', '.join(self.parts)})."
        if not self.parts and have is not None and want is not None and have.shape != want.shape:
            return f"{text} Yours has shape {have.shape}, not {want.shape}."
        return text

    def _names(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    def _inputs(self, case: Case) -> str:
        room = _LONGEST if len(show(case)) <= _LONGEST else _LONGEST // len(case)
        named = zip(self._names(), case, strict=False)
        *most, last = [f"{name} = {_brief(value, room)}" for name, value in named]
        return f"{', '.join(most)} and {last}" if most else last


def _brief(value: Any, room: int, digits: int = 3) -> str:
    """The value in full if there is room, and else its shape or its beginning."""
    text = show(value, digits)
    if len(text) > room and isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    return textwrap.shorten(text, room, placeholder=" …") if len(text) > room else text


def _first_difference(got: Any, wanted: Any, parts: Sequence[str] = ()) -> tuple[str, Any, Any]:
    """Where two results first differ, such as "y_hat[0][2]", and what each has there."""
    places: Iterable[Any] = ()
    if isinstance(got, dict) and isinstance(wanted, dict) and got.keys() == wanted.keys():
        places = wanted
    elif isinstance(got, np.ndarray) and isinstance(wanted, np.ndarray):
        places = range(len(wanted)) if wanted.ndim and got.shape == wanted.shape else ()
    elif isinstance(got, list | tuple) and isinstance(wanted, list | tuple):
        places = range(len(wanted)) if len(got) == len(wanted) else ()
    for i in places:
        if not same(got[i], wanted[i]):
            inner, yours, right = _first_difference(got[i], wanted[i])
            return (parts[i] if parts else f"[{show(i)}]") + inner, yours, right
    return "", got, wanted


def _checksum(trial: Trial) -> str:
    """Tells one answer from another by its results, so that the record holds none of its code."""
    results = [outcome.failure or show(outcome.value, 6) for outcome in trial.outcomes]
    return hashlib.sha256(repr(results).encode()).hexdigest()[:12]


def _gives_nothing(outcome: Outcome) -> bool:
    if outcome.error:
        return type(outcome.error) is NotImplementedError
    return is_blank(outcome.value)


def _is_empty(function: Callable[..., Any]) -> bool:
    """Whether the body is only `...`, `pass`, a docstring or `return None`."""
    code = getattr(function, "__code__", None)
    idle = ("RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST")
    return code is not None and all(step.opname in idle for step in dis.get_instructions(code))
