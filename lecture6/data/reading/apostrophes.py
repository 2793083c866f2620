"""The ' that keeps a text as text in a spreadsheet: putting it on, and taking it off again."""

import re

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


def marked(value: object) -> object:
    """A text with ' in front, if a spreadsheet would run or convert it. Anything else as it is."""
    return f"'{value}" if isinstance(value, str) and _needs_mark(value) else value


def unmarked(cell: str) -> str:
    """The reverse of `marked`."""
    return cell.removeprefix("'") if _needs_mark(cell) else cell


def _needs_mark(text: str) -> bool:
    bare = text.lstrip("'")  # a text that already looks marked gets one more, to tell them apart
    return bool(_CONVERTED.fullmatch(bare)) and not _SHOWN_AS_WRITTEN.fullmatch(bare)
