"""From Canvas's zip to submitted/, and from marks to Canvas's gradebook. All names are invented."""

import csv
import errno
import json
import os
import random
import shutil
import zipfile
from pathlib import Path

import pytest

from lecture6.cli import main as cli
from lecture6.grading import grades, submissions
from lecture6.grading.canvas import Gradebook, Mark, number
from lecture6.grading.handed_in import gather
from lecture6.grading.uploads import Upload, upload
from lecture6.homework.student import sources, student_version

PROGRESS = Path(__file__).parents[1] / "samples" / "progress-1.jsonl"
EXPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1: sentiment (71),HW 2 (72),hw1 Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,50.00,10.00,(read only)
"Ñu, Ana",11,007,ana,A,,3.00,
=1+1,12,008,bo,A,20.00,,
"Cy, Cy",13,009,cy,A,EX,,
"O'Brien, Di",14,010,o'brien,A,,,
"""
ROSTER = ("--roster", "export.csv")
HEAD = ["Student", "ID", "SIS Login ID", "Section"]
BLANKS = {path.name[:3]: student_version(path.read_bytes()) for path in sources()}


def answers(signed="", wrote="", cells=1, homework="hw1"):
    """A notebook that is signed, with a word written in the last few of its answers' cells."""
    notebook = json.loads(BLANKS[homework])
    own = [c for c in notebook["cells"] if c["metadata"].get("nbgrader", {}).get("solution")]
    assert 'student_id = ""' in own[0]["source"][0]
    own[0]["source"][0] = f"student_id = {signed!r}\n"
    for cell in own[-cells:] if wrote else []:
        cell["source"] = [wrote]
    return json.dumps(notebook).encode()


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    (tmp_path / "grading").mkdir()
    monkeypatch.chdir(tmp_path / "grading")
    cli.main(["homework", "."])
    Path("export.csv").write_text(EXPORT, "utf-8-sig")

    def run(files, *flags):
        with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        capsys.readouterr()
        cli.main(["collect", "hw1", str(tmp_path / "in.zip"), *flags])
        return capsys.readouterr().out

    return run


@pytest.fixture
def fill(run, monkeypatch, capsys):
    """`lecture6 grades`, given the points out of 100 that nbgrader has for each folder."""

    def fill(*flags, unread=False, **points):
        marks = {
            homework: {name: Mark(value, 100, unread) for name, value in theirs.items()}
            for homework, theirs in points.items()
        }
        for homework, theirs in points.items():
            for name in theirs:
                Path("submitted", name, homework).mkdir(parents=True, exist_ok=True)
        monkeypatch.setattr(grades, "marks_in", lambda *_: marks)
        capsys.readouterr()
        cli.main(["grades", "--canvas", "export.csv", *flags])
        return capsys.readouterr().out

    return fill


def submitted():
    paths = Path().glob("submitted/*/hw1/hw1_sentiment.ipynb")
    return {path.parts[1]: path.read_bytes() for path in paths}


def numbers():
    """The id that the marker is told to use, where that is not the folder's name."""
    return {p.parts[1]: p.read_text("utf-8") for p in Path().glob("submitted/*/hw1/signed_as.txt")}


def filled(name="export-filled.csv", delimiter=","):
    return list(csv.reader(Path(name).read_text("utf-8-sig").splitlines(), delimiter=delimiter))


def marks(name="export-filled.csv"):
    return {row[1]: row[4] for row in filled(name)[2:]}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("doejane_101_555_hw_1_2_final.ipynb", Upload("101", "doejane", 555)),
        ("zip/doejane_LATE_101_555_2026_10_05.ipynb", Upload("101", "doejane", 555, True)),
        ("doejane_101_555_work/hw1.ipynb", Upload("101", "doejane", 555)),
        ("anon_Ab3Xy_9001_hw_1_2_x.ipynb", Upload("anon_Ab3Xy", "", 9001)),
        ("LATE_anon_7b3Xy_9001_x.ipynb", Upload("anon_7b3Xy", "", 9001, True)),
        ("anon_12345_9001_x.ipynb", Upload("12345", "anon", 9001)),
        ("A B_7_assignsubmission_file_x.ipynb", Upload("A B_7_assignsubmission_file_", "A B")),
        ("A B_7_assignsubmission_file/x.ipynb", Upload("A B_7_assignsubmission_file", "A B")),
        ("progress_2026_10_15.jsonl", None),
        ("progress_10_15_2026.jsonl", None),
        ("progress_2026_10_final.jsonl", None),
        ("progress_26_10_15.jsonl", None),
        ("progress_20261015_1430_final.jsonl", None),
        ("ana/hw_1_2_final.ipynb", None),
    ],
)
def test_a_name_says_who_uploaded_it_and_a_date_does_not(name, expected):
    assert upload(name) == expected


