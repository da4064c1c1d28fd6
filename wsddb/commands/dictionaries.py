"""Commands that keep and use dictionaries."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsddb
from wsddb.commands.shared import Db, Encoding, Result, command

Name = Annotated[str | None, Option(help="Which dictionary, if there are several.")]
Encoder = Annotated[str | None, Option(help="neural, or a model's hub name or folder.")]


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
