"""What word/TAG and vertical text share: a token's type from its tag, and from its neighbours."""

import re
from collections.abc import Callable

import numpy as np

from wsddb.arrays import Bools, Ints, compact
from wsddb.ingest.readers.known import Entry
from wsddb.language.spelling import plain
from wsddb.language.taggers.english.lexicon import lemmatize
from wsddb.language.tagsets import Tagset
from wsddb.language.tokens import Type, followed_by, past_closers, type_key

TOKEN, UNTAGGED, STOP, CLOSER = 1, 2, 4, 8
# English tagsets do not tell auxiliaries from main verbs, nor the two kinds of `to`.
_HAVE, _DO, _TO, _BETWEEN, _BARE_VERB, _PARTICIPLE = 16, 32, 64, 128, 256, 512
FIRST_FREE_FLAG = 1024

_MISSING_LEMMAS = frozenset(["", "_", "-", "<unknown>", "<UNKNOWN>", "@card@", "@ord@"])
_CONJUNCTIONS = frozenset("that if because although though whether unless while whereas".split())
_STOP = re.compile(r"[.!?。！？]|[!?]+")
_CLOSERS = frozenset(["''", "”", "’", ")", "]", "»", "」", "-RRB-"])
_ENGLISH_ROLES = {("have", "VERB"): _HAVE, ("do", "VERB"): _DO, ("to", "PART"): _TO}


def lemma_or_guess(form: str, lemma: str, pos: str, tag: str, language: str) -> str:
    if lemma not in _MISSING_LEMMAS:
        return lemma
    return lemmatize(plain(form), pos, tag) if language == "en" else form


def entry(form: str, lemma: str, tag: str, pos: str | None, tagset: Tagset, language: str) -> Entry:
    """`pos` is None if the token has no tag, or one that the tagset lacks."""
    flags = TOKEN
    if pos is None:
        flags |= UNTAGGED
        pos = "X" if any(map(str.isalnum, form)) else "PUNCT"
    if pos == "PUNCT":
        is_closer = form in _CLOSERS or tag in ("''", "YIR")
        flags |= STOP if _STOP.fullmatch(form) else CLOSER if is_closer else 0
    if tagset.name == "brown" and pos != "PUNCT":  # Brown leaves clitics on their words.
        stem = re.sub(r"(?i)(?<=\w)(n't|'(s|d|ll|ve|re|m)?)$", "", plain(form))
        lemma = lemma_or_guess(stem, lemma, pos, tag.partition("-")[0], language)
    lemma = lemma_or_guess(form, lemma, pos, tag, language)
    if tagset.language == "en":
        lemma = "not" if lemma == "n't" else lemma
        pos = _english_pos(lemma, pos)
        flags |= _ENGLISH_ROLES.get((lemma, pos), 0)
        if pos in ("ADV", "PRON") or lemma == "not":
            flags |= _BETWEEN
        elif pos in ("VERB", "AUX") and not form.endswith("ing"):
            is_bare = form.lower() == lemma
            is_past = not (is_bare or form.endswith("s")) or tag.upper().endswith(("N", "D"))
            flags |= (_BARE_VERB if is_bare else 0) | (_PARTICIPLE if is_past else 0)
    return type_key(form, lemma, pos, tag), flags


def _english_pos(lemma: str, pos: str) -> str:
    if lemma == "be" and pos == "VERB":
        return "AUX"
    if lemma == "not" and pos == "ADV":
        return "PART"
    return "SCONJ" if pos == "ADP" and lemma in _CONJUNCTIONS else pos


def vary(types: list[str], ids: Ints, tokens: Ints, change: Callable[[Type], Type]) -> None:
    """Give some tokens a changed copy of their type."""
    used, places = compact(ids[tokens], len(types))
    ids[tokens] = len(types) + places
    types += [type_key(*change(Type.of(types[i]))) for i in used]


def settle_function_words(types: list[str], ids: Ints, flags: Ints, ends: Bools) -> None:
    """`have` and `do` before a verb are auxiliaries; `to` before anything else is a preposition."""
    words = np.flatnonzero(flags & (_HAVE | _DO | _TO))
    before = words
    for _ in range(3):
        skips = flags.take(before + 1, mode="clip") & _BETWEEN != 0
        before = before + (skips & ~ends[before] & (before + 1 < len(flags)))
    following = np.where(ends[before], 0, flags.take(before + 1, mode="clip"))
    have, do, to = (flags[words] & role != 0 for role in (_HAVE, _DO, _TO))
    bare = following & _BARE_VERB != 0
    auxiliary = (have & (following & _PARTICIPLE != 0)) | (do & bare)
    vary(types, ids, words[auxiliary], lambda word: word._replace(pos="AUX"))
    vary(types, ids, words[to & ~bare], lambda word: word._replace(pos="ADP"))


def stops_of(flags: Ints, part_bounds: Ints) -> Ints:
    """The last token of each sentence, by punctuation alone."""
    is_stop = flags & STOP != 0
    stops = np.flatnonzero(is_stop & ~followed_by(is_stop, part_bounds))
    return past_closers(stops, flags & CLOSER != 0, part_bounds)
