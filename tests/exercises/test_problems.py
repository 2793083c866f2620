"""Each kind of practice problem, solved again from the words of its task by other means."""

import json
import re
import runpy
from pathlib import Path

import numpy as np
import pytest
import sympy
from scipy import optimize, special, stats

from lecture6 import check, problem, problems
from lecture6.exercises.catalogue import LAST_CORE, kinds
from tests.exercises.solved_problems.shared import loss

SEEDS = [pytest.param(range(5), id="5"), pytest.param(range(200), id="200", marks=pytest.mark.slow)]
FILES = [
    runpy.run_path(str(path))
    for path in sorted(Path(__file__).with_name("solved_problems").glob("lesson*.py"))
]
FROM_TEXT = {kind: solve for file in FILES for kind, solve in file.get("FROM_TEXT", {}).items()}
SOLVED = {kind: solve for file in FILES for kind, solve in file["SOLVED"].items()} | FROM_TEXT
ORDERS = [kind for kind in problems() if kind.startswith("order_")]
FAULTY = [kind for kind in problems() if kind.startswith("faulty_")]


def numbers_in(text):
    return [float(n) for n in re.findall(r"-?[0-9]+(?:\.[0-9]+)?", text.replace("−", "-"))]


def test_every_kind_is_tested_here():
    others = ("training_curve", "wrong_procedure", "weights_for_a_table")
    assert {*SOLVED, *ORDERS, *FAULTY, *others} == set(problems())
    assert len(problems()) >= 30


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("kind", SOLVED)
def test_the_answer_agrees_with_another_calculation_and_each_slip_is_named(kind, seeds):
    tasks = set()
    for seed in seeds:
        exercise = problem(kind, seed)
        tasks.add(exercise.task)
        solved = SOLVED[kind](
            *([exercise.task] if kind in FROM_TEXT else numbers_in(exercise.task))
        )
        assert exercise.value == pytest.approx(solved, abs=1e-6), exercise.task
        assert exercise.judge(np.round(solved, 4 if "four dec" in exercise.task else 3)).passed
        shown = numbers_in(exercise.working)
        assert all(np.isclose(shown, part, atol=6e-5).any() for part in np.ravel(solved))
        assert exercise.mistakes
        for slip in exercise.mistakes:
            assert exercise.judge(slip.answer).mistake == slip.id, exercise.task
    assert len(tasks) >= min(36, len(seeds) - 1)


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("kind", ORDERS)
def test_only_the_right_order_passes(kind, seeds):
    for exercise in (problem(kind, seed) for seed in seeds):
        assert [exercise.shuffled[letter] for letter in exercise.value] == list(exercise.lines)
        assert exercise.judge(exercise.value).passed
        assert not exercise.judge("".join(exercise.shuffled)).passed
        for slip in exercise.mistakes:
            letters, (i, j) = list(exercise.value), slip.answer
            letters[i], letters[j] = letters[j], letters[i]
            assert exercise.judge("".join(letters)).mistake == slip.id


@pytest.mark.parametrize("y", [0, 1])
def test_every_line_of_a_derivation_equals_its_first(y):
    p, x, w, z = sympy.symbols("p x w z", positive=True)
    L = -sympy.log(p if y else 1 - p)
    sigma = 1 / (1 + sympy.exp(-z))
    at = {x: 2, w: 0.3, z: 0.6, p: sigma.subs(z, 0.6)}
    known = {"dLdp": L.diff(p), "dpdz": sigma.diff(z), "dzdw": x, "P": p if y else 1 - p}
    known |= {"dLdw": L.subs(p, sigma.subs(z, w * x)).diff(w), "y": y, "p": p, "x": x}
    rewritten = [
        (r"\$|_j", ""), (r"\\hat y", " p "), (r"P\(y \\mid x\)", "P"), (r"\\cdot", "*"),
        (r"\\frac\{\\partial +(\w) *\}\{\\partial +(\w) *\}", r" d\1d\2 "),
        (r"\\frac\{(.*?)\}\{(.*?)\}", r"((\1)/(\2))"), (r"\^\{(.*?)\}", r"**(\1)"),
        (r"\\ln *(\(1 - +p \)|[pP])( *\*\*\(.*?\))?", r"log(\1\2)"),
        (r"\\ln *\[(.*)\]", r"log(\1)"), (r"([\w)]) +(?=[\w(])", r"\1 * "),
    ]  # fmt: skip
    for kind, first in (("order_the_loss", L), ("order_the_gradient", known["dLdw"])):
        exercise = next(e for s in range(9) if f"y = {y}" in (e := problem(kind, s)).task)
        for line in exercise.lines:
            for pattern, replacement in rewritten:
                line = re.sub(pattern, replacement, line)
            value = sympy.parse_expr(line, dict(known))
            assert float(value.subs(at)) == pytest.approx(float(first.subs(at))), line


