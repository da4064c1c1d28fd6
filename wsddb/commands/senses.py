"""Commands that find, show and apply senses."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsddb
from wsddb.commands.shared import (
    Adverbs,
    Backoff,
    ContextSize,
    Db,
    Encoder,
    Encoding,
    Granularity,
    Headword,
    MinCount,
    MinMi,
    Pos,
    Result,
    Scheduler,
    Seed,
    SenseCount,
    Verb,
    Where,
    command,
)


@command("cluster", access="write", view="pvn")
def cluster(
    db: Db,
    verb: Verb,
    anchors: Annotated[
        list[str], Argument(help="A verb for each sense, such as spend buy obtain.")
    ],
    min_count: MinCount = 5,
    min_mi: MinMi = 3.0,
    adverbs: Adverbs = False,
    beta: Annotated[float, Option(help="A deviation is divided by beta * size + gamma.")] = 0.964,
    gamma: Annotated[float, Option(help="See --beta.")] = -0.495,
    refit: Annotated[bool, Option("--refit", help="Fit beta and gamma to this corpus.")] = False,
    where: Where = None,
    encoder: Encoder = None,
) -> Result:
    """Find a verb's senses from anchors that you name."""
    return wsddb.cluster(**locals())


@command("induce", access="write", view="senses")
def induce(
    db: Db,
    verbs: Annotated[
        list[str] | None, Argument(metavar="WORDS", help="Such as bank or bank.n.")
    ] = None,
    pos: Pos = None,
    all_verbs: Annotated[
        bool, Option("--all", help="Every frequent verb, or word of --pos.")
    ] = False,
    min_frequency: Annotated[int, Option(help="What counts as frequent, for --all.")] = 200,
    senses: SenseCount = None,
    granularity: Granularity = "medium",
    seed: Seed = 0,
    where: Where = None,
    encoder: Encoder = None,
    scheduler: Scheduler = None,
) -> Result:
    """Find words' senses, with no anchors given."""
    verbs = verbs or []
    return wsddb.induce(**locals())


@command("senses", view="senses")
def senses(db: Db, verb: Headword, pos: Pos = None, where: Where = None) -> Result:
    """Show a word's senses, with their evidence and examples."""
    return wsddb.senses_of(db, verb, pos=pos, where=where)


@command("disambiguate", view="decisions")
def disambiguate(
    db: Db,
    text: Annotated[str | None, Argument(metavar="SENTENCE", help="A sentence or more.")] = None,
    table: Annotated[
        Path | None,
        Option("--input", help="A table of word and pos (or verb), sentence and maybe start."),
    ] = None,
    method: Annotated[str, Option(help="context, pvn or niwa.")] = "context",
    explain: Annotated[bool, Option("--explain", help="Show the words that decided.")] = False,
    closed: Annotated[bool, Option("--closed", help="Never answer `residue`.")] = False,
    backoff: Backoff = "deviation",
    examples: Annotated[
        Path | None, Option(help="For niwa: labelled sentences; else your labels.")
    ] = None,
    context_size: ContextSize = 5,
    reference_words: Annotated[
        list[str] | None, Option("--reference-word", help="For niwa: repeat to list your own.")
    ] = None,
    encoding: Encoding = "utf-8",
    dictionary: Annotated[str | None, Option(help="Give every word its sense in this.")] = None,
    encoder: Encoder = None,
) -> Result:
    """Give the sense of each word in a sentence."""
    reference_words = reference_words or []
    return wsddb.disambiguate(**locals())


@command("tag", view="by_headword")
def tag(
    db: Db,
    verbs: Annotated[
        list[str] | None, Argument(metavar="WORDS", help="Else all that have senses.")
    ] = None,
    pos: Pos = None,
    exact: Annotated[
        bool, Option("--exact", help="Encode every use; leave none to the fast classifier.")
    ] = False,
    dictionary: Annotated[str | None, Option(help="Tag every word with this one's senses.")] = None,
    where: Where = None,
    encoder: Encoder = None,
    scheduler: Scheduler = None,
) -> Result:
    """Tag every occurrence, into the view sense_tags or dictionary_tags."""
    verbs = verbs or []
    return wsddb.tag(**locals())


@command("trends", view="trends")
def trends(
    db: Db,
    verb: Headword,
    by: Annotated[str, Option(help="A field of the documents, such as year.")],
    pos: Pos = None,
    bins: Annotated[int, Option(min=2, help="The most groups for numbers and dates.")] = 12,
    periods: Annotated[
        str, Option(help="Your own groups, such as 1800-1899,1900-1945,1946-.")
    ] = "",
    where: Where = None,
) -> Result:
    """Compare a word's senses across years or other fields."""
    return wsddb.trends(**locals())


@command("change", view="change")
def change(
    db: Db,
    before: Annotated[str, Option(help='Some documents, such as "year < 1900".')],
    after: Annotated[str, Option(help="The documents to compare them with.")],
    words: Annotated[list[str] | None, Argument(help="Else the whole vocabulary.")] = None,
    pos: Pos = None,
    min_frequency: Annotated[int, Option(help="The least uses on each side.")] = 30,
    limit: Annotated[int, Option(min=1, help="The most words to list.")] = 20,
    seed: Seed = 0,
    encoder: Encoder = None,
) -> Result:
    """Find words whose meaning differs between two sets of documents."""
    words = words or []
    return wsddb.change(**locals())
