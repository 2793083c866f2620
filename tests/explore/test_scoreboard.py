"""What the scoreboard shows when the reader does as the cores of lessons 8 and 9 say."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from lecture6 import CountNGram, Mixture, NeuralNGram, datasets, explore
from lecture6.data.trained import board_network, board_scores
from lecture6.explore.lesson09 import _guesses
from tests.explore.audit import artist, drag, text_faults
from tests.explore.notebook_cells import defined


def column(board, head):
    """What the table beside the picture says of each model."""
    heads = re.findall(r"<th.*?>(.*?)</th>", board.caption.panel)
    cells = [re.sub("<.*?>", "", c) for c in re.findall("<td>(.*?)</td>", board.caption.panel)]
    names = [cell[2:] for cell in cells[:: len(heads)]]
    return dict(zip(names, cells[heads.index(head) :: len(heads)], strict=True))


def numbers(board, head="perplexity"):
    shown = column(board, head).items()
    return {name: float(text.replace(",", "").replace("∞", "inf")) for name, text in shown}


def guesses(board):
    shown = column(board, "best guess").items()
    found = {name: re.fullmatch(r"(\S+) ([\d.]+)", text) for name, text in shown}
    return {name: match and (match[1], float(match[2])) for name, match in found.items()}


def occurrences(board):
    return int(re.search(r"text: <b>([\d,]+)", board.caption.formula)[1].replace(",", ""))


def curve(board, name):
    return list(artist(board, name).get_ydata())


def test_in_lesson_8_add_alpha_gets_worse_and_kneser_ney_stalls():
    board = explore.scoreboard(networks=False, k=1)
    assert np.round(curve(board, "add-alpha")).tolist() == [230, 82]  # the rest is kept back
    drag(board, (5, 100))
    added, smoothed = curve(board, "add-alpha"), curve(board, "kneser-ney")
    assert added[1:] == sorted(added[1:])
    assert 4 * added[0] < added[5] < board.figure.axes[0].get_ylim()[1]
    assert smoothed[2:] == pytest.approx([60] * 4, abs=0.5)
    expected = {"plain counts": np.inf, "add-α": added[5], "Kneser-Ney": smoothed[5]}
    assert numbers(board) == pytest.approx(expected, abs=0.05)
    assert "<b>87%</b>" in board.caption.formula
    assert board_scores()["words"] == 2000


def test_lesson_8s_board_says_nothing_of_networks():
    board = explore.scoreboard(networks=False, k=0, text="We must")
    assert not re.search("network|hidden|one-hot|mixture", " ".join(board.caption))
    offered = [c["name"] for c in board._page_spec()["controls"] if not c["hidden"]]
    assert offered == ["k", "text"]


def test_in_lesson_8_only_kneser_ney_has_a_guess_after_a_new_context():
    board = explore.scoreboard(networks=False, k=5, text="We must work together to build")
    assert occurrences(board) == 0
    assert [name for name, guess in guesses(board).items() if guess] == ["Kneser-Ney"]
    board.set(k=2)
    assert occurrences(board) > 0 and all(guesses(board).values())


def test_in_lesson_9_the_network_keeps_improving_and_its_hidden_layer_helps():
    board = explore.scoreboard(k=2, last="linear")
    assert "hidden layer" not in numbers(board)
    board.set(last="hidden", k=5)
    scores, network = numbers(board), curve(board, "hidden")
    assert all(longer < shorter for shorter, longer in pairwise(network))
    assert (round(scores["Kneser-Ney"]), round(scores["hidden layer"])) == (60, 54)
    assert round(100 * (1 - scores["hidden layer"] / scores["no hidden layer"])) == 6
    scores = numbers(explore.scoreboard(k=1))  # so it helps only partly through interactions
    assert 0.97 < scores["hidden layer"] / scores["no hidden layer"] < 0.99


def test_only_the_hidden_layer_puts_balance_and_of_together():
    board = explore.scoreboard(k=3, last="hidden", text="Our balance of")
    found = guesses(board)
    assert (found["no hidden layer"][0], found["hidden layer"][0]) == ("the", "payments")
    for text in "Our state of", "Our balance":  # neither word is enough alone
        board.set(text=text)
        assert guesses(board)["hidden layer"][0] != "payments"


@pytest.mark.parametrize("k", [3, 5])
def test_networks_generalise_to_a_new_context(k):
    board = explore.scoreboard(k=k, text="Over the next six")
    found = guesses(board)
    assert (occurrences(board), board.caption.note) == (0, "")
    for name in "no hidden layer", "hidden layer":
        assert found[name][0] == "years" and found[name][1] > 0.5
    assert found["Kneser-Ney"][0] == "years" and round(found["Kneser-Ney"][1], 2) == 0.07
    board.set(text="Over the next zzzz")  # the network needs "six" too, and not just "the next"
    guess, p = guesses(board)["hidden layer"][:2]
    assert guess != "years" or p < 0.2
    board.set(k=2, text="Over the next six")
    assert occurrences(board) == 0  # so Kneser-Ney has only "six" to go on


def test_embeddings_buy_size_and_the_mixture_is_best():
    board = explore.scoreboard()
    for k in 3, 5:
        board.set(k=k)
        scores = numbers(board)
        assert scores["one-hot input"] < scores["hidden layer"] < 1.05 * scores["one-hot input"]
        assert min(scores, key=scores.get) == "mixture"
    sizes = numbers(board, "size")
    assert sizes["hidden layer"] / sizes["one-hot input"] == pytest.approx(0.25, abs=0.005)
    board.set(plot="size")
    assert np.diff(curve(board, "one-hot")).tolist() == [2000 * 128] * 4
    assert np.diff(curve(board, "hidden")).tolist() == [48 * 128] * 4
    assert max(sizes.values()) < board.figure.axes[0].get_ylim()[1]


@pytest.mark.slow
def test_a_one_hot_network_of_the_same_size_does_worse():
    # Of 0, 3e-5, 1e-4, 2e-4 and the board's 5e-4, this decay is its best on the dev set.
    narrow = NeuralNGram(5, max_size=2000, weight_decay=2e-4, epochs=5, embedding=None, hidden=32)
    narrow.fit(datasets.addresses("train"), datasets.addresses("dev"))
    assert narrow.parameter_count == pytest.approx(board_network("hidden", 5).parameter_count, 0.01)
    assert narrow.perplexity(datasets.addresses("test")) == pytest.approx(58, abs=0.5)


def test_the_guesses_are_those_of_the_models_that_were_scored():
    train, context, entries = datasets.addresses(), ["<s>", "we"], _guesses.ENTRIES[2]
    added = CountNGram(3, "add-k", k=entries["add-alpha"]["alpha"], max_size=2000).fit(train)
    counts = CountNGram(3, discount=entries["kneser-ney"]["discount"], max_size=2000).fit(train)
    mixture = Mixture(board_network("hidden", 2), counts, entries["mixture"]["weight"])
    sample = datasets.addresses("test")[::20]
    for name, model in ("add-alpha", added), ("kneser-ney", counts), ("mixture", mixture):
        expected = list(model.next_word(context).values())
        assert _guesses.next_word(name, context) == pytest.approx(expected)
        assert model.perplexity(sample) == pytest.approx(entries[name]["sample"], abs=0.002)
    seconds = Counter(sentence[1] for sentence in train if sentence[0] == "we" and sentence[1:])
    ((word, count),) = seconds.most_common(1)
    found = guesses(explore.scoreboard(k=2, text="We"))["plain counts"]
    assert found == (word, pytest.approx(count / seconds.total(), abs=0.005))


def test_no_model_is_loaded_until_a_guess_needs_it(monkeypatch):
    for name in "vocabulary", "concordance", "next_word":
        monkeypatch.delattr(_guesses, name)
    board = explore.scoreboard(k=0, text="  ")
    board.set(k=5)
    assert len(numbers(board)) == 7


@pytest.mark.parametrize("k", [0, 2])
def test_odd_text_stays_text(k):
    board = explore.scoreboard(k=k, text="<s> $x^$ " * 500 + "<img> zzxqy")
    assert "<img" not in board.caption.formula + board.caption.panel
    assert ("zzxqy" in board.caption.note) == (k > 0)
    assert not text_faults(board)


def test_lesson_9s_forward_pass_is_the_models():
    names = defined(9, "address_model()")
    expected = names["network"].next_word(["of", "the", "united"])
    assert names["y_hat"][:-1] == pytest.approx(list(expected.values()), abs=1e-4)
