"""A deck on paper: its notes as a run sheet, and its slides as a handout. Nothing is run."""

import html
import json
import re
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Any

import nbformat
from markupsafe import Markup

from lecture6._support.pages import render
from lecture6._support.writing import write_whole
from lecture6.course.notebooks import DAMAGE, mend_version
from lecture6.course.site.markdown import to_html
from lecture6.exercises.typeset import typeset

_NOTES = re.compile(r"\s*<details>\s*<summary>(Notes.*?)</summary>", re.I)
_PICTURE = re.compile(r"!\[(.*)\]\(attachment:.*\)")
_CODE_OR_MATH = re.compile(r"<code.*?</code>|(\$\$?)(?!\s*\d[^$]*\s\$\d)([^$<]+)\1", re.S)


@dataclass
class Slide:
    """The cells that the room sees, and the cells of notes that it does not."""

    cells: list[Any] = field(default_factory=list)
    notes: list[Any] = field(default_factory=list)

    @property
    def title(self) -> str:
        """Its first heading."""
        prose = "\n".join(cell.source for cell in self.cells if cell.cell_type == "markdown")
        return found[1] if (found := re.search(r"^#+ (.+)", prose, re.M)) else "(no title)"

    @property
    def question(self) -> str:
        """What it asks on the screen, above an explorer or in a card, for the run sheet."""
        outputs = [output for cell in self.cells for output in cell.get("outputs", [])]
        prose = "\n".join(cell.source for cell in self.cells if cell.cell_type == "markdown")
        asked = re.findall(r"^[^#\n].*\?$", prose, re.M) if outputs else []
        return " ".join([*asked, *map(_card, outputs)]).replace("\n", " ").strip()

    @property
    def minutes(self) -> float:
        """What its notes allow it, as in "Notes (3 min)"."""
        summaries = (found[1] for cell in self.notes if (found := _NOTES.match(cell.source)))
        found = re.search(r"(\d+([.,]\d+)?) *min", " ".join(summaries))
        return float(found[1].replace(",", ".")) if found else 0

    @property
    def words(self) -> str:
        """Its notes in Markdown, without their folding and their pictures."""
        text = "\n\n".join(_NOTES.sub("", cell.source) for cell in self.notes)
        return _PICTURE.sub("", text).replace("</details>", "")


def slides_of(path: Path) -> list[Slide]:
    """A deck's slides, as JupyterLab would show them."""
    try:
        mend_version(notebook := json.loads(path.read_bytes()))
        cells = nbformat.reads(json.dumps(notebook), as_version=4).cells
        kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in cells]
    except (*DAMAGE, nbformat.ValidationError):
        raise ValueError(f"{path} cannot be read as a notebook. Give a deck's .ipynb.") from None
    if "slide" not in kinds:
        raise ValueError(f"{path} has no slides. Give each slide's first cell the type Slide.")
    slides = [Slide()]
    for cell, kind in zip(cells, kinds, strict=True):
        if kind in ("slide", "subslide") and slides[-1].cells:
            slides.append(Slide())
        if kind == "notes" or _NOTES.match(cell.source):
            slides[-1].notes.append(cell)
        elif kind != "skip":
            slides[-1].cells.append(cell)
    return slides


def write_printed(path: Path) -> list[Path]:
    """Write the run sheet and the handout beside a deck, and return their paths."""
    slides = slides_of(path)
    minutes = list(accumulate((slide.minutes for slide in slides), initial=0))
    values = {"slides": slides, "minutes": minutes, "markdown": _markdown, "parts": _parts}
    pages = {
        path.with_name(f"{path.stem}-{kind}.html"): render("course/deck.html", kind=kind, **values)
        for kind in ("run-sheet", "handout")
    }
    for file in pages:
        if file.exists() and b'content="lecture6 handout"' not in file.read_bytes():
            raise FileExistsError(f"{file} is not a page that this command wrote. Rename it.")
    for file, page in pages.items():
        write_whole(file, page.encode())
    return list(pages)


def _parts(slide: Slide) -> list[Markup]:
    """A slide as HTML. A picture in its notes stands for its explorer, as that should end."""
    finished = [_image(data) for c in slide.notes for data in c.get("attachments", {}).values()]
    parts = []
    for cell in slide.cells:
        if cell.cell_type != "code":
            parts.append(_markdown(cell.source, cell.get("attachments", {})))
        elif not cell.metadata.get("jupyter", {}).get("source_hidden"):
            parts.append(Markup("<pre>{}</pre>").format(cell.source))
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            text = output.get("text") or data.get("text/plain", "")
            if "image/png" in data:
                parts.append(finished.pop(0) if finished else _image(data))
            elif question := _card(output):
                parts.append(Markup('<p class="card">{}</p>').format(typeset(question)))
            else:
                parts.append(Markup("<pre>{}</pre>").format(text))
    return parts


def _card(output: Any) -> str:
    """A card's question and options, less its heading and advice. Other outputs have none."""
    text = output.data["text/plain"] if "lecture6" in output.get("metadata", {}) else ""
    return re.sub(r"\A.*\n|\nChoose in the card.*", "", text)


def _address(data: dict[str, str]) -> str:
    kind = "image/png" if "image/png" in data else next(iter(data))
    return f"data:{kind};base64,{data[kind]}"


def _image(data: dict[str, str]) -> Markup:
    return Markup('<img alt="{}" src="{}">').format("The slide's picture", _address(data))


def _markdown(source: str, attachments: dict[str, Any] | None = None) -> Markup:
    def formula(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        mathml = typeset(f"${html.unescape(found[2]).strip()}$")
        return f'<span class="{"display" * (found[1] == "$$")}">{mathml}</span>'

    for name, data in (attachments or {}).items():
        source = source.replace(f"attachment:{name}", _address(data))
    return Markup(_CODE_OR_MATH.sub(formula, to_html(source)))
