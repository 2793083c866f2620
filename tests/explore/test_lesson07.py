"""What lesson 7's explorers plot, and the outcome of each of its "try this" items."""

import math

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.metrics import confusion_matrix, log_loss

from lecture6 import explore, finite_differences
from lecture6.explore.lesson07 import _diagram
from lecture6.explore.lesson07._options import PRESETS
from lecture6.explore.stage.overlay import buttons_in, tooltips_in
from tests.explore.audit import artist, drag

G = {
    "sigmoid": expit,
    "tanh": np.tanh,
    "hard_tanh": lambda z: np.clip(z, -1, 1),
    "relu": lambda z: z * (z > 0),
    "linear": lambda z: z,
}


@pytest.fixture(scope="module")
def opened():
    explorer = explore.playground()
    opening = {name: value for name, value in explorer.state.items() if name != "version"}
    return explorer, opening


@pytest.fixture
def play(opened):
    """The playground at some settings. One serves every test, since opening it takes longest."""
    explorer, opening = opened

    def at(**settings):
        explorer.set(**opening | settings)
        return explorer

    return at


def plotted(explorer, split):
    """The points of one split, and their classes, read off the picture."""
    lines = [line for line in explorer._plane.lines if (line.get_gid() or "").startswith(split)]
    y = [int(line.get_gid()[-1]) for line in lines for _ in line.get_xdata()]
    return np.vstack([line.get_xydata() for line in lines]), np.array(y)


def shown_code(explorer):
    """Run the code in the panel, and return a function from points to (m, K) probabilities."""
    scope = {}
    exec(explorer.caption.panel.unescape().removeprefix("<pre>").removesuffix("</pre>"), scope)

    def probabilities(points):
        P = scope["predict"](*points.T)
        return np.hstack([1 - P, P]) if P.shape[1] == 1 else P

    return probabilities, scope


def accuracy(explorer):
    return explorer._scores["test"].accuracy


def cost(explorer, split):
    return artist(explorer, split).get_ydata()[-1]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("preset", ["xor", "circles", "spiral"])
def test_presets_reach_95_per_cent_within_150_steps(play, preset, seed):
    explorer = play(seed=seed, activation="relu", features="x1 only", rate=10, l1=1)
    explorer.press(preset)
    while accuracy(explorer) < 0.95 and explorer.steps < 150:
        explorer._advance(1)
    explorer.set(panel="code")
    X, y = plotted(explorer, "test")
    assert len(y) == 120
    assert np.mean(shown_code(explorer)[0](X).argmax(axis=1) == y) >= 0.95


@pytest.mark.parametrize("activation", G)
@pytest.mark.parametrize("data", ["moons", "3 rings"])
def test_the_code_runs_and_agrees_with_the_curves_scores_and_shading(play, data, activation):
    explorer = play(data=data, activation=activation, features="all seven", panel="code", steps=4)
    predict, scope = shown_code(explorer)
    assert scope["g"](np.array([-2, 0.3])) == pytest.approx(G[activation](np.array([-2, 0.3])))
    for split in ("train", "test"):
        X, y = plotted(explorer, split)
        assert cost(explorer, split) == pytest.approx(log_loss(y, predict(X)), abs=1e-3)
    counts = confusion_matrix(y, predict(X).argmax(axis=1))
    assert predict(X)[0, -1] == pytest.approx(np.ravel(scope["predict"](*X[0]))[-1])
    explorer.set(panel="scores", shading="decision", x1=-0.5, x2=2.0)
    for row in counts:
        assert "".join(f"<td>{count}</td>" for count in row) in explorer.caption.panel
    assert f"{predict(np.array([[-0.5, 2]]))[0, -1]:.2f}" in explorer.caption.formula
    colours = explorer._plane.images[0].get_array().reshape(-1, 4)
    P = predict(explorer._grid)
    clear = np.diff(np.sort(P))[:, -1] > 1e-3  # the code's weights are rounded
    pairs = np.column_stack([colours, P.argmax(axis=1)])[clear]
    assert len(np.unique(pairs, axis=0)) == len(set(pairs[:, -1])) == len(set(pairs[:, 2]))


