"""The course's own explorers on slides and on a tablet, used as a presenter uses them."""

import re
from itertools import combinations

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import TWO_REFRESHES, answered, at_rest, cut_off
from tools.refresh import make_deck

pytestmark = pytest.mark.slow

SLIDES = {
    "playground": "playground()",
    "softmax": "softmax_bars(temperature=0.1, z0=4, z3=-4)",
    "threshold": "decision_threshold()",
    "letter": "missing_letter(models=['Naive Bayes'])",
    "sigmoid": "sigmoid_curve()",
}
QUESTION = "## A title that makes its point\nAnd a question for the class to think about?"
FOOT_SHOWS = """(stage) => {
    const { left, bottom } = stage.getBoundingClientRect();
    return stage.contains(document.elementFromPoint(left + 50, bottom - 5));
}"""


@pytest.fixture(scope="module")
def notebook(lab):
    name = lab.write("from lecture6 import explore")
    deck = nbformat.read(lab.folder / name, 4)
    for key, call in SLIDES.items():
        starts, hidden = (
            {"slideshow": {"slide_type": "slide"}},
            {"jupyter": {"source_hidden": True}},
        )
        deck.cells.append(nbformat.v4.new_markdown_cell(QUESTION, metadata=starts))
        deck.cells.append(
            nbformat.v4.new_code_cell(f"{key} = explore.{call}\n{key}", metadata=hidden)
        )
    make_deck(deck)
    nbformat.write(deck, lab.folder / name)
    with lab.open(name, has_touch=True) as notebook:
        notebook.run_all()
        yield notebook
        assert not notebook.errors


def index(key):
    return 2 * list(SLIDES).index(key) + 2


def settled(stage):
    for _ in range(2):  # an explorer notices a new size at the next refresh
        stage.page.evaluate(TWO_REFRESHES)
        at_rest(stage)
    return stage


@pytest.fixture
def slide(notebook):
    """Present, and give a function that turns to an explorer's slide."""

    def turn_to(key):
        notebook.page.evaluate(f"{notebook.PANEL}.content.activeCellIndex = {index(key)}")
        cell = f'.jp-deck-mod-visible[data-windowed-list-index="{index(key)}"]'
        return settled(notebook.page.locator(f"{cell} .l6-stage"))

    notebook.page.set_viewport_size({"width": 1280, "height": 720})
    notebook.command("deck:start")
    yield turn_to
    notebook.page.evaluate("""() => {
        localStorage.clear();
        for (const one of document.querySelectorAll(".l6-stage [aria-expanded=true]")) one.click();
    }""")
    notebook.command("deck:stop")


def spot(notebook, key, axes, x, y):
    """Where a place in an explorer's data is on the screen."""
    share = f"({key}.{axes}.transData.transform(({x}, {y})) / {key}.figure.bbox.size).tolist()"
    across, up = eval(notebook.evaluate(share))
    canvas = notebook.page.locator(f'[data-windowed-list-index="{index(key)}"] canvas')
    box = canvas.bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def named(stage, name):
    return stage.get_by_role("button", name=name, exact=True)


def crowded(stage):
    """The buttons on the picture that are under 24 pixels, or that overlap."""
    boxes = {
        b.get_attribute("title"): b.bounding_box() for b in stage.locator(".l6-buttons *").all()
    }
    return [name for name, box in boxes.items() if min(box["width"], box["height"]) < 24] + [
        (one, other)
        for (one, a), (other, b) in combinations(boxes.items(), 2)
        if max(abs(a["x"] - b["x"]), abs(a["y"] - b["y"])) < 23
    ]


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1024, 768)])
def test_an_explorer_fits_its_slide_whatever_is_opened(notebook, slide, width, height):
    notebook.page.set_viewport_size({"width": width, "height": height})
    for key in SLIDES:
        stage = slide(key)
        opens = ["More settings"] * (key == "playground") + ["Share"]
        for name in ["Large type", *opens, "Large type", *opens[:-1], *opens[:1]]:
            named(stage, name).click(timeout=10_000)  # which fails if something covers it
            box = settled(stage).bounding_box()
            arrows = notebook.page.locator(".jp-Deck-Remote").bounding_box()
            assert 0 < box["y"] < box["y"] + box["height"] <= height, (key, name)
            assert stage.evaluate(FOOT_SHOWS), (key, name)
            assert box["x"] + box["width"] <= arrows["x"]
            assert not [fault for fault in cut_off(stage) if "scrolls down" not in fault], key
            assert not crowded(stage)


def test_a_slide_does_not_scroll_sideways(notebook, slide):
    stage = slide("sigmoid")
    before = stage.bounding_box()["x"]
    stage.hover()
    notebook.page.mouse.wheel(80, 0)
    notebook.page.wait_for_timeout(400)
    assert stage.bounding_box()["x"] == before


