"""Writing CSV that is safe to open in a spreadsheet."""

import csv
import io
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from lecture6._support.writing import write_whole
from lecture6.data.reading.files import as_path, readable

_MONTH = (
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?)"
)
# What a spreadsheet would run as a formula, or turn into a number or a date.
_CONVERTED = re.compile(
    rf"(?is)[\t\r].*|\s*[-=+@＝＋－＠].*|\s*[$£€(.]?\d[-+\d.,:/ e%)]*([ap]m)?"
    rf"|{_MONTH}[- ]\d[\d, ]*|\d+[- ]{_MONTH}[-\d ]*"
)
# Numbers that come back as they went in: at most 11 characters, and no needless zero or sign.
_SHOWN_AS_WRITTEN = re.compile(r"0|-?(?=.{1,11}$)([1-9]\d*|(0|[1-9]\d*)\.\d*[1-9])", re.ASCII)


def write_csv(
    path: str | os.PathLike[str],
    header: Sequence[str],
    rows: Iterable[Iterable[object]],
    *,
    overwrite: bool = False,
) -> Path:
    """Write a table and return its path. A file already there is kept, unless `overwrite`.

    A text that a spreadsheet would run or convert, such as =1+1 or 007, gets a ' in front.
    """
    target, content = as_path(path), io.StringIO()
    writer = csv.writer(content, quoting=csv.QUOTE_ALL)  # so that no ; or tab can start a cell
    writer.writerow(map(_as_text, header))
    writer.writerows(map(_as_text, row) for row in rows)
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    data = content.getvalue().encode("utf-8-sig", "replace")
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists() and not overwrite:
        raise FileExistsError(
            f"{readable(target)} already exists. Choose another name, or pass overwrite=True."
        )
    write_whole(target.resolve(), data)  # through a link, to the file itself
    return target


def _as_text(value: object) -> object:
    if isinstance(value, str) and _CONVERTED.fullmatch(value):
        return value if _SHOWN_AS_WRITTEN.fullmatch(value) else f"'{value}"
    return value
