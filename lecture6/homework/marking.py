"""What a homework's test cells call.

nbgrader gives a cell its marks unless it raises or writes to stderr. So a wrong answer raises
here, where a lesson would show a card, and whatever a student's code prints or warns is dropped.
"""

import copy
import inspect
import os
import re
import traceback
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from IPython import get_ipython

from lecture6.exercises import exercises
from lecture6.exercises.card import Card
from lecture6.exercises.code import Code
from lecture6.exercises.kinds import Exercise, is_blank
from lecture6.exercises.mistakes import Mistake, mistakes_in
from lecture6.exercises.outcomes import Case, attempt, flattened, numbers, same, show
from lecture6.exercises.variants import Pick
from lecture6.homework import draws, recording, upgrade
from lecture6.homework.kinds import Function, Question, wrong_type
from lecture6.homework.own_work import watch

_NO_ID = "Give your student id to marker.sign, at the top of the notebook, and run that cell."


class NotYet(AssertionError):
    """A failed test. Its text, "[mistake] message", is stored in the notebook for the tally."""

    def __init__(self, mistake: str, message: str) -> None:
        super().__init__(f"[{mistake}] {message}")
        self.mistake, self.message = mistake, message

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through the checker."""
        return [f"Not yet. {self.message}"]


class Marker:
    """Tests one student's answers. Each test prints a line, or raises `NotYet`."""

    def __init__(self) -> None:
        self._named_so = False  # whether the notebook last knew this one as `marker`
        self._grading = os.environ.get("NBGRADER_EXECUTION") == "autograde"
        self.student = _handed_in_by() if self._grading else ""
        self.recorded: list[dict[str, str]] = []  # for the release, from a source notebook
        self._left_out: dict[str, str] = {}
        self._asked: tuple[Callable[[Pick], Any], Sequence[Any]] | None = None
        if shell := get_ipython():
            shell.events.register("pre_run_cell", self._take_name_back)

    def _take_name_back(self, cell: Any) -> None:
        """After `for marker in "ox"` in a student's plot, the next test cell must still work."""
        names = get_ipython().user_ns
        calls_us = any(
            hasattr(self, name) for name in re.findall(r"\bmarker\.(\w+)", cell.raw_cell)
        )
        if isinstance(names.get("marker"), Marker):
            self._named_so = names["marker"] is self
        elif calls_us and self._named_so:
            names["marker"] = self

    def sign(self, student: object) -> None:
        """Say whose numbers to use. In grading, who handed the notebook in decides."""
        typed = "" if is_blank(student) else _plain(str(student))
        if not self._grading:
            self.student = typed
        elif typed != self.student:
            print(f"The notebook is signed {typed!r}, but it was handed in by {self.student!r}.")
        print(f"These are the questions for {self.student}." if self.student else _NO_ID)

    def ask(
        self, name: Any, wording: Callable[..., str] | None = None, twin: Sequence[Any] = ()
    ) -> Any:
        """Print a question with the numbers that the function `name` draws, and then its twin."""
        if isinstance(name, str):
            raise NotYet("old_notebook", upgrade.STUDENTS_STEP)
        if not (wording and twin):
            raise ValueError("marker.ask needs the question's wording, and its twin's numbers.")
        self._asked, own = (name, twin), self.draw(name)
        if self.student:
            print(f"The twin, which is checked at once:\n{wording(*twin)}\n")
            print(f"Your own question, which is marked after you hand in:\n{wording(*own)}")
        return own

    def draw(self, make: Callable[[Pick], Any]) -> Any:
        """This student's numbers: what `make` returns when it chooses them with `pick`."""
        if not self.student:
            print(_NO_ID)
        return draws.draw(make, self.student, self._left_out.get(make.__name__, ""))

    def record(
        self,
        solution: Callable[..., Any],
        cases: Callable[[np.random.Generator], Any],
        mistakes: str | Sequence[Mistake] = (),
        *,
        parts: Sequence[str] = (),
        logs: bool = False,
        ungraded: Sequence[Case] = (),
    ) -> None:
        """Record the model answer and its mistakes. The release puts `check` in this one's place.

        Students get the cases of one seed, and grading adds those of another. Only students get
        the `ungraded` cases.
        """
        self._refuse_in_grading()
        name = solution.__name__
        named = mistakes_in(solution, mistakes) if isinstance(mistakes, str) else mistakes
        task = Function(
            name=name, solution=solution, cases=cases, mistakes=named, parts=parts, logs=logs
        )
        shown, graded = recording.cases_of(task, [0]), recording.cases_of(task, [0, 1])
        if len(graded) == len(shown):
            raise ValueError(f"Draw some of {name}'s cases with rng, so that grading has new ones.")
        shown += recording.cases_of(replace(task, cases=lambda _: ungraded), [0])
        visible, hidden = (recording.record_function(task, some) for some in (shown, graded))
        self.check(solution, hidden)
        self.recorded.append({"visible": visible, "hidden": hidden})

    def record_twin(
        self, answer: Any, question: Callable[..., Question], *, any_draw: bool = False
    ) -> None:
        """Record the twin of the question last asked, and which of its draws to leave out."""
        self._refuse_in_grading()
        if self._asked is None:
            raise ValueError("marker.record_twin needs a marker.ask in an earlier cell.")
        make, twin = self._asked
        if not draws.are_apart(question(*twin)):
            raise ValueError(f"Two answers to {make.__name__}'s twin agree. Change its numbers.")
        visible = recording.record_number(question(*twin))
        left_out = "" if any_draw else draws.record_draws(make, question, twin)
        self.check(answer, visible)
        self.recorded.append({"visible": visible, "draws": make.__name__, "left_out": left_out})

    def _refuse_in_grading(self) -> None:
        """There it would take the student's answer for the solution."""
        if self._grading:
            raise ValueError("Release this homework in a folder that `lecture6 homework` set up.")

    def check(self, answer: Any, recorded: str) -> None:
        """Test an answer against a recording."""
        exercise = recording.played_back(recorded)
        if isinstance(exercise, Question):
            self.require(not is_blank(answer), "blank", "Answer the twin in the cell above.")
        elif not self._grading:  # the right numbers earn the marks, whatever holds them
            exercise = replace(exercise, diagnose=partial(wrong_type, parts=exercise.parts))
        self.test(exercise, answer)

    def leave_out(self, name: str, recorded: str) -> None:
        """Take note of the draws of this function that no student is to get."""
        self._left_out[name] = recorded

    def accept(self, answer: Any, *, among: Sequence[str] = (), size: int = 1) -> None:
        """See that an answer which is marked later is `size` numbers, or is `among` the letters."""
        self.require(not is_blank(answer), "blank", "Put your own answer in the cell above.")
        if among:
            fits = isinstance(answer, str) and answer.strip(" ().").lower() in [*among]
            expected = f"one of the letters {', '.join(among)}, in quotes"
        else:
            self.require(self.student, "no_id", _NO_ID)
            given = flattened(answer)
            fits = given is not None and given.size == size and np.isfinite(given).all()
            expected = "one number, with no quotes" if size == 1 else f"a list of {size} numbers"
        self.require(fits, "not_an_answer", f"You gave {show(answer)}; expected {expected}.")
        if not self._grading:
            print(f"Your own answer, {show(answer)}, is not checked here. It is marked later.")

    def move_answers(self) -> None:
        """Copy the answers in an earlier lecture6's notebook into its new version."""
        print(*upgrade.move_answers(Path.cwd()), sep="\n")

    def test(
        self, exercise: str | Exercise, answer: Any, *, seed: int = 0, also: Sequence[Case] = ()
    ) -> None:
        """Test an answer to an exercise, or to one of the lessons' by name.

        For a function, a hidden test gives another `seed`, and `also` new cases.
        """
        if isinstance(exercise, str):
            self.require(exercise in exercises(), "old_notebook", upgrade.STUDENTS_STEP)
            exercise = exercises()[exercise]
        if isinstance(exercise, Question):
            self.require(self.student, "no_id", _NO_ID)
        if isinstance(exercise, Code):
            cases = [*exercise.cases(np.random.default_rng(seed)), *also]
            for case in cases if callable(answer) else []:
                _own_work(answer, copy.deepcopy(case if isinstance(case, tuple) else (case,)))
            exercise = replace(exercise, cases=lambda _: cases)
        _conclude(exercise.judge(answer))

    def example(self, function: Callable[..., Any], *arguments: Any, gives: Any) -> None:
        """Test one call, to three decimal places. It needs no solution, so students may see it."""
        result = self.run(function, *copy.deepcopy(arguments))
        call = f"{_name(function)}({', '.join(map(show, arguments))})"
        message = f"It fails the example.\n{call} should be {show(gives)}, not {show(result)}."
        self.require(same(_rounded(result, gives), gives), "example", message)
        print(f"✓ {call} is {show(gives)}.")

    def run(
        self, function: Callable[..., Any], *arguments: Any, shape: Sequence[int] | None = None
    ) -> Any:
        """What a student's function returns. With a `shape`, it must be numbers of that shape."""
        expected = f"The test expected a function here, and got {show(function)}."
        self.require(callable(function), "not_function", expected)
        outcome, name = _own_work(function, arguments), _name(function)
        if error := outcome.error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [f for f in frames if "ipykernel" in f.filename or "<" in f.filename] or frames
            where = f"In {own[-1].name}, the line was: {own[-1].line}"
            raise NotYet("raised", f"{name} raised an error.\n{error!r:.300}\n{where}")
        self.require(not is_blank(outcome.value), "blank", f"{name} returns nothing so far.")
        return outcome.value if shape is None else _shaped(outcome.value, tuple(shape), name)

    def calls(self, function: Callable[..., Any], *arguments: Any, to: str) -> list[list[Any]]:
        """Run a student's function, and give the arguments of each call to their function `to`.

        The list is empty if they do that work in another way, which a test should then allow.
        """
        notebook, made = getattr(function, "__globals__", {}), []
        if not callable(piece := notebook.get(to)):
            return []

        def noting(*given: Any, **named: Any) -> Any:
            made.append(copy.deepcopy([*inspect.signature(piece).bind(*given, **named).args]))
            return piece(*given, **named)

        notebook[to] = noting
        try:
            attempt(function, arguments)
        finally:
            notebook[to] = piece
        return made

    def reach(self, score: float, bar: float, mistake: str, name: str, *, guessing: float) -> None:
        """Fail unless a trained model's score reaches the bar, and say what to look at.

        `guessing` is the score of a model that ignores its input. If that is above the bar, as a
        perplexity is, the score must be below the bar. A near miss has the id `mistake`.
        """
        falls = guessing > bar
        if score < bar if falls else score >= bar:
            return
        needed = f"{'below' if falls else 'at least'} {bar}"
        said = f"The {name} is {score:.4g}, and needs to be {needed}."
        self.require(
            score < 3 * guessing if falls else score > 0.75 * guessing,
            "diverged",
            f"{said} That is far worse than guessing, so training seems to have diverged. Check "
            "that each step subtracts the gradient, and then try a smaller learning rate.",
        )
        self.require(
            (score - guessing) / (bar - guessing) > 0.5,
            "barely_learnt",
            f"{said} Guessing gets about {guessing:.3g}, so the model has learnt little. Check "
            "that the inputs and their labels are shuffled together, and that every step is "
            "kept. Then try more epochs, or a much larger or smaller learning rate.",
        )
        advice = "The model does learn, so tune it: try more epochs, or another learning rate."
        raise NotYet(mistake, f"{said} {advice}")

    def require(self, condition: Any, mistake: str, message: str) -> None:
        """Fail with this message, under the id `mistake`, unless the condition holds."""
        if not condition:
            raise NotYet(mistake, message)


