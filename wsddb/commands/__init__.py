"""The command line. Each command parses options, calls one API function and renders the result."""

import os
import sys
from collections.abc import Sequence
from typing import Any

import click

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
from wsddb.commands.parameters import as_command, parameters_of
from wsddb.commands.shared import COMMANDS, Command, DbOption
from wsddb.errors import UserError

# In the order of a user's work, which is how `--help` lists their commands.
_FAMILIES = (serving, corpus, words, senses, editing, dictionaries, files, thesaurus, evaluation)
_INTERRUPTED = 130
_GROUPS = {
    "dictionary": "Add a dictionary, tag with it, and check it against the corpus.",
    "edit": "Correct an entry: rename, merge, split, label, define, undo.",
    "evaluate": "Measure a method, beside its baselines.",
    "thesaurus": "Learn and explore a thesaurus of the nouns.",
}


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # not by the alphabet

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # click would end as for a user's error.
            sys.exit(_INTERRUPTED)


def _before_command(db: DbOption = None) -> None:
    if db:
        os.environ["WSDDB_DB"] = str(db)


def application(arguments: Sequence[str] = ()) -> click.Group:
    """If the arguments name a command, only that one is set up, to save time."""
    app = _Group(
        "wsddb",
        help="Find the senses of the words in your own corpus. Start with `wsddb demo`.",
        callback=_before_command,
        params=parameters_of(_before_command),
    )
    click.version_option(__version__, message="wsddb %(version)s", help="Print the version.")(app)
    commands: dict[str, Command] = {"demo": demo.demo}
    for family in _FAMILIES:
        commands |= {
            name: run for name, run in COMMANDS.items() if run.__module__ == family.__name__
        }
    named = {" ".join(arguments[:size]) for size in (1, 2)} & commands.keys()
    groups: dict[str, click.Group] = {"": app}
    for name, function in commands.items():
        if name in named or not named:
            group, _, last = name.rpartition(" ")
            if group not in groups:
                groups[group] = _Group(group, help=_GROUPS[group])
                app.add_command(groups[group])
            groups[group].add_command(as_command(last, function))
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
        arguments = _spread(_spread(sys.argv[1:], "--given"), "--show")
        application(arguments)(arguments, prog_name="wsddb")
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
        return "Out of memory; nothing changed. Raise --memory-limit, or lower --threads."
    if type(error).__name__ == "InterruptException" or str(error) == "Query interrupted":
        sys.exit(_INTERRUPTED)
    return None
