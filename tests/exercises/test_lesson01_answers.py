"""Wrong sigmoids that fail by raising or warning, and so cannot be listed by their results."""

import math

import numpy as np
import pytest

from lecture6 import check


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (lambda z: 1 / (1 + math.exp(-z)), "one_number_only"),
        (lambda z: 1 / (1 + np.exp(-z)) if z > 0 else 1 - 1 / (1 + np.exp(z)), "one_number_only"),
        (lambda z: 1 / (1 + math.exp(z)), "exponent_sign"),
        (lambda z: 1 / 1 + math.exp(-z), "missing_brackets"),
        (lambda z: 1 / (1 - math.exp(-z)), "minus_for_plus"),
        (lambda z: 1 if z >= 0 else 0, "hard_threshold"),
        (lambda z: 1 / (1 + np.e ^ (-z)), "caret_for_power"),
        (lambda z: 1 / (1 + exp(-z)), "undefined_name"),  # noqa: F821
        (lambda z: np.round(1 / (1 + np.exp(-z)), 2), "rounded"),
        (lambda z: math.cos(z), None),
        (lambda z, w: z, None),
    ],
)
def test_a_wrong_sigmoid_is_named_only_if_it_is_known(answer, mistake):
    card = check("sigmoid", answer)
    assert (card.passed, card.mistake) == (False, mistake), card.message


def silenced(z):
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-z))


def silenced_for_a_while(z):
    before = np.seterr(all="ignore")
    p = 1 / (1 + np.exp(-z))
    np.seterr(**before)
    return p


def test_a_safe_sigmoid_may_silence_warnings_that_it_never_causes():
    exp = np.exp

    def safe(z):
        with np.errstate(all="ignore"):
            return np.exp(-np.logaddexp(0, -z))

    assert check("safe_sigmoid", safe).passed
    assert check("safe_sigmoid", np.vectorize(lambda z: (1 + math.tanh(z / 2)) / 2)).passed
    assert np.exp is exp


@pytest.mark.parametrize(
    "answer",
    [
        silenced,
        silenced_for_a_while,
        np.errstate(over="ignore")(lambda z: 1 / (1 + np.exp(-z))),
        lambda z: 1 / (1 + np.exp(-z)),
        lambda z: np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z))),
        lambda z: [1 / (1 + math.exp(-v)) for v in z],
        lambda z: [1 / (1 + np.exp(-v)) for v in z],
        lambda z: 1 / (1 + np.exp(-np.asarray(z))),
        lambda z: 1 / (1 + np.e**-z),
        lambda z, exp=np.exp: 1 / (1 + exp(-z)),
    ],
)
def test_an_overflow_on_the_way_fails_only_the_safe_sigmoid(answer, monkeypatch):
    errstate = np.errstate  # as in WebAssembly, where NumPy cannot be made to raise
    monkeypatch.setattr(np, "errstate", lambda **_: errstate(all="ignore"))
    assert check("sigmoid", answer).passed
    assert check("safe_sigmoid", answer).mistake == "overflow"


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (lambda z: 1 / (1 + np.exp(-z)), []),
        (lambda z: np.where(z > 0, 1 / (1 + np.exp(-z)), 1 - 1 / (1 + np.exp(z))), ["np.where"]),
        (silenced, ["Silencing"]),
        (silenced_for_a_while, ["Silencing"]),
    ],
)
def test_the_advice_on_an_overflow_names_only_what_the_answer_uses(answer, advice):
    message = check("safe_sigmoid", answer).message
    assert "above 709" in message
    assert [word for word in ("np.where", "Silencing") if word in message] == advice
