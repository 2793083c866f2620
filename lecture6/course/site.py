"""A course's notebooks as plain web pages, which need no kernel and nothing from elsewhere."""

import html
import posixpath
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import nbformat
from jinja2 import pass_context
from latex2mathml.converter import convert
from markupsafe import Markup
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter

_PAGE = Markup(
    '<!doctype html><html lang="en"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<title>{title}</title><link rel="icon" href="data:,">'
    '<link rel="stylesheet" href="{root}site.css"></head><body>'
    '<nav><a href="{root}index.html">Contents</a> <a href="{root}course.zip">Download it all</a>'
    "</nav><main>{body}</main></body></html>"
)
_INDEX = Markup(
    "<h1>{title}</h1><p>Read the lessons here, with still pictures, or run them to make "
    "everything move.</p><ul class='contents'>{items}</ul><h2>Run the course</h2>"
    "<p>You need Python 3.11 or later. On Windows, type <code>py</code> for <code>python3</code>, "
    "and <code>course-python\\Scripts\\</code> for <code>course-python/bin/</code>. {download}</p>"
    "<pre>python3 -m venv course-python\n"
    'course-python/bin/pip install "{install}"\n'
    'course-python/bin/lecture6 lab my-course --from "{url}course.zip"</pre>'
    "<p>From then on, <code>course-python/bin/lecture6 lab my-course</code> opens your copy and "
    "brings in corrections. Your own work is never overwritten.</p>{hosted}"
)
_DOWNLOAD = Markup(
    'First download <a href="course.zip">the course</a> and <a href="{}">the package</a>, and open '
    "a terminal in their folder. When the course is corrected, download it again to the same place."
)
_HOSTED = Markup(
    "<h2>With nothing installed</h2><p>Download a lesson's <i>notebook</i> from the list above, "
    "upload it to Colab or another hosted Jupyter, and run all of its cells.</p>"
)


def pages(files: dict[str, bytes], wheel: str, url: str | None) -> dict[str, bytes]:
    """A page for each notebook, an index and a style sheet, by file name."""
    exporter = HTMLExporter(
        template_name="basic",
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        filters={"markdown2html": _markdown},
    )
    made, items = {}, []
    for name in sorted((n for n in files if n.endswith(".ipynb")), key=lambda n: ("/" in n, n)):
        notebook = nbformat.reads(files[name].decode(), as_version=4)
        _unlink_missing(notebook, name, files)
        page, title = name.removesuffix("ipynb") + "html", _title(notebook) or name
        body = Markup(exporter.from_notebook_node(notebook)[0])
        made[page] = _PAGE.format(title=title, root="../" * name.count("/"), body=body)
        link = Markup('<a href="{}">{}</a>').format(quote(page), title)
        if url:
            link += Markup(' <a href="hosted/{}" download>notebook</a>').format(quote(name))
        items.append(Markup("<li>{}</li>").format(link))
    title = "From the sigmoid to a neural language model"
    index = _INDEX.format(
        title=title,
        items=Markup().join(items),
        url=url or "",
        install=f"lecture6[lab] @ {url}{wheel}" if url else f"./{wheel}[lab]",
        download="" if url else _DOWNLOAD.format(wheel),
        hosted=_HOSTED if url else "",
    )
    made["index.html"] = _PAGE.format(title=title, root="", body=index)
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
        return _mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return _mathml(body, "block")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        if "://" not in url:
            url = re.sub(r"\.ipynb(?=#|$)", ".html", url)
        return super().link(text, url, title)


def _mathml(latex: str, display: str) -> str:
    try:
        return convert(latex, display=display)
    except Exception:  # latex2mathml's errors share no base class; the source still reads
        return f"<code>{html.escape(latex)}</code>"


@pass_context
def _markdown(context: Any, source: str) -> str:
    attachments = context.get("cell", {}).get("attachments", {})
    renderer = _Renderer(escape=False, exclude_anchor_links=True, attachments=attachments)
    return MarkdownWithMath(renderer=renderer).render(source)


def _title(notebook: Any) -> str:
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^#+ (.*)", text, re.M)
    return heading[1] if heading else ""
