"""What the playground offers: its data, its input features, its presets and its controls."""

import io
from functools import cache
from typing import Any

from PIL import Image, ImageDraw

from lecture6.activations import ACTIVATIONS
from lecture6.authoring import Choice, Setting, Trainer, button
from lecture6.authoring.theme import CLASS_COLOURS, GREY
from lecture6.data.points import cloud

EDGE = 3.3  # the plane is shown from −EDGE to EDGE
POINTS, MOST_CLASSES = 400, 5
OWN = "my points"
CLOUDS = {  # the shape, and the number of classes
    "XOR": ("xor", 2),
    "circles": ("circles", 2),
    "moons": ("moons", 2),
    "spiral": ("spiral", 2),
    "2 blobs": ("blobs", 2),
    "3 blobs": ("blobs", 3),
    "3 rings": ("circles", 3),
    "3 spirals": ("spiral", 3),
}

_PLAIN, _SQUARES, _SINES = ["x1", "x2"], ["x1**2", "x2**2"], ["np.sin(x1)", "np.sin(x2)"]
INPUTS = {
    "x1, x2": _PLAIN,
    "+ squares": _PLAIN + _SQUARES,
    "+ product": [*_PLAIN, "x1*x2"],
    "+ both": [*_PLAIN, *_SQUARES, "x1*x2"],
    "+ sines": _PLAIN + _SINES,
    "all seven": [*_PLAIN, *_SQUARES, "x1*x2", *_SINES],
    "x1 only": ["x1"],
    "x2 only": ["x2"],
}
FEATURE_NAMES = dict(
    zip(INPUTS["all seven"], ["x₁", "x₂", "x₁²", "x₂²", "x₁x₂", "sin x₁", "sin x₂"], strict=True)
)

MORE_INPUTS = ("x1 only", "x1, x2", "+ product", "+ both", "all seven")  # the order for + and −
G_NAMES = {"hard_tanh": "hard tanh", "relu": "ReLU", "linear": "none (linear)"}
CLASS_SIGNS = "▼●■◆✚"  # as the classes' markers

MOST_UNITS = 8
LAYERS = ("layer1", "layer2", "layer3", "layer4")
UNITS = {  # the name of each hidden unit, and its layer and place
    f"unit {layer}.{unit + 1}": (layer, unit)
    for layer in range(1, len(LAYERS) + 1)
    for unit in range(MOST_UNITS)
}

_COMMON = {
    "noise": 0.1, "train": 0.7, "features": "x1, x2", "activation": "tanh", "l1": 0, "l2": 0,
    "layer2": 0, "layer3": 0, "layer4": 0, "update": "sgd", "rate": 0.03, "batch": 10,
    "shading": "output",
}  # fmt: skip
PRESETS: dict[str, dict[str, Any]] = {
    "XOR": _COMMON | {"data": "XOR", "layer1": 6, "layer2": 4},
    "circles": _COMMON | {"data": "circles", "layer1": 6, "rate": 0.1},
    "spiral": _COMMON
    | {"data": "spiral", "layer1": 8, "layer2": 8, "layer3": 8}
    | {"update": "adam", "rate": 0.01, "batch": 30, "noise": 0.05, "l2": 0.0001},
}

_FOR_CLOUDS: dict[str, Any] = {"when": {"data": list(CLOUDS)}, "folded": True}
_VIEW: dict[str, Any] = {"restarts": False, "folded": True}
_RATES = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]
_SIZES = range(MOST_UNITS + 1)
_STRENGTHS = [0, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 1]
_PLACES = [tenths / 10 for tenths in range(-30, 31)]


def placed_points(value: Any) -> list[list[float]]:
    """The check for the reader's points, which must be in view and of a class that has a colour."""
    rows = [list(row) for row in value]
    if any(len(row) != 3 for row in rows):
        raise ValueError("expected a list of [x1, x2, class number].")
    if not all(abs(x) <= EDGE for row in rows for x in row[:2]):  # false for NaN too
        raise ValueError(f"expected x1 and x2 from {-EDGE} to {EDGE}.")
    if any(row[2] not in range(MOST_CLASSES) for row in rows):
        raise ValueError(f"expected class numbers from 0 to {MOST_CLASSES - 1}.")
    return [[round(float(x1), 3), round(float(x2), 3), int(y)] for x1, x2, y in rows]


