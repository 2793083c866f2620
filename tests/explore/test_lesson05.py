"""What lesson 5's explorers plot, and the outcome of everything that the lesson says to try."""

from functools import cache
from itertools import islice

import numpy as np
import pytest
from scipy import optimize, special
from sklearn import metrics

import lecture6 as l6
from lecture6 import datasets, explore
from lecture6.data.labelled import LabelledTexts
from lecture6.data.word_counts import counted_reviews
from lecture6.explore.shared.landscape import Landscape
from lecture6.explore.stage.overlay import tooltips_in
from tests.explore.audit import artist, drag, text_faults

RUNNERS = ("stochastic", "mini-batch", "batch")


def cost(at):
    X, y = counted_reviews_256()
    z = at[0] * (X[:, 0] - X[:, 1]) + at[1]
    return -special.log_expit(np.where(y, z, -z)).mean()


@cache
def counted_reviews_256():
    return counted_reviews(256)


def slope(at):
    return optimize.approx_fprime(np.array(at, dtype=float), cost, 1e-7)


@cache
def least():
    return optimize.minimize(cost, [0, 0])


@cache
def excess(**controls):
    """Each runner's cost above the least, through a whole race, and the race's last note."""
    race = explore.descent_race(steps=320, **controls)
    curves = [artist(race, name).get_ydata() - least().fun for name in RUNNERS]
    return *curves, race.caption.note


def test_a_walk_takes_the_step_worked_on_paper_and_decays_by_the_epoch():
    walk = Landscape(np.array([3.0]), np.array([1])).walk((0, 0), 0.1, 1, decay=1)
    first, second = islice(walk, 2)
    assert first == pytest.approx((0.15, 0.05))
    push = 0.1 / 2 * (1 - special.expit(0.5))
    assert second == pytest.approx((0.15 + 3 * push, 0.05 + push))


def test_the_race_plots_each_runners_updates_and_true_cost():
    race = explore.descent_race(w=2, b=-1, rate=0.3, steps=16)
    for name in RUNNERS:
        x, costs = artist(race, name).get_data()
        assert (x[-1], costs[0]) == pytest.approx((256, cost([2, -1])))
        assert costs[-1] == pytest.approx(cost(artist(race, f"{name} path").get_xydata()[-1]))
    start, end = artist(race, "batch path").get_xydata()
    assert end == pytest.approx(start - 0.3 * slope([2, -1]), abs=1e-5)
    for count in ("stochastic: 256 updates", "mini-batch: 16 updates", "batch: 1 update,"):
        assert count in race.caption.formula


def test_dragging_the_start_begins_a_new_race():
    race = explore.descent_race()
    drag(race, (0, 0), (2.5, -2))
    assert (race.w, race.b, race.steps) == (2.5, -2, 0)
    assert artist(race, "stochastic path").get_xydata().tolist() == [[2.5, -2]]


@pytest.mark.slow
def test_stochastic_descent_arrives_first_and_then_jitters():
    stochastic, mini, batch, note = excess()
    assert stochastic[16] < 0.1 < mini[16] < batch[16]
    assert np.mean(np.diff(stochastic[160:]) > 0) > 0.4
    assert mini[-80:].mean() < stochastic[-80:].mean() / 5
    assert (np.diff(batch) <= 0).all()
    assert not note


@pytest.mark.slow
def test_a_rate_of_1_suits_batch_descent_and_10_suits_nobody():
    stochastic, _, batch, note = excess(rate=1)
    assert batch[-1] < 0.01
    assert stochastic[-80:].mean() > 0.3
    assert note.startswith("Overshooting: stochastic.")
    assert "stochastic, mini-batch, batch" in excess(rate=10)[-1]


@pytest.mark.slow
def test_decay_settles_stochastic_descent_and_strands_batch_descent():
    stochastic, _, batch, note = excess(rate=1, decay=3)
    assert stochastic[-80:].mean() < 0.01
    assert batch[-1] > 0.15
    assert not note


@pytest.mark.parametrize("rate", [3, 10])
def test_the_race_stays_inside_its_axes_and_a_new_one_gets_the_usual_axes_back(rate):
    race = explore.descent_race(rate=rate, steps=60)
    curve = artist(race, "stochastic")
    assert 5 < curve.get_ydata().max() < curve.axes.get_ylim()[1]
    assert not text_faults(race)
    race.reset()
    assert race.figure.axes[1].get_ylim() == (0.5, 5)


