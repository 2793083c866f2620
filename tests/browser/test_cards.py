"""Cards and progress() in real JupyterLab, used as a student uses them."""

import json
import shutil
from contextlib import ExitStack

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lecture6.exercises import record
from tests.browser.lab import jupyterlab

pytestmark = pytest.mark.slow

SET_UP = r"""
from lecture6 import check, practice, progress, vote
from lecture6.authoring import Mistake, Number, Option, Order, Prediction

guess = Prediction(
    name="far_out", title="Far from the boundary",
    task=r"What does $\sigma(z) = \frac{1}{1 + e^{-z}}$ do as `z` grows?",
    options={
        "a": Option("It passes 1.", "The denominator stays above 1.", "passes_one"),
        "b": Option("It nears 1.", "The exponential vanishes."),
        "c": Option("It nears $0$.", "That is the other end.", "other_end"),
    },
    explanation="So the curve saturates.",
)
loss = Number(
    name="one_loss", title="One example's loss", value=0.2231, logs=True,
    task=r"Find $L = -y \log \hat{y}$ for $y = 1$ and $\hat{y} = 0.8$, to two places.",
    hints=["Logarithms are natural."], working=r"$-\log 0.8 = 0.223$",
    mistakes=[Mistake("no_log", "Take the logarithm.", 0.8)],
)
steps = Order(name="steps", title="One step", task="Order these.", lines=["$z$", "$p$", "$L$"])
"""
CELLS = [SET_UP, "check(guess)", "check(loss)", "check(steps)", "progress()"]


@pytest.fixture
def course(lab):
    """The server's folder, as a course folder with no record yet."""
    (lab.folder / record.MARKER).write_text("{}", "utf-8")
    yield lab
    for name in (record.MARKER, record.FILE):
        (lab.folder / name).unlink(missing_ok=True)


def card(notebook, index):
    found = notebook.cell(index).locator(".l6-live")
    expect(found).to_be_visible()
    return found


def says(card, verdict, words=""):
    expect(card).to_have_attribute("data-verdict", verdict)
    expect(card).to_contain_text(words)


