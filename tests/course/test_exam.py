"""The printable paper and its key."""

import re
from collections import Counter
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest

from lecture6.cli import main as cli
from lecture6.course.contents import handout
from lecture6.course.exam import Paper, _answer, _is_simple, exam_problems, read_bank
from lecture6.course.source import include
from lecture6.exercises.arithmetic import read_numbers
from lecture6.exercises.catalogue import drawn, kinds, written_kinds
from lecture6.exercises.problem_writing import n
from lecture6.exercises.typeset import typeset
from tests.course.test_course import fill_disk_after

BANK = """# Lesson 3

## Why a logarithm?
Explain why <b>we</b> take the logarithm
of the likelihood, $\\ln P$.

BEGIN MARK SCHEME
- A product becomes
  a sum. (2 marks)
- SECRET: it has the same maximum.

# Other topics

## Attention
What does this print?
```
## a comment
print(1)
```
=== BEGIN MARK SCHEME ===
1. One.
=== END MARK SCHEME ===
"""


def written(path, *flags):
    cli.main(["exam", str(path), *flags])
    return path.read_text("utf-8"), path.with_stem(f"{path.stem}-key").read_text("utf-8")


def test_a_seed_gives_one_paper_and_only_the_key_has_the_answers(tmp_path):
    paper, key = written(tmp_path / "a.html", "--seed", "3", "--questions", "99")
    assert (paper, key) == written(tmp_path / "b.html", "--seed", "3", "--questions", "99")
    assert "<math" in paper and not re.search(r"<script|src=|href=(?!.data:)|\$", paper + key)
    for problem in exam_problems(Paper(questions=99), 3):
        if problem.kind == "number":
            assert f"<b>{n(problem.value)}</b>" in key and problem.working not in paper
    tasks = [{problem.task for problem in exam_problems(Paper("8", 5), seed)} for seed in (3, 4)]
    assert not tasks[0] & tasks[1]


def test_with_no_seed_each_paper_is_fresh_and_only_its_key_names_the_seed(tmp_path):
    (paper, key), (other, _) = written(tmp_path / "a.html"), written(tmp_path / "b.html")
    seed = re.search(r"Key, for seed (\d+)", key)[1]
    assert paper != other and seed not in paper
    assert written(tmp_path / "c.html", "--seed", seed) == (paper, key)


@pytest.mark.parametrize("room", [0, 1])
def test_a_full_disk_leaves_nothing_in_the_way_of_the_next_try(tmp_path, monkeypatch, room):
    with monkeypatch.context() as patch:
        fill_disk_after(room, patch)
        with pytest.raises(SystemExit, match="No space left"):
            written(tmp_path / "a.html")
    assert not list(tmp_path.iterdir())
    assert all(page.endswith("</html>") for page in written(tmp_path / "a.html"))


