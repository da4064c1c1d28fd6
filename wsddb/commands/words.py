"""Commands that search the corpus."""

from typing import Annotated

from typer import Argument, Option

import wsddb
from wsddb.commands.shared import (
    Adverbs,
    Db,
    Limit,
    MinCount,
    Pos,
    Result,
    Seed,
    Where,
    Word,
    command,
)

_QUERY = "A word, a phrase, a wildcard such as un*able, or CQL."
Query = Annotated[str, Argument(help=_QUERY)]
Sense = Annotated[str | None, Option(help="Only this sense of the word, by name or number.")]
Left = Annotated[int | None, Option(min=0, help="Words in the window to the left.")]
Right = Annotated[int | None, Option(min=0, help="Words in the window to the right.")]
Ngrams = Annotated[int, Option(min=1, help="Count runs of this many words.")]
Least = Annotated[int, Option(min=1, help="The least frequency of a row.")]


@command("collocates", view="collocates")
def collocates(
    db: Db,
    query: Query,
    pos: Pos = None,
    sense: Sense = None,
    collocate_pos: Annotated[
        str | None, Option(help="A class, content or any; else nouns for a verb, or content.")
    ] = None,
    adverbs: Adverbs = False,
    left: Left = None,
    right: Right = None,
    min_count: MinCount = 1,
    min_mi: Annotated[float | None, Option(help="The least MI of a pair.")] = None,
    sort: Annotated[
        str, Option(help="log_dice, mi, t_score, log_likelihood or frequency.")
    ] = "log_dice",
    limit: Limit = 20,
    where: Where = None,
) -> Result:
    """List the words near a word or a query, with MI and other scores."""
    options = dict(locals())
    return wsddb.collocates(verb=options.pop("query"), **options)


@command("kwic", view="concordance")
def kwic(
    db: Db,
    query: Query,
    pos: Pos = None,
    sense: Sense = None,
    collocate: Annotated[
        str | None, Option(help="Only lines with this word in the window.")
    ] = None,
    left: Left = None,
    right: Right = None,
    relation: Annotated[str | None, Option(help="Only lines in this relation of `sketch`.")] = None,
    having: Annotated[
        str | None, Option(help="Only the lines of a row of `frequency`, as form=took.")
    ] = None,
    min_confidence: Annotated[float, Option(min=0, max=1, help="Of the sense.")] = 0,
    max_confidence: Annotated[float, Option(min=0, max=1, help="Of the sense.")] = 1,
    where: Where = None,
    sample: Annotated[int | None, Option(min=1, help="Draw so many lines, then sort.")] = None,
    sort: Annotated[
        str | None,
        Option(
            help="corpus, left, right, match, random, example, certain, uncertain or a field; "
            "else corpus, or certain with --sense."
        ),
    ] = None,
    seed: Seed = 0,
    show: Annotated[
        list[str] | None, Option(metavar="FIELD...", help="Metadata to add, after the query.")
    ] = None,
    offset: Annotated[int, Option(min=0, help="Lines to pass over, for a later page.")] = 0,
    limit: Limit = 20,
) -> Result:
    """Show a word or a query in its contexts."""
    options = {**locals(), "show": [own for names in show or [] for own in names.split(",")]}
    return wsddb.kwic(word=options.pop("query"), **options)


@command("context", view="context")
def context(
    db: Db,
    line: Annotated[str, Argument(help="A line's id from `kwic`, such as s120w4.")],
    before: Annotated[int, Option(min=0, help="Sentences before it.")] = 5,
    after: Annotated[int, Option(min=0, help="Sentences after it.")] = 5,
) -> Result:
    """Show the text round a line, with its source."""
    return wsddb.context(**locals())


@command("frequency", view="counts")
def frequency(
    db: Db,
    query: Annotated[str | None, Argument(help=f"{_QUERY} Else all words.")] = None,
    by: Annotated[
        str, Option(help="lemma, form, lc, lempos, pos, tag, relation, sense or a field.")
    ] = "lemma",
    ngrams: Ngrams = 1,
    pos: Pos = None,
    sense: Sense = None,
    where: Where = None,
    min_count: Least = 1,
    limit: Annotated[
        int | None, Option(min=0, help="The most rows; 0 for all. Else 20, or all of a field.")
    ] = None,
) -> Result:
    """Count words, n-grams or matches, with their rate and dispersion."""
    return wsddb.frequency(**locals())


@command("keywords", view="counts")
def keywords(
    db: Db,
    query: Annotated[str | None, Argument(help="Compare its matches; else all words.")] = None,
    where: Where = None,
    against: Annotated[
        str | None, Option(help="The documents to compare with; else the rest.")
    ] = None,
    reference: Annotated[str | None, Option(help="Another database to compare with.")] = None,
    by: Annotated[str, Option(help="lemma, form, lc, lempos, pos, tag or relation.")] = "lemma",
    ngrams: Ngrams = 1,
    min_count: Least = 3,
    sort: Annotated[
        str, Option(help="log_likelihood, log_ratio, simple_maths or frequency.")
    ] = "log_likelihood",
    limit: Limit = 20,
) -> Result:
    """List what marks some documents against others."""
    return wsddb.keywords(**locals())


@command("sketch", view="sketch")
def sketch(
    db: Db,
    word: Word,
    pos: Pos = None,
    sense: Sense = None,
    vs: Annotated[str | None, Option(help="Another word to contrast it with.")] = None,
    where: Where = None,
    min_count: MinCount = 2,
    limit: Annotated[
        int, Option(min=0, help="The most collocates for each relation; 0 for all.")
    ] = 8,
) -> Result:
    """List a word's collocates by grammatical relation."""
    return wsddb.sketch(**locals())


@command("dedupe")
def dedupe(
    db: Db,
    remove: Annotated[bool, Option("--remove", help="Set aside all but each first copy.")] = False,
    restore: Annotated[bool, Option("--restore", help="Put back all that is set aside.")] = False,
    min_words: Annotated[int, Option(min=1, help="Shorter sentences may repeat.")] = 6,
    overlap: Annotated[
        float, Option(min=0, max=1, help="How much of a near-duplicate is in earlier documents.")
    ] = 0.8,
    limit: Limit = 20,
) -> Result:
    """Find repeated sentences and near-duplicate documents."""
    return wsddb.dedupe(**locals())
