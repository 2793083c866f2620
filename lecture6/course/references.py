"""Which of a course's files a notebook needs: those it links to, imports or names in a string."""

import posixpath
import re
import unicodedata
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from html import unescape
from pathlib import PurePosixPath
from urllib.parse import unquote

from lecture6.course.notebooks import typed_cells

# Patterns, where Python's parser would refuse a cell with a magic or an answer left blank.
_TOKEN = re.compile(r"""(?s)#[^\n]*|(\"{3}|'{3})(.*?)\1|(["'])((?:\\.|[^\\\n])*?)\3""")
_JOINED = re.compile(r"""["']\)? */ *f?["']""")  # as in Path("data") / "reviews.csv"
_JOIN_CALL = re.compile(r"""(?:path\.join|joinpath|Path)\((?:[^()\n]*["'], *f?["'])+""")
_IMPORT = re.compile(r"(?m)(?:^|[;:])[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*\)|[^;\n]+)")
_MAGIC = re.compile(r"(?m)^[ \t]*[%!]\w+ (.*)")
_LINK = re.compile(
    r"""\]\(\s*<([^>\n]+)>|\]\(\s*((?:[^()"\n]|\([^()\n]*\))+)|^ *\[[^]\n]+\]: *(\S+)"""
    r"""|\b(?:src|href) *= *(?:"([^"]+)"|'([^']+)'|([^\s>]+))""",
    re.M,
)


def needs(name: str, content: bytes, names: Collection[str], notebook: str) -> set[str]:
    """Those of `names` that a file refers to. A Python file runs in the folder of `notebook`."""
    folders = dict.fromkeys([*PurePosixPath(name).parents, *PurePosixPath(notebook).parents])
    by_key = {path_key(other): other for other in names}
    found: set[str] = set()
    for path in set(_paths(name, content)):
        nearest_first = (_matches(path, str(folder), by_key, name) for folder in folders)
        found |= {by_key[key] for key in next(filter(None, nearest_first), [])}
    return found


def _paths(name: str, content: bytes) -> Iterator[str]:
    kind = PurePosixPath(name).suffix.lower()
    if kind == ".ipynb":
        for cell_type, text in typed_cells(content):
            yield from _in_code(text) if cell_type == "code" else _links(text)
    elif kind in (".py", ".md", ".html"):
        yield from (_in_code if kind == ".py" else _links)(content.decode("utf-8-sig", "replace"))


def _links(text: str) -> Iterator[str]:
    for link in _LINK.findall(re.sub(r"(?s)<!--.*?-->", "", text)):
        yield unquote(re.split("[#?]", unescape("".join(link)))[0]).strip()


def _in_code(code: str) -> Iterator[str]:
    code = _JOIN_CALL.sub(lambda call: re.sub(r"""["'], *f?["']""", "/", call[0]), code)
    code = _JOINED.sub("/", code)
    for token in _TOKEN.finditer(code):
        text = token[2] or token[4] or ""
        before, after = code[: token.start()][-8:], code[token.end() :][:1]
        # In row["exams"] and {"exams": 1}, the word is no folder's name.
        if "." in text or not (re.search(r"(\w\[|label=|title=?\(?)$", before) or after == ":"):
            yield re.sub(r"\{[^{}]*\}|%[sd]", "*", re.sub(r"\\+", "/", text))
        yield from _links(text)
    bare = _TOKEN.sub("", code)
    for line in _MAGIC.findall(bare):
        yield from (path for word in line.split() for path in (word, f"{word}.py"))
    for package, imported in _IMPORT.findall(bare):
        for module in re.findall(r"([\w.*]+)(?: +as +\w+)?", imported):
            parts = [part for part in f"{package}.{module}".split(".") if part not in ("", "*")]
            for depth in range(1, len(parts) + 1):
                yield from ("/".join(parts[:depth]) + end for end in (".py", "/__init__.py"))


def _matches(path: str, folder: str, keys: Collection[str], name: str) -> list[str]:
    """The file at `path`, or the files in that folder, or those that fit it as a pattern."""
    whole = path_key(posixpath.normpath(posixpath.join(folder, path.removeprefix("*/"))))
    if whole in keys:
        return [whole]
    # ".", ".." and "*.csv" pick nothing out, and "a*" is more likely a regular expression.
    fixed = re.sub(r"\.\w+$", "", path)
    if not re.search(r"[^\W_]", fixed) or path_key(name).startswith(f"{whole}/"):
        return []
    if "*" in path and (fixed != path or "/" in path):
        return [key for key in keys if fnmatchcase(key, whole.replace("**/", "*"))]
    return [key for key in keys if key.startswith(f"{whole}/")]


def path_key(path: str) -> str:
    """A Mac finds a file whatever its capitals, and however its accents are encoded."""
    return unicodedata.normalize("NFC", path).casefold()
