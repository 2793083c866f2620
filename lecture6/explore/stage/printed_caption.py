"""Laying out a caption's HTML without a browser, for stored and saved pictures.

It knows what captions use: colour, bold, italics, scripts, fractions, paragraphs and tables.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder

import numpy as np
from matplotlib import font_manager
from PIL import ImageFont

from lecture6.explore.stage import theme
from lecture6.explore.stage.lettering import characters

_BLOCKS = {"div", "p", "pre", "li", "ul", "ol", "details", "summary", "h3", "h4"}
_EMPTY = {"br", "hr", "img", "wbr"}
# A line may break at a space, after a Chinese or Japanese character, or inside a very long word.
_WORD = re.compile(r"[ \t\r\n]|[\u3000-\u9fff]|[^ \t\r\n\u3000-\u9fff]{1,24}")


@dataclass(frozen=True)
class Style:
    size: float
    colour: str = theme.INK
    background: str = ""
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    code: bool = False
    rise: float = 0


class Word(NamedTuple):
    text: str
    style: Style


class Rectangle(NamedTuple):
    width: float
    height: float
    colour: str


@dataclass
class Box:
    """Words and rectangles, placed from the left end of a baseline; y runs downwards."""

    width: float = 0
    above: float = 0
    below: float = 0
    marks: list[tuple[float, float, Word | Rectangle]] = field(default_factory=list)

    def add(self, other: "Box", x: float, y: float) -> None:
        self.marks += [(x + dx, y + dy, mark) for dx, dy, mark in other.marks]
        self.width = max(self.width, x + other.width)
        self.above, self.below = max(self.above, other.above - y), max(self.below, other.below + y)


def typeset(html: str, size: float, width: float, centred: bool = False) -> Box:
    """The HTML in type of this size, in lines of this width, hanging from y = 0."""
    parser = _Parser()
    parser.feed(html)
    parser.close()
    return _lines(parser.root, Style(size), width, centred)


@lru_cache(4096)
def font(word: Word) -> ImageFont.FreeTypeFont:
    """The first of the theme's fonts that has all of the word's characters."""
    style = word.style
    families = ["DejaVu Sans Mono"] * style.code + theme.style()["font.family"]
    files = [_font_file(family, style.bold, style.italic) for family in families]
    file = next((file for file in files if characters(file).issuperset(word.text)), files[0])
    return _sized(file, round(style.size))


@cache
def _font_file(family: str, bold: bool, italic: bool) -> str:
    wanted = font_manager.FontProperties(
        family=[family],
        style="oblique" if italic else "normal",
        weight="bold" if bold else "normal",
    )
    return font_manager.findfont(wanted)


@cache
def _sized(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(file), size)


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._tree, self._open = TreeBuilder(), ["div"]
        self.root = self._tree.start("div", {})

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._tree.start(tag, {name: value or "" for name, value in attrs})
        self._open.append(tag)
        if tag in _EMPTY:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._open[-1] and len(self._open) > 1:
            self._tree.end(self._open.pop())

    def handle_data(self, data: str) -> None:
        self._tree.data(data)

    def close(self) -> None:
        super().close()
        while self._open:
            self._tree.end(self._open.pop())


def _styled(node: Element, style: Style) -> Style:
    css = node.get("style", "")
    colours = dict(re.findall(r"(?<![\w-])(color|background)[\w-]*: *(#[0-9a-fA-F]{3,6})\b", css))
    style = replace(
        style,
        colour=colours.get("color", style.colour),
        background=colours.get("background", theme.LIT if node.tag == "mark" else style.background),
        bold=style.bold or node.tag in ("b", "strong", "th", "h3", "h4"),
        italic=style.italic or node.tag in ("i", "em"),
        underlined=style.underlined or node.tag == "u",
        code=style.code or node.tag in ("pre", "code") or "monospace" in css,
    )
    if rise := {"sup": 0.38, "sub": -0.2}.get(node.tag):
        style = replace(style, size=0.75 * style.size, rise=style.rise + rise * style.size)
    return style


def _pieces(node: Element, style: Style, width: float) -> Iterator[Box | str]:
    """The node's content as boxes, between which " " is a space and "\\n" ends a line."""
    yield from _words(node.text, style)
    for child in node:
        inner = _styled(child, style)
        if node.tag == "details" and "open" not in node.attrib and child.tag != "summary":
            break
        if "l6-fraction" in child.get("class", ""):
            yield _fraction(child, inner, width)
        elif child.tag == "table":
            yield from ("\n", _table(child, inner, width), "\n")
        elif child.tag in _BLOCKS:
            block = _shaded(child, _lines(child, inner, width), width)
            block.below += style.size / 3 * (child.tag == "p")
            yield from ("\n", block, "\n")
        elif child.tag == "br":
            yield from (Box(0, style.size / 2), "\n")
        else:
            yield from _pieces(child, inner, width)
        yield from _words(child.tail, style)


