"""Lab 13, run from its own cells: as it is handed out, as a reader fills it in, and in PyTorch."""

import contextlib
import io
import json
import linecache
import re
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit, log_softmax, softmax

import lecture6 as l6
from lecture6.exercises.kinds import Exercise
from lecture6.exercises.outline import lessons_in

PATH = Path(__file__).parents[2] / "notebooks" / "13_autograd.ipynb"
CELLS = {cell["id"]: cell for cell in json.loads(PATH.read_bytes())["cells"]}
SOURCES = {name: "".join(cell["source"]) for name, cell in CELLS.items()}
CODE = [name for name, cell in CELLS.items() if cell["cell_type"] == "code"]
PROSE = "\n".join(source for name, source in SOURCES.items() if name not in CODE)
LOOP = "dE = np.zeros(E.shape)\nfor i, row in enumerate(rows):\n    dE[row] {} grad[i]\nreturn dE"


def run(name, names, body=None):
    """Run a cell, with `body` where it asks for the reader's code, and return what it prints."""
    source, file = SOURCES[name], f"<lab 13: {name}>"
    if body:
        source = source.replace("# Your code here.\n    ...", body.replace("\n", "\n    "))
    linecache.cache[file] = len(source), None, source.splitlines(True), file  # as a kernel does
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(source, file, "exec"), names)
    return printed.getvalue()


def stored(name):
    return "".join("".join(output["text"]) for output in CELLS[name]["outputs"])


def before_training():
    names = {"__name__": "lab"}
    for name in CODE[: CODE.index("spell")]:
        run(name, names)
    return names


@pytest.fixture(scope="module")
def handed_out():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "torch", None)  # so that importing it fails
        return before_training()


@pytest.fixture
def lab(handed_out):
    before = dict(handed_out)
    yield handed_out
    handed_out.update(before)


def test_without_pytorch_or_answers_it_prints_what_is_stored_and_says_so(lab):
    # nbval passes over these cells, since their words depend on whether PyTorch is there.
    ignored = [name for name in CODE if CELLS[name]["metadata"].get("tags")]
    assert ignored == ["torch-import", "compare", "torch-spell"]
    assert "stored results" in stored("torch-import")
    for name in "compare", "torch-spell":
        assert run(name, lab) == stored(name)
    for printed in stored("compare"), stored("spell") + stored("torch-spell"):
        rows = [row for row in printed.splitlines() if not row.endswith("uses our rule.")]
        assert [row[:17].strip() for row in rows] == ["by hand", "autograd", "PyTorch (stored)"]
        assert len({row[17:] for row in rows}) == 1
    assert stored("compare").count("agrees") == 3


def test_the_answers_are_only_in_collapsed_cells():
    telling = [name for name in CELLS if re.search(r"add\.at|sum\(axis=0\)", SOURCES[name])]
    assert telling == ["cards", "by-hand"]
    assert all(CELLS[name]["metadata"]["jupyter"]["source_hidden"] for name in telling)


def test_its_cards_are_optional_and_point_to_its_headings(lab):
    (lesson,) = [one for one in lessons_in(PATH.parent) if one.path == PATH]
    cards = [value for value in lab.values() if isinstance(value, Exercise)]
    assert {card.name for card in cards} == set(lesson.exercises) and len(cards) == 5
    assert not lesson.core
    assert all(f"# {card.section}\n" in PROSE + "\n" for card in cards)


@pytest.mark.parametrize(
    ("cell", "body"),
    [
        ("add-rule", "return grad, np.sum(grad, 0)"),
        ("add-rule", "return [grad.copy(), [sum(column) for column in grad.T]]"),
        ("lookup-rule", LOOP.format("+=")),
        ("lookup-rule", "return np.eye(len(E))[rows].T @ grad"),
    ],
)
def test_a_right_rule_is_the_one_that_runs(lab, cell, body):
    lab["calls"] = []
    run(cell, lab, f"calls.append(1)\n{body}")
    assert lab["card"].passed
    lab["calls"].clear()
    printed = run("compare", lab)
    assert lab["calls"] and printed.count("your rule") == 1
    assert printed.splitlines()[:3] == stored("compare").splitlines()[:3]


