"""Each homework's test cells give marks for right answers, however written, and for no others."""

import re

import numpy as np
import pytest
from scipy import special

from lecture6 import finite_differences
from lecture6.exercises.outcomes import show
from lecture6.homework.marking import Marker, NotYet
from tests.homework.notebooks import (
    SOURCES,
    answer,
    cells,
    format_1,
    mutants,
    solved,
    verdict,
    who_catches,
)

WRITTEN = [
    (hw, name.removesuffix("_answer"))
    for hw in SOURCES
    for name, cell in cells(hw).items()
    if name.endswith("_answer") and cell.source.startswith("def ") and name != "train_answer"
]
# The changes that a test may let through, and why.
HARMLESS = {
    "the task leaves epochs, rate and batch size open": r"^for _ in range|, 1\.3\)$|, 2\.0\)$|// 65"
    r"|max\(2, len|^values -= (1\.3 \*|gradient)",
    "the random start is as good as the one named": r"default_rng\(1\)|65 \*\* ",
    "the result is the same": r"strict=False|in counts\.items|said, 2\)|\(Z >= 0"
    r"|, -2\)$|^return 1 / .*w\.get\(j, 1\)",
    "the derivative at exactly 0 is not defined": r"\(H >= 0",
    "overflow in hw3 is named, and keeps its marks": r"^terms = np\.exp\(Z(\)| \+)",
    "a list for an array keeps its marks": r"^return \((X, np.array\(y\)|np.array\(X\), y)\)",
}


@pytest.mark.slow
@pytest.mark.parametrize(("hw", "name"), WRITTEN)
def test_every_mutant_that_breaks_the_task_loses_its_marks_and_the_student_is_told(hw, name):
    assert verdict(hw, name, answer(hw, name)) is None
    changed = list(mutants(answer(hw, name)))
    harmful = [pair for pair in changed if not re.search("|".join(HARMLESS.values()), pair[0])]
    assert len(harmful) > 0.7 * len(changed)
    caught = [(who_catches(hw, name, code), line) for line, code in harmful]
    assert not [line for who, line in caught if who is None]
    unseen = [line for who, line in caught if who == "grader"]
    assert len(unseen) <= 0.05 * len(caught), unseen


