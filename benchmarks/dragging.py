"""Frames that really show while a control is dragged, in each lesson's page after Run All.

For only some explorers, and the peers: python -m benchmarks.dragging playground
"""

import json
import sys
import time
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np
import psutil

from benchmarks.chromium import NOTEBOOK, Page, chromium, largest
from benchmarks.timing import row, spread
from tests.browser.lab import NOTEBOOKS, call, jupyterlab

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
ROUNDS, SECONDS = 3, 1.5
# The peers draw two panels of our size that hold less than any of ours: two curves and a dot.
FIGURE = """
import matplotlib.pyplot as plt, numpy as np, ipywidgets
from lecture6 import sigmoid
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
    await sleep(1000);
    play.click();
    const paused = steps();
    await sleep(500);
    return [paused - first, steps() - paused];
}"""


def measure(only: Collection[str] = LEADS) -> Iterator[str]:
    peers: dict[str, np.ndarray] = {}
    with jupyterlab(None) as lab, chromium() as page:
        for number, (name, control) in enumerate(LEADS.items(), 1):
            if peers and name not in only:  # the first lesson is always opened, for the peers
                continue
            (lesson,) = NOTEBOOKS.glob(f"{number:02}_*.ipynb")
            page.run_all(lab, lab.copy(lesson.name))
            label = f"Explorer: {name.replace('_', ' ')}"
            stage = f"""document.querySelector('.l6-stage[aria-label="{label}"]')"""
            ours = _drags(
                page, f"{stage}?.parentNode", f'[name="{control}"]' if control else "canvas"
            )
            if not peers:  # they join the first lesson, one after the other
                for peer, code in {"interact": INTERACT, "ipympl": IPYMPL}.items():
                    peers[peer] = _drags(page, _appended(page, FIGURE, code), ".noUi-target")
                    yield row(f"Dragging under {peer}", "", _figures(peers[peer]), "", "")
            yield _compared(name, ours, peers)
            if name == "playground":
                yield _paused(page, stage)
            page.value(f"{NOTEBOOK}.context.model.dirty = false")  # or it asks before leaving
            for session in call(lab.url + "api/sessions", lab.token):
                call(f"{lab.url}api/sessions/{session['id']}", lab.token, "DELETE")


def _appended(page: Page, *sources: str) -> str:
    """Add these cells to the notebook and run them. Returns a script that finds the last."""
    cells = f"{NOTEBOOK}.content.widgets"
    for source in sources:
        cell = json.dumps({"cell_type": "code", "source": source, "metadata": {"trusted": True}})
        page.value(f"{NOTEBOOK}.model.sharedModel.addCell({cell})")
        page.value(f"{NOTEBOOK}.content.activeCellIndex = {cells}.length - 1")
        page.value("jupyterapp.commands.execute('notebook:run-cell')")
    return f"{cells}.at(-1).node"


def _drags(page: Page, place: str, control: str) -> np.ndarray:
    """Frames a second, the last one's delay, and each process's time a frame: (5, ROUNDS)."""
    page.wait(f"{place}?.querySelector('{control}')")
    page.value(f"{place}.scrollIntoView({{block: 'end'}})")
    time.sleep(1.5)
    groups = page.processes(), [largest("jupyterlab")], [largest("ipykernel_launcher")]
    options, rounds = json.dumps({"control": control, "seconds": SECONDS}), []
    for _ in range(ROUNDS):
        before = np.array([_used(group) for group in groups])
        rate, lag, frames = page.value(f"({SCRIPT})({place}, {options})")
        used = np.array([_used(group) for group in groups]) - before
        rounds.append([rate, lag, *(1e3 * used / frames)])
    return np.transpose(rounds)


def _used(processes: list[psutil.Process]) -> float:
    return float(sum(sum(p.cpu_times()[:2]) for p in processes if p.is_running()))


def _figures(result: np.ndarray) -> str:
    rate, lag, *times = result
    used = "page {:.0f}, server {:.0f}, kernel {:.0f} ms a frame".format(*np.median(times, axis=1))
    return f"{spread(rate, 'frames/s')}; last frame {spread(lag, 'ms')}; {used}"


def _compared(name: str, ours: np.ndarray, peers: dict[str, np.ndarray]) -> str:
    rate, lag = np.median(ours[:2], axis=1)
    (slow, slow_lag), (quick, _) = (np.median(peers[p][:2], axis=1) for p in ("interact", "ipympl"))
    result = f"{rate / slow:.1f} ×, {rate / quick:.1f} ×; {lag / slow_lag:.2f} of the delay"
    return row(f"Dragging `{name}`", _figures(ours), "the two above", result, "8 ×, 3 ×; 0.3")


def _paused(page: Page, stage: str) -> str:
    speed, late = np.transpose([page.value(f"({PAUSE})({stage})") for _ in range(ROUNDS)])
    result = f"at most {late.max():.0f} more frame after Pause"
    return row("Play and Pause: `playground`", spread(speed, "steps/s"), "", result, "2 frames")


if __name__ == "__main__":
    for line in measure(sys.argv[1:] or LEADS):
        print(line, flush=True)
