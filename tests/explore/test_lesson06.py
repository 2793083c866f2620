"""What lesson 6's explorers plot, and the outcome of everything that the lesson says to try."""

import re

import numpy as np
import pytest
from scipy import special
from sklearn import metrics

from lecture6 import datasets, explore
from lecture6.data import corpora
from lecture6.data.labelled import LabelledTexts
from lecture6.data.points import cloud
from tests.explore.audit import artist, drag, text_faults


def bar_ends(axes, upright=True):
    return np.array([path.vertices[1, int(upright)] for path in axes.collections[-1].get_paths()])


def probabilities(bars):
    return bar_ends(bars.figure.axes[1])


def test_the_bars_are_the_softmax_of_the_scores_over_the_temperature():
    bars = explore.softmax_bars(z0=-2, z3=3.5, shift=1.5, temperature=2)
    assert bar_ends(bars.figure.axes[0]) == pytest.approx([-0.5, 2.5, 1.5, 5])
    assert probabilities(bars) == pytest.approx(special.softmax(np.array([-2, 1, 0, 3.5]) / 2))


def test_a_drag_keeps_its_bar_and_takes_probability_from_all_the_others():
    bars = explore.softmax_bars(shift=1)
    before = probabilities(bars)
    drag(bars, (2.1, 1), (0.2, 4))
    assert (bars.z0, bars.z2) == (2, 3)
    assert np.sign(probabilities(bars) - before).tolist() == [-1, -1, 1, -1]


def test_a_shift_changes_nothing_and_the_temperature_never_changes_the_winner():
    bars = explore.softmax_bars()
    before = probabilities(bars)
    bars.set(shift=3)
    assert probabilities(bars) == pytest.approx(before)
    bars.set(temperature=0.1)
    assert probabilities(bars)[0] > 0.999
    bars.set(temperature=5)
    assert probabilities(bars).argmax() == 0
    assert np.abs(probabilities(bars) - 0.25).max() < 0.1


@pytest.mark.slow
def test_a_students_softmax_sets_the_bars():
    bars = explore.softmax_bars(softmax=lambda Z: special.softmax(-Z, axis=1))
    assert probabilities(bars) == pytest.approx(special.softmax([-2, -1, 0, 1]))
    assert "not 1" in explore.softmax_bars(softmax=special.expit).caption.note
    assert "negative" in explore.softmax_bars(softmax=lambda Z: Z / Z.sum()).caption.note
    assert "nothing yet" in explore.softmax_bars(softmax=lambda Z: ...).caption.note


def test_the_working_stays_true_when_a_students_softmax_is_wrong():
    caption = explore.softmax_bars(softmax=lambda Z: special.softmax(-Z, axis=1)).caption
    words = re.sub("<[^>]+>", " ", caption.formula).split()
    assert " ".join(words).endswith("0.36788 11.475 = 0.032 , but yours gives 0.644")
    assert "yours" in caption.panel
    right = explore.softmax_bars(softmax=lambda Z: special.softmax(Z, axis=1)).caption
    assert "yours" not in right.formula + right.panel


def test_a_loss_that_overshoots_stays_inside_its_axes():
    curve = artist(explore.softmax_regions(shape="circles", rate=30, steps=50), "cost")
    assert 2 < max(curve.get_ydata()) < curve.axes.get_ylim()[1]


def tips(regions):
    return np.array(
        [artist(regions, f"weights {k}").get_xydata()[0] for k in range(regions.classes)]
    )


@pytest.mark.slow
@pytest.mark.parametrize("K", [3, 5])
def test_each_arrow_grows_towards_its_class_while_the_cost_falls(K):
    regions = explore.softmax_regions(classes=K)
    early = tips(regions)
    regions.step(1000)
    assert (regions.steps, regions.finished) == (200, True)
    X, y = cloud("blobs", 150, 0.25, K)
    centres = np.array([X[y == k].mean(axis=0) for k in range(K)])
    assert (np.diag(metrics.pairwise.cosine_similarity(tips(regions), centres)) > 0.95).all()
    assert (np.hypot(*tips(regions).T) > np.hypot(*early.T)).all()
    P = special.softmax(X @ tips(regions).T + regions._theta[1], axis=1)
    costs = artist(regions, "cost").get_ydata()
    assert (costs[0], costs[-1]) == pytest.approx((np.log(K), metrics.log_loss(y, P)))
    assert metrics.accuracy_score(y, P.argmax(axis=1)) > 0.95


