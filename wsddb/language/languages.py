"""Notice the language of a text, so that it is never analysed as another."""

import re

_KANA = re.compile(rb"\xe3[\x81-\x83]")
_WORD = re.compile(r"[^\W\d_]+")
_NOT_LATIN = re.compile(r"[^\W\d_a-zß-ɏḀ-ỿ]{2,}")  # A single letter may be a symbol in a formula.
_ACCENTED = re.compile(r"[ß-ɏḀ-ỿ]")
_COMMON = {
    "en": "the of and to in is that it was for with on as are this be by a i you we he she they",
    "de": "der die das und ist nicht ein eine den dem zu von mit auf sich im für auch ich wir",
    "fr": "le la les des et est une un du dans que qui pour pas sur au il elle nous je",
    "es": "el la los las y es una un del que por con para se su al lo como más en",
    "it": "il la gli che di è una un del della per con non si sono nel le da",
    "pt": "os as e é uma um do da que não para com em no na se por",
    "nl": "de het een en van ik niet dat op te zijn voor met aan ook",
    "sv": "och att det som är av för på med den till inte har om ett jag vi",
    "da": "og det som er af på med den til ikke har om et jeg vi en",
}
_COMMON_WORDS = {language: frozenset(words.split()) for language, words in _COMMON.items()}
_ENGLISH_MARKS = (b" the ", b" and ", b" of ", b" to ")
UNKNOWN = "xx"
NAMES = {
    "en": "English", "de": "German", "fr": "French", "es": "Spanish", "it": "Italian",
    "pt": "Portuguese", "nl": "Dutch", "sv": "Swedish", "da": "Danish or Norwegian",
    "ja": "Japanese",
}  # fmt: skip


def recognise(sample: bytes, expected: str | None) -> str | None:
    """The language that a text is plainly in, or None. The `expected` one is favoured."""
    if b"\xe3" in sample and len(_KANA.findall(sample)) > 0.1 * len(sample.split()) + 1:
        return "ja"
    start = sample[:4000]
    if expected in (None, "en") and 150 * sum(map(start.count, _ENGLISH_MARKS)) > len(start):
        return "en" if start.isascii() or len(start) > 300 else None
    text = sample.decode(errors="ignore").lower()
    words = _WORD.findall(text)
    hits = {name: sum(map(common.__contains__, words)) for name, common in _COMMON_WORDS.items()}
    best = max(hits, key=hits.__getitem__)
    if expected and expected not in _COMMON_WORDS:  # Short words recur by chance in any language.
        return "en" if hits["en"] > max(0.2 * len(words), 3) and "the" in words else None
    letters, own = sum(map(len, words)), hits[expected or "en"]
    if not text.isascii() and sum(map(len, _NOT_LATIN.findall(text))) > 0.5 * letters + 4:
        return UNKNOWN
    if hits[best] > max(3 * own, 0.08 * len(words), 4 if own else 2):
        return best if len(_COMMON_WORDS[best].intersection(words)) > 2 else None
    accented = 0 if text.isascii() else sum(map(bool, map(_ACCENTED.search, words)))
    is_strange = len(words) > 20 and own < 0.08 * len(words) and accented > 0.15 * len(words)
    return UNKNOWN if is_strange and expected in (None, "en") else None