def right_results():
    X, y, w, W = (
        np.array([[1, 2.0], [3, -1], [0, 1]]),
        [1, 0, 0],
        np.array([0.3, -0.2]),
        np.eye(2, 3),
    )
    gradient = optimize.approx_fprime([*w, 0.5], lambda t: loss(X @ t[:2] + t[2], y).mean())
    dW = optimize.approx_fprime(
        W.ravel(), lambda t: -special.log_softmax(X[0] @ t.reshape(2, 3))[2]
    )
    return {
        "faulty_gradient": ((X, np.array(y), w, 0.5), gradient),
        "faulty_softmax_step": ((W, X[0], 2, 0.1), W.ravel() - 0.1 * dW),
        "faulty_perplexity": (
            (np.array([1, 3]), np.array([4, 5]), 7),
            1 / stats.gmean([2 / 11, 1 / 3]),
        ),
    }


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("kind", FAULTY)
def test_the_function_is_wrong_until_the_named_line_is_mended(kind, seeds):
    arguments, expected = right_results()[kind]

    def is_right(code):
        defined = {}
        exec(code, {"np": np, "Array": None}, defined)
        result = defined.popitem()[1](*arguments)
        return np.allclose(
            np.hstack(result)
            if np.ndim(result[0] if type(result) is tuple else result)
            else result,
            expected,
            atol=1e-5,
        )

    for exercise in (problem(kind, seed) for seed in seeds):
        code, option = exercise.task.split("```")[1], exercise.options[exercise.value]
        mended = code.replace(
            option.text.strip("`") + "\n", option.explanation.split("`")[1] + "\n"
        )
        assert not is_right(code) and is_right(mended)


@pytest.mark.parametrize("seeds", SEEDS)
def test_a_training_curve_shows_what_its_answer_says(seeds):
    for exercise in (problem("training_curve", seed) for seed in seeds):
        _, train, dev = np.reshape(numbers_in(exercise.task), (3, -1))
        signs = {
            "too high": (np.diff(train) > 0.1).sum() >= 2,
            "overfits": (np.diff(train) <= 0).all() and dev[-1] > dev.min() + 0.08,
            "far from": dev[-1] < dev[-4] - 0.011 and (np.diff(train) <= 0).all(),
            "has converged": np.ptp(train[-3:]) < 0.011
            and np.ptp(dev[-3:]) < 0.011 < 0.6 - dev[-1] - 0.1,
        }
        answer = exercise.options[exercise.value].text
        assert {sign: sign in answer for sign in signs} == signs, exercise.task


@pytest.mark.parametrize("seeds", SEEDS)
def test_any_weights_that_give_the_truth_table_are_right_and_no_others(seeds):
    for seed in seeds:
        exercise = problem("weights_for_a_table", seed)
        rows = exercise.task.split("```")[1].strip().splitlines()
        *inputs, y = np.array([row.split()[1:] for row in rows], int)
        X, signs = np.column_stack([*inputs, np.ones(len(y))]), 2 * y - 1
        found = optimize.linprog(0 * X[0], -signs[:, None] * X, -np.ones(len(y)), bounds=(-99, 99))
        assert 0 < y.sum() < len(y) and exercise.judge(found.x).passed
        assert exercise.judge(exercise.value).passed
        for theta in np.random.default_rng(seed).integers(-2, 3, (20, X.shape[1])):
            card = exercise.judge_typed(", ".join(map(str, theta)))
            assert card.passed == ((X @ theta > 0) == y).all()
            assert card.passed or "your score is" in card.message


@pytest.mark.parametrize("seeds", SEEDS)
def test_a_procedure_has_the_flaw_that_its_answer_says(seeds):
    for exercise in (problem("wrong_procedure", seed) for seed in seeds):
        choosing, reporting = exercise.task.split("They report")
        flaws = {
            "overfits most": "loss on the training" in choosing,
            "too hopeful": "test" in choosing,
            "says nothing": "training" in reporting,
        }
        flaws["Nothing:"] = not any(flaws.values())
        answer = exercise.options[exercise.value].text
        assert {flaw: flaw in answer for flaw in flaws} == flaws, exercise.task


@pytest.mark.parametrize("name", problems())
def test_its_section_is_a_heading_of_its_lesson_and_on_the_right_side_of_the_recap(name):
    kind = kinds()[name]
    (path,) = (Path(__file__).parents[2] / "notebooks").glob(f"{kind.lesson:02}_*.ipynb")
    lines = [line for cell in json.loads(path.read_bytes())["cells"] for line in cell["source"]]
    headings = [line.lstrip("#").strip() for line in lines if line.startswith("##")]
    before_the_recap = headings.index(problem(name, 0).section) < headings.index("Recap")
    assert kind.core == (before_the_recap and kind.lesson <= LAST_CORE)


def test_a_seed_fixes_the_problem_and_check_accepts_its_value():
    for kind in problems():
        exercise = problem(kind, 7)
        assert (exercise.name, exercise.task) == (kind, problem(kind, np.int64(7)).task)
        assert exercise.title and exercise.lesson and check(exercise, exercise.value).passed


@pytest.mark.parametrize(
    ("kind", "seed", "message"), [("softmax", 0, "such as softmax_"), ("padding", "1", "seed was")]
)
def test_bad_arguments_are_explained(kind, seed, message):
    with pytest.raises(ValueError, match=message):
        problem(kind, seed)
