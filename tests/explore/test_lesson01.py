"""What lesson 1's explorers plot, and what its text says that they show."""

import re

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from lecture6 import datasets, explore
from lecture6.data.word_counts import count_words, counted_reviews, word_lists
from lecture6.data.word_filter import fit_to_project
from tests.explore.audit import artist, drag, tooltips

X, y = counted_reviews()
x = X[:, 0] - X[:, 1]


def test_the_curve_is_the_sigmoid_and_spans_every_review():
    explorer = explore.sigmoid_curve(w=-0.8, b=1.2)
    along, curve = artist(explorer, "curve").get_data()
    assert curve == pytest.approx(expit(-0.8 * along + 1.2))
    assert along.min() < x.min() < x.max() < along.max()
    assert artist(explorer, "boundary").get_xdata()[0] == pytest.approx(1.5)
    assert f"{np.mean((x < 1.5) == y):.1%}" in explorer.caption.description


def test_dragging_the_ring_moves_b_and_can_pass_72_per_cent():
    explorer = explore.sigmoid_curve()
    drag(explorer, (1.3, 0.5), (-0.5, 0.5))
    assert (explorer.w, explorer.b) == (1.5, 0.75)
    assert np.mean((x > -0.5) == y) > 0.72
    assert "72.5%" in explorer.caption.description


def test_the_suggested_curve_is_the_best_fit_and_follows_the_diamonds():
    best = LogisticRegression(C=1e9).fit(x[:, None], y)
    assert [best.coef_.item(), best.intercept_.item()] == pytest.approx([0.6, 0.05], abs=0.025)
    places, shares = artist(explore.sigmoid_curve(), "shares").get_data()
    assert shares == pytest.approx([y[x == place].mean() for place in places])
    assert np.abs(shares - expit(0.6 * places + 0.05)).mean() < 0.06


@pytest.mark.parametrize(("start", "rise"), [(0, "0.23"), (3, "0.03")])
def test_one_step_adds_less_probability_further_out(start, rise):
    explorer = explore.sigmoid_curve(w=1, b=0, x=start)
    assert artist(explorer, "step").get_ydata()[1:] == pytest.approx(expit([start, start + 1]))
    assert f">{rise}</b> to the probability" in explorer.caption.formula


def test_a_students_sigmoid_draws_the_curve_even_when_wrong():
    explorer = explore.sigmoid_curve(sigmoid=lambda z: 1 / (1 + np.exp(z)), w=0.6, b=0.05)
    along, curve = artist(explorer, "curve").get_data()
    assert curve == pytest.approx(expit(-0.6 * along - 0.05))
    assert "27.5%" in explorer.caption.description
    assert "leaves the range" in explore.sigmoid_curve(sigmoid=np.tanh).caption.note
    assert "nothing yet" in explore.sigmoid_curve(sigmoid=lambda z: None).caption.note


@pytest.mark.slow
@pytest.mark.parametrize(("gid", "p"), [("boundary", 0.5), ("0.9", 0.9), ("0.1", 0.1)])
def test_each_line_lies_where_the_probability_has_its_value(gid, p):
    explorer = explore.decision_boundary(w1=0.7, w2=-0.5, b=-0.2, scale=2)
    ends = artist(explorer, gid).get_xydata()
    assert expit(2 * (ends @ [0.7, -0.5] - 0.2)) == pytest.approx([p, p])


def test_scaling_changes_confidence_but_neither_boundary_nor_accuracy():
    explorer = explore.decision_boundary(w1=0.7, w2=-0.5, b=-0.2)
    ends, tenths = artist(explorer, "boundary").get_xydata(), X @ [7, -5] - 2
    assert np.mean((tenths > 0) == y) >= 0.72
    for scale in (0.1, 1, 5):
        explorer.set(scale=scale)
        assert artist(explorer, "boundary").get_xydata() == pytest.approx(ends)
        assert f"{np.mean((tenths > 0) == y):.1%}" in explorer.caption.panel
        assert f"{expit(scale * abs(tenths) / 10).mean():.1%}" in explorer.caption.panel


@pytest.mark.slow
@pytest.mark.parametrize("label", [0, 1])
def test_the_marks_grow_with_the_number_of_reviews_at_their_place(label):
    marks = artist(explore.decision_boundary(), f"y{label}")
    sizes = [
        ((place.round() == X).all(axis=1) & (y == label)).sum() for place in marks.get_offsets()
    ]
    assert sum(sizes) == (y == label).sum()
    assert np.corrcoef(sizes, marks.get_sizes())[0, 1] == pytest.approx(1)


def test_no_classifier_can_get_every_review_right():
    assert set(map(tuple, X[y == 0])) & set(map(tuple, X[y == 1]))


@pytest.mark.slow
@pytest.mark.parametrize("held", [0, 1])
def test_a_ring_turns_the_line_about_the_other_and_keeps_its_sides(held):
    explorer = explore.decision_boundary(w1=1, w2=-1, b=0)
    rings = np.array([[0.93, 0.93], [8.07, 8.07]])
    target = rings[held] + [1, -1]
    drag(explorer, rings[held], target)
    w = np.array([explorer.w1, explorer.w2])
    assert [target, rings[1 - held]] @ w + explorer.b == pytest.approx([0, 0], abs=0.1)
    assert np.hypot(*w) == pytest.approx(2**0.5, abs=0.01)
    assert w[0] > 0 > w[1]


