"""What lesson 4's explorers show, and the claims that its text makes."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize
from scipy.special import expit, log_expit

from lecture6 import check, datasets, explore
from lecture6.data.word_counts import counted_reviews
from lecture6.data.word_filter import fit_to_project
from lecture6.explore.stage.overlay import tooltips_in
from tests.explore.audit import artist, drag, text_faults
from tests.explore.notebook_cells import cells, defined


def cost(at, mixture=(1, -1)):
    X, y = REVIEWS
    return -log_expit((2 * y - 1) * (at[0] * (X @ mixture) + at[1])).mean()


def gradient(X, y, w, b):
    error = expit(X @ w + b) - y
    return error @ X / len(y), error.mean()


def path(explorer):
    return artist(explorer, "path").get_xydata()


REVIEWS = counted_reviews()


def test_the_contours_the_star_and_the_classifier_belong_to_the_reviews():
    explorer = explore.loss_surface(steps=2)
    contours = artist(explorer, "contours")
    for level, line in list(zip(contours.levels, contours.get_paths(), strict=True))[:-1]:
        assert [cost(at) for at in line.vertices[::25]] == pytest.approx(
            [level] * len(line.vertices[::25]), abs=0.003
        )
    best = minimize(cost, [0, 0]).x
    assert artist(explorer, "bottom").get_xydata()[0] == pytest.approx(best, abs=1e-3)
    drag(explorer, (1.5, -1))
    assert explorer.steps == 0
    xs, ps = artist(explorer, "curve").get_data()
    assert ps == pytest.approx(expit(1.5 * xs - 1))
    foot, top = artist(explorer, "stem").get_ydata()
    assert (top - foot) / 1.1 == pytest.approx(cost([1.5, -1]))
    drag(explorer, (0, 0))
    assert "0.693" in explorer.caption.formula


def test_play_follows_the_gradient_to_the_bottom_and_a_rate_of_five_overshoots():
    explorer = explore.loss_surface(steps=300)
    places = path(explorer)
    for before, after in pairwise(places[:6]):
        assert after == pytest.approx(before - 0.3 * approx_fprime(before, cost), abs=1e-5)
    assert explorer.caption.note == "Converged: this is the minimum."
    explorer.set(rate=5, steps=300)
    assert "smaller learning rate" in explorer.caption.note
    assert explorer.finished


def test_from_where_the_reader_is_sent_a_rate_of_five_leaves_the_map_at_once():
    explorer = explore.loss_surface(w=-0.5, b=1.5, steps=300)
    explorer.set(rate=5)
    explorer.step(300)
    assert explorer.steps == 1 and "left the map" in explorer.caption.note


def test_a_right_gradient_descends_and_a_wrong_sign_climbs():
    right = explore.loss_surface(gradient=gradient, steps=300)
    assert right.caption.note == "Drawn with your gradient. Converged: this is the minimum."
    wrong = explore.loss_surface(gradient=lambda *a: [-g for g in gradient(*a)], steps=300)
    costs = [cost(at) for at in path(wrong)]
    assert len(costs) > 4
    assert (np.diff(costs) > 0).all()
    assert "uphill" in wrong.caption.note


@pytest.mark.slow
@pytest.mark.parametrize(
    ("theirs", "note"),
    [
        (lambda *_: ..., "nothing yet"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: ([-1e308], 1e308), "not that of the mean loss|uphill"),
    ],
)
def test_a_broken_gradient_is_explained_and_stays_on_the_map(theirs, note):
    explorer = explore.loss_surface(gradient=theirs, rate=2, steps=3)
    assert any(part in explorer.caption.note for part in note.split("|"))
    assert (abs(path(explorer)) <= 3).all()


@pytest.mark.parametrize(
    ("factors", "causes"),
    [
        ((854, 854), ["sums over the 854", "Divide dw and db by"]),
        ((854, 1), ["sums over the 854", "Divide dw by"]),
        ((1, 854), ["sums over the 854", "Divide db by"]),
        ((-854, -854), ["sums over the 854", "sign"]),
        ((1, 0), ["not that of the mean loss"]),
        ((50, 50), ["not that of the mean loss"]),
    ],
)
@pytest.mark.parametrize("steps", [0, 5])
def test_a_wrong_gradient_is_named_and_the_rate_is_not_blamed(factors, causes, steps):
    def theirs(*arguments):
        return tuple(f * g for f, g in zip(factors, gradient(*arguments), strict=True))

    caption = explore.loss_surface(gradient=theirs, steps=steps).caption
    assert all(cause in caption.note for cause in causes)
    assert "rate" not in caption.note
    assert "your" in caption.formula


@pytest.mark.parametrize("part", ["dw", "db"])
def test_the_card_and_the_explorer_blame_the_same_sum(part):
    def theirs(X, y, w, b):
        dw, db = gradient(X, y, w, b)
        return (dw * len(y), db) if part == "dw" else (dw, db * len(y))

    assert f"Only {part} is wrong" in repr(check("logistic_gradient", theirs))
    assert f"Divide {part} by" in explore.loss_surface(gradient=theirs).caption.note


def test_the_card_and_the_explorer_both_take_db_as_an_array_of_one_number():
    def theirs(*arguments):
        dw, db = gradient(*arguments)
        return dw, np.array([db])

    assert repr(check("logistic_gradient", theirs)) == repr(check("logistic_gradient", gradient))
    assert (
        explore.loss_surface(gradient=theirs).caption
        == explore.loss_surface(gradient=gradient).caption
    )


def test_dragging_the_surface_turns_its_near_side_with_the_hand_and_keeps_the_run():
    explorer = explore.loss_surface(w=0.5, b=-2.5, rate=0.03, steps=2)  # at the near edge
    before = artist(explorer, "stem").get_xdata()[0]
    drag(explorer, (0, 1), (1, 1), axes=1)
    assert artist(explorer, "stem").get_xdata()[0] > before + 0.5
    assert (explorer.w, explorer.steps) == (0.5, 2)
    for _ in range(8):  # past half a turn, where the slider wraps round
        turn = explorer.turn
        drag(explorer, (-1, 1), (1, 1), axes=1)
        assert (turn - explorer.turn) % 360 == 50
        corners = np.vstack([p.vertices for p in artist(explorer, "surface").get_paths()])
        assert all(explorer.figure.axes[1].viewLim.contains(*corner) for corner in corners)
        assert not text_faults(explorer)


@pytest.mark.slow
def test_the_surface_looks_the_same_whether_it_is_drawn_afresh_or_copied(tmp_path):
    explorer = explore.loss_surface()
    explorer.snapshot()
    for change in ({"w": 2}, {"turn": 90}, {"b": 0}):
        explorer.set(**change)
        assert explorer.snapshot() == explore.loss_surface(**explorer.state).snapshot()
    explorer.save(tmp_path / "surface.svg")
    assert 'id="surface"' in (tmp_path / "surface.svg").read_text("utf-8")


def test_each_dot_names_its_review_unless_that_is_unfit_for_a_classroom():
    tips = "\n".join(text for *_, text in tooltips_in(explore.loss_surface().figure))
    dev = datasets.movie_reviews("dev")
    assert f"Positive, x = 3: “{dev.texts[1]}”" in tips
    unfit = [text for text in dev.texts if not fit_to_project(text)]
    assert unfit and not any(text in tips for text in unfit)


def test_the_lesson_opens_where_the_arrow_aims_at_the_minimum_though_elsewhere_it_misses():
    best = minimize(cost, [0, 0]).x

    def degrees_off(at):
        way, down = best - at, -approx_fprime(np.array(at), cost)
        return np.degrees(np.arccos(way @ down / np.hypot(*way) / np.hypot(*down)))

    assert degrees_off([1.05, 1.5]) < 2
    assert min(degrees_off([-0.5, 1.5]), degrees_off(best + np.array([0.01, 0.02]))) > 10


@pytest.mark.parametrize("rate", [0.1, 0.3, 1, 2])
def test_the_ravines_loss_stays_inside_its_axes(rate):
    curve = artist(explore.ravine(rate=rate, steps=30), "cost")
    assert curve.get_ydata().max() < curve.axes.get_ylim()[1]


def test_the_fog_shows_the_gradient_only_where_you_have_stood():
    explorer = explore.foggy_descent()
    assert not explorer.figure.findobj(lambda a: a.get_gid() in ("contours", "bottom"))
    drag(explorer, (2, 2), (1, -1))
    assert explorer.visits == [[1, -1]]
    for part in approx_fprime([1, -1], cost, 1e-7, (0, 1)):
        assert f"{part:.2f}".replace("-", "−") in explorer.caption.formula
    assert not explorer.caption.note
    w, b = minimize(cost, [0, 0], args=((0, 1),)).x
    explorer.set(w=w, b=b, fog=False)
    explorer.press("step_here")
    explorer.press("step_here")
    assert "Step 2 is within" in explorer.caption.note
    assert artist(explorer, "bottom").get_xydata()[0] == pytest.approx([w, b], abs=1e-3)
    explorer.press("start_again")
    assert len(path(explorer)) == 1
    with pytest.raises(ValueError, match="visits was"):
        explorer.set(visits=[[0, 99]])


def bulge(explorer):
    return (artist(explorer, "loss").get_ydata() - artist(explorer, "chord").get_ydata()).max()


@pytest.mark.slow
def test_only_cross_entropy_passes_every_chord_test():
    explorer = explore.second_minimum()
    for ends in np.random.default_rng(0).uniform(-1, 1, (25, 4)) * [2, 4, 2, 4]:
        explorer.set(**dict(zip(["a_across", "a_up", "b_across", "b_up"], ends, strict=True)))
        assert bulge(explorer) < 1e-9
        assert f"{cost(ends[:2]):.3f}" in explorer.caption.formula
        assert not explorer.caption.note
    explorer = explore.second_minimum(landscape="squared error")
    drag(explorer, (-0.3, -2.4), (-2.3, -2.4))
    assert (explorer.a_across, explorer.b_across) == (-2, 0.3)
    assert bulge(explorer) > 0.05
    assert "not convex" in explorer.caption.note


def test_the_network_opens_with_a_minimum_at_each_end():
    X, y = REVIEWS

    def network(at):
        return -log_expit((2 * y - 1) * at[1] * np.tanh(at[0] * (X @ [1, -1]))).mean()

    explorer = explore.second_minimum(landscape="small network")
    for end in ([explorer.a_across, explorer.a_up], [explorer.b_across, explorer.b_up]):
        assert minimize(network, end).x == pytest.approx(end, abs=0.05)
    assert bulge(explorer) > 0.99


@pytest.mark.slow
def test_on_separable_reviews_the_weight_settles_only_with_l2():
    explorer, ends = explore.separable_data(), []
    for l2 in (0, 0.01, 0.3):
        explorer.set(l2=l2, steps=300)
        weights = artist(explorer, "weight").get_ydata()
        assert (weights[300] - weights[200] > 0.3) if l2 == 0 else (np.ptp(weights[250:]) < 0.01)
        if l2:
            assert artist(explorer, "bottom").get_xdata() == pytest.approx(weights[-1:], abs=0.01)
        ends.append(weights[-1])
    assert ends == sorted(ends, reverse=True)


@pytest.mark.slow
def test_no_rate_suits_the_ravine():
    explorer = explore.ravine(steps=30)
    assert "bounce" in explorer.caption.note
    assert artist(explorer, "cost").get_ydata()[9] == pytest.approx(
        cost(path(explorer)[9], (10, -10))
    )
    for rate in (0.01, 0.3, 1, 2, 0.03):
        explorer.set(rate=rate, steps=300)
        assert "Converged" not in explorer.caption.note
    assert "too small" in explorer.caption.note
    explorer.set(scale=1, rate=2, steps=300)
    assert "Converged" in explorer.caption.note
    assert explorer.steps < 10


@pytest.mark.slow
def test_gradient_descent_beats_random_steps_of_any_size_and_the_lesson_shows_their_best():
    (code,) = [code for code in cells(4) if "rng.normal(0, 0.01," in code]
    rivals = {}
    for size in (0.001, 0.003, 0.01, 0.03, 0.1):
        names = dict(defined(4))
        exec(code.replace("normal(0, 0.01,", f"normal(0, {size},"), names)
        rivals[size] = names["cost"](names["guess"])
    assert min(rivals, key=rivals.get) == 0.01
    assert names["cost"](names["w"]) < rivals[0.01] - 0.15


def errors(X, y, w, b):
    return expit(X @ w + b) - y


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (lambda X, y, w, b: (gradient(X, y, w, b)[0], errors(X, y, w, b).sum()), "sum_for_mean"),
        (lambda X, y, w, b: [-len(y) * g for g in gradient(X, y, w, b)], "sum_for_mean"),
        (lambda X, y, w, b: [len(y) * g for g in gradient(X, y, w, 0)], "bias_left_out"),
        (lambda X, y, w, b: (X @ errors(X, y, w, b), 0), "transposed"),
        (lambda X, y, w, b: [2 * g for g in gradient(X, y, w, b)], "constant_factor"),
        (lambda X, y, w, b: gradient(X + 1, y, w, b), None),
    ],
)
def test_mistakes_beyond_the_list(answer, mistake):
    card = check("logistic_gradient", answer)
    assert (card.passed, card.mistake) == (False, mistake)
