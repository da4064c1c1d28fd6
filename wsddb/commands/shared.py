"""What all commands share: their database and output options, and how they run."""

import inspect
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from enum import StrEnum
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wsddb.errors import ReadOnlyError, UserError, WriteWanted

if TYPE_CHECKING:
    from wsddb.results import Result
    from wsddb.store.database import Database as Db
else:
    Db = Result = Any

__all__ = ["Db", "Result"]


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


Verb = Annotated[str, typer.Argument(help="A verb, in any of its forms.")]
Word = Annotated[str, typer.Argument(help="A word, in any of its forms: bank, or bank.n.")]
Headword = Annotated[str, typer.Argument(metavar="WORD", help="A word, such as bank or bank.n.")]
Where = Annotated[str | None, typer.Option(help='Only some documents, such as "year >= 1990".')]
Limit = Annotated[int, typer.Option(min=0, help="The most rows to show; 0 for all.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
MinCount = Annotated[int, typer.Option(min=1, help="The least frequency of a pair.")]
MinMi = Annotated[float, typer.Option(help="The least MI of a pair.")]
Adverbs = Annotated[bool, typer.Option("--adverbs", help="Use adverbs in place of nouns.")]
Encoding = Annotated[str, typer.Option(help="The encoding of the file.")]
Pos = Annotated[
    str | None, typer.Option(help="The word's class; else the one with senses, or its commonest.")
]
Backoff = Annotated[str, typer.Option(help="For pvn's step 2: deviation or thesaurus.")]
ContextSize = Annotated[int, typer.Option(min=1, help="For niwa: words on each side.")]
Encoder = Annotated[
    str | None, typer.Option(help="neural, corpus, or a BERT-like model's hub name or folder.")
]
Scheduler = Annotated[str | None, typer.Option(help="The address of a Dask scheduler to work on.")]
Granularity = Annotated[str, typer.Option(help="coarse, medium or fine.")]
SenseCount = Annotated[int | None, typer.Option(min=1, help="How many senses; else found.")]

DbOption = Annotated[
    Path | None, typer.Option("--db", help="The database; else $WSDDB_DB, else corpus.duckdb.")
]
_SHARED = {
    "db_file": (DbOption, None),
    "output_format": (Annotated[Format, typer.Option("--format", help="How to print.")], "table"),
    "threads": (Annotated[int | None, typer.Option(min=1, help="Cores to use; else all.")], None),
    "memory_limit": (Annotated[str | None, typer.Option(help="For DuckDB, such as 2GB.")], None),
    "show_sql": (Annotated[bool, typer.Option("--show-sql", help="Print each query.")], False),
}

Command = Callable[..., Any]
COMMANDS: dict[str, Command] = {}


def command(
    name: str, *, access: str = "read", view: str = "table"
) -> Callable[[Command], Command]:
    """Register a function of a database and its own options, which returns what to print.

    `access` is `read`, `write` or `create`. `view` names its terminal layout in `views`.
    """

    def register(function: Command) -> Command:
        @wraps(function)
        def run(**options: Any) -> None:
            shared = {key: options.pop(key) for key in _SHARED}
            mode = "write" if options.get("write") else access
            with ExitStack() as cleanup:
                if mode == "read" and "output" not in options:
                    options = {key: _rereadable(key, own, cleanup) for key, own in options.items()}
                start = partial(_run, function, options, view, **shared)
                try:
                    start(mode=mode, can_reopen=True)
                except ReadOnlyError:  # A model has to be built first.
                    start(mode="write")
                except WriteWanted:
                    try:
                        start(mode="write")
                    except UserError:  # The file may be in use, or not ours to write.
                        start(mode="read")

        own = list(inspect.signature(function).parameters.values())[1:]
        extra = [
            inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
            for key, (kind, default) in _SHARED.items()
        ]
        run.__signature__ = inspect.Signature([*own, *extra])  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in [*own, *extra]}
        COMMANDS[name] = run
        return function

    return register


def _rereadable(option: str, value: Any, cleanup: ExitStack) -> Any:
    """A command may have to start again, but standard input and pipes can be read only once."""
    if (isinstance(value, Path) or option == "file") and value and not os.path.isfile(value):
        from wsddb.ingest.sources import spooled

        return spooled(os.fspath(value), cleanup)
    return value


def _run(
    function: Command,
    options: dict[str, Any],
    view: str,
    mode: str,
    db_file: Path | None,
    output_format: Format,
    threads: int | None,
    memory_limit: str | None,
    show_sql: bool,
    can_reopen: bool = False,
) -> None:
    if threads:  # NumPy reads these when it is first imported.
        os.environ.update(dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), str(threads)))
    from wsddb import results
    from wsddb.commands import render, streams, views
    from wsddb.store import opening

    path = opening.database_path(db_file)
    is_new = not path.exists()
    if is_new and mode != "create":
        raise opening.no_database(path)
    try:
        with opening.connect(
            path, read_only=mode == "read", threads=threads, memory_limit=memory_limit
        ) as db:
            db.progress, db.can_reopen = render.progress, can_reopen
            db.trace = render.say if show_sql else None
            answer = function(db, **options)
            is_new = False
            if not isinstance(answer, results.Result):  # pages, which need the connection
                views.pages(answer, output_format)
                return
    finally:
        if is_new and "db" in locals():
            path.unlink(missing_ok=True)
    if output_format == Format.table:
        getattr(views, view)(answer)
    else:
        streams.stream([answer], output_format)
    sys.stdout.flush()