@pytest.mark.parametrize(
    ("cell", "body", "mistake"),
    [
        ("add-rule", "return grad, grad", "bias_not_summed"),
        ("add-rule", "return grad, np.mean(grad, 0)", "bias_averaged"),
        ("add-rule", "return grad, np.sum(grad, -1)", "bias_wrong_axis"),
        ("add-rule", "return grad, np.sum(grad)", "bias_one_number"),
        ("add-rule", "for g in grad:\n    db = g\nreturn grad, db", "gradient_overwritten"),
        ("add-rule", "return np.ones(Z.shape), np.ones(b.shape)", "upstream_forgotten"),
        ("add-rule", "return grad, grad.sum(0, keepdims=True)", "shape"),
        ("add-rule", "return grad.sum(0), grad", "swapped"),
        ("lookup-rule", LOOP.format("="), "gradient_overwritten"),
        ("lookup-rule", "dE = 0 * E\ndE[rows] += grad\nreturn dE", "gradient_overwritten"),
        ("lookup-rule", "np.add.at(E, rows, grad)\nreturn E", "starts_from_values"),
        ("add-rule", "return grad * b, (grad * Z).sum(0)", "product_rule_for_sum"),
        ("lookup-rule", LOOP.format("+=").replace("grad[i]", "grad[row]"), "wrong_row"),
        ("add-rule", "return 1, 1", "upstream_forgotten"),
        ("lookup-rule", LOOP.format("+=").replace("\nreturn", "\n    return"), "first_only"),
        ("lookup-rule", "return grad", "rows_not_placed"),
        ("lookup-rule", LOOP.format("+= 1 + 0 *"), "upstream_forgotten"),
        ("lookup-rule", "return zeros", "undefined_name"),
    ],
)
def test_a_slip_is_named_and_the_lab_goes_on_with_our_rule(lab, cell, body, mistake):
    run(cell, lab, body)
    assert lab["card"].mistake == mistake
    assert run("compare", lab) == stored("compare")


def test_the_comparison_notices_a_wrong_rule(lab):
    lab["add_rule"] = lambda grad, Z, b: (grad, grad.mean(axis=0))
    assert run("compare", lab).splitlines()[1].endswith("DIFFERS")


@pytest.mark.parametrize("seed", range(3))
def test_a_graph_that_uses_its_nodes_twice_agrees_with_finite_differences(lab, seed):
    rng = np.random.default_rng(seed)
    theta = [rng.normal(size=shape) for shape in [(5, 2), (4, 4), 4]]
    X, y = rng.integers(5, size=(6, 2)), rng.integers(4, size=6)

    def graph(theta):
        E, W, b = nodes = [lab["Node"]("", values) for values in theta]
        h = lab["relu"](lab["add"](lab["matmul"](lab["lookup"](E, X), W), b))
        square = lab["matmul"](W, W)
        z = lab["add"](lab["matmul"](h, lab["matmul"](square, square)), b)
        return lab["cross_entropy"](z, y), nodes

    loss, nodes = graph(theta)
    lab["backward"](loss)
    for i, node in enumerate(nodes):
        measured = l6.finite_differences(
            lambda values, i=i: graph([*theta[:i], values, *theta[i + 1 :]])[0].value, theta[i]
        )
        np.testing.assert_allclose(node.grad, measured, atol=1e-6)


def test_the_two_paths_add_up_and_a_second_pass_doubles_the_gradient(lab):
    w, x = lab["Node"]("w", np.array([[3.0]])), lab["Node"]("x", np.array([[2.0]]))
    loss = lab["matmul"](lab["matmul"](w, x), w)
    loss.grad += 1
    for node in loss, loss.inputs[0]:
        lab["pass_back"](node)
    assert w.grad.item() == lab["two_paths"].value == 2 * 3 * 2

    parameters, (X, y), found = lab["as_nodes"](lab["initial"]()), lab["windows"](["peace"]), []
    for _ in range(2):
        lab["backward"](lab["cross_entropy"](lab["logits"](parameters, X), y))
        found.append(parameters[1].grad.copy())
    assert found[0].any() and np.allclose(found[1], 2 * found[0])
    guess = lab["second_pass_guess"]
    assert guess.options[guess.value].text.startswith("Twice")


def test_the_walk_reaches_the_parameters_as_the_text_says(lab):
    walk, reached = lab["BackwardWalk"](), {}
    for _ in range(7):
        assert len(reached) < 5
        walk.step()
        reached |= {n.name: n.grad for n in walk.places if not n.inputs and n.grad.any()}
    assert list(reached) == ["b2", "W2", "b1", "W1", "E"]
    assert [lab["ALPHABET"][i] for i in np.flatnonzero(reached["E"].any(axis=1))] == list(".acep")
    assert walk.caption.description in SOURCES["walk-found"]
    assert CELLS["walk-found"]["attachments"]["finished.png"]["image/png"]


