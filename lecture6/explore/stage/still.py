"""An explorer as one still picture, with its formula, panel and note."""

import io
import re

from markupsafe import escape
from matplotlib import rc_context
from matplotlib.text import Text
from PIL import Image, ImageDraw

from lecture6.explore.stage.caption import Caption, html
from lecture6.explore.stage.lettering import characters
from lecture6.explore.stage.picture import Picture, encoded, themed
from lecture6.explore.stage.printed_caption import Box, Style, Word, font, typeset
from lecture6.explore.stage.theme import GREY

WIDTH, MARGIN, TYPE = 800, 8, 13  # in pixels, at the size at which a notebook stores it
TALLEST_PANEL = 480  # the rest of a panel that scrolls is left out


def image(picture: Picture, caption: Caption, scale: int = 1, hint: str = "") -> Image.Image:
    """The still picture, `scale` times the usual size, with `hint` at its foot."""
    words = _words(picture.size, caption, scale, hint)
    sheet = Image.new("RGB", (round(words.width), round(words.below)), "white")
    sheet.paste(picture.image(scale * picture.size[0]))
    pen = ImageDraw.Draw(sheet)
    for x, y, mark in words.marks:
        if isinstance(mark, Word):
            pen.text((round(x), round(y)), mark.text, mark.style.colour, font(mark), anchor="ls")
        else:
            pen.rectangle((x, y, x + mark.width, y + max(mark.height - 1, 0)), mark.colour)
    return sheet


def file(picture: Picture, caption: Caption, kind: str) -> bytes:
    """The still picture as a "png" file of twice the size, or as an "svg" file."""
    if kind == "svg":
        return _svg(picture, caption).encode()
    return encoded(image(picture, caption, 2, font_advice(picture, caption)))


def font_advice(picture: Picture, caption: Caption) -> str:
    """What to install, if a PNG file would show some letter as a box."""
    labels = [text.get_text() for text in picture.figure.findobj(Text)]
    letters = set(filter(str.isalpha, "".join([*labels, *caption])))
    with themed():
        if all(c in characters(str(font(Word(c, Style(TYPE))).path)) for c in letters):
            return ""
    return (
        "Python has no font for some of these letters. Install the Noto fonts (on Debian or "
        "Ubuntu, fonts-noto-core and fonts-noto-cjk) and restart the kernel, or save as SVG."
    )


def _words(size: tuple[int, int], caption: Caption, scale: int, hint: str = "") -> Box:
    """Everything but the picture, placed round it."""
    width, margin, type_size = scale * WIDTH, scale * MARGIN, scale * TYPE
    sheet = Box(width, below=scale * size[1])
    left = scale * size[0] if size[0] < WIDTH else 0
    under = (
        (escape(caption.formula), 1.1),
        (escape(caption.note), 1),
        (html('<span style="color:{}">{}</span>', GREY, hint), 0.9),
    )
    with themed():
        panel = typeset(escape(caption.panel), type_size, width - left - 2 * margin)
        if panel.below > (limit := scale * TALLEST_PANEL):
            panel = Box(panel.width, 0, limit, [mark for mark in panel.marks if mark[1] < limit])
            panel.add(typeset("…", type_size, width), 0, limit)
        sheet.add(panel, left + margin, margin / 2 if left else sheet.below)
        for text, enlarged in under:
            lines = typeset(text, enlarged * type_size, width - 2 * margin, centred=True)
            sheet.add(lines, margin, sheet.below + margin / 2 * bool(lines.marks))
    sheet.below += margin
    return sheet


def _svg(picture: Picture, caption: Caption) -> str:
    drawn = io.StringIO()
    # As outlines, letters that we have no font for would be boxes. As text, the viewer draws them.
    with (
        themed(),
        rc_context({"svg.fonttype": "none" if font_advice(picture, caption) else "path"}),
    ):
        picture.figure.savefig(drawn, format="svg")
    # matplotlib's own drawing goes inside ours, at the size that the words were placed for.
    size = 'width="{}" height="{}"'.format(*(2 * side for side in picture.size))
    inner = drawn.getvalue()[drawn.getvalue().index("<svg") :]
    parts = [re.sub(r'width="\S+" height="\S+"', size, inner, count=1)]
    words = _words(picture.size, caption, 2)
    for x, y, mark in words.marks:
        place = f'x="{x:.1f}" y="{y:.1f}"'
        if isinstance(mark, Word):
            style = mark.style
            family = "DejaVu Sans Mono, monospace" if style.code else "DejaVu Sans, sans-serif"
            slant, weight = "italic " if style.italic else "", "bold " if style.bold else ""
            look = f'style="font: {slant}{weight}{style.size:.0f}px {family}" fill="{style.colour}"'
            parts.append(f"<text {look} {place}>{escape(mark.text)}</text>")
        else:
            sides = f'width="{mark.width:.1f}" height="{mark.height:.1f}"'
            parts.append(f'<rect {sides} fill="{mark.colour}" {place}/>')
    width, height = round(words.width), round(words.below)
    body = re.sub(r"[\x00-\x08\x0b-\x1f]", "", "\n".join(parts))  # XML cannot hold these
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{width / 2}" height="{height / 2}" viewBox="0 0 {width} {height}">\n'
        f'<rect width="100%" height="100%" fill="white"/>\n{body}\n</svg>\n'
    )
