"""Each token's tag: the network's choice, with what its window of single words cannot see."""

from collections.abc import Callable
from functools import cache

import numpy as np

from wsddb.arrays import Bools, Ints, compact
from wsddb.language.taggers.english import lexicon, network
from wsddb.language.taggers.english.network import CAPITALS, CLITIC_D, CLITIC_S, Network, are_first

HAS = "VBZ AUX have"  # a label with its lemma
_PERFECT_ONLY = ("been", "got", "gotten", "had", "become", "come", "happened")
ARTICLES = ("DT", "PRP$", "POS")
_OBJECTS = ("DET", "PRON", "NUM", "NOUN", "PROPN")


@cache
def label_names() -> list[str]:
    return [*network.trained().labels, HAS]


def labels_of(codes: Ints, forms: Ints, starts: Ints, form_at: Callable[[int], str]) -> Ints:
    """Places in `label_names`. `codes` has a row for each form, which `form_at` spells out."""
    tagger, marks = network.trained(), codes[:, 5].astype(np.uint8).take(forms)
    marked = np.flatnonzero(marks)
    capitals = marked[marks[marked] == CAPITALS]
    # A run of capitals is a heading or a shout, and no sign of a name.
    beside = (np.diff(capitals) == 1) & ~are_first(capitals[1:], starts)
    shouted = np.union1d(capitals[1:][beside], capitals[:-1][beside])
    own_forms = forms
    if len(shouted):
        used, places = compact(forms[shouted], len(codes))
        quiet = [tagger.encode(network.clues(_quietly(form_at(form)))) for form in used.tolist()]
        forms = forms.copy()
        forms[shouted] = len(codes) + places
        codes = np.concatenate([codes, np.array(quiet, codes.dtype)])
    labels = tagger.label(codes, forms, starts)
    _settle_compounds(tagger, labels, own_forms, starts, form_at)
    _settle_objects(tagger, labels, own_forms, starts, form_at)
    clitics = marked[marks[marked] != CAPITALS]
    _settle_clitics(tagger, labels, clitics, marks[clitics], codes[:, 0], forms, starts)
    return labels


def _settle_compounds(
    tagger: Network, labels: Ints, forms: Ints, starts: Ints, form_at: Callable[[int], str]
) -> None:
    """`eating habits` looks just like `eating bread`, so such compounds are known by heart.

    So are the participles, as in `a growing number`; any other noun in -ing is one in that place.
    """
    is_noun = np.array([label.endswith(" NOUN") for label in tagger.labels])
    verbs = np.flatnonzero(labels[:-1] == tagger.labels.index("VBG VERB"))
    verbs = verbs[is_noun[labels[verbs + 1]] & ~are_first(verbs + 1, starts)]
    pairs = zip(forms[verbs].tolist(), forms[verbs + 1].tolist(), strict=True)
    known = [compound(form_at(a), form_at(b)) in tagger.compounds for a, b in pairs]
    is_article = np.array([label.split()[0] in ARTICLES for label in tagger.labels])
    modifiers = verbs[is_article[labels[verbs - 1]] & ~are_first(verbs, starts)]
    words = (form_at(form).lower() for form in forms[modifiers].tolist())
    nouns = [w not in tagger.participles and "noun" in lexicon.lemmas_by_class(w) for w in words]
    labels[verbs[np.array(known, bool)]] = labels[modifiers[np.array(nouns, bool)]] = (
        tagger.labels.index("NN NOUN")
    )


def _settle_objects(
    tagger: Network, labels: Ints, forms: Ints, starts: Ints, form_at: Callable[[int], str]
) -> None:
    """In `we route calls`, each of the two words takes the other for the noun."""
    seconds = np.flatnonzero(labels[1:] == tagger.labels.index("VBZ VERB")) + 1
    seconds = seconds[
        (labels[seconds - 1] == tagger.labels.index("VBP VERB")) & ~are_first(seconds, starts)
    ]
    for token in seconds.tolist():
        verb, word = form_at(forms[token - 1]).lower(), form_at(forms[token]).lower()
        if lexicon.usual_tag(verb) == "NN" and "noun" in lexicon.lemmas_by_class(word):
            labels[token] = tagger.labels.index("NNS NOUN")


def compound(first: str, second: str) -> str:
    return f"{first} {second}".lower().removesuffix("s")


def _quietly(form: str) -> str:
    word = form.lower()
    is_common = lexicon.is_word(word) and not lexicon.usual_tag(word).startswith("NNP")
    return word if is_common else form.title()


def _settle_clitics(
    tagger: Network,
    labels: Ints,
    clitics: Ints,
    marks: Ints,
    words: Ints,
    forms: Ints,
    starts: Ints,
) -> None:
    """`'s` is `has` before a participle with an object, and `'d` is `had` before any participle."""
    tags, classes = np.array([label.split() for label in tagger.labels]).T
    last = starts.take(np.searchsorted(starts, clitics, "right")) - 1

    def is_at(wanted: Bools, tokens: Ints) -> Bools:
        found: Bools = wanted[labels.take(tokens, mode="clip")] & (tokens <= last)
        return found

    verbs = clitics + 1
    for _ in range(2):
        verbs = verbs + is_at(tags == "RB", verbs)
    is_past = is_at(np.isin(tags, ("VBN", "VBD")), verbs)
    perfect = [tagger.words.get(word, -1) for word in _PERFECT_ONLY]
    is_active = np.isin(words[forms.take(verbs, mode="clip")], perfect)
    is_active |= is_at(np.isin(classes, _OBJECTS), verbs + 1) & (
        words[forms.take(verbs, mode="clip")] != tagger.words.get("called")
    )
    is_verb = is_at(np.isin(classes, ("AUX", "VERB")), clitics)
    labels[clitics[(marks == CLITIC_S) & is_verb & is_past & is_active]] = len(tagger.labels)
    labels[clitics[(marks == CLITIC_D) & is_past]] = tagger.labels.index("VBD AUX")
