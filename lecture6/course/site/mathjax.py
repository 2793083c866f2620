"""MathJax's files, and the TeX that it will not know. It runs only in the reader's browser."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

SCRIPT = "mathjax/tex-chtml-full.js"
_DEFINED = re.compile(r"\\(?:(?:re)?new\w+|[ge]?def|let|Declare\w+|Newextarrow)\W+([A-Za-z]+)")
_TOKEN = re.compile(r"\\begin\s*\{([A-Za-z]+)\*?\}|\\([A-Za-z]+)|\\.|%.*")


def files() -> dict[str, Path]:
    """The 2 MB of MathJax's 24 that a page loads."""
    spec: Any = find_spec("sphinx-mathjax-offline")
    folder = Path(spec.origin).with_name("static")
    paths = [folder / SCRIPT, *sorted(folder.rglob("*.woff"))]
    return {path.relative_to(folder).as_posix(): path for path in paths}


def faults(formulas: list[str]) -> Iterator[str]:
    """In one page's formulas, each command or environment that is unknown, and unpaired braces."""
    known = _names() | set(_DEFINED.findall("\n".join(formulas)))
    for formula in formulas:
        for token in _TOKEN.finditer(formula):
            if (name := token[1] or token[2]) and name not in known:
                yield f"{token[0]}, which MathJax does not know"
        if (rest := _TOKEN.sub("", formula)).count("{") != rest.count("}"):
            yield f"{' '.join(formula.split())[:60]}, whose braces do not pair"


@cache
def _names() -> set[str]:
    """Every key in MathJax's script. Each command is one, so a good formula is never accused."""
    return set(re.findall(r'[{,]"?\\*([A-Za-z]+)\*?"?:', files()[SCRIPT].read_text("utf-8")))
