"""The files that no student is given, known by their content since anyone can rename a file."""

import bz2
import gzip
import io
import json
import lzma
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from lecture6._support.zips import unzipped
from lecture6.homework.student import MARK, is_answered, student_version

MOST_BYTES = 200 * 2**20  # in a course, and in any one archive in it
MARKS = "a gradebook or a roster"
SUBMISSION = "a submission, or a homework with answers written in it"
SOLUTION = "it marks a solution"
UNCHECKED = "an archive that is locked, damaged or too large to look into"

# What was meant for a mark, and would be passed over: other capitals or spelling, or Otter's.
_REGION = r"(solut|soln|hidden[\W_]*test|mark(ing)?[\W_]*scheme)"
NEAR_MISS = re.compile(
    rf"(?i:(#|%|==|<!--|\\)[^\w\n]*(begin[\W_]?[ -]*{_REGION}|{_REGION}\w*[ _]begin"
    rf"|(start|end)[ _]*(of )?{_REGION}\w*[^\w\n]*$))"
    rf"|(?i:^[^\w\n]*begin[ _-]*{_REGION}\w*[^\w\n]*$)|BEGIN[ _-]*(SOLUTION|HIDDEN)"
    r"|# ?(SOLUTION( NO PROMPT)?|HIDDEN( TESTS?)?|BEGIN (TESTS|QUESTION))[ #\r]*$|\*\*SOLUTION\b",
    re.M,
)
_HINT = re.compile("sol[un]|hidden|scheme|begin [tq]")
_SIGNS = {
    MARKS: r"(?s:SIS User ID.{1,120}SIS Login ID|\ASQLite format 3.*submitted_notebook)",
    "a progress record": r'\{\s*"lecture6":\s*\d+,\s*"exercise"',
    "a class's page": r'content="lecture6 tally"|/Title ?\(How the class is doing\)',
    "an exam or its key": r'content="lecture6 exam"|Key, for seed \d|/Title ?\(Examination\)',
    SUBMISSION: r'class="[^"\n]*\bnbgrader_cell',  # nbgrader's feedback
}
_HANDED_IN = re.compile(  # as Canvas, Moodle and nbgrader name them
    r"(^|/)([^\W\d][^_/]*_(LATE_)?\d{3,}_\d{3,}_|anon_\w+_\d{3,}_)[^/]*\.ipynb$"
    r"|_assignsubmission_|(^|/)(submissions|submitted|autograded)/",
    re.I,
)
_SIGNED = re.compile(r"""^student_id *= *(["'][^"'\n]|\d).*^marker\.sign\(""", re.M | re.S)
_COLUMNS = {
    "name": r"(student |full |first |last |given |family |sur)?name|student",
    "id": r"(student|user|sis user|sis login|net) ?(id|number|no)|sid|id number|login|username",
    "email": r"e ?mail( address)?",
    "mark": r"(\w+ )?(grade|marks?|score|points)|total|final|"
    r"(hw|homework|assignment|quiz|midterm|exam)( ?\d.*)?",
    "text": r"text|label|sentence|review|tweet",
}
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError)
_COMPRESSED: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh9": bz2.open, b"\xfd7zXZ": lzma.open}


def why_private(name: str, content: bytes, published: bool = False) -> str | None:
    """Why the file must never go out, or None. A source notebook may, once it is cleared.

    If it is just as `publish` wrote it, the code in its answer cells is taken to be scaffolding.
    """
    if _HANDED_IN.search(name):
        return SUBMISSION
    if not name.endswith(".ipynb"):
        return _why(content, depth=0)
    with suppress(*_DAMAGE):  # which is reported when the notebook is cleared
        notebook = json.loads(content)
        cells = ["".join(cell["source"]) for cell in notebook["cells"]]
        signed = any(_SIGNED.search(cell) and not MARK.search(cell) for cell in cells)
        if signed or (not published and is_answered(notebook)):
            return SUBMISSION
    return _sign_in(_text(content))


def solutions_in(sources: Iterable[bytes]) -> list[tuple[set[str], set[str]]]:
    """For each source notebook, all of its lines, and those that students do not get."""
    found = []
    for source in sources:
        with suppress(*_DAMAGE):
            lines = _lines(source)
            found.append((lines, lines - _lines(student_version(source))))
    return found


