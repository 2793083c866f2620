"""What an instructor prints to PDF from a browser is as private as the page was."""

import re

import nbformat
import pypdfium2
import pytest
from nbconvert import HTMLExporter

from lecture6.cli import main as cli
from lecture6.course import private
from lecture6.course.contents import handout
from lecture6.course.source import built_in_files, include
from lecture6.homework.student import student_version
from tests.course.test_course import SAMPLES
from tests.course.test_nothing_private import leave, notebook

pytestmark = pytest.mark.slow

HOMEWORK = built_in_files()["homework/hw1_sentiment.ipynb"]
EXAM, CLASS = "an exam or its key", "a class's page"


def exported(content):
    return HTMLExporter().from_notebook_node(nbformat.reads(content, 4))[0]


def table(*rows):
    return "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows) + "</table>"


def test_a_private_page_stays_in_when_printed_and_any_other_goes_out(browser, tmp_path):
    made, course = tmp_path / "made", tmp_path / "course"
    leave(made, {"ann.jsonl": (SAMPLES / "progress-1.jsonl").read_bytes()})
    cli.main(["tally", str(made)])
    cli.main(["exam", str(made / "exam.html"), "--questions", "2"])
    roster = table(["Name", "Student ID", "Section"], *[["Al", "1", "A"]] * 12)
    pages = {
        "paper": ((made / "exam.html").read_text("utf-8"), EXAM),
        "key": ((made / "exam-key.html").read_text("utf-8"), EXAM),
        "class": ((made / "class.html").read_text("utf-8"), CLASS),
        "source": (exported(HOMEWORK), private.SOLUTION),
        "unmarked": (exported(re.sub(rb"### (BEGIN|END) [A-Z ]+", b"", HOMEWORK)), private.COPY),
        "roster": ("<p>Autumn term</p>" * 8 + roster, private.MARKS),
        "homework": (exported(student_version(HOMEWORK)), None),
        "lesson": (exported(built_in_files()["01_sigmoid.ipynb"]), None),
        "worksheet": (table(["Name: ______", "Student ID: ______"]) + "Find a solution.", None),
        "syllabus": ("<p>Email your name and grade</p>" + table(["Quiz", "Points"]), None),
    }
    course.mkdir()
    with browser.new_page(offline=True) as page:
        for name, (html, _) in pages.items():
            page.set_content(html)
            page.evaluate("document.title = 'Notes'")  # only its words may tell
            page.pdf(path=course / f"{name}.pdf")
    with pypdfium2.PdfDocument(course / "syllabus.pdf") as pdf:
        pdf.new_attachment("a.txt").set_data(HOMEWORK)
        pdf.save(course / "attached.pdf")
    expected = {f"{name}.pdf": reason for name, (_, reason) in pages.items()}
    expected["attached.pdf"] = private.SOLUTION
    linked, included = list(expected)[::2], list(expected)[1::2]
    leave(course, {"hw1.ipynb": HOMEWORK, "a.ipynb": notebook(repr(linked))})
    include(str(course), [course / name for name in included])
    out = handout(str(course))
    assert out.private == {name: reason for name, reason in expected.items() if reason}
    assert out.files.keys() == {"a.ipynb", "hw1.ipynb", *expected} - out.private.keys()
