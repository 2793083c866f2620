"""Sphinx, MyST-NB and Furo make the site, from a scratch folder of notebooks that we wrote."""

import io
import re
import unicodedata
from collections.abc import Collection, Iterator
from html import escape
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook, new_raw_cell

from lecture6._support.pages import render
from lecture6._support.writing import write_whole
from lecture6.course import live
from lecture6.course.site import links, mathjax
from lecture6.course.site.page import HEADING, Page, parsed

_NEEDED = ("sphinx", "myst_nb", "furo", "sphinx-mathjax-offline", "jupyterlite_pyodide_kernel")
_SETTINGS = {
    "extensions": ["myst_nb"],
    "nb_execution_mode": "off",
    "nb_merge_streams": True,
    "smartquotes": False,
    "highlight_language": "none",
    "suppress_warnings": ["myst.header", "misc.highlighting_failure"],
    "html_theme": "furo",
    "pygments_dark_style": "github-dark",
    "html_css_files": ["site.css"],
    "html_js_files": ["site.js", (mathjax.SCRIPT, {"defer": "defer"})],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
}


def require_tools() -> None:
    """Say what to install, if the extra [site] is missing."""
    if not all(map(find_spec, _NEEDED)):
        raise ValueError(
            "publish needs the extra [site]. In lecture6's folder, run `pip install '.[site]'`, "
            "or use `python3 start.py publish`, which installs it."
        )


def site(
    files: dict[str, bytes], title: str, wheel: str, url: str | None
) -> tuple[dict[str, bytes], list[str]]:
    """The site's files by name, and a line for each thing that it could not show."""
    names = sorted((n for n in files if n.endswith(".ipynb")), key=lambda n: (n.split("/")[:-1], n))
    pages: dict[str, Page] = {}
    for name in names:
        taken = [*files, *(f"{page.stem}.html" for page in pages.values())]
        pages[name] = Page(name, files[name], _stem(name, taken))
    decks = [pages.pop(name) for name in names if name.startswith("class/")]
    made, sources, groups = {".nojekyll": b""}, {}, dict[str, list[Page]]()
    for page in pages.values():
        links.mend(page, pages, files)
        bar = render("course/site/run.html", page=page, run=live.link, url=url)
        sources[page.stem] = [*_cells(page.title, [parsed(bar), *page.parts])]
        made |= page.pictures
        folder = page.name.rpartition("/")[0] or "lessons"
        groups.setdefault(folder[0].upper() + folder[1:], []).append(page)
    front = render(
        "course/site/front.html", groups=groups, decks=decks, run=live.link, wheel=wheel, url=url
    )
    contents = "".join(f"/{page.stem}\n" for page in pages.values())
    tree = new_markdown_cell(f"```{{toctree}}\n:hidden:\n:titlesonly:\n\n{contents}```")
    sources["index"] = [*_cells(title, [parsed(front)]), tree]
    made |= _sphinx(sources, title) | _static()
    problems = [
        f"{page.name}: {p}" for page in pages.values() for p in dict.fromkeys(page.problems)
    ]
    problems += [f"{n}: the site has a file of that name" for n in sorted(made.keys() & files)]
    return made, problems


def _stem(name: str, taken: Collection[str]) -> str:
    """A page is named after its notebook, unless Sphinx or another file needs that name."""
    stem = unicodedata.normalize("NFC", name.removesuffix(".ipynb"))
    stem = re.sub(r"[^\w/ &(),.+'-]|\s$", "-", stem)
    while stem.lower() in ("index", "search", "genindex") or f"{stem}.html" in taken:
        stem += "-notebook"
    return stem


def _cells(title: str, parts: list[Any]) -> Iterator[Any]:
    """MyST-NB gets finished HTML, and headings in which nothing is left to interpret."""

    def heading(level: int, html: str) -> Any:
        text = re.sub(r"[][\\`*_{}#\n]", lambda sign: f"&#{ord(sign[0])};", html)
        return new_markdown_cell(f"{'#' * level} {text}")

    def raw(html: str) -> Any:
        return new_raw_cell(html, metadata={"format": "text/html"})

    yield heading(1, escape(title))
    for part in parts:
        if isinstance(part, dict):
            yield part
            continue
        for table in part("table"):
            table["class"] = ["docutils"]
            table.wrap(part.new_tag("div", attrs={"class": "table-wrapper"}))
        prose = ""
        for tag in [*part.contents, None]:
            if tag is not None and not HEADING.match(tag.name or ""):
                prose += tag.decode() if tag.name else tag.output_ready()
                continue
            if prose.strip():
                yield raw(f'<div class="prose">{prose}</div>')
            if tag is not None:
                yield raw(f'<span id="{escape(tag["id"])}"></span>')
                yield heading(max(2, int(tag.name[1])), tag.decode_contents())
            prose = ""


def _sphinx(sources: dict[str, list[Any]], title: str) -> dict[str, bytes]:
    from sphinx.application import Sphinx
    from sphinx.util.docutils import docutils_namespace

    language = {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    with TemporaryDirectory() as scratch, docutils_namespace():
        source, built, cache = (Path(scratch, name) for name in ("source", "built", "cache"))
        for stem, cells in sources.items():
            notebook = nbformat.writes(new_notebook(cells=cells, metadata=language))
            write_whole(source / f"{stem}.ipynb", notebook.encode())
        settings = _SETTINGS | {"project": escape(title), "html_title": escape(title)}
        Sphinx(source, None, built, cache, "html", settings, None, io.StringIO()).build()
        paths = [p for p in built.rglob("*") if p.is_file() and p.suffix not in (".map", ".inv")]
        return {path.relative_to(built).as_posix(): path.read_bytes() for path in sorted(paths)}


def _static() -> dict[str, bytes]:
    ours = {name: Path(__file__).with_name(name) for name in ("site.css", "site.js")}
    return {f"_static/{name}": path.read_bytes() for name, path in (mathjax.files() | ours).items()}