def test_dragging_elsewhere_slides_the_line_and_brings_back_a_lost_one():
    explorer = explore.decision_boundary(w1=0.5, w2=-0.5, b=10)
    assert "No boundary" in explorer.caption.note
    drag(explorer, (5, 5), (6, 2))
    assert (explorer.w1, explorer.w2, explorer.b, explorer.caption.note) == (0.5, -0.5, -2, "")
    explorer.set(w1=0, w2=0)
    drag(explorer, (5, 5))
    assert "No boundary" in explorer.caption.note


def test_dragging_the_dot_moves_the_review_and_leaves_the_bias():
    explorer = explore.sigmoid_curve(w=1, b=0, x=0)  # the dot lies on the ring
    drag(explorer, (0.1, 0.52), (1.4, 0.1), (3.2, 0.9))
    assert (explorer.x, explorer.b) == (3, 0)
    assert artist(explorer, "dot").get_xydata()[0] == pytest.approx([3, expit(3)])
    drag(explorer, (0, 0.5), (3, expit(3)), (-2, 0.5))  # the ring, across the dot
    assert (explorer.x, explorer.b) == (3, 2)
    explorer.set(w=0, b=0)
    drag(explorer, (3, 0.5), (-9.4, 0.5))
    assert explorer.x == -8


def test_the_lessons_opening_curve_does_not_show_that_it_flattens():
    _, curve = artist(explore.sigmoid_curve(w=0.1, b=-0.5), "curve").get_data()
    assert np.diff(curve).min() > 0.6 * np.diff(curve).max()


def plain(explorer):
    return re.sub(r"<[^>]*>", "", explorer.caption.formula).replace("−", "-")


def test_formulas_show_every_digit_that_was_given():
    explorer = explore.decision_boundary(w1=1.25, w2=-0.75, b=0.4, scale=0.25)
    assert "0.25 × (1.25 × 3 + -0.75 × 2 + 0.40) = 0.6625," in plain(explorer)
    assert "σ(0.125 × 8 + -0.001) = σ(0.999)" in plain(
        explore.sigmoid_curve(w=0.125, b=-0.001, x=8)
    )


def test_each_mark_quotes_its_review_unless_it_is_unfit_to_project():
    texts, shown = datasets.movie_reviews("dev").texts, tooltips(explore.sigmoid_curve())
    assert not all(map(fit_to_project, texts))
    for text, label, tip in zip(texts, y, shown[: len(y)], strict=True):
        assert (text in tip) == fit_to_project(text)
        assert tip.startswith("Positive" if label else "Negative")


def test_a_pile_gives_its_size_and_one_of_its_own_reviews():
    texts, total = datasets.movie_reviews("dev").texts, 0
    *piles, ours = tooltips(explore.decision_boundary())
    assert "Not dull" in ours
    for tip in piles:
        size, label, x1, x2 = re.match(r"(\d+) (\w+) reviews? with x = .(\d+), (\d+)", tip).groups()
        here = ([int(x1), int(x2)] == X).all(axis=1) & (y == (label == "positive"))
        fit = [texts[row] for row in np.flatnonzero(here) if fit_to_project(texts[row])]
        assert int(size) == here.sum()
        assert any(text in tip for text in fit) if fit else "“" not in tip
        total += int(size)
    assert total == len(y)


def test_a_hidden_boundary_is_neither_drawn_nor_described_nor_dragged():
    explorer = explore.decision_boundary(boundary=False)
    assert not explorer.figure.axes[0].images
    assert not explorer.figure.findobj(lambda mark: mark.get_gid() in ("boundary", "0.9", "0.1"))
    assert not re.search("straight|line", " ".join(explorer.caption))
    drag(explorer, (5, 5), (6, 2))
    assert explorer.b == 2


def test_the_word_lists_hold_the_oddities_that_the_text_names():
    praise, complaint = word_lists()
    assert "american" in praise
    assert "were" in complaint


def test_on_the_test_reviews_a_higher_probability_means_a_larger_share_of_positive_ones():
    test = datasets.movie_reviews("test")
    assert not set(test.texts) & {
        *datasets.movie_reviews().texts,
        *datasets.movie_reviews("dev").texts,
    }
    outputs = LogisticRegression().fit(X, y).predict_proba(count_words(test.texts))[:, 1]
    fifths, labels = (5 * outputs).astype(int), np.array(test.labels)
    assert [int(5 * labels[fifths == k].mean()) for k in range(5)] == [0, 1, 2, 3, 4]


def test_the_finished_curve_passes_72_per_cent_and_the_opening_one_does_not():
    explorer = explore.sigmoid_curve(w=0.1, b=-0.5)
    assert "50.5%" in explorer.caption.formula
    explorer.set(w=0.6, b=0.05)
    assert "72.5%" in explorer.caption.formula
