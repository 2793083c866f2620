"""The stage without a browser."""

import base64
import io
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from ipywidgets.widgets import widget as ipywidgets
from matplotlib import rcParams
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from lecture6 import explore
from lecture6.explore.stage import drawing, overlay, printed_caption, theme, widget
from lecture6.explore.stage.caption import fraction, html, number, table
from lecture6.explore.stage.controls import button
from lecture6.explore.stage.stand_in import StandIn
from tests.explore.audit import drag, reopened, text_faults
from tests.explore.toy import Toy, Wide


def pixels(explorer):
    return np.asarray(Image.open(io.BytesIO(explorer.snapshot())))


def test_a_frame_drawn_over_old_ones_equals_a_fresh_drawing():
    toy = Toy()
    artists = len(toy.figure.findobj())
    for x in (1, -4, 2):
        toy.set(x=x, text=str(x))
        toy.snapshot()
    assert (pixels(toy) == pixels(Toy(x=2, text="2"))).all()
    assert len(toy.figure.findobj()) == artists
    assert pixels(toy).shape == (300, 800, 3)


def test_a_curve_has_a_tooltip_for_each_place_with_true_minus_signs_in_its_numbers():
    figure = Figure()
    axes = figure.add_subplot(xlim=(-2, 2), ylim=(-2, 2))
    drawing.curve(axes, [-1, 1], [0.5, -1.5], "top-5", "{name} {i}: ({x}, {y:.2f})")
    assert axes.lines[0].get_xydata().tolist() == [[-1, 0.5], [1, -1.5]]
    texts = [text for _, _, text in overlay.tooltips_in(figure)]
    assert texts == ["top-5 0: (−1, 0.50)", "top-5 1: (1, −1.50)"]


def test_the_background_follows_the_axes():
    toy = Toy()
    before = pixels(toy)
    toy.set(title="two")
    assert toy.figure.axes[0].get_title() == "two"
    assert (pixels(toy)[:25] != before[:25]).any()


def test_a_bad_value_changes_nothing():
    toy = Toy()
    for values, message in [
        ({"x": 1, "rate": 7}, "rate was 7; expected one of 0.001"),
        ({"x": 9}, "x was 9; expected a number from -5 to 5"),
        ({"x": float("nan")}, "x was nan"),
        ({"text": 3}, "text was 3"),
        ({"steps": -1}, "steps was -1"),
        ({"ex": 1}, "no control 'ex'; it has"),
    ]:
        with pytest.raises(ValueError, match=message):
            toy.set(**values)
    assert toy.state == Toy().state
    with pytest.raises(ValueError, match="Upgrade lecture6"):
        Toy(version=2)


def test_training_restarts_only_when_it_must_and_reopens():
    toy = Toy(rate=0.1)
    toy.step(5)
    toy.set(title="two")
    assert (toy.steps, Toy(**toy.state).place) == (5, pytest.approx(0.5))
    toy.set(x=4.5)
    assert (toy.steps, toy.place) == (0, 4.5)
    toy.step(100)
    assert toy.finished
    toy.reset()
    assert (toy.steps, toy.finished) == (0, False)


def test_controls_are_widgets_linked_both_ways():
    toy = Toy()
    toy.controls["x"].value = 2
    toy.set(rate=0.1)
    assert (toy.place, toy.controls["rate"].value) == (2, 0.1)


def test_a_drag_stops_at_the_sliders_stops_and_a_button_acts():
    toy = Toy()
    drag(toy, (0, 0), (1.4, 0))
    assert toy.x == 1.5
    toy.press("centre")
    assert toy.x == 0


def test_an_error_is_raised_from_set_and_the_explorer_goes_on():
    toy = Toy()
    with pytest.raises(RuntimeError, match="on purpose"):
        toy.set(broken=True)
    toy.set(broken=False)
    assert (pixels(toy) == pixels(Toy())).all()


@pytest.mark.slow
def test_a_hundred_runs_of_a_cell_leave_one_stage(monkeypatch):
    first, before = Toy(), len(ipywidgets._instances)
    for run in range(100):
        monkeypatch.setattr("lecture6._support.cells.running_cell", lambda run=run: ("cell", run))
        data, metadata = (first if run < 99 else Toy())._repr_mimebundle_()
    assert len(ipywidgets._instances) <= before + 2  # the stage and its layout
    assert metadata["image/png"]["alt"] == "A dot at 0.000." and "image/png" in data
    assert (pixels(first) == pixels(Toy())).all()


