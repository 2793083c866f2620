"""The words round a picture. They are HTML, in which any plain string is escaped."""

from collections.abc import Iterable, Sequence
from string import Formatter
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from lecture6.explore.stage.theme import SYMBOLS

__all__ = [
    "Caption", "beside", "exact", "figures", "fraction", "html", "lines", "listed", "number",
    "raised", "scientific", "short", "symbol", "table",
]  # fmt: skip


class Caption(NamedTuple):
    """What `draw` returns."""

    formula: str  # under the picture, with the current numbers in it
    description: str  # the picture in plain words, for screen readers and saved notebooks
    note: str = ""  # in plain text: what happened, when that needs saying
    panel: str = ""  # beside the picture, if the explorer's `size` leaves room


class _Html(Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        name, _, places = spec.partition(".")
        if name in SYMBOLS and (places or "2").isdigit():
            return symbol(name, value, int(places or "2"))
        return escape(format(value, spec) if spec else value)


def html(template: str, *values: Any, **named: Any) -> Markup:
    """`str.format` for HTML: the template is trusted, and the values are escaped.

    A format may name a symbol: {:w} is `symbol("w", value)`, and {:w.3} has three decimal places.
    """
    return Markup(_Html().format(template, *values, **named))


def number(value: float, places: int = 2) -> str:
    """A number with a true minus sign, and in powers of ten once it would be too long."""
    text = f"{value:z,.{places}f}" if abs(value) < 1e9 else f"{value:.1e}"
    return text.replace("-", "−").replace("inf", "∞")


def listed(values: Iterable[float], places: int = 2) -> str:
    """Numbers with commas between them."""
    return ", ".join(number(value, places) for value in values)


def exact(value: float, places: int = 2) -> str:
    """A number to `places` decimal places, or up to six if a reader needs them to check a sum."""
    while places < 6 and abs(round(value, places) - value) > 1e-9:
        places += 1
    return number(value, places)


def figures(value: float) -> str:
    """Five significant figures, in powers of ten if need be."""
    return f"{value:.5g}".replace("-", "−")


def scientific(value: float, places: int = 1) -> Markup:
    """A few digits and a power of ten, as in 1.5 × 10⁻⁷."""
    digits, power = f"{value:.{places}e}".split("e")
    return html("{} × 10<sup>{}</sup>", digits, number(int(power), 0))


def raised(value: Any) -> str:
    """Plain text with its digits as superscripts, for a label: raised("W1") is W¹."""
    return str(value).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def symbol(name: str, shown: str | float | None = None, places: int = 2) -> Markup:
    """A symbol, or a value of it, in that symbol's colour: symbol("w"), symbol("w", -1.5)."""
    if not isinstance(shown, str):
        shown = name if shown is None else number(shown, places)
    return Markup(f'<b style="color:{SYMBOLS[name]}">{escape(shown)}</b>')


def fraction(top: Any, bottom: Any) -> Markup:
    """One thing over another."""
    return html('<span class="l6-fraction"><span>{}</span><span>{}</span></span>', top, bottom)


def lines(*parts: Any) -> Markup:
    """One line under another."""
    return Markup("<br>").join(parts)


def beside(*parts: Any) -> Markup:
    """Several things on one line, with a wide space between them."""
    return Markup(" &emsp; ").join(parts)


def table(heads: Sequence[Any], rows: Iterable[Sequence[Any]], lit: int | None = None) -> Markup:
    """A table, with row number `lit` marked. With no heads it has no head row."""
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in heads)
    body = f"<tr>{head}</tr>" if heads else ""
    for place, row in enumerate(rows):
        body += '<tr class="l6-lit" aria-current="true">' if place == lit else "<tr>"
        body += "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>"
    return Markup(f"<table>{body}</table>")


def short(text: str, width: int = 24) -> str:
    """Text on one line of at most `width` characters, with … where it was cut."""
    text = " ".join(text[: 4 * width].split())
    return text if len(text) <= width else text[: width - 1] + "…"
