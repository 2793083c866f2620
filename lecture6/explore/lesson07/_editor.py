"""The + and − buttons over the playground's diagram, which change the network."""

from collections.abc import Mapping

from matplotlib.axes import Axes

from lecture6._support.wording import count
from lecture6.authoring import drawing
from lecture6.authoring.caption import raised
from lecture6.authoring.theme import SYMBOLS
from lecture6.explore.lesson07._diagram import WIDTH, centres
from lecture6.explore.lesson07._options import INPUTS, LAYERS, MORE_INPUTS, MOST_UNITS

_LAYER_ROW, _UNIT_ROW, _NAME_ROW = 0.82, 0.42, 0.09  # heights on the strip, from 0 to 1
_APART = 10  # from a column's centre to each of its buttons, in the diagram's pixels


def prepare(strip: Axes, features: str, layers: Mapping[str, int]) -> None:
    """Head each column with its name and buttons. `layers` maps controls to their units, if any."""
    strip.set(xlim=(0, WIDTH), ylim=(0, 1))
    strip.set_axis_off()
    across = centres(len(layers) + 2)
    heads = ["x", *(f"h{raised(i + 1)}" for i in range(len(layers))), "ŷ"]
    for x, head in zip(across, heads, strict=True):
        colour = SYMBOLS[head[0].replace("ŷ", "p")]
        strip.text(x, _NAME_ROW, head, color=colour, ha="center", va="center")
    _input_buttons(strip, across[0], features)
    for number, (x, (name, units)) in enumerate(zip(across[1:], layers.items(), strict=False), 1):
        fewer = f"Remove a unit from layer {number}"
        drawing.button(strip, x - _APART, _UNIT_ROW, "−", fewer, **{name: units - 1})
        if units < MOST_UNITS:
            more = f"Add a unit to layer {number}"
            drawing.button(strip, x + _APART, _UNIT_ROW, "+", more, **{name: units + 1})
    _layer_buttons(strip, list(layers.values()))


def _input_buttons(strip: Axes, x: float, features: str) -> None:
    now = len(INPUTS[features])
    if fewer := [name for name in MORE_INPUTS if len(INPUTS[name]) < now]:
        drawing.button(strip, x - _APART, _UNIT_ROW, "−", "Fewer features", features=fewer[-1])
    if more := [name for name in MORE_INPUTS if len(INPUTS[name]) > now]:
        drawing.button(strip, x + _APART, _UNIT_ROW, "+", "More features", features=more[0])


def _layer_buttons(strip: Axes, sizes: list[int]) -> None:
    words = count(len(sizes), "hidden layer")
    strip.text(WIDTH / 2, _LAYER_ROW, words, color=SYMBOLS["h"], ha="center", va="center")
    if sizes:
        fewer = _as_controls(sizes[:-1])
        drawing.button(strip, 0.22 * WIDTH, _LAYER_ROW, "−", "Remove the last layer", **fewer)
    if len(sizes) < len(LAYERS):
        more = _as_controls([*sizes, 4])
        drawing.button(strip, 0.78 * WIDTH, _LAYER_ROW, "+", "Add a hidden layer", **more)


def _as_controls(sizes: list[int]) -> dict[str, int]:
    return dict.fromkeys(LAYERS, 0) | dict(zip(LAYERS, sizes, strict=False))
