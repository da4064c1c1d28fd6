"""Raw text to tokens."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from wsddb.errors import UserError
from wsddb.language.tokens import Tokens

Tagger = Callable[[Sequence[bytes]], Tokens]


def check_tagger(name: str) -> None:
    if name != "builtin" and not (name.startswith("spacy:") and name != "spacy:"):
        raise UserError(f"--tagger is `builtin` or `spacy:MODEL`, not `{name}`.")


def language_of(name: str) -> str | None:
    """The language of a spaCy model: from its name if that tells, since loading it is slow."""
    if named := re.match(r"spacy:([a-z]{2,3})_(?:core|dep)_", name):
        return named[1]
    return None if name == "builtin" else getattr(tagger(name, ""), "language", None)


@cache
def tagger(name: str, language: str) -> Tagger:
    if name.startswith("spacy:"):
        from wsddb.language.taggers.spacy_model import SpacyTagger

        return SpacyTagger(name.removeprefix("spacy:"))
    if language == "en":
        from wsddb.language.taggers.english import EnglishTagger

        return EnglishTagger()
    if language == "ja":
        from wsddb.language.taggers.japanese import JapaneseTagger

        return JapaneseTagger()
    raise UserError(
        f"The built-in taggers read English and Japanese. For raw text in `{language}`, run "
        f"`wsddb ingest` with --tagger spacy:MODEL, such as spacy:{language}_core_news_sm."
    )
