"""Every verdict and homework question, as data. test_live.py runs this here and in the page."""

from lecture6 import problem, problems
from lecture6.exercises import exercises
from lecture6.exercises.code import Code
from lecture6.exercises.kinds import Number
from lecture6.homework.kinds import question_for
from lecture6.homework.marking import QUESTIONS


def verdicts():
    found = {}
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
    for name, make in QUESTIONS.items():
        questions = (question_for(f"student{number}", make) for number in range(50))
        found[f"homework {name}"] = [[q.task, f"{q.value:.9f}"] for q in questions]
    return found
