"""Commands that keep and use dictionaries."""

from typing import Annotated

from typer import Argument, Option

import wsddb
from wsddb.commands.shared import Db, Encoding, Result, command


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
