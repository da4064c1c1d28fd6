"""Named queries: each module that runs SQL has one file of them, at the same path under `sql/`."""

import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple


def folder(name: str) -> Path:
    """`sql` or `schema`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


class Query(NamedTuple):
    name: str
    text: str  # one statement or several


class Queries:
    """`Queries(__name__).totals` is the text after `-- name: totals` in the module's file."""

    def __init__(self, module: str) -> None:
        self._path = module.removeprefix("wsddb.").replace(".", "/")

    @cached_property
    def texts(self) -> dict[str, str]:
        content = (folder("sql") / f"{self._path}.sql").read_text("utf-8")
        _, *pieces = re.split(r"^-- name: (\w+)\n", content, flags=re.MULTILINE)
        return dict(zip(pieces[::2], pieces[1::2], strict=True))

    def __getitem__(self, name: str) -> Query:
        return Query(f"{self._path}: {name}", self.texts[name].strip())

    def __getattr__(self, name: str) -> Query:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]
