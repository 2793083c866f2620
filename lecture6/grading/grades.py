"""From nbgrader's marks to the files that Canvas imports."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from lecture6._support.wording import count, quoted, some
from lecture6._support.writing import write_beside
from lecture6.grading.canvas import Column, Gradebook, Mark, Student, number
from lecture6.grading.owners import is_group, signed_as, uploads_in
from lecture6.grading.scores import marks_in
from lecture6.grading.summary import grouped, report

_NEVER_REPLACED = {"EX": "excused", "N/A": "not assigned, or still anonymous"}


def grades(
    folder: Path, export: Path, only: Sequence[str], titles: Mapping[str, str], replace: bool
) -> list[str]:
    """Write the marks beside `export`, for every homework or `only` some, and say what was done."""
    book, ungraded = Gradebook(export), list[str]()
    marks = marks_in(folder, ungraded)
    if not marks:
        raise ValueError(" ".join(["Nothing is graded yet.", *grouped(ungraded)[:1]]))
    if unknown := {*only, *titles} - marks.keys():
        raise ValueError(f"{min(unknown)!r} has no marks; expected one of {some(sorted(marks))}.")
    routine, exceptions, columns = [], list(book.warnings), dict[str, Column]()
    for homework in sorted(set(only) or marks):
        prefix = f"{homework}, "
        lines = [line.removeprefix(prefix) for line in ungraded if line.startswith(prefix)]
        graded = _by_student(folder, book, homework, marks[homework], lines)
        title = titles.get(homework) or homework
        if len(places := book.columns_for(title)) > 1:
            either = quoted(*(book.header[place] for place in places))
            advice = f'Add --column "{homework}=TITLE".'
            exceptions.append(f"{homework} was left out: it could be any of {either}. {advice}")
            continue
        out_of = max(mark.out_of for mark in marks[homework].values())
        if places:
            column = Column(book.header[places[0]], book.worth(places[0]), {})
        else:
            column = Column(title, out_of, {})
            advice = f'For one that it has, add --column "{homework}=TITLE".'
            exceptions.append(f"{homework} has no column, so Canvas will offer a new one. {advice}")
        if any(other.title == column.title for other in columns.values()):
            raise ValueError(f"Two homeworks would go in {column.title!r}. Use --column for each.")
        columns[homework] = column
        same = _fill(column, places[0] if places else None, graded, replace, lines)
        scaled = f", scaled from {out_of:g} to {column.worth:g}" * (column.worth not in (0, out_of))
        there = f" Canvas already has {same} more." if same else ""
        routine.append(
            f"{homework}: {count(len(column.marks), 'mark')} for {column.title!r}{scaled}.{there}"
        )
        exceptions += [prefix + line for line in grouped(lines)]
    if not only:  # a homework of which nothing at all is graded
        exceptions += grouped(line for line in ungraded if line.partition(", ")[0] not in marks)
    return report([*routine, _write(export, book, columns)], exceptions)


def _by_student(
    folder: Path, book: Gradebook, homework: str, marks: Mapping[str, Mark], lines: list[str]
) -> list[tuple[Student, Mark]]:
    """Each mark with its row of the gradebook. A mark whose owner is in doubt gets a line."""
    folders: dict[str, list[str]] = defaultdict(list)
    for path in sorted(folder.glob(f"submitted/*/{homework}/")):
        name, sent = path.parent.name, next(iter(uploads_in(path)), None)
        if sent and sent.canvas_id:
            student = book.with_user_id(sent.canvas_id)
        else:
            student = book.find(name) or book.find(sent.name if sent else "")
        if student is None:
            hidden = sent and sent.anonymous
            advice = " Collect it again once Canvas shows the names."
            lines.append(f"{name}: left out, as not in the gradebook.{advice if hidden else ''}")
            continue
        folders[student.user_id].append(name)
        signed = signed_as(path)
        if book.find(signed) not in (None, student) and not is_group(sent, student):
            advice = "Collect it again with --roster, and grade it."
            lines.append(f"{name}: left out, as marked on the numbers for {signed!r}. {advice}")
            marks = {other: mark for other, mark in marks.items() if other != name}
    found = []
    for student in book.students:
        theirs = folders[student.user_id]
        if not theirs:
            lines.append(f"{student.login}: nothing was collected, so no mark is given.")
        elif len(theirs) > 1:
            lines.append(f"{student}: left out, as submitted/ has {some(theirs)}. Keep only one.")
        elif theirs[0] in marks:
            found.append((student, marks[theirs[0]]))
    return found


def _fill(
    column: Column,
    place: int | None,
    graded: list[tuple[Student, Mark]],
    replace: bool,
    lines: list[str],
) -> int:
    """Give `column` the marks that may be imported. Returns how many Canvas has already."""
    same = 0
    for student, mark in graded:
        # A column that is worth 0 is extra credit, and takes the points as they are.
        points = round(mark.points * (column.worth or mark.out_of) / (mark.out_of or 1), 2)
        before = "" if place is None else student.row[place]
        if mark.unread:
            lines.append(f"{student.login}: a written answer is yet to be marked, and counts as 0.")
        if (value := number(before)) is not None and round(value, 2) == points:
            same += 1
        elif why := _NEVER_REPLACED.get(before.upper()):
            lines.append(f"{student.login}: {why}, so no mark is given.")
        elif before and not replace:
            lines.append(f"{student}: keeps {before}. With --replace it becomes {points:.2f}.")
        else:
            column.marks[student.user_id] = points
            if before:
                lines.append(f"{student}: had {before}, which becomes {points:.2f}.")
    return same


def _write(export: Path, book: Gradebook, columns: Mapping[str, Column]) -> str:
    """One file if that needs no blank cell, which would wipe a grade; else one to a homework."""
    filled = {homework: column for homework, column in columns.items() if column.marks}
    if not filled:
        return "There is nothing new to import, so no file was written."
    files = {f"filled-{homework}": [column] for homework, column in filled.items()}
    if len({frozenset(column.marks) for column in filled.values()}) == 1:
        files = {"filled": list(filled.values())}
    paths = [
        write_beside(export.with_name(f"{export.stem}-{name}.csv"), book.to_import(together))
        for name, together in files.items()
    ]
    each = ", for each" * (len(paths) > 1)
    return f"Wrote {some(paths)}. In Canvas, choose Grades, then Import{each}."