class Busy(Toy):
    @button("Work")
    def work(self):
        self.set(x=1)
        self.progress("Working hard")
        return "work.txt", b"done"


def shown(explorer, monkeypatch):
    """The explorer's widget, and a list of the messages that it sends."""
    explorer._repr_mimebundle_()
    stage, sent = widget._live[-1], []
    monkeypatch.setattr(stage, "send", lambda words, buffers=(): sent.append((words, buffers)))
    return stage, sent


def test_a_request_gets_its_progress_and_then_one_frame(monkeypatch):
    busy = Busy()
    stage, sent = shown(busy, monkeypatch)
    inputs = [{"set": "rate", "value": 0.1}, {"press": "work"}, {"train": "step"}]
    stage._answer(None, {"id": "me", "inputs": inputs}, [])
    (said, _), (frame, (_, file)) = sent
    assert said == {"progress": "Working hard", "serial": 1}
    assert (frame["answers"], frame["download"], file) == ("me", "work.txt", b"done")
    assert (frame["description"], frame["values"]["steps"]) == ("A dot at 1.100.", 1)
    sent.clear()
    busy.press("work")  # from a cell, which shows its own progress
    assert [words["answers"] for words, _ in sent] == [None, None]


def test_a_failed_request_is_answered_and_a_saved_picture_has_the_requests_inputs(
    monkeypatch, tmp_path
):
    stage, sent = shown(Toy(), monkeypatch)
    stage._answer(None, {"id": "me", "inputs": [{"set": "x", "value": 9}]}, [])
    assert sent[-1][0]["answers"] == "me" and "x was 9" in sent[-1][0]["error"]
    stage._answer(None, {"id": "me", "inputs": [{"set": "x", "value": 2}, {"save": "png"}]}, [])
    Toy(x=2).save(tmp_path / "toy.png")
    assert sent[-1][0]["download"] == "toy.png"
    assert sent[-1][1][1] == (tmp_path / "toy.png").read_bytes()


def test_a_change_with_the_present_steps_runs_as_far_again():
    toy = Toy(rate=0.1, steps=5)
    toy.set(x=1, steps=5)
    assert (toy.steps, toy.place) == (5, pytest.approx(1.5))


def test_save_never_overwrites(tmp_path):
    Toy().save(tmp_path / "a.svg")
    with pytest.raises(FileExistsError):
        Toy(x=1).save(tmp_path / "a.svg")
    assert b"<svg" in (tmp_path / "a.svg").read_bytes()


def test_the_theme_stays_inside_and_text_stays_text():
    Toy(text=r"$\nonsense^$ 🎬").snapshot()
    assert rcParams["text.parse_math"]
    assert html("<i>{}</i>", "<b>") == "<i>&lt;b&gt;</i>"
    assert html("{:w}", "<b>") == '<b style="color:#5b3fa8">&lt;b&gt;</b>'
    mixed = html("{:w} {:loss.3} {:z.1f} {:<>3}", -1, 0.5, -0.01, 7)
    assert mixed.striptags() == "−1.00 0.500 0.0 <<7"
    assert "<b>" not in table(["<b>"], [["<b>"]])
    assert [number(v) for v in (-0.001, -1234.5, np.inf)] == ["0.00", "−1,234.50", "∞"]


@pytest.mark.slow
def test_the_audit_finds_overlapping_and_clipped_labels():
    toy = Toy()
    assert not text_faults(toy)
    toy.axes.text(-4.5, 0.5, "over")
    toy.axes.text(4.9, 0, "beyond the edge")
    assert text_faults(toy) == ["clipped: 'beyond the edge'", "overlap: 'hello', 'over'"]


@pytest.mark.parametrize(
    ("theirs", "result", "note"),
    [
        (lambda z: -z, [-1, -2], "Drawn with your f"),
        (lambda z: ..., [2, 4], "nothing yet"),
        (lambda z: 1 / 0, [2, 4], "ZeroDivisionError"),
        (lambda z: sys.exit(), [2, 4], "SystemExit"),
        (lambda z: z.sum(), [2, 4], "shape ()"),
        (lambda z: z / 0, [2, 4], "infinity"),
    ],
)
def test_a_students_function_drives_but_cannot_break(theirs, result, note):
    stand_in = StandIn("f", theirs, lambda z: 2 * z)
    assert stand_in(np.array([1.0, 2])).tolist() == result
    assert note in stand_in.note


