"""Re-run notebooks and tidy their stored outputs: python tools/refresh.py [NOTEBOOK ...]"""

import base64
import io
import re
import sys
import time
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from PIL import Image

from lecture6._support.sources import NOTEBOOKS
from lecture6.course.outputs import WIDGET

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
# A reader with no kernel cannot press Play. So a markdown cell may have, as "finished" in its
# metadata, code that opens an explorer at its end. That picture is stored with the cell.
FINISHED = re.compile(r"!\[.*\]\(attachment:finished\.png\)")

PRESENTING = "body[data-jp-deck-mode='presenting'] &"
REMOTE = "body:has(&) .jp-Deck-Remote"
# How slides look, in the form that jupyterlab-fonts, which comes with the deck, reads.
DECK_STYLE = {
    PRESENTING: {"--jp-content-font-size1": "20px", "--jp-code-font-size": "16px"},
    f"{PRESENTING} .jp-RenderedHTMLCommon table": {"font-size": "17px"},
    f"{PRESENTING} .l6-progress": {"max-height": "60vh", "overflow": "auto"},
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
    if any("slideshow" in cell.metadata for cell in notebook.cells):
        make_deck(notebook)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            tidy(output.get("data", {}))
    for cell in reversed(reveals):
        attach(notebook.cells.pop().outputs[-1], cell)
    nbformat.write(notebook, path)


def attach(output: Any, cell: Any) -> None:
    """Put an explorer's picture, and its description, where the cell has `FINISHED`."""
    cell.attachments = {"finished.png": {"image/png": output.data["image/png"]}}
    description = re.sub(r"[][\\*_`$<]", r"\\\g<0>", output.metadata["image/png"]["alt"])
    link = f"![{description}](attachment:finished.png)"
    cell.source, found = FINISHED.subn(lambda _: link, cell.source)
    if found != 1:
        raise ValueError(f"Put ![](attachment:finished.png) once in the cell {cell.source[:60]!r}.")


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
    for path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        start = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - start:.0f} s, {path.stat().st_size // 1024} KB")
