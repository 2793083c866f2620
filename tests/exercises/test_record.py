"""What is remembered, what progress() makes of it, and what goes wrong with files."""

import errno
import json
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecture6 import check, practice, progress
from lecture6.authoring import Number
from lecture6.cli.main import main
from lecture6.exercises import exercises, record

SAMPLE = Path(__file__).parents[1] / "samples" / "progress-1.jsonl"


def count(n):
    return Number(name=f"count_{n}", task="Count.", value=n)


def write(path, title, *cells):
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(new_notebook(cells=[new_markdown_cell(f"# {title}"), *cells]), path)


def write_lesson(path, title, core, further):
    path.parent.mkdir(parents=True, exist_ok=True)
    recap = new_markdown_cell("## Recap", metadata={"tags": ["end-of-core"]})
    before, after = ([f"check({name!r})" for name in names] for names in (core, further))
    write(path, title, *before, recap, *after)


def test_an_attempt_is_recorded_once_and_holds_no_code(course):
    def my_secret(z):
        return 1 / (1 + np.exp(z))

    wrong = [my_secret, lambda z: z + another_secret, lambda z: object()]  # noqa: F821
    for answer in [*wrong, lambda z: ..., lambda z: 1 / (1 + np.exp(-z))]:
        check("sigmoid", answer)
        check("sigmoid", answer)
    content = (course / record.FILE).read_text("utf-8")
    lines = [json.loads(line) for line in content.splitlines()]
    assert [(line["verdict"], line["mistake"]) for line in lines] == [
        ("wrong", "exponent_sign"),
        ("wrong", "undefined_name"),
        ("wrong", ""),
        ("right", ""),
    ]
    assert "secret" not in content and progress().solved == {"sigmoid"}


def test_the_record_is_in_the_course_folder_and_outside_one_nothing_is_written(course, monkeypatch):
    for folder in (course / "below", course.parent / "outside"):
        folder.mkdir()
        monkeypatch.chdir(folder)
        assert check(count(folder.name.count("e")), 1).passed
        assert "count_1" in progress().solved and not list(folder.iterdir())
    assert list(course.parent.rglob("*.jsonl")) == [course / record.FILE]
    assert "saved only in a course folder" in repr(progress())


def test_the_stored_sample_opens_whole(course):
    shutil.copy(SAMPLE, course / record.FILE)
    attempts, damaged, newer = record.stored(course)
    assert (len(attempts), damaged, newer) == (len(SAMPLE.read_bytes().splitlines()), 0, 0)
    assert attempts[0].time == datetime(2026, 12, 25, 17, 27, 24, tzinfo=UTC)
    assert progress().solved == {"negative_probability", "sigmoid", "steps"}
    shown = repr(progress())
    assert "2 times: The magnitude is right" in shown and "✓* Negative probability" in shown
    assert "● " in shown  # first_guess was wrong at first
    assert "right first time: 1 of 1" in shown
    assert "Your first prediction was (a)" in check("first_guess", "c").message


def test_an_exercise_that_the_course_no_longer_has_keeps_its_place(course):
    line = {"lecture6": 1, "exercise": "join_embeddings", "verdict": "right", "kind": "code"}
    line |= {"time": "2026-12-25T17:27:24+00:00", "title": "Build x for a batch", "lesson": 9}
    (course / record.FILE).write_text(json.dumps(line), "utf-8")
    assert line["exercise"] not in exercises() and progress().solved == {line["exercise"]}
    assert "Other exercises: ✓ Build x for a batch" in repr(progress())
    assert "Build x for a batch" in progress()._repr_html_()
    assert practice().above.startswith("Lesson 1.")


def test_a_record_cut_off_anywhere_loses_only_its_last_line(course):
    first, second = SAMPLE.read_bytes().splitlines(keepends=True)[:2]
    for cut in range(1, len(second) - 1, 7):
        (course / record.FILE).write_bytes(first + second[:cut])
        check(count(cut), cut)
        assert [a.exercise for a in record.attempts()] == ["first_guess", f"count_{cut}"]
    assert "damaged, and left out here: 1" in repr(progress())


def test_lines_from_a_newer_version_are_kept_and_reported(course):
    newer = b'{"lecture6": 2, "anything": []}\n'
    (course / record.FILE).write_bytes(newer + b"[1]\n\xff\xfe\nnull\n")
    check(count(1), 1)
    assert (course / record.FILE).read_bytes().startswith(newer)
    assert progress().solved == {"count_1"} and "need a newer lecture6: 1" in repr(progress())


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_failed_write_stops_nothing_and_is_made_good(course, monkeypatch, code):
    def fail(path, new):
        with path.open("ab") as file:
            file.write(b'{"lecture6": 1, "exer' * (code == errno.ENOSPC))
        raise OSError(code, "No way")

    check(count(1), 1)
    with monkeypatch.context() as patch:
        patch.setattr(record, "_write", fail)
        card = check(count(2), 2)
        assert card.passed and "could not be saved" in card._repr_html_()
        assert progress().solved == {"count_1", "count_2"}
    check(count(3), 3)
    assert [a.exercise for a in record.stored(course).attempts] == [f"count_{n}" for n in (1, 2, 3)]


