"""Each deck, presented from first slide to last, by doing what its notes say.

The notes are the script: **control** to VALUE, press **button**, type “words”, and `words` that
must then be on the screen. With SCREENSHOTS set to a folder, a picture of each slide is kept.
With TIMED=1, which is for a quiet machine, the waits are printed and held to their limits.
"""

import os
import re
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lecture6.course.deck import slides_of, write_printed
from tests.browser.lab import NOTEBOOKS, TWO_REFRESHES, answered, at_rest, cut_off

pytestmark = pytest.mark.slow

DECKS = ["one_meeting", "first_meeting", "second_meeting"]
SCREENS = [(1280, 720, "Light"), (1024, 768, "Dark")]
LIMITS = {"Run All": 30, "answer": 2, "training": 20}  # seconds
STEP = re.compile(
    r"\*\*(?P<control>[^*:]+)\*\* to (?P<value>“[^”]+”|−?[\d,.]*\d)|[Pp]ress \*\*(?P<button>[^*]+)"
    r"|Type “(?P<typed>[^”]+)”|`(?P<promise>[^`]+)`|After (?P<wait>five) seconds"
)
# Play may show a number only briefly, so look after every change to the page.
SHOWS = """(stage, words) => new Promise((done) => {
    const text = () => stage.innerText.replace(/\\s+/g, " ");
    const look = () => { if (text().includes(words)) { watch.disconnect(); done(text()); } };
    const watch = new MutationObserver(look);
    watch.observe(stage, {subtree: true, childList: true, characterData: true});
    setTimeout(() => done(text()), 90000);
    look();
})"""
FAULTS = """() => {
    const place = (selector) => document.querySelector(selector).getBoundingClientRect();
    const arrows = place(".jp-Deck-Remote"), frame = place(".jp-Deck .jp-WindowedPanel-outer");
    const faults = [];
    const parts = ".jp-MarkdownOutput, mjx-math, .jp-OutputArea-output, .l6-stage, .cm-scroller";
    for (const node of document.querySelectorAll(`.jp-deck-mod-visible :is(${parts})`)) {
        const box = node.getBoundingClientRect(), name = node.textContent.slice(0, 30);
        if (!box.width) continue;
        if (box.top < Math.max(0, frame.top) - 1) faults.push(`above the screen: ${name}`);
        if (box.bottom > Math.min(innerHeight, frame.bottom) + 1) faults.push(`below it: ${name}`);
        if (box.left < 0 || box.right > frame.right + 1) faults.push(`beside it: ${name}`);
        if (node.scrollWidth > node.clientWidth + 2 && node.clientWidth)
            faults.push(`scrolls sideways: ${name}`);
        const covered = box.right > arrows.left + 1 && box.bottom > arrows.top;
        if (covered && node.matches(".l6-stage, mjx-math")) faults.push(`covered: ${name}`);
    }
    return faults;
}"""