def test_each_file_of_a_canvas_zip_is_placed_or_named(run, tmp_path):
    good = {
        "nuana_11_500_Copy of my work (2).ipynb.txt": b"\xef\xbb\xbf" + answers("Ana"),
        "11_LATE_12_501_hw_1_2_final.ipynb": answers("old"),
        "11_LATE_12_502_hw1.ipynb": answers("ana"),
    }
    bad = {
        "cycy_13_503_hw1_sentiment.ipynb": answers()[:900],
        "cycy_13_504_hw1_sentiment.ipynb": answers(homework="hw2"),
        "didi_14_505_report.pdf": b"%PDF\xff",
        "didi_14_506_lesson.ipynb": b'{"cells": [], "metadata": {}}',
        "stranger_99_507_hw1.ipynb": answers("di"),
        "../../didi_14_508_hw1.ipynb": answers("di"),
    }
    said = run(good | bad | {"__MACOSX/._x": b""}, *ROSTER)
    assert submitted() == {"ana": answers("Ana"), "bo": answers("ana")} and not numbers()
    assert all(f"Not placed: {name}." in said for name in bad) and "MACOSX" not in said
    for line in ("final.ipynb and", "bo: Canvas says", "bo: signed it 'ana'", "cy, o'brien: noth"):
        assert line in said
    assert not list(tmp_path.parent.glob("didi*"))


def test_without_a_roster_the_upload_the_folder_or_the_signature_says_whose(run):
    said = run(
        {
            "class/ana/lecture6-course/homework/x.ipynb": answers("someone"),
            "class/b_12_500_x.ipynb": answers("Bo"),
            "class/c_13_501_x.ipynb": answers("example"),
            "class/di.ipynb": answers(),
            "class/mine.ipynb": answers("O'Brien"),
            "class/one.ipynb": answers("twin", "one"),
            "class/two.ipynb": answers("twin", "two"),
            "class/odd.ipynb": answers("../up"),
            "class/hw1_sentiment.ipynb": answers(),
        }
    )
    assert set(submitted()) == {"ana", "12", "13", "di", "o'brien"} and numbers() == {"12": "Bo"}
    assert said.count("Not placed") == 3 and "one.ipynb and class/two.ipynb" in said


@pytest.mark.parametrize("signed", ["010", "10", "14", "O’Brien", "o'brien@example.edu"])
def test_any_id_of_a_students_own_gives_their_numbers(run, signed):
    said = run({"obriendi_14_500_x.ipynb": answers(signed), "x.ipynb": answers("008")}, *ROSTER)
    assert numbers() == {"o'brien": signed, "bo": "008"} and "signed it" not in said


def test_moodles_students_are_marked_on_the_id_that_they_signed_with(run):
    ana, di = "Ana Ñu_501_assignsubmission_file_", "Di O'Brien_502_assignsubmission_file_"
    files = {f"{ana}/hw1.ipynb": answers("ana"), f"{di}hw1.ipynb": answers("o'brien")}
    assert "To look at" not in run(files | {"Cy, Cy - Oct 5/hw1.ipynb": answers("cy")})
    assert numbers() == {ana: "ana", di: "o'brien", "Cy, Cy - Oct 5": "cy"}
    shutil.rmtree("submitted")
    run(files, *ROSTER)
    assert set(submitted()) == {"ana", "o'brien"}


