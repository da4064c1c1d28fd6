"""Tell a line that was wrapped from one that ends a heading, a list item or a paragraph."""

import re

import numpy as np

from wsddb.arrays import Bools, Ints

BREAK = b"\n\x1e\n"  # Put between two blocks of text, it ends a sentence whatever follows.

_NEVER_WRAPPED = 200  # No one wraps lines at this length.
_NARROWEST_WRAP = 30
_UNFINISHED = re.compile(r"[,、，(\-]$")
_UNFINISHED_JAPANESE = re.compile(r"[のをがはにと]$")
_STOP = re.compile(r"[.!?。！？]")


def hard_breaks(lengths: Ints, opens: Bools, unfinished: Bools, text: Ints | int = 0) -> Bools:
    """Whether each line ends its sentence, though it has no full stop.

    `opens`: it starts as a sentence might. `unfinished`: its last word needs another after it.
    `text`: which of several texts it is in.
    """
    places = np.arange(len(lengths)) + 2 * text + 1  # with empty lines between the texts
    around = np.zeros(places.max(initial=0) + 3, int)
    around[places] = lengths
    width = np.maximum.reduce([around[places + step] for step in (-1, 1, 2)]).clip(_NARROWEST_WRAP)
    stops_early = (opens & (lengths < 0.6 * width)) | (lengths > _NEVER_WRAPPED)
    breaks: Bools = stops_early & ~unfinished & np.append(opens[1:], True)
    return breaks


def paragraphs(text: str, joiner: str = " ") -> list[str]:
    """Headings and paragraphs, unwrapped and with single spaces."""
    found = []
    for block in re.split(r"\n\s*\n", text):
        lines = [line for line in (" ".join(raw.split()) for raw in block.split("\n")) if line]
        if len(lines) < 2 or not _STOP.search(block):
            found += lines
            continue
        breaks = hard_breaks(
            np.array([len(line.encode()) for line in lines]),
            np.array([not line[0].islower() for line in lines]),
            np.array([_is_unfinished(line) for line in lines]),
        )
        marked = "".join(
            line + ("\n" if ends else joiner) for line, ends in zip(lines, breaks, strict=True)
        )
        found += marked.strip().split("\n")
    return found


def _is_unfinished(line: str) -> bool:
    last = line.rpartition(" ")[2]
    is_function_word = last.isascii() and last.islower() and len(last) <= 3
    return bool(is_function_word or _UNFINISHED.search(last) or _UNFINISHED_JAPANESE.search(last))
