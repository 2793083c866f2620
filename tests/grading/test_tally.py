"""`lecture6 tally` on progress files, made as students make them."""

import csv
import json
import re
import shutil
from html.parser import HTMLParser
from pathlib import Path

import pytest

from lecture6 import check
from lecture6.authoring import Mistake, Number
from lecture6.cli.main import main
from lecture6.exercises import record
from lecture6.grading import handed_in

SAMPLE = Path(__file__).parents[1] / "samples" / "progress-1.jsonl"
ODDS = {"name": "odds", "title": "Odds", "task": "Find them.", "value": 4, "explorer": "OddsCurve"}
ODDS["mistakes"] = [Mistake("upside_down", r"That is $\frac{1-p}{p}$.", 0.25)]
ANSWERS = {
    "ada": [("first_guess", "b"), ("first_guess", "a"), (Number(**ODDS, lesson=2), 4)],
    "bob": [("first_guess", "a"), *[(Number(**ODDS, lesson=2), x) for x in (0.25, 0.251, 4)]],
    "cyd": [("first_guess", "a"), (Number(**ODDS, lesson=2, seed=1), 0.25)],
}


class Page(HTMLParser):
    """The text of each row of a page's tables, and the tags and attributes that it uses."""

    def __init__(self, path):
        super().__init__()
        self.rows, self.used, self.source = [[]], set(), path.read_text("utf-8")
        self.feed(self.source)
        self.rows = [tuple(cell.strip() for cell in row) for row in self.rows]

    def handle_starttag(self, tag, attributes):
        self.used |= {tag, *dict(attributes)}
        if tag in ("tr", "h2", "h3"):
            self.rows.append([])
        if tag in ("td", "th", "h2", "h3"):
            self.rows[-1].append("")

    def handle_data(self, data):
        if self.rows[-1]:
            self.rows[-1][-1] += data


@pytest.fixture
def homes(tmp_path, monkeypatch):
    for student, answers in ANSWERS.items():
        folder = tmp_path / "home" / student / "lecture6-course"
        folder.mkdir(parents=True)
        (folder / record.MARKER).write_text("{}", "utf-8")
        monkeypatch.chdir(folder)
        for exercise, answer in answers:
            check(exercise, answer)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def canvas(homes):
    folder = homes.with_name("submissions")
    folder.mkdir()
    names = ["ada_11_901_lecture6-progress.jsonl", "bob_LATE_12_902_mine.txt", "cyd_13_903_x"]
    for path, name in zip(sorted(homes.glob(f"*/*/{record.FILE}")), names, strict=True):
        shutil.copy(path, folder / name)
    return folder


def tally(folder, *flags):
    main(["tally", str(folder), *map(str, flags)])
    return Page(folder / "class.html")


def test_the_page_counts_students_first_choices_and_mistakes(homes):
    rows = tally(homes).rows
    assert ("Lesson 0, or none", "3 of 3", "1") in rows and ("Lesson 2", "2 of 3", "2") in rows
    assert ("2 of 3", "(a) Never.") in rows and ("1 of 3", "(b) Half the time. ✓") in rows
    assert ("0 of 3", "(c) Most of the time.") in rows
    assert ("1 of 2", "Odds (lesson 2)", "That is 1−pp.", "OddsCurve") in rows
    assert ("Odds (lesson 2)", "1 of 2", "2 of 2", "0") in rows
    assert ("Odds (practice, lesson 2)", "0 of 1", "0 of 1", "0") in rows


def test_renamed_resaved_and_repeated_files_give_the_same_page(homes, canvas):
    ada = next(canvas.glob("ada*"))
    (canvas / "ada_11_900_early.jsonl").write_bytes(ada.read_bytes().splitlines()[0])
    ada.write_bytes(b"\xef\xbb\xbf" + ada.read_bytes().replace(b"\n", b"\r\n"))
    shutil.copy(ada, homes / "ada" / "lecture6-course" / "a copy.jsonl")
    assert tally(canvas).source == tally(homes).source


