"""Notice the language of a text, so that it is never analysed as another."""

import re

_KANA = re.compile(rb"\xe3[\x81-\x83]")
_LATIN = re.compile(r"[a-zß-ɏ]+")
_LETTERS = re.compile(r"[^\W\d_]")
_COMMON_WORDS = {
    "en": "the of and to in is that it was for with on as are this be by a i you we he she they",
    "de": "der die das und ist nicht ein eine den dem zu von mit auf sich im für auch ich wir",
    "fr": "le la les des et est une un du dans que qui pour pas sur au il elle nous je",
    "es": "el la los las y es una un del que por con para se su al lo como más en",
    "it": "il la gli che di è una un del della per con non si sono nel le da",
    "pt": "os as e é uma um do da que não para com em no na se por",
    "nl": "de het een en van ik niet dat op te zijn voor met aan ook",
}
UNKNOWN = "xx"


def is_japanese(sample: bytes) -> bool:
    return b"\xe3" in sample and len(_KANA.findall(sample)) > 0.1 * len(sample.split()) + 1


def guess(sample: bytes) -> str:
    """English, unless the text is plainly in another language."""
    if is_japanese(sample):
        return "ja"
    text = sample.decode(errors="ignore").lower()
    words = _LATIN.findall(text)
    if len(_LETTERS.findall(text)) > 3 * sum(map(len, words)) + 20:
        return UNKNOWN
    hits = {
        language: sum(map(set(common.split()).__contains__, words))
        for language, common in _COMMON_WORDS.items()
    }
    best = max(hits, key=hits.__getitem__)
    return best if hits[best] > max(3 * hits["en"], 0.08 * len(words), 4) else "en"
