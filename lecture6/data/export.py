"""Writing CSV that is safe to open in a spreadsheet."""

import csv
import io
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from lecture6._support.writing import write_whole
from lecture6.data.reading.apostrophes import marked
from lecture6.data.reading.files import as_path, readable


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
    writer.writerow(map(marked, header))
    writer.writerows(map(marked, row) for row in rows)
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    data = content.getvalue().encode("utf-8-sig", "replace")
    if target.exists() and not overwrite:
        raise FileExistsError(
            f"{readable(target)} already exists. Choose another name, or pass overwrite=True."
        )
    write_whole(target.resolve(), data)  # through a link, to the file itself
    return target
