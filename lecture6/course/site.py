"""A course's notebooks as plain web pages, which need no kernel and nothing from elsewhere."""

import posixpath
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from jinja2 import pass_context
from markupsafe import Markup
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter

from lecture6._support.pages import render
from lecture6.exercises.typeset import typeset


def pages(files: dict[str, bytes], wheel: str, url: str | None) -> dict[str, bytes]:
    """A page for each notebook, an index and a style sheet, by file name."""
    exporter = HTMLExporter(
        template_name="basic",
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        filters={"markdown2html": _markdown},
    )
    made, lessons = {}, []
    for name in sorted((n for n in files if n.endswith(".ipynb")), key=lambda n: ("/" in n, n)):
        notebook = nbformat.reads(files[name].decode("utf-8-sig"), as_version=4)
        _unlink_missing(notebook, name, files)
        page, title = name.removesuffix("ipynb") + "html", _title(notebook) or name
        body = Markup(exporter.from_notebook_node(notebook)[0])
        root = "../" * name.count("/")
        made[page] = render("course/site_page.html", title=title, root=root, lesson=body)
        lessons.append((name, page, title))
    made["index.html"] = render(
        "course/site_index.html", lessons=lessons, wheel=wheel, url=url or "", root=""
    )
    style = Path(__file__).with_name("site.css").read_text("utf-8")
    made["site.css"] = Markup(style + HtmlFormatter(style="xcode").get_style_defs(".highlight"))
    return {name: text.encode() for name, text in made.items()}


def _unlink_missing(notebook: Any, name: str, files: dict[str, bytes]) -> None:
    """Leave plain words where a link led to a notebook that has been cut from the course."""

    def kept(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(link[2])))
        return link[0] if target in files else link[1]

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"\[([^][]*)\]\(([^():#]+\.ipynb)[^()]*\)", kept, cell.source)


class _Renderer(IPythonRenderer):
    """Mathematics as MathML, which browsers typeset themselves, and links to pages."""

    def inline_math(self, body: str) -> str:
        return str(typeset(f"${body.strip()}$"))

    def block_math(self, body: str) -> str:
        return self.inline_math(body).replace("<math ", '<math display="block" ', 1)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        if "://" not in url:
            url = re.sub(r"\.ipynb(?=#|$)", ".html", url)
        return super().link(text, url, title)


@pass_context
def _markdown(context: Any, source: str) -> str:
    attachments = context.get("cell", {}).get("attachments", {})
    renderer = _Renderer(escape=False, exclude_anchor_links=True, attachments=attachments)
    return MarkdownWithMath(renderer=renderer).render(source)


def _title(notebook: Any) -> str:
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^#+ (.*)", text, re.M)
    return heading[1] if heading else ""
