"""The plain spelling of a word, so that typography never makes two words of one."""

import re
import unicodedata
from itertools import pairwise

_INVISIBLE = [*range(9), *range(14, 28), 0x7F, 0xAD, 0x200B, 0x2060, 0xFEFF]
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_ACCENT = re.compile(r"[`´](?=[^\W\d_])")  # typed for an apostrophe
_VISIBLE = str.maketrans(dict.fromkeys(_INVISIBLE))
_PLAIN = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "ſ": "s", "‐": "-", "‑": "-", **_LIGATURES})


def visible(text: str) -> str:
    """The text as a reader sees it: accents composed, control characters gone."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", text.translate(_VISIBLE))


def plain(word: str) -> str:
    if not word.isascii():
        word = visible(word).translate(_PLAIN)
    return _ACCENT.sub("'", word) if "`" in word or "´" in word else word


def ink(text: str) -> int:
    """The number of visible characters, which tokenising does not change."""
    return len("".join(visible(text).split()))


def ink_offsets(text: str, inks: list[int]) -> list[int]:
    """For each count of visible characters, the offset of the character that comes next."""
    places: list[int] = []
    for chunk in re.finditer(r"\S+", text):
        if chunk[0] == visible(chunk[0]):
            places += range(*chunk.span())
        else:
            sizes = [ink(chunk[0][:end]) for end in range(len(chunk[0]) + 1)]
            places += [chunk.start() + i for i, (a, b) in enumerate(pairwise(sizes)) if b > a]
    return [places[count] if count < len(places) else len(text) for count in inks]
