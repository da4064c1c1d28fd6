"""Count words, and find the collocates in each verb's window, in arrays of text."""

from typing import NamedTuple

import numpy as np

from wsddb.arrays import Ints
from wsddb.language.spans import Text, edges_of

PUNCTUATION, _VERB, _COLLOCATE, OTHER_WORD = range(4)
ROLES = {
    "PUNCT": PUNCTUATION,
    "VERB": _VERB,
    "NOUN": _COLLOCATE,
    "PROPN": _COLLOCATE,
    "ADV": _COLLOCATE,
}


class Tallies(NamedTuple):
    """Of one stretch of text, whose types are known by their places in a list."""

    frequencies: Ints  # (types,)
    verbs: Ints  # (pairs,) a type for each time that a pair occurs
    collocates: Ints


def roles_of(keys: bytes) -> Ints:
    """For a type's key on each line; an empty one stands for no token."""
    text = Text([keys])
    tabs, lines = text.find(ord("\t")), text.lines()
    is_type = lines[1::2] > lines[::2]
    first = np.searchsorted(tabs, lines[::2][is_type])
    classes, places = text.distinct(edges_of(tabs[first + 1] + 1, tabs[first + 2]))
    roles = np.zeros(len(is_type), np.uint8)
    roles[is_type] = np.array([ROLES.get(pos, OTHER_WORD) for pos in classes], int).take(places)
    return roles


def tallied(types: Ints, starts: Ints, roles: Ints, window: tuple[int, int]) -> Tallies:
    """`types` has a place in `roles` for each token. Punctuation takes no room in a window."""
    places = types.astype(np.intp)  # once, since NumPy indexes by no other type
    token_roles = roles.take(places)
    tokens = np.flatnonzero(token_roles != PUNCTUATION)
    words, word_roles = types.take(tokens), token_roles.take(tokens)
    verbs, is_collocate = np.flatnonzero(word_roles == _VERB), word_roles == _COLLOCATE
    bounds = np.searchsorted(tokens, starts)
    per_sentence = np.diff(np.searchsorted(verbs, bounds))
    last_of_side = bounds[1:] - 1 if window[0] > 0 else bounds[:-1]
    room = np.abs(np.repeat(last_of_side, per_sentence) - verbs)
    steps = range(window[0], window[1] + 1)
    paired = [
        verbs.compress((room >= abs(step)) & is_collocate.take(verbs + step, mode="clip"))
        for step in steps
    ]
    return Tallies(
        np.bincount(places, minlength=len(roles)),
        np.concatenate([words.take(own) for own in paired]),
        np.concatenate([words.take(own + step) for own, step in zip(paired, steps, strict=True)]),
    )