def test_the_numbers_in_the_text(lab):
    assert (lab["V"], lab["k"]) == (27, 4) and "| 27 symbols |" in PROSE and "| 4 tokens |" in PROSE
    size = 27 * 12 + (4 * 12 + 1) * 128 + (128 + 1) * 27
    assert f"| {size:,} |" in PROSE and f"{size:,} parameters" in stored("data")
    floor = -log_softmax(np.eye(27)[0])[0]  # the best that logits between 0 and 1 can do
    assert f"below {floor:.2f}." in lab["softmax_twice_guess"].explanation


@pytest.fixture(scope="module")
def torch():
    return pytest.importorskip("torch")


@pytest.fixture(scope="module")
def with_torch(torch):
    torch.set_num_threads(1)
    return before_training()


@pytest.mark.slow
def test_pytorch_gives_the_stored_results(with_torch):
    names = with_torch | {"STORED": None}
    run("spell", names)
    for name in "compare", "torch-spell":
        assert run(name, names) == stored(name).replace("(stored)", " " * 8)


@pytest.mark.slow
def test_every_entry_of_the_table_does_what_its_row_says(torch):
    rng = np.random.default_rng(0)
    Z, y = rng.normal(size=(6, 3)), rng.integers(3, size=6)
    unused = set(re.findall(r"`(.+?)`", SOURCES["table"].partition("###")[0]))
    z, nn = torch.tensor(Z), torch.nn

    def entry(start, **given):
        (code,) = [code for code in unused if code.startswith(start)]
        unused.remove(code)
        return eval(code, {"torch": torch, "nn": nn, "z": z} | given)

    def close(tensor, wanted):
        np.testing.assert_allclose(tensor.detach().numpy(), wanted, atol=1e-12)

    linear = entry("nn.Linear", n_in=3, n_out=2).double()
    W, b = (values.detach().numpy() for values in linear.parameters())
    assert W.shape == (2, 3)
    close(linear(z), Z @ W.T + b)
    close(entry("torch.sigmoid"), expit(Z))
    close(entry("torch.softmax"), softmax(Z, axis=1))
    close(entry("nn.Tanh")(z), np.tanh(Z))
    close(entry("nn.Seq", layers=[linear, entry("nn.ReLU")])(z), np.maximum(Z @ W.T + b, 0))
    p = np.where(Z > 0.5, expit(Z), 1 - expit(Z))
    close(entry("nn.BCE", y=(z > 0.5).double()), -np.log(p).mean())
    p = softmax(Z, axis=1)[np.arange(6), y]
    close(loss := entry("nn.Cross", y=torch.tensor(y)), -np.log(p).mean())
    close(entry("loss.exp", loss=loss), p.prod() ** (-1 / 6))

    w = z.clone().requires_grad_()
    optimizer = entry("torch.optim", parameters=[w], rate=0.1, strength=0.5)
    entry("loss.backward", loss=(w**3).sum())
    close(entry("w.grad", w=w), 3 * Z**2)
    entry("optimizer.step", optimizer=optimizer)
    close(w, Z - 0.1 * (3 * Z**2 + 0.5 * Z))

    torch.manual_seed(0)
    batches = [batch.tolist() for batch in entry("torch.utils", examples=list(range(20)), m=5)]
    assert np.shape(batches) == (4, 5)
    assert np.ravel(batches).tolist() != sorted(np.ravel(batches)) == list(range(20))
    drawn = entry("torch.multinomial", z=z[:1].repeat(20_000, 1), tau=0.5).numpy()
    assert (drawn == range(3)).mean(axis=0) == pytest.approx(softmax(Z[0] / 0.5), abs=0.02)
    embedding, X = entry("nn.Embedding", V=3, d=4), y.reshape(3, 2)
    joined = entry("nn.Flatten")(embedding(torch.tensor(X)))
    close(joined, embedding.weight.detach().numpy()[X].reshape(3, 8))
    assert not unused


@pytest.mark.slow
def test_the_traps_are_as_the_text_says(torch, with_torch):
    nn, X, y = torch.nn, *map(torch.tensor, with_torch["windows"](["peace"]))
    model, loss_of = with_torch["to_torch"](with_torch["initial"]()), nn.CrossEntropyLoss()
    found = []
    for _ in range(2):
        loss_of(model(X), y).backward()
        found.append(model[0].weight.grad.clone())
    assert found[0].any() and torch.allclose(found[1], 2 * found[0])

    perfect = nn.Softmax(dim=-1)(1000 * torch.eye(27)[y])
    assert loss_of(perfect, y).item() == pytest.approx(2.36, abs=0.005)

    model.insert(4, nn.Dropout())
    assert not torch.equal(model(X), model(X))
    model.eval()
    assert torch.equal(model(X), model(X)) and model(X).requires_grad
    model.train()
    with torch.no_grad():
        assert not torch.equal(model(X), model(X)) and not model(X).requires_grad
