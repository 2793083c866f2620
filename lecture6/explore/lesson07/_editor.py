"""The + and − buttons over the playground's diagram, which change the network."""

from collections.abc import Mapping

from matplotlib.axes import Axes

from lecture6._support.wording import count
from lecture6.authoring import drawing
from lecture6.authoring.theme import SYMBOLS
from lecture6.explore.lesson07._diagram import WIDTH, centres
from lecture6.explore.lesson07._options import INPUTS, LAYERS, MORE_INPUTS, MOST_UNITS

_LAYER_ROW, _UNIT_ROW = 0.8, 0.22  # heights on the strip, from 0 to 1
_APART = 11  # from a column's centre to each of its buttons, in the diagram's pixels


def prepare(strip: Axes, features: str, layers: Mapping[str, int]) -> None:
    """Head each column with its buttons. `layers` maps controls to their units, if any."""
    strip.set(xlim=(0, WIDTH), ylim=(0, 1))
    strip.set_axis_off()
    sizes = list(layers.values())
    words = count(len(sizes), "hidden layer")
    strip.text(WIDTH / 2, _LAYER_ROW, words, color=SYMBOLS["h"], ha="center", va="center")
    fewer = _as_controls(sizes[:-1]) if sizes else {}
    more = _as_controls([*sizes, 4]) if len(sizes) < len(LAYERS) else {}
    drawing.button(strip, 0.2 * WIDTH, _LAYER_ROW, "−", "Remove the last layer", **fewer)
    drawing.button(strip, 0.8 * WIDTH, _LAYER_ROW, "+", "Add a hidden layer", **more)

    across = centres(len(layers) + 2)
    _input_buttons(strip, across[0], features)
    for number, (x, (name, units)) in enumerate(zip(across[1:], layers.items(), strict=False), 1):
        fewer, more = {name: units - 1}, {name: units + 1} if units < MOST_UNITS else {}
        which = f"layer {number}"
        drawing.button(strip, x - _APART, _UNIT_ROW, "−", f"Remove a unit from {which}", **fewer)
        drawing.button(strip, x + _APART, _UNIT_ROW, "+", f"Add a unit to {which}", **more)


def _input_buttons(strip: Axes, x: float, features: str) -> None:
    now = len(INPUTS[features])
    fewer = [{}, *({"features": name} for name in MORE_INPUTS if len(INPUTS[name]) < now)]
    more = [*({"features": name} for name in MORE_INPUTS if len(INPUTS[name]) > now), {}]
    drawing.button(strip, x - _APART, _UNIT_ROW, "−", "Fewer features", **fewer[-1])
    drawing.button(strip, x + _APART, _UNIT_ROW, "+", "More features", **more[0])


def _as_controls(sizes: list[int]) -> dict[str, int]:
    return dict.fromkeys(LAYERS, 0) | dict(zip(LAYERS, sizes, strict=False))
