"""How long the lessons are, and their cores: python -m tools.lesson_length

The minutes are a reckoning for a median student, and not a measurement of one.
"""

import ast
import re
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from lecture6 import check
from lecture6._support.sources import NOTEBOOKS

LESSONS = sorted(NOTEBOOKS.glob("0[1-9]_*.ipynb"))
WORDS_A_MINUTE, EXPLORER, PREDICTION, EXERCISE = 150, 3, 1, 4  # the last three are in minutes


class Length(NamedTuple):
    """What some cells hold. `words` are those of the prose, and `card_words` those on cards."""

    words: int
    card_words: int
    explorers: int
    predictions: int
    exercises: int

    @property
    def minutes(self) -> float:
        """The time to read it all, and to do all that it asks."""
        doing = EXPLORER * self.explorers + PREDICTION * self.predictions
        return doing + EXERCISE * self.exercises + (self.words + self.card_words) / WORDS_A_MINUTE


def cells_of(path: Path) -> list[Any]:
    """All of a notebook's cells."""
    return nbformat.read(path, as_version=4).cells


def core_of(path: Path) -> list[Any]:
    """The cells up to the one that is tagged end-of-core, and that one."""
    cells = cells_of(path)
    ends = [i for i, cell in enumerate(cells) if "end-of-core" in cell.metadata.get("tags", [])]
    return cells[: ends[0] + 1] if ends else cells


def length(cells: list[Any]) -> Length:
    """Collapsed blocks count, and so do a card's task, its options and the right one's reason."""
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    code = ast.parse("\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    calls = [node for node in ast.walk(code) if isinstance(node, ast.Call)]
    explorers = [call for call in calls if ast.unparse(call.func).startswith("explore.")]
    names = {ast.literal_eval(c.args[0]) for c in calls if ast.unparse(c.func) == "check"}
    cards = [check(name).exercise for name in names]
    predictions = sum(card.kind == "prediction" for card in cards)
    card_words = sum(words(_read_on(card)) for card in cards)
    return Length(words(prose), card_words, len(explorers), predictions, len(cards) - predictions)


def words(text: str) -> int:
    """Whatever stands between spaces, so a formula may be several. Pictures count as none."""
    return len(re.sub(r"!\[.*\]\(attachment:.*\)", "", text).split())


def total(lengths: list[Length]) -> Length:
    """Several lengths, added up."""
    return Length(*map(sum, zip(*lengths, strict=True)))


def _read_on(card: Any) -> str:
    options = getattr(card, "options", {})
    reasons = [option.explanation for option in options.values() if not option.mistake]
    reasons.append(getattr(card, "explanation", ""))
    return " ".join([card.task, *(option.text for option in options.values()), *reasons])


if __name__ == "__main__":
    for part, cells in ("The cores", core_of), ("Whole lessons", cells_of):
        rows = {path.stem: length(cells(path)) for path in LESSONS}
        print(f"{part:20}", *(f"{name:>11}" for name in (*Length._fields, "minutes")))
        for name, row in (rows | {"all": total(list(rows.values()))}).items():
            print(f"{name:20}", *(f"{number:11,.0f}" for number in (*row, row.minutes)))
