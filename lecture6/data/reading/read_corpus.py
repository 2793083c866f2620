"""Reading a user's own plain text as sentences, for a language model."""

import os
import re
import sys
import unicodedata
from collections.abc import Callable
from itertools import pairwise

from tqdm import tqdm

from lecture6._support.inputs import check_option
from lecture6._support.wording import quoted
from lecture6.data.reading import files
from lecture6.data.reading.decoding import decode
from lecture6.data.reading.notes import Notes, taking_notes
from lecture6.text.sentences import split_sentences
from lecture6.text.tokens import letters, tokenize

TOKENS: dict[str, Callable[[str], list[str]]] = {
    "words": tokenize,
    "letters": letters,
    "spaces": str.split,
}
_STOP = re.compile(r"""[.!?…؟۔।。！？]["'”’“‘»«)\]」』]{0,4}$|[.!?…]\s»$""")
_MARKER = re.compile(r"(?i)</?s>|<[be]os>")
_FIRST_LETTER = re.compile(r"(?<![\w'’])(?!vs\.)\w")
_GUTENBERG = re.compile(
    r"(?ims)^\*{3} ?START OF TH\w+ PROJECT GUTENBERG[^*]{0,300}\*{3}"
    r"(?:\s*Produced by.*?\n\n)?(.*?)(?:^(?:\*{3} ?)?END OF (?:TH\w+ )?PROJECT GUTENBERG|\Z)"
)


def read_corpus(
    path: str | os.PathLike[str],
    *,
    tokens: str = "words",
    layout: str | None = None,
    encoding: str | None = None,
) -> list[list[str]]:
    """The sentences of a text file, or a folder of them, as lists of tokens.

    `tokens` is "words", "letters" (as for a list of names), or "spaces" for text that is already
    split: a sentence a line, whose tokens are kept as they are.
    `layout` says what a line is: "paragraphs" (one or more whole sentences), "wrapped" (part of
    a paragraph, which ends at a blank line) or "sentences" (exactly one). It is worked out for
    each file unless you give it, and so is `encoding`.
    """
    check_option("tokens", tokens, tuple(TOKENS))
    check_option("layout", layout, (None, "paragraphs", "wrapped", "sentences"))
    source = files.locate(path)
    with taking_notes(files.readable(source.name or source)) as notes:
        if source.is_dir():
            paths = files.visible_files(source)
            texts = list(files.read_texts(source, paths, encoding, notes).values())
        elif layout or not files.TABLE_OR_MARKUP.search(source.name):
            texts = [decode(files.read_bytes(source), encoding, notes)]
        else:
            raise ValueError(
                "By its name it is a table or markup, not plain text. A table of labelled texts "
                "is for read_labelled. To read it as it is, pass layout='paragraphs'."
            )
        if tokens == "spaces":
            layout = layout or "sentences"
        else:  # é as one character, or its line would seem longer and É. no initial
            texts = [unicodedata.normalize("NFC", text) for text in texts]
        passages = [passage for text in texts for passage in _passages(_book(text), layout)]
        sentences = [
            list(map(sys.intern, found))  # one copy of each word, however often it is used
            for passage, is_sentence in tqdm(passages, "Reading", delay=5, leave=False)
            for sentence in ([passage] if is_sentence else _sentences(passage))
            if (found := TOKENS[tokens](sentence))
        ]
        if not sentences:
            raise ValueError("It is empty of text; expected at least one sentence.")
        if tokens == "words":
            _suggest_tokens([passage for passage, _ in passages[:1000]], notes)
    return sentences


def _book(text: str) -> str:
    """A Project Gutenberg book without its header, licence and _italics_. Other text as it is."""
    books = _GUTENBERG.findall(text.replace("\u00a0", " "))
    return "\n\n".join(books).replace("_", "") if books else text


def _suggest_tokens(passages: list[str], notes: Notes) -> None:
    """Say so if the text starts like a list of words, or like text that is already split."""
    text = " ".join(passages)[:100_000]
    pieces = text.split()
    is_word = [len(passage) < 30 and len(tokenize(passage)) == 1 for passage in passages if passage]
    if len(is_word) > 2 and sum(is_word) > 0.8 * len(is_word):
        notes.alert("Its lines are single words. To model their spelling, pass tokens='letters'.")
    apart = sum(piece in (",", ".", "'s", "n't", "<unk>") for piece in pieces)
    if apart > len(pieces) / 50 + 5 * len(re.findall(r"\w,\s", text)):
        cut = [piece for piece in dict.fromkeys(pieces) if tokenize(f" {piece}")[1:]]
        if cut:
            notes.alert(
                f"It looks already split, yet tokens such as {quoted(*cut[:3])} were cut further. "
                "To keep them whole, pass tokens='spaces'."
            )


def _passages(text: str, layout: str | None) -> list[tuple[str, bool]]:
    """Stretches of text that no sentence runs out of, and whether each is just one sentence."""
    text = re.sub("(?i)<unk>", "<unk>", text)
    if 2 * len(_MARKER.findall(text)) >= len(re.findall(r"(?m)^.*\S", text)):
        # The file marks its own sentences. The models put the markers back.
        text, layout = _MARKER.sub("\n", text), "sentences"
    lines = [line.strip() for line in _MARKER.sub(" ", text).split("\n")]
    if layout == "wrapped" or (layout is None and _is_wrapped(lines)):
        return [(block.replace("\n", " "), False) for block in "\n".join(lines).split("\n\n")]
    lines = list(filter(None, lines))
    whole = layout == "sentences" or (layout is None and _are_sentences(lines))
    return [(line, whole) for line in lines]


def _sentences(passage: str) -> list[str]:
    """A sentence ends only before a capital, so text that has none borrows some to be cut."""
    lent = _FIRST_LETTER.sub(lambda first: first[0].upper(), passage) if passage.islower() else ""
    if lent.lower() != passage:  # it has capitals, or a letter such as ß that would not come back
        return split_sentences(passage)
    return [sentence.lower() for sentence in split_sentences(lent)]


def _are_sentences(lines: list[str]) -> bool:
    """If nearly all the text is in lines of one sentence, trust the other lines to be one too."""
    sample = lines[:: 1 + len(lines) // 1000]
    single = sum(len(line) for line in sample if len(line) < 1000 and not _sentences(line)[1:])
    return len(sample) >= 20 and single >= 0.85 * sum(map(len, sample))


def _is_wrapped(lines: list[str]) -> bool:
    """Do lines break in mid-sentence, at the point where the next word would not fit?"""
    pairs = [(line, after) for line, after in pairwise(lines) if line and after]
    unfinished = [(line, after) for line, after in pairs if not _STOP.search(line[-5:])]
    if 2 * len(unfinished) < max(1, len(pairs)):
        return False
    if not any(_STOP.search(line[-5:]) or len(_sentences(line)) > 1 for line in lines):
        return False  # with no full stops, the line ends are all there is to go by
    width = sorted(len(line) for line, _ in unfinished)[len(unfinished) * 9 // 10]
    full = sum(len(line) + 1 + len(after.split()[0]) > 0.85 * width for line, after in unfinished)
    return width <= 200 and full >= 0.75 * len(unfinished)