@pytest.mark.parametrize(
    ("hw", "name", "right", "wrong", "mistake"),
    [
        ("hw1", "mark_negation", 'token.endswith("n\'t")', '"\'" in token', "any_apostrophe"),
        (
            "hw1",
            "train_sentiment",
            "_of(tokens_of(text))",
            "_of(tokenize(text))",
            "negation_forgotten",
        ),
        ("hw1", "train_sentiment", "return probability", "return w", "not_function"),
        ("hw1", "train_sentiment", "return probability", "return lambda text: [0.4, 0.6]", "shape"),
        ("hw2", "train_network", "like(rows, X)", "like(rows, rows)", "own_mean"),
        ("hw2", "train_network", ".argmax(axis=1)", "", "shape"),
        ("hw4", "forward", "E[X]", "E[X[:, ::-1]]", "context_reversed"),
        ("hw4", "letter_windows", "[0] * k", "[0, 0]", "fixed_padding"),
        ("hw4", "forward", "sum(axis=1, keepdims=True)", "sum()", "one_softmax"),
        ("hw4", "forward", "(axis=1, keepdims=True)", "()", "one_softmax"),
        ("hw4", "forward", "z - z.max(axis=1, keepdims=True)", "z", "overflow"),
        ("hw4", "forward", "np.tanh(", "np.maximum(0, ", "relu"),
        ("hw4", "output_gradients", "y_hat.copy()", "y_hat", "changed_input"),
        ("hw4", "output_gradients", "delta2 /= len(y)", "pass", "sum_for_mean"),
        ("hw4", "hidden_gradients", "delta1.sum(", "delta1.mean(", "averaged_twice"),
        (
            "hw4",
            "embedding_gradient",
            "np.add.at(dE, X.ravel(), ",
            "dE[X.ravel()] += (",
            "repeats_lost",
        ),
        ("hw2", "soft_cross_entropy", "Z - Z.max(axis=1, keepdims=True)", "Z", "overflow"),
        ("hw2", "soft_cross_entropy", "sum(axis=1, keepdims=True)", "sum()", "one_softmax"),
        ("hw2", "soft_cross_entropy", "(axis=1, keepdims=True)", "()", "one_softmax"),
        ("hw2", "soft_cross_entropy", "- T) / len(Z)", "- T)", "slope_of_sum"),
        ("hw2", "standardise_like", "(X - np.mean(", "X.__isub__(np.mean(", "changed_input"),
        ("hw2", "deep_forward", "0.1 * z", "0", "no_leak"),
        ("hw2", "deep_backward", "error.sum(", "error.mean(", "bias_averaged"),
        ("hw3", "bilinear_gradient", "sum(axis=1, keepdims=True)", "sum()", "one_softmax"),
        ("hw3", "bilinear_gradient", "dZ /= len(y)", "pass", "sum_for_mean"),
        ("hw3", "bilinear_gradient", "dZ.sum(axis=0)", "dZ.mean(axis=0)", "bias_averaged"),
        ("hw3", "bilinear_gradient", "np.add.at(dE, X, ", "dE[X] += (", "repeats_lost"),
        ("new", "precision", "y[predicted == 1]", "predicted[y == 1]", "recall"),
        ("new", "precision", "np.mean", "np.sum", "other"),
    ],
)
def test_a_slip_fails_at_once_and_is_named(hw, name, right, wrong, mistake):
    """The slips are made in format 1's answers, which are not the ones that were recorded."""
    code = answer(hw, name)
    if hw != "new":
        (code,) = [c.source for c in format_1(hw).cells if c.source.startswith(f"def {name}(")]
    assert right in code
    assert verdict(hw, name, code.replace(right, wrong), graded=False) == mistake


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hw", "name", "changes"),
    [
        (
            "hw1",
            "train_sentiment",
            {"range(2)": "range(1)", "labels[i], 0.3)": "y=labels[i], rate=1)"},
        ),
        ("hw1", "train_sentiment", {"return 1 / (": "return np.ones(1) / (", "rng(0)": "rng(5)"}),
        ("hw2", "train_network", {"// 64": "// 100", "0.05": "0.1", "range(5)": "range(4)"}),
        ("hw2", "train_network", {"argmax(axis=1)": "argmax(axis=1).tolist()", "rng(0)": "rng(5)"}),
        (
            "hw3",
            "train_bilinear",
            {"E, C, b = E - rate * dE,": "E -= rate * dE\n            E, C, b = E,"},
        ),
        ("hw4", "train_speller", {"return theta": "return tuple(theta)", "range(10)": "range(15)"}),
        ("hw4", "train_speller", {"range(10)": "range(5)", "0.3": "0.2", "// 64": "// 70"}),
    ],
)
def test_a_training_loop_written_otherwise_keeps_its_marks(hw, name, changes):
    code = answer(hw, name)
    for old, new in changes.items():
        assert old in code
        code = code.replace(old, new)
    assert verdict(hw, name, code) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    "data",
    [
        "letter_windows(train_words, X.shape[1])",
        "map(np.concatenate, zip((X, y), letter_windows(dev_words, X.shape[1])))",
    ],
    ids=["the notebook's in place of its own", "the dev set too"],
)
def test_a_speller_that_learns_from_other_data_gets_no_tick(data):
    code = answer("hw4", "train_speller").replace("### BEGIN SOLUTION", f"X, y = {data}")
    assert verdict("hw4", "train_speller", code, graded=False) == "other_data"


@pytest.mark.slow
def test_the_template_gives_no_tick_to_a_classifier_that_ignores_its_labels():
    own = "labels = reviews.labels"
    code = answer("new", "train").replace("### BEGIN SOLUTION", own)
    assert verdict("new", "train", code, graded=False) == "not_learnt"


