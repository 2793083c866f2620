import gzip
import textwrap
import unicodedata
from contextlib import nullcontext

import pytest

from lecture6 import CountNGram, read_corpus

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

SENTENCES = [
    "The café by the river opens early , and Anna is always its first guest .",
    "She reads .",
    "Nobody has ever seen her finish a book , or order a second cup of tea !",
    "Why does she come ?",
    "The owner thinks that she is waiting for a boat that left long ago .",
]
TOKENS = [sentence.lower().split() for sentence in SENTENCES]
TYPED = [s.replace(" ,", ",")[:-2] + s[-1] for s in SENTENCES]
PARAGRAPHS = [" ".join(TYPED[:3]), " ".join(TYPED[3:])]
LAYOUTS = {
    "prose": " ".join(TYPED),
    "paragraphs": "\n".join(PARAGRAPHS),
    "sentences": "\n".join(TYPED),
    "wrapped": "\n \n".join(textwrap.fill(paragraph, 50) for paragraph in PARAGRAPHS),
    "indented": "\n".join(textwrap.fill(p, 30, initial_indent="   ") for p in PARAGRAPHS),
    "tokenized": "\n".join(SENTENCES).lower(),
    "prose in lower case": " ".join(TYPED).lower(),
    "wrapped in lower case": textwrap.fill(" ".join(TYPED), 50).lower(),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_layouts(tmp_path, layout, encoding):
    (tmp_path / "a.txt").write_text(LAYOUTS[layout], encoding, newline="\r\n")
    with pytest.warns(UserWarning, match="Guessed") if encoding == "cp1252" else nullcontext():
        assert read_corpus(tmp_path / "a.txt") == TOKENS


def test_lines_with_no_full_stops_stay_apart(tmp_path):
    (tmp_path / "a.txt").write_text("the cat sat\nthe dog ran\nthe hen ate\n", "utf-8")
    assert [len(sentence) for sentence in read_corpus(tmp_path / "a.txt")] == [3, 3, 3]
    assert len(read_corpus(tmp_path / "a.txt", layout="wrapped")) == 1


def test_a_sentence_a_line_is_trusted(tmp_path):
    (tmp_path / "a.txt").write_text("\n".join([*TYPED * 5, "Yahoo! Mail is down."]), "utf-8")
    assert read_corpus(tmp_path / "a.txt")[-1] == ["yahoo", "!", "mail", "is", "down", "."]
    assert read_corpus(tmp_path / "a.txt", layout="paragraphs")[-2] == ["yahoo", "!"]


def test_chinese(tmp_path):
    (tmp_path / "a.txt").write_text("很好。不好！", "utf-8")
    assert read_corpus(tmp_path / "a.txt") == [list("很好。"), list("不好！")]


def test_folder(tmp_path):
    (tmp_path / "1.txt").write_text(PARAGRAPHS[0], "utf-8")
    (tmp_path / "2.txt.gz").write_bytes(gzip.compress(PARAGRAPHS[1].encode()))
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    (tmp_path / "index.csv").write_bytes(b"a,b")
    with pytest.warns(UserWarning, match=r"Left out 1 file.*index\.csv"):
        assert read_corpus(tmp_path) == TOKENS
    with pytest.raises(ValueError, match="read_labelled"):
        read_corpus(tmp_path / "index.csv")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "a.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [" ".join(sentence) for sentence in read_corpus(path, **options)]

    return read


@pytest.mark.parametrize("tokens", ["words", "spaces"])
@pytest.mark.parametrize(
    "text",
    [
        " it 's a <unk> \n we do n't mind \n",
        "it 's a <UNK>\n\nwe do n't mind",
        "<s> it 's a <unk> </s>\n<s> we do n't mind </s>\n",
        "<s> <s> it 's a <unk> </s> <s> <s> we do n't mind </s>",
        "<S>it 's a <unk>\n<S>we do n't mind\n",
        "it 's a <unk> <eos> we do n't mind <eos>",
    ],
)
def test_a_corpus_that_was_prepared_for_a_language_model(read, text, tokens):
    assert read(text, tokens=tokens) == ["it 's a <unk>", "we do n't mind"]


def test_markers_decide_where_sentences_end_only_if_the_file_uses_them_throughout(read):
    assert read("<s> Oh! Good. </s>") == ["oh ! good ."]
    assert read("Oh! Good.\n" * 5 + "It was <s>bad</s> fine.")[-2:] == [
        "good .",
        "it was bad fine .",
    ]


def test_spaces_keep_any_token_and_are_suggested(read):
    line = "The U.S. paid N for a 3 @-@ day trip , it 's said . Why ?"
    assert read(line, tokens="spaces") == [line]
    assert len(read(line, tokens="spaces", layout="paragraphs")) == 2
    with pytest.warns(UserWarning, match=r"'U\.S\.', '@-@'.*tokens='spaces'"):
        read(line)
    with pytest.raises(ValueError, match="tokens was 'characters'"):
        read(line, tokens="characters")


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("*** START OF THE PROJECT GUTENBERG EBOOK TEA ***", "*** END OF THE PROJECT GUTENBERG"),
        (
            "***START OF THE PROJECT GUTENBERG EBOOK TEA,\nA TALE***",
            "***END OF THE PROJECT GUTENBERG",
        ),
        (
            "*** START OF THIS PROJECT GUTENBERG EBOOK TEA ***\n\n\nProduced by A\nand B\n",
            "End of Project Gutenberg's Tea\n\n*** END OF THIS PROJECT GUTENBERG",
        ),
    ],
)
def test_a_project_gutenberg_book_is_read_without_its_licence(read, start, end):
    body = LAYOUTS["wrapped"].replace("ever", "_ever_")
    book = f"Title: Tea\n\n{start}\n\n{body}\n\n{end} EBOOK TEA ***\n\nThe terms of use.\n"
    expected = [sentence.lower() for sentence in SENTENCES]
    assert read(book.replace("\n", "\r\n")) == expected
    assert read(book.replace(" ", "\u00a0")) == expected
    assert read(book * 2) == expected * 2
    assert read(book[: book.index(end)]) == expected


