"""Markdown as JupyterLab reads it. MyST's dialect differs, and its directives can read files."""

import re
from html import escape

from mistune import HTMLRenderer
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

_CODE_OR_MATH = re.compile(
    r"(?s)(?P<code>(`+|~~~+).*?\2|\\\$)|\$\$.+?\$\$|\$(?:\\.|(?!\n\n)[^$`\\])+\$"
    r"|\\begin\{([a-z]+\*?)\}.*?\\end\{\3\}"
)


class _Renderer(IPythonRenderer):
    image = HTMLRenderer.image  # nbconvert's own stops at an attachment that it cannot find


def formulas_in(source: str) -> list[str]:
    """Each formula, with its delimiters."""
    return [found[0] for found in _CODE_OR_MATH.finditer(source) if not found["code"]]


def to_html(source: str) -> str:
    """Formulas are set aside meanwhile, so that the |, * and < in them reach MathJax as typed."""
    formulas: dict[str, str] = {}

    def set_aside(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        # In a quotation, each line of a formula begins with the quotation's mark.
        quoted = source[: found.start()].rpartition("\n")[2].lstrip().startswith(">")
        tex = re.sub(r"\n *>", "\n", found[0]) if quoted else found[0]
        formulas[mark := f"@@{len(formulas)}@@"] = escape(tex)
        return mark

    markdown = MarkdownWithMath(_Renderer(escape=False, exclude_anchor_links=True))
    page = markdown.render(_CODE_OR_MATH.sub(set_aside, source))
    return re.sub(r"@@\d+@@", lambda mark: formulas.get(mark[0], mark[0]), page)
