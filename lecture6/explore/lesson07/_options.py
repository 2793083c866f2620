"""What the playground offers: its data, its input features and its presets."""

from typing import Any

from lecture6.explore.stage.controls import labelled_points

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


def placed_points(value: Any) -> list[list[float]]:
    """The check for the reader's points, which must be in view and of a class that has a colour."""
    rows = labelled_points(value)
    if any(abs(x) > EDGE for row in rows for x in row[:2]):
        raise ValueError(f"expected x1 and x2 from {-EDGE} to {EDGE}.")
    if any(row[2] >= MOST_CLASSES for row in rows):
        raise ValueError(f"expected class numbers from 0 to {MOST_CLASSES - 1}.")
    return rows
