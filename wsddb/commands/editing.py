"""Commands that correct an entry."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsddb
from wsddb.commands.shared import Db, Encoding, Headword, Pos, Result, Seed, command

Sense = Annotated[str, Argument(help="A sense, by name or number.")]
Lines = Annotated[list[str], Argument(help="Line ids from `kwic`, such as s120w4.")]
AnyWord = Annotated[str | None, Argument(metavar="WORD", help="Else any word.")]


@command("edit rename", access="write", view="shares")
def rename(
    db: Db,
    verb: Headword,
    old: Sense,
    new: Annotated[str, Argument(help="Its new name.")],
    pos: Pos = None,
) -> Result:
    """Rename a sense."""
    return wsddb.rename_sense(**locals())


@command("edit merge", access="write", view="shares")
def merge(
    db: Db,
    verb: Headword,
    senses: Annotated[list[str], Argument(help="Two or more senses, by name or number.")],
    name: Annotated[str | None, Option(help="The merged sense's name; else the first's.")] = None,
    pos: Pos = None,
) -> Result:
    """Make several senses one."""
    return wsddb.merge_senses(**locals())


@command("edit split", access="write", view="shares")
def split(
    db: Db,
    verb: Headword,
    sense: Sense,
    into: Annotated[int, Option(min=2, help="How many senses to make of it.")] = 2,
    seed: Seed = 0,
    pos: Pos = None,
) -> Result:
    """Divide a sense by clustering its uses."""
    return wsddb.split_sense(**locals())


@command("edit label", access="write", view="shares")
def label(
    db: Db,
    verb: Annotated[str | None, Argument(metavar="WORD", help="Such as bank or bank.n.")] = None,
    sense: Annotated[
        str | None, Argument(help="A sense, by name or number; or a new name.")
    ] = None,
    lines: Annotated[
        list[str] | None, Argument(help="Line ids from `kwic`, such as s120w4.")
    ] = None,
    pattern: Annotated[
        str | None,
        Option(help="Label every line like object=place, a phrase or CQL."),
    ] = None,
    preview: Annotated[bool, Option("--preview", help="Only list the pattern's lines.")] = False,
    table: Annotated[
        Path | None,
        Option("--input", help="A table of word and pos (or verb), sense and sentence."),
    ] = None,
    encoding: Encoding = "utf-8",
    pos: Pos = None,
) -> Result:
    """Say which sense some lines have; the lines like them follow."""
    lines = lines or []
    return wsddb.label(**locals())


@command("edit define", access="write", view="shares")
def define(
    db: Db,
    word: Headword,
    sense: Sense,
    text: Annotated[str | None, Argument(help='The definition; "" takes it away.')] = None,
    grammar: Annotated[str | None, Option(help="A label such as transitive.")] = None,
    register: Annotated[str | None, Option(help="A label such as informal.")] = None,
    pos: Pos = None,
) -> Result:
    """Define a sense, or label its grammar and register."""
    return wsddb.define_sense(**locals())


@command("edit move", access="write", view="shares")
def move(
    db: Db,
    word: Headword,
    sense: Sense,
    to: Annotated[int | None, Option(min=1, help="Its place among its siblings.")] = None,
    under: Annotated[str | None, Option(help="Make it a subsense of this sense.")] = None,
    top: Annotated[bool, Option("--top", help="Make it a main sense.")] = False,
    pos: Pos = None,
) -> Result:
    """Reorder or nest a sense."""
    return wsddb.move_sense(**locals())


@command("edit delete", access="write", view="shares")
def delete(db: Db, word: Headword, sense: Sense, pos: Pos = None) -> Result:
    """Delete a sense; its uses go to the others."""
    return wsddb.delete_sense(**locals())


@command("edit example", access="write", view="shares")
def example(
    db: Db,
    word: Headword,
    sense: Sense,
    lines: Lines,
    reject: Annotated[bool, Option("--reject", help="Never show them as examples.")] = False,
    pos: Pos = None,
) -> Result:
    """Pin lines as a sense's examples, or reject them."""
    return wsddb.choose_examples(**locals())


@command("edit exclude", access="write", view="shares")
def exclude(db: Db, word: Headword, lines: Lines, pos: Pos = None) -> Result:
    """Leave out lines that are no uses of the word, such as the tagger's slips."""
    return wsddb.exclude_lines(**locals())


@command("edit undo", access="write", view="by_headword")
def undo(db: Db, verb: AnyWord = None, pos: Pos = None) -> Result:
    """Take back the last change."""
    return wsddb.undo(**locals())


@command("edit history", view="by_headword")
def history(db: Db, verb: AnyWord = None, pos: Pos = None) -> Result:
    """List the changes."""
    return wsddb.history(**locals())