def test_each_chosen_lesson_has_its_share():
    assert [problem.lesson for problem in exam_problems(Paper("1-3, 11", 8), 0)] == [
        1,
        1,
        2,
        2,
        3,
        3,
        11,
        11,
    ]


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "a-key.html").write_text("mine", encoding="utf-8")
    with pytest.raises(SystemExit, match="already exists"):
        written(tmp_path / "a.html")
    assert [path.read_text("utf-8") for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("lessons", ["one", "6-1", "40", "1-"])
def test_bad_lessons_are_explained(tmp_path, lessons):
    with pytest.raises(SystemExit, match=r"lessons? was .*expected"):
        written(tmp_path / "a.html", "--lessons", lessons)


def test_a_paper_asks_no_skill_three_times_and_never_says_type(tmp_path):
    for seed in range(3):
        names = [problem.name for problem in exam_problems(Paper(questions=99), seed)]
        assert max(Counter(s for name in names for s in kinds()[name].skills).values()) == 2
        assert sum("parameters" in name for name in names) == 2
    assert not any(re.search(r"(?i)\btype\b", drawn(kind, 0).task) for kind in kinds().values())


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_with_no_calculator_each_answer_is_a_simple_fraction_or_a_logarithm_of_one(tmp_path, seed):
    chosen = exam_problems(Paper(questions=99, calculator=False), seed)
    assert {problem.lesson for problem in chosen} == {*range(1, 10), 11}
    for problem in (problem for problem in chosen if problem.kind == "number"):
        unworked = getattr(problem.value, "formula", "")
        assert not unworked or problem.judge_typed(unworked).passed
        for value in np.ravel(np.exp(-problem.value) if unworked else problem.value).tolist():
            assert float(Fraction(value).limit_denominator(100)) == pytest.approx(value, abs=1e-9)


def test_the_error_times_the_feature_is_asked_twice_at_most_counting_written_questions():
    gradients = {"weight_derivative", "batch_gradient", "order_the_gradient", "faulty_gradient"}
    gradients |= {"sgd_update", "softmax_gradient", "faulty_softmax_step"}
    gradients |= {"written_reading_the_gradient"}
    for seed in range(6):
        paper = exam_problems(Paper("4-6", written=9 if seed else 3, calculator=seed > 0), seed)
        assert len(gradients & {question.name for question in paper}) == 2
        assert sum(question.kind == "written" for question in paper) == (9 if seed else 3)
    skills = {skill for kind in kinds().values() for skill in kind.skills}
    assert all(set(kind.skills) <= skills for kind in written_kinds().values())


@pytest.mark.parametrize("name", [name for name, kind in kinds().items() if kind.by_hand])
def test_with_no_calculator_the_key_gives_each_mistakes_result_exactly(name):
    simple = filter(_is_simple, (drawn(kinds()[name], seed) for seed in range(999)))
    for problem in (p for p in islice(simple, 3) if p.kind == "number"):
        notes = _answer(problem, calculator=False)["notes"]
        for mistake, note in zip(problem.mistakes, notes, strict=True):
            right = np.ravel(mistake.answer).tolist()
            for way in note.striptags().partition(": ")[0].split(" = "):
                way = re.sub(r"σ\((.*?)\)", r"(1 / (1 + exp(-(\1))))", way)
                assert read_numbers(way, right) == pytest.approx(right, rel=1e-11, abs=1e-11)


def test_a_paper_with_no_calculator_says_so_and_its_key_gives_fractions(tmp_path):
    paper, key = written(tmp_path / "a.html", "--no-calculator", "--lessons", "3,8", "--seed", "1")
    assert "No calculator" in paper and "decimal places" not in paper
    assert "<b>−ln(" in key and re.search(r"<b>[^<]*\d+/\d+</b>", key)


def test_written_questions_have_their_scheme_in_the_key_alone(tmp_path, capsys):
    paper, key = written(tmp_path / "a.html", "--written", "3", "--seed", "2", "--lessons", "8")
    questions = [q for q in exam_problems(Paper("8", written=3), 2) if q.kind == "written"]
    assert len({q.name for q in questions}) == 3 and "give --bank" in capsys.readouterr().out
    for question in questions:
        assert question.lesson == 8 and typeset(question.task) in paper
        for point in (typeset(text) for text, _ in question.points):
            assert point in key and point not in paper


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_instructors_own_bank(tmp_path, encoding):
    (bank := tmp_path / "bank.md").write_text(BANK, encoding, newline="\r\n")
    first, second = (drawn(kind, 0) for kind in read_bank(bank).values())
    assert (first.lesson, first.marks, second.lesson, second.marks) == (3, 3, 0, 1)
    assert first.points[0] == ("A product becomes a sum.", 2) and "\n" not in first.task
    assert "## a comment\nprint(1)" in second.task
    flags = ["--questions", "0", "--written", "2", "--bank", str(bank), "--lessons"]
    paper, key = written(tmp_path / "a.html", *flags, "3")
    assert "&lt;b&gt;we" in paper and "has 4 marks" in paper
    assert "SECRET" in key and "SECRET" not in paper
    assert "logarithm of the" not in written(tmp_path / "b.html", *flags, "4")[0]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("\nBEGIN MARK SCHEME\n", "\n", "“Why a logarithm.”, on line 3, needs its question"),
        (
            "BEGIN MARK(.*)|.*END MARK.*",
            lambda m: "Marking scheme" * bool(m[1]),
            "students must never get this file",
        ),
        ("## Why", "# Why", "start it with ##"),
        ("## Why", "Why", "start it with ##"),
        ("- A product", "A product", "Start each point"),
        ("2 marks", "0.5 marks", "0.5 marks; expected"),
        ("(?s).*", "", "Each question must start"),
    ],
)
def test_a_fault_in_a_bank_is_explained(tmp_path, old, new, words):
    (bank := tmp_path / "bank.md").write_text(re.sub(old, new, BANK), "utf-8")
    with pytest.raises(SystemExit, match=f"Cannot read .*{words}"):
        written(tmp_path / "a.html", "--written", "1", "--bank", str(bank))
    assert list(tmp_path.iterdir()) == [bank]


def test_an_instructors_exam_skips_what_was_cut_and_their_bank_stays_theirs(tmp_path, monkeypatch):
    cli.main(["new", str(own := tmp_path / "own")])
    monkeypatch.chdir(own)
    for path in [*own.glob("0[3-9]_*"), *own.glob("1[01]_*")]:
        path.unlink()
    key = written(own / "a.html", "--questions", "99", "--written", "99")[1]
    assert set(re.findall(r"\(lesson (\d+)\)", key)) == {"1", "2"}
    (own / "reading.txt").write_text(BANK, "utf-8")
    include(own, [own / "reading.txt"])
    course = handout(str(own))
    assert "reading.txt" in course.private and "reading.txt" not in course.files
