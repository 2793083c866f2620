"""An explorer in which something trains, with Play, Pause, Step and Reset."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import numpy as np

from lecture6._support.inputs import check_number
from lecture6.explore.stage.actions import Input, Train
from lecture6.explore.stage.controls import Setting, declared
from lecture6.explore.stage.explorer import Explorer


class Trainer(Explorer):
    """Changing a control starts the run afresh, so the settings and `steps` fix every weight."""

    pace: float = 30  # Play takes at most this many steps a second; at 0 there is no Play
    autoplay = False  # whether Play is already pressed when it opens
    seed: Setting[Any] = Setting(0)
    steps = Setting(0)

    def run(self) -> Iterator[object]:
        """A generator: set up, `yield`, then `yield` again after each step. Return to finish."""
        raise NotImplementedError

    def step(self, count: int = 1) -> None:
        """Take `count` steps, and redraw."""
        check_number("count", count, whole=True)
        self.apply_inputs([Train(count)])

    def reset(self) -> None:
        """Go back to before the first step, and redraw."""
        self.apply_inputs([Train(0, afresh=True)])

    def _open(self) -> None:
        self._restart(self.steps)

    def _apply_input(self, item: Input) -> Any:
        if not isinstance(item, Train):
            return super()._apply_input(item)
        return self._restart(item.steps) if item.afresh else self._advance(item.steps)

    def _assign(self, values: dict[str, Any]) -> None:
        settings, values = declared(type(self), Setting), self._checked(values)
        changed = [name for name, value in values.items() if value != self._values[name]]
        super()._assign(values)
        if "steps" in changed or any(settings[name].restarts for name in changed):
            self._restart(values.get("steps", 0))

    def _page_spec(self) -> dict[str, Any]:
        return super()._page_spec() | {"pace": self.pace, "autoplay": self.autoplay}

    def _page_state(self) -> dict[str, Any]:
        return super()._page_state() | {"finished": self.finished}

    def _restart(self, steps: int) -> None:
        self._values["steps"], self.finished = 0, False
        self._run, self._broken = self.run(), True
        next(self._run)
        self._broken = False
        self._advance(steps)

    def _advance(self, count: int) -> None:
        if self._broken:  # an error ends a generator, so run a new one as far as the old one got
            self._restart(self.steps)
        goal = self.steps + count
        # `draw` explains divergence better than NumPy's warnings would.
        with np.errstate(all="ignore"), _interrupts_deferred() as interrupts:
            self._broken = True
            for _ in islice(self._run, count):
                self._values["steps"] += 1
                if interrupts:
                    break
            self._broken = False
        self.finished |= self.steps < goal


@contextmanager
def _interrupts_deferred() -> Iterator[list[int]]:
    """List a first interrupt, and raise it when the block ends, so that no step is half done."""
    interrupts: list[int] = []
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield interrupts
        return

    def defer(number: int, _: object) -> None:
        interrupts.append(number)
        signal.signal(signal.SIGINT, usual)

    signal.signal(signal.SIGINT, defer)
    try:
        yield interrupts
    finally:
        signal.signal(signal.SIGINT, usual)
    if interrupts:
        usual(signal.SIGINT, None)
