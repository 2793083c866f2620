"""Tables kept as lines of text: CSV in its dialects, fastText, trees, and a label first."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from lecture6._support.wording import where
from lecture6.data.reading.limits import MOST, check_limit
from lecture6.data.reading.notes import Notes
from lecture6.data.reading.table import Row, Table, known_roles, repeats

_DELIMITERS = {"\t": "tabs", "|": "bars", ";": "semicolons", ",": "commas"}
_RARE_DELIMITERS = "@#~^§¦:=*$%&+/\\\x01\x1f"  # suggested, never assumed
_FASTTEXT = re.compile(r"(?<!\S)__label__(\S+)")
_TREE = re.compile(r"\s*\(([^\s()]*)[\s(].*\)\s*")
_LEAF = re.compile(r"\([^\s()]+ +([^()]+)\)")


def check_dialect(delimiter: str | None, quote: str | None) -> None:
    """Each is one character, other than a line end. A `quote` of "" stands for none."""
    for name, value, example in (("delimiter", delimiter, "@"), ("quote", quote, "'")):
        pattern = r"[^\r\n]" if name == "delimiter" else r"\S?"
        if value is not None and not (isinstance(value, str) and re.fullmatch(pattern, value)):
            raise ValueError(f"{name} was {value!r}; expected one character, such as {example!r}.")
    if delimiter == ('"' if quote is None else quote):
        raise ValueError(f"delimiter and quote were both {delimiter!r}; expected two characters.")


def text_table(text: str, delimiter: str | None, quote: str, notes: Notes) -> Table:
    """Divide the lines into cells, at a delimiter that is worked out unless it is given."""
    check_limit(cells=max(map(text.count, delimiter or _DELIMITERS)))
    lines = text.split("\n")  # splitlines would also cut at U+0085 and U+2029, inside a text
    if declared := re.fullmatch(r'(?i)"?sep=(.)"?[,;\t ]*', lines[0]):
        lines[0], delimiter = "", delimiter or declared[1]
    before = csv.field_size_limit(MOST["bytes"])  # the whole process shares this setting
    try:
        if delimiter and delimiter not in text:
            raise ValueError(f"delimiter was {delimiter!r}, which is not in it. Leave that out.")
        return (
            _delimited(lines, delimiter, quote, notes) if delimiter else _any(lines, quote, notes)
        )
    finally:
        csv.field_size_limit(before)


def _any(lines: list[str], quote: str, notes: Notes) -> Table:
    """The table in whichever form fits the lines best."""
    start = list(islice(filter(str.strip, lines), 200))
    tagged = sum(bool(re.search(r"(?<!\S)__label__[^\s,;|]+(?!\S)", line)) for line in start)
    if 2 * tagged > len(start):
        return _fasttext(lines, notes)
    trees = [line for line in start if _TREE.fullmatch(line)]
    if 2 * len(trees) > len(start) and any(re.search(r"\) ?\)", line) for line in trees):
        return _trees(lines, notes)
    fits = {delimiter: _fit(lines, delimiter, quote) for delimiter in _DELIMITERS}
    best = max(fits, key=lambda delimiter: fits[delimiter])
    named, labelled, divided, evenness = fits[best]
    if named or labelled:
        return _delimited(lines, best, quote, notes)
    in_every_line = [rare for rare in _RARE_DELIMITERS if all(rare in line for line in start)]
    # First words can repeat by chance, so a label at the end of each line comes before them.
    label_last = any(repeats([line.rpartition(r)[2] for line in set(start)]) for r in in_every_line)
    if not label_last and (table := _label_first(lines, notes)):
        return table
    for rare in in_every_line:
        if any(_fit(lines, rare, quote)[:2]):
            raise ValueError(f"Its lines seem to be divided by {rare!r}. Pass delimiter={rare!r}.")
    if divided and evenness > 0.6:
        return _delimited(lines, best, quote, notes)
    raise ValueError(
        "Found only one column, so no labels. Each line needs a text and a label, with a comma, "
        "semicolon, tab or bar between them, or another character that you name, as in "
        "delimiter='@'. Plain text is for read_corpus."
    )


def _fit(lines: list[str], delimiter: str, quote: str) -> tuple[bool, bool, bool, float]:
    """The evidence for a delimiter, strongest first.

    It gives a header; it gives a column of labels; it divides most rows; the share of rows
    that it gives the same width.
    """
    sample = list(islice(_records(lines, delimiter, quote), 200))
    rows = list(dict.fromkeys(tuple(cells) for _, _, cells, _ in sample))
    wide = [row for row in rows if len(row) > 1]
    if not wide:
        return False, False, False, 0
    width, even = Counter(map(len, wide)).most_common(1)[0]
    named = known_roles(wide[0]) > 0 and 2 * len(wide) > len(rows)
    named = named or any(known_roles(row) == 2 for row in wide[:20])
    labelled = len(wide) >= 0.7 * len(rows) and any(
        repeats([row[i] if i < len(row) else "" for row in wide]) for i in range(-1, min(width, 50))
    )
    broken = sum(not sound for *_, sound in sample)
    return named, labelled, 2 * len(wide) > len(rows), (even - broken / 2) / len(rows)


def _records(
    lines: list[str], delimiter: str, quote: str, padded: bool = False
) -> Iterator[tuple[int, int, list[str], bool]]:
    """(first line, line after the last, cells, whether the quotes were sound) of each record.

    Where the quotes break CSV's rules they are part of the text, and the record is one line.
    """
    start = reread = 0
    while start < len(lines):
        line, used, sound = lines[start], 1, True
        cells = line.split(delimiter)
        if quote and quote in line:
            rest = (lines[i] + "\n" for i in range(start, len(lines)))
            reader = csv.reader(
                rest, delimiter=delimiter, quotechar=quote, strict=True, skipinitialspace=padded
            )
            try:
                # Give up on quotes that never close, before going back over them takes for ever.
                if reread > 10 * len(lines):
                    raise csv.Error
                cells, used = next(reader), reader.line_num
            except csv.Error:
                reread += reader.line_num
                mended = _mended(line, delimiter, quote)
                cells, sound = mended or cells, False
        if any(map(str.strip, cells)):
            yield start, start + used, cells, sound
        start += used


def _mended(line: str, delimiter: str, quote: str) -> list[str] | None:
    """The cells of a line whose quotes are escaped as \\", or have spaces after them."""
    spaces = rf"(?<={re.escape(quote)}) +(?={re.escape(delimiter)}|$)"
    tidy = re.sub(spaces, "", line.replace("\\" + quote, 2 * quote))
    try:
        return next(csv.reader([tidy], delimiter=delimiter, quotechar=quote, strict=True))
    except csv.Error:
        return None


