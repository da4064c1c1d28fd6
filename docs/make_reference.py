"""Write the command and Python references from the code: `make reference`."""

import inspect
import re
from pathlib import Path

import typer

import wsddb
from wsddb.commands import application

SHARED = ("--db", "--format", "--threads", "--memory-limit", "--show-sql")
COMMANDS = """# Commands

The same text as `wsddb COMMAND --help`. Every command but `demo` also takes:

| Option | Meaning |
|---|---|
| `--db FILE` | The database; else `$WSDDB_DB`, else `corpus.duckdb` |
| `--format table\\|csv\\|json` | `json` is one array of objects. In `csv`, text that a spreadsheet would run as a formula gets a leading `'`, which wsddb takes off again when it reads a table of sentences |
| `--threads N` | Cores to use; else all |
| `--memory-limit SIZE` | DuckDB spills to disk past this. Workers and NumPy come on top |
| `--show-sql` | Print each query on standard error |

Results go to standard output; progress, errors, and the notes of `csv` and `json` go to standard
error. The exit status is 1 for a user's error and 2 for wrong usage. Commands that only read can
run side by side. One that first has to build a model needs the file to itself while it does.
"""
PYTHON = """# Python

```python
import wsddb

with wsddb.connect("corpus.duckdb") as db:
    result = wsddb.collocates(db, "take")
    first = result[0]["collocate"]
    relation = result.relation()  # then .df(), .pl() or .arrow()
```

Each function takes the database first, has the options of its [command](commands.md), and returns
a `Result`. Iterating over a result gives dictionaries. It has `columns`, `rows`, `column(name)`,
`notes`, and supporting tables in `details`. A user's error raises `wsddb.UserError`.
`db.connection` is the DuckDB connection.

`--input` is the argument `table`, which may be a path or an iterable of dictionaries. With `read_only=True` several processes can
share the file, but a model that is missing or stale cannot be built.
"""


def _commands(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _commands(command, f"{name} ")
        else:
            yield prefix + name, command


def commands_page():
    page = [COMMANDS]
    for name, command in sorted(_commands(typer.main.get_command(application()))):
        page.append(f"## {name}\n\n{command.help}\n")
        rows = []
        for parameter in command.params:
            is_option = parameter.opts[0].startswith("-")
            if parameter.opts[0] not in SHARED or name == "demo":
                spelt = (
                    "`, `".join(parameter.opts)
                    if is_option
                    else (parameter.metavar or parameter.name).upper()
                )
                default = (
                    ""
                    if parameter.default is None or parameter.default is False
                    else f"`{parameter.default}`"
                )
                rows.append(f"| `{spelt}` | {parameter.help} | {default} |\n")
        if rows:
            page.append("| Argument | Meaning | Default |\n|---|---|---|\n" + "".join(rows))
    return "\n".join(page)


def python_page():
    page = [PYTHON]
    for name in wsddb.__all__:
        function = getattr(wsddb, name)
        if inspect.isfunction(function):
            parameters = [
                p.replace(annotation=p.empty)
                for p in inspect.signature(function).parameters.values()
            ]
            text = re.sub(r"\n(?!\n)(?<!\n\n)", " ", inspect.getdoc(function))
            page.append(f"## {name}\n\n`{name}{inspect.Signature(parameters)}`\n\n{text}\n")
    return "\n".join(page)


PAGES = {"commands.md": commands_page, "python.md": python_page}

if __name__ == "__main__":
    for file, make in PAGES.items():
        Path(__file__).with_name(file).write_text(make(), "utf-8")
