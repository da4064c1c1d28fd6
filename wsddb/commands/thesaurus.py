"""Commands that learn and use the thesaurus."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

import wsddb
from wsddb.commands.shared import (
    Adverbs,
    Db,
    Encoding,
    Limit,
    MinCount,
    MinMi,
    Pos,
    Result,
    Seed,
    Verb,
    command,
)


@command("thesaurus train", access="write", view="tree")
def train(
    db: Db,
    words: Annotated[list[str] | None, Argument(help="With --exact: the nouns.")] = None,
    exact: Annotated[
        bool, Option("--exact", help="Use the paper's exact algorithm on a few nouns.")
    ] = False,
    nouns: Annotated[int, Option(min=4, help="How many of the commonest nouns.")] = 20_000,
    classes: Annotated[
        int | None, Option(min=2, max=1024, help="Leaf classes; else chosen on held-out pairs.")
    ] = None,
    beta: Annotated[
        float | None, Option(min=0.1, max=1, help="EM's temperature; else chosen likewise.")
    ] = None,
    seed: Seed = 0,
) -> Result:
    """Learn the thesaurus."""
    if exact != bool(words):
        raise BadParameter("--exact and a list of words go together.")
    if words:
        return wsddb.train_exact_thesaurus(db, words, seed=seed)
    return wsddb.train_thesaurus(db, nouns=nouns, classes=classes, beta=beta, seed=seed)


@command("thesaurus show", view="tree")
def show(
    db: Db,
    word: Annotated[str | None, Argument(help="A noun, to show the classes it belongs to.")] = None,
    depth: Annotated[int, Option(min=1, help="Levels to show below the root.")] = 2,
) -> Result:
    """Draw the classes as a tree."""
    return wsddb.thesaurus_classes(db, word, depth=depth)


@command("thesaurus tree", view="tree")
def tree(
    db: Db,
    words: Annotated[list[str], Argument(help="From 2 to 12 nouns.")],
    together: Annotated[
        list[str] | None, Option(help="Evidence that some form a node, as A,B; may be repeated.")
    ] = None,
    viterbi: Annotated[
        bool, Option("--viterbi", help="The likeliest derivation, not the likeliest nodes.")
    ] = False,
) -> Result:
    """Draw the likeliest tree over some nouns."""
    return wsddb.thesaurus_tree(
        db, words, together=[own.split(",") for own in together or []], viterbi=viterbi
    )


@command("thesaurus fit")
def fit(
    db: Db,
    verb: Verb,
    nouns: Annotated[
        list[str] | None, Argument(help="Nouns to rate; else the classes are listed.")
    ] = None,
    slot: Annotated[str | None, Option(help="Such as object, subject or prep:with.")] = None,
) -> Result:
    """Show what a verb selects, or how plausible a noun is with it."""
    return wsddb.thesaurus_fit(db, verb, nouns or [], slot=slot)


@command("similar")
def similar(
    db: Db,
    word: Annotated[str | None, Argument(help="A noun, verb, adjective or adverb.")] = None,
    other: Annotated[str | None, Argument(help="A second word, for their similarity.")] = None,
    pos: Pos = None,
    given: Annotated[
        list[str] | None, Option(metavar="WORD...", help="Words of the context, after the nouns.")
    ] = None,
    table: Annotated[
        Path | None, Option("--input", help="A table of word1, word2 and maybe given.")
    ] = None,
    method: Annotated[str, Option(help="thesaurus, or the first paper's deviation.")] = "thesaurus",
    limit: Limit = 10,
    min_count: MinCount = 5,
    min_mi: MinMi = 3.0,
    adverbs: Adverbs = False,
    encoding: Encoding = "utf-8",
) -> Result:
    """List the words most like a word, or compare two."""
    given = " ".join(given or []).replace(",", " ").split()
    return wsddb.similar(**locals())


@command("segment", view="segments")
def segment(
    db: Db,
    file: Annotated[str, Argument(help="A text, or - for standard input.")],
    lines: Annotated[bool, Option("--lines", help="Take each line as a sentence.")] = False,
    penalty: Annotated[
        float, Option(min=0, help="The cost of a boundary; raise it for fewer.")
    ] = 2.5,
    encoding: Encoding = "utf-8",
) -> Result:
    """Split a text into topics."""
    return wsddb.segment(**locals())