def test_a_record_that_cannot_be_opened_stops_nothing(course):
    (course / record.FILE).mkdir()
    assert "could not be saved" in check(count(1), 1).note and progress().solved == {"count_1"}


@pytest.mark.slow
def test_several_kernels_at_once_lose_nothing(course):
    script = (
        "import sys; from lecture6 import check; from lecture6.authoring import Number\n"
        "print(flush=True); input()\n"
        "for n in range(100): check(Number(name=sys.argv[1], task='', value=0), n)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    kernels = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in "abcd"]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.write(b"\n")
        kernel.stdin.flush()
    for kernel in kernels:
        kernel.communicate(timeout=120)
    attempts, damaged, _ = record.stored(course)
    assert (len(attempts), damaged) == (400, 0)


def test_progress_follows_a_course_that_was_cut_and_added_to(course, monkeypatch):
    data, metadata = check(count(7))._repr_mimebundle_()
    shown = new_output("display_data", data, metadata=metadata)
    write(course / "01 a#.ipynb", "One <b>", "%time 1\ncheck('sigmoid', f)", '# check("other")')
    write(course / "02.ipynb", "Two", "x = Number(name='count_5', title='Five')\ncheck(x)")
    write(course / "extra.ipynb", "Extra", new_code_cell("check(mine.seven)", outputs=[shown]))
    write(course / "scratch.ipynb", "Scratch", "check(mine.nine)")
    (course / "03_damaged.ipynb").write_text("{", "utf-8")
    assert repr(progress()).startswith("You have done 0 of 3 exercises.\nGo on with")
    page = progress()._repr_html_()
    assert 'href="01%20a%23.ipynb"' in page and "One &lt;b&gt;" in page and "Scratch" not in page

    check(count(5), 5)
    assert "1 of 3 exercises.\nGo on with “Count 7”, in Extra." in repr(progress())
    monkeypatch.setenv("JPY_SESSION_NAME", str(course / "scratch.ipynb"))
    check(count(9), 9)
    assert "Scratch: ✓ Count 9" in repr(progress()) and "in One <b>." in repr(progress())


def test_a_students_copy_is_a_course_folder_with_every_lesson(tmp_path, monkeypatch):
    main(["init", str(tmp_path)])
    monkeypatch.chdir(tmp_path)
    check("first_guess", "a")  # a wrong guess is done, though not solved
    assert (tmp_path / record.FILE).is_file() and not progress().solved
    assert "You have done 1 " in repr(progress())
    assert progress()._repr_html_().count("Open the lesson") == len(list(tmp_path.glob("[0-9]*")))
    assert exercises()["sigmoid"].heading in progress()._repr_html_()


def test_progress_leads_through_the_cores_and_then_says_that_they_are_finished(course):
    write_lesson(course / "01.ipynb", "One", ["count_1"], ["count_2", "count_3"])
    write_lesson(course / "02.ipynb", "Two", ["count_4"], [])
    write(course / "10.ipynb", "Project", "check('count_5')")
    assert repr(progress()).startswith("You have done 0 of the 2 exercises in the cores.")
    check(count(2), 2)
    assert repr(progress()).startswith("You have done 1 optional exercise, and 0 of the 2")
    check(count(1), 1)
    assert "Go on with “count_4”, in Two." in repr(progress())
    page = progress()._repr_html_()
    assert "core: 1 of 1" in page and "Going further: 1 of 2" in page
    check(count(4), 4)
    assert repr(progress()).startswith("You have finished the course")
    assert "If you want more, go on with “count_5”" in progress()._repr_html_()


def test_progress_finds_lessons_in_folders_and_passes_over_what_is_no_lesson(course):
    for week in (10, 2):
        write_lesson(course / f"week{week}" / "01.ipynb", f"Week {week}", [f"count_{week}"], [])
    for folder in ("site/notebooks", "private", "class", "week2/.ipynb_checkpoints"):
        write_lesson(course / folder / "01.ipynb", "Stray", ["count_7"], [])
    (course / "site" / "index.html").touch()
    marked = new_code_cell("marker.check('q1')", metadata={"nbgrader": {}})
    write(course / "week2" / "hw1.ipynb", "Stray", marked)
    page = progress()._repr_html_()
    assert "Stray" not in page and "0 of the 2" in page
    assert page.index('href="week2/01.ipynb"') < page.index('href="week10/01.ipynb"')


def test_a_corrected_lesson_shows_once_and_leads_to_the_newest(course, monkeypatch):
    write(course / "01.ipynb", "One", "check('count_1')", "check('count_2')")
    monkeypatch.setenv("JPY_SESSION_NAME", str(course / "01.ipynb"))
    check(count(1), 1)
    check(count(2), 2)
    for name in ("01_updated", "01_updated_2"):
        write_lesson(course / f"{name}.ipynb", "One", ["count_1", "count_3"], [])
        page = progress()._repr_html_()
        assert page.count("<details") == 1 and page.count("href") == page.count(f'"{name}.ipynb"')
        assert "One: ✓ Count 1, ✓ Count 2" in repr(progress())
