"""Noticing when an answer hands its work to ready-made code.

We watch what runs, not what is written, so no alias or style of import makes a difference.
"""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any

from lecture6.exercises.outcomes import Outcome, attempt

_READY_MADE = ("lecture6", "nltk", "sklearn", "torch")
_ALLOWED = ("lecture6.text.tokens", __name__)


def watch(function: Callable[..., Any], arguments: Sequence[Any]) -> tuple[Outcome, str | None]:
    """Call the function quietly. Also gives the first ready-made function that it reached."""
    reached: list[str] = []
    collecting = False

    def on_collection(phase: str, _: object) -> None:
        # Clearing away, say, an old explorer runs its code, and that is not the student's doing.
        nonlocal collecting
        collecting = phase == "start"

    def on_call(frame: FrameType, *_: Any) -> None:
        if collecting:
            return
        module = str(frame.f_globals.get("__name__"))
        if module.partition(".")[0] in _READY_MADE and module not in _ALLOWED and not reached:
            reached.append(f"{module}.{frame.f_code.co_qualname}")

    def watched() -> Any:
        before = sys.gettrace()
        gc.callbacks.append(on_collection)
        sys.settrace(on_call)
        try:
            value = function(*arguments)
            return list(value) if isinstance(value, Iterator) else value
        finally:
            sys.settrace(before)
            gc.callbacks.remove(on_collection)

    return attempt(watched, ()), reached[0] if reached else None
