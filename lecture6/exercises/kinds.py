"""What every exercise has, and the two simple kinds: a number to work out, and a prediction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import Any, NamedTuple

from lecture6._support.inputs import encodable
from lecture6.exercises import common_mistakes
from lecture6.exercises.arithmetic import read_numbers
from lecture6.exercises.card import Card, TextOnly
from lecture6.exercises.mistakes import Mistake, entries_in
from lecture6.exercises.outcomes import flattened, numbers, show
from lecture6.exercises.typeset import Verbatim


@dataclass(kw_only=True)
class Exercise:
    """`section` is the heading, in lesson number `lesson`, that treats the exercise's subject.

    All of an author's text may hold $…$ mathematics and `backticks`.
    """

    name: str = ""  # the catalogue gives ours theirs
    task: str
    title: str = ""  # a few words that do not give the answer away
    explorer: str = ""  # the name of the explorer that treats the subject
    seed: int | None = None  # which variant this is, if it is a practice problem
    lesson: int = 0
    built_in: bool = False  # whether `check` knows it by its name
    section: str = ""
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()

    def __post_init__(self) -> None:
        if isinstance(self.hints, str):  # one hint, not a hint for each letter
            self.hints = [self.hints]

    @property
    def kind(self) -> str:
        """How it is answered: "code", "number", "prediction", "choice", "order" or "written"."""
        raise NotImplementedError

    @property
    def heading(self) -> str:
        """The title, or failing that the name as words."""
        return self.title or self.name.replace("_", " ").capitalize()

    def judge(self, answer: Any) -> Card:
        """The card for an answer."""
        raise NotImplementedError

    def judge_typed(self, text: str) -> Card:
        """The card for what was typed or chosen in a card."""
        return self.judge(text)

    def worked(self) -> str:
        """The worked solution."""
        return ""

    def _card(
        self, verdict: str, *lines: str, found: Mistake | None = None, answer: str = ""
    ) -> Card:
        return Card(self, verdict, tuple(filter(None, lines)), found, answer)

    def _blank(self, *lines: str) -> Card:
        return self._card("blank", TextOnly(self.task), *lines)

    def _wrong(self, evidence: str, found: Mistake | None, *more: str, answer: str = "") -> Card:
        reworded = {mistake.id: mistake for mistake in self.mistakes if mistake.answer is None}
        if found and found.answer is None:
            found = reworded.get(found.id, found)
        lines = [found.message if found else "", Verbatim(evidence), *more, self._where(found)]
        return self._card("wrong", *lines, found=found, answer=answer)

    def _where(self, found: Mistake | None) -> str:
        section = (found and found.section) or self.section
        lesson = f" in lesson {self.lesson}" if self.lesson else ""
        return f"See “{section}”{lesson}." if section else ""


def is_blank(answer: Any) -> bool:
    """None and ... both stand for "not answered yet"."""
    return answer is None or answer is ...


@dataclass(kw_only=True)
class Number(Exercise):
    """A number, or a short list of them, right to within `tolerance`. `working` shows how."""

    kind = "number"
    value: Any
    working: str = ""
    tolerance: float = 0.006  # accepts two decimal places
    logs: bool = False  # whether the value is a logarithm, whose base could be mistaken

    def __post_init__(self) -> None:
        super().__post_init__()
        if flattened(self.value) is None:
            raise ValueError(f"value was {show(self.value)}; expected a number, or a list of them.")

    @property
    def size(self) -> int:
        """How many numbers the answer has."""
        return flattened(self.value).size

    def worked(self) -> str:
        return self.working

    def judge(self, answer: Any) -> Card:
        if is_blank(answer):
            return self._blank()
        given = flattened(answer)
        if given is None or given.size != self.size:
            expected = "one number" if self.size == 1 else f"a list of {self.size} numbers"
            items = answer if isinstance(answer, list | tuple) else [answer]
            expected += ", with no quotes" if any(isinstance(i, str) for i in items) else ""
            return self._wrong(f"You gave {show(answer)}; the answer is {expected}.", None)
        kept = "; ".join(f"{number:.10g}" for number in given)
        digits = 3 if self.tolerance >= 0.001 else 5
        if self._is_right(given):
            return self._card("right", f"Yes: {show(self.value, digits)}.", answer=kept)
        gave = f"You gave {show(answer, digits)}"
        for mistake, value in self.wrong_values():
            if self._close(given, value):
                return self._wrong(f"{gave}.", mistake, answer=kept)
        evidence = f"{gave}, which is not the answer."
        miss = abs(given - flattened(self.value))
        if (miss <= 4 * self.tolerance).all() and (given.round(2) == given).all():
            evidence += " It is close: did you round too much?"
        return self._wrong(evidence, None, TextOnly(self.task), answer=kept)

    def judge_typed(self, text: str) -> Card:
        text = encodable(text)
        try:
            given = read_numbers(text, like=flattened(self.value).tolist())
        except ValueError as error:  # a slip of the fingers is not an attempt
            return replace(self._blank(Verbatim(error)), answer=text)
        return self.judge(given[0] if self.size == 1 else given)

    def wrong_values(self) -> list[tuple[Mistake, Any]]:
        """Each mistake that can be named, listed or common, with the value that it gives."""
        listed = [(m, m.answer) for m in self.mistakes if m.answer is not None]
        factors = common_mistakes.factors(self.logs)
        value = numbers(self.value) if self.size == 1 else flattened(self.value)
        return listed + [(m, factor * value) for factor, m in factors.items()]

    def _is_right(self, given: Any) -> bool:
        return self._close(given, self.value)

    def _close(self, given: Any, value: Any) -> bool:
        return bool((abs(given - flattened(value)) <= self.tolerance).all())


class Option(NamedTuple):
    """One choice in a prediction: its text, why it is right or wrong, and an id if it is wrong."""

    text: str
    explanation: str
    mistake: str | None = None

    @staticmethod
    def listed(listing: str) -> dict[str, "Option"]:
        """Options by letter. Each is "id: text", above its explanation. One id is "right"."""
        return {
            letter: Option(text, " ".join(why), None if name == "right" else name)
            for letter, (name, text, why) in zip(ascii_lowercase, entries_in(listing), strict=False)
        }


@dataclass(kw_only=True)
class Prediction(Exercise):
    """A guess to commit to. Nothing is explained until a letter is given, and the first is kept.

    `explanation` is the teaching that follows from the answer. With `guess=False` this is an
    ordinary multiple-choice question, whose explanation waits until the reader gets it right.
    """

    options: Mapping[str, Option]
    explanation: str = ""
    guess: bool = True
    first: str | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.options = {letter.lower(): option for letter, option in self.options.items()}
        if sum(not option.mistake for option in self.options.values()) != 1:
            raise ValueError(
                f"{self.name or self.task} needs exactly one right option. Give each of the others "
                'an id for its mistake, as in Option("Never.", "Why not.", "an_id").'
            )

    @property
    def kind(self) -> str:
        return "prediction" if self.guess else "choice"

    @property
    def value(self) -> str:
        """The right letter."""
        return next(letter for letter, option in self.options.items() if not option.mistake)

    def judge(self, answer: Any) -> Card:
        letter = answer.strip(" ().").lower() if isinstance(answer, str) else ""
        if letter not in self.options:
            choices = [f"({key}) {option.text}" for key, option in self.options.items()]
            ask = f'Choose in the card, or give a letter: check({self._handle()}, "a").'
            slip = "" if is_blank(answer) else f"{show(answer)} is not one of the letters."
            return self._blank(*map(TextOnly, choices), Verbatim(slip), TextOnly(ask))
        self.first = self.first or letter
        card = self.explain(letter)
        if self.guess and self.first != letter:
            first = f"Your first prediction was ({self.first})."
            first = first if self.first in self.options else "You skipped this at first."
            return replace(card, lines=(*card.lines, first))
        return card

    def _handle(self) -> str:
        """What a student gives `check` to mean this exercise."""
        if self.seed is not None:
            return f'problem("{self.name}", {self.seed})'
        return f'"{self.name}"' if self.built_in else "…"

    def explain(self, letter: str) -> Card:
        """The card for an option, without committing to it."""
        option = self.options[letter]
        chosen = f"You {'predicted' if self.guess else 'chose'} ({letter}) {option.text}"
        lines = [TextOnly(self.task), TextOnly(chosen), option.explanation]
        if self.guess or not option.mistake:
            lines.append(self.explanation)
        if not option.mistake:
            return self._card("right", *lines, answer=letter)
        found = Mistake(option.mistake, option.explanation)
        return self._card("wrong", *lines, self._where(found), found=found, answer=letter)

    def skip(self) -> Card:
        """The card for a reader who would rather be told."""
        right = self.options[self.value]
        lines = [f"The answer is ({self.value}).", right.explanation, self.explanation]
        return self._card("skipped", TextOnly(self.task), *lines)
