"""Reading a user's own labelled texts, from a file or a folder."""

import json
import os
import re
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

from lecture6._support.wording import quoted, where
from lecture6.data.labelled import LabelledTexts
from lecture6.data.reading.apostrophes import unmarked
from lecture6.data.reading.columns import choose_columns, is_like_an_id
from lecture6.data.reading.decoding import decode
from lecture6.data.reading.excel_tables import excel_table, is_workbook
from lecture6.data.reading.files import locate, read_bytes, read_texts, readable, visible_files
from lecture6.data.reading.header import take_header
from lecture6.data.reading.json_tables import json_table
from lecture6.data.reading.limits import MOST
from lecture6.data.reading.notes import Notes, taking_notes
from lecture6.data.reading.table import Row, Table, fold
from lecture6.data.reading.text_tables import check_dialect, text_table

# Excel leaves these in place of a value, as when a comment starts with = or -.
_FAILED_FORMULAS = {"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#N/A"}
_TOTAL = re.compile(r"(?i)\s*((grand )?total|sum|average):?\s*")
# A comment or a Markdown fence may come before JSON, and a few broken lines before JSON Lines.
_LIKE_JSON = re.compile(r'(?:(?:```|//|#).*\n)?\s*[\[{]|(?:.*\n){1,3}(?:\{".*\}\n){2}')
_UNLABELLED = re.compile(r"(?i)unsup(ervised)?|unlabell?ed")


