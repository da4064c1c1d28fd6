"""Find the words and phrases of a sentence that a dictionary might have."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from wsddb.corpus.headwords import LETTERS, Headword
from wsddb.lexicon.dictionaries.meanings import spelling

LONGEST_PHRASE, FURTHEST_PARTICLE = 5, 4  # tokens
_IN_A_NOUN_PHRASE = "DET", "PRON", "ADJ", "NOUN", "PROPN", "NUM"
_PARTICLES = frozenset("up out off down away back over in on apart aside around through".split())


class Token(NamedTuple):
    written: str  # with the space before it
    form: str
    lemma: str
    pos: str
    tag: str


class Reading(NamedTuple):
    first: int  # tokens, from 0
    last: int
    headword: Headword
    is_split: bool = False  # Other words stand between the first and the last.


def readings(tokens: Sequence[Token], first: int) -> Iterator[Reading]:
    """What could start at a token, the longest first."""
    head = tokens[first]
    for last in range(min(first + LONGEST_PHRASE, len(tokens)) - 1, first, -1):
        phrase = tokens[first : last + 1]
        forms = [token.form for token in phrase]
        if phrase[-1].pos == "PUNCT" or head.pos == "PUNCT":
            continue
        spelt = [(forms, "ADV"), (forms, "ADJ")] if head.pos != "VERB" else []
        if phrase[-1].pos in ("NOUN", "PROPN"):
            spelt[:0] = [(forms, "NOUN"), ([*forms[:-1], phrase[-1].lemma], "NOUN")]
        if head.pos == "VERB":
            spelt[:0] = [([head.lemma, *forms[1:]], "VERB")]
        yield from (Reading(first, last, Headword(_joined(own), pos)) for own, pos in spelt)
    if head.pos == "VERB" and (particle := _separated_particle(tokens, first)):
        words = head.lemma, tokens[particle].form
        yield Reading(first, particle, Headword(_joined(words), "VERB"), is_split=True)
    if head.pos in LETTERS:
        for word in head.lemma, head.form, head.lemma.replace("-", " "):
            yield Reading(first, first, Headword(spelling(word), head.pos))


def _joined(words: Sequence[str]) -> str:
    return spelling(" ".join(words).replace(" - ", "-").replace(" 's", "'s"))


def _separated_particle(tokens: Sequence[Token], verb: int) -> int | None:
    """As in `take your coat off`."""
    for at in range(verb + 1, min(verb + FURTHEST_PARTICLE + 1, len(tokens))):
        token = tokens[at]
        has_object = any(own.pos in _IN_A_NOUN_PHRASE for own in tokens[at + 1 : at + 2])
        is_particle = token.tag in ("RP", "AVP") or (token.form in _PARTICLES and not has_object)
        if is_particle and at > verb + 1:
            return at
        if token.pos not in _IN_A_NOUN_PHRASE:
            break
    return None


def spots(tokens: Sequence[Token], entered: Container[Headword]) -> list[list[Reading]]:
    """For each token that starts an entry: its longest reading and, for a verb, its plain one.

    `go to` and `have a` are entries, but far more often they are just two words.
    """
    found, covered = [], 0
    for first in range(len(tokens)):
        known = [own for own in readings(tokens, first) if own.headword in entered]
        if known and first >= covered:
            plain = [own for own in known if own.last == first][:1]
            is_doubtful = known[0].headword.pos != "NOUN" and known[0].last > first
            found.append(known[:1] + plain if is_doubtful else known[:1])
            covered = first + 1 if is_doubtful and plain else known[0].last + 1
    return found