def test_saved_code_is_the_code_shown_even_with_no_hidden_layer(play):
    explorer = play(data="3 blobs", layer1=0, layer2=0, panel="code", steps=2)
    predict, scope = shown_code(explorer)
    name, content = explorer.press("save_code")
    assert name == "network.py"
    assert content.decode() in explorer.caption.panel.unescape()
    X, _ = plotted(explorer, "test")
    assert predict(X) == pytest.approx(softmax(X @ scope["W1"] + scope["b1"], axis=1))


def test_each_map_is_its_units_own_and_each_wire_its_weights(play):
    explorer = play(panel="code", steps=20)
    _, net = shown_code(explorer)
    sheet = explorer._network.images[0].get_array().astype(int)
    columns = _diagram.corners([2, 6, 4, 1])
    h = np.tanh(explorer._grid @ net["W1"] + net["b1"]).reshape(48, 48, 6)[::2, ::2]
    for unit, (x, y) in enumerate(columns[1]):
        red, _, blue, _ = sheet[y : y + 24, x : x + 24].transpose(2, 0, 1)
        clear = abs(h[..., unit]) > 0.05
        assert ((blue > red) == (h[..., unit] > 0))[clear].all()
    paths = np.vstack([path.vertices for path in artist(explorer, "negative").get_paths()])
    dashed = {tuple(wire[:2].ravel()) for wire in paths.reshape(-1, 3, 2)}
    for (i, j), w in np.ndenumerate(net["W2"]):
        wire = (*(columns[1][i] + [25, 12]), *(columns[2][j] + [-1, 12]))
        assert (wire in dashed) == (w < -0.02)


@pytest.mark.slow
def test_a_click_on_a_unit_enlarges_it_and_keeps_the_run(play):
    explorer = play(steps=2)
    place = _diagram.corners([2, 6, 4, 1])[2][1] + 5
    drag(explorer, place)
    assert (explorer.shading, explorer.steps) == ("unit 2.2", 2)
    drag(explorer, place)
    drag(explorer, (0, 0), (-1.24, 3.3), axes=1)
    assert (explorer.shading, explorer.x1, explorer.x2, explorer.steps) == ("output", -1.2, 3, 2)


def test_points_are_placed_by_click_or_button_and_removed(play):
    explorer = play(data="my points")
    assert "click" in explorer.caption.note
    explorer.step()
    assert explorer.finished
    drag(explorer, (-2, 1.04), axes=1)
    assert "one class" in explorer.caption.note
    explorer.set(label=2, x1=2, x2=0)
    explorer.press("add_point")
    assert explorer.points == [[-2, 1, 0], [2, 0, 2]]
    explorer.step(5)
    assert "100% of the train" in explorer.caption.description
    explorer.set(x1=-1)
    explorer.press("remove_point")
    assert explorer.points == [[2, 0, 2]]


@pytest.mark.parametrize("point", [[0, 0, 5], [4, 0, 1], [0, math.nan, 1], [0, 0]])
def test_a_bad_point_is_refused(point):
    with pytest.raises(ValueError, match=r"points was .*expected"):
        explore.playground(points=[point])


@pytest.mark.parametrize("data", ["XOR", "3 spirals"])
def test_divergence_is_explained_and_reopens(play, data):
    explorer = play(data=data, activation="linear", rate=10, steps=50)
    assert explorer.finished
    assert "blew up" in explorer.caption.note
    assert "nan" not in " ".join(explorer.caption).lower()
    assert explore.playground(**explorer.state).caption == explorer.caption


def test_linear_xor_blows_up_during_its_first_step(play):
    explorer = play()
    explorer.press("xor")
    explorer.set(activation="linear", rate=10, steps=1)
    assert "blew up" in explorer.caption.note
    assert "After 0 updates" in explorer.caption.description


def test_other_troubles_are_named(play):
    assert "Regularisation" in play(l2=1, steps=10).caption.note
    assert "Dead units" in play(activation="relu", rate=3, steps=20).caption.note
    assert "no unit 3.1" in play(shading="unit 3.1").caption.note


def press(explorer, label):
    (found,) = [b for b in buttons_in(explorer.figure) if b["label"] == label]
    explorer.set(**found["values"])
    return explorer.caption.description.split()[1]  # the network's shape


def tooltips(explorer):
    return [text for *_, text in tooltips_in(explorer.figure)]


