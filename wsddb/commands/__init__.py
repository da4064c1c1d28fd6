"""The command line. Each command parses options, calls one API function and renders the result."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from wsddb import __version__
from wsddb.commands import (
    corpus,
    demo,
    dictionaries,
    editing,
    evaluation,
    files,
    senses,
    serving,
    thesaurus,
    words,
)
from wsddb.commands.shared import COMMANDS, Command, DbOption
from wsddb.errors import UserError

# In the order of a user's work, which is how `--help` lists their commands.
_FAMILIES = (serving, corpus, words, senses, editing, dictionaries, files, thesaurus, evaluation)
_GROUPS = {
    "dictionary": "Add a dictionary, tag with it, and check it against the corpus.",
    "edit": "Correct an entry: rename, merge, split, label, define, undo.",
    "evaluate": "Measure a method, beside its baselines.",
    "thesaurus": "Learn and explore a thesaurus of the nouns.",
}


def _group(explanation: str) -> typer.Typer:
    # Plain help starts far sooner than rich's.
    return typer.Typer(
        help=explanation,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"wsddb {__version__}")
        raise typer.Exit


def _before_command(
    db: DbOption = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    if db:
        os.environ["WSDDB_DB"] = str(Path(db))


def application(arguments: Sequence[str] = ()) -> typer.Typer:
    """If the arguments name a command, only that one is set up, to save time."""
    app = _group("Find the senses of the words in your own corpus. Start with `wsddb demo`.")
    app.callback()(_before_command)
    commands: dict[str, Command] = {"demo": demo.demo}
    for family in _FAMILIES:
        commands |= {
            name: run for name, run in COMMANDS.items() if run.__module__ == family.__name__
        }
    named = {" ".join(arguments[:size]) for size in (1, 2)} & commands.keys()
    groups: dict[str, typer.Typer] = {}
    for name, function in commands.items():
        if name in named or not named:
            group, _, last = name.rpartition(" ")
            if group and group not in groups:
                groups[group] = _group(_GROUPS[group])
                app.add_typer(groups[group], name=group)
            groups.get(group, app).command(last)(function)
    return app


def _spread(arguments: Sequence[str], option: str) -> list[str]:
    """`--given a b` as `--given a --given b`, since an option takes only one value."""
    spread: list[str] = []
    for word in arguments:
        if spread[-2:-1] == [option] and not word.startswith("-"):
            spread.append(option)
        spread.append(word)
    return spread


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        application(sys.argv[1:])(
            _spread(_spread(sys.argv[1:], "--given"), "--show"), prog_name="wsddb"
        )
    except Exception as error:
        message = _explain(error)
        if message is None:
            raise
        from wsddb.commands.render import say

        say(f"Error: {message}", "red")
        sys.exit(1)


def _explain(error: Exception) -> str | None:
    """What to tell the user, or None if the fault is ours."""
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, OSError):
        return ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
    if isinstance(error, MemoryError) or type(error).__name__ == "OutOfMemoryException":
        return "Out of memory; nothing was lost. Raise --memory-limit, or lower --threads."
    if type(error).__name__ == "InterruptException" or str(error) == "Query interrupted":
        sys.exit(130)
    return None
