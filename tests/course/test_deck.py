"""The class decks keep to their budgets and to the lessons, and any deck can be printed."""

import json
import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecture6 import progress
from lecture6._support.sources import NOTEBOOKS
from lecture6.cli.main import main
from lecture6.course.contents import handout
from lecture6.course.deck import slides_of
from lecture6.exercises.outline import lessons_in
from lecture6.server.lab import first_lesson
from tools.refresh import DECK_STYLE

NAMES = ["first_meeting", "one_meeting", "second_meeting"]
DECKS = {name: slides_of(NOTEBOOKS / "class" / f"{name}.ipynb") for name in NAMES}
each_deck = pytest.mark.parametrize("name", NAMES)


def printed_by(lesson):
    cells = nbformat.read(NOTEBOOKS / lesson, 4).cells
    return "".join(output.get("text", "") for cell in cells for output in cell.get("outputs", []))


@each_deck
def test_a_deck_fits_its_class_and_every_slide_has_a_title_few_words_and_notes(name):
    slides = DECKS[name]
    assert len(slides) <= 32
    assert 70 <= sum(slide.minutes for slide in slides) <= 75
    assert [slide.minutes for slide in slides].count(10) == (name != "one_meeting")
    for slide in slides:
        prose = " ".join(cell.source for cell in slide.cells if cell.cell_type == "markdown")
        words = re.findall(r"[^\W\d][\w'.-]*", re.sub(r"(\$+).*?\1", "formula", prose))
        assert prose.startswith("#") and len(words) <= 40, slide.title
        assert slide.minutes and "**Expect:**" in slide.words and "**Answer:**" in slide.words
        assert [cell.metadata.slideshow.slide_type for cell in slide.notes] == ["skip"]
        last = slide.cells[-1]
        if last.source.startswith(("explore.", "vote(")):
            assert last.metadata.jupyter.source_hidden and "**Do:**" in slide.words
        if last.source.startswith("explore."):
            assert "?" in prose and "finished.png" in slide.notes[0].attachments


@each_deck
def test_a_deck_is_styled_and_neither_starts_nor_ends_on_a_hidden_cell(name):
    deck = nbformat.read(NOTEBOOKS / "class" / f"{name}.ipynb", 4)
    assert deck.metadata["@deathbeds/jupyterlab-fonts"].styles[":root"] == DECK_STYLE
    # Started from there, the deck would show an empty screen.
    assert "skip" not in [deck.cells[i].metadata.slideshow.slide_type for i in (0, -1)]


@each_deck
@pytest.mark.slow
def test_each_slide_runs_after_the_imports_alone(name):
    cells = nbformat.read(NOTEBOOKS / "class" / f"{name}.ipynb", 4).cells
    imports, *rest = [cell for cell in cells if cell.cell_type == "code"]
    for cell in reversed(rest):
        exec(f"{imports.source}\n{cell.source}", {})


def test_the_figures_on_slides_are_those_that_the_lessons_compute():
    text = "\n".join(c.source for deck in DECKS.values() for slide in deck for c in slide.cells)
    rows = re.findall(r"λ = (\S+): .*?(\d+%), dev loss (\S+)", printed_by("02_features.ipynb"))
    assert len(rows) == 3
    for strength, accuracy, loss in rows:
        assert f"| {strength.rstrip('0')} | {accuracy} | {loss} |" in text
    for model, right in re.findall(r"\| ([a-z ]+) \| (\d+%) \|\n?", text):
        assert re.search(f"{model} +{right} right", printed_by("07_mlp.ipynb"))
    assert "| hidden layer |" in text
    assert "z = 0.9, ŷ = 0.71" in printed_by("01_sigmoid.ipynb") and r"\hat{y} = 0.71" in text
    assert "6,824 training reviews, 7,756 features" in printed_by("02_features.ipynb")


def test_the_decks_come_with_the_course_and_are_not_lessons(tmp_path, monkeypatch):
    files = {name: data for name, data in handout().files.items() if name.endswith(".ipynb")}
    assert [name for name in files if "class/" in name] == [f"class/{n}.ipynb" for n in NAMES]
    assert not any(lesson.exercises for lesson in lessons_in(NOTEBOOKS / "class"))
    assert first_lesson(NOTEBOOKS).parent == NOTEBOOKS
    monkeypatch.chdir(tmp_path)
    shown = repr(progress())
    assert "How does a score become" in shown
    assert not any(deck[0].title in shown for deck in DECKS.values())


