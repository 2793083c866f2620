"""A card that can be answered where it stands: the kernel's half of card.js."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import traitlets

from lecture6._support.cells import CellWidget
from lecture6.exercises import markup, record
from lecture6.exercises.card import Card
from lecture6.exercises.kinds import Exercise, Prediction

_HERE = Path(__file__).parent
_SCRIPTS = (_HERE.parent / "_support" / "page.js", _HERE / "card.js")


class CardWidget(CellWidget):
    """One card, or with `deal` one problem after another.

    `deal()` gives the next problem, and a line of plain text to show above it.
    A `vote` neither reads the record nor adds to it.
    """

    _esm = "\n".join(path.read_text("utf-8") for path in _SCRIPTS)
    _css = (_HERE / "card.css").read_text("utf-8")
    live, most_live = [], 100  # more than any lesson shows
    view = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        card: Card | None = None,
        deal: Callable[[], tuple[Exercise, str]] | None = None,
        vote: bool = False,
    ) -> None:
        self.deal, self.vote, self.above, self.turn, self.asked = deal, vote, "", 0, 0
        self.opening = card if card is not None else self._next()
        self.card = self.opening if deal or vote else _resumed(self.opening)
        self._last_request: dict[str, Any] = {}
        super().__init__({}, view=self._view())
        self.on_msg(lambda _, request, buffers: self.act(request))

    def act(self, request: dict[str, Any]) -> None:
        """Do what the reader asked: {"answer": text}, or an "action" such as "skip" or "next"."""
        if "id" in request and request == self._last_request:  # Colab delivers each one twice
            return
        self._last_request = request
        try:
            self.card = self._after(request)
        except Exception as error:  # an author's fault, which no cell is running to report
            self.card = replace(self.card, note=f"{type(error).__name__}: {error}")
        self.turn += 1
        self.view = self._view()

    def _after(self, request: dict[str, Any]) -> Card:
        exercise = self.card.exercise
        match request:
            case {"answer": str(text)} if self.vote:  # a copy, which has no first guess
                return replace(exercise).judge_typed(text)
            case {"answer": str(text)}:
                record.recall_first(exercise)
                return record.remember(exercise.judge_typed(text))
            case {"action": "skip"} if isinstance(exercise, Prediction):
                return exercise.skip() if self.vote else record.remember(exercise.skip())
            case {"action": "again"}:
                self.asked += 1
                return exercise.judge(None)
            case {"action": "edit"}:  # the verdict was on an answer that has now changed
                return replace(exercise.judge(None), answer=self.card.answer)
            case {"action": "next"}:
                return self._next()
            case {"action": "solution"} if not self.vote:
                record.remember_solution(exercise)
        return self.card

    def _next(self) -> Card:
        if self.deal is None:
            raise ValueError("A CardWidget needs a card, or a function that deals problems.")
        problem, self.above = self.deal()
        return problem.judge(None)

    def _view(self) -> dict[str, Any]:
        card = self.card
        return {
            "parts": markup.live(card, dealt=self.deal is not None),
            "above": self.above,
            "problem": f"{card.name}/{card.exercise.seed}/{self.asked}",
            "vote": self.vote,
            "title": card.exercise.heading,
            "verdict": card.verdict,
            "colour": markup.COLOURS[card.verdict],
            "answer": card.answer,
            # For when the kernel has gone: a prediction can still be answered.
            "still": markup.still(card) if isinstance(card.exercise, Prediction) else "",
            "turn": self.turn,  # so that the same answer twice still gets a reply
        }

    def __repr__(self) -> str:
        if self.deal:
            return "Practice problems, one at a time. Run this cell in JupyterLab to answer them."
        return repr(self.opening)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and beside it the still card that a saved notebook keeps."""
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        exercise = self.opening.exercise
        about = {
            "exercise": exercise.name,
            "title": exercise.heading,
            "verdict": self.opening.verdict,
        }
        still = {"text/plain": repr(self)}
        if not self.deal:  # whose numbers are fresh each time, and not worth keeping
            still["text/html"] = markup.still(self.opening)
        # A card that names its exercise is listed by `progress`, and saved with its last answer.
        named = exercise.seed is None and not self.vote
        return data | still, metadata | {"lecture6": about if named else {}}


def _resumed(card: Card) -> Card:
    """A blank card, with the last answer that the record holds for it."""
    exercise = card.exercise
    attempts = [a for a in record.attempts_at(exercise) if a.verdict != "solution"]
    if card.verdict != "blank" or card.lines != exercise.judge(None).lines or not attempts:
        return card
    last, page = attempts[-1], markup.still(card)
    if isinstance(exercise, Prediction) and last.verdict == "skipped":
        card = exercise.skip()
    elif exercise.kind != "code" and last.answer and not markup.is_reworded(last, page):
        again = exercise.judge_typed(last.answer)
        card = again if again.verdict == last.verdict else card  # or its answer has changed
    return replace(card, note=markup.earlier(attempts, page))
