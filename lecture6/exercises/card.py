"""What `check` returns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lecture6.exercises.mistakes import Mistake

if TYPE_CHECKING:
    from lecture6.exercises.kinds import Exercise

HEADINGS = {"right": "Right", "wrong": "Not yet", "blank": "Your turn", "skipped": "Skipped"}


class TextOnly(str):
    """A line for a terminal, such as the task. A drawn card shows the same in its own way."""


@dataclass(frozen=True, repr=False)
class Card:
    """The verdict on one answer."""

    exercise: "Exercise"
    verdict: str  # a key of HEADINGS
    lines: tuple[str, ...]
    found: Mistake | None = None
    answer: str = ""  # as the record keeps it: letters, numbers, or a checksum of results
    note: str = ""  # about the record, and so no part of the message

    @property
    def name(self) -> str:
        """The exercise's name."""
        return self.exercise.name

    @property
    def passed(self) -> bool:
        """Whether the answer is right."""
        return self.verdict == "right"

    @property
    def message(self) -> str:
        """What the card says, as plain text."""
        return "\n".join(self.lines)

    @property
    def mistake(self) -> str | None:
        """The id of a recognised mistake, or None."""
        return self.found.id if self.found else None

    @property
    def hints(self) -> tuple[str, ...]:
        """The hints, gentlest first."""
        return tuple(self.exercise.hints)

    @property
    def solution(self) -> str:
        """The worked solution."""
        return self.exercise.worked()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{HEADINGS[self.verdict]}: {self.exercise.title or self.name}\n{self.message}"

    def _repr_html_(self) -> str:
        from lecture6.exercises.markup import still

        return still(self)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from lecture6.exercises.live_card import CardWidget  # only a notebook needs ipywidgets

        return CardWidget(self)._repr_mimebundle_()