def read_labelled(
    path: str | os.PathLike[str],
    text: str | int | None = None,
    label: str | int | None = None,
    *,
    header: bool | None = None,
    delimiter: str | None = None,
    quote: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> LabelledTexts:
    """Texts and labels from CSV, TSV, xlsx, JSON, labelled lines, or a folder for each class.

    `text` and `label` choose columns, by name or by position from 0. `header` says whether the
    table has one, `sheet` names a workbook's sheet, and `encoding` a text file's encoding.
    `delimiter` is the character between cells, and `quote` the one round a text ("" for none).
    Whatever you do not give is worked out, and `.notes` says how. Rows left out give a warning.
    """
    if header is not None and not isinstance(header, bool):
        raise ValueError(f"header was {header!r}; expected True, False or None.")
    check_dialect(delimiter, quote)
    source = locate(path)
    with taking_notes(readable(source.name or source)) as notes:
        if source.is_dir():
            table = _folder_table(source, encoding, notes)
        else:
            table = _file_table(source, sheet, encoding, delimiter, quote, notes)
        if table.rows and not table.names:
            asked = {fold(column) for column in (text, label) if isinstance(column, str)}
            take_header(table, header, asked, notes)
        if not table.rows:
            raise ValueError("The table is empty; expected rows with a text and a label.")
        at_text, at_label = choose_columns(table, text, label, notes)
        _rejoin(table, at_text, at_label, notes)
        _drop_total(table, at_label, notes)
        texts, labels = _complete_rows(table, at_text, at_label, notes)
        labels = _classes(labels, table.title(at_label), notes)
    return LabelledTexts(texts, labels, list(notes))


def _file_table(
    path: Path,
    sheet: str | None,
    encoding: str | None,
    delimiter: str | None,
    quote: str | None,
    notes: Notes,
) -> Table:
    """Go by what the file holds, since its name often misleads."""
    data = read_bytes(path)
    if is_workbook(data):
        return excel_table(data, sheet, notes)
    if sheet is not None:
        raise ValueError(f"sheet was {sheet!r}, but only a workbook has sheets. Leave it out.")
    text = decode(data, encoding, notes)
    as_we_write = data.startswith(b'\xef\xbb\xbf"') and data.endswith(b'"\r\n')  # see write_csv
    del data
    if not text.strip():
        return Table([])
    if not delimiter and _LIKE_JSON.match(text):
        try:
            return json_table(text, notes)
        except RecursionError:
            raise ValueError("Its JSON is nested too deeply; expected a list of rows.") from None
        except json.JSONDecodeError as error:
            if ".json" in path.name.lower() or re.match(r'\s*(\[\s*)?\{\s*["\']', text):
                # The cause may lie just before the place, as a comma after the last row does.
                near = " ".join(text[max(0, error.pos - 20) : error.pos + 20].split())
                raise ValueError(
                    f"Its JSON is broken on line {error.lineno}, near {quoted(near)} "
                    f"({error.msg}). Mend it there."
                ) from None
    table = text_table(text, delimiter, '"' if quote is None else quote, notes)
    if as_we_write:
        table.rows = [Row(place, list(map(unmarked, cells))) for place, cells in table.rows]
    return table


def _folder_table(folder: Path, encoding: str | None, notes: Notes) -> Table:
    """Each file is a text, and the subfolder that holds it is its label."""
    paths = visible_files(folder)
    classes = {path.relative_to(folder).parts[0] for path in paths if path.parent != folder}
    if not classes:
        raise ValueError(
            "It has no subfolders; expected one for each class, with a file for each text. "
            f"To read one file, such as {quoted(readable(paths[0].name))}, give its path."
        )
    if {"train", "test"} <= set(map(fold, classes)):
        raise ValueError("Its subfolders are train and test, not classes. Give the path of one.")
    loose = [readable(path.name) for path in paths if path.parent == folder]
    notes.append("Read each file as a text, labelled by its folder.")
    notes.left_out("file", loose, "outside the class folders")
    unlabelled = sorted(filter(_UNLABELLED.fullmatch, classes))
    notes.left_out("folder", unlabelled, "whose name says that its texts have no label")
    kept = classes.difference(unlabelled)
    paths = [path for path in paths if path.relative_to(folder).parts[0] in kept]
    texts = read_texts(folder, paths, encoding, notes)
    rows = [Row(name, [text, name.partition("/")[0]]) for name, text in texts.items()]
    return Table(rows, "file", ["text", "label"])


def _rejoin(table: Table, at_text: int, at_label: int, notes: Notes) -> None:
    """Put back together the texts that were cut by a delimiter with no quotes round it."""
    width, whole, rejoined = len(table.names), [], []
    for row in table.rows:
        cells = row.cells
        while len(cells) > width and not cells[-1].strip():
            cells.pop()
        if len(cells) > width:
            end = at_text + len(cells) - width + 1
            cells[at_text:end] = [table.delimiter.join(cells[at_text:end])]
            rejoined.append(row)
        else:
            whole.append(row)
    if not rejoined:
        return
    # The extra cell may have been something else. A label seen elsewhere shows that it was not.
    known = set(map(fold, Table(whole).column(at_label)))
    sizes = Counter(fold(row.cells[at_label]) for row in rejoined)
    known |= {label for label, size in sizes.items() if size > 1 and len(known) < 2}
    unsure = {row.place for row in rejoined if fold(row.cells[at_label]) not in known}
    if sure := [row.place for row in rejoined if row.place not in unsure]:
        notes.alert(f"Took extra {table.delimiter!r} as part of the text on {where('line', sure)}.")
    notes.left_out("line", sorted(unsure), f"with more than {width} cells")
    table.rows = [row for row in table.rows if row.place not in unsure]


def _drop_total(table: Table, at_label: int, notes: Notes) -> None:
    """A spreadsheet may end in a row of sums, which would pass for a class of one text."""
    if not table.rows or not any(map(_TOTAL.fullmatch, table.rows[-1].cells)):
        return
    labels = table.column(at_label)
    if labels and labels.count(labels[-1]) == 1:
        notes.left_out(table.unit, [table.rows.pop().place], "of totals")


def _complete_rows(
    table: Table, at_text: int, at_label: int, notes: Notes
) -> tuple[list[str], list[str]]:
    """The texts and labels of the rows that have both."""
    texts, labels = [], []
    lacking: dict[str, list[int | str]] = {"text": [], "label": []}
    for place, cells in table.rows:
        text, label = (cells[i].strip() if i < len(cells) else "" for i in (at_text, at_label))
        text, label = ("" if cell in _FAILED_FORMULAS else cell for cell in (text, label))
        if text and label:
            texts.append(unicodedata.normalize("NFC", text))  # é as one character, not two
            labels.append(unicodedata.normalize("NFC", label))
        else:
            lacking["label" if text else "text"].append(place)
    for what, places in lacking.items():
        notes.left_out(table.unit, places, f"with no {what}")
    if not texts:
        raise ValueError("No row has both a text and a label. Choose others with text= and label=.")
    return texts, labels


def _classes(labels: list[str], column: str, notes: Notes) -> list[str]:
    """The labels with one spelling for each class, its commonest, if they can be classes."""
    spellings = defaultdict(list)
    for label, _ in Counter(labels).most_common():
        spellings[fold(label)].append(label)
    size, remedy = len(spellings), "Choose another column with label=."
    if size == 1:
        raise ValueError(
            f"It has only one class, {quoted(labels[0])}, in {column}; a classifier needs two "
            f"or more. Add examples of another class, or choose another column with label=."
        )
    if is_like_an_id(size, len(labels)):
        raise ValueError(
            f"The {column} has {size:,} different values in {len(labels):,} rows, so it looks "
            f"like an id or a measurement, not a label. {remedy}"
        )
    if size > MOST["classes"]:
        raise ValueError(
            f"The {column} has {size:,} classes, and the limit is {MOST['classes']:,}. {remedy}"
        )
    for group in spellings.values():
        if len(group) > 1:
            notes.append(f"Merged {quoted(*group[1:])} into {quoted(group[0])}.")
    chosen = {label: group[0] for group in spellings.values() for label in group}
    labels = [chosen[label] for label in labels]
    if alone := [label for label, size in Counter(labels).items() if size == 1]:
        notes.append(f"Classes with a single example: {quoted(*alone)}.")
    return labels
