"""The debugging lab: each fault's symptom and check, and how its card judges a mend."""

import json
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from lecture6.exercises.outline import lessons_in

pytestmark = pytest.mark.slow

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
PATH = NOTEBOOKS / "14_debugging.ipynb"
CELLS = {cell["id"]: cell for cell in json.loads(PATH.read_bytes())["cells"]}
SOURCE = {name: "".join(cell["source"]) for name, cell in CELLS.items()}
SCRIPTS, SEEDS = range(1, 7), range(3)

SOFTMAX = "exp_z / exp_z.sum(axis=0, keepdims=True)"
SHUFFLE = "        X, y = rng.permutation(X), rng.permutation(y)\n"
FEATURES = "    def features(texts):\n        return bag_of_words(texts, vocabulary(texts))\n"
COUNTED = "vocabulary(texts)"
FORWARD, LOSSES = "\n    def forward", "    losses = []\n"


def shown(number, indent):
    """The mend that the lab prints."""
    lines = re.search(r"```python\n(.*?)```", SOURCE[f"solution-{number}"], re.DOTALL)[1]
    return "".join(" " * indent + line for line in lines.splitlines(keepends=True))


# Each edit maps old text to new. The first mend of each script is the lab's own.
MENDS = {
    1: [{f"return {SOFTMAX}\n": shown(1, 0)}, {SOFTMAX: "l6.softmax(z)"}],
    2: [
        {SHUFFLE: shown(2, 8)},
        {SHUFFLE: "        Xy = rng.permutation(np.c_[X, y]); X, y = Xy[:, :-1], Xy[:, -1]\n"},
    ],
    3: [{"        loss = -": shown(3, 8) + "        loss = -"}, {"(1000, 1)": "1000"}],
    4: [
        {"X, y = rows[:, -3:], rows[:, -1]": shown(4, 0)},
        {"rows[:, -3:], rows[:, -1]": "np.delete(rows, 3, axis=1), rows[:, 3]"},
    ],
    5: [
        {FORWARD: shown(5, 4) + FORWARD},
        {"np.zeros(shape)": "rng.uniform(-0.1, 0.1, shape)"},
        {"np.zeros(shape)": "0.1 * rng.normal(size=shape)"},  # as the card advises
        {"np.zeros(shape)": "0.1 * np.random.RandomState(0).randn(*shape)"},
        {FORWARD: '    theta["W2"] = 0.1 * rng.normal(size=(32, 27))\n' + FORWARD},
    ],
    6: [
        {FEATURES: shown(6, 4)},
        {COUNTED: "vocabulary(text for text, _ in reviews)"},
    ],
}
COSMETIC = {
    1: [
        {"size=128": "size=27"},
        {"append(loss)": "append(loss - np.log(128 / 27))"},
        {"last_three(beginnings))": "last_three(beginnings)) / 27"},
    ],
    2: [{SHUFFLE: "", LOSSES: LOSSES + SHUFFLE[4:]}, {"0.5 *": "0.01 *"}],
    3: [{"0.5 *": "0.01 *"}, {"append(loss)": "append(2 * np.log(2) - loss)"}],
    4: [{"3.0 *": "0.03 *"}, {"steps=400": "steps=5"}],
    5: [{"np.zeros(shape)": "np.full(shape, 0.1)"}, {"1.0 *": "3.0 *"}],
    6: [
        {"0.5 * gradient[name]": "0.5 * (gradient[name] + 0.1 * theta[name])"},
        {COUNTED: "{word: j for j, word in enumerate(sorted(vocabulary(texts)))}"},
    ],
}


@cache
def lab():
    names = {"__name__": __name__}
    for name, cell in CELLS.items():
        if cell["cell_type"] == "code" and not name.startswith(("symptom", "guess", "mend")):
            exec(SOURCE[name], names)
    return names


