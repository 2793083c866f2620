import gzip

import pytest

from benchmarks import bengio


def test_parts_are_cut_at_sentence_ends_and_lose_nothing():
    sentences = [["a"] * 3, ["b"] * 3, ["c"] * 3, ["d"]]
    assert bengio.split(sentences, 4, 5) == [sentences[:2], sentences[2:3], sentences[3:]]
    with pytest.raises(ValueError, match="too few tokens"):
        bengio.split(sentences, 4, 6)


def test_it_prints_the_table(tmp_path, monkeypatch, capsys):
    path = tmp_path / "corpus.txt.gz"
    path.write_bytes(gzip.compress(b"the cat sat\nthe dog ran\n" * 30))
    monkeypatch.setattr("sys.argv", ["bengio", str(path), "--train=120", "--validation=30"])
    bengio.main()
    out = capsys.readouterr().out
    assert "|V| = 8;" in out
    # One even choice in every four tokens is a perplexity of 2 ** (1 / 4).
    assert "| Kneser-Ney trigram | 1.2 | 1.000 | 321 | 1.000 |" in out
    assert "| 252 | 0.785 |" in out
