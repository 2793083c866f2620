"""One look for every explorer. Colours suit colour-blind readers, and are never the only cue."""

from contextlib import suppress
from functools import cache
from typing import Any

from matplotlib import RcParams, font_manager
from matplotlib.rcsetup import cycler

__all__ = ["CLASS_COLOURS", "CLASS_MARKERS", "FAINT", "GREY", "INK", "LIT", "SYMBOLS"]

INK, GREY, FAINT = "#1a1a1a", "#666666", "#d9d9d9"
LIT = "#fff3c4"  # behind whatever is marked

# A symbol has one colour in its formula, its control and its plot. All are dark enough for text.
SYMBOLS = {
    "x": "#00704f",
    "w": "#5b3fa8",
    "b": "#9c4a00",
    "z": "#8a2f7a",
    "p": "#005a9c",
    "y": INK,
    "h": "#7a4b3a",
    "loss": "#b3134b",
    "gradient": "#006b75",
    "rate": "#6b5f00",
}

# Okabe and Ito's palette. Each class has a marker as well as a colour.
CLASS_COLOURS = ("#e69f00", "#0072b2", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#555555")
CLASS_MARKERS = ("v", "o", "s", "D", "P", "^", "X")

LARGE = 1.2  # how much "Large type" enlarges type and lines against the picture

_OTHER_SCRIPTS = (
    "Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Hiragino Sans GB", "WenQuanYi Zen Hei",
    "Noto Sans Devanagari", "Noto Sans Thai", "Noto Sans Bengali", "Noto Sans Tamil",
    "Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic", "Nirmala UI",
)  # fmt: skip


@cache
def style() -> dict[Any, Any]:
    """matplotlib's settings while an explorer draws. The reader's own plots are left alone."""
    # matplotlib lists the computer's fonts only once, so it misses any that are installed later.
    listed = {font.fname for font in font_manager.fontManager.ttflist}
    for file in set(font_manager.findSystemFonts()) - listed:
        with suppress(OSError, RuntimeError, ValueError):  # it cannot read every kind
            font_manager.fontManager.addfont(file)
    installed = set(font_manager.get_font_names())
    settings = {
        "font.family": ["DejaVu Sans", *(font for font in _OTHER_SCRIPTS if font in installed)],
        "font.size": 10.5,
        "text.parse_math": False,  # a typed $ is a dollar sign
        "text.usetex": False,
        "text.color": INK,
        "figure.facecolor": "white",
        "axes.facecolor": "white",
        "axes.titlesize": "medium",
        "axes.titleweight": "bold",
        "axes.labelcolor": INK,
        "axes.edgecolor": GREY,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=[INK]),
        "axes.formatter.useoffset": False,
        "xtick.color": INK,
        "ytick.color": INK,
        "xtick.labelsize": 9.5,
        "ytick.labelsize": 9.5,
        "lines.linewidth": 2.4,
        "legend.frameon": False,
        "legend.fontsize": 9.5,
        "savefig.bbox": None,
    }
    return dict(RcParams(settings))  # which checks them, and puts them in matplotlib's own form