def _delimited(lines: list[str], delimiter: str, quote: str, notes: Notes) -> Table:
    sample = islice(_records(lines, delimiter, quote), 200)
    start = [cells for _, _, cells, _ in sample if len(cells) > 1]
    # As in: pos, "Warm, funny."
    padded = all(cells[-1].startswith(" ") for cells in start[1:]) and any(
        cell.startswith(" " + quote) for cells in start for cell in cells
    )
    records = list(_records(lines, delimiter, quote, padded))
    seen = {i: {c[i] for _, _, c, _ in records if len(c) > i} - {""} for i in (0, 1, 2, -1)}
    rows, literal, doubtful = [], [], []
    for first, end, cells, sound in records:
        parts = [Row(i + 1, lines[i].split(delimiter)) for i in range(first, end) if lines[i]]
        # Two stray quotes can pair up by chance. Then each line between is a whole row, and most
        # have a label that other rows have too.
        are_rows = len(parts) > 1 and all(len(part.cells) >= max(2, len(cells)) for part in parts)
        if are_rows and any(
            2 * sum(part.cells[i] in values for part in parts) > len(parts)
            for i, values in seen.items()
            if i < len(cells)
        ):
            rows += parts
            sound = False
        else:
            rows.append(Row(first + 1, cells))
            doubtful += [first + 1] * are_rows
        if not sound:
            literal.append(first + 1)
    notes.append(f"Read a table divided by {_DELIMITERS.get(delimiter, repr(delimiter))}.")
    if literal:
        notes.append(f"Took stray quotes as part of the text on {where('line', literal)}.")
    if quote:
        _doubt_quotes(lines, delimiter, quote, doubtful, notes)
    return Table(rows, delimiter=delimiter)


