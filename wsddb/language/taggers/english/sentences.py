"""Find where English sentences end, from what each chunk of text between spaces looks like."""

import re

import numpy as np

from wsddb.arrays import Bools, Ints
from wsddb.language.taggers.english import lexicon
from wsddb.language.taggers.english.tokenizer import TITLES, is_abbreviation
from wsddb.language.taggers.layout import hard_breaks
from wsddb.language.tokens import past_closers

FULL_STOP = 1  # ends a sentence even before a lower-case word
STOP = 2  # ends one before a capital
ABBREVIATION = 4  # ends one only before a word that usually starts one
CLOSER = 8
OPENS = 16
STARTER = 32
LOWER = 64
UNFINISHED = 128
COUNTER = 256  # `No.`, which ends no sentence before a number
NUMBER = 512

_CLOSERS = frozenset([*"\"'’”)]}»", "''"])
_OPENERS = frozenset([*"\"'‘“([{«*•¿¡`", "``"])
_STARTERS = frozenset(
    "The A An This That These Those It Its He She We They I You His Her Our Their My There But And "
    "In On At If As When While However So Then Now What Why How For To Some Many All Yet".split()
)
_NEED_MORE = frozenset(
    "the a an of and or but to in on at by for with from as that than is are was were be been his "
    "her its their our my your between into under , ( [ - -- & 's ’s".split()
)
_COUNTERS = frozenset("no nr art arts chap para pt op tab bk ex ver".split())
_FINAL_MARKS = re.compile(r"[!?]+|\.{2,}|…")
_WORDS_PER_STOP = 200


def flags_of(tokens: list[str]) -> int:
    """What a chunk, given as its tokens, says of the sentence boundaries around it."""
    first = tokens[0]
    if len(tokens) == 1 and first.isalpha() and first.islower():  # the commonest case, at once
        return LOWER | UNFINISHED if first in _NEED_MORE else LOWER
    if first in _OPENERS:
        first = next((token for token in tokens if token not in _OPENERS), "")
    flags = STARTER if first in _STARTERS else 0
    flags |= NUMBER if tokens[0][0].isdigit() else 0
    if first[:1].islower():
        flags |= LOWER
    elif first[:1].isalnum() or tokens[0] in _OPENERS or first in ("-", "--", "—"):
        flags |= OPENS
    if tokens[-1] in _NEED_MORE or tokens[-1].lower() in TITLES:
        return flags | UNFINISHED
    end = len(tokens)
    while end and tokens[end - 1] in _CLOSERS:
        end -= 1
    if not end:
        return flags if tokens[0] in _OPENERS else CLOSER
    if end > 2 and tokens[end - 1].isdigit() and tokens[end - 2] == ".":
        end -= 1  # a footnote's number
    last = tokens[end - 1]
    if last == ".":
        word = tokens[end - 2] if end > 1 else ""
        flags |= COUNTER if word.lower() in _COUNTERS and end == len(tokens) else 0
        is_word = end == 1 or (len(word) > 1 and word.islower() and bool(lexicon.usual_tag(word)))
        return flags | STOP | (FULL_STOP if is_word and end == len(tokens) else 0)
    if _FINAL_MARKS.fullmatch(last):
        return flags | STOP
    return flags | (ABBREVIATION if last[-1] == "." and is_abbreviation(last) else 0)


def sentence_ends(flags: Ints, edges: Ints, newlines: Ints, part_bounds: Ints) -> Bools:
    """Which chunks end a sentence. `edges` and `newlines` are byte offsets."""
    ends = np.zeros(len(flags), bool)
    if not len(flags):
        return ends
    stops = np.flatnonzero(flags & (STOP | ABBREVIATION))
    kinds, last = flags[stops], past_closers(stops, flags & CLOSER != 0, part_bounds)
    following = flags.take(last + 1, mode="clip")
    for kind, opening in (FULL_STOP, LOWER), (STOP, OPENS), (ABBREVIATION, STARTER):
        ends[last[(kinds & kind != 0) & (following & opening != 0)]] = True
    ends[last[(kinds & COUNTER != 0) & (following & NUMBER != 0)]] = False

    before_newline = np.searchsorted(edges, newlines, "right") // 2 - 1
    line_ends, newline_counts = np.unique(before_newline[before_newline >= 0], return_counts=True)
    line_starts = np.concatenate([[0], line_ends[:-1] + 1])
    unfinished = flags[line_ends] & UNFINISHED != 0
    lengths = edges[2 * line_ends + 1] - edges[2 * line_starts]
    part_of = np.searchsorted(part_bounds, line_ends, "right") - 1
    breaks = hard_breaks(lengths, flags[line_starts] & OPENS != 0, unfinished, part_of)
    # Verse, transcripts and lists have hardly any full stops: there a line is a sentence.
    stopless = np.diff(np.searchsorted(stops, part_bounds)) * _WORDS_PER_STOP < np.diff(part_bounds)
    by_line = stopless[part_of] & ~unfinished
    # Double-spaced text has blank lines inside its sentences.
    runs_on = (flags.take(line_ends + 1, mode="clip") & LOWER != 0) & (lengths > 40)
    ends[line_ends[breaks | by_line | ((newline_counts > 1) & ~runs_on)]] = True
    return ends
