"""Letting a student's function drive an explorer, without letting it break the explorer."""

import contextlib
import copy
import io
from collections.abc import Callable
from typing import Any

import numpy as np


class StandIn:
    """Calls the student's function if there is one and it gives a result that can be drawn.

    Otherwise it calls ours, and `note` says why. A wrong result is drawn as it is: seeing
    it is the point.
    """

    def __init__(self, name: str, theirs: Any, ours: Callable[..., Any]) -> None:
        self.name, self.theirs, self.ours, self.note = name, theirs, ours, ""
        if theirs is not None and not callable(theirs):
            raise ValueError(f"{name} was {repr(theirs)[:60]}; expected a function, without ().")

    def __call__(self, *arguments: Any) -> Any:
        expected = self.ours(*arguments)
        if self.theirs is None:
            return expected
        try:
            with np.errstate(all="ignore"), contextlib.redirect_stdout(io.StringIO()):
                result = _shaped_like(self.theirs(*copy.deepcopy(arguments)), expected)
        except NotImplementedError:
            self.note = f"Your {self.name} returns nothing yet, so this is ours."
        except (Exception, SystemExit) as error:
            self.note = f"Your {self.name} gave {type(error).__name__}: {error}. This is ours."
        else:
            self.note = f"Drawn with your {self.name}."
            return result
        return expected


def _shaped_like(result: Any, expected: Any) -> Any:
    if result is None or result is ...:
        raise NotImplementedError
    if isinstance(expected, tuple):
        if np.isscalar(result) or len(result) != len(expected):
            raise ValueError(f"expected {len(expected)} results")
        return tuple(map(_shaped_like, result, expected))
    result = np.asarray(result, dtype=float)
    if np.ndim(expected) == 0 and result.size == 1:
        result = result.reshape(())
    if result.shape != np.shape(expected):
        raise ValueError(f"its result has shape {result.shape}, not {np.shape(expected)}")
    if not np.isfinite(result).all():
        raise ValueError("its result holds NaN or infinity")
    return result[()]
