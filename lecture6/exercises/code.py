"""An exercise whose answer is a function, judged by what it does on seeded cases."""

import dis
import inspect
import textwrap
import traceback
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecture6.exercises import common_mistakes as common
from lecture6.exercises.card import Card
from lecture6.exercises.common_mistakes import Case, Diagnosis
from lecture6.exercises.kinds import Exercise, Mistake, is_blank
from lecture6.exercises.outcomes import Outcome, attempt, numbers, same, show


@dataclass(kw_only=True)
class Code(Exercise):
    """`cases(rng)` yields tuples of arguments: smallest first, then edge cases and random ones.

    The student sees the first that fails, so make the early ones easy to work on paper.
    A `solution` that returns a tuple names its `parts`, so that a card can say which is wrong.
    """

    solution: Callable[..., Any]
    cases: Callable[[np.random.Generator], Iterable[Case]]
    parts: Sequence[str] = ()
    logs: bool = False  # whether the result is a logarithm, whose base could be mistaken

    def worked(self) -> str:
        return textwrap.dedent(inspect.getsource(self.solution)).strip()

    def judge(self, answer: Any, seed: int = 0) -> Card:
        if is_blank(answer):
            return self._card("blank", self.task)
        if not callable(answer):
            advice = "Give check the function itself: its name, with no brackets after it."
            return self._card("wrong", f"You gave {show(answer)}. {advice}")
        cases = list(self.cases(np.random.default_rng(seed)))
        try:
            outcomes = [attempt(answer, case) for case in cases]
        except KeyboardInterrupt:
            return self._wrong("You interrupted your function. Does every loop in it end?", None)
        if all(
            is_blank(o.value) and (not o.error or type(o.error) is NotImplementedError)
            for o in outcomes
        ):
            if any(o.error for o in outcomes) or outcomes[0].value is ... or _is_empty(answer):
                return self._card("blank", self.task)
            printing = "It prints, but a printed value cannot be used by other code."
            return self._wrong(printing * outcomes[0].printed, common.NO_RETURN)
        wanted = [attempt(self.solution, case).value for case in cases]
        failed = [i for i, o in enumerate(outcomes) if o.error or not same(o.value, wanted[i])]
        if failed:
            first = failed[0]
            evidence = self._evidence(cases[first], outcomes[first], wanted[first])
            return self._wrong(evidence, self._diagnose(answer, cases, outcomes, wanted, failed))
        for case, outcome in zip(cases, outcomes, strict=True):
            if outcome.changed_input:
                return self._wrong(f"It does so for {self._inputs(case)}.", common.CHANGED_INPUT)
        prints = " It also prints; you can take that out now." * any(o.printed for o in outcomes)
        return self._card("right", f"Your function is right on all {len(cases)} inputs.{prints}")

    def _diagnose(
        self,
        answer: Callable[..., Any],
        cases: list[Case],
        outcomes: list[Outcome],
        wanted: list[Any],
        failed: list[int],
    ) -> Mistake | Diagnosis | None:
        """The most particular explanation that fits, or None."""
        for mistake in self.mistakes:
            if _behave_alike(outcomes, mistake.answer, cases, wanted):
                return mistake
        failures = [(cases[i], outcomes[i]) for i in failed]
        if found := common.from_failures(answer, self.solution, failures, len(failed) < len(cases)):
            return found
        # A second slip, such as overflow, should not hide the first, so set those cases aside.
        usable = [i for i, o in enumerate(outcomes) if not common.overflowed(cases[i], o)]
        if len(usable) < 3 or any(outcomes[i].error for i in usable):
            return next((m for m in self.mistakes if _raise_alike(outcomes, m.answer, cases)), None)
        got, sizes = [outcomes[i].value for i in usable], [_examples(cases[i]) for i in usable]
        if found := self._difference(got, [wanted[i] for i in usable], sizes):
            return found
        for diagnosis, spoilt in common.variations(self.solution):
            if _behave_alike(outcomes, spoilt, cases, wanted):
                return diagnosis
        for mistake in self.mistakes:
            theirs = [attempt(mistake.answer, cases[i]).value for i in usable]
            found = self._difference(got, theirs, sizes)
            if found and found.id in ("sign", "sum_for_mean", "log_base"):
                return common.both(Diagnosis(mistake.id, mistake.message), found)
        return None

    def _difference(self, got: list[Any], wanted: list[Any], sizes: list[int]) -> Diagnosis | None:
        """A common kind of mistake, in the whole result or in some of its parts."""
        columns = {"": (got, wanted)}
        if self.parts:
            if not all(self._has_parts(value) for value in got + wanted):
                return None
            columns = {
                name: ([g[i] for g in got], [w[i] for w in wanted])
                for i, name in enumerate(self.parts)
            }
        wrong = {name: pair for name, pair in columns.items() if not all(map(same, *pair))}
        found = {common.from_values(*pair, sizes, self.logs) for pair in wrong.values()}
        if len(found) != 1 or (only := found.pop()) is None:
            return None
        if len(wrong) < len(columns):
            return Diagnosis(only.id, f"Only {' and '.join(wrong)} is wrong. {only.message}")
        return only

    def _has_parts(self, value: Any) -> bool:
        return isinstance(value, tuple | list) and len(value) == len(self.parts)

    def _evidence(self, case: Case, outcome: Outcome, wanted: Any) -> str:
        start, error = f"For {self._inputs(case)}", outcome.error
        if error:
            frames = traceback.extract_tb(error.__traceback__)[1:]
            if not frames and isinstance(error, TypeError):
                names = ", ".join(inspect.signature(self.solution).parameters)
                return f"Your function could not be called with ({names}): {error}"
            line = f"\nThe line was: {frames[0].line}" if frames and frames[0].line else ""
            raised = f"{type(error).__name__}: {str(error)[:300]}"
            return f"{start} the result should be {show(wanted)}, but you get {raised}{line}"
        digits = next((d for d in (3, 6) if show(outcome.value, d) != show(wanted, d)), 9)
        yours, right = show(outcome.value, digits), show(wanted, digits)
        text = f"{start} you return {yours}, and the right result is {right}."
        have, want = numbers(outcome.value), numbers(wanted)
        if self.parts and not self._has_parts(outcome.value):
            return f"{text} Return all of ({', '.join(self.parts)})."
        if not self.parts and have is not None and want is not None and have.shape != want.shape:
            return f"{text} Yours has shape {have.shape}, not {want.shape}."
        return text

    def _inputs(self, case: Case) -> str:
        names = inspect.signature(self.solution).parameters
        *most, last = [f"{name} = {show(value)}" for name, value in zip(names, case, strict=False)]
        return f"{', '.join(most)} and {last}" if most else last


