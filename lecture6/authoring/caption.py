"""What an explorer's formula and panel are written with."""

from lecture6.explore.stage.caption import (
    Caption,
    exact,
    figures,
    fraction,
    html,
    lines,
    number,
    raised,
    scientific,
    short,
    symbol,
    table,
)

__all__ = [
    "Caption", "exact", "figures", "fraction", "html", "lines", "number", "raised", "scientific",
    "short", "symbol", "table",
]  # fmt: skip
