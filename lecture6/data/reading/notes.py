"""What a reader tells its user about the choices it made."""

import inspect
import re
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager

from lecture6._support.wording import count, where


class Notes(list[str]):
    """Sentences for the user. Those added with `alert` must reach even a script's author."""

    def __init__(self) -> None:
        self.alerts: list[str] = []

    def alert(self, note: str) -> None:
        """Add a note about something left out or guessed."""
        self.append(note)
        self.alerts.append(note)

    def left_out(self, unit: str, places: Sequence[object], why: str) -> None:
        """Say which lines, rows or files were dropped, if any were."""
        if places:
            self.alert(f"Left out {count(len(places), unit)} {why}: {where(unit, places)}.")


@contextmanager
def taking_notes(name: str) -> Iterator[Notes]:
    """Notes on reading a file. The alerts join its error, or warn at the line that read it."""
    notes = Notes()
    try:
        yield notes
    except ValueError as error:
        raise ValueError(" ".join([f"Cannot read {name}.", str(error), *notes.alerts])) from None
    if notes.alerts:
        warnings.warn(f"{name}: {' '.join(notes.alerts)}", stacklevel=4)


def option_names(reader: Callable[..., object]) -> list[str]:
    """The arguments that a reader takes after the path."""
    return list(inspect.signature(reader).parameters)[1:]


def suggested_option(message: str, names: Collection[str]) -> str:
    """The first of these arguments that a message suggests, as in label='mood', or else ""."""
    value = r"""'[^']*'|"[^"]*"|-?\w+"""
    found = re.findall(rf"\b({'|'.join(names)})=({value})?", message)
    return next((f"{name}={value or '…'}" for name, value in found), "")
