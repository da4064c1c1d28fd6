"""Commands that keep and use dictionaries."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsddb
from wsddb.commands.shared import Db, Encoder, Encoding, Headword, Pos, Result, Where, command

Name = Annotated[str | None, Option(help="Which dictionary, if there are several.")]
Words = Annotated[list[str] | None, Argument(help="Such as bank or bank.n.")]


@command("dictionary add", access="create")
def add(
    db: Db,
    source: Annotated[
        str,
        Argument(
            metavar="PATH",
            help="A table, WN-LMF, TEI Lex-0, DMLex or a WordNet folder; or `wordnet` to fetch it.",
        ),
    ],
    name: Annotated[str | None, Option(help="What to call it; else as its file.")] = None,
    replace: Annotated[bool, Option("--replace", help="Replace one of the same name.")] = False,
    encoding: Encoding = "utf-8",
) -> Result:
    """Keep a dictionary in the database."""
    return wsddb.add_dictionary(**locals())


@command("dictionary list")
def listing(db: Db) -> Result:
    """List the dictionaries."""
    return wsddb.dictionaries(db)


@command("dictionary remove", access="write")
def remove(db: Db, name: Annotated[str, Argument(help="As `dictionary list` shows it.")]) -> Result:
    """Take a dictionary out of the database."""
    return wsddb.remove_dictionary(db, name)


@command("dictionary use", access="write", view="shares")
def use(
    db: Db,
    words: Words = None,
    dictionary: Name = None,
    pos: Pos = None,
    all_words: Annotated[bool, Option("--all", help="Every frequent word that it has.")] = False,
    min_frequency: Annotated[int, Option(help="What counts as frequent, for --all.")] = 200,
    encoder: Encoder = None,
) -> Result:
    """Make a dictionary's senses the entries of some words."""
    words = words or []
    return wsddb.use_dictionary(**locals())


@command("dictionary check", view="verdicts")
def check(
    db: Db,
    words: Words = None,
    dictionary: Name = None,
    pos: Pos = None,
    all_words: Annotated[bool, Option("--all", help="Rank the entries most in need.")] = False,
    top: Annotated[int, Option(min=0, help="For --all: how many to check; 0 for all.")] = 100,
    min_frequency: Annotated[int, Option(help="For --all: the least uses of a word.")] = 50,
    where: Where = None,
    encoder: Encoder = None,
) -> Result:
    """See which of a dictionary's senses the corpus has, and which are new."""
    words = words or []
    return wsddb.check_dictionary(**locals())


@command("dictionary adopt", access="write", view="shares")
def adopt(
    db: Db,
    word: Headword,
    name: Annotated[str, Argument(help="The new sense's name.")],
    lines: Annotated[list[str], Argument(help="Its lines, as `dictionary check` lists them.")],
    definition: Annotated[str | None, Option(help="Its definition.")] = None,
    dictionary: Name = None,
    pos: Pos = None,
) -> Result:
    """Add a sense that the dictionary lacks to the word's entry."""
    return wsddb.adopt_sense(**locals())


@command("evaluate change")
def evaluate_change(
    db: Db,
    gold: Annotated[Path, Argument(help="A table of word, pos and change.")],
    uses: Annotated[Path, Argument(help="A table of word, pos, period, sentence and start.")],
    encoder: Encoder = None,
    encoding: Encoding = "utf-8",
) -> Result:
    """Score the ranking of change against people's."""
    return wsddb.evaluate_change(**locals())


@command("evaluate dictionary", access="write")
def evaluate(
    db: Db,
    gold: Annotated[Path, Argument(help="A table of word, pos, sense, sentence and start.")],
    dictionary: Name = None,
    checking: Annotated[
        bool, Option("--checking", help="Score `dictionary check`, by lending and withholding.")
    ] = False,
    encoder: Encoder = None,
    encoding: Encoding = "utf-8",
) -> Result:
    """Score the choice of a dictionary's senses on labelled sentences."""
    return wsddb.evaluate_dictionary(**locals())
