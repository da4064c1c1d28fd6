"""Commands that measure the methods."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsddb
from wsddb.commands.shared import (
    Backoff,
    ContextSize,
    Db,
    Encoder,
    Encoding,
    Granularity,
    MinCount,
    MinMi,
    Result,
    Seed,
    SenseCount,
    command,
)

Gold = Annotated[
    Path,
    Argument(
        help="A table of word and pos (or verb), sense, sentence, and maybe start and anchors."
    ),
]
Methods = Annotated[
    list[str] | None, Option("--method", help="context, pvn or niwa; else all three.")
]
Errors = Annotated[bool, Option("--errors", help="List the errors instead.")]


@command("evaluate senses", view="scores")
def senses(
    db: Db,
    gold: Gold,
    methods: Methods = None,
    labels: Annotated[
        list[int] | None,
        Option(min=0, help="Teach with this many lines of each sense; may be repeated."),
    ] = None,
    withhold: Annotated[
        bool, Option("--withhold", help="Measure the residue by leaving anchors out.")
    ] = False,
    errors: Errors = False,
    min_count: MinCount = 5,
    min_mi: MinMi = 3.0,
    backoff: Backoff = "deviation",
    context_size: ContextSize = 5,
    encoding: Encoding = "utf-8",
    closed: Annotated[bool, Option("--closed", help="context never answers `residue`.")] = False,
    encoder: Encoder = None,
) -> Result:
    """Score disambiguation on labelled sentences."""
    methods = methods or []
    labels = labels or []
    return wsddb.evaluate_senses(**locals())


@command("evaluate pseudowords", view="scores")
def pseudowords(
    db: Db,
    pairs: Annotated[
        list[str] | None,
        Argument(help="Like buy+eat or buy:purchase+eat:consume; else the paper's groups."),
    ] = None,
    methods: Methods = None,
    size: Annotated[int, Option(min=1, help="Lines to test for each pair.")] = 200,
    nearest: Annotated[
        bool, Option("--nearest", help="Take the corpus's most similar verbs as anchors.")
    ] = False,
    errors: Errors = False,
    min_count: MinCount = 5,
    min_mi: MinMi = 3.0,
    seed: Seed = 0,
    encoder: Annotated[str, Option(help="Only corpus can be kept from the real verb.")] = "corpus",
) -> Result:
    """Score disambiguation with no labels, by merging verbs."""
    pairs = pairs or []
    methods = methods or []
    return wsddb.evaluate_pseudowords(**locals())


@command("evaluate induction", view="induction")
def induction(
    db: Db,
    gold: Gold,
    senses: SenseCount = None,
    granularity: Granularity = "medium",
    seed: Seed = 0,
    encoding: Encoding = "utf-8",
    alone: Annotated[
        bool, Option("--alone", help="Induce from the gold's own sentences, not the corpus.")
    ] = False,
    encoder: Encoder = None,
) -> Result:
    """Score induced senses against labelled sentences."""
    return wsddb.evaluate_induction(**locals())


@command("evaluate preference")
def preference(
    db: Db,
    ratings: Annotated[
        Path | None,
        Argument(help="A table of verb, noun and rating; else unseen pairs of the corpus."),
    ] = None,
    slot: Annotated[str, Option(help="object or subject.")] = "object",
    encoding: Encoding = "utf-8",
) -> Result:
    """Score the thesaurus's selectional preferences."""
    return wsddb.evaluate_preference(**locals())


@command("evaluate similarity")
def similarity(
    db: Db,
    ratings: Annotated[
        Path, Argument(help="A table of word1, word2, similarity, and maybe context1 and context2.")
    ],
    encoding: Encoding = "utf-8",
) -> Result:
    """Score the thesaurus's similarities against people's ratings."""
    return wsddb.evaluate_similarity(**locals())


@command("evaluate segmentation")
def segmentation(
    db: Db,
    paths: Annotated[
        list[str],
        Argument(help="Texts with a sentence on each line, and ========== between segments."),
    ],
    encoding: Encoding = "utf-8",
) -> Result:
    """Score topic segmentation."""
    return wsddb.evaluate_segmentation(**locals())
