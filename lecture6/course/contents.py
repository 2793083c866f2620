"""Which of a course's files go out, and in what form."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, field

from lecture6.course import private
from lecture6.course.documents import plain
from lecture6.course.manifest import checksum
from lecture6.course.notebooks import DAMAGE, dumped, mend_version, typed_cells
from lecture6.course.outputs import forget_answers, keep_pictures
from lecture6.course.references import needs
from lecture6.course.source import Source, check_size, is_within, open_source
from lecture6.homework.release import for_students
from lecture6.homework.student import MARK, student_version

_IN_PRIVATE = re.compile(r"""["'](\.\./)*private/""")
_CALLED_A_SOLUTION = re.compile(r"(?i)(?<![a-z])((solutions?|solns?|answers)(?![a-z])|key\.)")


@dataclass
class Handout:
    """A course, sorted into what students get and what they do not, by file name."""

    files: dict[str, bytes] = field(default_factory=dict)  # as students get them
    held: list[str] = field(default_factory=list)  # nothing asks for these; --include sends them
    private: dict[str, str] = field(default_factory=dict)  # these never go, and this is why


def handout(source: str | None = None, out_already: Collection[str] = ()) -> Handout:
    """The notebooks, the files that they need and those that were included, less the private.

    A file that nothing asks for is not even read, unless it is among those `out_already`.
    """
    course, out = open_source(source), Handout()
    if _has_passed(course):  # or a student's every start would read every PDF again
        return Handout({name: course.read(name) for name in sorted(course.names)})
    notebooks = [name for name in course.names if name.endswith(".ipynb")]
    marked = _marked(course, notebooks + course.put_away)
    solutions = private.solutions_in(map(course.read, marked))

    def is_private(name: str, content: bytes) -> bool:
        published = _is_published(name, content, course)
        if reason := private.why_private(name, content, published, solutions):
            out.private[name] = reason
        return name in out.private

    # Each file is paired with the notebook that needs it, in whose folder it will be run.
    waiting = [(name, name) for name in course.names if _goes_unasked(name, course, marked)]
    needed: dict[tuple[str, str], set[str]] = {}
    while waiting:
        name, notebook = pair = waiting.pop()
        if name not in out.files and name not in out.private:
            content = course.read(name)
            if not is_private(name, content):
                out.files[name] = _as_it_goes(name, content, name in marked, course)
                check_size(sum(map(len, out.files.values())), source)
        if name in out.files and pair not in needed:
            needed[pair] = needs(name, out.files[name], course.names, notebook)
            waiting += [(n, n if n in notebooks else notebook) for n in needed[pair]]
    for (name, notebook), names in needed.items():
        tables = names.difference(notebooks) & out.private.keys()
        if notebook in notebooks and (tables or _IN_PRIVATE.search(plain(out.files[name]))):
            out.files[notebook] = student_version(out.files[notebook])  # its outputs may show them
    if not out.files.keys() & notebooks:
        raise ValueError(
            f"{source} holds no notebook for students. Give --from a course's folder or its zip."
        )
    for name in sorted(set(course.names) - out.files.keys() - out.private.keys()):
        if name not in out_already or not is_private(name, course.read(name)):
            out.held.append(name)
    out.files, out.private = dict(sorted(out.files.items())), dict(sorted(out.private.items()))
    return out


def built_in_lessons() -> Handout:
    """The built-in course, for a student's own copy. Its notebooks are cleared, but not searched.

    They need no other file, and whoever runs this can read them where they are installed.
    """
    course = open_source(None)
    marked = _marked(course, course.names)
    names = [name for name in course.names if _goes_unasked(name, course, marked)]
    return Handout({n: _as_it_goes(n, course.read(n), n in marked, course) for n in names})


def _has_passed(course: Source) -> bool:
    """Whether all of it is just as `publish` wrote it, under today's rules."""
    unchanged = (_is_published(name, course.read(name), course) for name in course.names)
    return course.manifest.passed == private.RULES and bool(course.names) and all(unchanged)


def _marked(course: Source, names: list[str]) -> set[str]:
    return {name for name in names if private.marks_a_solution(plain(course.read(name)))}


def _goes_unasked(name: str, course: Source, marked: Collection[str]) -> bool:
    if name in course.manifest.files or any(is_within(name, place) for place in course.included):
        return True
    # With no marks to clear, a notebook of solutions would go out whole.
    return name.endswith(".ipynb") and (name in marked or not _CALLED_A_SOLUTION.search(name))


def _is_published(name: str, content: bytes, course: Source) -> bool:
    return checksum(content) == course.manifest.files.get(name)


def _as_it_goes(name: str, content: bytes, marked: bool, course: Source) -> bytes:
    if not name.endswith(".ipynb"):
        return content
    try:
        if marked and (MARK.search(plain(content)) or not _is_published(name, content, course)):
            content = for_students(content, course.folder and (course.folder / name).parent)
        for number, (_, text) in enumerate(typed_cells(content), 1):
            if line := private.near_miss(text.splitlines()):
                raise ValueError(
                    f"cell {number} has {line.strip()!r}, which looks like a mark but hides "
                    "nothing. The marks are BEGIN and END, in capitals, and then SOLUTION, "
                    "HIDDEN TESTS or MARK SCHEME"
                )
        notebook, before = json.loads(content), json.loads(content)
        mended = mend_version(notebook)
        keep_pictures(notebook)
        forget_answers(notebook)
        notebook["metadata"].pop("widgets", None)
    except DAMAGE as error:
        advice = "" if "course.zip" in str(error) else " Mend it in JupyterLab."
        raise ValueError(f"{name} cannot be handed out: {error}.{advice}") from None
    return dumped(notebook) if mended or notebook != before else content
