"""Choose among the tags a word can take, from the three words on each side.

A network with one hidden layer, whose inputs are what the lexicons say of each word. String work
is done once for each form; tokens cost only array look-ups.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from wsddb.arrays import Bools, Floats, Ints
from wsddb.language.taggers.english import lexicon

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
NEIGHBOURS = (-3, -2, -1, 1, 2, 3)
# As neighbours, the commonest words are themselves (fewer, with a capital); the rest, their kind.
CONTEXT_WORDS, CAPITALISED_CONTEXT_WORDS = 1200, 120
CAPITALS, CLITIC_S, CLITIC_D = 1, 2, 3  # marks for what is settled outside the network
_MARKS = {"'s": CLITIC_S, "'d": CLITIC_D, "us": 0}
_BLOCK = 2048  # Tokens at a time, so that the hidden layer stays in the processor's cache.
_BEFORE_VERBS = "i we you they he she who to will would can could should must may might n't".split()
_INFLECTIONS = {ending: ending for ending in ("ing", "ed", "ly")}
_TREEBANK_SPELLING = {"“": '"', "”": '"', "``": '"', "''": '"', "—": "--", "–": "--", "…": "..."}

Clues = tuple[str, str, str]


def clues(form: str) -> Clues:
    """A form's word, its kind (shape and possible classes) and its ending."""
    form = _TREEBANK_SPELLING.get(form) or lexicon.modern(form)
    word = form.lower()
    if form.isalpha():
        shape = "a" if form == word else "AA" if form.isupper() and len(form) > 1 else "A"
    elif form[0].isdigit():
        shape = "9a" if any(map(str.isalpha, form)) else "9"
    elif any(map(str.isalnum, form)):
        shape = ("a" if form == word else "A") + ("-" if "-" in form else ".")
    else:
        shape = "."
    last = word.rpartition("-")[2] or word
    tag = lexicon.usual_tag(last)
    if form != word:
        tag += "/" + lexicon.usual_tag(form)[:3]
    classes = ""
    for name, lemmas in lexicon.lemmas_by_class(last).items():
        classes += name[:3] if last in lemmas else name[:3] + "+"
    if not classes:
        classes = (
            _INFLECTIONS.get(last[-3:]) or _INFLECTIONS.get(last[-2:]) or "s" * (last[-1] == "s")
        )
    return word, f"{shape} {tag} {classes}", word[-3:]


@dataclass(frozen=True)
class Network:
    labels: list[str]  # "VBD VERB"
    words: dict[str, int]  # Each numbered from 1; 0 stands for any other.
    kinds: dict[str, int]
    endings: dict[str, int]
    compounds: frozenset[str]  # such as "running mate"
    participles: frozenset[str]  # which are no nouns even between an article and a noun
    certain: Ints  # (words + 1, 2) the only label a word takes, or -1: with capitals, and without
    inputs: Floats  # (input rows, hidden)
    outputs: Floats  # (hidden, labels)

    @property
    def contexts(self) -> int:
        """How many things a neighbour can be, the first being outside the sentence."""
        return 1 + CONTEXT_WORDS + len(self.kinds) + 1

    @property
    def own_rows(self) -> int:
        return len(self.words) + len(self.kinds) + len(self.endings) + 3

    def encode(self, form_clues: Clues) -> tuple[int, ...]:
        """A form's three input rows, its row as a neighbour, whether it is lower-case, its mark."""
        own_word, own_kind, own_ending = form_clues
        word = self.words.get(own_word, 0)
        kind = self.kinds.get(own_kind) or self.kinds.get(own_kind.split()[0], 0)
        ending = self.endings.get(own_ending, 0)
        first_kind = len(self.words) + 1
        is_lower = own_kind[0] != "A"
        most = CONTEXT_WORDS if is_lower else CAPITALISED_CONTEXT_WORDS
        context = word if 0 < word <= most else 1 + CONTEXT_WORDS + kind
        ending += first_kind + len(self.kinds) + 1
        mark = _MARKS.get(own_word, CAPITALS if own_kind[1] == "A" else 0)
        return word, first_kind + kind, ending, context, is_lower, mark

    def input_rows(self, codes: Ints, forms: Ints, starts: Ints, chosen: Ints) -> list[Ints]:
        """Nine arrays of input rows for the chosen tokens. `codes` is (forms, 6), from `encode`."""
        reach = max(NEIGHBOURS)
        gaps = np.repeat(np.arange(1, len(starts), dtype=np.int32) * reach, np.diff(starts))
        places = np.arange(len(forms), dtype=np.int32) + gaps
        context = np.zeros(len(forms) + len(starts) * reach, np.int32)
        context[places] = codes[:, 3].take(forms)
        own, places = forms.take(chosen).astype(np.intp), places.take(chosen).astype(np.intp)
        return [codes[:, column].take(own) for column in range(3)] + [
            context.take(places + offset) + (self.own_rows + i * self.contexts)
            for i, offset in enumerate(NEIGHBOURS)
        ]

    def hidden(self, rows: list[Ints]) -> Floats:
        total = self.inputs.take(rows[0], axis=0)
        for more in rows[1:]:
            total += self.inputs.take(more, axis=0)
        return np.maximum(total, 0, out=total)

    def certain_labels(self, codes: Ints, forms: Ints, starts: Ints) -> Ints:
        """-1 for the tokens that need the network. Almost any noun can be a verb after `we`."""
        labels = self.certain[codes[:, 0], codes[:, 4]].take(forms)
        is_cue = np.isin(codes[:, 0], [self.words.get(word, -1) for word in _BEFORE_VERBS])
        cued = np.flatnonzero(is_cue.take(forms[:-1])) + 1
        cued = cued[~are_first(cued, starts)]
        is_noun = np.array([label.endswith(" NOUN") for label in self.labels])
        labels[cued[is_noun[labels[cued]]]] = -1
        return labels

    def label(self, codes: Ints, forms: Ints, starts: Ints) -> Ints:
        """The label of each token. `starts` has each sentence's first token, then the total."""
        labels = self.certain_labels(codes, forms, starts)
        doubtful = np.flatnonzero(labels < 0)
        rows = self.input_rows(codes, forms, starts, doubtful)
        for at in range(0, len(doubtful), _BLOCK):
            block = slice(at, at + _BLOCK)
            scores = self.hidden([row[block] for row in rows]) @ self.outputs
            labels[doubtful[block]] = scores.argmax(axis=1)
        return labels


def are_first(tokens: Ints, starts: Ints) -> Bools:
    """In their sentence."""
    found: Bools = starts.take(np.searchsorted(starts, tokens), mode="clip") == tokens
    return found


def numbered(names: list[str]) -> dict[str, int]:
    return dict(zip(names, range(1, len(names) + 1), strict=True))


@cache
def trained() -> Network:
    with np.load(WEIGHTS_FILE) as saved:
        labels, words, kinds, endings, compounds, participles = (
            part.split("\n") for part in saved["names"].tobytes().decode().split("\n\n")
        )
        return Network(
            labels,
            numbered(words),
            numbered(kinds),
            numbered(endings),
            frozenset(compounds),
            frozenset(participles),
            saved["certain"],
            saved["inputs"] * saved["scale"],
            saved["outputs"],
        )