def test_a_students_array_of_one_number_does_for_a_number():
    stand_in = StandIn("f", lambda z: np.array([7.0]), np.sum)
    assert (stand_in(np.ones(2)), stand_in.note) == (7, "Drawn with your f.")


@pytest.mark.parametrize("ylim", [(0, 1), (1, 0)])
def test_paint_draws_what_imshow_would(ylim):
    rgb, pictures = np.random.default_rng(0).integers(2, size=(3, 4, 3)).astype(float), []
    for ours in (True, False):
        canvas = FigureCanvasAgg(Figure((4, 3)))
        axes = canvas.figure.add_axes((0, 0, 1, 1))
        if ours:
            drawing.paint(axes, rgb, (0, 1, 0, 1), smooth=False)
        else:
            axes.imshow(rgb, extent=(0, 1, 0, 1), origin="lower", aspect="auto")
        axes.set(xlim=(0, 1), ylim=ylim)
        canvas.draw()
        pictures.append(np.asarray(canvas.buffer_rgba())[50::100, 50::100])
    assert (pictures[0] == pictures[1]).all()


@pytest.fixture
def interruptible():
    """Python's usual handler for Ctrl+C. A job that was started in the background has none."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_an_interrupt_lets_the_step_finish_and_the_run_goes_on(interruptible):
    class Interrupted(Toy):
        starts = 0

        def run(self):
            self.starts += 1
            for _ in super().run():
                if self.steps == 6:
                    signal.raise_signal(signal.SIGINT)
                yield

    toy = Interrupted()
    with pytest.raises(KeyboardInterrupt):
        toy.step(10**6)
    assert (toy.steps, toy.caption.description) == (7, "A dot at 0.070.")
    toy.step(5)
    assert (toy.steps, toy.finished, toy.place, toy.starts) == (12, False, pytest.approx(0.12), 1)


def test_a_run_that_an_error_ended_goes_on_from_the_same_step():
    errors = [KeyboardInterrupt()]

    class Failing(Toy):
        def run(self):
            for _ in super().run():
                if self.steps == 6 and errors:
                    raise errors.pop()
                yield

    toy = Failing()
    with pytest.raises(KeyboardInterrupt):
        toy.step(10**6)
    toy.step(5)
    assert (toy.steps, toy.finished, toy.place) == (11, False, pytest.approx(0.11))


def test_two_threads_can_step_one_trainer():
    class Slow(Toy):
        def run(self):
            for _ in super().run():
                time.sleep(0.002)
                yield

    toy = Slow()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(toy.step, [5] * 4))
    assert (toy.steps, toy.place) == (20, pytest.approx(0.2))


def test_share_code_brings_its_import():
    for explorer in (explore.sigmoid_curve(w=-1), Toy(x=2, steps=3)):
        assert reopened(explorer).state == explorer.state
    assert Toy().code.startswith("from tests.explore.toy import Toy\nToy(")
    in_a_cell = type("Mine", (Toy,), {"__module__": "__main__"})
    assert in_a_cell().code.startswith("# First run the code that defines Mine.\nMine(")


def test_share_code_keeps_a_path_and_names_what_it_cannot_hold(tmp_path):
    class Given(Toy):
        def __init__(self, data=None, f=None, **controls):
            self.data = data
            super().__init__(**controls)

    path = tmp_path / "it's é.csv"
    assert reopened(Given(path), Given=Given).data == str(path)
    code = Given(["a private text"], f=abs).code
    assert "private" not in code
    assert code.splitlines()[:2] == [
        "# This code cannot hold your data: add data=… to the call.",
        "# This code cannot hold your function: add f=… to the call.",
    ]


def test_tooltips_and_buttons_last_as_long_as_their_marks_and_stand_on_them():
    wide = Wide(dots=9)
    wide.set(dots=2)
    image = wide._picture.image()
    marks = overlay.tooltips_in(wide.figure)
    assert [text for _, _, text in marks] == ["<b>dot</b> 1", "<b>dot</b> 2"]
    assert {image.getpixel((x * 600, y * 300)) for x, y, _ in marks} == {(255, 0, 0)}
    assert [b["values"] for b in overlay.buttons_in(wide.figure)] == [{"dots": 3}]
    drawing.tooltips(wide.other, [11, np.nan], 0.5, ["out of view"] * 2)
    assert len(overlay.tooltips_in(wide.figure)) == 2


def test_each_of_several_clicks_in_one_request_counts(monkeypatch):
    wide = Wide()
    stage, sent = shown(wide, monkeypatch)
    stage._answer(None, {"inputs": [{"click": "Add a dot"}] * 4 + [{"click": "Gone"}]}, [])
    assert (wide.dots, sent[-1][0]["error"]) == (7, "")


def test_a_saved_picture_names_the_font_that_it_lacks(monkeypatch):
    nushu = "\U0001b170"  # a script for which few computers have a font
    stage, sent = shown(Toy(text="café 🎬"), monkeypatch)
    for inputs in ([], [{"set": "text", "value": nushu}]):
        stage._answer(None, {"inputs": [*inputs, {"save": "png"}]}, [])
    (plain, (_, low)), (lacking, (_, high)) = sent
    assert not plain["note"] and "fonts-noto-cjk" in lacking["note"]
    assert Image.open(io.BytesIO(high)).height > Image.open(io.BytesIO(low)).height + 20
    stage._answer(None, {"inputs": [{"save": "svg"}]}, [])
    texts = ElementTree.fromstring(sent[-1][1][1]).findall(".//{*}text")
    assert [text.text for text in texts].count(nushu) == 2  # in the picture, and under it


def test_a_narrow_picture_is_stacked_and_widens_only_until_its_labels_fit():
    wide = Wide()
    for text, width in [("hello", 420), ("m" * 27, 500)]:
        wide._picture.suit(large=False, is_narrow=True)
        wide.set(text=text)
        wide._picture.make_room()
        assert wide._picture.size == (width, 510) and not text_faults(wide)
        assert wide.axes.bbox.y0 > wide.other.bbox.y1


def test_a_label_in_another_script_is_left_for_the_browser():
    image, (label,) = Toy(text="好电影")._picture.frame()
    assert label["text"] == "好电影"
    assert image == Toy(text="")._picture.image() != Toy(text="好电影")._picture.image()


def test_a_font_with_no_bold_face_logs_nothing(monkeypatch, caplog):
    style = theme.style() | {"font.family": ["DejaVu Sans", "cmr10"]}  # which matplotlib ships
    monkeypatch.setattr(theme, "style", lambda: style)
    Toy().snapshot()
    assert not caplog.records


def test_saved_and_stored_pictures_hold_the_formula_and_the_panel(tmp_path):
    wide = Wide(text="<a&b>\x01")
    wide.save(tmp_path / "a.svg")
    words = ElementTree.parse(tmp_path / "a.svg").findall("{*}text")
    assert " ".join(word.text for word in words) == "dot 1 dot 2 dot 3 <a&b>"
    wide.save(tmp_path / "a.png")
    stored = io.BytesIO(base64.b64decode(wide._repr_mimebundle_()[0]["image/png"]))
    for file, scale in [(tmp_path / "a.png", 2), (stored, 1)]:
        grey = np.asarray(Image.open(file).convert("L"))
        panel, formula = grey[: 300 * scale, 600 * scale :], grey[300 * scale : 322 * scale]
        assert grey.shape[1] == 800 * scale and panel.min() < 99 and formula.min() < 99


def test_typeset_words_stay_in_their_column_and_off_one_another():
    rows = [["1", "many words " * 9, "0.341"], [fraction("a + b", "c"), "好" * 40, "x" * 9]]
    box = printed_caption.typeset(table(["#", "why", "value"], rows, lit=0), 13, 300)
    words = [(x, y, mark) for x, y, mark in box.marks if isinstance(mark, printed_caption.Word)]
    boxes = [
        Bbox.from_bounds(x, y - 10, printed_caption.font(w).getlength(w.text) - 1, 10)
        for x, y, w in words
    ]
    assert len(words) == 68 and max(box.x1 for box in boxes) <= 300
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
