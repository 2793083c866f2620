"""Frames that really show while a control is dragged, in JupyterLab and Chromium."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.timing import row, spread
from tests.browser.lab import at_rest, chromium, jupyterlab

# Each lesson's lead explorer, and the control to drag or type in; None drags in the picture.
LEADS = {
    "sigmoid_curve": "w",
    "review_pushes": "text",
    "loss_derivation": "z",
    "loss_surface": "w",
    "descent_race": "w",
    "softmax_bars": "z2",
    "playground": None,
    "sentence_surprise": "text",
    "next_word_flow": "text",
}
# The peers draw two panels of our size that hold less than any of ours: two curves and a dot.
FIGURE = """
import matplotlib.pyplot as plt, numpy as np, ipywidgets
from lecture6 import explore, sigmoid
x = np.linspace(-7, 7, 151)
def figure(w):
    fig, (left, right) = plt.subplots(1, 2, figsize=(8, 3), dpi=100)
    right.plot(x, np.logaddexp(0, -x))
    left.set(ylim=(0, 1))
    return fig, left.plot(x, sigmoid(w * x))[0], right.plot([w], [np.logaddexp(0, -w)], "o")[0]
def slider():
    return ipywidgets.FloatSlider(1, min=-3, max=3, step=0.05)
"""
INTERACT = """%matplotlib inline
%config InlineBackend.print_figure_kwargs = {"bbox_inches": None}
@ipywidgets.interact(w=slider())
def show(w):
    figure(w)
    plt.show()
"""
IPYMPL = """%matplotlib widget
with plt.ioff():
    fig, curve, dot = figure(1)
def move(change):
    curve.set_ydata(sigmoid(change.new * x))
    dot.set_data([change.new], [np.logaddexp(0, -change.new)])
    fig.canvas.draw_idle()
control = slider()
control.observe(move, "value")
ipywidgets.VBox([control, fig.canvas])
"""
SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
PAUSE = """async (stage) => {
    const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
    const steps = () => +stage.querySelector(".l6-steps").textContent.match(/\\d+/)[0];
    const play = stage.querySelector(".l6-play");
    const first = steps();
    play.click();
    await sleep(2000);
    play.click();
    const paused = steps();
    await sleep(1000);
    return [(paused - first) / 2, steps() - paused];
}"""


def measure() -> Iterator[str]:
    with chromium() as browser, jupyterlab(browser) as lab:
        ours = lab.write(FIGURE, INTERACT, *(f"explore.{name}()" for name in LEADS))
        # A kernel has one matplotlib backend, so ipympl gets a notebook of its own.
        with lab.open(ours) as notebook, lab.open(lab.write(FIGURE, IPYMPL)) as other:
            notebook.run_all()
            other.run_all()
            rivals = {
                "interact": (notebook, 1, ".noUi-target"),
                "ipympl": (other, 1, ".noUi-target"),
            }
            for index, (name, control) in enumerate(LEADS.items(), 2):
                rivals[name] = notebook, index, f'[name="{control}"]' if control else "canvas"
            rounds = [[_drag(*rival) for rival in rivals.values()] for _ in range(3)]
            yield from _rows(dict(zip(rivals, np.transpose(rounds, (1, 2, 0)), strict=True)))
            stage = notebook.stage(2 + list(LEADS).index("playground"))
            speed, late = np.transpose([stage.evaluate(PAUSE) for _ in range(3)])
            at_rest(stage)
            result = f"at most {late.max():.0f} more frame after Pause"
            yield row(
                "Play and Pause: `playground`", spread(speed, "steps/s"), "", result, "2 frames"
            )


def _drag(notebook: Any, index: int, control: str) -> list[float]:
    cell = notebook.cell(index)
    cell.locator(control).wait_for()
    notebook.page.wait_for_timeout(800)
    return list(cell.evaluate(SCRIPT, {"control": control, "seconds": 3}))


def _rows(results: dict[str, np.ndarray]) -> Iterator[str]:
    (slow, slow_lag), (quick, _) = (np.median(results[p], axis=1) for p in ("interact", "ipympl"))
    for name, (rate, lag) in results.items():
        figures = f"{spread(rate, 'frames/s')}; last frame {spread(lag, 'ms')}"
        if name in LEADS:
            ratios = np.median(rate) / slow, np.median(rate) / quick, np.median(lag) / slow_lag
            result = "{:.1f} ×, {:.1f} ×; {:.2f} of the delay".format(*ratios)
            yield row(f"Dragging `{name}`", figures, "the two above", result, "5 ×, 2 ×; 0.2")
        else:
            yield row(f"Dragging under {name}", "", figures, "", "")
