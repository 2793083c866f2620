"""The text in a file of any kind, so that `private.py` can know it however it was saved."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import unicodedata
from collections.abc import Iterable, Iterator
from html import unescape
from itertools import islice
from typing import Any

from lecture6._support.zips import unzipped

MOST_BYTES = 200 * 2**20  # in a course, and in any one archive in it
_COMPRESSED: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_UNREAD = (b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd")  # 7-Zip, RAR and Zstandard
# What stands for each tag of HTML, Word and OpenDocument. A zero ends a table's cell.
_TAGS = {
    r"</(td|th|\w+:tc|table:table-cell)>": "\0",
    r"</(tr|\w+:tr|table:table-row)>": "\v",
    r"</(\w+:)?(p|h\d?|li|div|si)>|<(\w+:)?(br|line-break)\b[^<>]*>": "\n",
    r"<(text:s|\w+:tab)\b[^<>]*>": " ",
    r"<[^<>]*>": "",
}


def texts_in(name: str, content: bytes, depth: int = 0) -> Iterator[tuple[str, str]]:
    """Each name and text in a file, however deep. Raises if a part of it cannot be read.

    A table has a line for each row, with tabs between cells. A form feed comes before a long one.
    """
    if depth > 4 or content.startswith(_UNREAD):
        raise ValueError
    if content.lstrip().startswith(b"%PDF"):
        text, tables, members = _pdf(content)
        yield name, tables
    elif members := _members(content):
        text = _sheets(content) if "xl/workbook.xml" in members else ""
    else:
        text = plain(content)
    yield name, text
    if text.lstrip().startswith("<"):
        yield name, _without_tags(text)
    for inner, member in members.items():
        yield from texts_in(inner, member, depth + 1)


def plain(content: bytes) -> str:
    """Enough to search for ASCII, whatever the encoding: UTF-16 only adds zeros to it."""
    words = re.sub(rb'"image/png": "[\w+/=]+', b"", content)  # most of a notebook is pictures
    return words.replace(b"\0", b"").decode("utf-8-sig", "ignore")


def files_in_zip(content: bytes, called: str = "It", advice: str = "") -> dict[str, bytes]:
    """Every file in a zip that is no larger than a course may be, or else a ValueError."""
    try:
        files, faults = unzipped(content, MOST_BYTES)
    except OverflowError as error:
        raise ValueError(
            f"{called} is too large: {error}, the most for a course. "
            "Zip it again without its large files."
        ) from None
    except ValueError as error:
        raise ValueError(f"{called} cannot be read as a zip ({error}). {advice}") from None
    for name, fault in faults.items():
        raise ValueError(f"{called} holds {name!r}, which cannot be unpacked: {fault}. {advice}")
    return files


def _members(content: bytes) -> dict[str, bytes]:
    """The files in an archive, such as a zip, a workbook or a .gz. Any other file has none."""
    if content.startswith(b"PK\3\4"):
        return files_in_zip(content)
    if content.startswith((b"ustar\0", b"ustar  \0"), 257):
        with tarfile.open(fileobj=io.BytesIO(content)) as tar:
            # Each file lies whole after its header, so none is larger than the archive.
            return {f.name: content[f.offset_data : f.offset_data + f.size] for f in tar}
    for start, opened in _COMPRESSED.items():
        if content.startswith(start):
            if len(member := opened(io.BytesIO(content)).read(MOST_BYTES + 1)) > MOST_BYTES:
                raise OverflowError
            return {"": member}
    return {}


def _pdf(content: bytes) -> tuple[str, str, dict[str, bytes]]:
    """Its title and words, the tables on its first pages, and the files that are attached to it."""
    import pypdfium2

    with pypdfium2.PdfDocument(content) as pdf:
        lines = [f"Title: {pdf.get_metadata_value('Title')}"]
        for page in pdf:
            lines += page.get_textpage().get_text_range().splitlines()
            page.close()
        rows = "\n".join(_with_tabs(page.get_textpage()) for page in islice(pdf, 3))
        attached = map(pdf.get_attachment, range(pdf.count_attachments()))
        files = {file.get_name(): bytes(file.get_data()) for file in attached}
    words = unicodedata.normalize("NFKC", "\n".join(lines))  # a PDF joins letters such as "fi"
    return words, _document(rows.splitlines()), files


def _with_tabs(page: Any) -> str:
    """A page's text, with a tab for each space that parts a table's cells.

    Such a space is wide, or else is only a gap on a page whose other spaces are characters.
    """
    from pypdfium2.raw import FPDFText_GetUnicode, FPDFText_IsGenerated

    letters = [chr(FPDFText_GetUnicode(page, i)) for i in range(page.count_chars())]
    spaces = [i for i in range(1, len(letters) - 1) if letters[i] == " "]
    gaps = {i for i in spaces if FPDFText_IsGenerated(page, i)}
    for i in spaces:
        _, bottom, right, top = page.get_charbox(i - 1, loose=True)
        wide = page.get_charbox(i + 1, loose=True)[0] - right > 0.7 * (top - bottom)
        if wide or (i in gaps and len(gaps) < len(spaces)):
            letters[i] = "\t"
    return "".join(letters)


def _sheets(workbook: bytes) -> str:
    """The first rows of each sheet."""
    import openpyxl

    text = ""
    for sheet in openpyxl.load_workbook(io.BytesIO(workbook), read_only=True).worksheets:
        rows = sheet.iter_rows(max_row=6, values_only=True)
        text += "\f" + "\n".join("\t".join(map(str, row)) for row in rows)
    return text


def _without_tags(page: str) -> str:
    """A word processor may cut even one word into several elements."""
    for tag, stand_in in _TAGS.items():
        page = re.sub(tag, stand_in, page)
    cells = (cell.strip(" \t\r\n") for cell in unescape(page).split("\0"))
    return _document("\t".join(cells).splitlines())


def _document(lines: Iterable[str]) -> str:
    """Leave out empty lines and a form's blanks, as in "Name: ____", and mark long tables."""
    text = "".join(f"{line}\n" for line in lines if line.strip())
    text = re.sub(r"(:? *_{3,}|:)(?=\t)", " (a blank)", text)
    return re.sub(r"(?m)(^[^\t\n]*\t.*\n){9,}", "\f\\g<0>", text)
