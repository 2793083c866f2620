"""Questions that are answered in words and marked by a scheme, and the file that holds them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lecture6.exercises.card import Card
from lecture6.exercises.kinds import Exercise, is_blank

_SCHEME = re.compile(r"(?im)^[^\w\n]*(?:begin[ _-]*)?mark(?:ing)?[ _-]*scheme[^\w\n]*$")
_END = re.compile(r"(?im)^[^\w\n]*end[ _-]*mark(?:ing)?[ _-]*scheme[^\w\n]*$")
_BULLET = re.compile(r"(?m)^[^\S\n]*(?:[-*+–•]|\d+[.)])[^\S\n]+")
_MARKS = re.compile(r"(?i)\s*[(\[](\d+(?:[.,]\d+)?|½) *(?:marks?|points?|pts?)[)\]]\.?$")
_HEADING = re.compile(r"(?m)^[^\S\n]*(##?)(?!#)[^\S\n]*(.*)$")


@dataclass(kw_only=True)
class Written(Exercise):
    """`points` are what an answer should say, each with its marks. The student marks their own."""

    kind = "written"
    points: Sequence[tuple[str, int]]

    @property
    def marks(self) -> int:
        """The marks for a full answer."""
        return sum(marks for _, marks in self.points)

    @property
    def value(self) -> str:
        """A full answer: the numbers of all the points."""
        return " ".join(str(place) for place in range(1, len(self.points) + 1))

    def worked(self) -> str:
        return "\n".join(f"• {text}" for text, _ in self.points)

    def judge(self, answer: Any) -> Card:
        """`answer` holds the numbers of the points that were made, counted from 1."""
        if is_blank(answer):
            return self._blank()
        made = [place for place in self.value.split() if place in re.findall(r"\d+", str(answer))]
        earned = sum(self.points[int(place) - 1][1] for place in made)
        verdict = "right" if earned == self.marks else "wrong"
        line = f"You gave yourself {earned} of {self.marks}."
        return self._card(verdict, line, answer=" ".join(made) or "0")


def questions_in(text: str) -> list[Written]:
    """The questions in a bank, whose form docs/practice.md describes."""
    # A comment in a block of code starts as a heading does.
    blanked = re.sub(r"(?s)```.*?```", lambda block: "`" * len(block[0]), text)
    headings = list(_HEADING.finditer(blanked))
    lesson, questions = 0, []
    for heading, end in zip(headings, [*(h.start() for h in headings[1:]), None], strict=False):
        title, body = heading[2].strip(" #\t\xa0"), text[heading.end() : end]
        line = text.count("\n", 0, heading.start()) + 1
        if heading[1] == "##":
            questions.append(_question(title, body, lesson, f"“{title}”, on line {line},"))
        elif _SCHEME.search(body):
            raise ValueError(f"“{title}”, on line {line}, has a scheme, so start it with ##.")
        else:
            numbered = re.match(r"(?i)lesson\s*(\d+)", title)
            lesson = int(numbered[1]) if numbered else 0
    if not questions or _SCHEME.search(text[: headings[0].start()]):
        raise ValueError("Each question must start with a line such as “## Its title”.")
    return questions


def _question(title: str, body: str, lesson: int, where: str) -> Written:
    task, *schemes = _SCHEME.split(_END.sub("", body))
    if len(schemes) != 1 or not task.strip():
        raise ValueError(f"{where} needs its question, and then one line BEGIN MARK SCHEME.")
    before, *items = (" ".join(item.split()) for item in _BULLET.split(schemes[0]))
    if before or not items:
        raise ValueError(f"{where} needs a list for its scheme. Start each point with “- ”.")
    points = []
    for item in items:
        marks = found[1] if (found := _MARKS.search(item)) else "1"
        if not marks.isdecimal() or int(marks) < 1:
            raise ValueError(f"{where} gives a point {marks} marks; expected 1, 2, 3 or more.")
        points.append((_MARKS.sub("", item), int(marks)))
    # As in Markdown, a line that was only wrapped runs on. Lists, tables and code keep their lines.
    task = "\n".join(line.rstrip() for line in task.strip().splitlines())
    wrapped = r"(?s)(```.*?```)|(?<=[^\n`])\n(?=[^\W\d](?![.)])|[$“])"
    task = re.sub(wrapped, lambda found: found[1] or " ", task)
    name = "written_" + re.sub(r"\W+", "_", title.lower()).strip("_")
    return Written(name=name, title=title, task=task, lesson=lesson, points=points)
