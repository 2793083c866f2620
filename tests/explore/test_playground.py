"""How the playground draws. What it learns is tested with its lesson."""

import numpy as np
import pytest

from lecture6 import explore
from lecture6.data.points import cloud
from lecture6.explore.lesson07 import _diagram, hidden_space
from lecture6.explore.lesson07._plane_network import PlaneNetwork
from lecture6.updates import descend
from tests.explore.audit import artist, drag


@pytest.fixture(scope="module")
def playground():
    return explore.playground(steps=40)


def test_xor_has_hidden_spaces_classes_and_the_losses_of_the_plain_cloud(playground):
    for x, y in zip(hidden_space.X, hidden_space.Y, strict=True):
        assert (np.sign(artist(playground, f"train {y}").get_xydata()) == 2 * x - 1).all(1).any()
    (X, y), net = cloud("xor", 400), PlaneNetwork(["x1", "x2"], [6, 4], 2, "tanh", 0)
    next(net.train(X[:280], y[:280], descend(0.03), batch_size=10, every=1000))
    loss = net.score(X[280:], y[280:]).cost
    assert artist(playground, "test").get_ydata()[-1] == pytest.approx(loss)


def test_layers_are_numbered_in_brackets(playground):
    playground.set(panel="formula")
    assert "W<sup>[2]</sup>" in playground.caption.panel and "²" not in playground.caption.panel


def test_a_drag_repaints_no_map_and_leaves_nothing_stale(playground, monkeypatch):
    playground.snapshot()
    with monkeypatch.context() as patch:
        patch.delattr(_diagram, "maps")
        drag(playground, (0, 0), (-2, 1), axes=1)
    for change in ({}, {"shading": "unit 1.2", "panel": "scores"}, {"rate": 0.1, "steps": 40}):
        playground.set(**change)
        fresh = explore.playground(**playground.state)
        assert (playground.caption, playground.snapshot()) == (fresh.caption, fresh.snapshot())
