"""Telling a table's header, and any titles above it, from its data."""

import re
from collections import Counter
from statistics import mode

from lecture6._support.wording import quoted, where
from lecture6.data.reading.limits import check_limit
from lecture6.data.reading.notes import Notes
from lecture6.data.reading.table import NUMBER_OR_DATE, Table, fold, known_roles, mostly, repeats

_NAME = re.compile(r"(?s)[^\s.!,]\S{0,30}(?: \S{1,30}){0,2}(?<![.!。।])|.*[?:？]")


def take_header(table: Table, header: bool | None, asked: set[str], notes: Notes) -> None:
    """Name the columns, and remove the header and titles. The user `asked` for some names."""
    rows, unit = table.rows, table.unit
    check_limit(columns=max(len(row.cells) for row in rows))
    filled = [sum(bool(cell.strip()) for cell in row.cells) for row in rows[:200]]
    top = next((i for i, size in enumerate(filled[:30]) if size > 1), None)
    if top is None:
        raise ValueError("Found only one column with anything in it; expected texts and labels.")
    at = None if header is False else _find_header(table, filled, bool(header), asked)
    if at is None:
        notes.append(f"Found no header; if {unit} {rows[top].place} is one, pass header=True.")
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        common = [width for width, size in widths.items() if size >= max(widths.values()) / 4]
        table.names = [""] * (min(common) if table.delimiter else max(widths))
        return
    notes.append(f"Took {unit} {rows[at].place} as the header; if it is data, pass header=False.")
    if at:
        skipped = f"Skipped {where(unit, [row.place for row in rows[:at]])}, above the header."
        (notes.alert if at > top else notes.append)(skipped)
    body = rows[at + 1 :]
    if len(body) > 1 and body[1].cells[0].startswith('{"ImportId"'):
        notes.append(f"Skipped Qualtrics' {where(unit, [row.place for row in body[:2]])}.")
        body = body[2:]
    notes.left_out(unit, [r.place for r in body if r.cells == rows[at].cells], "like the header")
    table.rows = [row for row in body if row.cells != rows[at].cells]
    table.names = names = [cell.strip() for cell in rows[at].cells]
    sample = [row.cells for row in table.rows[:200]]
    numbers = {cells[0] for cells in sample if len(cells) > len(names) and cells[0].isdigit()}
    if len(numbers) == len(sample):
        names.insert(0, "")  # R writes no name above its row numbers
    if not table.delimiter:
        names += [""] * (max(len(row.cells) for row in rows) - len(names))


def _find_header(table: Table, filled: list[int], is_there: bool, asked: set[str]) -> int | None:
    """Which row is the header, if any is? `filled` counts the cells in use in the first rows."""
    wide = {i: row.cells for i, row in enumerate(table.rows[:30]) if filled[i] > 1}
    usual = mode(size for size in filled if size > 1)
    # An index column has no name, so a blank first cell leaves a row full.
    first = next((i for i in wide if filled[i] + (not wide[i][0].strip()) >= usual), min(wide))
    known = {i: known_roles(wide[i]) + len(asked.intersection(map(fold, wide[i]))) for i in wide}
    # Only a row with two known names can be a header when it has a full row above it.
    if named := [i for i in wide if known[i] > (i > first) and not _recurs(table, i)]:
        return max(named, key=lambda i: known[i])
    # A title may have a comma in it, and so may the texts below a header.
    if len(set(filled[first:])) > 1 or usual == 2:
        first = min(wide)
    if not is_there and _is_under_title(table, first + 1):
        first += 1
    return first if is_there or _is_header(table, first) else None


def _below(table: Table, at: int) -> list[tuple[str, list[str]]]:
    """Each cell of a row that is not empty, with a sample of the values below it."""
    cells, step = table.rows[at].cells, 1 + len(table.rows) // 5000
    rest = table.rows[at + 1 :]
    sample = Table([row for row in rest[:100] + rest[100::step] if row.cells != cells])
    return [(cell.strip(), sample.column(i)) for i, cell in enumerate(cells[:100]) if cell.strip()]


def _recurs(table: Table, at: int) -> bool:
    """Does the row hold a value that is found again in its column, as a label is?"""
    below = _below(table, at)
    if known_roles(table.rows[at].cells) == 2:
        return False
    return any(repeats(rest) and fold(cell) in map(fold, set(rest)) for cell, rest in below)


def _are_names(cells: list[str]) -> bool:
    """Are they short or questions, and written in one style, as the names of columns are?"""
    lower = {cell[0].islower() for cell in cells if " " in cell}
    mixed = bool(lower) and any(cell[0].islower() for cell in cells)
    return all(map(_NAME.fullmatch, cells)) and not mixed


def _is_under_title(table: Table, at: int) -> bool:
    """Is this second row a row of names, above texts that are nothing like names?"""
    if len(table.rows) < at + 5 or _recurs(table, at):
        return False
    below = _below(table, at)
    return (
        len(below) > 1
        and _are_names([cell for cell, _ in below])
        and not any(NUMBER_OR_DATE.fullmatch(cell) for cell, _ in below)
        and any(repeats(rest) for _, rest in below)
        and any(not any(map(_NAME.fullmatch, rest[:5])) for _, rest in below)
    )


def _is_header(table: Table, at: int) -> bool:
    """Judge a row that has none of the usual names by how it differs from those below."""
    below = _below(table, at)
    cells = [cell for cell, _ in below]
    if cells == [str(i) for i in range(len(cells))]:  # pandas numbers columns that have no names
        return True
    if _recurs(table, at):
        return False
    numbers = [cell for cell, rest in below if mostly(NUMBER_OR_DATE, rest)]
    if numbers:
        return not all(map(NUMBER_OR_DATE.fullmatch, numbers))
    labels = [rest for _, rest in below if repeats(rest)]
    are_names = _are_names(cells)
    is_repeated = any(row.cells == table.rows[at].cells for row in table.rows[at + 1 :])
    has_rare_labels = all(1 in Counter(map(fold, rest)).values() for rest in labels)
    blends_in = has_rare_labels and all(mostly(_NAME, rest) for _, rest in below)
    if are_names and not (is_repeated or blends_in):
        return True
    is_sentence = any(cell[-1] in ".!。।" for cell in cells)
    if not are_names and (is_repeated or has_rare_labels or is_sentence):
        return False
    raise ValueError(
        f"{table.unit.title()} {table.rows[at].place} ({quoted(*cells[:5])}) could "
        "be a header or an example. Pass header=True or header=False."
    )
