"""What lesson 09's explorers plot, and what its text says that the reader will find."""

import re

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.metrics.pairwise import cosine_similarity

from lecture6 import datasets, explore
from lecture6.data.trained import address_model
from lecture6.explore.shared.corpus import corpus
from tests.explore.audit import artist, drag, text_faults, tooltips


@pytest.fixture(scope="module")
def network():
    return address_model()


def lengths(explorer, gid):
    return np.array([path.vertices[:, 0].max() for path in artist(explorer, gid).get_paths()])


def squares(explorer, name):
    """The values that the squares stand for, in reading order: area, and negative if hollow."""
    paths = artist(explorer, "squares").get_paths()
    found = []
    for sign, path in zip((1, -1), paths[:2] if name == "x" else paths[2:], strict=True):
        for corners in path.vertices.reshape(-1, 5, 2)[:, :4]:
            across, down = corners.mean(axis=0).round(3)
            found.append((down, across, sign * (np.ptp(corners[:, 0]) / 0.78) ** 2))
    return np.array(sorted(found))[:, 2]


def choices(explorer):
    """The first choice of the network, and of the counts."""
    return re.findall(r"expects “(.*?)”", explorer.caption.description)


def occurrences(explorer):
    return int(re.search(r"text: <b>(\d+)", explorer.caption.formula)[1])


def test_the_flow_draws_the_lectures_forward_pass(network):
    assert network.vocabulary == corpus(None).vocabulary
    explorer = explore.next_word_flow(text="We must")
    x = np.concatenate([network.E[network.vocabulary.numbers[w]] for w in ("<s>", "we", "must")])
    h = np.tanh(x @ network.W1 + network.b1)
    p = softmax((h @ network.W2 + network.b2)[:-1])
    assert squares(explorer, "x") == pytest.approx(x / np.abs(x).max(), abs=1e-5)
    assert squares(explorer, "h") == pytest.approx(h, abs=1e-5)
    bars = lengths(explorer, "network")
    assert bars / bars[0] == pytest.approx(np.sort(p)[:-7:-1] / p.max(), abs=1e-4)
    q = max(corpus(None).counts(3, "kneser-ney").next_word(["we", "must"]).values())
    firsts = [bars[0], lengths(explorer, "counts")[0]]  # on one scale, which the longer fills
    assert firsts == pytest.approx(np.array([p.max(), q]) / max(p.max(), q), abs=1e-4)
    assert tooltips(explorer)[49].startswith("E[we, 1] = ")
    assert f"P({network.vocabulary.words[p.argmax()]}) = {p.max():.4f}" in tooltips(explorer)


def test_the_network_guesses_where_counts_cannot_and_counts_are_surer_where_they_can():
    explorer = explore.next_word_flow()
    assert occurrences(explorer) == 0
    assert choices(explorer)[0] == "years" != choices(explorer)[1]
    before = squares(explorer, "x").reshape(3, -1)
    explorer.set(text="For the next ten")
    assert choices(explorer)[0] == "years"
    after = squares(explorer, "x").reshape(3, -1)
    assert after[:2] == pytest.approx(before[:2])
    assert after[2] != pytest.approx(before[2], abs=0.01)
    explorer.set(text="Thank you and God")
    assert choices(explorer) == ["bless", "bless"]
    assert lengths(explorer, "counts")[0] > lengths(explorer, "network")[0]


def test_counts_remember_the_network_guesses_and_the_mixture_beats_both(network):
    text = corpus(None)
    counts, sentences = text.counts(3, "kneser-ney"), text.dev[::5]
    p, q = network.probabilities(sentences), counts.probabilities(sentences)
    gain, seen = np.log(p / q), counts.seen(sentences)
    assert gain[seen].mean() < 0 < gain.mean() < gain[~seen].mean()
    assert np.log((p + q) / 2).mean() > np.log(p).mean()