def test_signing_with_anothers_id_takes_neither_their_place_nor_their_mark(run, fill):
    run({"nuana_11_500_x.ipynb": answers("ana", "hers")})
    assert "11, 14: all signed as 'ana'" in run({"obrien_14_501_x.ipynb": answers("ana", "his")})
    assert submitted() == {"11": answers("ana", "hers"), "14": answers("ana", "his")}
    assert "14: left out" in fill(hw1={"11": 80, "14": 60}) and marks() == {"11": "40.00"}
    Path("autograded/14/hw1").mkdir(parents=True)
    run({"obrien_14_501_x.ipynb": answers("ana", "his")}, *ROSTER)
    assert numbers() == {"11": "ana", "14": "o'brien"} and not Path("autograded/14/hw1").exists()


def test_names_that_only_look_like_canvass_are_not_one_students(run):
    said = run({f"{name}_cs_101_2026_hw1.ipynb": answers(name, "x") for name in ("ana", "bo")})
    assert "Not placed" in said and not submitted()


def test_a_signature_alone_does_not_replace_another_file(run):
    run({"ana.ipynb": answers("ana", "hers")})
    assert "ana.ipynb stays" in run({"bo.ipynb": answers("ana", "his")})
    run({"bo.ipynb": answers("ana", "his")}, *ROSTER)
    assert submitted() == {"ana": answers("ana", "hers"), "bo": answers("ana", "his")}
    run({"ana_again.ipynb": answers("ana", "better")})
    assert submitted()["ana"] == answers("ana", "better")


def test_what_the_last_release_collected_keeps_its_folder(run):
    Path("submitted/ana/hw1").mkdir(parents=True)
    Path("submitted/ana/hw1/hw1_sentiment.ipynb").write_bytes(answers("ana", "first"))
    assert "To look at" not in run({"a_11_500_x.ipynb": answers("ana", "first")})
    run({"a_11_501_x.ipynb": answers("ana", "second")})
    assert submitted() == {"ana": answers("ana", "second")}


def test_version_1_of_what_is_noted_beside_a_submission_is_read(run):
    run({"ana/x.ipynb": answers("ana", "newer")})
    sample = '{"version": 1, "names": {"hw1_sentiment.ipynb": "a_11_501_x.ipynb"}}'
    Path("submitted/ana/hw1/collected.json").write_text(sample, "utf-8")
    assert "ana: a later submission" in run({"a_11_500_x.ipynb": answers("ana", "older")})


def test_a_new_submission_is_graded_again_and_the_old_one_is_kept(run):
    run({"ana/x.ipynb": answers("ana", "first")})
    Path("autograded/ana/hw1").mkdir(parents=True)
    saved_again = json.dumps(json.loads(answers("ana", "first")), indent=1)
    assert "replaces" not in run({"ana/x.ipynb": saved_again})
    assert Path("autograded/ana/hw1").exists()
    assert "replaces an earlier" in run({"ana/x.ipynb": answers("ana", "second")})
    assert not Path("autograded/ana/hw1").exists()
    assert Path("replaced/ana/hw1-1/hw1_sentiment.ipynb").read_bytes() == answers("ana", "first")
    assert "a later submission" in run({"ana/x.ipynb": answers("ana", "first")})
    assert submitted() == {"ana": answers("ana", "second")}


def test_in_whatever_order_canvass_zips_are_collected_the_newest_stays(run):
    zips = [{f"ana_11_50{n}_x.ipynb": answers("ana", text)} for n, text in enumerate("abac")]
    for seed in range(6):
        shutil.rmtree("submitted")
        order = random.Random(seed).choices(range(4), k=4)
        for n in order:
            run(zips[n], *ROSTER)
        assert submitted() == {"ana": answers("ana", "abac"[max(order)])}


