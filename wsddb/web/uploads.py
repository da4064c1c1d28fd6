"""Files that the browser sends, a batch at a time, ahead of the action that reads them."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from wsddb.errors import UserError
from wsddb.web.answers import given
from wsddb.web.bench import bench

routes = Blueprint("uploads", __name__)


def _folder(upload: str) -> Path:
    """Its last name becomes the `folder` of the documents that lie directly in it."""
    if not re.fullmatch(r"[0-9a-f-]{8,40}", upload):
        raise UserError("Choose some files first.")
    return bench().folder / "uploads" / upload / "added"


@routes.post("/uploads/<upload>")
def receive(upload: str) -> ResponseReturnValue:
    folder = _folder(upload)
    for name, file in zip(
        request.form.getlist("name"), request.files.getlist("file"), strict=False
    ):
        target = folder / name
        if "\0" in name or ".." in Path(name).parts or folder not in target.parents:
            raise UserError(f"`{name}` is not the name of a file within what you chose.")
        if target.exists():
            raise UserError(f"Two of the files are named `{name}`. Add their folders instead.")
        target.parent.mkdir(parents=True, exist_ok=True)
        file.save(target)
    return {}


@contextmanager
def uploaded(field: str) -> Iterator[Path | None]:
    """The folder of a field's files, if it has any. They are deleted afterwards."""
    folder = _folder(given(field)) if given(field) else None
    try:
        yield folder if folder and folder.is_dir() else None
    finally:
        if folder:
            shutil.rmtree(folder.parent, ignore_errors=True)


def only_item(folder: Path) -> Path:
    """The one file or folder that was chosen, or else the folder of them all."""
    first, *others = folder.iterdir()
    return folder if others else first
