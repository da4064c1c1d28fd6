"""Take out of raw text what is not its words: marks of layout, speakers' names, stray markup.

Each pattern starts with a fixed byte, which `re` finds many times sooner than anything else.
"""

import html
import re
from collections import Counter
from functools import partial

from wsddb.ingest.readers.pages import joined_pages
from wsddb.language.spans import with_plain_spaces
from wsddb.language.taggers.english import lexicon
from wsddb.language.taggers.layout import BREAK

BLOCK_TAGS, INLINE_TAGS = "br|p|div|li|ul|ol|h[1-6]", "a|b|i|u|em|strong|span|font|sup|sub"
_ATTRIBUTES = r"""(?:\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>"']+))*+\s*/?>"""
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{1,30});")
_LETTER = rb"[A-Za-z\x80-\xff]"
_REPLACEMENTS = [
    (b"<", re.compile(rf"</?(?i:{BLOCK_TAGS}){_ATTRIBUTES}".encode()), b"\n\n"),
    (b"<", re.compile(rf"</?(?i:{INLINE_TAGS}){_ATTRIBUTES}".encode()), b""),
    (b"_", re.compile(rb"_(?<![\w/]_)(?=[^\s_])([^_]{1,600})(?<=\S)_(?!\w)"), rb"\1"),  # italics
    (b"[", re.compile(rb"\[(?:Illustration[^\[\]]{0,600}|Pg \d+|citation needed)\]"), b""),
    # The marks of footnotes
    (b"[", re.compile(rb"\[(?:(?<=[.,;:!?\")\x9d\x99]\[)|(?<=[a-z]{3}\[))\d+\](?:\[\d+\])*"), b""),
    (b"\xc2", re.compile(rb"\xc2(?<=[.,;:!?]\xc2)[\xb2\xb3\xb9](?:\xc2.|\xe2\x81.)*(?!\S)"), b""),
    (b"\x81", re.compile(rb"\xe2\x81(?<=[.,;:!?]..)[\xb4-\xb9](?:\xc2.|\xe2\x81.)*(?!\S)"), b""),
    (b"\x8b", re.compile(rb"\xe2\x80\x8b(?<=[A-Za-z]...)(?=[A-Za-z])"), b" "),  # no-width space
]
_SOFT_HYPHEN = re.compile(rb"\xc2\xad-?[ \t]*\n\s*(\S+)[ \t]*\n?")
_HYPHEN = re.compile(rb"-(?<=%b-)[ \t]*\n[ \t]*(%b+)(\S*)[ \t]*\n?" % (_LETTER, _LETTER))
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_FIRST_WORD = re.compile(r"[^\W\d_]*")
# They follow a hyphen that stands for the end of a later word, as in "pre- and post-war".
_CONJUNCTIONS = frozenset("and or to nor und oder bis sowie en of og och eller".split())
_NAME = rb"[A-Z][A-Za-z\xc3\x80-\xbf.'-]{0,20}+\d*+"
_TIME = rb"[\[(]?\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?[\])]?"
_SPEAKER = re.compile(
    rb"\n[ \t]{0,8}+(?:%b )?(%b(?: (?:%b|\d+)){0,2}+)(?: \([^()\n]{1,30}\))?:[ \t\n]"
    % (_TIME, _NAME, _NAME)
)
_NOISE = re.compile(
    rb"(?i) ?[\[(](?:[a-z]+ )?(?:laugh|applau|inaudib|unintel|unclear|cross ?talk|pause|sigh|cough"
    rb"|music|chuckl|silence|overlap|noise)[\w :]{0,20}\.?[\])]"
)


def tidied(text: bytes, language: str, is_wrapped: bool = True) -> bytes:
    if is_wrapped:
        if b"\f" in text:
            text = joined_pages(text.decode()).encode()
        if b"\xad" in text:
            text = _SOFT_HYPHEN.sub(rb"\1\n", text)
        text = _HYPHEN.sub(partial(_rejoined, language), text)
    for byte, pattern, replacement in _REPLACEMENTS:
        if byte in text:
            text = pattern.sub(replacement, text)
    if b":" in text and _is_transcript(text := with_plain_spaces(text)):
        text = _NOISE.sub(b"", _SPEAKER.sub(BREAK, b"\n" + text))
    return unescaped(text.decode()).encode() if b"&" in text else text


def unescaped(text: str) -> str:
    """Only whole entities: `html.unescape` alone would also change `R&para`."""
    return _ENTITY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    character = html.unescape(entity[0])
    return entity[0] if len(character) > 2 else " " if character.isspace() else character


def escaped(text: str) -> bytes:
    """Text that a library has decoded already, which `tidied` will give back as it is."""
    return text.replace("&", "&amp;").replace("<", "&lt;").encode(errors="replace")


def _rejoined(language: str, match: re.Match[bytes]) -> bytes:
    """A word that the end of a line cut, moved whole to the first of the two lines."""
    before = match.string[max(match.start() - 60, 0) : match.start()].decode(errors="ignore")
    first, second = _LAST_WORD.search(before), _FIRST_WORD.findall(match[1].decode())[0]
    if not first or not second or second in _CONJUNCTIONS:
        return match[0]
    is_one_word = second.islower() or (first[0] + second).isupper()
    if is_one_word and language == "en":
        is_one_word = _is_one_english_word(first[0], second)
    return (b"" if is_one_word else b"-") + match[1] + match[2] + b"\n"


def _is_one_english_word(first: str, second: str) -> bool:
    if min(len(first), len(second)) == 1:  # Printers seldom leave one letter; c-myc does.
        return len(second) > 2 and bool(lexicon.lemmas_by_class((first + second).lower()))
    both_are_words = lexicon.is_word(first) and lexicon.is_word(second)
    if lexicon.is_word(f"{first}-{second}"):
        return bool(lexicon.lemmas_by_class((first + second).lower())) and not both_are_words
    return lexicon.is_word(first + second) or not both_are_words


def _is_transcript(text: bytes) -> bool:
    """Several speakers take turns, at the start of many of the lines."""
    start = b"\n" + text[:20_000]
    speakers = Counter(_SPEAKER.findall(start))
    if len(speakers) < 2:
        return False
    lines = sum(1 for line in start.split(b"\n") if line.strip())
    if speakers.total() == lines and all(name.isupper() for name in speakers):
        return True
    return speakers.total() > max(0.1 * lines, 1.4 * len(speakers))
