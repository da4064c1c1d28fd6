"""Commands that change or describe the corpus."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

import wsddb
from wsddb.commands.shared import Db, Result, Scheduler, Where, command
from wsddb.errors import UserError


def _text(explanation: str) -> object:
    return Option(help=explanation)


@command("ingest", access="create")
def ingest(
    db: Db,
    paths: Annotated[
        list[str] | None, Argument(help="Files, folders, globs, archives, or - for standard input.")
    ] = None,
    input_format: Annotated[
        str | None,
        _text("Such as raw, tagged, conllu, vertical, xml, csv or html; else recognised."),
    ] = None,
    language: Annotated[str | None, _text("Such as en or ja; the database remembers it.")] = None,
    tagger: Annotated[str | None, _text("For raw text: builtin, or spacy:MODEL.")] = None,
    metadata: Annotated[Path | None, _text("A table with a row for each file.")] = None,
    encoding: Annotated[str | None, _text("If the text is not UTF-8.")] = None,
    text_column: Annotated[str | None, _text("A table's column of texts; else `text`.")] = None,
    tagset: Annotated[str | None, _text("A file that maps your tags to Universal POS.")] = None,
    columns: Annotated[
        str | None, _text("A vertical file's columns, such as form,lemma,tag.")
    ] = None,
    lines: Annotated[bool, Option("--lines", help="Each line of raw text is a sentence.")] = False,
    skip_unreadable: Annotated[
        bool, Option("--skip-unreadable", help="Add the other files, if some cannot be read.")
    ] = False,
    reread: Annotated[
        bool, Option("--reread", help="Read again files that are in the database already.")
    ] = False,
    restore: Annotated[bool, Option("--restore", help="Bring back what was removed.")] = False,
    window: Annotated[int | None, _text("Words in a verb's window; 5 at first.")] = None,
    window_side: Annotated[str | None, _text("`after` the verb, or `before` (Japanese).")] = None,
    scheduler: Scheduler = None,
    work_folder: Annotated[Path | None, _text("Shared storage for the Dask workers.")] = None,
) -> Result:
    """Add texts to the database."""
    options = {name: value for name, value in locals().items() if name not in ("db", "paths")}
    if not (paths or metadata or window or window_side):
        raise BadParameter("Name the files or folders to add.")
    return wsddb.ingest(db, paths or [], **options)


@command("remove", access="write")
def remove(
    db: Db,
    names: Annotated[list[str] | None, Argument(help="Documents, files, folders or globs.")] = None,
    where: Where = None,
    labels: Annotated[
        str | None, Option(help="keep or drop, if you have labelled some of their lines.")
    ] = None,
) -> Result:
    """Take documents out of the database."""
    return wsddb.remove(db, names or [], where=where, labels=labels)


@command("merge", access="create")
def merge(
    db: Db, sources: Annotated[list[Path], Argument(help="Other wsddb databases.")]
) -> Result:
    """Add the documents of databases that were built apart."""
    return wsddb.merge(db, sources)


@command("info")
def info(db: Db) -> Result:
    """Say what the database holds, and list its views."""
    return wsddb.info(db)


@command("sql")
def sql(
    db: Db,
    query: Annotated[
        str | None, Argument(help="The query; else it is read from standard input.")
    ] = None,
    file: Annotated[Path | None, Option(help="Read the query from this file.")] = None,
    write: Annotated[bool, Option("--write", help="Allow changes to the database.")] = False,
) -> Iterator[Result]:
    """Run SQL on the database."""
    from wsddb.corpus.inspecting.ad_hoc import sql_pages

    if file and query:
        raise BadParameter("Give a query or --file, not both.")
    if query is None or query == "-":
        try:
            query = (file.read_bytes() if file else sys.stdin.buffer.read()).decode("utf-8-sig")
        except UnicodeError as error:
            raise UserError(f"{file or 'The query'} is not UTF-8. Save it as UTF-8.") from error
    return sql_pages(db, query, write=write)