def marks(cloud):
    return np.vstack([artist(cloud, gid).get_xydata() for gid in ("downhill", "uphill")])


def test_the_cloud_is_centred_on_the_gradient_and_halves_as_the_batch_grows_fourfold():
    cloud, spreads = explore.gradient_cloud(), []
    true = slope([cloud.w, cloud.b])
    for size in (1, 4, 16, 256):
        cloud.set(batch_size=size)
        assert marks(cloud).mean(axis=0) == pytest.approx(true, abs=1e-5)
        assert (artist(cloud, "uphill").get_xydata() @ true < 0).all()
        spreads.append(np.sqrt(np.mean(np.sum((marks(cloud) - true) ** 2, axis=1))))
    assert np.array(spreads) / spreads[0] == pytest.approx([1, 0.5, 0.25, 0], rel=0.15, abs=1e-5)


@pytest.mark.slow
def test_near_the_bottom_roughly_half_of_the_steps_go_uphill():
    cloud = explore.gradient_cloud()
    assert len(artist(cloud, "uphill").get_xydata()) < 0.25 * 256
    for nudge in ([0, 0], [-0.05, 0], [0, 0.05], [0, -0.05]):
        drag(cloud, least().x + nudge)
        assert 1 / 3 < len(artist(cloud, "uphill").get_xydata()) / 256 < 2 / 3


def weights(lines):
    (axes,) = lines.figure.axes
    lengths = [path.vertices[1, 0] for path in axes.collections[-1].get_paths()]
    return dict(zip([label.get_text() for label in axes.get_yticklabels()], lengths, strict=True))


def test_only_the_update_line_moves_weights_and_only_those_of_words_present():
    lines = explore.sgd_line_by_line(steps=5)
    assert not any(weights(lines).values())
    assert 'aria-current="true"><td><pre>    ∇L ←' in lines.caption.panel
    lines.step()
    present = {*l6.tokenize(lines._texts[lines._row]), "(bias)"}
    move = 0.5 * (lines._y[lines._row] - 0.5)
    assert weights(lines) == {word: move * (word in present) for word in weights(lines)}


def test_telling_words_end_with_larger_weights_than_shared_ones():
    lines = explore.sgd_line_by_line(steps=1000)
    assert lines.finished
    assert "updates 18" in lines.caption.formula
    found = weights(lines)
    assert min(found["gem"], -found["dreary"]) > 1.5 * abs(found["and"])


def test_at_a_rate_of_10_some_updates_raise_the_cost():
    lines = explore.sgd_line_by_line(rate=10)
    assert float(lines.caption.description.split()[-1].rstrip(".")) > np.log(2)


@cache
def trained(rate):
    return explore.sentiment_training(rate=rate, steps=100)


def curve(training, gid):
    return artist(training, gid).get_ydata()


def test_the_training_curves_matrix_and_mistakes_are_those_of_the_fitted_model():
    training = explore.sentiment_training()
    train, dev = datasets.movie_reviews("train"), datasets.movie_reviews("dev")
    classifier = l6.LogisticRegression(l2=0, rate=0.3, epochs=3)
    model = l6.TextClassifier(l6.TextFeatures((1, 1)), classifier).fit(train.texts, train.labels)
    P = model.predict_proba(dev.texts)
    assert artist(training, "dev cost").get_xydata()[-1] == pytest.approx(
        [3, metrics.log_loss(dev.labels, P)]
    )
    counts = metrics.confusion_matrix(dev.labels, P.argmax(axis=1))
    assert [int(t.get_text()) for t in training._axes["matrix"].texts] == counts.ravel().tolist()
    assert curve(training, "dev accuracy")[-1] == pytest.approx(counts.trace() / len(dev))
    worst = np.argsort(P[np.arange(len(dev)), dev.labels])[:3]
    panel = training.caption.panel.unescape()
    assert max(len(dev.texts[i]) for i in worst) > 110
    assert all(" ".join(dev.texts[i].split()) in panel for i in worst)
    weights = dict(zip(model.features.names, model.classifier.w, strict=True))
    side = 1 if dev.labels[worst[0]] else -1
    word = min(l6.tokenize(dev.texts[worst[0]]), key=lambda word: side * weights.get(word, 0))
    assert f"misled most by “{word}”" in panel


