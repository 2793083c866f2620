"""What lesson 3's explorers show, and the claims that its text makes."""

import re

import numpy as np
import pytest
import sympy
from scipy.special import expit
from scipy.stats import bernoulli
from sklearn.metrics import brier_score_loss, log_loss, zero_one_loss

import lecture6 as l6
from lecture6 import datasets, explore
from lecture6.data.word_counts import REVIEW, count_words, counted_reviews
from tests.explore.audit import artist, drag, tooltips

Z, Y = sympy.symbols("z y", real=True)


def plain(markup):
    return re.sub(r"<[^>]*>", "", re.sub(r"<sup>(.*?)</sup>", r"**(\1)", str(markup)))


def rows(panel):
    found = re.findall(r"<tr.*?</tr>", str(panel))[1:]
    return [re.findall(r"<td>(.*?)</td>", row) for row in found]


def expression(markup):
    """A line as the reader sees it, read by SymPy."""
    text = plain(markup).replace("P(y | x)", "P").translate(str.maketrans("−×[]σŷ", "-*()sp"))
    p = 1 / (1 + sympy.exp(-Z))
    names = {"y": Y, "z": Z, "p": p, "s": sympy.Lambda(Z, p)}
    names["P"] = sympy.Piecewise((p, sympy.Eq(Y, 1)), (1 - p, True))
    return sympy.parse_expr(text, names)


def shown_lines(explorer):
    return [expression(row[1].split("</div>")[0]) for row in rows(explorer.caption.panel)]


@pytest.mark.parametrize("y", [0, 1])
def test_the_four_lines_on_show_are_equal_for_every_score(y):
    lines = shown_lines(explore.loss_derivation(y=y))
    assert len(set(lines)) > 2  # they differ until y is 0 or 1
    softplus = sympy.log(1 + sympy.exp((1 - 2 * y) * Z))
    differences = [sympy.simplify(sympy.exp(line.subs(Y, y) - softplus)) for line in lines]
    assert differences == [1] * 4


@pytest.mark.slow
@pytest.mark.parametrize(("y", "z"), [(1, 0.9), (0, 0.9), (1, -3), (0, -2), (0, 6), (1, -5.125)])
def test_each_line_has_its_own_value_and_its_numbers_work_out(y, z):
    explorer, loss = explore.loss_derivation(y=y, z=z), -bernoulli.logpmf(y, expit(z))
    assert [plain(row[2]) for row in rows(explorer.caption.panel)] == [f"{loss:.3f}"] * 4
    for line in (1, 2, 3, 4):
        explorer.set(line=line)
        _, worked, value = explorer.caption.formula.split("<br>")[1].split(" = ")
        assert float(expression(worked)) == pytest.approx(loss, abs=1e-4)
        assert plain(value) == f"{loss:.3f}"
        assert f'aria-current="true"><td>{line}<' in explorer.caption.panel
    zs, heights = artist(explorer, "loss").get_data()
    assert heights == pytest.approx(-bernoulli.logpmf(y, expit(zs)))
    assert artist(explorer, "probability").get_ydata() == pytest.approx(np.exp(-heights))


@pytest.mark.slow
def test_the_losses_that_the_text_quotes():
    assert count_words([REVIEW]) @ [0.7, -0.5] - 0.2 == pytest.approx([0.9])
    explorer = explore.loss_derivation()
    assert "probability 0.711" in explorer.caption.description
    for z, loss in [(0.9, 0.341), (-3, 3.049), (-6, 6.002), (6, 0.002), (0, 0.693)]:
        drag(explorer, (z, 1), axes=1)
        assert artist(explorer, "loss stem").get_ydata()[1] == pytest.approx(loss, abs=5e-4)
    assert "0.693" in explore.loss_derivation(y=0, z=0).caption.description


def three_losses(explorer):
    """For each loss: ours, the cost, and our share in per cent."""
    table = rows(explorer.caption.panel)
    return np.array([[float(cell.strip("%")) for cell in row[1:]] for row in table])


