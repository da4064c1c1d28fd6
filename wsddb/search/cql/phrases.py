"""Tell CQL from words, and read words, phrases and wildcards as patterns."""

import re
from collections.abc import Callable

from wsddb.corpus.headwords import split_name
from wsddb.search.cql.patterns import Condition, Logic, Pattern, Series, Test, Token

_CQL = re.compile(
    r"""[(\s]*(\w+:\s*|@)?(\[.|".|'..+'|</?[a-z])|.*\w\s*!?=\s*["“]|.*\[.*]""", re.DOTALL
)


def is_cql(query: str) -> bool:
    return bool(_CQL.match(query.strip()))


def has_wildcard(word: str) -> bool:
    return "*" in word or ("?" in word and bool(word.strip("?!")))


def is_one_word(query: str) -> bool:
    return len(query.split()) == 1 and not is_cql(query) and not has_wildcard(query)


def quoted(value: str) -> str:
    """As a CQL string that matches just this."""
    return '"' + re.sub(r'[][\\.^$*+?{}()|"]', r"\\\g<0>", value) + '"'


def tags_of_class(word_class: str | None) -> str | None:
    return "NOUN|PROPN" if word_class == "NOUN" else word_class


def _spelt(word: str) -> Condition | None:
    if not has_wildcard(word):
        return Logic("|", (Test("word", word, "cl"), Test("lemma", word, "cl")))
    pieces = ({"*": ".*", "?": "."}.get(sign) or quoted(sign)[1:-1] for sign in word)
    return Test("word", "".join(pieces), "c") if word != "*" else None


def phrase(query: str, pos: str | None, split: Callable[[str], list[str]]) -> Pattern:
    """Words match as forms or lemmas, wildcards as forms. `pos` is that of the first word.

    `split` gives the tokens of a word such as `don't`.
    """
    words = query.split()
    if len(words) > 1 and re.fullmatch(r"[^*?]+\?", words[-1]):  # a question, not a wildcard
        words[-1:] = words[-1][:-1], "?"
    tokens = []
    for number, name in enumerate(words):
        word, word_class = split_name(name, None if number else pos)
        tags = tags_of_class(word_class)
        for piece in [word] if has_wildcard(word) or tags else split(word):
            parts = tuple(filter(None, (_spelt(piece), Test("pos", tags) if tags else None)))
            tokens.append(Token(Logic("&", parts) if parts else None))
    return Pattern(Series(tuple(tokens)))
