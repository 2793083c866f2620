"""The stage in real JupyterLab, on a toy explorer whose every state is known."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lecture6.course.outputs import WIDGET
from tests.browser.lab import answered, at_rest, picture

pytestmark = pytest.mark.slow

TOY = (Path(__file__).parents[1] / "explore" / "toy.py").read_text("utf-8")
CELLS = [TOY, "toy = Toy()\ntoy", "print('far below\\n' * 80)"]


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.open(lab.write(*CELLS), has_touch=True) as notebook:
        notebook.run_all()
        yield notebook
        assert not notebook.errors
        assert all(url.startswith((lab.url, "blob:", "data:")) for url in notebook.requests)


@pytest.fixture
def stage(notebook):
    rerun(notebook)
    return notebook.stage(1)


def rerun(notebook):
    notebook.page.evaluate(f"{notebook.PANEL}.content.activeCellIndex = 1")
    notebook.command("notebook:run-cell")


def place(notebook, stage, x):
    """Where x, in data coordinates, is on the screen."""
    share = f"float(toy.axes.transData.transform(({x}, 0))[0] / toy.figure.bbox.width)"
    box = stage.locator("canvas").bounding_box()
    return box["x"] + box["width"] * float(notebook.evaluate(share)), box["y"] + box["height"] / 2


def steps(notebook):
    return int(notebook.evaluate("toy.steps"))


def test_dragging_by_mouse_moves_the_point_and_its_slider(notebook, stage):
    before, mouse = picture(stage), notebook.page.mouse
    start, end = place(notebook, stage, 0), place(notebook, stage, 3)
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=5)
    mouse.up()
    expect(stage.get_by_label("start x")).to_have_value("3")
    assert picture(stage) != before


def test_dragging_by_touch(notebook, stage):
    device = notebook.page.context.new_cdp_session(notebook.page)
    path = [("touchStart", 0), ("touchMove", -1), ("touchMove", -2)]
    for kind, (x, y) in [(kind, place(notebook, stage, at)) for kind, at in path]:
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(stage.get_by_label("start x")).to_have_value("-2")


def test_the_keyboard_alone_works_every_control(notebook, stage):
    keys = notebook.page.keyboard
    notebook.cell(1).focus()
    for _ in range(12):
        keys.press("Tab")
        if notebook.page.evaluate("document.activeElement.name") == "x":
            break
    assert (
        notebook.page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    )
    for key in ["ArrowRight", "ArrowUp", "Tab", "ArrowRight", "Tab", "ArrowDown", "Tab", "Tab"]:
        keys.press(key)
    keys.type("dd x")  # JupyterLab's own keys for deleting and cutting a cell
    for key in ["Tab", "Tab", "Enter"]:
        keys.press(key)
    expect(stage.get_by_role("img")).to_have_attribute("aria-label", "A dot at 1.100.")
    assert notebook.evaluate("toy.title, toy.text") == "('two', 'dd x')"
    assert len(notebook.cells()) == len(CELLS)


def test_play_trains_while_the_notebook_answers_and_pause_stops_it(notebook, stage):
    stage.get_by_role("button", name="Play").click()
    expect(stage.locator(".l6-steps")).to_have_text(re.compile(r"step \d\d"))
    assert steps(notebook) >= 10
    stage.get_by_role("button", name="Pause").click()
    at_rest(stage)
    paused = steps(notebook)
    notebook.page.wait_for_timeout(500)
    assert steps(notebook) == paused
    stage.get_by_role("button", name="Reset").click()
    expect(stage.locator(".l6-steps")).to_have_text("step 0")


def test_nothing_trains_out_of_sight_or_after_its_output_is_cleared(notebook, stage):
    def stands_still():
        notebook.page.wait_for_timeout(1500)
        before = steps(notebook)
        notebook.page.wait_for_timeout(700)
        return steps(notebook) == before

    stage.get_by_label("rate").fill("0")
    stage.get_by_role("button", name="Play").click()
    notebook.cell(2).evaluate("(node) => node.scrollIntoView({block: 'end'})")
    assert stands_still()
    notebook.cell(1).scroll_into_view_if_needed()
    assert not stands_still()
    notebook.command("notebook:clear-all-cell-outputs")
    assert stands_still()


def test_a_burst_of_input_builds_no_queue(notebook, stage):
    before = int(stage.get_attribute("data-frames"))
    stage.get_by_label("start x").evaluate("""(input) => {
        for (let i = 0; i <= 200; i++) {
            input.value = i % 9 - 4;
            input.dispatchEvent(new Event("input"));
        }
    }""")
    expect(stage.get_by_role("img")).to_have_attribute("aria-label", "A dot at -2.000.")
    assert int(stage.get_attribute("data-frames")) - before <= 3


def test_errors_and_typed_text_show_as_text(stage):
    stage.get_by_label("text", exact=True).fill("<b>$x^$</b>")
    expect(stage.locator(".l6-formula")).to_have_text("<b>$x^$</b>")
    stage.get_by_label("broken").check()
    expect(stage.locator(".l6-error")).to_have_text("RuntimeError: <i>broken</i> on purpose")
    stage.get_by_label("broken").uncheck()
    expect(stage.locator(".l6-note")).to_be_empty()


def test_share_gives_the_code_and_the_picture(notebook, stage):
    stage.get_by_role("button", name="Share").click()
    expect(stage.get_by_label("Code that")).to_have_value(eval(notebook.evaluate("toy.code")))
    for kind, start in [("PNG", b"\x89PNG"), ("SVG", b"<?xml")]:
        with notebook.page.expect_download() as download:
            stage.get_by_role("button", name=f"Save {kind}").click()
        assert download.value.path().read_bytes().startswith(start)


def test_large_type_holds_for_explorers_opened_later(notebook, stage):
    normal = picture(stage)
    with answered(stage):
        stage.get_by_role("button", name="Large type").click()
    rerun(notebook)
    stage = notebook.stage(1)
    assert picture(stage) != normal
    stage.get_by_role("button", name="Large type", pressed=True).click()


def test_running_a_cell_again_leaves_no_widgets_behind(notebook, stage):
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    before = notebook.evaluate(count)
    for _ in range(5):
        rerun(notebook)
    assert notebook.evaluate(count) == before


def test_an_explorer_that_loads_on_a_busy_page_still_answers(notebook):
    notebook.page.evaluate("""() => {
        const create = URL.createObjectURL;
        URL.createObjectURL = (blob) => {
            URL.createObjectURL = create;
            for (const end = Date.now() + 2500; Date.now() < end; );
            return create(blob);
        };
    }""")
    rerun(notebook)
    stage = notebook.stage(1)
    stage.get_by_label("start x").fill("2")
    expect(stage.get_by_role("img")).to_have_attribute("aria-label", "A dot at 2.000.")


def test_after_save_restart_and_reload_there_is_a_picture_and_a_hint(lab, notebook, stage):
    notebook.command("docmanager:save")
    name = notebook.page.evaluate(f"{notebook.PANEL}.context.path")
    (output,) = json.loads((lab.folder / name).read_bytes())["cells"][1]["outputs"]
    assert "image/png" in output["data"]
    assert WIDGET not in output["data"]
    notebook.page.evaluate(f"{notebook.PANEL}.sessionContext.restartKernel()")
    notebook.wait_for_kernel()
    stage.get_by_label("start x").fill("2")
    expect(stage).to_contain_text("Run All Cells")
    notebook.page.reload()
    notebook.wait_for_kernel()
    expect(notebook.cell(1).locator("img")).to_be_visible()
    expect(notebook.cell(1)).not_to_contain_text("widget")


def test_notebook_7(lab):
    with lab.open(lab.write(*CELLS), app="notebooks") as notebook:
        notebook.run_all()
        stage = notebook.stage(1)
        stage.get_by_label("start x").fill("2")
        expect(stage.get_by_role("img")).to_have_attribute("aria-label", "A dot at 2.000.")
