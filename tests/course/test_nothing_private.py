"""A course folder as an instructor leaves it: what goes out of it, and what never does."""

import gzip
import io
import json
import shutil
import sqlite3
import subprocess
import sys
import tarfile
import zipfile

import nbformat
import openpyxl
import pytest
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecture6 import check, problem, problems, progress, vote
from lecture6._support.zips import zipped
from lecture6.cli import main as cli
from lecture6.course.contents import built_in_lessons, handout
from lecture6.course.copy import copy_course, deliver
from lecture6.course.manifest import MANIFEST, OWN, Manifest
from lecture6.course.private import COPY, MARKS, SOLUTION, UNCHECKED, solutions_in, why_private
from lecture6.course.source import INCLUDED, PUBLISHED, built_in_files
from lecture6.exercises import markup, record
from lecture6.homework.student import student_version
from lecture6.server.lab import lab_command
from lecture6.server.save_hook import pre_save_hook
from tests.course.test_course import SAMPLES, files_in

ANSWER = {"nbgrader": {"solution": True, "grade": False, "grade_id": "a"}}
CANVAS = 'Student,ID,SIS User ID,SIS Login ID,Section,HW 5 (7)\n"SECRET, Jane",101,9,jd,A,85\n'


def notebook(*cells):
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return json.dumps(new_notebook(cells=cells)).encode()


