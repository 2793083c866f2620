"""The gradebook that Canvas exports: reading it as a roster, and filling in marks.

The layout follows Canvas's own gradebook_importer.rb.
"""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from lecture6.data.reading.decoding import decode
from lecture6.data.reading.notes import Notes

_NUMBER = re.compile(r"-?\d+([.,]\d+)?")


class Student(NamedTuple):
    """`row` is their row of the gradebook, which changing changes."""

    name: str
    user_id: str
    login: str
    row: list[str]


class Mark(NamedTuple):
    """One student's points on one homework. `unread` says that a written answer awaits marking."""

    points: float
    out_of: float
    unread: bool


class Gradebook:
    """An exported gradebook. Canvas uses semicolons where the language has a decimal comma."""

    def __init__(self, path: Path) -> None:
        text = decode(path.read_bytes(), None, Notes())
        for self.delimiter in ",;\t":
            rows = list(csv.reader(io.StringIO(text), delimiter=self.delimiter))
            names = [[cell.strip().casefold() for cell in row] for row in rows]
            top = next((i for i, row in enumerate(names) if {"id", "section"} <= {*row}), None)
            if top is not None:
                break
        else:
            raise ValueError(
                f"{path} has no header with ID and Section. In Canvas, choose Grades, then Export."
            )
        self.header, self._names = rows[top], names[top]
        if not 0 < self._names.index("id") < min(3, self._names.index("section")):
            raise ValueError(
                f"The columns of {path} have been moved. Canvas needs the name, the ID and the "
                "Section first, in that order. Export the gradebook again."
            )
        below = [row for row in rows[top + 1 :] if any(cell.strip() for cell in row)]
        self.rows = [row + [""] * (len(self.header) - len(row)) for row in below]
        self.possible = next((row for row in self.rows if "Points Possible" in row[0]), None)

    def students(self) -> list[Student]:
        """Everyone listed. Where Canvas withholds the SIS Login ID, its own ID stands in."""
        found = []
        for row in self.rows:
            cells = {name: cell.strip() for name, cell in zip(self._names, row, strict=False)}
            if cells["id"]:
                login = cells.get("sis login id") or cells["id"]
                found.append(Student(row[0].strip(), cells["id"], login, row))
        return found

    def columns_for(self, homework: str) -> list[int]:
        """The assignments whose title names this homework: hw1 is "HW 1" and "Homework 1: …"."""
        pieces = re.findall(r"\d+|[^\W\d_]+", homework.casefold())
        words = r"[\W_]*".join("(?:hw|homework)" if p == "hw" else f"0*{p}" for p in pieces)
        titles = [re.sub(r"\s*\(\d+\)$", "", name) for name in self._names]
        first = self._names.index("section") + 1
        places = [i for i in range(first, len(titles)) if not self._is_read_only(i)]
        exact = [i for i in places if homework.casefold() in (titles[i], self._names[i])]
        return exact or [i for i in places if re.search(rf"(?<!\w){words}(?!\w)", titles[i])]

    def add_column(self, title: str, out_of: float) -> int:
        """A new column, which Canvas offers to make into an assignment."""
        self._names.append(title.casefold())
        self.header.append(title)
        for row in self.rows:
            row.insert(len(self.header) - 1, self.number(out_of) if row is self.possible else "")
        return len(self.header) - 1

    def number(self, value: float) -> str:
        """As Canvas writes one."""
        return f"{value:.2f}".replace(".", "," if self.delimiter == ";" else ".")

    def as_bytes(self) -> bytes:
        """The file. Canvas matches by ID, so a ' that keeps a name from running does no harm."""
        file = io.StringIO()
        writer = csv.writer(file, delimiter=";" if self.delimiter == ";" else ",")
        for row in [self.header, *self.rows]:
            writer.writerow(f"'{cell}" if _would_run(cell) else cell for cell in row)
        return file.getvalue().encode("utf-8-sig")

    def _is_read_only(self, column: int) -> bool:
        return self.possible is not None and "read only" in self.possible[column]


def fill(book: Gradebook, homework: str, title: str, marks: Mapping[str, Mark]) -> Iterator[str]:
    """Put one homework's marks, by login, into the column `title`. Yields what needs saying."""
    out_of, columns = max(mark.out_of for mark in marks.values()), book.columns_for(title)
    if len(columns) > 1:
        either = " or ".join(repr(book.header[column]) for column in columns)
        yield f'{homework} was left out: it could be {either}. Add --column "{homework}=TITLE".'
        return
    if not columns:
        yield f'{homework} had no column, so one was added. For another: --column "{homework}=…".'
    column = columns[0] if columns else book.add_column(title, out_of)
    worth = (book.possible and _value(book.possible[column])) or out_of
    if worth != out_of:
        yield f"{homework} is out of {out_of:g}, and was scaled to its column's {worth:g}."
    left, filled = {login.casefold(): login for login in marks}, 0
    for student in book.students():
        login = left.pop(student.login.casefold(), None) or left.pop(student.user_id, None)
        before, who = student.row[column].strip(), f"{homework}, {student.name} ({student.login})"
        if login is None:
            yield f"{who}: has no graded work, so their cell is as it was."
            continue
        if before.upper() == "EX":
            yield f"{who}: is excused, so their cell is as it was."
            continue
        student.row[column] = after = book.number(marks[login].points * worth / (out_of or 1))
        filled += 1
        if before and _value(before) != _value(after):
            yield f"{who}: had {before}, which becomes {after}."
        if marks[login].unread:
            yield f"{who}: {after} leaves out an answer that you have yet to mark."
    for login in left.values():
        yield f"{homework}, {login}: is graded, but is not in the gradebook."
    yield f"{homework}: {filled} marks are in the column {book.header[column]!r}."


def _value(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell.strip()) else None


def _would_run(cell: str) -> bool:
    return cell.lstrip(" ").startswith(tuple("=+-@\t\r")) and _value(cell) is None