def test_in_the_middle_the_winner_has_less_than_a_half():
    regions = explore.softmax_regions(steps=200)
    drag(regions, (0, 0))
    assert (regions.x1, regions.x2, regions.steps) == (0, 0, 200)
    p = special.softmax(regions._theta[1])
    assert p.max() < 0.5
    assert all(f"{value:.2f}" in regions.caption.panel for value in p)


def test_rings_stay_at_the_cost_of_guessing_and_a_high_rate_is_explained():
    regions = explore.softmax_regions(classes=5, shape="circles", steps=200)
    assert artist(regions, "cost").get_ydata().min() > 0.97 * np.log(5)
    regions.set(rate=30, steps=200)
    assert "overshoot" in regions.caption.note


@pytest.mark.slow
@pytest.mark.parametrize("subtract", [False, True])
def test_two_classes_give_the_sigmoid_of_the_difference(subtract):
    two = explore.two_class_softmax(w0=0.5, b0=-1, w1=-1.5, b1=2, subtract=subtract)
    for name in ("softmax", "sigmoid"):
        x, p = artist(two, name).get_data()
        assert p == pytest.approx(special.expit(-2 * x + 3))
    assert artist(two, "class 0").get_ydata() == pytest.approx((0.5 * x - 1) * (not subtract))


def test_the_dating_bars_and_confusion_matrix_are_the_models():
    dating, dev = explore.date_paragraph(), datasets.address_eras("dev")
    model = dating._model
    P = special.softmax(dating._features.transform(dev.texts) @ model.W + model.b, axis=1)
    assert bar_ends(dating.figure.axes[0], False) == pytest.approx(P[dev.texts.index(dating.text)])
    counts = metrics.confusion_matrix(dev.labels, model.classes_[P.argmax(axis=1)])
    assert [int(t.get_text()) for t in dating.figure.axes[1].texts] == counts.ravel().tolist()
    assert counts.trace() / counts.sum() > 0.8
    assert (counts.trace(1) + counts.trace(-1)) / (counts.sum() - counts.trace()) > 0.9


@pytest.mark.slow
def test_single_words_date_a_text_and_no_words_leave_the_biases():
    dating = explore.date_paragraph(text="the gold and silver of the islands")
    assert "1861-1912" in dating.caption.description
    dating.set(text="tonight")
    assert "1961-2026" in dating.caption.description
    dating.set(text="")
    assert "biases alone" in dating.caption.note
    assert bar_ends(dating.figure.axes[0], False) == pytest.approx(special.softmax(dating._model.b))


def test_the_quoted_paragraphs_are_from_1953_and_1862():
    addresses = {address.name: address for address in corpora.address_list()}
    assert explore.date_paragraph().text in corpora.paragraphs(addresses["1953-Truman-1"])
    lincoln = datasets.address_eras("dev").texts[30]
    assert lincoln in corpora.paragraphs(addresses["1862-Lincoln-1"])
    assert bar_ends(explore.date_paragraph(text=lincoln).figure.axes[0], False)[1] < 0.15


@pytest.mark.slow
@pytest.mark.parametrize("K", [2, 7, 30])
def test_the_readers_own_texts_take_the_place_of_the_addresses(K):
    texts = [f"mot{k} déjà <b>{i}" for k in range(K) for i in range(3)]
    labels = [f"<i>$é{k}$" for k in range(K) for _ in range(3)]
    dating = explore.date_paragraph(data=LabelledTexts(texts, labels))
    assert dating.text in texts
    assert labels[texts.index(dating.text)] in dating.caption.description
    assert "<i>" not in dating.caption.panel + dating.caption.formula
    assert not text_faults(dating)


def test_with_no_words_the_biases_favour_the_latest_era():
    assert "class is 1961-2026" in explore.date_paragraph(text="").caption.description
