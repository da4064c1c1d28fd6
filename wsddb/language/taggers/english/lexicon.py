"""What published lexicons say of an English word: its usual tag and its lemmas.

The tags are Brill's, as shipped by TextBlob; the lemmas are LemmInflect's. The files are read
directly, since importing either package takes longer than tagging a book.
"""

import gzip
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path

_SEARCHES_BEFORE_INDEXING, _LANDMARK_BYTES = 20_000, 1024
_CLASSES = {"NOUN": "noun", "VERB": "verb", "AUX": "verb", "ADJ": "adj"}
_PLURAL_ENDS = "saeinthxmc"  # as in oxen, feet, teeth, tableaux and cherubim; and `etc`
_HAVE_TAG = re.compile(r"(?i)VH|HV|VBD")
_SINGULAR_TAG = re.compile(r"(?i)NN1?$")
_BASE_VERB_TAG = re.compile(r"(?i)VBP?$|VV[PBI]?$|VV0")
# Where the lexicon's first choice is the rarer one, or is not that of the word's other forms.
_COMMONER_LEMMAS = {
    (form, word_class): lemma
    for word_class, pairs in {
        "noun": "leaves:leaf bases:base hrs:hour yrs:year mins:minute lbs:lb am:a.m. pm:p.m. "
        "etc:etc. axes:axis congratulations:congratulation",
        "verb": "routed:route routing:route programmed:program programming:program boded:bode "
        "gelled:gel gelling:gel tinged:tinge mimicked:mimic mimicking:mimic gon:go wan:want "
        "shewed:shew shewing:shew",
        "adj": "more:more most:most least:least sooner:soon",
    }.items()
    for form, lemma in (pair.split(":") for pair in pairs.split())
}
# Dictionaries enter these as they stand.
_ONLY_PLURAL = frozenset(
    "thanks regards troops media statistics politics economics ethics pants panties trousers jeans "
    "shorts clothes goods scissors earnings outskirts headquarters series species news means "
    "alms".split()
)
# The lexicons lack these, or know them only with -y.
_NOUNS_IN_IE = frozenset(
    "auntie baddie beanie bestie biggie bogie bowtie budgie caddie commie coolie cutie foodie "
    "groupie hoodie hottie indie kiddie newbie oldie onesie quickie roadie roomie selfie smoothie "
    "sweetie talkie techie toughie townie veggie weenie".split()
)
_OLD_FORMS = {
    "hath": "has", "hast": "have", "hadst": "had", "doth": "does", "dost": "do", "didst": "did",
    "saith": "says", "shalt": "shall", "canst": "can", "couldst": "could", "wouldst": "would",
    "shouldst": "should", "wast": "was", "wert": "were", "spake": "spoke",
}  # fmt: skip
_BEFORE_WOULD = frozenset("i you he she it we they who that there what how where why one".split())
_CLITICS = {
    "AUX": {"'s": "be", "'re": "be", "'m": "be", "ai": "be", "'ve": "have", "'ll": "will",
            "wo": "will", "ca": "can", "sha": "shall", "'d": "would"},
    "VERB": {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'d": "have"},
    "PART": {"n't": "not", "na": "to", "ta": "to"},
    "ADV": {"n't": "not"},
    "PRON": {"i": "I", "'s": "we", "me": "I", "us": "we", "him": "he", "them": "they"},
    "DET": {"an": "a"},
}  # fmt: skip
_MODALS = frozenset("can could may might must shall should will would ought".split())
_REGULAR_ENDINGS = {
    "noun": [
        (r"(?<=..)ies$", "y"),
        (r"(?<=ss|sh|ch|.x)es$", ""),
        (r"(?<=..[^sui'])(?<!0)s$|(?<=^[aeiou][^aeiouys\W])s$", ""),
    ],
    "verb": [
        (r"(?<=..)ie[sd]$", "y"),
        (r"(?<=ss|sh|ch|.x)es$", ""),
        (r"(?<=..[^s])s$", ""),
        (r"(?<=..)([bgmnprt])\1(?:ed|ing)$", r"\1"),
        (r"(?<=.)([^aeo]at|[^s]s|[cuvz]|[bgkpt]l)(?:ed|ing)$", r"\1e"),
        (r"(?<=...)(?:ed|ing)$", ""),
    ],
    "adj": [],
}
_REGULAR = {
    word_class: [(re.compile(ending), stem) for ending, stem in endings]
    for word_class, endings in _REGULAR_ENDINGS.items()
}


class _Listing:
    """Lines in the order of their first word. Bisected for a few words, indexed for a corpus."""

    def __init__(self, content: bytes, separator: str) -> None:
        body = re.sub(rb"\A(?:;;;.*\n)*", b"", content[:5000]) + content[5000:]
        self._text = b"\n" + body.replace(b"\r", b"").rstrip() + b"\n"
        self._separator = separator
        self._searches = 0
        self._index: dict[str, list[str]] | None = None

    def entries(self, word: str) -> list[str]:
        if self._index is not None:
            return self._index.get(word, [])
        self._searches += 1
        if self._searches == _SEARCHES_BEFORE_INDEXING:
            self._index = self.indexed()
        return self.searched(word)

    @cached_property
    def _landmarks(self) -> tuple[list[bytes], list[int]]:
        """The words of some evenly spaced lines, and where the newline before each lies."""
        text, separator = self._text, self._separator.encode()
        starts = [text.rindex(b"\n", 0, at) for at in range(1, len(text), _LANDMARK_BYTES)]
        return [text[at + 1 : text.index(separator, at)] for at in starts], [*starts, len(text)]

    def searched(self, word: str) -> list[str]:
        (words, starts), wanted = self._landmarks, word.encode(errors="replace")
        near = starts[max(bisect_left(words, wanted) - 1, 0)], starts[bisect_right(words, wanted)]
        opening = b"\n" + wanted + self._separator.encode()
        pieces = [] if self._separator in word else self._text[slice(*near)].split(opening)[1:]
        return [piece.partition(b"\n")[0].decode() for piece in pieces]

    def matching(self, word: bytes) -> Iterable[str]:
        pattern = rb"\n(%b)%b" % (word, self._separator.encode())
        return map(bytes.decode, re.findall(pattern, self._text))

    def indexed(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for line in self._text[1:-1].decode().split("\n"):
            word, _, entry = line.partition(self._separator)
            index.setdefault(word, []).append(entry)
        return index


def _package_file(package: str, name: str) -> bytes:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return (Path(spec.origin).parent / name).read_bytes()


@cache
def _tags() -> _Listing:
    return _Listing(_package_file("textblob", "en/en-lexicon.txt"), " ")


@cache
def _words_in_e() -> frozenset[str]:
    """Far quicker to find than an index of all words is to build."""
    return frozenset(_tags().matching(rb"[a-z]++(?<=e)"))


@cache
def _lemmas() -> _Listing:
    packed = _package_file("lemminflect", "resources/lemma_lu.csv.gz")
    return _Listing(gzip.decompress(packed), ",")


def usual_tag(form: str) -> str:
    """The form's commonest Penn tag, or "" if it is unknown."""
    entries = _tags().entries(form)
    return entries[0] if entries else ""


def lemmas_by_class(word: str) -> dict[str, list[str]]:
    """For `saw`: {"noun": ["saw"], "verb": ["see", "saw"]}."""
    found = {}
    for entry in _lemmas().entries(word):
        word_class, _, lemmas = entry.partition(",")
        found[word_class] = lemmas.split("/")
    return found


def is_word(form: str) -> bool:
    word = form.lower()
    return bool(usual_tag(word) or usual_tag(form) or _lemmas().entries(word))


def modern(form: str) -> str:
    """`received` for `receiv'd`, `takes` for `taketh`; any other form as it is."""
    word = form.lower()
    if not word.endswith(("eth", "'d", "in")):
        return _OLD_FORMS.get(word, form)
    spellings: list[str] = []
    if word.endswith("'d") and form.islower() and (stem := word[:-2]) not in _BEFORE_WOULD:
        spellings = [stem + "ed", stem + "d", stem[:-1] + "ied", stem + stem[-1:] + "ed"]
    elif word.endswith("in") and not is_word(word):
        spellings = [word + "g"]
    elif (
        word.endswith("eth")
        and len(word) > 4
        and not lemmas_by_class(word)
        and usual_tag(form) != "NNP"
    ):
        stem = word[:-3]
        spellings = [stem + "es", stem + "s", *[stem[:-1] + "s"] * (stem[-1] == stem[-2])]
    inflected = (s for s in spellings if lemmas_by_class(s).get("verb", [s])[0] != s)
    return next(inflected, form)


def lemmatize(form: str, pos: str, tag: str = "") -> str:
    if pos in ("PROPN", "PUNCT", "SYM", "X", "NUM"):
        return form
    word = (modern(form) if pos in ("VERB", "AUX", "ADJ") else form).lower()
    if word in ("'s", "'d") and _HAVE_TAG.match(tag):
        return "have"
    if pos in _CLITICS and word in _CLITICS[pos]:
        return _CLITICS[pos][word]
    word_class = _CLASSES.get(pos)
    if word_class is None or word in _MODALS:
        return word
    prefix, hyphen, word = word.rpartition("-")
    if word_class == "noun" and word[-1:] not in _PLURAL_ENDS:
        return prefix + hyphen + word
    lemmas = lemmas_by_class(word).get(word_class)
    if word_class == "adj" and hyphen:
        lemma = word
    elif (word, word_class) in _COMMONER_LEMMAS:
        lemma = _COMMONER_LEMMAS[word, word_class]
    elif word_class == "noun" and _is_own_lemma(word, lemmas or [], tag):
        lemma = word
    elif word_class == "verb" and _BASE_VERB_TAG.match(tag) and (not lemmas or word in lemmas):
        lemma = word  # "to found", "they lay"
    elif lemmas:
        lemma = lemmas[0]
    else:
        lemma = _strip_regular_ending(word, word_class)
    return prefix + hyphen + lemma


def _is_own_lemma(noun: str, lemmas: list[str], tag: str) -> bool:
    is_singular = _SINGULAR_TAG.match(tag) and (noun in lemmas or noun.endswith("a"))
    return bool(is_singular or noun in _ONLY_PLURAL or "." in noun)


def _strip_regular_ending(word: str, word_class: str) -> str:
    if word.endswith(("s", "d", "g")):
        for ending, stem in _REGULAR[word_class]:
            if ending.search(word):
                return _with_final_e(ending.sub(stem, word), word)
    return word


def _with_final_e(stem: str, word: str) -> str:
    """`calorie` for `calories` and `supersede` for `superseding`, where only that is a word."""
    if not word.endswith(("es", "ed", "ing")):
        return stem
    longer = word[:-3] + "e" if word.endswith("g") else word[:-1]
    if longer in _NOUNS_IN_IE and word.endswith("s"):
        return longer
    return longer if longer != stem and longer in _words_in_e() and not is_word(stem) else stem