def edited(number, edit, seed=0):
    source = SOURCE[f"script-{number}"].replace("seed=0", f"seed={seed}")
    for old, new in edit.items():
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    exec(source, names := dict(lab()))
    return names[f"script_{number}"]


def card(number, edit, seed=0):
    return lab()["MENDS"][number].judge(edited(number, edit, seed))


def passes_its_check(number, script):
    words, reviews = lab()["words"], lab()["reviews"]
    if number == 1:
        return lab()["first_loss"](script, words, 27)[0] == pytest.approx(np.log(27))
    if number in (2, 5):
        return (
            lab()["tiny_batch_loss"](script, reviews[:8] if number == 2 else ["government"]) < 0.1
        )
    if number == 3:
        computed, measured = lab()["slopes"](script(reviews), "w")
        return abs(computed - measured).max() < 0.005
    if number == 4:
        return lab()["loss_on_noise"](script) > 3
    in_training, as_new = lab()["loss_both_ways"](script(reviews), reviews)
    return abs(in_training - as_new) < 0.01


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("number", SCRIPTS)
def test_each_fault_gives_its_symptom(number, seed):
    losses, p, rows = lab()["symptom"](number, seed)
    first, middle, last = losses[0], np.mean(losses[100:200]), np.mean(losses[-20:])
    accuracy, letters = np.mean(p > 0.5), "".join(str(row[1])[len(row[0]) :] for row in rows)
    common = sum(letter in "etaoinsr" for letter in letters) / max(len(letters), 1)
    _, counts = np.unique(list(".".join(lab()["words"]) + "."), return_counts=True)
    without_context = -np.sum(counts / counts.sum() * np.log(counts / counts.sum()))
    assert len(losses) == 400 and len(rows) >= 5
    assert first == pytest.approx(np.log({1: 128, 4: 27, 5: 27}.get(number, 2)))
    assert {
        1: last > middle > first + 1 and common < 0.45,
        2: abs(last - first) < 0.03 and abs(accuracy - 0.5) < 0.06,
        3: last > middle > first + 0.03 and accuracy > 0.65,
        4: last < 0.1 and not {row[1] for row in rows} & set(lab()["words"]),
        5: np.allclose([middle, last], without_context, atol=0.05) and common > 0.65,
        6: last < middle - 0.05 < first - 0.1 and accuracy < 0.57,
    }[number], (first, middle, last, accuracy, common)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("number", SCRIPTS)
def test_its_check_finds_it_and_is_content_once_it_is_mended(number, seed):
    assert not passes_its_check(number, edited(number, {}, seed))
    assert passes_its_check(number, edited(number, MENDS[number][0], seed))


@pytest.mark.parametrize("number", SCRIPTS)
def test_differently_written_mends_pass(number):
    for seed, edit in enumerate(MENDS[number]):
        assert (result := card(number, edit, seed)).passed, result


@pytest.mark.parametrize("number", SCRIPTS)
def test_a_cosmetic_mend_is_named(number):
    for edit in COSMETIC[number]:
        result = card(number, edit)
        assert (result.verdict, result.mistake) == ("wrong", "symptom_only"), result


@pytest.mark.parametrize(
    ("edit", "mistake"),
    [
        ({"3.0 *": "0.001 *"}, "learns_too_little"),
        ({"append(loss)": "append(loss / 2)"}, "loss_misreported"),
        ({"append(loss)": "append(np.nan)"}, "not_finite"),
        ({".T @ delta": ".T @ delta * 2"}, "wrong_gradient"),
        ({"return Run": "Run"}, "interface_changed"),
        ({", seed=0": "", "rng(seed)": "rng(0)"}, "interface_changed"),
    ],
)
def test_a_mend_that_breaks_something_else_is_named(edit, mistake):
    assert card(4, MENDS[4][0] | edit).mistake == mistake