def serious(notebook, selector):
    found = Axe().run(notebook.page, context=selector).response["violations"]
    return [
        (v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")
    ]


def test_answers_by_mouse_outlast_the_server(browser, tmp_path):
    with jupyterlab(browser) as lab:
        (lab.folder / record.MARKER).write_text("{}", "utf-8")
        name = lab.write(*CELLS)
        with lab.open(name) as notebook:
            notebook.run_all()
            guess = card(notebook, 1)
            expect(guess.locator("math mfrac")).to_be_visible()
            assert "saturates" not in guess.inner_html() and "vanishes" not in guess.inner_html()
            guess.get_by_role("button", name="It passes 1").click()
            says(guess, "wrong", "So the curve saturates.")
            guess.get_by_role("button", name="It nears 1").click()
            says(guess, "right", "Your first prediction was (a).")
            loss = card(notebook, 2)
            for typed, verdict, words in [
                ("<b>x</b>", "blank", "“<b>x</b>” cannot be read"),
                ("80%", "wrong", "Take the logarithm."),
                ("-log(0,8)", "right", "Yes: 0.223."),
            ]:
                loss.get_by_label("Your answer").fill(typed)
                loss.get_by_role("button", name="Check").click()
                says(loss, verdict, words)
            notebook.command("docmanager:save")
            assert not notebook.errors
        assert "widget-view" not in (lab.folder / name).read_text("utf-8")
        shutil.copytree(lab.folder, tmp_path, dirs_exist_ok=True)

    with jupyterlab(browser) as lab:
        shutil.copytree(tmp_path, lab.folder, dirs_exist_ok=True)
        with lab.open(name) as notebook:
            expect(notebook.cell(1)).to_contain_text("you answered (b), which was right")
            notebook.run_all()
            says(card(notebook, 1), "right", "The exponential vanishes.")
            says(card(notebook, 2), "right")
            shown = notebook.cell(4).locator(".l6-progress")
            expect(shown).to_contain_text("You have done 2 of 3 exercises.")
            expect(shown).to_contain_text("Go on with “One step”")
            assert notebook.evaluate("sorted(progress().solved)") == "['one_loss']"
        assert len(record.stored(lab.folder).attempts) == 4


def test_answers_by_keyboard_and_axe_in_both_themes(course):
    with course.open(course.write(*CELLS), viewport={"width": 1280, "height": 1300}) as notebook:
        notebook.run_all()
        keyboard, guess = notebook.page.keyboard, card(notebook, 1)
        guess.get_by_role("button").first.focus()
        for key in ("Tab", "Tab", "Space"):
            keyboard.press(key)
        says(guess, "wrong", "That is the other end.")
        for key in ("Shift+Tab", "Enter"):
            keyboard.press(key)
        says(guess, "right")

        loss = card(notebook, 2)
        loss.get_by_label("Your answer").focus()
        keyboard.type("add 1")  # each is a command of the notebook's
        keyboard.press("Enter")
        says(loss, "blank", "cannot be read")
        for key in ("Tab", "Tab", "Enter", "Tab", "Enter"):
            keyboard.press(key)
        expect(loss.locator(".l6-solution math")).to_be_visible()
        loss.get_by_label("Your answer").fill("0,22")
        keyboard.press("Shift+Enter")
        says(loss, "right")

        steps = card(notebook, 3)
        for letter in reversed(notebook.evaluate("steps.value").strip("'")):
            steps.get_by_label(f"Move line {letter} up").focus()
            keyboard.press("Enter")
            keyboard.press("Enter")
        steps.get_by_role("button", name="Check").press("Enter")
        says(steps, "right")
        assert len(notebook.cells()) == len(CELLS)
        attempts = record.stored(course.folder).attempts
        assert [(a.verdict, a.solution_opened) for a in attempts if a.exercise == "one_loss"] == [
            ("solution", True),
            ("right", True),
        ]

        notebook.run_all()
        expect(notebook.cell(4).locator(".l6-progress")).to_contain_text("3 of 3")
        card(notebook, 1).get_by_role("button", name="It passes 1").click()
        for theme in ("JupyterLab Light", "JupyterLab Dark"):
            notebook.command("apputils:change-theme", theme=theme)
            expect(notebook.page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
            notebook.page.locator("#jupyterlab-splash").wait_for(state="detached")
            assert not serious(notebook, ".l6-card, .l6-progress")
        assert not notebook.errors


def test_by_touch_in_a_deck_and_page_down_still_turns_the_slide(course):
    name = course.write(*CELLS[:4])
    written = nbformat.read(course.folder / name, 4)
    for cell in written.cells:
        cell.metadata["slideshow"] = {"slide_type": "slide"}
    nbformat.write(written, course.folder / name)
    with course.open(name, has_touch=True) as notebook, ExitStack() as leaving:
        notebook.run_all()
        guess, loss, steps = (card(notebook, index) for index in (1, 2, 3))
        notebook.page.evaluate(f"() => {{ {notebook.PANEL}.content.activeCellIndex = 1 }}")
        notebook.page.get_by_title("Toggle Deck").click()
        leaving.callback(notebook.command, "deck:stop")  # or the next test would open in the deck
        expect(loss).to_be_hidden()
        guess.get_by_role("button", name="Skip").tap()
        says(guess, "skipped", "The answer is (b).")
        expect(loss).to_be_hidden()
        notebook.page.keyboard.press("PageDown")
        loss.get_by_label("Your answer").tap()
        notebook.page.keyboard.type("1 - 0.78")
        for key in ("ArrowLeft", "ArrowRight", "Enter"):
            notebook.page.keyboard.press(key)
        says(loss, "right")
        expect(steps).to_be_hidden()
        notebook.page.keyboard.press("PageDown")
        expect(steps).to_be_visible()


def test_a_prediction_can_be_answered_with_no_kernel(course):
    name = course.write(*CELLS[:2])
    with course.open(name) as notebook:
        notebook.run_all()
        guess = card(notebook, 1)
        notebook.command("docmanager:save")
        notebook.page.evaluate(f"{notebook.PANEL}.sessionContext.restartKernel()")
        notebook.wait_for_kernel()
        guess.get_by_role("button", name="It nears 1").click()
        expect(notebook.page.get_by_text("The exponential vanishes.").first).to_be_visible()

    # Changed outside Jupyter, it is no longer trusted, as a notebook from an instructor is not.
    saved = json.loads((course.folder / name).read_bytes())
    saved["cells"][0]["source"] = "# untrusted"
    (course.folder / name).write_text(json.dumps(saved), "utf-8")
    with course.open(name) as notebook:
        still = notebook.cell(1).locator(".l6-card")
        expect(still.locator("mjx-container").first).to_be_visible()
        assert "saturates" not in still.inner_text() and "\\frac" not in still.inner_text()
        still.get_by_text("It passes 1.").click()
        assert "stays above 1" in still.inner_text() and "saturates" in still.inner_text()
        assert not serious(notebook, ".l6-card")


def test_what_a_button_shows_stays_live_when_it_shows_more(course):
    source = """
import ipywidgets
from lecture6 import check, explore

button, shown = ipywidgets.Button(description="Show more"), ipywidgets.Output()

@button.on_click
def show(_):
    with shown:
        display(explore.sigmoid_curve(), check("first_guess"))

display(button, shown)
"""
    with course.open(course.write(source)) as notebook:
        notebook.run_all()
        cards = notebook.cell(0).locator(".l6-live")
        for count in (1, 2):
            notebook.page.get_by_role("button", name="Show more").click()
            expect(cards).to_have_count(count, timeout=30_000)
        stages = "__import__('sys').modules['lecture6.explore.stage.widget'].Stage.live"
        assert notebook.evaluate(f"len({stages})") == "2"
        cards.first.get_by_role("button", name="Half the time").click()
        says(cards.first, "right")
        assert not notebook.errors


def test_a_changed_answer_loses_its_tick_marks_are_ticked_and_a_deck_starts_unanswered(course):
    cells = [SET_UP, "vote(guess)", "check(loss)", "check(steps)", "practice(4, written=True)"]
    with course.open(course.write(*cells), viewport={"width": 1280, "height": 1300}) as notebook:
        notebook.run_all()
        guess, loss, steps, written = (card(notebook, index) for index in (1, 2, 3, 4))
        loss.get_by_label("Your answer").fill("0.22")
        notebook.page.keyboard.press("Enter")
        says(loss, "right")
        notebook.page.keyboard.type("99")
        says(loss, "blank")
        expect(loss.get_by_label("Your answer")).to_have_value("0.2299")

        order = notebook.evaluate("steps.value").strip("'")
        for letter in reversed(order):
            steps.get_by_label(f"Move line {letter} up").press("Enter")
            notebook.page.keyboard.press("Enter")
        steps.get_by_role("button", name="Check").click()
        says(steps, "right")
        steps.get_by_label(f"Move line {order[0]} down").click()
        says(steps, "blank")
        expect(steps.locator("li").nth(1)).to_have_attribute("data-line", order[0])

        expect(written.locator(".l6-point").first).to_be_hidden()
        written.locator("summary").click()
        for point in written.get_by_role("checkbox").all()[:2]:
            point.check()
        written.get_by_role("button", name="Record my marks").click()
        says(written, "wrong", "You gave yourself 2 of 3.")
        assert not serious(notebook, ".l6-card")

        guess.get_by_role("button", name="It nears 1").click()
        says(guess, "right")
        notebook.page.get_by_title("Toggle Deck").click()
        try:
            says(guess, "blank")
        finally:
            notebook.command("deck:stop")
        assert "far_out" not in (course.folder / record.FILE).read_text("utf-8")
        assert not notebook.errors
