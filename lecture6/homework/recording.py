"""What a solution and its mistakes give on some inputs, as one line of text that holds no code.

Played back, a recording is an ordinary exercise whose functions look their results up, so the
lessons' checker judges and diagnoses with it. docs/homework.md gives the format.
"""

import base64
import builtins
import hashlib
import inspect
import json
import zlib
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from lecture6.exercises.common_mistakes import variations
from lecture6.exercises.mistakes import Mistake
from lecture6.exercises.outcomes import Case, attempt, same, show
from lecture6.homework.kinds import Function, Question

VERSION = 1
_COLLECTIONS = {"tuple": tuple, "set": set, "frozenset": frozenset}
# Plain `int` is whatever this NumPy indexes with, which in a browser has 32 bits.
_ELEMENTS = {"b": bool, "i": int, "u": int, "f": float, "U": str}


def packed(content: bytes) -> str:
    """The version, and then the content, compressed."""
    return f"{VERSION}:{base64.b64encode(zlib.compress(content, 9)).decode()}"


def unpacked(recording: str) -> bytes:
    """The content that was `packed`."""
    version, _, text = recording.partition(":")
    if version.isdecimal() and int(version) > VERSION:
        raise ValueError("This homework was released with a newer lecture6. Upgrade lecture6.")
    try:
        return zlib.decompress(base64.b64decode(text))
    except (ValueError, zlib.error):
        raise ValueError("This cell has been changed. Copy it from a fresh homework.") from None


def cases_of(exercise: Function, seeds: Iterable[int]) -> list[Case]:
    """The different cases that these seeds give, just as they will be played back."""
    given = (case for seed in seeds for case in exercise.cases(np.random.default_rng(seed)))
    cases = (_value(_plain(case if isinstance(case, tuple) else (case,))) for case in given)
    return list({_key(case): case for case in cases}.values())


def record_function(exercise: Function, cases: list[Case]) -> str:
    """The cases, their right results, and each mistake's results."""
    right: dict[str, Any] = {}
    solution = _noting(exercise.solution, right)
    for case in cases:
        if failure := attempt(solution, case).failure:
            raise ValueError(f"{exercise.name} cannot be recorded for {show(case)}: {failure}")
        for variation in variations(solution):  # the checker tries these on altered inputs
            attempt(variation.answer, case)
    mistakes = []
    for mistake in exercise.mistakes:
        results: dict[str, Any] = {}
        if mistake.answer:
            made = [attempt(_noting(mistake.answer, results), case) for case in cases]
            wanted = [attempt(solution, case) for case in cases]
            if all(same(a.value, b.value) for a, b in zip(made, wanted, strict=True)):
                raise ValueError(
                    f"The mistake {mistake.id} gives the right result on every case of "
                    f"{exercise.name}, so it would pass. Add a case on which it fails."
                )
        mistakes.append([mistake.id, mistake.message, results])
    stored = {
        "name": exercise.name,
        "arguments": list(inspect.signature(exercise.solution).parameters),
        "parts": exercise.parts,
        "logs": exercise.logs,
        "cases": _plain(cases),
        "results": right,
        "mistakes": mistakes,
    }
    return packed(json.dumps(stored).encode())


def record_number(question: Question) -> str:
    """The right value, and each mistake's."""
    stored = {
        "value": _plain(question.value),
        "tolerance": question.tolerance,
        "logs": question.logs,
        "mistakes": [[m.id, m.message, _plain(m.answer)] for m in question.mistakes],
    }
    return packed(json.dumps(stored).encode())


def played_back(recording: str) -> Function | Question:
    """The exercise that was recorded."""
    stored = json.loads(unpacked(recording))
    listed = stored.pop("mistakes")
    if "value" in stored:
        mistakes = [Mistake(name, message, _value(value)) for name, message, value in listed]
        task = "Work out the twin again in the cell above, run that cell, and then this one."
        stored["value"] = _value(stored["value"])
        return Question(name="The twin", task=task, mistakes=mistakes, **stored)
    names, cases = stored.pop("arguments"), _value(stored.pop("cases"))
    return Function(
        solution=_looking_up(stored.pop("results"), names),
        cases=lambda _: cases,
        mistakes=[
            Mistake(name, message, _looking_up(results, names) if results else None)
            for name, message, results in listed
        ],
        **stored,
    )


def _noting(function: Callable[..., Any], results: dict[str, Any]) -> Callable[..., Any]:
    def noting(*case: Any) -> Any:
        outcome = attempt(function, case)
        if outcome.error:
            results[_key(case)] = {"raises": outcome.failure.split(": ", 1)}
            raise outcome.error
        results[_key(case)] = _plain(outcome.value)
        return outcome.value

    return noting


def _looking_up(results: dict[str, Any], names: list[str]) -> Callable[..., Any]:
    def recorded(*case: Any) -> Any:
        match results[_key(case)]:
            case {"raises": [kind, message]}:
                raise getattr(builtins, kind, Exception)(message)
            case result:
                return _value(result)

    arguments = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in names]
    vars(recorded)["__signature__"] = inspect.Signature(arguments)
    return recorded


def _key(case: Case) -> str:
    return hashlib.sha256(json.dumps(_plain(case)).encode()).hexdigest()[:8]


def _plain(value: Any) -> Any:
    """The value as JSON can hold it, with no more digits than all machines agree on."""
    match value:
        case np.ndarray() if value.dtype.kind in _ELEMENTS:
            return {"array": [value.dtype.kind, list(value.shape), _plain(value.ravel().tolist())]}
        case np.generic():
            return _plain(value.item())
        case float():
            return float(f"{value:z.9g}")
        case None | int() | str():
            return value
        case list():
            return [*map(_plain, value)]
        case dict():
            return {"dict": [_plain([*pair]) for pair in value.items()]}
        case tuple():
            return {"tuple": _plain([*value])}
        case set() | frozenset():
            return {type(value).__name__: sorted(_plain([*value]), key=repr)}
    raise ValueError(
        f"a {type(value).__name__} is not a number, a string, an array, or a list, tuple, set or "
        "dictionary of those. Test this function with marker.run and marker.require."
    )


def _value(plain: Any) -> Any:
    match plain:
        case list():
            return [*map(_value, plain)]
        case {"array": [kind, shape, elements]}:
            return np.array(elements, _ELEMENTS[kind]).reshape(shape)
        case {"dict": pairs}:
            return dict(_value(pairs))
        case dict():
            ((kind, items),) = plain.items()
            return _COLLECTIONS[kind](_value(items))
    return plain
