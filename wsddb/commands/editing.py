"""Commands that correct senses."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsddb
from wsddb.commands.shared import Db, Encoding, Result, Seed, Verb, command

Sense = Annotated[str, Argument(help="A sense, by name or number.")]
AnyVerb = Annotated[str | None, Argument(help="Else any verb.")]


@command("edit rename", access="write", view="shares")
def rename(
    db: Db, verb: Verb, old: Sense, new: Annotated[str, Argument(help="Its new name.")]
) -> Result:
    """Rename a sense."""
    return wsddb.rename_sense(db, verb, old, new)


@command("edit merge", access="write", view="shares")
def merge(
    db: Db,
    verb: Verb,
    senses: Annotated[list[str], Argument(help="Two or more senses, by name or number.")],
    name: Annotated[str | None, Option(help="The merged sense's name; else the first's.")] = None,
) -> Result:
    """Make several senses one."""
    return wsddb.merge_senses(db, verb, senses, name=name)


@command("edit split", access="write", view="shares")
def split(
    db: Db,
    verb: Verb,
    sense: Sense,
    into: Annotated[int, Option(min=2, help="How many senses to make of it.")] = 2,
    seed: Seed = 0,
) -> Result:
    """Divide a sense by clustering its uses."""
    return wsddb.split_sense(db, verb, sense, into=into, seed=seed)


@command("edit label", access="write", view="shares")
def label(
    db: Db,
    verb: Annotated[str | None, Argument(help="A verb, in any of its forms.")] = None,
    sense: Annotated[
        str | None, Argument(help="A sense, by name or number; or a new name.")
    ] = None,
    lines: Annotated[
        list[str] | None, Argument(help="Line ids from `kwic`, such as s120w4.")
    ] = None,
    pattern: Annotated[str | None, Option(help="Label every line like object=place.")] = None,
    table: Annotated[
        Path | None, Option("--input", help="A table of verb, sense and sentence.")
    ] = None,
    encoding: Encoding = "utf-8",
) -> Result:
    """Say which sense some lines have; the lines like them follow."""
    return wsddb.label(
        db, verb, sense, lines or [], pattern=pattern, table=table, encoding=encoding
    )


@command("edit undo", access="write")
def undo(db: Db, verb: AnyVerb = None) -> Result:
    """Take back the last change."""
    return wsddb.undo(db, verb)


@command("edit history")
def history(db: Db, verb: AnyVerb = None) -> Result:
    """List the changes."""
    return wsddb.history(db, verb)
