"""The files that no student is given, known by their content since anyone can rename a file."""

import json
import re
from collections.abc import Collection, Iterable
from contextlib import suppress

from lecture6.course.documents import plain, texts_in
from lecture6.course.notebooks import DAMAGE, typed_cells
from lecture6.homework.student import MARK, is_answered, student_version

Solution = tuple[str, set[str]]  # all the letters of a source notebook, and its hidden lines

RULES = 1  # raise this when the rules come to catch more, so that what has passed is read again
MARKS = "a gradebook or a roster"
SUBMISSION = "a submission, or a homework with answers written in it"
SOLUTION = "it marks a solution"
COPY = "a copy of a solution, without its marks"
UNCHECKED = "an archive or a PDF that cannot be checked: locked, damaged, too large, 7z, rar or zst"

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
    "a class's page": r'content="lecture6 tally"|\nHow the class is doing\n',
    "an exam or its key": r'content="lecture6 exam"|Key, for seed \d|\ATitle: Examination\n'
    r"|Show\s+your\s+working\.\s+Logarithms\s+are\s+natural",
    SUBMISSION: r'class="[^"\n]*\bnbgrader_cell',  # nbgrader's feedback
}
_HANDED_IN = re.compile(  # as Canvas, Moodle and nbgrader name them
    r"(^|/)([^\W\d][^_/]*_(LATE_)?\d{3,}_\d{3,}_|anon_\w+_\d{3,}_)[^/]*\.ipynb$"
    r"|_assignsubmission_|(^|/)(submissions|submitted|autograded)/",
    re.I,
)
_SIGNED = re.compile(r"""^student_id *= *(["'][^"'\n]|\d).*^marker\.sign\(""", re.M | re.S)
_ANSWER_CELL = re.compile(r'"solution":\s*true')
_PROMPT = re.compile(r"(?m)^[ \t]*((In\s*)?\[[\d\s]*\]:[ \t]*)?")  # in a printed notebook
_COLUMNS = {
    "name": r"(student |full |first |last |given |family |sur)?name|student",
    "id": r"(student|user|sis user|sis login|net) ?(id|number|no)|sid|id number|login|username",
    "email": r"e ?mail( address)?",
    "mark": r"(\w+ )?(grade|marks?|score|points)|total|final|"
    r"(hw|homework|assignment|quiz|midterm|exam)( ?\d.*)?",
    "text": r"text|label|sentence|review|tweet",
}


def why_private(
    name: str, content: bytes, published: bool = False, solutions: Collection[Solution] = ()
) -> str | None:
    """Why the file must never go out, or None. A source notebook may, once it is cleared.

    If it is just as `publish` wrote it, the code in its answer cells is taken to be scaffolding.
    """
    if _HANDED_IN.search(name):
        return SUBMISSION
    if name.endswith(".ipynb"):
        return _why_notebook(content, published, solutions)
    reasons = (_why_text(inner, text, solutions) for inner, text in texts_in(name, content))
    try:
        return next(filter(None, reasons), None)
    except Exception:  # the readers' errors share no base class
        return UNCHECKED


def solutions_in(sources: Iterable[bytes]) -> list[Solution]:
    """What is needed to know a copy of each source notebook."""
    found = []
    for source in sources:
        with suppress(*DAMAGE):
            whole, given = _typed(source), _typed(student_version(source))
            found.append((_letters(whole), _lines(whole) - _lines(given)))
    return found


def marks_a_solution(text: str) -> bool:
    """Whether there is one of nbgrader's marks in a file's text, or one of its answer cells."""
    may_mark = "BEGIN " in text or "END " in text  # which is far quicker to rule out
    return bool((may_mark and MARK.search(text)) or _ANSWER_CELL.search(text))


def near_miss(lines: Iterable[str]) -> str | None:
    """The first line that was meant for a mark. The full search is too slow for every line."""
    return next(filter(NEAR_MISS.search, (s for s in lines if _HINT.search(s.lower()))), None)


def _why_notebook(content: bytes, published: bool, solutions: Collection[Solution]) -> str | None:
    text = plain(content)
    with suppress(*DAMAGE):  # which is reported when the notebook is cleared
        cells = [cell for _, cell in typed_cells(content)]
        if any(_SIGNED.search(cell) and not MARK.search(cell) for cell in cells):
            return SUBMISSION
        if _ANSWER_CELL.search(text):
            if not published and is_answered(json.loads(content)):
                return SUBMISSION
        # Two homeworks from one template are alike, and each has its own marks. A copy may still
        # mark its hidden tests, which are then cleared.
        elif "BEGIN SOLUTION" not in text:
            given = student_version(content) if MARK.search("\n".join(cells)) else content
            if _copies(_typed(given), solutions):
                return COPY
    return _sign_in(text)


def _why_text(name: str, text: str, solutions: Collection[Solution]) -> str | None:
    headers = (row for table in text.split("\f") for row in table[:9999].splitlines()[:6])
    if any(map(_lists_students, headers)):
        return MARKS
    if reason := _sign_in(text):
        return reason
    if marks_a_solution(text) or near_miss(s for s in text.splitlines() if len(s) < 1000):
        return SOLUTION
    with suppress(*DAMAGE):  # a notebook, under another name or in an archive
        text = _typed(text.encode())
    text = _PROMPT.sub("", text[: 2**20])
    if _HANDED_IN.search(name) or _SIGNED.search(text):
        return SUBMISSION
    return COPY if _copies(text, solutions) else None


def _sign_in(text: str) -> str | None:
    return next((reason for reason, sign in _SIGNS.items() if re.search(sign, text)), None)


def _lists_students(header: str) -> bool:
    """A header with two of a name, an id, an email and a mark, and no text to classify."""
    titles = [re.sub(r"[\W_]+", " ", title).strip() for title in re.split("[,;\t]", header.lower())]
    kinds = {kind for kind, words in _COLUMNS.items() for t in titles if re.fullmatch(words, t)}
    return len(kinds) > 1 and "text" not in kinds


def _copies(text: str, solutions: Collection[Solution]) -> bool:
    """Whether a text has hidden lines of a source, and is mostly from it, however it is wrapped."""
    lines = _lines(text)
    return any(
        lines & hidden and sum(_letters(line) in whole for line in lines) > len(lines) / 2
        for whole, hidden in solutions
    )


def _typed(notebook: bytes) -> str:
    return "\n".join(text for _, text in typed_cells(notebook))


def _lines(text: str) -> set[str]:
    """Without their spaces, which a PDF does not keep, or those too short to be anyone's."""
    return {"".join(line.split()) for line in text.splitlines() if len(line.strip()) > 7}


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)