def test_letters_never_change_the_cells_and_arrows_still_turn_the_slide(notebook, slide):
    def cells():
        return [(cell["cell_type"], cell["source"]) for cell in notebook.cells()]

    before, page = cells(), notebook.page
    for key in ("ArrowRight", "Space"):
        slide("sigmoid")
        slide("letter").locator("canvas").click()
        page.keyboard.type("rb")
        page.keyboard.press(key)
        expect(
            page.locator(f'.jp-deck-mod-visible[data-windowed-list-index="{index("letter") + 1}"]')
        ).to_be_visible(timeout=10_000)
        page.keyboard.type("rabx")  # now the cell has the focus
    expect(slide("letter").get_by_label("your guesses")).to_have_value("rbrb", timeout=5_000)
    notebook.command("deck:stop")
    for part in ("canvas", ".l6-formula"):
        notebook.stage(index("sigmoid")).locator(part).click()
        page.keyboard.type("rabx")
    assert cells() == before


def test_share_during_play_gives_the_state_on_the_screen(slide):
    stage = slide("playground")
    named(stage, "Play").click()
    expect(stage.locator(".l6-steps")).to_have_text(re.compile(r"step \d\d"))
    named(stage, "Share").click()
    steps = settled(stage).locator(".l6-steps").text_content().split()[1]
    assert f"steps={steps}," in stage.get_by_label("Code that").input_value()
    named(stage, "Share").click()


def test_no_tooltip_covers_a_drag(notebook, slide):
    stage, mouse = slide("threshold"), notebook.page.mouse
    start, end = (spot(notebook, "threshold", "_strip", x, 1) for x in (0.5, 0.7))
    mouse.move(*start)
    expect(stage.locator(".l6-tooltip")).to_contain_text("positive")
    with answered(stage):
        mouse.down()
        mouse.move(*end, steps=4)
    expect(stage.locator(".l6-tooltip")).to_be_empty(timeout=1000)
    mouse.up()
    mouse.move(end[0] + 3, end[1])
    expect(settled(stage).locator(".l6-tooltip")).to_be_empty(timeout=1000)
    mouse.move(*start)
    expect(stage.locator(".l6-tooltip")).to_contain_text("positive")


def test_quick_clicks_all_count_and_the_focus_stays(notebook, slide):
    stage = slide("playground")
    fewer, more = named(stage, "Remove a unit from layer 1"), named(stage, "Add a unit to layer 1")
    with answered(stage):
        fewer.evaluate("(button) => { for (let i = 0; i < 4; i++) button.click(); }")
    assert notebook.evaluate("playground.layer1") == "2"
    more.focus()
    for _ in range(8):
        notebook.page.keyboard.press("Enter")
    expect(more).to_be_disabled()
    expect(more).to_be_focused()
    assert notebook.evaluate("playground.layer1") == "8"


def test_on_a_tablet_a_swipe_scrolls_a_tap_adds_a_point_and_a_handle_drags(notebook):
    page = notebook.page
    page.set_viewport_size({"width": 820, "height": 1180})
    device = page.context.new_cdp_session(page)

    def swipe_up(x, y):
        for kind, up in [("touchStart", 0), *(("touchMove", up) for up in (8, 20, 40, 60, 60))]:
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y - up}]}
            device.send("Input.dispatchTouchEvent", touch)
            page.wait_for_timeout(60)
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.wait_for_timeout(600)

    stage = notebook.stage(index("softmax"))
    top = stage.bounding_box()["y"]
    swipe_up(*spot(notebook, "softmax", "_scores", 1, 1))
    assert float(notebook.evaluate("softmax.z1")) > 2 and stage.bounding_box()["y"] == top

    notebook.evaluate("playground.set(data='my points', layer3=2, layer4=2)")
    stage = settled(notebook.stage(index("playground")))
    assert not crowded(stage)
    top = stage.bounding_box()["y"]
    swipe_up(*spot(notebook, "playground", "_plane", -1, -1))
    assert notebook.evaluate("playground.points") == "[]" and stage.bounding_box()["y"] < top - 20

    classes = [named(stage, f"Add points of class {k}") for k in range(5)]
    assert len({one.evaluate("(node) => getComputedStyle(node).color") for one in classes}) == 5
    with answered(stage):
        classes[2].tap()
    expect(stage.locator(".l6-buttons [aria-current=true]")).to_have_text("■")
    with answered(stage):
        page.touchscreen.tap(*spot(notebook, "playground", "_plane", -1, 2))
    assert notebook.evaluate("playground.points") == "[[-1.0, 2.0, 2]]"
    with answered(stage):
        named(stage, "Undo the last point").tap()
    assert notebook.evaluate("playground.points") == "[]"
