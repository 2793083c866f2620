"""The playground's network in words: its scores, its formula and its NumPy code."""

from itertools import pairwise

from markupsafe import Markup

from lecture6.authoring.caption import html, lines, symbol, table
from lecture6.authoring.theme import CLASS_COLOURS
from lecture6.explore.lesson07._options import CLASS_SIGNS, FEATURE_NAMES
from lecture6.explore.lesson07._plane_network import PlaneNetwork, Score

_G = {
    "tanh": "np.tanh(z)",
    "sigmoid": "(1 + np.tanh(z / 2)) / 2",
    "hard_tanh": "np.clip(z, -1, 1)",
    "relu": "np.maximum(z, 0)",
    "linear": "z",
}


def scores(found: dict[str, Score]) -> Markup:
    """Mean loss and accuracy on each split, and the confusion matrix of the last."""
    if not found:
        return html("There are no points to score yet.")
    rows = [(name, symbol("loss", s.cost), f"{s.accuracy:.1%}") for name, s in found.items()]
    name, last = list(found.items())[-1]
    classes = [
        html('<span style="color:{}">{}</span>{}', CLASS_COLOURS[k], CLASS_SIGNS[k], k)
        for k in range(len(last.confusion))
    ]
    counts = [[label, *row] for label, row in zip(classes, last.confusion, strict=True)]
    return html(
        "{}<br><b>Confusion matrix, {} points</b><br>rows: true; columns: predicted{}{}",
        table(["", "loss", "accuracy"], rows),
        name,
        table(["", *classes], counts),
        html("<br>Test points are hollow.") if name == "test" else "",
    )


def formula(net: PlaneNetwork) -> Markup:
    """One line for each layer, and the shapes of their weights."""
    inputs = ", ".join(FEATURE_NAMES[name] for name in net.features)
    rows, before = [], symbol("x")
    for i in range(1, len(net.sizes)):
        if i < len(net.sizes) - 1:
            result, g = _of_layer("h", i), net.activation.replace("linear", "")
        else:
            result, g = symbol("p", "ŷ"), "σ" if net.K == 2 else "softmax"
        W, b = _of_layer("W", i), _of_layer("b", i)
        rows.append(html("{} = {}({}{} + {})", result, g, before, W, b))
        before = result
    count = sum(values.size for values in net.theta)
    return lines(
        html("{:x} = [{}]", "x", inputs),
        *rows,
        "weights: " + ", ".join(f"{n}×{units}" for n, units in pairwise(net.sizes)),
        f"{count:,} parameters, biases included",
    )


def _of_layer(letter: str, layer: int) -> Markup:
    return symbol(letter.lower(), html("{}<sup>[{}]</sup>", letter, layer))


def numpy_code(net: PlaneNetwork) -> str:
    """A program that needs only NumPy, and defines `predict` with the present weights."""
    last = len(net.sizes) - 1
    code = ["import numpy as np", ""]
    if last > 1:
        code += ["def g(z):", f"  return {_G[net.activation]}", ""]
    code += ["def predict(x1, x2):", f"  h = np.array([{', '.join(net.features)}]).T"]
    code += [f"  h = g(h @ W{i} + b{i})" for i in range(1, last)]
    code += [f"  z = h @ W{last} + b{last}"]
    if net.K == 2:
        code += ["  # sigmoid(z), P(class 1)", f"  return {_G['sigmoid']}", ""]
    else:
        code += ["  e = np.exp(z.T - z.max(-1))", "  return (e / e.sum(0)).T", ""]
    for i, values in enumerate(net.theta):
        code.append(f"{'Wb'[i % 2]}{i // 2 + 1} = np.array({values.round(5).tolist()})")
    return "\n".join(code) + "\n"
