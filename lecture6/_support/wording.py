"""Phrases for messages."""

from collections.abc import Sequence


def count(number: int, noun: str) -> str:
    """As in "1 line" and "2,500 lines"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def where(unit: str, places: Sequence[object]) -> str:
    """As in "line 4" and "lines 4, 9"."""
    return f"{unit}{'' if len(places) == 1 else 's'} {some(places)}"


def some(items: Sequence[object], most: int = 20) -> str:
    """The first few of a list, and how many more there are."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more


def quoted(*texts: str) -> str:
    """Names or values from a file, short enough for a message."""
    return some([repr(text if len(text) <= 60 else text[:59] + "…") for text in texts])


def printable(line: str) -> str:
    """A line can quote a student's text, which must not steer the terminal."""
    return "".join(c if c.isprintable() else "?" for c in line)