class Presenter:
    """Gathers faults, so that one run tells of them all."""

    def __init__(self, notebook, name):
        self.notebook, self.page, self.name = notebook, notebook.page, name
        self.faults, self.waits, self.where = [], [], "start"
        self.shown = self.page.locator(".jp-deck-mod-visible")

    @contextmanager
    def timed(self, kind):
        start = time.perf_counter()
        yield
        self.waits.append((time.perf_counter() - start, kind, self.where))

    def look(self, moment):
        self.page.evaluate(TWO_REFRESHES)
        faults = self.page.evaluate(FAULTS)
        for stage in self.shown.locator(".l6-stage").all():
            faults += cut_off(stage) + stage.locator(".l6-error").all_inner_texts()
        if "Notes (" in " ".join(self.shown.all_inner_texts()):
            faults.append("the notes are showing")
        self.faults += [f"{self.where}, {moment}: {fault}" for fault in faults]
        if (folder := os.environ.get("SCREENSHOTS")) and moment in ("start", "end"):
            path = Path(folder, f"{self.name}-{self.where}-{moment}.png")
            self.page.screenshot(path=path, animations="disabled")

    def present(self, slide):
        for cell in slide.cells:
            if self.started:
                self.page.keyboard.press("PageDown")
            self.started = True
            index = self.ids.index(cell.id)
            part = self.page.locator(f'.jp-deck-mod-visible[data-windowed-list-index="{index}"]')
            expect(part).to_be_visible()
            if "$" in cell.source:
                expect(part.locator("mjx-container").first).to_be_visible()
        expect(self.shown).to_have_count(len(slide.cells))
        if cell.source.startswith("explore."):
            self.explore(part.locator(".l6-stage"), cell, slide.words)
        elif cell.source.startswith("vote("):
            self.vote(part.locator(".l6-live"), slide.words)
        self.look("end")

    def explore(self, stage, cell, notes):
        at_rest(stage)
        opening = cell.outputs[0].metadata["image/png"]["alt"]
        expect(stage.locator("canvas")).to_have_attribute("aria-label", opening)
        self.look("start")
        steps = list(STEP.finditer(re.search(r"\*\*Do:\*\*(.*)", notes)[1]))
        assert any(step["promise"] for step in steps), notes
        for step in steps:
            if step["control"]:
                self.set(stage, step["control"], step["value"].strip("“”"))
            elif step["typed"]:
                with self.timed("answer"), answered(stage):
                    stage.get_by_role("textbox").fill(step["typed"])
            elif step["button"]:
                name = step["button"].replace("+", "Add a unit to layer 1")
                stage.get_by_role("button", name=name, exact=True).click()
                if name != "Play":
                    at_rest(stage)
            elif step["wait"]:
                self.page.wait_for_timeout(5000)
                assert "100.0%" not in stage.inner_text()
            else:
                with self.timed("training"):
                    text = stage.evaluate(SHOWS, step["promise"])
                if step["promise"] not in text:
                    self.faults.append(f"{self.where}: no {step['promise']!r} in {text!r}")
        at_rest(stage)

    def set(self, stage, label, value):
        at_rest(stage)  # a run shows its last numbers a moment before it stops
        control = stage.locator(".l6-control", has_text=re.compile(f"^{re.escape(label)}"))
        box, kind = control.locator("input, select"), control.get_attribute("class")
        with self.timed("answer"), answered(stage):
            if "l6-choice" in kind:
                box.select_option(label=value)
            elif "l6-slider" in kind:
                box.fill(value.replace("−", "-"))
            else:  # its rungs are numbered, so move up until it reads the value
                while box.get_attribute("aria-valuetext") not in (value, value.replace(",", "")):
                    box.fill(str(int(box.input_value()) + 1))
        self.look(f"{label} = {value}")

    def vote(self, card, notes):
        expect(card).to_have_attribute("data-verdict", "blank")
        self.look("start")
        right = re.search(r"\*\*Answer:\*\* (?:\((\w)\)|(.*?)\. )", notes)
        if right[2]:
            card.get_by_role("textbox").fill(right[2])
            card.get_by_role("button", name="Check").click()
            expect(card).to_have_attribute("data-verdict", "right")
        # The class may choose anything, and the longest explanation must fit too.
        for option in card.locator("[data-answer]").all():
            letter = option.get_attribute("data-answer")
            with self.timed("answer"):
                option.click()
                expect(option).to_have_attribute("aria-pressed", "true")
            assert (card.get_attribute("data-verdict") == "right") == (letter == right[1])
            self.look(f"option {letter}")

    def whole_deck(self, slides, width, height, theme):
        notebook, self.where, self.started = self.notebook, str(width), False
        self.page.set_viewport_size({"width": width, "height": height})
        notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", re.compile(theme))
        notebook.wait_for_kernel()
        with self.timed("Run All"):
            notebook.run_all()
        self.ids = [cell["id"] for cell in notebook.cells()]
        notebook.cell(0).click()
        self.page.locator(".jp-NotebookPanel-toolbar [data-command='deck:toggle']").click()
        for number, slide in enumerate(slides, 1):
            self.where = f"{width}-{number:02}"
            self.present(slide)
        self.page.keyboard.press("PageDown")  # one click too many leaves the last slide up
        expect(self.shown).to_have_count(len(slide.cells))
        self.page.locator(".jp-Deck-Remote .jp-deck-mod-stop").click()
        expect(self.shown).to_have_count(0)


@pytest.mark.parametrize("name", DECKS)
def test_the_run_sheet_prints_on_three_pages_and_the_handout_four_slides_to_a_page(
    browser, tmp_path, name
):
    path = Path(shutil.copy(NOTEBOOKS / "class" / f"{name}.ipynb", tmp_path))
    with browser.new_page() as page:
        for file, most in zip(write_printed(path), (3, 8), strict=True):
            page.goto(file.as_uri())
            kept = Path(os.environ.get("SCREENSHOTS", tmp_path), f"{file.stem}.pdf")
            for paper in ("Letter", "A4"):
                printed = page.pdf(path=kept, format=paper, landscape="handout" in file.name)
                assert 2 <= len(re.findall(rb"/Type /Page\b", printed)) <= most
            assert "$" not in page.inner_text("body")
            assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")


@pytest.mark.parametrize("name", DECKS)
def test_a_deck_does_what_its_notes_promise_and_opens_unanswered_again(lab, name):
    path = Path(shutil.copy(NOTEBOOKS / "class" / f"{name}.ipynb", lab.folder))
    slides = slides_of(path)
    with lab.open(path.name) as notebook:
        presenter = Presenter(notebook, name)
        try:
            for screen in SCREENS:  # the first is the rehearsal for the second
                presenter.whole_deck(slides, *screen)
        except BaseException:
            presenter.look("end")
            raise
        finally:
            print("\n".join(presenter.faults))
            notebook.command("apputils:change-theme", theme="JupyterLab Light")
        assert not notebook.errors
    assert not presenter.faults
    records = lab.folder.glob("lecture6-progress*")
    assert not [file for file in records if path.name in file.read_text("utf-8")]
    for kind, limit in LIMITS.items() if os.environ.get("TIMED") else ():
        seconds, _, where = max(wait for wait in presenter.waits if wait[1] == kind)
        print(f"{name}: the longest {kind} took {seconds:.1f} s, at {where}")
        assert seconds <= limit
