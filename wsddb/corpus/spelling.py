"""The plain spelling of a word, so that typography never makes two words of one."""

import unicodedata

_INVISIBLE = [*range(9), *range(14, 28), 0x7F, 0xAD, 0x200B, 0x2060, 0xFEFF]
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_VISIBLE = str.maketrans(dict.fromkeys(_INVISIBLE))
_PLAIN = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "‐": "-", "‑": "-", **_LIGATURES})


def visible(text: str) -> str:
    """The text as a reader sees it: accents composed, control characters gone."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", text.translate(_VISIBLE))


def plain(word: str) -> str:
    return word if word.isascii() else visible(word).translate(_PLAIN)


def ink(text: str) -> int:
    """The number of visible characters, which tokenising does not change."""
    return len("".join(visible(text).split()))