def _strength(label: str) -> Choice:
    return Choice(label, 0, _STRENGTHS, symbol="w", folded=True)


@cache
def _thumbnail(data: str) -> bytes:
    """A small PNG of one of the data sets; for the reader's own points, a plus sign."""
    image = Image.new("RGB", (96, 96), "white")
    pen = ImageDraw.Draw(image)
    if data == OWN:
        pen.line([(48, 26), (48, 70)], GREY, 7)
        pen.line([(26, 48), (70, 48)], GREY, 7)
    else:
        shape, K = CLOUDS[data]
        X, y = cloud(shape, 240, 0.05, K, 0)
        for (across, down), k in zip(48 + X * [46, -46] / EDGE, y, strict=True):
            pen.ellipse([across - 2.5, down - 2.5, across + 2.5, down + 2.5], CLASS_COLOURS[k])
    file = io.BytesIO()
    image.quantize(8).save(file, "png")
    return file.getvalue()


class PlaygroundControls(Trainer):
    """The data and the training row are in view. The network is edited on its diagram."""

    data = Choice("data", "XOR", [*CLOUDS, OWN], pictures=_thumbnail)
    rate = Choice("learning rate η", 0.03, _RATES, symbol="rate", training=True)
    activation = Choice(
        "activation g", "tanh", list(ACTIVATIONS), labels=G_NAMES, symbol="h", training=True
    )
    update = Choice(
        "optimiser", "sgd", ["sgd", "adam"], labels={"sgd": "SGD", "adam": "Adam"}, training=True
    )
    layer1 = Choice("layer 1", 6, _SIZES, hidden=True)
    layer2 = Choice("layer 2", 4, _SIZES, hidden=True)
    layer3 = Choice("layer 3", 0, _SIZES, hidden=True)
    layer4 = Choice("layer 4", 0, _SIZES, hidden=True)
    noise = Choice("noise", 0.1, [0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8], **_FOR_CLOUDS)
    train = Choice("training share", 0.7, [0.1, 0.2, 0.3, 0.5, 0.7, 0.9], **_FOR_CLOUDS)
    features = Choice("features", "x1, x2", list(INPUTS), symbol="x", folded=True)
    batch = Choice("batch size", 10, [1, 3, 10, 30, 100, 400], folded=True)
    l1 = _strength("L1 strength λ")
    l2 = _strength("L2 strength λ")
    seed = Choice("seed", 0, range(10), folded=True)
    shading = Choice("shading", "output", ["output", "decision", *UNITS], **_VIEW)
    panel = Choice("panel", "scores", ["scores", "formula", "code"], **_VIEW)
    x1 = Choice("x₁", 1.0, _PLACES, symbol="x", **_VIEW)
    x2 = Choice("x₂", 1.0, _PLACES, symbol="x", **_VIEW)
    label = Choice(
        "class", 0, range(MOST_CLASSES), restarts=False, hidden=True, when={"data": [OWN]}
    )
    points: Setting[list[list[float]]] = Setting([], placed_points)

    @button("XOR preset")
    def xor(self) -> None:
        """Settings that learn XOR."""
        self.move(**PRESETS["XOR"], steps=0)

    @button("Circles preset")
    def circles(self) -> None:
        """Settings that learn the circles."""
        self.move(**PRESETS["circles"], steps=0)

    @button("Spiral preset")
    def spiral(self) -> None:
        """Settings that learn the spiral."""
        self.move(**PRESETS["spiral"], steps=0)

    @button("Add point", folded=True)
    def add_point(self) -> None:
        """Place a point of the chosen class at the ring."""
        self.move(data=OWN, points=[*self.points, [self.x1, self.x2, self.label]])

    @button("Remove point", folded=True)
    def remove_point(self) -> None:
        """Take away the placed point that is nearest to the ring."""
        if self.data == OWN and self.points:
            rest = list(self.points)
            rest.remove(min(rest, key=lambda p: (p[0] - self.x1) ** 2 + (p[1] - self.x2) ** 2))
            self.move(points=rest)

    def _move_ring(self, x1: float, x2: float) -> None:
        x1, x2 = (min(_PLACES, key=lambda place: abs(place - x)) for x in (x1, x2))
        self.move(x1=x1, x2=x2)