def test_the_template_passes_its_own_tests_and_its_choice_is_marked_later():
    for name, cell in cells("new").items():
        if cell.metadata.nbgrader.grade:
            assert verdict("new", name, answer("new", name)) is None
    assert verdict("new", "remedy", "remedy = 'a'") == "train_longer"
    for given, said in {
        "'a'": None,
        "'b'": None,
        "'banana'": "not_an_answer",
        "''": "not_an_answer",
    }.items():
        assert verdict("new", "remedy", f"remedy = {given}", graded=False) == said


def test_homework_4s_backward_pass_agrees_with_finite_differences():
    model, rng = solved("hw4"), np.random.default_rng(0)
    X, y = model["letter_windows"](["banana", "a"], 2)
    theta = [rng.normal(size=shape) for shape in [(27, 2), (4, 3), 3, (3, 27), 27]]
    x, h, y_hat = model["forward"](X, *theta)
    delta2, *output = model["output_gradients"](h, y_hat, y)
    *hidden, dx = model["hidden_gradients"](x, h, delta2, theta[1], theta[3])
    for i, gradient in enumerate([model["embedding_gradient"](X, dx, 27), *hidden, *output]):

        def loss(changed, i=i):
            E, W1, b1, W2, b2 = [*theta[:i], changed, *theta[i + 1 :]]
            z = np.tanh(np.hstack([E[X[:, 0]], E[X[:, 1]]]) @ W1 + b1) @ W2 + b2
            return -special.log_softmax(z, axis=1)[np.arange(len(y)), y].mean()

        assert gradient == pytest.approx(finite_differences(loss, theta[i]), abs=1e-6)


@pytest.mark.parametrize(
    ("hw", "name", "arguments", "said"),
    [
        ("hw1", "tf_idf", (["good", "film", "film"], {"good": 2, "film": 1.5}), "0.555 0.832"),
        ("hw1", "adagrad_step", ({"a": 0}, {"a": 3}, {"a": 2}, 1, 0.1), "0.05 4"),
        (
            "hw1",
            "area_under_curve",
            (np.array([0.9, 0.4, 0.4, 0.1]), np.array([1, 1, 0, 0])),
            "0.875",
        ),
        ("hw2", "standardise_like", (np.array([[7.0]]), np.array([[1.0], [5.0]])), "2"),
        ("hw2", "macro_f1", (np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1]), 2), "0.733"),
        ("hw3", "witten_bell", ({(1,): {0: 3, 2: 1}}, (1,), 0, 10), "0.533"),
        ("hw3", "em_weight", (np.array([0.6, 0.1]), np.array([0.2, 0.1]), 1), "0.625"),
    ],
)
def test_a_worked_example_says_what_the_solution_gives(hw, name, arguments, said):
    result = show(solved(hw)[name](*arguments))
    assert set(re.findall(r"\d[\d.]*", result)) == set(said.split())
    examples = "".join(re.findall(r"Worked example.*", SOURCES[hw].read_text("utf-8")))
    assert all(number in examples for number in said.split())


def test_a_lessons_exercise_can_be_set_by_name(capsys):
    Marker().test("sigmoid", special.expit)
    assert "✓ sigmoid" in capsys.readouterr().out
    with pytest.raises(NotYet, match="sign"):
        Marker().test("sigmoid", lambda z: 1 / (1 + np.exp(z)))


def test_a_result_of_the_wrong_kind_is_shown_beside_what_was_expected():
    with pytest.raises(NotYet, match=r"should return one number, but it returned \[0.4, 0.6\]"):
        Marker().run(lambda: [0.4, 0.6], shape=())
    with pytest.raises(NotYet, match=r"expected a function here, and got .*good"):
        Marker().run({"good": 1.0})


@pytest.mark.parametrize("hw", ["hw1", "hw2", "hw3", "hw4"])
def test_the_parts_that_a_homework_needs_are_in_the_lessons_that_it_names(hw):
    needs = re.search(r"parts, you need (.*)", SOURCES[hw].read_text("utf-8"))[1]
    lessons = re.findall(r"(.*?) in \[lesson \d\]\((.*?)\)", needs)
    assert lessons
    for parts, link in lessons:
        lesson = (SOURCES[hw].parent / link).read_text("utf-8")
        assert all(f"### {part}" in lesson for part in re.findall("“(.*?)”", parts))