def test_a_blank_copy_never_takes_the_place_of_an_answered_one(run):
    whole, begun, blank = answers("ana", "x", 4), answers("ana", "x"), answers("ana")
    run({"ana_11_500_a.ipynb": whole, "ana_11_501_b.ipynb": begun, "ana_11_502_c": blank}, *ROSTER)
    assert "is blank" in run({"ana_11_600_hw1_updated.ipynb": blank}, *ROSTER)
    assert "nearly" in run({"ana_11_601_hw1_updated.ipynb": begun}, *ROSTER)
    run({"bo/hw1.ipynb": begun, "bo/hw1_updated.ipynb": answers(), "cy/x": blank}, *ROSTER)
    assert submitted() == {"ana": whole, "bo": begun, "cy": blank}


def test_an_anonymous_upload_is_graded_as_such_and_keeps_its_grading_once_named(run, fill):
    work = answers("ana", "x")
    said = run({"LATE_anon_Ab3Xy_9001_hw_1_2_x.ipynb": work}, *ROSTER)
    assert numbers() == {"anon_Ab3Xy": "ana"} and "late" in said and "nothing" not in said
    assert "once Canvas shows the names" in fill(hw1={"anon_Ab3Xy": 80})
    assert "grade it again" not in run({"nuana_LATE_11_9001_hw_1_2_x.ipynb": work}, *ROSTER)
    fill(hw1={"anon_Ab3Xy": 80})
    assert set(submitted()) == {"anon_Ab3Xy"} and marks() == {"11": "40.00"}


@pytest.mark.parametrize("group", ["group3", "analysts", "teamana", "anacy"])
def test_a_groups_upload_may_be_signed_by_any_member(run, fill, group):
    said = run({f"{group}_11_500_x.ipynb": answers("cy")}, *ROSTER)
    assert "bo, cy, o'brien: nothing was handed in, unless by their group" in said
    said = fill(hw1={"ana": 80})
    assert numbers() == {"ana": "cy"} and marks() == {"11": "40.00"}
    assert f"{group} (ana): a group's work" in said
    assert "hw1, o'brien: no mark, unless from their group" in said  # the others have one


def test_a_group_whose_work_came_under_two_members_gets_neither_mark(run, fill):
    run({"group3_11_500_x.ipynb": answers("ana", "first")}, *ROSTER)
    run({"group3_14_501_x.ipynb": answers("ana", "second")}, *ROSTER)
    assert "group3: left out, as submitted/ has ana, o'brien" in fill(hw1={"ana": 8, "o'brien": 9})
    assert not list(Path().glob("*filled*"))


@pytest.mark.parametrize("flags", [ROSTER, ()])
def test_members_who_are_graded_one_by_one_share_the_signers_numbers(run, fill, flags):
    names = ["nuana_11_500_x.ipynb", "obriendi_14_500_x.ipynb", "cycy_13_501_x.ipynb"]
    run(dict.fromkeys(names, answers("ana", "ours")), *flags)
    said = fill(hw1=dict.fromkeys(submitted(), 80))
    assert marks() == {"11": "40.00", "14": "40.00"}
    if flags:
        assert numbers() == {"o'brien": "ana"}
    else:
        assert "13: left out, as marked on the numbers for 'ana'" in said


def test_work_that_awaits_marking_gets_no_cell_until_it_is_marked(fill):
    said = fill("--replace", hw1={"ana": 85, "bo": 40}, unread=True)
    assert "ana, bo: no mark yet" in said and not list(Path().glob("*filled*"))
    fill(hw1={"ana": 97})
    assert marks() == {"11": "48.50"}


def test_work_that_is_not_graded_gets_no_cell_and_is_listed(fill):
    for path in ("submitted/o'brien/hw1", "submitted/ana/hw2"):
        Path(path).mkdir(parents=True)
    said = fill(hw1={"ana": 80})
    assert "hw1, o'brien: is not graded" in said and "hw2: is not graded" in said
    assert marks() == {"11": "40.00"}


def test_what_cannot_be_collected_at_all_is_explained(run, monkeypatch):
    for arguments, message in [
        (["hw9", "."], "Here are hw1"),
        (["hw1", "export.csv"], "neither a folder nor a whole zip"),
        (["hw1", ".", "--roster", "nbgrader_config.py"], "no header with ID"),
    ]:
        with pytest.raises(SystemExit, match=message):
            cli.main(["collect", *arguments])
    monkeypatch.setattr(submissions, "MOST_BYTES", 1000)
    with pytest.raises(SystemExit, match="the limit"):
        run({"a_11_1_x.ipynb": answers()})


