"""The one shape that every format is read into, and what its columns look like."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lecture6._support.wording import quoted

TEXT_NAMES = re.compile(
    "(text[eo]?|review|comment|sentence|message|tweet|body|content|document|phrase|utterance"
    "|feedback|sms|commentaire|comentario|kommentar|текст|отзыв|文本|评论)s?"
)
LABEL_NAMES = re.compile(
    "(label|class|classe|category|sentiment|target|polarity|rating|star|score|topic|intent|tag|y"
    "|klasse|kategorie|catégorie|etiqueta|метка|класс|标签)s?"
)
NUMBER_OR_DATE = re.compile(r"(?i)[-+]?[.,]?\d[-+\d.,:/ etz]*(?:[ap]m)? ?(?:(?:gmt|utc)[-+\d:]*)?")


class Row(NamedTuple):
    """The cells of a row, and its line number, row number or file name."""

    place: int | str
    cells: list[str]


@dataclass
class Table:
    """Rows that are not blank. `names` is empty until the header is taken, then "" if unnamed."""

    rows: list[Row]
    unit: str = "line"
    names: list[str] = field(default_factory=list)
    delimiter: str = ""

    def column(self, position: int) -> list[str]:
        """The values in a column, without the empty ones."""
        cells = (row.cells[position] for row in self.rows if position < len(row.cells))
        return [value for cell in cells if (value := cell.strip())]

    def title(self, position: int) -> str:
        """What to call a column in a message."""
        return f"column {quoted(self.names[position]) if self.names[position] else position}"


def fold(value: str) -> str:
    """What is left of a name or a label without case, spacing and a final . or .0."""
    value = " ".join(unicodedata.normalize("NFKC", value).casefold().split())
    if re.fullmatch(r"-?\d+\.0+", value):
        return value.partition(".")[0]
    return value.removesuffix(".")


def known_roles(cells: Sequence[str]) -> int:
    """2 if a row names both a column of texts and one of labels, 1 if either, or 0."""
    names = [cell.strip().casefold() for cell in cells]
    return sum(any(map(role.fullmatch, names)) for role in (TEXT_NAMES, LABEL_NAMES))


def repeats(values: Sequence[str]) -> bool:
    """Do at least half of the values occur more than once, as labels do?"""
    sizes = Counter(value.strip().casefold() for value in values if value.strip())
    return 2 * sum(size for size in sizes.values() if size > 1) >= max(1, len(values))


def mostly(pattern: re.Pattern[str], values: Sequence[str]) -> bool:
    """Do nine in ten of the first values match the pattern?"""
    sample = values[:200]
    return sum(bool(pattern.fullmatch(value)) for value in sample) >= 0.9 * max(1, len(sample))
