"""Cutting text into tokens and sentences, in any script."""

import unicodedata

import regex

# These scripts put no spaces between words, so each of their characters is a token.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_LETTERS = rf"[\w--[{_UNSPACED}]]+"  # regex's \w, unlike re's, includes combining marks
_TOKEN = regex.compile(
    rf"""(?V1x)
    \d+(?:[.,]\d+)+                  # 3.5 and 1,000
    | {_LETTERS}(?:'{_LETTERS})*     # a word, with its apostrophes
    | (?=\S)\X                       # anything else that shows as one character, emoji included
    """
)
_SENTENCE_END = regex.compile(
    r"""(?x)
    (?=\s)  # look ahead first: looking back from every mark in a long run takes quadratic time
    (?<= [.!?…؟۔।॥] ["'”’»)\]]* )
    (?<! \b(?:Mr|Mrs|Ms|Dr|St|Jr|Sr|Prof|Gen|Sgt|Lt|Col|Gov|Sen|Rep|vs|e\.g|i\.e|\p{Lu})\. )
    \s+ (?! [\s\p{Ll}] )
    | (?! [。！？」』”] ) (?<= [。！？] [」』”]* )
    """
)
_RESPELT = {"’": "'", "‘": "'", "ʼ": "'", "\u00ad": "", "\ufeff": "", "\u200b": " "}
# Marks of writing direction, and the word joiner, cannot be seen.
_RESPELT |= dict.fromkeys("\u061c\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2067\u2068\u2069", "")


def tokenize(text: str, *, lower: bool = True) -> list[str]:
    """Words, numbers, punctuation marks and emoji, in lower case unless `lower` is False.

    Spellings that look the same give the same token: é as one character or two, ’ or '.
    Chinese, Japanese, Thai and other text without spaces gets a token for each character.
    """
    if not isinstance(text, str):
        raise ValueError(f"text was {repr(text)[:60]}; expected a string.")
    if not text.isascii():
        for old, new in _RESPELT.items():
            text = text.replace(old, new)
    text = unicodedata.normalize("NFC", text.lower() if lower else text)
    tokens = []
    for piece in text.split():
        # Most pieces are one plain word or mark, and need no pattern.
        if len(piece) == 1 or (piece.isascii() and piece.isalpha()):
            tokens.append(piece)
        else:
            tokens += _TOKEN.findall(piece)
    return tokens


def split_sentences(paragraph: str) -> list[str]:
    """Cut after . ! ? and their kin, but not after an initial or a title, or before lower case."""
    return [part.strip() for part in _SENTENCE_END.split(paragraph) if part.strip()]
