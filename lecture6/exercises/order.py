"""An exercise whose answer is an order: the lines of a derivation, or the steps of a method."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_lowercase
from typing import Any

from lecture6.exercises.card import Card, TextOnly
from lecture6.exercises.kinds import Exercise, is_blank
from lecture6.exercises.outcomes import show
from lecture6.exercises.typeset import Verbatim
from lecture6.exercises.variants import picker, shuffled


@dataclass(kw_only=True)
class Order(Exercise):
    """`lines` are in the right order. The reader sees them shuffled, each with a letter.

    A mistake's answer lists places in `lines`, from 0, in a wrong order: [2, 1] fits any answer
    that puts lines[2] before lines[1].
    """

    kind = "order"
    lines: Sequence[str]
    working: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 2 <= len(self.lines) == len(set(self.lines)) <= 26:
            raise ValueError(f"{self.name} needs from 2 to 26 lines, all different.")

    @property
    def shuffled(self) -> dict[str, str]:
        """The lines by letter, as the reader sees them. None follows the line that it should."""
        lines, pick = list(self.lines), picker(f"{self.name}/{self.seed}")
        while set(pairwise(lines)) & set(pairwise(self.lines)):
            lines = shuffled(pick, lines)
        return dict(zip(ascii_lowercase, lines, strict=False))

    @property
    def value(self) -> str:
        """The right answer, as letters."""
        letters = {line: letter for letter, line in self.shuffled.items()}
        return "".join(letters[line] for line in self.lines)

    def worked(self) -> str:
        return "\n".join(filter(None, [*self.lines, self.working]))

    def judge(self, answer: Any) -> Card:
        if is_blank(answer):
            lines = [f"({letter}) {line}" for letter, line in self.shuffled.items()]
            return self._blank(*map(TextOnly, lines))
        text = answer if isinstance(answer, str) else show(answer)
        letters = "".join(filter(str.isalpha, text.lower()))
        if sorted(letters) != sorted(self.value):
            advice = f'Give each letter once, as in "{"".join(self.shuffled)}".'
            return self._blank(Verbatim(f"You gave {show(answer)}. {advice}"))
        if letters == self.value:
            return self._card("right", "That is the order.", answer=letters)
        places = [self.value.index(letter) for letter in letters]
        fits = (m for m in self.mistakes if m.answer and _in_order(m.answer, places))
        first = next(i for i, place in enumerate(places) if place != i)
        evidence = f"Line {first + 1} is the first that is out of place."
        return self._wrong(evidence, next(fits, None), answer=letters)


def _in_order(some: Sequence[int], places: Sequence[int]) -> bool:
    return [place for place in places if place in some] == list(some)