def typed(kind, cell):
    cell.metadata.slideshow = {"slide_type": kind}
    return cell


def pages_of(path):
    main(["handout", str(path)])
    kinds = ("run-sheet", "handout")
    return [path.with_name(f"{path.stem}-{kind}.html").read_text("utf-8") for kind in kinds]


def test_an_adapted_deck_prints_with_its_own_minutes_and_its_notes_kept_apart(tmp_path):
    notes = "<details><summary>Notes (1,5 minutes)</summary>\n\nAsk twice.\n\n</details>"
    cells = [
        typed("slide", new_markdown_cell("# Mine é\n\nIt costs $5 or $6, and `$x$` is code.")),
        typed("skip", new_markdown_cell(notes)),
        typed("skip", new_markdown_cell("A line that I dropped")),
        typed("slide", new_markdown_cell("## Is $a < b$?\n\n$$\n|V|^2\n$$")),
        new_code_cell("print('<b>')"),
        typed("notes", new_markdown_cell("Plain notes")),
        typed("subslide", new_code_cell("1 + 1")),
    ]
    path = tmp_path / "my deck.ipynb"
    path.write_text(nbformat.writes(new_notebook(cells=cells)), "utf-8-sig", newline="\r\n")
    run_sheet, slides = pages_of(path)
    assert "3 slides, in 1.5 minutes" in run_sheet and "minute 1.5–1.5, 2 parts" in run_sheet
    for words in ("Ask twice.", "Plain notes"):
        assert words in run_sheet and words not in slides
    assert "dropped" not in run_sheet + slides
    assert "$5 or $6" in slides and "<code>$x$</code>" in slides and "&lt;b&gt;" in slides
    assert slides.count("<math") == 2
    assert pages_of(path) == [run_sheet, slides]  # a second time, over its own pages


def test_the_handout_shows_finished_pictures_and_unanswered_questions(tmp_path):
    shutil.copy(NOTEBOOKS / "class/one_meeting.ipynb", tmp_path)
    run_sheet, slides = pages_of(tmp_path / "one_meeting.ipynb")
    assert "(b) Three." in run_sheet and "Will larger steps reach the star sooner?" in run_sheet
    notes = [slide.notes[0] for slide in DECKS["one_meeting"]]
    finished = [c.attachments["finished.png"]["image/png"] for c in notes if "attachments" in c]
    assert re.findall(r'base64,([^"]+)', slides) == finished
    assert "(b) Three." in slides
    assert not re.search(r"Choose in the card|explore\.|Answer", slides)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "cannot be read as a notebook"),
        (b"[1]", "cannot be read as a notebook"),
        (b"%PDF\xff", "cannot be read as a notebook"),
        (b'{"nbformat": 4}', "cannot be read as a notebook"),
        (nbformat.writes(new_notebook()).encode(), "has no slides"),
    ],
)
def test_what_is_no_deck_is_refused(tmp_path, content, message):
    (tmp_path / "deck.ipynb").write_bytes(content)
    with pytest.raises(SystemExit, match=message):
        pages_of(tmp_path / "deck.ipynb")
    assert not list(tmp_path.glob("*.html"))


def test_a_page_of_the_instructors_own_is_not_replaced(tmp_path):
    shutil.copy(NOTEBOOKS / "class/one_meeting.ipynb", tmp_path)
    (own := tmp_path / "one_meeting-handout.html").write_text("mine", "utf-8")
    with pytest.raises(SystemExit, match="Rename it"):
        pages_of(tmp_path / "one_meeting.ipynb")
    assert own.read_text("utf-8") == "mine"


def test_a_deck_whose_version_is_no_integer_is_read(tmp_path):
    deck = NOTEBOOKS / "class" / "one_meeting.ipynb"
    odd = json.dumps(json.loads(deck.read_bytes()) | {"nbformat": 4.0})
    (tmp_path / "a.ipynb").write_text(odd, "utf-8")
    assert slides_of(tmp_path / "a.ipynb") == slides_of(deck)
