"""The course's colours."""

from lecture6.explore.stage.theme import (
    CLASS_COLOURS,
    CLASS_MARKERS,
    FAINT,
    GREY,
    INK,
    LIT,
    SYMBOLS,
)

__all__ = ["CLASS_COLOURS", "CLASS_MARKERS", "FAINT", "GREY", "INK", "LIT", "SYMBOLS"]
