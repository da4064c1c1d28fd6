"""Commands that look at one word."""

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
    Verb,
    Where,
    command,
)

Word = Annotated[str, Argument(help="A word, in any of its forms.")]
Sense = Annotated[str | None, Option(help="Only this sense of the verb, by name or number.")]


@command("collocates", view="collocates")
def collocates(
    db: Db,
    verb: Verb,
    adverbs: Adverbs = False,
    min_count: MinCount = 1,
    min_mi: Annotated[float | None, Option(help="The least MI of a pair.")] = None,
    sort: Annotated[
        str, Option(help="log_dice, mi, t_score, log_likelihood or frequency.")
    ] = "log_dice",
    limit: Limit = 20,
    where: Where = None,
) -> Result:
    """List the nouns in a verb's window, with MI and other scores."""
    return wsddb.collocates(**locals())


@command("kwic", view="concordance")
def kwic(
    db: Db,
    word: Word,
    pos: Pos = None,
    sense: Sense = None,
    collocate: Annotated[
        str | None, Option(help="Only lines with this word in the window.")
    ] = None,
    relation: Annotated[str | None, Option(help="Only lines in this relation of `sketch`.")] = None,
    min_confidence: Annotated[float, Option(min=0, max=1, help="Of the sense.")] = 0,
    max_confidence: Annotated[float, Option(min=0, max=1, help="Of the sense.")] = 1,
    where: Where = None,
    sort: Annotated[
        str, Option(help="corpus, left, right, random, example or uncertain.")
    ] = "corpus",
    seed: Seed = 0,
    limit: Limit = 20,
) -> Result:
    """Show a word in its contexts."""
    return wsddb.kwic(**locals())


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
