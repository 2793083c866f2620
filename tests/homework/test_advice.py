"""What a student is told: right work passes, and a failure is short and says what to look at."""

import re
from pathlib import Path

import numpy as np
import pytest

from lecture6.homework.kinds import Function
from lecture6.homework.marking import Marker, NotYet
from tests.homework.notebooks import answer, cells, execute, released, solved, verdict

WINDOWS = "return np.array(X), np.array(y)"
EPOCHS = "    for _ in range("


def changed(hw, name, old, new):
    assert old in answer(hw, name)
    return answer(hw, name).replace(old, new)


def told(hw, name, code):
    with pytest.raises(NotYet) as caught:
        execute(f"{code}\n{released(hw)[name][0]}", solved(hw) | {"marker": Marker()})
    return caught.value


@pytest.mark.parametrize(
    ("hw", "name", "look"),
    [
        ("hw2", "train_network", "soft_cross_entropy(deep_forward(inputs, Ws, bs)[-1], T)"),
        ("hw3", "train_bilinear", "bilinear_gradient(X, y, E, C, b)"),
        ("hw4", "train_speller", "forward(X, *theta)"),
    ],
)
def test_a_look_at_all_the_data_is_not_taken_for_a_batch(hw, name, look):
    """Only the test's first half is run, on made-up data."""
    made_up = re.split(r"\n(?:networks|weights|spellers) = ", released(hw)[name][0])[0]
    code = changed(hw, name, EPOCHS, f"    {look}\n{EPOCHS}")
    execute(f"{code}\n{made_up}", solved(hw) | {"marker": Marker()})
    assert told(hw, name, code.replace("rng.permutation", "np.arange")).mistake == "not_shuffled"
    assert told(hw, name, code.replace("// 64", "// len(X)")).mistake == "batch_size"


@pytest.mark.parametrize(
    ("hw", "name", "old", "new", "mistake"),
    [
        ("hw4", "letter_windows", WINDOWS, "return X, y", "not_an_array"),
        ("hw4", "letter_windows", "np.array(y)", "np.array(y, float)", "not_integers"),
        ("hw4", "forward", "h, y_hat\n", "h, y_hat.tolist()\n", "not_an_array"),
        ("hw2", "deep_forward", "layers, scores]", "layers, scores.tolist()]", "not_an_array"),
        ("hw3", "bilinear_scores", "Q @ E.T + b", "list(Q @ E.T + b)", "not_an_array"),
        ("hw3", "bilinear_gradient", "Z - Z.max(axis=1, keepdims=True)", "Z", "overflow"),
        ("hw3", "bilinear_gradient", "Z.max(axis=1, keepdims=True)", "Z.max()", "overflow"),
    ],
)
def test_what_format_1_accepted_is_named_at_once_and_keeps_its_marks(
    hw, name, old, new, mistake, monkeypatch
):
    code = changed(hw, name, old, new)
    assert told(hw, name, code).mistake == mistake
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    assert verdict(hw, name, code) is None


@pytest.mark.slow
def test_windows_in_floats_and_lists_cost_nothing_in_training():
    code = changed("hw4", "letter_windows", WINDOWS, "return np.array(X, float), y")
    assert verdict("hw4", "train_speller", code) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hw", "name", "old", "new", "mistake"),
    [
        ("hw4", "train_speller", "values -=", "values +=", "diverged"),
        ("hw4", "train_speller", "y[batch]", "y[batch[::-1]]", "barely_learnt"),
        ("hw4", "train_speller", "range(10)", "range(1)", "high_perplexity"),
        ("hw3", "train_bilinear", "rng(0), 1.0", "rng(0), 0.001", "barely_learnt"),
    ],
)
def test_training_that_fails_says_what_to_look_at(hw, name, old, new, mistake):
    failure = told(hw, name, changed(hw, name, old, new))
    assert failure.mistake == mistake
    assert not re.search(r"\d{6}", failure.message)


@pytest.mark.parametrize(
    ("bar", "guessing", "passes", "near", "little", "diverged"),
    [(9.5, 19, 9.49, 9.5, 27, 1e300), (0.73, 0.5, 0.73, 0.7, 0.48, 0.25)],
)
def test_a_score_is_judged_whichever_way_is_better(bar, guessing, passes, near, little, diverged):
    Marker().reach(passes, bar, "near", "score", guessing=guessing)
    scores = {near: "near", little: "barely_learnt", diverged: "diverged", np.nan: "diverged"}
    for score, mistake in scores.items():
        with pytest.raises(NotYet, match=rf"^\[{mistake}\]"):
            Marker().reach(score, bar, "near", "score", guessing=guessing)


@pytest.mark.parametrize(
    ("hw", "name", "old", "new", "said"),
    [
        ("hw4", "output_gradients", "h.T @ delta2", "delta2.T @ h", "dW2 is wrong.*order of each"),
        ("hw4", "forward", "z - z.max(axis=1, keepdims=True)", "z", "np.exp overflows"),
        ("hw4", "forward", "E[X]", "E[X % 5]", r"shape \(7, 3\).* your x\[\d\]\[\d+\] is"),
        ("hw4", "letter_windows", "k : i]", "k : i][::-1]", "newest first"),
        ("hw3", "follower_tables", "tuple(context)", "tuple(context[::-1])", "newest first"),
        ("hw3", "bilinear_scores", "E[X]", "E[X[:, ::-1]]", "newest first"),
    ],
)
def test_a_message_is_short_and_true(hw, name, old, new, said):
    message = told(hw, name, changed(hw, name, old, new)).message
    assert re.search(said, message, re.S)
    assert len(message) < 700


def test_a_long_result_is_told_by_where_it_first_differs():
    def counts(n):
        return {f"w{i}": [i / 7] * 9 for i in range(n)}

    task = Function(name="counts", solution=counts, cases=lambda _: [30])
    card = task.judge(lambda n: counts(n) | {"w28": [4] * 8 + [5]})
    assert "your result['w28'][8] is 5, and should be 4." in card.message


def test_a_twin_in_quotes_is_told_to_drop_them():
    code = 'marker.sign("example"); twin_count, parameter_count = "922", 1'
    assert "one number, with no quotes" in told("hw4", "parameters_by_hand", code).message


def test_the_manuals_function_can_be_added_to_the_template():
    manual = (Path(__file__).parents[2] / "docs" / "homework.md").read_text("utf-8")
    section = manual.partition("### Adding a function")[2].partition("\n### Adding")[0]
    assert not set(re.findall(r"the id `(\w+)`", section)) & set(cells("new"))
    names = {"np": np, "marker": Marker()}
    for code in re.findall(r"(?s)```python\n(.*?)```", section):
        execute(code, names)
    assert len(names["marker"].recorded) == 1
