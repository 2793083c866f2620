"""From Canvas's zip to submitted/, and from marks to Canvas's gradebook. All names are invented."""

import csv
import zipfile
from pathlib import Path

import pytest

from lecture6.cli import main as cli
from lecture6.grading import collect
from lecture6.grading.canvas import Gradebook, Mark, fill
from lecture6.homework.student import sources, student_version

EXPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1: sentiment (71),HW 10 (72),hw1 Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,50.00,10.00,(read only)
"Ñu, Ana",11,007,ana,A,,3.00,
=1+1,12,008,bo,A,20.00,,
"Cy, Cy",13,009,cy,A,EX,,
"Di, Di",14,010,di,A,,,
"""


def answers(signed="", homework="hw1"):
    blank = next(student_version(p.read_bytes()) for p in sources() if p.name.startswith(homework))
    assert b'student_id = \\"\\"' in blank
    return blank.replace(b'student_id = \\"\\"', f'student_id = \\"{signed}\\"'.encode())


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    cli.main(["homework", str(tmp_path / "grading")])
    monkeypatch.chdir(tmp_path / "grading")
    Path("export.csv").write_text(EXPORT, "utf-8-sig")

    def run(files, *flags):
        with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        capsys.readouterr()
        cli.main(["collect", "hw1", str(tmp_path / "in.zip"), *flags])
        return capsys.readouterr().out

    return run


def submitted():
    paths = Path().glob("submitted/*/hw1/hw1_sentiment.ipynb")
    return {path.parts[1]: path.read_bytes() for path in paths}


def test_each_file_of_a_canvas_zip_is_placed_or_named(run, tmp_path):
    good = {
        "nuana_11_500_Copy of my work (2).ipynb.txt": b"\xef\xbb\xbf" + answers("Ana"),
        "bo2_LATE_12_501_hw_1_2_final.ipynb": answers("old"),
        "bo2_LATE_12_502_hw1.ipynb": answers("ana"),
    }
    bad = {
        "cycy_13_503_hw1_sentiment.ipynb": answers()[:900],
        "cycy_13_504_hw1_sentiment.ipynb": answers(homework="hw2"),
        "didi_14_505_report.pdf": b"%PDF\xff",
        "didi_14_506_lesson.ipynb": b'{"cells": [], "metadata": {}}',
        "stranger_99_507_hw1.ipynb": answers("di"),
        "../../didi_14_508_hw1.ipynb": answers("di"),
    }
    said = run(good | bad | {"__MACOSX/._x": b""}, "--roster", "export.csv")
    assert submitted() == {"ana": answers("Ana"), "bo": answers("ana")}
    assert all(f"Not placed: {name}." in said for name in bad) and "MACOSX" not in said
    for line in ("501_hw_1_2_final.ipynb and", "bo: Canvas says", "bo: signed it 'ana'", "Di (di)"):
        assert line in said
    assert not list(tmp_path.parent.glob("didi*"))


def test_without_a_roster_the_folder_or_the_signature_says_whose(run):
    said = run(
        {
            "class/ana/hw1/x.ipynb": answers("someone"),
            "class/b_12_500_x.ipynb": answers("Bo"),
            "class/c_13_501_x.ipynb": answers(),
            "class/di.ipynb": answers(),
            "class/one.ipynb": answers("twin"),
            "class/two.ipynb": answers("twin") + b" ",
            "class/odd.ipynb": answers("../up"),
            "class/hw1_sentiment.ipynb": answers(),
        }
    )
    assert set(submitted()) == {"ana", "bo", "13", "di"}
    assert said.count("Not placed") == 3 and "one.ipynb and class/two.ipynb" in said


def test_a_new_submission_is_graded_again_and_the_old_one_is_kept(run):
    run({"a_11_1_x.ipynb": answers("ana")})
    Path("autograded/ana/hw1").mkdir(parents=True)
    assert "replaces" not in run({"a_11_1_x.ipynb": answers("ana")})
    assert Path("autograded/ana/hw1").exists()
    assert "replaces an earlier" in run({"a_11_2_x.ipynb": answers("ANA")})
    assert submitted() == {"ana": answers("ANA")} and not Path("autograded/ana/hw1").exists()
    assert Path("replaced/ana/hw1-1/hw1_sentiment.ipynb").read_bytes() == answers("ana")


def test_what_cannot_be_collected_at_all_is_explained(run, monkeypatch):
    for arguments, message in [
        (["hw9", "."], "Here are hw1"),
        (["hw1", "export.csv"], "neither a folder nor a whole zip"),
        (["hw1", ".", "--roster", "nbgrader_config.py"], "no header with ID"),
    ]:
        with pytest.raises(SystemExit, match=message):
            cli.main(["collect", *arguments])
    monkeypatch.setattr(collect, "MOST_BYTES", 1000)
    with pytest.raises(SystemExit, match="the limit"):
        run({"a_11_1_x.ipynb": answers()})


@pytest.mark.parametrize(
    ("delimiter", "point", "encoding"),
    [(",", ".", "utf-8-sig"), (";", ",", "utf-8"), ("\t", ".", "utf-16")],
)
def test_marks_go_in_their_column_and_nobody_silently_gets_0(tmp_path, delimiter, point, encoding):
    rows = [[cell.replace(".", point) for cell in row] for row in csv.reader(EXPORT.splitlines())]
    with (tmp_path / "export.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    book = Gradebook(tmp_path / "export.csv")
    marks = {name: Mark(85, 100, name == "ANA") for name in ("ANA", "bo", "cy", "gone")}
    said = "\n".join(fill(book, "hw1", "hw1", marks))
    rows[3][5] = rows[4][5] = f"42{point}50"
    rows[4][0] = "'=1+1"
    written = book.as_bytes().decode("utf-8-sig").splitlines()
    assert list(csv.reader(written, delimiter=delimiter.replace("\t", ","))) == rows
    for words in ("scaled", "yet to mark", "had 20", "excused", "(di): has no", "gone: is graded"):
        assert words in said


def test_a_missing_column_is_added_and_an_ambiguous_one_is_not_guessed(tmp_path):
    (tmp_path / "export.csv").write_text(EXPORT.replace("HW 10", "HW 1 again"), "utf-8")
    book, marks = Gradebook(tmp_path / "export.csv"), {"ana": Mark(7, 10, False)}
    assert "--column" in "".join(fill(book, "hw1", "hw1", marks)) and book.rows[2][5] == ""
    list(fill(book, "hw1", "HW 1 again", marks))
    list(fill(book, "hw2", "hw2", marks))
    assert book.rows[2][5:] == ["", "7.00", "", "7.00"]
    assert (book.header[-1], book.possible[-1]) == ("hw2", "10.00")


def test_a_gradebook_whose_columns_were_moved_is_refused(tmp_path):
    with (tmp_path / "export.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(row[::-1] for row in csv.reader(EXPORT.splitlines()))
    with pytest.raises(ValueError, match="have been moved"):
        Gradebook(tmp_path / "export.csv")