def _own_work(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    try:
        outcome, borrowed = watch(function, arguments)
    except KeyboardInterrupt:
        raise NotYet("timeout", "Your function was interrupted. Does every loop end?") from None
    if borrowed:
        rule = "Your answer calls ready-made code, and this one is yours to write."
        raise NotYet("borrowed", f"{rule}\nIt reached {borrowed}. Use Python, NumPy and SciPy.")
    return outcome


def _name(function: Callable[..., Any]) -> str:
    name = getattr(function, "__name__", "<>")
    return "Your function" if name.startswith("<") else name


def _shaped(result: Any, shape: tuple[int, ...], name: str) -> Any:
    array = numbers(result)
    if array is not None and (array.shape == shape or (shape == () and array.size == 1)):
        return array.reshape(shape)[()]
    expected = f"an array of shape {shape}" if shape else "one number"
    came = show(result) if array is None or array.size < 5 else f"one of shape {array.shape}"
    raise NotYet("shape", f"{name} should return {expected}, but it returned {came}.")


def _rounded(result: Any, like: Any) -> Any:
    """`like` where the result agrees with it to three decimal places, and else the result."""
    if isinstance(like, tuple) and isinstance(result, tuple | list) and len(result) == len(like):
        return tuple(map(_rounded, result, like))
    have, want = numbers(result), numbers(like)
    alike = have is not None and want is not None and have.shape == want.shape
    return like if alike and np.allclose(have, want, rtol=0, atol=0.0006) else result


def _conclude(card: Card) -> None:
    if not card.passed:
        unnamed = "blank" if card.verdict == "blank" else "other"
        raise NotYet(card.mistake or unnamed, card.message)
    print(f"✓ {card.name}. {card.message}" if card.name else f"✓ {card.message}")


def _handed_in_by() -> str:
    """nbgrader runs a submission in autograded/<student>/<assignment>.

    `lecture6 collect` leaves a note there when a student signed with another id of their own.
    """
    note = Path("signed_as.txt")
    return _plain(note.read_text("utf-8") if note.exists() else Path.cwd().parent.name)


def _plain(student: str) -> str:
    """Capitals, stray spaces and a file system's way with accents do not make another student."""
    return unicodedata.normalize("NFC", student).strip().casefold()