def copies_a_solution(content: bytes, solutions: list[tuple[set[str], set[str]]]) -> bool:
    """Whether a file is mostly one source's lines, hidden ones among them, without its marks."""
    if not solutions or re.search(rb'BEGIN SOLUTION|"solution":\s*true', content):
        return False  # two homeworks from one template are alike, and each has its own marks
    with suppress(*_DAMAGE):
        content = student_version(content)  # as it may still mark its hidden tests
    lines = _lines(content)
    return any(lines & hidden and len(lines & all_) > len(lines) / 2 for all_, hidden in solutions)


def marks_a_solution(text: str) -> bool:
    """Whether there is one of nbgrader's marks in a file's text, or one of its answer cells."""
    return bool(MARK.search(text) or re.search(r'"solution":\s*true', text))


def _why(content: bytes, depth: int) -> str | None:
    try:
        members = _members(content)
        if "xl/workbook.xml" in members and any(map(_lists_students, _first_rows(content))):
            return MARKS
    except Exception:  # these readers' errors share no base class
        return UNCHECKED
    if members and depth == 4:
        return UNCHECKED
    for name, member in members.items():
        if reason := SUBMISSION if _HANDED_IN.search(name) else _why(member, depth + 1):
            return reason
    if members:
        return None
    text = _text(content)
    if any(_lists_students(re.split("[,;\t]", row)) for row in text[:9999].splitlines()[:6]):
        return MARKS
    # The search for a near miss is slow, and a corpus may be large.
    lines = (line for line in text.splitlines() if _HINT.search(line.lower()))
    near = any(NEAR_MISS.search(line) for line in lines if len(line) < 1000)
    return _sign_in(text) or (SOLUTION if near or marks_a_solution(text) else None)


def _members(content: bytes) -> dict[str, bytes]:
    """The files in an archive, such as a zip, a workbook or a .gz. Any other file has none."""
    if content.startswith(b"PK\3\4"):
        members, faults = unzipped(content, MOST_BYTES)
        if faults:
            raise ValueError
        return members
    for start, opened in _COMPRESSED.items():
        if content.startswith(start):
            if len(member := opened(io.BytesIO(content)).read(MOST_BYTES + 1)) > MOST_BYTES:
                raise OverflowError
            return {"": member}
    return {}


def _text(content: bytes) -> str:
    """Enough to search for ASCII, whatever the encoding: UTF-16 only adds zeros to it."""
    if content.startswith(b"%PDF"):  # its words are drawn as glyphs, but its title is text
        for packed in re.findall(rb"(?s)/ObjStm.{0,200}?stream\r?\n(.*?)endstream", content):
            with suppress(zlib.error):
                content += zlib.decompressobj().decompress(packed, 2**20)
        for digits in re.findall(rb"/Title ?<FEFF((?:[0-9A-Fa-f]{4})+)>", content):
            content += b"/Title (%s)" % bytes.fromhex(digits.decode())
    return content.replace(b"\0", b"").decode("utf-8-sig", "ignore")


def _sign_in(text: str) -> str | None:
    return next((reason for reason, sign in _SIGNS.items() if re.search(sign, text)), None)


def _first_rows(workbook: bytes) -> list[Iterable[object]]:
    import openpyxl

    sheets = openpyxl.load_workbook(io.BytesIO(workbook), read_only=True).worksheets
    return [row for sheet in sheets for row in sheet.iter_rows(max_row=6, values_only=True)]


def _lists_students(header: Iterable[object]) -> bool:
    """A header with two of a name, an id, an email and a mark, and no text to classify."""
    titles = [re.sub(r"[\W_]+", " ", str(title)).strip().lower() for title in header]
    kinds = {kind for kind, words in _COLUMNS.items() for t in titles if re.fullmatch(words, t)}
    return len(kinds) > 1 and "text" not in kinds


def _lines(content: bytes) -> set[str]:
    """The lines of a notebook's cells or of a text, but for those too short to be anyone's."""
    try:
        text = "\n".join("".join(cell["source"]) for cell in json.loads(content)["cells"])
    except _DAMAGE:
        text = _text(content[: 2**20])
    return {line.strip() for line in text.splitlines() if len(line.strip()) > 7}
