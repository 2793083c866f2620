"""Homework's two kinds of exercise: the lessons' own, less the worked solution."""

from dataclasses import dataclass

from lecture6.exercises.code import Code
from lecture6.exercises.kinds import Number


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
