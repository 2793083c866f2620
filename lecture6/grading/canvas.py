"""Canvas's gradebook: reading an export, and writing marks for it to import.

The layout follows Canvas's own gradebook_exporter.rb and gradebook_importer.rb.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lecture6.data.reading.decoding import decode
from lecture6.data.reading.notes import Notes

_EXPORT = "In Canvas, choose Grades, then Export, and use that file as it is."
# Canvas writes two decimals, in the user's language. A bare 1,000 or 1.000 could be 1 or 1000.
_NUMBER = re.compile(r"(-?\d+|-?\d{1,3}(?:[.,'’\s]\d{3})+(?=[.,]))(?:[.,](\d\d?|\d{4,}))?")


class Student(NamedTuple):
    """One row of the gradebook. Where Canvas withholds the login, its own ID stands in."""

    name: str
    user_id: str
    login: str
    sis_id: str
    section: str
    row: list[str]

    def __str__(self) -> str:
        return f"{self.name} ({self.login})"

    def has_id(self, text: str) -> bool:
        """Whether this is one of their ids, or an email address that starts with one."""
        own = {self.user_id, self.login, self.login.partition("@")[0], self.sis_id}
        said = {text} if "@" in self.login else {text, text.partition("@")[0]}
        return bool(set(map(_loose, own)) & set(map(_loose, said)) - {""})


class Mark(NamedTuple):
    """One student's points on one homework. `unread` says that a written answer awaits marking."""

    points: float
    out_of: float
    unread: bool


class Column(NamedTuple):
    """An assignment, what it is `worth`, and the `marks` to import, by Canvas's ID."""

    title: str
    worth: float
    marks: dict[str, float]


