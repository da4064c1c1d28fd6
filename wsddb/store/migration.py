"""Bring a file up to date: its tables by migrations, its views and macros by installing them."""

import zlib
from functools import cache
from pathlib import Path

import duckdb

from wsddb.errors import UserError
from wsddb.store.database import Database
from wsddb.store.queries import Queries, Query, folder

SQL = Queries(__name__)


def _scripts(name: str) -> list[Path]:
    return sorted((folder("schema") / name).glob("*.sql"))


def migrations() -> dict[int, Path]:
    """Each by the schema version that it leads to."""
    return {int(path.name[:3]): path for path in _scripts("migrations")}


@cache
def logic_digest() -> int:
    return zlib.crc32("".join(path.read_text("utf-8") for path in _scripts("logic")).encode())


def not_ours(file: Path) -> UserError:
    return UserError(f"{file} is not a wsddb database. Choose another file with --db.")


def _installed(db: Database) -> tuple[int, int | None]:
    """The file's schema version, and the digest of its views and macros."""
    try:
        [row] = db.result(SQL.installed)
    except duckdb.CatalogException:
        if db.value(SQL.count_tables):
            raise not_ours(db.path) from None
        return 0, None
    if row["schema_version"] > max(migrations()):
        raise UserError(f"{db.path} was written by a newer wsddb. Upgrade wsddb to open it.")
    return row["schema_version"], row.get("logic_digest")


def is_up_to_date(db: Database) -> bool:
    return _installed(db) == (max(migrations()), logic_digest())


def upgrade(db: Database) -> None:
    """All in one transaction. Views and macros that the user made are left alone."""
    version, _ = _installed(db)
    scripts = [path for target, path in migrations().items() if target > version]
    with db.transaction():
        for (statement,) in db.rows(SQL.private_logic) if version else ():
            db.connection.execute(statement)
        for path in *scripts, *_scripts("logic"):
            db.run(Query(path.name, path.read_text("utf-8")))
        db.run(SQL.record, version=max(migrations()), digest=logic_digest())
