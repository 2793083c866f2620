"""The network that lesson 9 builds in its own cells, and lesson 8's Kneser-Ney."""

import json
from pathlib import Path

import numpy as np
import pytest

import lecture6 as l6

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def run_cells(pattern, *marks):
    """Run the code cells that hold any of `marks`, and return the names that they define."""
    names = {}
    for cell in json.loads(next(NOTEBOOKS.glob(pattern)).read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and any(mark in source for mark in marks):
            exec(source, names)
    return names


@pytest.fixture(scope="module")
def lesson():
    return run_cells("09_*", "import numpy", "def ")


def test_lesson_8s_kneser_ney_is_the_one_worked_on_paper():
    kneser_ney = run_cells("08_*", "import numpy", "tiny =", "outcomes =", "def kn")["kneser_ney"]
    # Seven bigram types. "can" follows only "we", and "win" follows two words.
    assert kneser_ney("we", "can") == pytest.approx(1.25 / 3 + 0.5 / 7)
    assert kneser_ney("we", "win") == pytest.approx(0.5 * 2 / 7)


def test_the_backward_pass_agrees_with_finite_differences(lesson):
    rng = np.random.default_rng(0)
    theta = [values + 0.1 * rng.normal(size=values.shape) for values in lesson["initial"](rng)]
    X, y = lesson["windows"](["banana"])  # rows of E recur, within a window and across them
    for place, gradient in enumerate(lesson["gradients"](theta, X, y)):
        direction = rng.normal(size=gradient.shape)
        losses = []
        for step in 1e-6, -1e-6:
            moved = [v + step * direction if i == place else v for i, v in enumerate(theta)]
            losses.append(-np.log(lesson["forward"](moved, X)[2][np.arange(len(y)), y]).mean())
        assert (losses[0] - losses[1]) / 2e-6 == pytest.approx((gradient * direction).sum(), 1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_it_learns_to_spell(lesson, seed):
    known = {word for sentence in l6.datasets.addresses() for word in sentence if len(word) > 3}
    X, y, scores = lesson["X_dev"], lesson["y_dev"], []
    for updates in 0, 30, 300, 4000:
        theta, rng = lesson["fit"](updates, seed=seed), np.random.default_rng(seed)
        scores.append(lesson["perplexity"](lesson["forward"](theta, X)[2][np.arange(len(y)), y]))
    assert scores[0] == pytest.approx(27)
    assert scores == sorted(scores, reverse=True) and scores[-1] < 5.5
    assert sum(lesson["spell"](theta, rng) in known for _ in range(100)) > 30
