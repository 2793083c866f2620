"""Which of a course's files go out, and in what form. Every way of handing out asks `handout`."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, field

from lecture6.course import private
from lecture6.course.manifest import checksum
from lecture6.course.outputs import forget_answers, keep_pictures
from lecture6.course.references import needs
from lecture6.course.source import Source, check_size, is_within, open_source
from lecture6.homework.release import for_students
from lecture6.homework.student import MARK, student_version

_IN_PRIVATE = re.compile(rb"""["'](\.\./)*private/""")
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
    notebooks = [name for name in course.names if name.endswith(".ipynb")]
    texts = {name: course.read(name) for name in notebooks + course.put_away}
    marked = {n for n, text in texts.items() if private.marks_a_solution(text.decode("latin-1"))}
    solutions = private.solutions_in(texts[name] for name in marked)

    def is_private(name: str, content: bytes) -> bool:
        if reason := private.why_private(name, content, _is_published(name, content, course)):
            out.private[name] = reason
        elif private.copies_a_solution(content, solutions):
            out.private[name] = "a copy of a solution, without its marks"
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
        if notebook in notebooks and (tables or _IN_PRIVATE.search(out.files[name])):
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
        if MARK.search(content.decode("latin-1")) or (
            marked and not _is_published(name, content, course)
        ):
            content = for_students(content, course.folder and (course.folder / name).parent)
        notebook, before = json.loads(content), json.loads(content)
        for number, cell in enumerate(notebook["cells"], 1):
            for line in filter(private.NEAR_MISS.search, "".join(cell["source"]).splitlines()):
                raise ValueError(
                    f"cell {number} has {line.strip()!r}, which looks like a mark but hides "
                    "nothing. The marks are BEGIN and END, in capitals, and then SOLUTION, "
                    "HIDDEN TESTS or MARK SCHEME"
                )
        keep_pictures(notebook)
        forget_answers(notebook)
        notebook["metadata"].pop("widgets", None)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        advice = "" if "course.zip" in str(error) else " Mend it in JupyterLab."
        raise ValueError(f"{name} cannot be handed out: {error}.{advice}") from None
    if notebook == before:
        return content
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