@pytest.mark.parametrize(
    ("delimiter", "point", "encoding", "step"),
    [(",", ".", "utf-8-sig", 1), (";", ",", "utf-8", 1), ("\t", ".", "utf-16", -1)],
)
def test_the_file_holds_only_the_cells_that_we_set(fill, delimiter, point, encoding, step):
    rows = [[cell.replace(".", point) for cell in row] for row in csv.reader(EXPORT.splitlines())]
    with open("export.csv", "w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(row[::step] for row in rows)
    said = fill(hw1=dict.fromkeys(["ANA", "bo", "cy", "gone"], 85))
    assert filled(delimiter=delimiter.replace("\t", ",")) == [
        [*HEAD, "Homework 1: sentiment (71)"],
        ["    Points Possible", "", "", "", f"50{point}00"],
        ["Ñu, Ana", "11", "ana", "A", f"42{point}50"],
    ]
    for words in ("scaled", "keeps 20", "cy: excused", "brien: nothing", "gone: left"):
        assert words in said


def test_another_mark_is_replaced_only_when_asked(fill):
    assert "already has 1" in fill(hw1={"bo": 40}) and not list(Path().glob("*filled*"))
    assert "keeps 20.00" in fill(hw1={"bo": 80}) and not list(Path().glob("*filled*"))
    assert "had 20.00, which becomes 40.00" in fill("--replace", hw1={"bo": 80, "cy": 80})
    assert filled()[2:] == [["'=1+1", "12", "bo", "A", "40.00"]]


def test_homeworks_share_a_file_only_if_that_leaves_no_cell_blank(fill):
    fill(hw1={"o'brien": 80}, hw2={"o'brien": 50})
    assert filled()[2][4:] == ["40.00", "5.00"]
    both = {"hw1": {"o'brien": 80, "ana": 60}, "hw2": {"o'brien": 50, "ana": 90}}
    fill(**both)
    assert marks("export-filled-hw1.csv") == {"11": "30.00", "14": "40.00"}
    assert marks("export-filled-hw2.csv") == {"14": "5.00"}
    assert "hw1" not in fill("hw2", "--replace", **both)
    assert marks("export-filled-2.csv") == {"11": "9.00", "14": "5.00"}
    with pytest.raises(SystemExit, match="'hw3' has no marks"):
        fill("hw3", **both)


def test_a_missing_column_is_added_and_a_doubtful_one_is_not_guessed(fill):
    Path("export.csv").write_text(EXPORT.replace("HW 2", "HW 1 again"), "utf-8")
    assert "hw1 was left out" in fill(hw1={"bo": 70}, hw2={"bo": 70})
    assert [row[4:] for row in filled()] == [["hw2"], ["100.00"], ["70.00"]]
    fill("hw1", "--column", "hw1=HW 1 again", hw1={"bo": 70})
    assert marks("export-filled-2.csv") == {"12": "7.00"}
    with pytest.raises(SystemExit, match="Two homeworks"):
        fill("--column", "hw1=again", "--column", "hw2=again", hw1={"bo": 70}, hw2={"bo": 70})


def test_a_student_with_two_folders_gets_neither_mark(fill):
    assert "has 11, ana" in fill(hw1={"ana": 80, "11": 60, "14": 20})
    assert marks() == {"14": "10.00"}


@pytest.mark.parametrize("worth", ["1,000.00", "1.000,00", "1\u202f000,00", "1'000.00", "1000"])
def test_marks_are_scaled_to_points_possible_in_any_language(fill, worth):
    Path("export.csv").write_text(EXPORT.replace("50.00", f'"{worth}"'), "utf-8")
    fill(hw1={"ana": 85})
    assert marks() == {"11": "850.00"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        *[("50.00", x, "Points Possible for") for x in ("", "fifty", '"1,000"', "1.000", "-5")],
        ("    Points Possible,,,,,50.00,10.00,(read only)\n", "", "is missing"),
        (",11,", ",1.1E+13,", "expected a whole number"),
    ],
)
def test_a_number_in_doubt_stops_the_command(fill, old, new, message):
    Path("export.csv").write_text(EXPORT.replace(old, new), "utf-8")
    with pytest.raises(SystemExit, match=message):
        fill(hw1={"ana": 85})
    assert not list(Path().glob("*filled*"))


