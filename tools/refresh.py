"""Re-run notebooks and tidy their stored outputs: python tools/refresh.py [NOTEBOOK ...]"""

import base64
import io
import re
import sys
import time
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbclient import NotebookClient
from PIL import Image

from lecture6._support.sources import NOTEBOOKS
from lecture6.course.outputs import WIDGET

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
# A reader with no kernel cannot press Play. So a markdown cell may have, as "finished" in its
# metadata, code that opens an explorer at its end. That picture is stored with the cell.
FINISHED = re.compile(r"!\[.*\]\(attachment:finished\.png\)")

TYPE = "min(2.55vw, 4.17vh)"  # 30 pixels at 1280 × 720
PRESENTING = "body[data-jp-deck-mode='presenting'] &"
PAGE = "body[data-jp-deck-mode='presenting']:has(&)"
PROSE = f"{PRESENTING} .jp-MarkdownOutput"
BEFORE_EXPLORER = f"{PRESENTING} .jp-Cell:has(+ .jp-Cell .l6-stage) .jp-MarkdownOutput"
REMOTE = f"{PAGE} .jp-Deck-Remote"
# How slides look, in the form that jupyterlab-fonts, which comes with the deck, reads.
DECK_STYLE = {
    PRESENTING: {"--jp-content-font-size1": TYPE, "--jp-code-font-size": f"calc(0.8 * {TYPE})"},
    f"{PROSE} h1": {"font-size": "1.5em", "line-height": "1.2"},
    f"{PROSE} h2": {"font-size": "1.2em", "font-weight": "bold", "margin": "0 0 0.7em"},
    f"{PROSE} table": {"font-size": "inherit", "margin-left": "0"},
    f"{PROSE} pre": {"--jp-code-font-size": TYPE},
    f"{PROSE} p": {"margin-bottom": "0.7em"},
    f"{PROSE} ul": {"margin-bottom": "0.7em"},
    f"{PROSE} mjx-container:not([display])": {"display": "inline-block"},  # or it may be split
    f"{PRESENTING} .l6-card": {"--jp-content-font-size1": f"calc(0.8 * {TYPE})"},
    # A slide with an explorer keeps its words small, to leave the explorer the room.
    f"{BEFORE_EXPLORER} h2": {"margin": "0"},
    f"{BEFORE_EXPLORER} p": {"font-size": "0.86em", "margin": "0"},
    # Collapsed code would still show its first line, and the active cell has a blue bar.
    f"{PRESENTING} .jp-Cell-inputWrapper:has(.jp-InputPlaceholder)": {"display": "none"},
    f"{PRESENTING} .jp-Collapser": {"display": "none"},
    f"{PRESENTING} .jp-collapseHeadingButton": {"display": "none"},
    f"{PRESENTING} .jp-Cell": {"outline": "none", "box-shadow": "none"},
    f"{PAGE} #jp-main-content-panel": {"background": "var(--jp-layout-color0)"},
    f"{PAGE} #jp-main-dock-panel": {"background": "var(--jp-layout-color0)"},
    # With nothing to scroll to, JupyterLab cannot scroll a slide off the screen.
    f"{PRESENTING} .jp-WindowedPanel-outer::after": {"display": "none"},
    f"{PRESENTING} .jp-WindowedPanel-inner": {"height": "auto !important"},
    f"{PRESENTING} .jp-WindowedPanel-viewport": {"position": "static", "overflow-x": "clip"},
    # The hidden toolbar is wider than the slide, which would let the slide scroll sideways.
    f"{PRESENTING}.jp-Deck": {"overflow": "clip"},
    # The arrows stand in a column in the margin, where they cover nothing.
    f"{REMOTE} .jp-Deck-Remote-directions > div": {"flex-direction": "column"},
    f"{REMOTE} button": {"padding": "0"},
    f"{REMOTE} svg": {"width": "28px", "height": "28px"},
}


def refresh(path: Path) -> None:
    """Run a notebook in a fresh kernel, and store what a reader without one needs."""
    notebook = nbformat.read(path, as_version=4)
    reveals = [cell for cell in notebook.cells if "finished" in cell.metadata]
    notebook.cells += [nbformat.v4.new_code_cell(cell.metadata.finished) for cell in reveals]
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    )
    client.execute()
    for key in ("widgets", "jupytext"):
        notebook.metadata.pop(key, None)
    notebook.metadata.update(kernelspec=KERNEL, language_info={"name": "python"})
    if path.resolve().parent.name == "class":
        make_deck(notebook)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            tidy(output.get("data", {}))
    for cell in reversed(reveals):
        attach(notebook.cells.pop().outputs[-1], cell)
    nbformat.write(notebook, path)


def attach(output: Any, cell: Any) -> None:
    """Put an explorer's picture, and its description, where the cell has `FINISHED`."""
    picture = output.data["image/png"]
    picture = without_last_line(picture) if "slideshow" in cell.metadata else picture
    cell.attachments = {"finished.png": {"image/png": picture}}
    description = re.sub(r"[][\\*_`$<]", r"\\\g<0>", output.metadata["image/png"]["alt"])
    link = f"![{description}](attachment:finished.png)"
    cell.source, found = FINISHED.subn(lambda _: link, cell.source)
    if found != 1:
        raise ValueError(f"Put ![](attachment:finished.png) once in the cell {cell.source[:60]!r}.")


def without_last_line(picture: str) -> str:
    """A still picture's last line says how to bring it to life, which is no use on a handout."""
    image, file = Image.open(io.BytesIO(base64.b64decode(picture))), io.BytesIO()
    inked = np.asarray(image.convert("L")).min(axis=1) < 200
    top = np.flatnonzero(inked[1:] & ~inked[:-1])[-1]
    image.crop((0, 0, image.width, int(top))).save(file, "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def make_deck(notebook: Any) -> None:
    """The deck stops at every cell, so let each one that starts no slide appear at its stop."""
    notebook.metadata["@deathbeds/jupyterlab-fonts"] = {"styles": {":root": DECK_STYLE}}
    for cell in notebook.cells:
        if not cell.metadata.get("slideshow", {}).get("slide_type"):
            cell.metadata["slideshow"] = {"slide_type": "fragment"}


def tidy(data: dict[str, Any]) -> None:
    """Drop the widget, and store the picture in 256 colours, at a third of the size."""
    data.pop(WIDGET, None)
    if "image/png" in data:
        image, file = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))), io.BytesIO()
        palette = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
        palette.save(file, "png", optimize=True)
        data["image/png"] = base64.b64encode(file.getvalue()).decode()


if __name__ == "__main__":
    ours = [*sorted(NOTEBOOKS.glob("*.ipynb")), *sorted(NOTEBOOKS.glob("class/*.ipynb"))]
    for path in [Path(name) for name in sys.argv[1:]] or ours:
        start = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - start:.0f} s, {path.stat().st_size // 1024} KB")