def test_the_buttons_on_the_diagram_build_the_network(play):
    explorer = play(layer1=0, layer2=7, layer4=1)  # a Share line may leave gaps
    assert press(explorer, "Add a unit to layer 1") == "2-8-1-1"
    assert "Add a unit to layer 1" in [
        b["label"] for b in buttons_in(explorer.figure) if not b["values"]
    ]
    assert press(explorer, "Add a hidden layer") == "2-8-1-4-1"
    assert press(explorer, "Remove a unit from layer 2") == "2-8-4-1"
    assert press(explorer, "Remove the last layer") == "2-8-1"
    assert press(explorer, "Remove the last layer") == "2-1"
    assert press(explorer, "More features") == "3-1"
    assert explorer.features == "+ product"
    assert press(explorer, "Fewer features") == "2-1"
    explorer.set(data="my points")
    press(explorer, "Add points of class 3")
    drag(explorer, (1, 2), axes=1)
    assert explorer.points == [[1, 2, 3]]


def test_tooltips_give_each_weight_unit_and_point(play):
    explorer = play(panel="code", steps=20, x1=-1.0, x2=2.0)
    predict, net = shown_code(explorer)
    texts = [text.replace("−", "-") for text in tooltips(explorer)]
    assert sum(text.startswith("weight") for text in texts) == 40
    assert sum(" point [" in text for text in texts) == 400
    assert f"weight {net['W2'][4, 1]:.2f}, from unit 1.5 to unit 2.2" in texts
    h = np.tanh(np.array([-1, 2]) @ net["W1"] + net["b1"])
    assert f"unit 1.3: bias {net['b1'][2]:.2f}, value {h[2]:.2f} at the ring" in texts
    X, y = plotted(explorer, "test")
    p = predict(X)[0, y[0]]
    assert f"test point [{X[0, 0]:.1f}, {X[0, 1]:.1f}], class 0: P(class 0) = {p:.2f}" in texts


def test_no_loss_runs_off_the_top_of_its_axes(play):
    explorer = play(data="spiral", features="all seven", layer1=0, layer2=0, rate=10, batch=1)
    explorer.step(9)
    X, y = plotted(explorer, "train")
    z = explorer._net.layers(X)[-1][:, 0]
    assert cost(explorer, "train") == pytest.approx(np.mean(np.logaddexp(0, z) - y * z))
    assert 8 < artist(explorer, "train").get_ydata().max() <= explorer._curves.get_ylim()[1]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("hidden_space", "“not dull”, y = 1: x = [1.00, 1.00]"),
        ("activation_slopes", "sigmoid at z = 0.5: g′(z) = 0.235"),
        ("backprop_wires", "the bias of ŷ: 0.0000, with gradient −0.4"),
    ],
)
def test_the_other_explorers_have_tooltips(name, words):
    assert any(words in text for text in tooltips(getattr(explore, name)()))


def test_the_formula_counts_parameters(play):
    assert "51 parameters" in play(panel="formula").caption.panel
    assert "13 parameters" in play(panel="formula", layer1=0, layer2=3).caption.panel


@pytest.mark.slow
def test_xor_needs_a_hidden_layer_or_the_product(play):
    assert accuracy(play(layer1=0, layer2=0, steps=100)) < 0.7
    assert accuracy(play(layer1=0, layer2=0, features="+ product", steps=100)) > 0.95


@pytest.mark.slow
def test_three_units_fence_in_the_circle_and_two_do_not(play):
    assert accuracy(play(**PRESETS["circles"] | {"layer1": 2}, steps=150)) < 0.9
    assert accuracy(play(**PRESETS["circles"] | {"layer1": 3}, steps=150)) > 0.95


@pytest.mark.slow
def test_plain_sgd_lags_on_the_spiral(play):
    assert accuracy(play(**PRESETS["spiral"] | {"update": "sgd"}, steps=150)) < 0.8


@pytest.mark.slow
def test_few_noisy_points_overfit_and_l2_helps(play):
    settings = PRESETS["circles"] | {"noise": 0.5, "train": 0.1, "layer1": 8, "layer2": 8}
    explorer = play(**settings, steps=150)
    test = artist(explorer, "test").get_ydata()
    assert cost(explorer, "train") < 0.05
    assert test[-1] > 1.5 * test.min()
    assert "overfitting" in explorer.caption.note
    assert cost(play(**settings | {"l2": 0.01}, steps=150), "test") < test[-1] / 2


def sides(explorer):
    """Which side of the drawn line the negative phrases are on, then the positive ones."""
    a, b = artist(explorer, "boundary").get_xydata()
    lines = [line for line in explorer._after.lines if line.get_gid() == "phrases"]
    H = np.vstack([line.get_xydata() for line in lines])
    return np.sign((H - a) @ [b[1] - a[1], a[0] - b[0]]).tolist()