@pytest.mark.slow
def test_training_accuracy_goes_on_rising_after_dev_accuracy_levels_off():
    gains = [
        curve(trained(0.3), gid)[-10:].mean() - curve(trained(0.3), gid)[45:55].mean()
        for gid in ("train accuracy", "dev accuracy")
    ]
    assert gains[0] > 0.03 > 0.02 > gains[1]
    assert not trained(0.3).caption.note


@pytest.mark.slow
def test_a_rate_of_3_overfits_and_30_overshoots():
    assert curve(trained(3), "train cost")[-1] < curve(trained(0.3), "train cost")[-1]
    assert curve(trained(3), "dev cost")[-1] > curve(trained(0.3), "dev cost")[-1]
    assert trained(3).caption.note.startswith("Overfitting")
    dev_loss = curve(trained(3), "dev cost")
    assert dev_loss.min() < 0.9 * min(dev_loss[0], dev_loss[-1])
    wild = explore.sentiment_training(rate=30, steps=10)
    assert curve(wild, "train cost").max() > 5 * np.log(2)
    assert "overshoot" in wild.caption.note


@pytest.mark.slow
def test_a_rate_of_30_ends_by_fitting_the_training_reviews_and_both_losses_stay_on_the_chart():
    wild = trained(30)
    assert curve(wild, "train cost")[-1] < curve(trained(3), "train cost")[-1]
    highest = max(curve(wild, f"{part} cost").max() for part in ("train", "dev"))
    assert 1.2 < highest < wild._axes["cost"].get_ylim()[1]
    assert not text_faults(wild)


def test_before_training_the_mistakes_are_the_positive_reviews_that_tie():
    training = explore.sentiment_training()
    training.reset()
    assert "None." not in training.caption.panel
    assert training.caption.panel.striptags().count("positive, given probability 0.500") == 5
    assert "a tie counts as “negative”" in training.caption.note


def test_pointing_at_a_curve_gives_its_loss():
    training = explore.sentiment_training(steps=5)
    tips = [text for *_, text in tooltips_in(training.figure)]
    for part in ("train", "dev"):
        start = f"{part}, epoch 1.0: loss {curve(training, f'{part} cost')[-1]:.3f}"
        assert any(tip.startswith(start) for tip in tips)


@pytest.mark.slow
@pytest.mark.parametrize("words", ["farts", "me no lika", "chatty black man", "bitch"])
def test_an_unfit_review_is_counted_but_not_quoted_even_as_the_worst_mistake(words):
    training, dev = explore.sentiment_training(steps=0), datasets.movie_reviews("dev")
    (unfit,) = [i for i, text in enumerate(dev.texts) if words in text]
    for_truth = np.ones(len(dev))
    for_truth[[unfit, 0, 1, 2]] = -9, -3, -2, -1
    training._dev_scores = np.where(dev.labels, for_truth, -for_truth)
    panel = training.draw().panel.unescape()
    assert dev.texts[unfit][:30] not in panel
    assert all(text[:30] in panel for text in dev.texts[:3])
    counts = [int(text.get_text()) for text in training._axes["matrix"].texts[-4:]]
    assert counts[1] + counts[2] == 4


def test_the_readers_own_texts_are_quoted_whatever_they_say():
    texts = LabelledTexts([f"farts {i}" for i in range(40)], ["a", "b"] * 20)
    assert "farts" in explore.sentiment_training(data=texts).caption.panel


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sgd_line_by_line", "sentiment_training"])
@pytest.mark.parametrize("K", [2, 3])
def test_the_readers_own_texts_take_the_place_of_the_reviews(name, K):
    texts = [f"mot{k} déjà <i> $x^$ {i}" for k in range(K) for i in range(3)]
    labels = [f"<i>étiquette {k}" for k in range(K) for _ in range(3)]
    explorer = getattr(explore, name)(data=LabelledTexts(texts, labels), steps=2)
    assert "<i>" not in explorer.caption.panel + explorer.caption.formula
    assert ("against the rest" in explorer.caption.note) == (K == 3)
    assert not text_faults(explorer)
    explorer.step(1000)
    assert explorer.finished
    assert "0.69" not in explorer.caption.description


def test_data_with_one_class_is_refused():
    with pytest.raises(ValueError, match="only one class"):
        explore.sgd_line_by_line(data=LabelledTexts(["a", "b", "c"], ["x"] * 3))