def _behave_alike(
    answer: list[Outcome], mistake: Callable[..., Any], cases: list[Case], wanted: list[Any]
) -> bool:
    """The same results on every case, among them the same wrong result at least once."""
    wrong_together = False
    for a, case, right in zip(answer, cases, wanted, strict=True):
        b = attempt(mistake, case)
        if not (a.error or b.error) and same(a.value, b.value):
            wrong_together |= not same(a.value, right)
        elif a.error and type(a.error) is type(b.error):
            continue
        # One mistake can be written with or without a guard against overflow.
        elif not (common.overflowed(case, a) or common.overflowed(case, b)):
            return False
    return wrong_together


def _raise_alike(answer: list[Outcome], mistake: Callable[..., Any], cases: list[Case]) -> bool:
    """Whether both stop on the same cases with the very same errors."""
    pairs = zip(answer, cases, strict=True)
    return any(a.error for a in answer) and all(
        repr(a.error) == repr(attempt(mistake, case).error) for a, case in pairs
    )


def _examples(case: Case) -> int:
    """How many examples a case holds: the length of its first argument."""
    return len(case[0]) if isinstance(case[0], list) or np.ndim(case[0]) else 1


def _is_empty(function: Callable[..., Any]) -> bool:
    """Whether the body is only `...`, `pass`, a docstring or `return None`."""
    code = getattr(function, "__code__", None)
    idle = ("RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST")
    return code is not None and all(step.opname in idle for step in dis.get_instructions(code))
