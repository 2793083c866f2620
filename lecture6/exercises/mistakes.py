"""A known mistake, and how to make one: take the solution and replace one of its steps."""

import ast
import builtins
import inspect
import math
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from lecture6 import activations

_ALWAYS_KNOWN = vars(builtins) | vars(activations) | {"np": np, "math": math}
_ENTRY = re.compile(r"(\w+): (.+\n(?:(?!\w+: )\S.*\n)*)((?: .+\n)+)")
Entry = tuple[str, str, list[str]]  # an id, the text that follows it, and the lines under that


class Mistake(NamedTuple):
    """A short id, a sentence or two for the student, and an `answer` that makes the mistake.

    The answer is a function for `Code` and a value for `Number`. The common mistakes have none,
    since rules find them; an exercise that lists one by its id gives it a message of its own.
    """

    id: str
    message: str
    answer: Any = None
    section: str = ""  # the heading that treats it, if not the exercise's own


def mistakes_in(solution: Callable[..., Any], listing: str, section: str = "") -> list[Mistake]:
    """A `Mistake` for each wrong line, whose answer is the solution with that line put in.

    The listing gives an id and a message, and under them each way of making that mistake:

        hard_threshold: You use the predicted label. The gradient needs the probability.
            p = z > 0
            p = z >= 0

    A wrong line replaces the last line that sets the same name, or the last `return`. One that
    adjusts a step or an argument, as `y = 1 - y` does, runs just after it is set. A semicolon
    joins two wrong lines. They may use np, math, the activations, and the solution's globals.
    """
    return [
        Mistake(name, message, WrongSteps(solution, line), section)
        for name, message, ways in entries_in(listing)
        for line in ways
    ]


def entries_in(listing: str) -> list[Entry]:
    """The entries of a listing. Each is "id: text", which may run on, above indented lines."""
    lines = textwrap.dedent(listing).splitlines()
    text = "".join(f"{line.rstrip()}\n" for line in lines if line.strip())
    if stray := _ENTRY.sub("", text):
        raise ValueError(f"Expected 'id: message' and then indented lines, at {stray!r}.")
    return [
        (name, " ".join(words.split()), [line.strip() for line in under.splitlines()])
        for name, words, under in _ENTRY.findall(text)
    ]


def both(first: Mistake, second: Mistake) -> Mistake:
    """Two mistakes at once, under the id of the first."""
    answer = None
    if isinstance(first.answer, WrongSteps) and isinstance(second.answer, WrongSteps):
        answer = WrongSteps(first.answer.solution, f"{first.answer.code}; {second.answer.code}")
    message = f"There are two things. {first.message} Then: {second.message}"
    return Mistake(first.id, message, answer)


@dataclass
class WrongSteps:
    """A function: the `solution`, with the statements in `code` in place of its own."""

    solution: Callable[..., Any]
    code: str

    def __post_init__(self) -> None:
        wrong, name = ast.parse(self.code, self.code), self.solution.__name__
        steps, variables = _steps_and_variables(self.solution)
        self.steps = {_step(line) for line in wrong.body}
        if self.steps - steps:
            known = ", ".join(sorted(steps))
            raise ValueError(f"{self.code!r} sets no step of {name}; its steps are {known}.")
        # A misspelt name would otherwise make a mistake that no answer ever matches.
        if unknown := _names_read(wrong) - _names_set(wrong) - variables - self._globals().keys():
            raise ValueError(f"{self.code!r} uses {min(unknown)}, which {name} does not know.")

    def __call__(self, *arguments: Any) -> Any:
        return self._function(*arguments)

    @cached_property
    def source(self) -> str:
        """The whole function, as a student who made the mistake might have written it."""
        function = _definition(self.solution)
        for wrong in ast.parse(self.code).body:
            _put_in(function, wrong)
        return ast.unparse(function)

    @cached_property
    def _function(self) -> Any:
        defined: dict[str, Any] = {}  # kept apart, so that the solution's name still means it
        exec(self.source, self._globals(), defined)
        return defined[self.solution.__name__]

    def _globals(self) -> dict[str, Any]:
        return _ALWAYS_KNOWN | self.solution.__globals__


@cache
def source_of(function: Callable[..., Any]) -> str:
    """A function's text, or "" if Python does not have it."""
    try:
        return textwrap.dedent(inspect.getsource(function)).strip()
    except (OSError, TypeError):
        return ""


def _definition(solution: Callable[..., Any]) -> ast.FunctionDef:
    if not source_of(solution).startswith("def "):
        raise ValueError("To replace a solution's steps, write it with def, in a file or a cell.")
    return next(n for n in ast.parse(source_of(solution)).body if isinstance(n, ast.FunctionDef))


@cache
def _steps_and_variables(solution: Callable[..., Any]) -> tuple[set[str], set[str]]:
    function = _definition(solution)
    steps = {_step(line) for line, _ in _lines(function.body)} - {""}
    return steps | _names_set(function.args), _names_set(function)


def _step(line: ast.AST) -> str:
    """What a statement sets: a name, "return", or "" if it sets nothing."""
    match line:
        case ast.Assign(targets=[target]) | ast.AugAssign(target) | ast.AnnAssign(target):
            return ast.unparse(target)
        case ast.Return():
            return "return"
    return ""


def _put_in(function: ast.FunctionDef, wrong: ast.stmt) -> None:
    matches = [pair for pair in _lines(function.body) if _step(pair[0]) == _step(wrong)]
    if not matches:  # it sets an argument
        function.body.insert(0, wrong)
        return
    right, block = matches[-1]
    if _adjusts(wrong) and not _adjusts(right):
        block.insert(block.index(right) + 1, wrong)
    else:
        block[block.index(right)] = wrong


def _lines(block: list[ast.stmt]) -> Iterator[tuple[ast.stmt, list[ast.stmt]]]:
    """Each statement in order, those inside loops and ifs too, with the block that holds it."""
    for line in block:
        yield line, block
        yield from _lines(getattr(line, "body", []))
        yield from _lines(getattr(line, "orelse", []))


def _adjusts(line: ast.stmt) -> bool:
    """Whether a statement reads the name that it sets."""
    return isinstance(line, ast.AugAssign) or _step(line) in _names_read(line)


def _names_read(tree: ast.AST) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Load}


def _names_set(tree: ast.AST) -> set[str]:
    names = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    return names | {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)}