def test_a_list_of_names_makes_a_model_that_invents_names(tmp_path):
    names = [a + b + c for a in ("Ma", "Li", "Jo") for b in ("r", "n", "l") for c in ("a", "ia")]
    (path := tmp_path / "names.txt").write_text("\n".join(names), "utf-8")
    with pytest.warns(UserWarning, match="single words.*tokens='letters'"):
        words = read_corpus(path)
    with pytest.warns(UserWarning, match="every word is <unk>.*tokens='letters'"):
        CountNGram().fit(words)
    spelt = read_corpus(path, tokens="letters")
    assert spelt == [list(name.lower()) for name in names]
    model = CountNGram().fit(spelt[1:])
    assert "mara" in {"".join(model.generate(seed)) for seed in range(200)}


@pytest.mark.parametrize("line", ["très bien", "очень хорошо", "很 好", "अच्छी किताब"])
@pytest.mark.parametrize(
    ("encoding", "damage"),
    [
        ("utf-8", b"caf\xe9 au lait"),
        ("utf-8", b"a \x81 b"),
        ("utf-8", "好".encode()[:2]),
        ("utf-8-sig", b"caf\xe9 au lait"),
        ("utf-16", b"a"),
    ],
)
def test_damaged_unicode_gives_a_warning_whose_remedy_works(read, line, encoding, damage):
    content = f"{line}\n" * 30
    with pytest.warns(UserWarning, match="encoding=") as caught:
        sentences = read(content.encode(encoding) + damage)
    if "encoding='utf-8'" in str(caught[0].message):
        with pytest.warns(UserWarning, match="1 character as utf-8, the first on line 31"):
            sentences = read(content.encode(encoding) + damage, encoding="utf-8")
    assert sentences[:30] == [line] * 30


def test_utf16_taken_the_wrong_way_round_gives_a_warning_whose_remedy_works(read):
    content = ("यह किताब अच्छी है 1।\n" * 4).encode("utf-16-le")
    with pytest.warns(UserWarning, match="encoding='utf-16-le'"):
        read(content)
    assert read(content, encoding="utf-16-le") == ["यह किताब अच्छी है 1 ।"] * 4


def test_abbreviations_end_no_sentence_in_lower_case_either(read):
    first, second = read("dr. lee of the u.s. navy, e.g. on tea vs. milk, is right. она ушла.")
    assert first.endswith("is right .") and second == "она ушла ."


def test_an_ambiguous_encoding_is_called_so_in_a_file_or_a_folder(tmp_path):
    figures = "".join(f"{n},{n * 7}.00,{n * 13}\n" for n in range(100)).encode()
    (tmp_path / "1.txt").write_text(PARAGRAPHS[0], "cp1252")
    (tmp_path / "2.txt").write_bytes(b"Q\xf8x\n" + figures)
    with pytest.warns(UserWarning, match="^1.txt: Guessed the encoding"):
        read_corpus(tmp_path / "1.txt")
    with pytest.warns(UserWarning, match="encoding is ambiguous.*encoding="):
        read_corpus(tmp_path / "2.txt")
    with pytest.warns(UserWarning, match=r"1\.txt: Guessed.*ambiguous in 2\.txt"):
        read_corpus(tmp_path)


def test_the_padding_of_a_fixed_width_export_is_no_token(read):
    text = "The owl woke, and it flew far over the dark wood.\n" * 20
    assert read(text.replace("\n", "\0\n", 1).encode()) == read(text.encode())


def test_accents_typed_as_two_characters_move_no_sentence_end(read):
    text = (
        "L'été dernier, Hélène a préféré dîner à côté\n"
        "de la mer, avec son oncle et son ami É. Zola\n"
        "qui ne parlait pas du tout pendant le repas.\n"
    )
    [sentence] = read(unicodedata.normalize("NFD", text).encode())
    assert sentence.startswith("l'été dernier , hélène") and sentence.endswith("repas .")
    apart = unicodedata.normalize("NFD", "été")
    assert read(f"{apart} chaud\n".encode(), tokens="spaces") == [f"{apart} chaud"]