def test_one_confident_mistake_takes_over_only_the_cross_entropy():
    explorer = explore.confident_mistake(z=-1)
    mild = three_losses(explorer)
    drag(explorer, (-8, 0))
    wild = three_losses(explorer)
    X, y = counted_reviews(9)
    y, p = [*y, 1], expit([*(X @ [0.7, -0.5] - 0.2), -8])
    expected = [log_loss(y, p), brier_score_loss(y, p), zero_one_loss(y, p > 0.5)]
    assert wild[:, 1] == pytest.approx(expected, abs=5e-4)
    assert wild[0, 2] > 50 > wild[1, 2]
    assert wild[0, 1] > 2 * mild[0, 1]
    assert (wild[2] == mild[2]).all()


@pytest.mark.slow
@pytest.mark.parametrize("m", [3, 10, 30, 1000])
def test_likelihood_and_cost_share_their_best_point(m):
    explorer, train = explore.likelihood_and_cost(m=m), datasets.movie_reviews()
    ws, costs = artist(explorer, "cost").get_data()
    x = count_words(train.texts[:m]) @ [1, -1]
    logs = bernoulli.logpmf(train.labels[:m], expit(np.outer(ws, x))).sum(axis=1)
    assert costs == pytest.approx(-logs / m)
    shares = artist(explorer, "likelihood").get_ydata()
    assert shares == pytest.approx(np.exp(logs - logs.max()))
    assert 0 < shares.argmax() == costs.argmin() < len(ws) - 1
    assert costs.max() < explorer.figure.axes[1].get_ylim()[1]
    assert ((shares > 0.5).sum() < 25) == (m == 1000)


def test_the_product_underflows_at_two_thousand_reviews():
    explorer = explore.likelihood_and_cost(m=2000)
    assert not artist(explorer, "likelihood").get_ydata().any()
    assert "too small" in explorer.caption.note
    assert np.isfinite(artist(explorer, "cost").get_ydata()).all()


@pytest.mark.slow
def test_naive_bayes_is_more_accurate_and_costs_as_much_as_knowing_nothing():
    train, dev = datasets.movie_reviews(), datasets.movie_reviews("dev")
    bayes, logistic = (
        l6.TextClassifier(l6.TextFeatures(), model).fit(train.texts, train.labels)
        for model in (l6.NaiveBayes(), l6.LogisticRegression())
    )
    assert [round(m.score(dev.texts, dev.labels), 2) for m in (bayes, logistic)] == [0.79, 0.78]
    costs = [log_loss(dev.labels, model.predict_proba(dev.texts)) for model in (bayes, logistic)]
    assert costs[0] > np.log(2) - 0.005 > costs[1] + 0.1
    tuned = l6.TextClassifier(l6.TextFeatures(), l6.NaiveBayes(10)).fit(train.texts, train.labels)
    assert log_loss(dev.labels, tuned.predict_proba(dev.texts)) < costs[1] + 0.03


def test_too_little_confidence_and_too_much_both_raise_the_loss():
    X, y = counted_reviews()
    means = [log_loss(y, expit(scale * (X @ [0.7, -0.5] - 0.2))) for scale in (0.1, 0.5, 1, 2, 5)]
    assert np.sign(np.diff(means)).tolist() == [-1, -1, 1, 1]


@pytest.mark.parametrize("m", explore.likelihood_and_cost.m.options)
def test_the_mean_loss_stays_on_its_axes(m):
    explorer = explore.likelihood_and_cost(m=m)
    low, high = explorer.figure.axes[1].get_ylim()
    heights = artist(explorer, "cost").get_ydata()
    assert low < heights.min() < heights.max() < high


def test_the_product_that_the_card_asks_about():
    assert np.full(6824, 0.7).prod() < 1e-320
    assert round(6824 * np.log(0.7), -2) == -2400
    assert 6824 * np.log10(0.7) < -1000


def test_the_derivation_can_open_without_its_curves():
    marks = explore.loss_derivation(curves=False).figure.findobj()
    assert {"loss", "probability", "loss stem"} & {m.get_gid() for m in marks} == {"loss stem"}


def test_each_of_the_nine_reviews_is_quoted_at_its_mark_and_its_bar():
    tips = tooltips(explore.confident_mistake())
    texts = datasets.movie_reviews("dev").texts[:9]
    assert all(text in tip for text, tip in zip(texts * 2, tips, strict=True))


def test_the_figures_on_the_card_about_loss_and_accuracy():
    losses = [log_loss([1, 1], p, labels=[0, 1]) for p in ([0.45, 0.99], [0.55, 0.55])]
    assert np.round(losses, 2).tolist() == [0.40, 0.60]
