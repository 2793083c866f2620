"""Every lesson in real JupyterLab: run it, work its explorers, and check access."""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.lab import NOTEBOOKS, answered, picture

pytestmark = pytest.mark.slow

LESSONS = sorted(path.name for path in NOTEBOOKS.glob("[0-9]*.ipynb"))
SHOTS = os.environ.get("SCREENSHOTS")  # a folder, to keep a picture of every explorer
ROOM = 590  # the height of a notebook in a window of 1280 × 720


@pytest.fixture(scope="module", params=LESSONS)
def lesson(request, lab):
    with lab.open(lab.copy(request.param)) as notebook:
        notebook.name = request.param[:2]
        notebook.run_all()
        yield notebook
        assert not notebook.errors
        local = (lab.url, "blob:", "data:", "attachment:")  # the last is a picture in a cell
        assert not [url for url in notebook.requests if not url.startswith(local)]


def keep(target, name):
    if SHOTS:
        target.screenshot(path=Path(SHOTS) / f"{name}.png")


def work(stage):
    """Use the explorer's controls in turn, until one changes the picture."""
    before = picture(stage)
    for control in stage.locator(
        ".l6-control :enabled:is(input, select):not([type=radio]:checked)"
    ).all():
        if control.get_attribute("name") in ("path", "options"):  # test_upload.py has these
            continue
        with answered(stage):
            control.evaluate("""(input) => {
                if (["checkbox", "radio"].includes(input.type)) input.checked = !input.checked;
                else if (input.type === "text") input.value += " the people";
                else if (input.max) input.value = input.value === input.max ? input.min : input.max;
                else input.selectedIndex = (input.selectedIndex + 1) % input.length;
                input.dispatchEvent(new Event("input"));
                input.dispatchEvent(new Event("change"));
            }""")
        expect(stage.locator(".l6-error")).to_have_count(0)
        if picture(stage) != before:
            return True
    with answered(stage):
        stage.get_by_role("button", name="Step", exact=True).click(timeout=5000)
    return picture(stage) != before


def test_it_runs_and_every_explorer_fits_and_answers(lesson):
    failures = [o for o in lesson.outputs() if "evalue" in o or o.get("name") == "stderr"]
    assert not failures
    assert lesson.stage_cells() or lesson.name == "12"  # which has practice problems instead
    for index in lesson.stage_cells():
        stage = lesson.stage(index)
        keep(stage, f"explorer-{lesson.name}-{index:02}")
        assert stage.bounding_box()["height"] <= ROOM, index
        assert work(stage), index


def test_axe_finds_nothing_serious_in_explorers_and_cards(lesson):
    hints = lesson.page.locator(".l6-card details")
    hints.evaluate_all("all => all.forEach(hint => hint.open = true)")
    found = Axe().run(lesson.page, context=".l6-stage, .l6-card").response["violations"]
    hints.evaluate_all("all => all.forEach(hint => hint.open = false)")
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert not [(v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in serious]