def _doubt_quotes(
    lines: list[str], delimiter: str, quote: str, joined: list[int], notes: Notes
) -> None:
    """Say so if the file may use ' as its quote, or none. Rows were `joined` at some lines."""

    def quoted_cells(mark: str) -> list[str]:
        edge, mark = re.escape(delimiter), re.escape(mark)
        cell = re.compile(rf"(?:^|{edge}) ?{mark}((?:[^{mark}]|{mark}{mark})*){mark}(?={edge}|$)")
        return [found for line in lines[:1000] for found in cell.findall(line)]

    usual, single = quoted_cells(quote), quoted_cells("'")
    is_needed = any(delimiter in cell for cell in single) or 2 * len(single) > len(lines[:1000])
    if is_needed and len(single) > len(usual):
        notes.alert("""Some cells have ' round them. If that is its quote, pass quote="'".""")
    if joined and not usual:
        notes.alert(
            f"A quote joins several lines into one text, from {where('line', joined)}. "
            "If each line is a row, pass quote=''."
        )


def _fasttext(lines: list[str], notes: Notes) -> Table:
    rows = []
    for number, line in enumerate(lines, 1):
        labels = _FASTTEXT.findall(line)
        if len(set(labels)) > 1:
            raise ValueError(f"Line {number} has {len(labels)} labels; keep one for each text.")
        if line.strip():
            rows.append(Row(number, [labels[0] if labels else "", _FASTTEXT.sub("", line)]))
    notes.append("Read fastText lines.")
    return Table(rows, names=["label", "text"])


def _trees(lines: list[str], notes: Notes) -> Table:
    """Lines such as "(4 (2 A) (4 (3 warm) (2 film)))", as in the Stanford Sentiment Treebank."""
    rows = []
    for number, line in enumerate(lines, 1):
        tree = _TREE.fullmatch(line)
        if tree and line.count("(") == line.count(")"):
            text = " ".join(_LEAF.findall(line)).replace("-LRB-", "(").replace("-RRB-", ")")
            rows.append(Row(number, [tree[1], text]))
        elif line.strip():
            raise ValueError(f"Line {number} is not a whole tree. Put one tree on each line.")
    notes.append("Read bracketed trees, each as its words and the label of its root.")
    return Table(rows, names=["label", "text"])


def _label_first(lines: list[str], notes: Notes) -> Table | None:
    """Lines such as "pos A warm film.", if their first words are few enough to be labels."""
    words = ((number, line.split(None, 1)) for number, line in enumerate(lines, 1) if line.strip())
    rows = [Row(number, [first.rstrip(":"), "".join(rest)]) for number, (first, *rest) in words]
    if known_roles(rows[0].cells) == 2:
        del rows[0]
    sizes = Counter(label.casefold() for label, _ in {tuple(row.cells) for row in rows})
    alone = sum(size == 1 for size in sizes.values())
    is_prose = "the" in sizes or alone > max(1, len(rows) / 20)
    if is_prose or len(sizes) < 2 or len(rows) < 3 or not any(row.cells[1] for row in rows):
        return None
    notes.append("Took the first word of each line as its label.")
    return Table(rows, names=["label", "text"])
