"""One notebook's text and stored outputs as HTML, with a list of what could not be shown."""

import base64
import mimetypes
import re
from html import escape
from typing import Any
from urllib.parse import quote, unquote

import nbformat
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell

from lecture6.course import live
from lecture6.course.manifest import checksum
from lecture6.course.outputs import WIDGET
from lecture6.course.site import mathjax
from lecture6.course.site.markdown import formulas_in, to_html

HEADING = re.compile(r"^h[1-6]$")
_PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
_NOT_TYPESET = "pre, code, textarea, .mathjax_ignore"
_RUN_MENU = "To answer here, choose Run All Cells from the Run menu."


def parsed(html: str) -> Any:
    """HTML as a tree. As in JupyterLab, an element that a cell leaves open ends with the cell."""
    return BeautifulSoup(html, "html.parser")


class Page:
    """`parts` are, in order, trees of HTML, and the code and plain outputs that MyST-NB shows."""

    def __init__(self, name: str, content: bytes, stem: str) -> None:
        self.name, self.stem, self.root = name, stem, "../" * name.count("/")
        self.parts: list[Any] = []
        self.problems: list[str] = []
        self.pictures: dict[str, bytes] = {}  # by their path from the site's root
        self.cover = ""  # the fullest picture that a cell drew: an explorer may open empty
        cells = nbformat.reads(content.decode("utf-8-sig"), as_version=4).cells
        for cell in cells:
            self._add_cell(cell)
        self.has_core = any("end-of-core" in cell.metadata.get("tags", []) for cell in cells)
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        self.minutes = dict(re.findall(r"(core|optional, and) takes about (\d+) minutes", text))
        self.anchors = {tag.get("id") or tag["name"] for tag in self.select("[id], a[name]")}
        self.problems += mathjax.faults(self._formulas())
        self.title = self._take_title()

    @property
    def opening(self) -> str:
        """Its first sentence, which stands in for a picture on the front page."""
        first = "".join(paragraph.get_text() for paragraph in self.select("p")[:1])
        return found[0] if (found := re.match(r"[^$\\]{,200}?[.?!](?!\S)", first)) else ""

    def select(self, selector: str) -> list[Any]:
        """The elements that a CSS selector picks out."""
        trees = (part for part in self.parts if isinstance(part, BeautifulSoup))
        return [tag for tree in trees for tag in tree.select(selector)]

    def _formulas(self) -> list[str]:
        """Those that MathJax will look at."""
        skipped = {id(s) for tag in self.select(_NOT_TYPESET) for s in tag.strings}
        texts = (s for part in self.parts if isinstance(part, BeautifulSoup) for s in part.strings)
        return [tex for text in texts if id(text) not in skipped for tex in formulas_in(text)]

    def _add_cell(self, cell: Any) -> None:
        if cell.cell_type == "markdown":
            self._add_markdown(cell)
        elif cell.cell_type == "raw":
            self._add(f"<pre>{escape(cell.source)}</pre>")
        else:
            if cell.source.strip():
                folded = cell.metadata.get("jupyter", {}).get("source_hidden")  # may hold answers
                tags = ["hide-input"] if folded else []
                self.parts.append(new_code_cell(cell.source, metadata={"tags": tags}))
            for output in cell.outputs:
                if (html := self._output(output)) is not None:
                    self._add(f'<div class="result">{html}</div>')
                else:  # a cell of its own, whose code is hidden, so that outputs stay in order
                    self.parts.append(new_code_cell("...", metadata={"tags": ["remove-input"]}))
                    self.parts[-1].outputs.append(output)

    def _add_markdown(self, cell: Any) -> None:
        source, attached = cell.source, cell.get("attachments", {})
        for name in attached:  # a space would end the address
            source = source.replace(f"attachment:{name}", f"attachment:{quote(name)}")
        tree = self._add(to_html(source))
        for heading in tree.find_all(HEADING, id=False):
            heading["id"] = heading.get_text().replace(" ", "-")
        for image in tree.select('img[src^="attachment:"]'):
            name = unquote(image["src"].removeprefix("attachment:"))
            if path := self._store(attached.get(name, {})):
                image["src"] = self.root + path
                if "finished" in cell.metadata:
                    image.replace_with(parsed(self._still(str(image))))

    def _add(self, html: str) -> Any:
        self.parts.append(tree := parsed(html))
        for script in tree("script"):  # JupyterLab runs none in a notebook that has just arrived
            self.problems.append("a script")
            script.decompose()
        self.problems += ["a Mermaid diagram" for _ in tree.select(".mermaid")]
        for image in tree("img", alt=False):
            image["alt"] = "A picture with no description"
        return tree

    def _output(self, output: Any) -> str | None:
        """An output as HTML, or None if it is plain text."""
        data, run = output.get("data", {}), escape(self.root + live.link(self.name))
        link = f'<a class="live" href="{run}">open the live lesson</a>'
        if 'class="l6-progress' in data.get("text/html", ""):  # stored before any lesson was cut
            return f"<p>To see your progress, {link}.</p>"
        if "text/html" in data:
            return data["text/html"].replace(_RUN_MENU, f"To answer, {link}.")
        if "text/markdown" in data:
            return to_html(data["text/markdown"])
        if "text/latex" in data:
            return escape(data["text/latex"])
        if path := self._store(data):
            self.cover = max(self.cover or path, path, key=lambda p: len(self.pictures[p]))
            about, text = output.metadata.get("image/png", {}), data.get("text/plain", "")
            image = parsed(f'<img src="{self.root}{path}">').img
            image.attrs |= {key: about[key] for key in ("alt", "width") if key in about}
            if about.get("alt") and re.fullmatch(rf"\w+: {re.escape(about['alt'])}", text):
                hint = f'<p class="hint">A still picture. To use its controls, {link}.</p>'
                return self._still(str(image)) + hint
            return str(image)
        if others := [kind for kind in data if kind != "text/plain"]:
            self.problems.append("a widget" if WIDGET in data else f"an output of {others[0]}")
            return f"<p>To see this output, {link}.</p>"
        return None

    def _still(self, image: str) -> str:
        """An explorer's picture ends with a line on the Run menu, which site.css cuts off."""
        return f'<span class="still">{image}</span>'

    def _store(self, data: dict[str, str]) -> str:
        """Keep the picture in `data`, and return its path, or "" if there is none."""
        for kind in (kind for kind in _PICTURES if kind in data):
            try:  # an SVG is text in an output, and base64 in an attachment
                content = data[kind].encode() if "<" in data[kind] else base64.b64decode(data[kind])
            except ValueError:
                self.problems.append("a damaged picture")
                continue
            path = f"_pictures/{checksum(content)[:16]}{mimetypes.guess_extension(kind) or ''}"
            self.pictures[path] = content
            return path
        return ""

    def _take_title(self) -> str:
        """The first heading, if it is of the top level or opens the notebook; else the name."""
        for heading in self.select("h1, h2, h3")[:1]:
            opens = heading.parent is self.parts[0]
            if heading.get_text().strip() and (heading.name == "h1" or opens):
                heading.insert_before(parsed("").new_tag("span", id=heading.get("id", "")))
                return heading.extract().get_text().strip()
        return self.name.rpartition("/")[2].removesuffix(".ipynb")