def test_the_calculator_opens_on_the_lectures_model_and_grows_as_the_text_says():
    explorer = explore.parameter_calculator()

    def sizes():
        names = "one-hot", "embeddings", "count table"
        return np.array(
            [10 ** artist(explorer, name).get_ydata()[explorer.k - 1] for name in names]
        )

    opening = sizes()
    assert opening == pytest.approx([12_010_300, 500_000 + 151 * 300 + 301 * 10_000, 1e16])
    assert "9,000,000 in W[1] + 3,000,000 in W[2]" in explorer.caption.formula.striptags()
    drag(explorer, (4.2, 10))
    assert sizes() == pytest.approx([15_010_300, opening[1] + 50 * 300, 1e20])
    explorer.set(k=3, V=20_000)
    assert sizes() / opening == pytest.approx([2, 2, 16], rel=0.01)
    explorer.set(k=6, V=100_000, h=1000, d=500)
    assert sizes()[0] / 1e6 < explorer.figure.axes[1].get_ylim()[1]


@pytest.mark.parametrize(
    ("word", "near"),
    [
        ("three", "four"),
        ("thirty", "twenty"),
        ("must", "should"),
        ("schools", "colleges"),
        ("good", "bad"),
    ],
)
def test_neighbours_stand_at_their_cosines(network, word, near):
    explorer = explore.word_neighbours(text=word)
    cosines = cosine_similarity(network.E[[network.vocabulary.numbers[word]]], network.E[:-3])[0]
    expected = np.sort(cosines)[-2:-10:-1]
    assert artist(explorer, "neighbours").get_xdata() == pytest.approx(expected, abs=1e-5)
    assert f"<td>{near}</td>" in explorer.caption.panel
    assert any(tip.startswith(f"{near}: cosine 0.") for tip in tooltips(explorer)[:9])


def test_an_unknown_word_has_no_neighbours():
    assert "not in the vocabulary" in explore.word_neighbours(text="zzxqy").caption.note


def on_the_axes(explorer):
    low, high = explorer.figure.axes[0].get_ylim()
    return all(low < min(curve) and max(curve) < high for curve in curves(explorer))


def curves(explorer):
    return [artist(explorer, name).get_ydata() for name in ("one-hot", "embeddings", "Kneser-Ney")]


@pytest.mark.slow
def test_at_k_3_both_networks_lead_halfway_and_only_embeddings_finish_ahead():
    explorer = explore.embedding_race(steps=100)
    one_hot, embedded, (line, _) = curves(explorer)
    assert max(one_hot[50], embedded[50]) < 0.98 * line < min(one_hot[0], embedded[0])
    assert embedded[-1] < 0.98 * line < line < one_hot[-1]
    assert re.findall("ahead|behind", explorer.caption.description) == ["behind", "ahead"]
    assert "128,564 parameters" in explorer.caption.panel  # (1,500 + 1) × 64 + 65 × 500
    assert "49,172 parameters" in explorer.caption.panel  # 500 × 24 + 73 × 64 + 65 × 500
    tokens = int(re.search(r"from ([\d,]+)", explorer.caption.formula)[1].replace(",", ""))
    assert tokens / corpus(None).tokens == pytest.approx(1 / 8, abs=0.005)


@pytest.mark.slow
def test_without_regularisation_the_one_hot_network_memorises_most():
    explorer = explore.embedding_race(regularise=False, steps=100)
    one_hot, embedded, (line, _) = curves(explorer)
    assert one_hot[-1] > max(line, embedded[-1], 1.1 * min(one_hot))
    assert "overfitting" in explorer.caption.note
    assert on_the_axes(explorer)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_at_k_12_embeddings_win_by_far_at_the_end_and_a_little_at_their_best(seed):
    explorer = explore.embedding_race(k=12, steps=100, seed=seed)
    one_hot, embedded, (line, _) = curves(explorer)
    assert one_hot[-1] > 1.4 * embedded[-1] > 1.4 * line
    assert min(embedded) < min(one_hot) < 1.08 * min(embedded)
    assert one_hot[:31] == pytest.approx(embedded[:31], rel=0.12)  # two epochs
    assert "416,564 parameters" in explorer.caption.panel  # (6,000 + 1) × 64 + 65 × 500
    assert "62,996 parameters" in explorer.caption.panel  # 500 × 24 + 289 × 64 + 65 × 500
    assert on_the_axes(explorer)


