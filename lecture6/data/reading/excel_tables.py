"""Tables kept in an Excel workbook."""

import io
import warnings
import zipfile
import zlib
from typing import Any

from lecture6._support.wording import quoted
from lecture6.data.reading.limits import check_limit
from lecture6.data.reading.notes import Notes
from lecture6.data.reading.table import Row, Table, fold

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, OSError, SyntaxError, TypeError)


def is_workbook(data: bytes) -> bool:
    """A workbook is a zip file with this part in it."""
    return data.startswith(b"PK\x03\x04") and b"xl/workbook.xml" in data


def excel_table(data: bytes, sheet: str | None, notes: Notes) -> Table:
    """The sheet named, or else the only one that holds a table."""
    import openpyxl  # slow to import, and most files are not workbooks

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:  # it unpacks no more than it declares
            check_limit(bytes=sum(part.file_size for part in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            wanted = [s for s in book if sheet is None or fold(str(sheet)) == fold(s.title)]
            sheets = {found.title: _rows(found) for found in wanted}
    except _DAMAGE:
        raise ValueError("It is a damaged workbook. Open it in Excel and save it again.") from None
    if not book.worksheets:  # openpyxl finds none in the strict form of the format
        raise ValueError(
            "It has no sheet that can be read, as when it is saved as Strict Open XML. In Excel, "
            "choose Save As, then Excel Workbook (.xlsx) or CSV UTF-8."
        )
    if not sheets:
        raise ValueError(f"sheet was {sheet!r}; expected one of {quoted(*book.sheetnames)}.")
    tables = [title for title, rows in sheets.items() if sum(len(r.cells) > 1 for r in rows) > 2]
    if len(tables) > 1:
        raise ValueError(
            f"Several sheets hold a table: {quoted(*tables)}. Choose, as in sheet={tables[0]!r}."
        )
    title = tables[0] if tables else max(sheets, key=lambda title: len(sheets[title]))
    notes.append(f"Read the sheet {quoted(title)}.")
    return Table(sheets[title], "row")


def _rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # some programs record the wrong size
    rows, size, length = [], 0, 0
    for number, values in enumerate(sheet.values, 1):
        cells = list(map(_cell, values))
        # A workbook stores a repeated text once, so its size does not bound the texts'.
        size, length = size + len(cells), length + sum(map(len, cells))
        check_limit(rows=number, cells=size, bytes=length)
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
    return rows


def _cell(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).replace("_x000D_", "")  # Excel's carriage return
