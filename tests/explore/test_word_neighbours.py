"""What `word_neighbours` makes of what is typed."""

from lecture6 import explore


def test_punctuation_is_passed_over_and_an_unknown_word_gets_a_real_one():
    explorer = explore.word_neighbours(text="schools")
    plain = explorer.caption
    for typed in ("schools.", "“Schools”?"):
        explorer.set(text=typed)
        assert explorer.caption == plain
    explorer.set(text="goverment")
    assert explorer.caption.note.endswith("Try “government”.")
    for typed in ("zzxqy", ""):
        explorer.set(text=typed)
        assert explorer.caption.note.split("Try “")[1].removesuffix("”.").isalpha()
    explorer.set(text=".")
    assert "that of “.”" in explorer.caption.description