@pytest.mark.slow
def test_the_hidden_layer_moves_the_phrases_until_a_line_parts_them():
    explorer, parted = explore.hidden_space(), ([1, 1, -1, -1], [-1, -1, 1, 1])
    assert sides(explorer) not in parted
    explorer.step(100)
    assert sides(explorer) in parted
    explorer.set(seed=0, steps=200)
    assert "0.35" in explorer.caption.description
    assert "plateau" in explorer.caption.note
    assert "BD" in [text.get_text() for text in explorer._after.texts]
    explorer.set(seed=3, activation="relu", layers=3)
    assert "dead" in explorer.caption.note
    for layers in 1, 3:
        explorer.set(seed=3, activation="linear", layers=layers, steps=100)
        assert sides(explorer) not in parted
        assert f"{math.log(2):.2f}" in explorer.caption.description


def test_activations_and_their_derivatives():
    explorer = explore.activation_slopes()
    drag(explorer, (4, 0), axes=2)
    for name in ("sigmoid", "tanh", "hard_tanh", "relu"):
        z, h = artist(explorer, name).get_data()
        assert h == pytest.approx(G[name](z))
        smooth = np.abs(z[:, None] - [-1, 0, 1]).min(axis=1) > 1e-3
        measured = (G[name](z + 1e-6) - G[name](z - 1e-6)) / 2e-6
        gradients = artist(explorer, f"{name} derivative").get_ydata()
        assert gradients[smooth] == pytest.approx(measured[smooth], abs=1e-6)
        assert artist(explorer, f"{name} now").get_ydata() == pytest.approx(
            float(name == "relu"), abs=0.02
        )
    assert "Saturated" in explorer.caption.note
    explorer.set(z=-2)
    assert "Dead" in explorer.caption.note
    explorer.set(spread=3)
    assert "Dead" not in explorer.caption.note
    explorer.set(z=0)
    assert f"{0.25**5:.2g}" in explorer.caption.formula


WIRES = [
    *(f"the weight from x{i} to h{j}" for i in "₁₂" for j in "₁₂"),
    *(f"the bias of h{j}" for j in "₁₂"),
    *(f"the weight from h{j} to ŷ" for j in "₁₂"),
    "the bias of ŷ",
]


def written(explorer, gids, prefix=""):
    texts = [artist(explorer, prefix + gid).get_text() for gid in gids]
    return np.array([float(text.split()[-1].replace("−", "-")) for text in texts])


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu"])
def test_the_numbers_on_the_wires_are_the_gradient_of_the_loss(activation):
    explorer = explore.backprop_wires(activation=activation, seed=4)
    theta = np.concatenate([values.ravel() for values in explorer._theta])

    def loss(t):
        h = G[activation](np.array([3, 2]) @ t[:4].reshape(2, 2) + t[4:6])
        return -np.log(expit(h @ t[6:8] + t[8]))

    gradients = finite_differences(loss, theta)
    assert written(explorer, [*WIRES, "loss"]) == pytest.approx([*theta, loss(theta)], abs=0.0051)
    assert written(explorer, WIRES, "gradient for ") == pytest.approx(gradients, abs=0.00051)
    explorer.step()
    assert written(explorer, WIRES) == pytest.approx(theta - 0.3 * gradients, abs=0.0051)
    assert written(explorer, ["loss"]) < loss(theta)


def test_a_zero_start_leaves_twins():
    explorer = explore.backprop_wires(start="zeros", steps=20)
    weights = written(explorer, WIRES)
    assert weights.all()
    assert (weights[0:8:2] == weights[1:8:2]).all()
    for activation in ("tanh", "relu"):
        explorer.set(activation=activation, steps=20)
        assert written(explorer, WIRES).nonzero()[0].tolist() == [8]


def test_dead_relus_are_named_and_other_weights_bring_them_back():
    explorer = explore.backprop_wires(activation="relu")
    assert written(explorer, WIRES, "gradient for ").nonzero()[0].tolist() == [8]
    assert "Both ReLUs are dead" in explorer.caption.note
    explorer.press("other_weights")
    assert written(explorer, WIRES, "gradient for ")[:8].any()
    assert "Both" not in explorer.caption.note