def _words(text: str | None, style: Style) -> Iterator[Box | str]:
    for piece in _WORD.findall(text or ""):
        if piece in " \t\r\n" and not style.code:
            yield " "
        elif piece == "\n":
            yield from (Box(0, style.size), "\n")
        else:
            word, size = Word(piece, style), style.size
            box = Box(font(word).getlength(piece), size + style.rise, 0.35 * size - style.rise)
            if style.background:
                box.marks.append((0, -size, Rectangle(box.width, 1.3 * size, style.background)))
            if style.underlined:
                box.marks.append((0, size / 6, Rectangle(box.width, size / 14, style.colour)))
            box.marks.append((0, -style.rise, word))
            yield box


def _lines(node: Element, style: Style, width: float, centred: bool = False) -> Box:
    lines, gap = [Box()], 0.0
    for piece in _pieces(node, style, width):
        if isinstance(piece, Box):
            if lines[-1].width and lines[-1].width + gap + piece.width > width + 0.01:
                lines.append(Box())
            lines[-1].add(piece, lines[-1].width and lines[-1].width + gap, 0)
        elif piece == "\n":
            lines.append(Box())
        gap = 0.32 * style.size if piece == " " else 0
    block = Box()
    for line in lines:
        block.add(line, (width - line.width) / 2 if centred else 0, block.below + line.above)
    return block


def _fraction(node: Element, style: Style, width: float) -> Box:
    top, bottom = (_lines(part, style, width) for part in node)
    bar, across = -0.32 * style.size, max(top.width, bottom.width)
    box = Box(across, marks=[(0, bar, Rectangle(across, style.size / 14, style.colour))])
    box.add(top, (across - top.width) / 2, bar - top.below)
    box.add(bottom, (across - bottom.width) / 2, bar + style.size / 10)
    return box


def _table(node: Element, style: Style, width: float) -> Box:
    rows, gap = list(node.iter("tr")), 0.6 * style.size
    columns = max(map(len, rows), default=0)

    def cell(node: Element, room: float) -> Box:
        return _lines(node, _styled(node, style), room)

    # As in a browser, each column gets its longest word, and then a share of what is left.
    least, most = np.zeros((2, columns))
    for row in rows:
        for k, one in enumerate(row if len(row) == columns else []):
            least[k] = max(least[k], cell(one, 0).width + gap)
            most[k] = max(most[k], cell(one, width).width + gap)
    wanted = most - least if most.sum() > width else most
    widths = least + max(width - least.sum(), 0) * wanted / (wanted.sum() or 1)
    widths = widths if most.sum() > width else most * width / (most.sum() or 1)
    table = Box()
    for row in rows:
        line = Box()
        for k, one in enumerate(row):
            room = widths[k : k + int(one.get("colspan", 1))].sum() - gap
            line.add(cell(one, room), widths[:k].sum() + gap / 2, style.size / 10)
        if row.find("th") is not None:
            line.marks.append((0, line.below, Rectangle(width, style.size / 14, theme.GREY)))
        table.add(_shaded(row, line, width), 0, table.below)
    return table


def _shaded(node: Element, box: Box, width: float) -> Box:
    if "l6-lit" in node.get("class", ""):
        box.marks.insert(0, (0, 0, Rectangle(width, box.below, theme.LIT)))
    return box