def test_no_one_is_named_unless_asked_and_names_stay_text(canvas):
    shutil.copy(SAMPLE, canvas / "dée & $x$.jsonl")
    (canvas / "eve_14_904_essay.docx").write_bytes(b"PK")
    page = tally(canvas).source
    assert not [name for name in ("ada (", "bob", "cyd", "dée", "eve_") if name in page]
    names = {row[0] for row in tally(canvas, "--names").rows if row}
    assert {"ada (11)", "bob (12)", "dée & $x$.jsonl"} <= names


def test_what_a_file_says_stays_text(canvas):
    line = json.loads(SAMPLE.read_bytes().splitlines()[0])
    words = r"<script>x</script> $\href{javascript:x}{y} \text{<img src=x>}$ " + "\ud800"
    fields = ("exercise", "title", "message", "option", "answer", "explorer", "mistake")
    (canvas / "odd").write_text(json.dumps(line | dict.fromkeys(fields, words)), "utf-8")
    page = tally(canvas, "--csv", "odd.csv")
    assert "&lt;script&gt;" in page.source and not page.used & {"script", "img", "src"}
    assert re.findall(r"<[^<>]* href=[^<>]*>", page.source) == ['<link rel="icon" href="data:,">']


def test_each_damaged_file_gets_a_line_and_the_rest_are_counted(canvas, capsys, monkeypatch):
    whole = SAMPLE.read_bytes()
    monkeypatch.setattr(handed_in, "LARGEST", 2 * len(whole))
    files = {
        "cut.jsonl": whole[:-20],
        "empty.jsonl": b"",
        "noise.bin": bytes(range(256)),
        "newer.jsonl": whole.replace(b'"lecture6": 1', b'"lecture6": 2'),
        "types.jsonl": whole.replace(b'"title": ', b'"title": 5, "x": '),
        "huge.jsonl": whole * 3,
    }
    for name, content in files.items():
        (canvas / name).write_bytes(content)
    assert "Students: 4." in tally(canvas).source
    assert sorted(line.split()[0] for line in capsys.readouterr().err.splitlines()) == sorted(files)


def test_only_its_own_page_is_overwritten(homes, tmp_path):
    assert tally(homes).source == tally(homes).source
    (homes / "class.html").write_text("mine", "utf-8")
    with pytest.raises(SystemExit, match="--page"):
        tally(homes)
    assert tally(homes, "--page", tmp_path / "other.html").source == "mine"
    assert "Students: 3." in Page(tmp_path / "other.html").source


def test_the_csv_holds_homework_and_lessons_and_a_damaged_notebook_gets_a_line(canvas, capsys):
    role = {"nbgrader": {"grade": True, "grade_id": "auc"}}
    failed = [{"output_type": "error", "ename": "NotYet", "evalue": "[ties] Count ties."}]
    cell = {"cell_type": "code", "metadata": role, "outputs": failed}
    good = json.dumps({"cells": [cell | {"source": "test()", "execution_count": 1}]})
    for student, content in {"ada": good, "bob": good[:30]}.items():
        (canvas / "autograded" / student / "hw1").mkdir(parents=True)
        (canvas / "autograded" / student / "hw1" / "hw1.ipynb").write_text(content, "utf-8")
    tally(canvas, "--csv", "all.csv")
    printed = capsys.readouterr()
    assert "hw1 auc: 1 of 1 lost the marks" in printed.out and "bob" in printed.err
    rows = [row[:5] for row in csv.reader(Path("all.csv").read_text("utf-8-sig").splitlines())]
    assert ["hw1", "auc", "ties", "1", "1"] in rows
    assert ["lesson 0", "first_guess", "baseline_zero", "2", "3"] in rows


def test_a_folder_with_nothing_to_count_is_explained(tmp_path):
    with pytest.raises(SystemExit, match="no progress files and no graded notebooks"):
        tally(tmp_path)
    with pytest.raises(SystemExit, match="not a folder"):
        tally(tmp_path / "submissions.zip")