def test_numbers_are_read_as_they_were_written():
    rng = random.Random(0)
    for value in (round(rng.uniform(-1, 1) * 10 ** rng.randrange(8), 2) for _ in range(200)):
        english = f"{value:,.2f}"
        for text in (english, english.translate(str.maketrans(",.", ".,")), str(value)):
            assert number(text) == value


@pytest.mark.parametrize("encoding", ["cp1250", "cp1252", "mac_roman"])
def test_a_name_whose_encoding_was_guessed_is_left_out_and_the_guess_is_told(run, fill, encoding):
    Path("export.csv").write_text(EXPORT.replace("Ñu", "Kovács"), encoding)
    for said in (run({"x.ipynb": answers("ana")}, *ROSTER), fill(hw1={"ana": 80, "14": 20})):
        assert "export.csv: " in said and "encoding" in said and "encoding=" not in said
    assert [row[:2] for row in filled()[2:]] == [["", "11"], ["O'Brien, Di", "14"]]


def test_first_and_last_names_in_two_columns_make_one(tmp_path):
    (tmp_path / "x.csv").write_text("LastName,FirstName,ID,Section\nNu,Ana,11,A\n", "utf-8")
    assert [s[:3] for s in Gradebook(tmp_path / "x.csv").students] == [("Nu, Ana", "11", "11")]


def test_a_large_class_gets_a_few_lines_and_the_exception_comes_last(run, fill):
    rows = [f"S{n},{n},s{n},A,{'7.00' * (n == 105)}" for n in range(100, 400)]
    head = ["Student,ID,SIS Login ID,Section,hw1 (7)", "Points Possible,,,,100.00"]
    Path("export.csv").write_text("\n".join(head + rows), "utf-8")
    files = {f"s{n}_LATE_{n}_{n}0_x.ipynb": answers(f"s{n}") for n in range(100, 110)}
    files |= {f"s{n}_{n}_{n}1_x.pdf": b"%PDF" for n in range(100, 400)}
    assert len(run(files, *ROSTER).splitlines()) == 6
    lines = fill(hw1={f"s{n}": 85 for n in range(100, 350)}).splitlines()
    assert len(lines) == 6 and "249 marks" in lines[0] and "(s105): keeps 7.00" in lines[-1]


def test_progress_files_with_a_date_in_their_name_are_each_a_student(tmp_path):
    names = [f"{name}/progress_2026_10_05.jsonl" for name in ("ana", "bo", "cy")]
    names += ["anon_Ab3Xy_9001_a.jsonl", "anon_Ab3Xy_9002_b.jsonl", "anon_Cd4Zw_9003_a.jsonl"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(PROGRESS, tmp_path / name)
    assert set(gather(tmp_path).students) == {*names[:3], "anon_Ab3Xy", "anon_Cd4Zw"}


def test_a_full_disk_leaves_no_half_file_and_a_rerun_works(run, fill, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    Path("progress").mkdir()
    shutil.copy(PROGRESS, "progress/ana.jsonl")
    run({"ana/x.ipynb": answers("ana", "first")})
    for command, path in {
        (lambda: fill(hw1={"ana": 80})): "export-filled.csv",
        (lambda: cli.main(["tally", "progress"])): "progress/class.html",
        (lambda: cli.main(["tally", "progress", "--csv", "slips.csv"])): "slips.csv",
        (lambda: run({"ana/x.ipynb": answers("ana", "second")})): "replaced/ana/hw1-1",
    }.items():
        before = files()
        with monkeypatch.context() as patch, pytest.raises(SystemExit, match="No space"):
            patch.setattr(os, "fsync", full)
            command()
        assert files() == before
        command()
        assert Path(path).exists() and files() != before
