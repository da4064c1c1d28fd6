"""Cut one chunk of English, the text between two spaces, into tokens."""

import re

from wsddb.language.spelling import plain
from wsddb.language.taggers.english import lexicon

# A title is followed by a name, so its full stop never ends a sentence.
TITLES = frozenset(
    "mr. mrs. ms. dr. prof. st. mt. ft. gen. gov. sen. rep. rev. hon. col. capt. lt. sgt. maj. "
    "adm. pres. messrs. vs. v. cf. e.g. i.e. viz. fig. figs. eq. pp. p. vol. ch. sec. approx. "
    "ca. fed. reg. ref. refs. nos. ave. blvd. dept. univ.".split()
)
ABBREVIATIONS = TITLES | frozenset(
    "etc. al. inc. corp. co. ltd. bros. jr. sr. esq. ph.d. jan. feb. apr. aug. sep. sept. oct. "
    "nov. dec. calif. fla. ibid. oz. lb. lbs. sq. tel. spp. sp.".split()
)
INITIALS = re.compile(r"(?:[^\W\d_]\.){2,}|[A-HJ-Z]\.")

_LETTER = r"[\w\u0300-\u036f]"
_APOSTROPHE = "['’‘ʼ´`]"
_PICTURE = (
    r"[\u2190-\u2bff\U0001f000-\U0001faff]"
    r"[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
)
EMOJI = re.compile(
    rf"[\U0001f1e6-\U0001f1ff]{{2}}|[\d#*]\ufe0f?\u20e3|{_PICTURE}(?:\u200d{_PICTURE})*|\S\ufe0f"
)
_TOKEN = re.compile(
    rf"""(?:https?://|www\.)[^\s<>"]*[\w/]
    | [\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+
    | (?:[^\W\d_]\.){{2,}} | Ph\.D\. | {EMOJI.pattern} | (?<!\w)(?:@\w+ | \#(?=\w*[^\W\d])\w+)
    | ['’](?i:s|re|ve|ll|d|m|em)\b
    | {_LETTER}+(?:(?:[-‐‑'’&] | [‘´`](?=(?i:[stdm]|re|ve|ll)\b)
        | \.(?=[a-z\d]) | (?<=\d)[,:/](?=\d)){_LETTER}+)*
        (?:\.(?!\.))?
    | \.{{2,}} | -{{2,}} | [!?]+ | `` | '' | ={{2,}} | \*{{2,}} | \S""",
    re.VERBOSE,
)
_CLITIC = re.compile(
    rf"(?i)(?<=\w)(?:n{_APOSTROPHE}t|{_APOSTROPHE}(?:s|re|ve|ll|d|m)"
    r"|(?<=^can)not|(?<=^gon|^wan)na|(?<=^got)ta)$"
)
_CLITIC_ENDS = tuple("tsedlmaTSEDLMA")
_RUN_TOGETHER = frozenset(["cannot", "gonna", "wanna", "gotta"])


def is_abbreviation(token: str) -> bool:
    return token.lower() in ABBREVIATIONS or INITIALS.fullmatch(token) is not None


def tokenize(chunk: str) -> list[str]:
    """Tokens in the manner of the Penn Treebank, which join up to the chunk again."""
    if chunk.isalpha() and chunk.lower() not in _RUN_TOGETHER and "ʼ" not in chunk:
        return [chunk]
    if chunk[-1:] in ",;:" and chunk[:-1].isalpha():
        return [*tokenize(chunk[:-1]), chunk[-1]]
    tokens: list[str] = []
    for token in _TOKEN.findall(chunk):
        stop = token[-1] == "." and token[0] != "." and not is_abbreviation(token)
        word = token[:-1] if stop else token
        clitic = word.endswith(_CLITIC_ENDS) and _CLITIC.search(word)
        if clitic and not (word[-1] == "d" and lexicon.modern(plain(word)).endswith("ed")):
            tokens += word[: clitic.start()], clitic[0]
        else:
            tokens.append(word)
        if stop:
            tokens.append(".")
    return tokens
