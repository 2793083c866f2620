"""The words round a picture. They are HTML, in which any plain string is escaped."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from lecture6.explore.stage.theme import SYMBOLS


class Caption(NamedTuple):
    """What `draw` returns."""

    formula: str  # under the picture, with the current numbers in it
    description: str  # the picture in plain words, for screen readers and saved notebooks
    note: str = ""  # in plain text: what happened, when that needs saying
    panel: str = ""  # beside the picture, if the explorer's `size` leaves room


def html(template: str, *values: Any, **named: Any) -> Markup:
    """`str.format` for HTML: the template is trusted, and the values are escaped."""
    return Markup(template).format(*values, **named)


def number(value: float, places: int = 2) -> str:
    """A number with a true minus sign, and in powers of ten once it would be too long."""
    text = f"{value:z,.{places}f}" if abs(value) < 1e9 else f"{value:.1e}"
    return text.replace("-", "−").replace("inf", "∞")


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
    return html('<b style="color:{}">{}</b>', SYMBOLS[name], shown)


def fraction(top: Any, bottom: Any) -> Markup:
    """One thing over another."""
    return html('<span class="l6-fraction"><span>{}</span><span>{}</span></span>', top, bottom)


def lines(*parts: Any) -> Markup:
    """One line under another."""
    return Markup("<br>").join(parts)


def table(heads: Sequence[Any], rows: Iterable[Sequence[Any]], lit: int | None = None) -> Markup:
    """A table, with row number `lit` marked. With no heads it has no head row."""
    head = Markup().join(html('<th scope="col">{}</th>', cell) for cell in heads)
    body = Markup().join(
        html(
            '<tr class="l6-lit" aria-current="true">{}</tr>' if place == lit else "<tr>{}</tr>",
            Markup().join(html("<td>{}</td>", cell) for cell in row),
        )
        for place, row in enumerate(rows)
    )
    return html("<table>{}{}</table>", html("<tr>{}</tr>", head) if heads else "", body)


def short(text: str, width: int = 24) -> str:
    """Text on one line of at most `width` characters, with … where it was cut."""
    text = " ".join(text[: 4 * width].split())
    return text if len(text) <= width else text[: width - 1] + "…"
