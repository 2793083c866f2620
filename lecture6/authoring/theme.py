"""The course's colours."""

from lecture6.explore.stage.theme import CLASS_COLOURS, CLASS_MARKERS, FAINT, GREY, INK, SYMBOLS

__all__ = ["CLASS_COLOURS", "CLASS_MARKERS", "FAINT", "GREY", "INK", "SYMBOLS"]
