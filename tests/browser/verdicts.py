"""Every verdict and homework question, as data. test_live.py runs this here and in the page."""

import contextlib
import io

from lecture6 import problem, problems
from lecture6.exercises import exercises
from lecture6.exercises.code import Code
from lecture6.exercises.kinds import Number
from lecture6.homework.marking import NotYet


def verdicts(homeworks):
    found = {name: transcript(cells) for name, cells in homeworks.items()}
    practice = {f"{name} {seed}": problem(name, seed) for name in problems() for seed in (0, 1)}
    for name, exercise in (exercises() | practice).items():
        if isinstance(exercise, Code):
            answers = [exercise.solution, *(mistake.answer for mistake in exercise.mistakes)]
        elif isinstance(exercise, Number):
            answers = [exercise.value, *(value for _, value in exercise.wrong_values())]
        else:
            answers = list(getattr(exercise, "options", None) or [exercise.value])
        cards = map(exercise.judge, answers)
        found[name] = [exercise.task, *([card.verdict, card.mistake] for card in cards)]
    return found


def transcript(cells):
    """What each of a homework's cells prints, or why its test fails."""
    names, said = {"__name__": "__main__"}, []
    for cell in cells:
        with contextlib.redirect_stdout(out := io.StringIO()):
            try:
                exec(cell, names)
            except NotYet as failure:
                print(failure)
        said.append(out.getvalue())
    return said
