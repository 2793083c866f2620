"""From nbgrader's marks to the files that Canvas imports."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from lecture6._support.wording import count, quoted, some
from lecture6._support.writing import write_beside
from lecture6.grading.canvas import Column, Gradebook, Mark, number
from lecture6.grading.owners import absent, is_group, is_partner, signed_as, student_of, uploads_in
from lecture6.grading.scores import marks_in
from lecture6.grading.summary import grouped, report

_NEVER_REPLACED = {"EX": "excused", "N/A": "not assigned, or still anonymous"}
_UNGRADED = "is not graded. Run nbgrader autograde."
_UNREAD = "no mark yet, as a written answer waits. Mark it in Formgrader, and run this again."
# The export does not say who is in a group. Canvas knows, and grades its members together.
_FOR_A_GROUP = "a group's work. Canvas gives the mark in this member's row to the whole group."
_MAYBE_IN_A_GROUP = "no mark, unless from their group. To see, import, export and run this again."


def grades(
    folder: Path, export: Path, only: Sequence[str], titles: Mapping[str, str], replace: bool
) -> list[str]:
    """Write the marks beside `export`, for every homework or `only` some, and say what was done."""
    book, marks = Gradebook(export), marks_in(folder)
    if not marks:
        raise ValueError("Nothing is graded yet. Collect the work, and run nbgrader autograde.")
    if unknown := {*only, *titles} - marks.keys():
        raise ValueError(f"{min(unknown)!r} has no marks; expected one of {some(sorted(marks))}.")
    routine, exceptions, columns = [], list(book.warnings), dict[str, Column]()
    for homework in sorted(set(only) or marks):
        submissions = sorted(folder.glob(f"submitted/*/{homework}/"))
        lines = list[str]()
        graded = _by_student(submissions, book, marks[homework], lines)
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
        cells = {s.user_id: s.row[places[0]] for s in book.students} if places else {}
        lines += _about_the_absent(submissions, book, cells)
        same = _fill(column, cells, book, graded, replace, lines)
        scaled = f", scaled from {out_of:g} to {column.worth:g}" * (column.worth not in (0, out_of))
        there = f" Canvas already has {same} more." if same else ""
        routine.append(
            f"{homework}: {count(len(column.marks), 'mark')} for {column.title!r}{scaled}.{there}"
        )
        exceptions += [f"{homework}, {line}" for line in grouped(lines)]
    collected = only or sorted({path.name for path in folder.glob("submitted/*/*/")})
    exceptions += [f"{homework}: {_UNGRADED}" for homework in collected if homework not in marks]
    return report([*routine, _write(export, book, columns)], exceptions)


def _by_student(
    submissions: list[Path], book: Gradebook, marks: Mapping[str, Mark], lines: list[str]
) -> dict[str, Mark | None]:
    """The mark for each Canvas user who has a submission, or None if it is in doubt or to come."""
    uploads, found = uploads_in(*submissions), dict[str, Mark | None]()
    folders: dict[str, dict[str, str]] = defaultdict(dict)  # of each student or group, by name
    for path in submissions:
        name, sent = path.parent.name, next(iter(uploads_in(path)), None)
        if name not in marks:
            lines.append(f"{name}: {_UNGRADED}")
        if (student := student_of(path, book)) is None:
            hidden = sent and sent.anonymous
            advice = " Collect it again once Canvas shows the names."
            lines.append(f"{name}: left out, as not in the gradebook.{advice if hidden else ''}")
            continue
        found[student.user_id] = marks.get(name)
        signer = book.find(signed := signed_as(path))
        if signer not in (None, student) and not is_partner(signer, student, sent, uploads):
            advice = "Collect it again with --roster, and grade it."
            lines.append(f"{name}: left out, as marked on the numbers for {signed!r}. {advice}")
            found[student.user_id] = None
        # From one zip to the next, Canvas may put a group's work under another of its members.
        folders[str(student)][name] = student.user_id
        if sent and is_group(sent, student):
            folders[sent.name][name] = student.user_id
            lines.append(f"{sent.name} ({student.login}): {_FOR_A_GROUP}")
    for who, theirs in folders.items():
        if len(theirs) > 1:
            lines.append(f"{who}: left out, as submitted/ has {some([*theirs])}. Keep only one.")
            found |= dict.fromkeys(theirs.values())
    return found


def _about_the_absent(paths: list[Path], book: Gradebook, cells: Mapping[str, str]) -> list[str]:
    """A line for each student with no submission, unless a group's mark has reached their cell."""
    students, groups = absent(paths, book)
    if groups:
        return [f"{s.login}: {_MAYBE_IN_A_GROUP}" for s in students if not cells.get(s.user_id)]
    return [f"{s.login}: nothing was collected, so no mark is given." for s in students]


def _fill(
    column: Column,
    cells: Mapping[str, str],
    book: Gradebook,
    graded: Mapping[str, Mark | None],
    replace: bool,
    lines: list[str],
) -> int:
    """Give `column` the marks that may be imported. Returns how many Canvas has already."""
    same = 0
    for student in book.students:
        if not (mark := graded.get(student.user_id)):
            continue
        before = cells.get(student.user_id, "")
        # A column that is worth 0 is extra credit, and takes the points as they are.
        points = round(mark.points * (column.worth or mark.out_of) / (mark.out_of or 1), 2)
        if why := _NEVER_REPLACED.get(before.upper()):
            lines.append(f"{student.login}: {why}, so no mark is given.")
        elif mark.unread:
            lines.append(f"{student.login}: {_UNREAD}")
        elif (value := number(before)) is not None and round(value, 2) == points:
            same += 1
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