class Gradebook:
    """An exported gradebook. Canvas uses semicolons where the language has a decimal comma."""

    def __init__(self, path: Path) -> None:
        notes = Notes()
        try:
            self.delimiter, self.header, rows = _table(decode(path.read_bytes(), None, notes))
            self._names = [name.casefold() for name in self.header]
            self.possible = next(
                (r for r in rows if {"points", "possible"} <= words(" ".join(r))), None
            )
            self.students = [self._student(row) for row in rows if row[self._names.index("id")]]
        except (ValueError, csv.Error) as error:
            raise ValueError(
                f"Cannot read {path}. {_without_advice(str(error))}{_EXPORT}"
            ) from None
        self.warnings = [f"{path}: {_without_advice(alert)}{_EXPORT}" for alert in notes.alerts]

    def find(self, text: str) -> Student | None:
        """The one student with this login, or else with this other id, or else this name."""
        for fits in (
            lambda student: plain(student.login) == plain(text),
            lambda student: student.has_id(text),
            lambda student: words(student.name) == words(text),
        ):
            if words(text) and (found := {s.user_id: s for s in self.students if fits(s)}):
                return found.popitem()[1] if len(found) == 1 else None
        return None

    def with_user_id(self, user_id: str) -> Student | None:
        """The student whom Canvas knows by this number."""
        return next((student for student in self.students if student.user_id == user_id), None)

    def columns_for(self, homework: str) -> list[int]:
        """The assignments whose title names this homework: hw1 is "HW 1" and "Homework 1: …"."""
        pieces = re.findall(r"\d+|[^\W\d_]+", homework.casefold())
        named = r"[\W_]*".join("(?:hw|homework)" if p == "hw" else f"0*{p}" for p in pieces)
        titles = [re.sub(r"\s*\(\d+\)$", "", name) for name in self._names]
        places = [i for i in range(len(titles)) if not self._is_read_only(i)]
        exact = [i for i in places if homework.casefold() in (titles[i], self._names[i])]
        # Totals and columns of notes have no number after their title, as assignments do.
        places = [i for i in places if titles[i] != self._names[i]] or places
        return exact or [i for i in places if re.search(rf"(?<!\w){named}(?!\.?\w)", titles[i])]

    def worth(self, column: int) -> float:
        """A column's Points Possible."""
        cell = self.possible[column] if self.possible else ""
        if (points := number(cell)) is None or points < 0:
            said = repr(cell) if cell else "missing"
            raise ValueError(
                f"Points Possible for {self.header[column]!r} is {said}; "
                f"expected a number such as 50.00, to scale the marks to. {_EXPORT}"
            )
        return points

    def to_import(self, columns: Sequence[Column]) -> bytes:
        """A file of these columns, which must all have marks for the same students.

        Canvas takes any cell that differs from the live grade as a change, even a blank one. So
        there is no other column, and no other row.
        """
        rows = [
            ["Student", "ID", "SIS Login ID", "Section", *(self._title(c.title) for c in columns)],
            ["    Points Possible", "", "", "", *(self._written(c.worth) for c in columns)],
        ]
        for user_id, student in {student.user_id: student for student in self.students}.items():
            if user_id in columns[0].marks:
                who = map(self._text, (student.name, user_id, student.login, student.section))
                rows.append([*who, *(self._written(c.marks[user_id]) for c in columns)])
        file = io.StringIO()
        csv.writer(file, delimiter=";" if self.delimiter == ";" else ",").writerows(rows)
        return file.getvalue().encode("utf-8-sig")

    def _student(self, row: list[str]) -> Student:
        cells = dict(zip(self._names, row, strict=False))
        parts = [cells[part] for part in ("student", "lastname", "firstname") if cells.get(part)]
        name, user_id = ", ".join(parts), cells["id"].removesuffix(".0")
        if not user_id.isdigit():  # Canvas would read a spreadsheet's 1.2E+11 as user 1
            raise ValueError(f"The ID of {name} is {user_id!r}; expected a whole number.")
        if any(row[len(self.header) :]):
            raise ValueError(f"The row of {name} has more cells than the header.")
        login = cells.get("sis login id") or user_id
        return Student(name, user_id, login, cells.get("sis user id", ""), cells["section"], row)

    def _is_read_only(self, column: int) -> bool:
        return self.possible is not None and "read only" in self.possible[column].casefold()

    def _written(self, value: float) -> str:
        return f"{value:.2f}".replace(".", "," if self.delimiter == ";" else ".")

    def _text(self, cell: str) -> str:
        """Canvas goes by the ID, so a name may be left out if in doubt, or kept from running."""
        if self.warnings and not cell.isascii():
            return ""
        return f"'{cell}" if cell.startswith(tuple("=+-@")) else cell

    def _title(self, title: str) -> str:
        """Canvas goes by the number that ends a title, as in "Homework 1 (71)"."""
        return self._text(title) or title.encode("ascii", "ignore").decode()


def number(cell: str) -> float | None:
    """The value of 1,000.50 or 1.000,50 or 1000.5, and None for anything in doubt."""
    if not (found := _NUMBER.fullmatch(cell)):
        return None
    return float(re.sub(r"[^-\d]", "", found[1]) + "." + (found[2] or "0"))


@cache
def plain(text: str) -> str:
    """Capitals, stray spaces and the shape of an apostrophe do not make another student."""
    return unicodedata.normalize("NFC", text).strip().casefold().replace("’", "'")


@cache
def words(name: str) -> frozenset[str]:
    """The parts of a name, in no order and without accents: "Ñu, Ana" gives nu and ana."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return frozenset(re.findall(r"[^\W_]+", "".join(letters).casefold()))


def _loose(own: str) -> str:
    return plain(own).lstrip("0")  # a spreadsheet drops an id's leading zeros


def _table(text: str) -> tuple[str, list[str], list[list[str]]]:
    """The delimiter, the header, and the rows below it, each at least as long as the header."""
    for delimiter in ",;\t":
        read = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        rows = ([cell.strip() for cell in row] for row in read)
        for header in rows:
            if {"id", "section"} <= {*map(plain, header)}:
                below = [row for row in rows if row != header]
                return delimiter, header, [row + [""] * (len(header) - len(row)) for row in below]
    raise ValueError("It has no header with ID and Section.")


def _without_advice(message: str) -> str:
    """The decoder's remedies are for those who call it from Python."""
    sentences = re.split(r"(?<=\.) (?=[A-Z])", message)
    return "".join(f"{s} " for s in sentences if not re.search("encoding=|Save prose", s))