@pytest.mark.parametrize(
    ("number", "edit", "mistake"),
    [
        (5, {"np.zeros(shape)": "rng.normal(size=shape)"}, "first_loss_too_high"),
        (5, {"np.zeros(shape)": "rng.normal(0, 0.5, shape)"}, "first_loss_too_high"),
        (1, MENDS[1][1] | {"np.zeros(27)": "3 * rng.normal(size=27)"}, "first_loss_too_high"),
        (3, {"np.zeros((1000, 1))": "rng.normal(0, 0.5, 1000)"}, "first_loss_too_high"),
        (6, {COUNTED: "vocabulary(t for t, _ in reviews + dev_reviews)"}, "vocabulary_from_dev"),
        (6, {COUNTED: "vocabulary(t for t, _ in dev_reviews)"}, "vocabulary_from_dev"),
        (6, MENDS[6][0] | {"*reviews": "*reviews, *dev_reviews"}, "trains_on_dev"),
        (4, MENDS[4][0] | {"windows(words)": "windows(words + dev_words)"}, "trains_on_dev"),
        (4, {"rows[:, -1]": "rows[:, 0]"}, "examples_differ"),
    ],
)
def test_a_mend_that_fails_another_of_the_labs_checks_is_refused(number, edit, mistake):
    result = card(number, edit)
    assert (result.verdict, result.mistake) == ("wrong", mistake), result
    assert "rate" not in result.lines[0]


@pytest.mark.parametrize(
    ("number", "edit"),
    [(1, {"axis=0, keepdims=True": "axis=1"}), (3, {"y.reshape(y_hat.shape)": "y"})],
)
def test_an_error_of_shape_gets_advice_on_shapes_alone(number, edit):
    result = card(number, edit)
    assert result.mistake == "script_stops"
    assert "Print the shape" in result.lines[0] and "Keep its" not in result.lines[0]


def test_deleting_the_shuffle_passes_with_a_remark():
    result = card(2, {SHUFFLE: ""})
    assert result.passed and "no longer shuffles" in result.lines[0]
    assert "shuffles" not in card(2, MENDS[2][0]).lines[0]


def test_the_gradient_for_the_bias_agrees_despite_the_broadcast():
    computed, measured = lab()["slopes"](edited(3, {})(lab()["reviews"]), "b")
    assert computed == pytest.approx(measured, abs=1e-6)


@pytest.mark.parametrize("number", SCRIPTS)
def test_the_symptom_is_that_of_the_script_and_running_it_unchanged_is_no_attempt(number):
    assert SOURCE[f"script-{number}"].replace("def script_", "def faulty_") in SOURCE["cards"]
    result = card(number, {})
    assert result.verdict == "blank" and "run its cell again" in result.lines[0]
    order = [list(CELLS).index(f"{part}-{number}") for part in ("symptom", "guess", "script")]
    assert order == sorted(order)
    assert CELLS["cards"]["metadata"]["jupyter"]["source_hidden"]


@pytest.mark.parametrize("number", SCRIPTS)
def test_no_run_magnifies_rounding_errors_so_every_platform_prints_the_same(number):
    nudged = edited(number, {"* gradient[name]": "* gradient[name] * (1 + 1e-12)"})
    losses = nudged(lab()["data_of"](number)[0]).losses
    assert losses == pytest.approx(lab()["symptom"](number, 0)[0], abs=1e-8)


def test_about_half_of_the_reviews_are_positive():
    assert np.mean([label for _, label in lab()["reviews"]]) == pytest.approx(0.5, abs=0.02)


def test_progress_lists_its_cards_as_optional():
    (lesson,) = [lesson for lesson in lessons_in(NOTEBOOKS) if lesson.path == PATH]
    assert len(lesson.exercises) == 12 and not lesson.core


def test_every_homework_links_to_the_checks():
    assert SOURCE["checks"].startswith("## Checks for your own project\n")
    paths = [*NOTEBOOKS.glob("homework/*.ipynb"), NOTEBOOKS / "private/homework_template.ipynb"]
    for path in paths:
        assert f"(../{PATH.name}#Checks-for-your-own-project)" in path.read_text("utf-8")