def test_a_curve_that_soars_stays_on_the_axes():
    explorer = explore.embedding_race([["a", "b"]] * 9 + [["b", "a"]], regularise=False, steps=5)
    one_hot, _, (line, _) = curves(explorer)
    assert one_hot[-1] > 3 * line
    assert on_the_axes(explorer)
    assert len(tooltips(explorer)) == 12
    assert not text_faults(explorer)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_hidden_layer_spells_better_unless_it_is_tiny_and_counts_do_best(seed):
    explorer = explore.spelling_race(steps=60, seed=seed)
    without, hidden, line = (
        artist(explorer, name).get_ydata()[-1]
        for name in ("no hidden layer", "hidden layer", "Kneser-Ney")
    )
    assert line < hidden == pytest.approx(0.6 * without, rel=0.08)
    assert int(re.search(r"(\d+)% of the dev", explorer.caption.formula)[1]) > 90
    few, many = map(int, re.findall(r"(\d+) of 20", explorer.caption.panel))
    assert few <= 2 and many > few  # how many more depends on the processor's rounding
    known = {word for split in ("train", "dev") for s in datasets.addresses(split) for word in s}
    marked = re.findall("<u>(.*?)</u>", explorer.caption.panel)
    assert len(marked) == few + many and known >= set(marked)
    explorer.set(units=4, steps=60)
    assert artist(explorer, "hidden layer").get_ydata()[-1] > without


def test_the_speller_begins_as_told_and_says_what_text_it_needs():
    explorer = explore.spelling_race([["fenêtre", "<b>"]] * 4, steps=2)
    explorer.set(start=" Fen")
    assert explorer.steps == 2
    assert explorer.caption.panel.count("<u>fenêtre</u>") > 20
    with pytest.raises(ValueError, match="whole words"):
        explore.spelling_race([list("anna"), list("bob")])


@pytest.mark.parametrize(("V", "shown"), [(5000, "≈ <b>1.2 × 10¹¹"), (2000, "= <b>8.0 × 10⁹")])
def test_a_rounded_table_size_is_marked_as_rounded(V, shown):
    assert shown in explore.parameter_calculator(k=2, V=V).caption.formula


def test_the_calculator_can_keep_other_contexts_back():
    explorer = explore.parameter_calculator(every=False)
    assert list(artist(explorer, "one-hot").get_xdata()) == [3]
    assert "one-hot, k = 3: 12,010,300" in tooltips(explorer)


@pytest.mark.slow
def test_on_a_long_text_the_flow_opens_early_improves_and_keeps_learning_while_one_types():
    explorer = explore.next_word_flow(datasets.addresses()[:1500])

    def progress():
        found = re.search(r"([\d.]+) epochs, perplexity (\d+)", explorer.caption.note)
        return float(found[1]), int(found[2])

    epochs, opening = progress()
    assert epochs < 1 and explorer.autoplay and explorer.pace
    explorer.step(3)
    explorer.set(text="we must")
    assert explorer.steps == 3
    middle = progress()[1]
    explorer.step(1000)
    assert progress()[1] < middle < opening
    assert "Training is over" in explorer.caption.note


def test_the_shipped_network_offers_no_training():
    explorer = explore.word_neighbours()
    assert (explorer.pace, explorer.autoplay, explorer.caption.note) == (0, False, "")


@pytest.mark.slow
def test_plain_sgd_stays_far_behind():
    one_hot, embedded, (line, _) = curves(explore.embedding_race(update="sgd", steps=100))
    assert 1.2 * line < one_hot[-1] < one_hot[0]
    assert 1.2 * line < embedded[-1] < embedded[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("layer", "p"), [("none", 0.5), ("linear", 0.5), ("relu", 1)])
def test_only_a_nonlinear_hidden_layer_learns_the_pattern(layer, p, seed):
    explorer = explore.two_words_together(layer=layer, seed=seed, steps=60)
    assert lengths(explorer, "probabilities") == pytest.approx([p] * 4, abs=0.04)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["next_word_flow", "word_neighbours", "embedding_race"])
@pytest.mark.parametrize("words", [["thé"], ["thé", "est", "<b>prêt", "$x^$"]])
def test_a_readers_tiny_text_is_used_throughout(name, words):
    explorer = getattr(explore, name)(data=[words] * 4)
    if name == "embedding_race":
        explorer.step(3)
    shown = " ".join(explorer.caption[:1] + explorer.caption[2:])
    assert "<unk>" not in explorer.caption.note
    assert words[min(1, len(words) - 1)] in shown
    assert "<b>prêt" not in shown
    assert not text_faults(explorer)
