"""What lesson 08's explorers plot, and what its text says that the reader will find."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from lecture6 import check, datasets, explore
from lecture6.explore.shared.corpus import corpus
from tests.explore.audit import artist, drag, text_faults, tooltips

TINY = [["a", "b"], ["a", "c"], ["b"], ["a", "zebra"]]  # the last is held out
NAMES = ["sentence_surprise", "longer_contexts", "shrinking_vocabulary"]


def surprisals(explorer):
    return np.array(
        [path.vertices[:, 0].max() for path in artist(explorer, "surprisal").get_paths()]
    )


def height(explorer, axes):
    """Of the lit bar."""
    return explorer.figure.axes[axes].collections[-1].get_paths()[0].vertices[:, 1].max()


def perplexity_of(text, **controls):
    return np.exp(surprisals(explore.sentence_surprise(text=text, **controls)).mean())


def test_bars_are_the_surprisals_worked_on_paper():
    explorer = explore.sentence_surprise(TINY, text="a b", n=2, smoothing="add-k")
    assert surprisals(explorer) == pytest.approx(-np.log([3 / 8, 2 / 7, 3 / 7]))
    assert re.findall(r"<td>(\d+/\d+)", explorer.caption.panel) == ["2/3", "1/2", "2/2"]
    assert "<b>2.8</b>" in explorer.caption.formula
    explorer.set(text="a zebra", smoothing="kneser-ney")
    assert np.exp(surprisals(explorer).mean()) == pytest.approx(4.459791)
    assert "zebra" in explorer.caption.note


def test_one_gap_makes_the_opening_sentence_impossible_until_n_is_2():
    explorer = explore.sentence_surprise(smoothing="mle")
    assert re.findall(r"<td>([^<]*)<strong>(\w+)</strong></td><td>0/", explorer.caption.panel) == [
        ("economy is → ", "strong")
    ]
    assert "impossible" in explorer.caption.note
    assert "∞" in explorer.caption.formula
    explorer.set(n=2)
    assert "∞" not in explorer.caption.formula


def test_word_order_matters_and_an_unknown_word_beats_a_rare_one():
    sentence = "The state of our {} is strong."
    backwards = perplexity_of("Strong is economy our of state the.")
    assert backwards > 10 * perplexity_of(sentence.format("economy"))
    assert perplexity_of(sentence.format("cheese")) < perplexity_of(sentence.format("kitchen"))
    vocabulary = corpus(None).vocabulary
    assert ("kitchen" in vocabulary, "cheese" in vocabulary) == (True, False)


def test_a_long_text_is_scored_whole_and_an_empty_one_is_explained():
    explorer = explore.sentence_surprise(TINY, text="a " * 10_000)
    assert "10,001 tokens" in explorer.caption.formula
    assert len(surprisals(explorer)) == 200
    assert "first 200 of 10,001" in explorer.caption.note
    explorer.set(text="")
    assert "empty" in explorer.caption.note


def test_facts_about_the_addresses_in_the_text():
    train = datasets.addresses()
    counts = Counter(word for sentence in train for word in sentence)
    assert round(counts.total(), -5) == 300_000
    assert sum(count < 3 for count in counts.values()) > 2000
    pairs = Counter(pair for sentence in train for pair in pairwise(sentence))
    assert pairs["the", "united"] > 0.85 * counts["united"] > 200
    assert corpus(None).vocabulary.unknown_share(corpus(None).dev) == pytest.approx(0.04, abs=0.005)


@pytest.mark.slow
def test_table_sizes_and_gaps_are_those_of_sets_of_ngrams():
    text, explorer = corpus(None), explore.longer_contexts(n=1)

    def trigrams(sentences):
        for sentence in sentences:
            known = [word if word in text.vocabulary else "<unk>" for word in sentence]
            padded = ["<s>", "<s>", *known, "</s>"]
            yield from zip(padded, padded[1:], padded[2:], strict=False)

    drag(explorer, (3.2, 0))
    table = set(trigrams(text.train))
    assert height(explorer, 0) == len(table)
    assert height(explorer, 1) == pytest.approx(
        np.mean([g not in table for g in trigrams(text.dev)])
    )


@pytest.mark.slow
def test_longer_contexts_fill_the_table_go_unseen_and_quote():
    explorer, sizes, gaps, quotes = explore.longer_contexts(), [], [], []
    for n in range(1, 6):
        explorer.set(n=n)
        sizes.append(height(explorer, 0))
        gaps.append(height(explorer, 1))
        marked = re.findall(r"<u>(.*?)</u>", explorer.caption.panel)
        quotes.append(max(len(quote.split()) for quote in marked))
    assert gaps[1] < 0.5 < gaps[2] < 0.6
    assert gaps[4] > 0.8
    assert sizes[4] < 1.1 * sizes[3]
    assert 0.9 < sizes[4] / corpus(None).tokens < 1
    assert quotes == sorted(set(quotes))
    assert quotes[4] >= 15


@pytest.mark.slow
def test_perplexity_only_rises_with_the_vocabulary():
    explorer, scores = explore.shrinking_vocabulary(), []
    for place in range(5):
        drag(explorer, (place, 0))
        scores.append(height(explorer, 0))
    assert scores == sorted(scores)
    assert scores[0] < 1.3
    assert scores[2] < scores[4] / 5
    explorer.set(limit=4)
    tokens = [word for sentence in datasets.addresses("dev") for word in [*sentence, "</s>"]]
    ((commonest, _),) = Counter(word for s in datasets.addresses() for word in s).most_common(1)
    assert height(explorer, 1) == pytest.approx(
        np.mean([t not in (commonest, "</s>") for t in tokens])
    )


def test_the_unknown_share_counts_the_end_symbol():
    explorer = explore.shrinking_vocabulary(TINY, limit=4)
    assert height(explorer, 1) == pytest.approx(1 / 3)  # of a, zebra and </s>


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_readers_file_opens_on_its_own_words(name, tmp_path):
    path = tmp_path / "mon été.txt"
    path.write_text("Le thé est prêt.\nLe café <b> est prêt.\nLe thé est $x^$.\n" * 4, "utf-8")
    explorer = getattr(explore, name)(data=path)
    assert "thé" in explorer.caption.panel
    assert "state" not in explorer.caption.panel
    assert not text_faults(explorer)


def test_typed_words_match_data_that_was_tokenised_another_way():
    explorer = explore.sentence_surprise([["New-York", "won"]] * 3, smoothing="mle")
    assert surprisals(explorer) == pytest.approx([0, 0, 0])
    explorer.set(text="<s> won </s>")
    assert "Read as <unk>" in explorer.caption.note


def test_a_text_without_words_is_refused():
    with pytest.raises(ValueError, match="data holds no words"):
        explore.sentence_surprise(data=[[], []])


def test_a_sentence_of_18_tokens_is_all_there():
    sentence = "We will build new schools and roads in every corner of America, and we will win."
    explorer = explore.sentence_surprise(text=sentence)
    listed = re.findall(r"→ <strong>(.*?)</strong>", explorer.caption.panel)
    assert (len(listed), listed[0], listed[-1]) == (19, "we", "&lt;/s&gt;")
    assert len(surprisals(explorer)) == len(tooltips(explorer)) == 19  # tooltips of marks in view


def test_tooltips_give_the_counts_behind_the_bars():
    explorer = explore.sentence_surprise(TINY, text="a b", n=2, smoothing="mle")
    assert tooltips(explorer)[1] == "a → b: count 1 out of 2; surprisal 0.7"
    assert "6 different 2-grams" in tooltips(explore.longer_contexts(TINY))
    assert "33.3% unknown" in tooltips(explore.shrinking_vocabulary(TINY))[0]


@pytest.mark.parametrize("name", ["longer_contexts", "shrinking_vocabulary"])
def test_the_other_bars_can_be_kept_back_until_the_reader_asks(name):
    explorer = getattr(explore, name)(TINY, every=False)
    for every, bars in (False, 1), (True, 6):
        explorer.set(every=every)
        assert sum(len(c.get_paths()) for c in explorer.figure.axes[1].collections) == bars
        assert len(tooltips(explorer)) == (10 if every else 2)


@pytest.mark.parametrize("text", ["", "we", "kitchen kitchen", "Strong is economy our of state."])
def test_the_perplexity_follows_from_the_digits_shown(text):
    formula = re.sub("<.*?>|,", "", explore.sentence_surprise(text=text).caption.formula)
    total, m, score = map(float, re.search(r"exp\((.*) / (.*)\) = (.*)", formula).groups())
    assert np.exp(total / m) == pytest.approx(score, abs=0.1)


def test_add_one_with_an_outcome_too_few_is_rejected_and_named():
    for slip in 4 / 29, 0.138:
        assert check("add_one_probability", slip).mistake == "one_outcome_short"


def test_a_word_that_the_font_lacks_is_left_as_text_for_the_browser():
    explorer = explore.sentence_surprise([["你好", "we"]] * 3)
    assert [text.get_text() for text in explorer.figure.axes[0].texts] == ["你好"]
