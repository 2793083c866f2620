"""The printable paper and its key."""

import re

import pytest

from lecture6.cli import main as cli
from lecture6.course.exam import exam_problems
from lecture6.exercises.problem_writing import n
from tests.course.test_course import fill_disk_after


def written(path, *flags):
    cli.main(["exam", str(path), *flags])
    return path.read_text("utf-8"), path.with_stem(f"{path.stem}-key").read_text("utf-8")


def test_a_seed_gives_one_paper_and_only_the_key_has_the_answers(tmp_path):
    paper, key = written(tmp_path / "a.html", "--seed", "3", "--questions", "99")
    assert (paper, key) == written(tmp_path / "b.html", "--seed", "3", "--questions", "99")
    assert "<math" in paper and not re.search(r"<script|src=|href=(?!.data:)|\$", paper + key)
    for problem in exam_problems(None, 3, 99):
        if problem.kind == "number":
            assert f"<b>{n(problem.value)}</b>" in key and problem.working not in paper
    tasks = [{problem.task for problem in exam_problems("8", seed, 5)} for seed in (3, 4)]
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
    assert [problem.lesson for problem in exam_problems("1-3, 11", 0, 8)] == [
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