def workbook(*rows):
    book = openpyxl.Workbook()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def leave(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def every_file(files):
    """Each file's name and bytes, and those of the files in it, however deep."""
    for name, content in files.items():
        yield name.encode() + content
        if content.startswith(b"\x1f\x8b"):
            yield gzip.decompress(content)
        elif content.startswith(b"PK\3\4"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            yield from every_file({n: archive.read(n) for n in archive.namelist()})


SOURCE = notebook(
    new_markdown_cell("# Homework 5\nWrite the precision.\nIt is worth ten points."),
    new_code_cell(
        "def precision(y):\n    ### BEGIN SOLUTION\n    return SECRET\n    ### END SOLUTION",
        metadata=ANSWER,
    ),
    "### BEGIN HIDDEN TESTS\nopen('data_for_hidden_tests.csv')\n### END HIDDEN TESTS",
    new_code_cell("# YOUR CODE HERE\nx = SECRET", metadata=ANSWER),
    new_markdown_cell("Why?\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ==="),
    new_markdown_cell(
        "![](attachment:a.png)", metadata=ANSWER, attachments={"a.png": {"image/png": "SECRET"}}
    ),
)
SUBMISSION = student_version(SOURCE).replace(b"# YOUR CODE HERE", b"x = SECRET # YOUR CODE HERE")
UNMARKED = "# Homework 5\nWrite the precision.\ndef precision(y):\n    return SECRET"
NEEDED = {
    "data/reviews.csv": "name,text,score\nAnn,good,1\n",
    "data/hours.xlsx": workbook(["student", "hours", "passed"], [1, 2.5, 0]),
    "pictures/a graph (1).png": b"\x89PNG 1",
    "pictures/b.svg": "<svg/>",
    "ours.py": "import os, tools.text as t\n# open('notes.txt')",
    "tools/__init__.py": "",
    "tools/text.py": "from . import (\n    stems,\n)\nWORDS = open('stop words.txt')",
    "tools/stems.py": "x = 1",
    "stop words.txt": "the",
    "script.py": "x = 2",
    "corpus/pos/1.txt": "A solution begins here.",
    "corpus/neg/1.txt": "bad",
    "parts/part1.txt": "1",
    "shared/table.tsv": "a\tb",
}
UNUSED = "notes.txt letter.docx data/other.csv parts/marks.md exams/a.txt data_for_hidden_tests.csv"
LESSONS = {
    "01.ipynb": notebook(
        new_markdown_cell('![](pictures/a%20graph%20(1).png "A") <img src="pictures/b.svg">'),
        "import ours\n%run script.py\ndef blank():\n    # YOUR CODE HERE",
        "read(Path('data') / 'reviews.csv'), os.path.join('data', 'hours.xlsx'), read('corpus')",
        "open(f'parts/part{n}.txt'), row['exams'], open(f'{name}.txt'), re.match('n*', '.')",
    ),
    "week2/02.ipynb": notebook(r"sys.path.append('..'); open('..\\shared\\table.tsv')"),
    "hw5.ipynb": SOURCE,
}


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    """Files that must never go out. Each holds the word SECRET, or is an exam's or a tally's."""
    folder = tmp_path_factory.mktemp("private")
    attempts = (SAMPLES / "progress-1.jsonl").read_bytes()
    leave(folder, {"doejane_101_556_lecture6-progress-1.jsonl": attempts})
    cli.main(["tally", str(folder)])
    cli.main(["exam", str(folder / "midterm.html"), "--questions", "2"])
    database = sqlite3.connect(":memory:")
    database.execute("create table submitted_notebook (SECRET)")
    export = HTMLExporter(template_name="basic").from_notebook_node(nbformat.reads(SOURCE, 4))[0]
    hw1 = student_version(built_in_files()["homework/hw1_sentiment.ipynb"])
    signed = json.loads(hw1.replace(rb"student_id = \"\"", rb"student_id = \"SECRET\""))
    for cell in signed["cells"]:
        cell["metadata"] = {}  # as some editors save it
    return files_in(folder) | {
        "gradebook.csv": CANVAS,
        "gradebook-filled.csv": "\ufeff" + CANVAS.replace(",", ";"),
        "numbers.txt": "Last Name\tFirst Name\tUsername\nSECRET\tJ\tjs\n".encode("utf-16"),
        "list.csv": "Autumn term\n\nName,E-mail\nSECRET,s@example.edu\n",
        "grades.csv": "assignment,student_id,score\nhw5,SECRET,85\n",
        "book.xlsx": workbook(["Marks"], ["Student", "HW 1"], ["SECRET", 85]),
        "book.csv.gz": gzip.compress(CANVAS.encode()),
        "gradebook.db": database.serialize(),
        "submissions.zip": zipped({"a.ipynb": SUBMISSION}),
        "submissions/doejane_101_555_hw5.ipynb": notebook("SECRET"),
        "Jane Doe_7_assignsubmission_file/hw5.ipynb": notebook("SECRET"),
        "from jane.ipynb": SUBMISSION,
        "late.ipynb": json.dumps(signed),
        "old-key.html": (SAMPLES / "exam/key-0.2.html").read_bytes(),
        "midterm-key.pdf": (SAMPLES / "exam/key-0.2-printed-by-chromium.pdf").read_bytes(),
        "hw5.ipynb.bak": SOURCE,
        "export.html": export,
        "backup.zip": zipped({"inner.zip": zipped({"hw5.ipynb": SOURCE})}),
        "sheet.tex": "% BEGIN SOLUTION\nSECRET\n% END SOLUTION",
        "paper.tex": "\\begin{solution}\nSECRET\n\\end{solution}",
        "sheet.qmd": "### Begin Solution\nSECRET\n### End Solution",
        "HW6.IPYNB": SOURCE,
        "Untitled.ipynb": notebook(UNMARKED),
        "hw5.py": UNMARKED,
        "corpus/marks.txt": CANVAS,
    }


@pytest.fixture
def course(tmp_path, monkeypatch):
    leave(tmp_path / "course", {MANIFEST: Manifest(OWN).as_bytes()})
    monkeypatch.chdir(tmp_path / "course")
    return tmp_path / "course"


@pytest.mark.parametrize("how", ["left", "named", "included"])
def test_no_byte_of_a_private_file_goes_out_and_all_that_is_needed_does(
    course, private, how, capsys
):
    lessons = LESSONS | {"03.ipynb": notebook(repr(list(private)) if how == "named" else "1")}
    unused = dict.fromkeys(UNUSED.split(), "SECRET") | {"hw9 solutions.ipynb": notebook("SECRET")}
    leave(course, private | unused | lessons | NEEDED)
    cli.main(["publish", "site", *(["--include", *private] if how == "included" else [])])
    given, _, rest = capsys.readouterr().out.partition("Held back")
    assert not [name for name in [*private, *unused] if name not in rest or f" {name}\n" in given]
    site = files_in(course / "site")
    assert not [content[:80] for content in every_file(site) if b"SECRET" in content]
    assert not {path.name for path in (course / "site").rglob("*")} & private.keys()
    by_hand = shutil.make_archive(course.parent / "by hand", "zip", course.parent, "course")
    for number, source in enumerate([course, course / "site" / "course.zip", by_hand]):
        deliver(course.parent / f"student {number}", str(source))
        copy = files_in(course.parent / f"student {number}")
        assert copy.keys() == {*lessons, *NEEDED}
        assert copy.items() <= site.items()
        assert all(copy[name] == (course / name).read_bytes() for name in NEEDED)


def test_what_an_earlier_release_put_out_is_withdrawn_if_private_and_else_stays(
    course, private, capsys
):
    leave(course, private | {"hw5.ipynb": SOURCE, "slides.txt": "first"})
    old = files_in(course) | {"hw5.ipynb": student_version(SOURCE)}
    manifest = Manifest(OWN)
    for name, content in old.items():
        manifest.note(name, content)
    old_site = old | {"course.zip": zipped(old | {MANIFEST: manifest.as_bytes()})}
    leave(course / "site", old_site | {PUBLISHED: json.dumps(list(old_site))})
    (course / "gradebook.csv").unlink()
    leave(course, {"slides.txt": "SECRET, and never asked for"})
    cli.main(["publish", "site"])
    withdrawn = capsys.readouterr().out.partition("WITHDRAWN")[2]
    assert not [name for name in private if name not in withdrawn] and "slides" not in withdrawn
    assert not [c[:80] for c in every_file(files_in(course / "site")) if b"SECRET" in c]
    assert not list((course / "site").glob("Jane*"))
    leave(course, {"gradebook.csv": CANVAS})
    for number, source in enumerate([course, course / "site"]):
        copy_course(student := course.parent / str(number), old)
        deliver(student, str(source))
        assert files_in(student) == {name: old[name] for name in ("hw5.ipynb", "slides.txt")}
    (course / "slides.txt").unlink()
    cli.main(["publish", "site"])
    assert deliver(student).removed == ["slides.txt"]


def test_include_is_remembered_for_every_way_of_handing_out(course, tmp_path):
    files = {"a.ipynb": notebook("1"), "notes.txt": "1", "slides/1.txt": "1"}
    leave(course, files | {"other.txt": "1", "private/a.txt": "1"})
    cli.main(["publish", "site", "--include", "slides/", "--include", str(course / "notes.txt")])
    assert (course / INCLUDED).read_bytes() == (SAMPLES / "course-include-1.json").read_bytes()
    cli.main(["publish", "site"])
    zipfile.ZipFile(course / "site" / "course.zip").extractall(tmp_path / "unpacked")
    for source in (course, course / "site", tmp_path / "unpacked"):
        assert handout(str(source)).files.keys() == files.keys()
    for name in ("missing.txt", "private/a.txt", "../unpacked/notes.txt"):
        with pytest.raises(SystemExit, match="expected a file or a folder inside"):
            cli.main(["publish", "site", "--include", name])
    leave(course, {INCLUDED: '{"version": 2, "include": []}'})
    with pytest.raises(SystemExit, match="newer lecture6"):
        cli.main(["publish", "site"])


@pytest.mark.parametrize(
    "line",
    [
        "### Begin Solution",
        "# BEGIN HIDDEN TEST",
        "x = 1 # SOLUTION",
        "x = 1 # SOLUTION NO PROMPT",
        "# HIDDEN",
        "### BEGIN  SOLUTION",
        "#begin_solution",
        "### BEGIN SOLUTON",
        "### START SOLUTION",
        "Begin solution",
        "=== Begin Marking Scheme ===",
        "**SOLUTION:** four",
        "### SOLUTION BEGINS",
    ],
)
def test_a_near_miss_stops_the_command_and_is_named(course, line):
    leave(course, {"a.ipynb": notebook("1", f"a\n{line}\nSECRET")})
    with pytest.raises(SystemExit) as stop:
        cli.main(["publish", "site"])
    assert f"a.ipynb cannot be handed out: cell 2 has {line!r}" in str(stop.value)
    assert not (course / "site").exists()


def test_ordinary_words_are_no_near_miss(course):
    text = "## Solution\nWe begin solutions with a plot.\n# start solution search\n# hidden units"
    leave(course, {"a.ipynb": (lesson := notebook(text, "x = 1  # solution"))})
    assert handout(str(course)).files == {"a.ipynb": lesson}


def test_the_built_in_lessons_go_out_just_as_they_are():
    lessons = {name: content for name, content in built_in_files().items() if "/" not in name}
    assert lessons.items() <= handout().files.items()


def shown(thing):
    data, metadata = thing._repr_mimebundle_()
    return new_code_cell("1", outputs=[new_output("display_data", data, metadata=metadata)])


def test_a_tried_card_or_map_is_known_whatever_its_words(course, monkeypatch):
    monkeypatch.setitem(markup.HEADINGS, "blank", "Try this")
    monkeypatch.setattr("lecture6.exercises.overview.Progress._summary", lambda _: "So far")

    def map_():
        page = {"text/html": progress()._repr_html_(), "text/plain": repr(progress())}
        return new_code_cell("1", outputs=[new_output("display_data", page)])

    dealt = problem(next(iter(problems())), seed=1)
    blank = [map_(), *map(shown, [check("first_guess"), vote("first_guess"), check(dealt)])]
    tried = [shown(check("first_guess", "b")), shown(check(dealt, 123.4)), map_()]
    leave(course, {"a.ipynb": notebook(*blank, *tried)})
    cells = json.loads(handout(str(course)).files["a.ipynb"])["cells"]
    assert [len(cell["outputs"]) for cell in cells] == [1, 1, 1, 1, 0, 0, 0]


def test_nothing_shows_what_the_instructor_answered(course):
    blank, answered = shown(check("first_guess")), shown(check("first_guess", "b"))
    page = {"text/html": progress()._repr_html_(), "text/plain": repr(progress())}
    map_ = new_code_cell("1", outputs=[new_output("display_data", page)])
    saved = json.loads(notebook(blank, answered, map_))
    pre_save_hook({"type": "notebook", "content": saved}, "a.ipynb", Contents(course))
    assert markup.earlier(record.attempts(), blank.outputs[0].data["text/html"]) in json.dumps(
        saved
    )
    leave(course, {"a.ipynb": json.dumps(saved)})
    first, *others = json.loads(handout(str(course)).files["a.ipynb"])["cells"]
    assert first["outputs"][0]["data"]["text/html"] == blank.outputs[0].data["text/html"]
    assert [cell["outputs"] for cell in others] == [[], []]


class Contents:
    def __init__(self, root_dir):
        self.root_dir = root_dir


@pytest.mark.parametrize("name", ["marks.csv", "private/marks.csv"])
def test_a_notebook_that_read_a_gradebook_loses_its_outputs(course, name):
    cell = new_code_cell(f"show('{name}')", outputs=[new_output("stream", text="SECRET 85")])
    leave(course, {"a.ipynb": notebook(cell), name: CANVAS})
    assert b"SECRET" not in handout(str(course)).files["a.ipynb"]


def pdf(drawing, title=""):
    """As TeX writes one: words are placed apart, with no spaces between them."""
    return f"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R
/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Times-Roman>> >> >> >> endobj
4 0 obj <<>> stream
BT /F 10 Tf 50 700 Td [{drawing}] TJ ET
endstream endobj
5 0 obj <</Title <FEFF{title.encode("utf-16-be").hex()}>>> endobj
trailer <</Root 1 0 R /Info 5 0 R>>""".encode()


def docx(*paragraphs, rows=()):
    """Word cuts a paragraph into runs wherever it was edited, so here at every third letter."""

    def paragraph(text):
        runs = (f"<w:r><w:t>{text[i : i + 3]}</w:t></w:r>" for i in range(0, len(text), 3))
        return f"<w:p>{''.join(runs)}</w:p>"

    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    body = "".join([*map(paragraph, paragraphs), *(f"<w:tr>{row}</w:tr>" for row in cells)])
    return zipped({"word/document.xml": f"<?xml?><w:body>{body}</w:body>".encode()})


def odt(body):
    return zipped({"content.xml": f"<?xml?><office:text>{body}</office:text>".encode()})


def tarred(content):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as tar:
        (member := tarfile.TarInfo("a")).size = len(content)
        tar.addfile(member, io.BytesIO(content))
    return file.getvalue()


ODT_CELL = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
DOCUMENTS = {
    "a key's title": (pdf("(1.)", "Key, for seed 7"), "an exam or its key"),
    "a key's words": (pdf("(Key,)-333(for)-333(seed)-333(7)"), "an exam or its key"),
    "a table in a PDF": (pdf("(Name)-1200(Student)-333(ID)"), MARKS),
    "prose in a PDF": (pdf("(Email)-333(your)-333(name)", "Key ideas"), None),
    "a PDF in a .gz": (gzip.compress(pdf("(###)-333(BEGIN)-333(SOLUTION)")), SOLUTION),
    "half a PDF": (pdf("(1.)")[:40], UNCHECKED),
    "a mark in Word": (docx("Question 1", "### BEGIN SOLUTION"), SOLUTION),
    "a source in Word": (docx(*UNMARKED.splitlines()), COPY),
    "a roster in Word": (docx(*"abcdefg", rows=[["Name", "Grade"]] * 9), MARKS),
    "a form in Word": (docx("Quiz", rows=[["Name:", "Student ID:", "Date:"]]), None),
    "a mark in Writer": (odt("<text:p>BEGIN<text:s/>SOL<text:span>UTION</text:span>"), SOLUTION),
    "a roster in Calc": (odt("".join(map(ODT_CELL.format, ["Name", "Email"]))), MARKS),
    "prose in Writer": (odt("<text:p>Email your name</text:p>"), None),
    "a mark in Excel": (workbook(*[[1]] * 9, ["BEGIN MARK SCHEME"]), SOLUTION),
    "a roster in a .tar.gz": (tarred(b"Name,Email\n"), MARKS),
    "data in a .tar.gz": (tarred(b"text,label\n"), None),
    "a 7z": (b"7z\xbc\xaf\x27\x1c", UNCHECKED),
}


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_a_document_is_known_by_its_words(kind):
    content, reason = DOCUMENTS[kind]
    assert why_private("notes", content, solutions=solutions_in([SOURCE])) == reason


def test_what_publish_has_checked_is_not_searched_again_unless_it_or_the_rules_change(
    course, tmp_path, monkeypatch
):
    leave(course, {"a.ipynb": notebook("'a.pdf'"), "a.pdf": pdf("(Slides)")})
    cli.main(["publish", "site"])
    zipfile.ZipFile(course / "site" / "course.zip").extractall(unpacked := tmp_path / "unpacked")
    monkeypatch.setattr("lecture6.course.private._SIGNS", {"a new rule": "Slides"})
    assert handout(str(unpacked)).files.keys() == {"a.ipynb", "a.pdf"}
    with monkeypatch.context() as later:
        later.setattr("lecture6.course.private.RULES", 1000)
        assert handout(str(unpacked)).private == {"a.pdf": "a new rule"}
    leave(unpacked, {"a.pdf": pdf("(Name)-1200(Grade)")})
    assert handout(str(unpacked)).private == {"a.pdf": MARKS}


def test_a_students_start_gives_what_a_full_search_gives_and_loads_little(tmp_path):
    assert built_in_lessons() == handout()
    script = "import sys; from lecture6.cli.main import main; main(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, "init", tmp_path], text=True)
    assert not {"lecture6.exercises", "lecture6.grading", "nbformat", "pypdfium2"} & {
        *loaded.split()
    }


def test_a_course_in_one_folder_keeps_it_and_opens_there(course, tmp_path):
    leave(course, {"week1/a.ipynb": notebook("1")})
    cli.main(["publish", "site"])
    deliver(student := tmp_path / "ann", str(course / "site" / "course.zip"))
    assert "--LabApp.default_url=/lab/tree/week1/a.ipynb" in lab_command(student, [])
    leave(student, {"week1/a.ipynb": (mine := notebook("mine"))})
    leave(course, {"week2/a.ipynb": (new := notebook("2"))})
    cli.main(["publish", "site"])
    deliver(student)
    assert files_in(student) == {"week1/a.ipynb": mine, "week2/a.ipynb": new}


@pytest.mark.parametrize("odd", [{"nbformat": 4.0}, {"nbformat": "4", "nbformat_minor": 5.0}])
def test_a_version_that_is_no_integer_is_mended(course, odd):
    leave(course, {"a.ipynb": json.dumps(json.loads(notebook("1")) | odd)})
    cli.main(["publish", "site", "--url", "https://example.edu/"])
    for name in ("a.ipynb", "hosted/a.ipynb"):
        nbformat.validate(nbformat.read(course / "site" / name, 4))


@pytest.mark.parametrize("version", [None, "four", 3, 5])
def test_a_version_that_cannot_be_mended_is_named(course, version):
    leave(course, {"a.ipynb": json.dumps(json.loads(notebook("1")) | {"nbformat": version})})
    with pytest.raises(SystemExit, match=r'a\.ipynb cannot be handed out: its "nbformat" is'):
        cli.main(["publish", "site"])
