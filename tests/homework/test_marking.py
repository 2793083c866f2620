import gc
import sys
import warnings

import numpy as np
import pytest
from IPython import InteractiveShell

from lecture6.homework.marking import Marker, NotYet
from lecture6.sgd import epoch_costs, sgd
from tests.homework.notebooks import execute, recorded, released, solved

# Worked on paper, for the student "example": (8 + 3 × 0.31) / (14 + 3).
P_NATIONS = 0.525


def mark_nations(marker, answer):
    names = solved("hw3") | {"marker": marker, "p_nations": answer}
    for cell in ("witten_bell_question", "witten_bell_by_hand"):
        execute(released("hw3")[cell][1], names)


def failure(call, *arguments, **options):
    with pytest.raises(NotYet) as caught:
        call(*arguments, **options)
    return caught.value


@pytest.mark.parametrize(
    "source",
    [
        "import lecture6\nf = lambda z: lecture6.softmax(z)",
        "from lecture6 import softmax as f",
        "from lecture6.activations import softmax as mine\ndef f(z): return mine(z) + 0",
        "def f(z):\n import lecture6.activations as a\n return getattr(a, 'soft' + 'max')(z)",
        "import functools, lecture6\nf = functools.cache(functools.partial(lecture6.softmax))",
        "from lecture6 import sigmoid\ndef f(z): yield from map(sigmoid, z)",
        "from sklearn.utils.extmath import softmax\nf = lambda z: softmax([z])",
    ],
)
def test_ready_made_code_is_noticed_however_it_is_reached(source):
    names, tracer = {}, sys.gettrace()
    exec(source, names)
    assert failure(Marker().run, names["f"], (1.0, 2.0)).mistake == "borrowed"
    assert sys.gettrace() is tracer


def test_the_tokeniser_is_allowed():
    from lecture6 import tokenize

    assert Marker().run(lambda text: tokenize(text), "Not bad!") == ["not", "bad", "!"]


def test_a_noisy_answer_writes_nothing_to_stderr(capsys):
    def noisy(y, K, epsilon):
        print("working", file=sys.stderr)
        warnings.warn("careful", stacklevel=1)
        np.log(0)
        return np.eye(K)[y] * (1 - epsilon) + epsilon / K

    Marker().test(recorded("hw2", "smoothed_targets"), noisy)
    Marker().run(noisy, [0], 2, 0.1)
    assert capsys.readouterr().err == ""


def test_a_failure_shows_the_diagnosis_and_the_smallest_case():
    error = failure(
        Marker().test, recorded("hw2", "macro_f1"), lambda y, said, K: np.mean(y == said)
    )
    (shown,) = error._render_traceback_()
    assert "That is the accuracy" in shown
    assert "you return 0.75, and the right result is 0.733" in shown


def test_an_answer_that_looks_up_the_visible_results_earns_nothing():
    visible = recorded("hw2", "macro_f1")
    known = {repr(case): visible.solution(*case) for case in visible.cases(None)}
    Marker().test(visible, lambda *case: known[repr(case)])
    failure(Marker().test, recorded("hw2", "macro_f1", True), lambda *case: known[repr(case)])
    assert failure(Marker().test, visible, visible.solution).mistake == "borrowed"


def test_an_error_on_real_text_names_the_line():
    def train(texts):
        return texts[5]

    error = failure(Marker().run, train, [])
    assert "IndexError" in error.message
    assert "return texts[5]" in error.message


def test_a_number_needs_an_id_in_any_case_of_letters():
    marker = Marker()
    assert failure(mark_nations, marker, P_NATIONS).mistake == "no_id"
    marker.sign(" Example ")
    mark_nations(marker, P_NATIONS)
    assert failure(mark_nations, marker, 8 / 14).mistake == "not_smoothed"


@pytest.mark.parametrize(("folder", "typed"), [("example", "other"), ("other", "example")])
def test_in_grading_the_folder_decides(folder, typed, tmp_path, monkeypatch):
    (tmp_path / folder / "hw3").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / folder / "hw3")
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    marker = Marker()
    marker.sign(typed)
    if folder == "example":
        mark_nations(marker, P_NATIONS)
    else:
        failure(mark_nations, marker, P_NATIONS)


def test_garbage_of_ours_that_is_collected_during_an_answer_is_not_borrowing():
    gc.collect()
    cycle = [epoch_costs(sgd([], lambda *_: (0.0, []), lambda *_: None, 1), 1)]
    cycle.append(cycle)
    next(cycle[0])
    del cycle
    assert Marker().run(gc.collect) > 0


def test_a_students_own_use_of_the_name_marker_does_not_stop_the_next_test_cell():
    shell = InteractiveShell.instance()
    try:
        for cell in [
            *["from lecture6.homework.marking import Marker; marker = Marker()"] * 2,
            "marker.sign('example')",
            "for marker in ['o', 'x']: pass",
            "kept = marker.upper()",
            "marker.accept(0.5)",
        ]:
            shell.run_cell(cell).raise_error()
        assert shell.user_ns["kept"] == "X"
    finally:
        InteractiveShell.clear_instance()
