"""Commands that write or read files of results."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsddb
from wsddb.commands.shared import Db, Pos, Result, Seed, Where, Word, command

Overwrite = Annotated[bool, Option("--overwrite", help="Replace the file if it exists.")]


@command("sample")
def sample(
    db: Db,
    word: Word,
    pos: Pos = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Write a CSV file to fill in.")
    ] = None,
    size: Annotated[int, Option(min=1, help="How many sentences.")] = 100,
    seed: Seed = 0,
    where: Where = None,
    overwrite: Overwrite = False,
) -> Result:
    """Draw sentences to label in a spreadsheet."""
    drawn = wsddb.sample(db, word, pos=pos, size=size, seed=seed, where=where)
    return wsddb.write_csv(drawn, output, overwrite=overwrite) if output else drawn


@command("report")
def report(
    db: Db,
    verb: Annotated[str | None, Argument(metavar="WORD", help="A word that has senses.")] = None,
    pos: Pos = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Else WORD.html.")] = None,
    thesaurus: Annotated[
        bool, Option("--thesaurus", help="Report on the thesaurus instead.")
    ] = False,
    by: Annotated[
        str | None, Option(help="The field for the trend chart; else year or the like.")
    ] = None,
    overwrite: Overwrite = False,
) -> Result:
    """Write an HTML page on a word or on the thesaurus."""
    return wsddb.report(**locals())


@command("export")
def export(
    db: Db,
    output: Annotated[
        Path,
        Argument(
            help="A .json file for inventories; .conllu, .vrt, .csv or .parquet for tagged text."
        ),
    ],
    verbs: Annotated[
        list[str] | None, Option("--word", "--verb", help="Only this word; may be repeated.")
    ] = None,
    where: Where = None,
    overwrite: Overwrite = False,
    entries: Annotated[
        bool,
        Option("--entries", help="Finished entries: .xml (TEI Lex-0), .json (DMLex) or .xlsx."),
    ] = False,
    dictionary: Annotated[
        str | None, Option(help="Tag the text as `tag --dictionary` did.")
    ] = None,
) -> Result:
    """Write out finished entries, your inventories, or the tagged corpus."""
    verbs = verbs or []
    return wsddb.export(**locals())


@command("import", access="write", view="by_headword")
def import_inventories(
    db: Db, file: Annotated[Path, Argument(help="A .json file from `export`.")]
) -> Result:
    """Add inventories that were exported from another database."""
    return wsddb.import_inventories(db, file)
