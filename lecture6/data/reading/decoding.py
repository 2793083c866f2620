"""From bytes to text, in whichever encoding the file was saved."""

import re

from lecture6._support.wording import count, quoted
from lecture6.data.reading.limits import check_limit
from lecture6.data.reading.notes import Notes

# The fewer there are to choose from, the better the guess for a short file.
_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
_WINDOWS = "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp874 cp932 cp949"
_ENCODINGS = f"{_UNICODE} {_WINDOWS} gb18030 big5 koi8-r mac-roman".split()
_LEAST_CONFIDENCE = 0.05  # below this, chardet has next to nothing to go on
AMBIGUOUS = "Its encoding is ambiguous, so letters with accents may be wrong."
_FILES_BY_MIME_TYPE = {
    "pdf": "a PDF",
    "png|jpeg|gif|tiff|webp|heic": "an image",
    "wordprocessing": "a Word document (.docx)",
    "document": "a spreadsheet or office document",
    "parquet": "a Parquet file",
    "zip|xz|7z|rar|tar": "an archive, such as a zip, which must be unpacked first",
}
# Its end counts too, since the first text in a table may itself be a web page.
_MARKUP = re.compile(r"(?is)\s*<(!doctype html|html|\?xml).*>\s*|\{\\rtf.*")
_SAVE_AS = "Save prose as .txt, and a table as .csv or .xlsx."
_NAME_IT = (
    "pass encoding='utf-8', which copes with stray bytes, or the encoding it was saved in, such "
    "as 'cp1252', 'cp1250' or 'mac_roman'."
)


class NotText(ValueError):
    """The file holds something other than text."""


def decode(data: bytes, encoding: str | None, notes: Notes) -> str:
    """The text of a file, with \\n for every line end and no byte-order mark."""
    import chardet  # a browser fetches it only now

    guess = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    for mime_type, kind in _FILES_BY_MIME_TYPE.items():
        if re.search(mime_type, str(guess["mime_type"])):
            raise NotText(f"It is {kind}. {_SAVE_AS}")
    # chardet names no encoding for a text that starts as some other file does: "BMW", a bitmap.
    used = encoding or guess["encoding"] or "utf-8"
    try:
        text = data.decode(used, "replace")
    except (LookupError, TypeError):
        raise ValueError(f"encoding was {encoding!r}; expected a name such as 'cp1252'.") from None
    is_binary = guess["mime_type"] == "application/octet-stream" or "\ufffd" in text
    if is_binary and not (encoding or guess["encoding"]):
        raise NotText(f"It looks binary, like .xls or .doc. {_SAVE_AS} If it is text, {_NAME_IT}")
    if _MARKUP.fullmatch(text):
        raise NotText(f"It is a web page, XML or rich text (.rtf). {_SAVE_AS}")
    if not (encoding or used.lower() in _UNICODE.split() or text.isascii()):
        words = (match[0] for match in re.finditer(r'[^\s,;|"]+', text, re.ASCII))
        word = next(word for word in words if not word.isascii())
        doubt = f"{AMBIGUOUS} " if guess["confidence"] < _LEAST_CONFIDENCE else ""
        notes.alert(
            f"{doubt}Guessed the encoding {used}, which gives {quoted(word)}. "
            f"If that is wrong, {_NAME_IT}"
        )
    elif "\ufffd" in text and (lost := len(text) - len(data.decode(used, "ignore"))):
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        notes.alert(
            f"Could not read {count(lost, 'character')} as {used}, the first on line {line:,}, and "
            "put \ufffd there. If there are many, pass another encoding=, such as 'cp1252'."
        )
    elif not encoding and used.startswith("utf-16-") and not re.search("[ \n]", text):
        notes.alert(  # read in the wrong order, its bytes give no space or line end
            f"Guessed the encoding {used}, which gives {quoted(text[:10])}. If that is wrong, "
            f"pass encoding={'utf-16-le' if used == 'utf-16-be' else 'utf-16-be'!r}."
        )
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    check_limit(rows=text.count("\n"))
    # Files that were joined keep their marks, and old programs pad with NUL and end in Ctrl-Z.
    return text.replace("\n\ufeff", "\n").replace("\0", "").lstrip("\ufeff").rstrip("\x1a")
